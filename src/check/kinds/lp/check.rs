//! What the evidence for an `lp` model proves.

use std::collections::HashMap;

use super::{Argument, Claim, Evidence, Lp, curve};
use crate::check::exact::Vector;
use crate::check::program::Sense;
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear::{self, feasible};
use crate::check::{Conclusion, Reason, Rejection, Side, require};

impl Lp {
    pub(crate) fn conclude(&self, evidence: &Evidence) -> Result<Conclusion, Rejection> {
        let mut conclusion = self.status(&evidence.main)?;
        if self.relaxed {
            conclusion = conclusion
                .result("relaxed", true)
                .states("This is the relaxation: integrality is dropped.");
        }
        if matches!(evidence.main, Argument::Bound { .. }) && !self.claims.is_empty() {
            conclusion.warnings.push("the claims hold only because no point meets the rows".into());
        }
        let mut arguments: HashMap<_, _> =
            evidence.claims.iter().map(|(name, a)| (&**name, a)).collect();
        for claim in &self.claims {
            let place =
                |rejection: Rejection| rejection.within(format_args!("claim `{}`", claim.name));
            conclusion = match self.decide(claim, &mut arguments).map_err(place)? {
                None => conclusion.result(&claim.name, true),
                Some(why) => conclusion.fails(&claim.name, why),
            };
        }
        match arguments.keys().min() {
            Some(name) => {
                Err(Rejection::new(Reason::UnknownName, format!("the model has no claim `{name}`")))
            }
            None => Ok(conclusion),
        }
    }

    /// Soundness: a feasible point that attains the bound of a tree of cases is optimal. The
    /// rest are the shared rules as they stand.
    pub(crate) fn status(&self, argument: &Argument) -> Result<Conclusion, Rejection> {
        let (program, objective) = (&self.program, &self.program.objective);
        let (side, extreme, beyond) = match objective.sense {
            Sense::Minimize => (Side::Lower, "minimum", "below"),
            Sense::Maximize => (Side::Upper, "maximum", "above"),
        };
        let varied = self.parameter.map(|j| &program.variables[j].name);
        let when = |how| {
            varied.map_or(String::new(), |name| format!(", for {how} {name} in the interval"))
        };
        let status = |word| Conclusion::default().result("status", word);
        let is_own = self.supplied.as_ref().is_none_or(|supplied| supplied.is(argument));
        require!(is_own, FormulaUnused, "the certificate does not have the model's own witness");
        Ok(match (argument, self.has_objective, self.parameter) {
            (Argument::Optimal { point, cases }, true, None) => {
                let value = feasible(program, objective, point)?;
                let bound = cases::bound(program, objective, cases)?;
                let proved =
                    bound.as_ref().map_or("that there is no point".into(), ToString::to_string);
                let attained = bound.as_ref() == Some(&value);
                require!(
                    attained,
                    Gap,
                    "the point has the value {value}, but the multipliers prove {proved}"
                );
                let sentence = format!("The {extreme} is exactly {proved}.");
                status("optimal").bound("value", side, proved).attained("value").states(sentence)
            }
            (Argument::Bound { cases }, ..) if self.supplied.is_some() => {
                self.between(None, cases)?
            }
            (Argument::Point { point }, ..) if self.supplied.is_some() => {
                self.between(Some(point), &[])?
            }
            (Argument::Partial { point, cases }, true, None) => {
                let bounds = self.between(point.as_ref(), cases)?;
                let bounds = match (point, cases.is_empty()) {
                    (None, _) => {
                        bounds.states("No feasible point is known, and there may be none.")
                    }
                    (_, true) => bounds.states("The objective may be unbounded."),
                    _ => bounds,
                };
                Conclusion { unfinished: Some("value"), ..bounds }
            }
            (Argument::Bound { cases }, ..) => {
                cases::refute(program, cases)?;
                status("infeasible")
                    .states(format!("No point meets all the constraints{}.", when("any")))
            }
            (Argument::Unbounded { point, ray }, true, _) => {
                linear::unbounded(program, point, ray)?;
                status("unbounded")
                    .states(format!("The objective is unbounded {beyond}{}.", when("some")))
            }
            (Argument::Point { point }, false, _) => {
                feasible(program, objective, point)?;
                status("feasible").states("The constraints can be met.")
            }
            (Argument::Curve(curve), true, Some(parameter)) => {
                let corners = curve::check(program, parameter, curve)?;
                let corners: Vec<_> =
                    corners.iter().map(|(t, value)| format!("({t}, {value})")).collect();
                let name = &program.variables[parameter].name;
                status("optimal").result("curve", corners.join(", ")).states(format!(
                    "As a function of {name}, the {extreme} is linear between these corners. \
                     In the rest of the interval, if any, no point is feasible."
                ))
            }
            _ => {
                return Err(Rejection::new(
                    Reason::Malformed,
                    "the witness answers another question than the model asks",
                ));
            }
        })
    }

    /// What a point and a tree of cases, or one of them, say of the optimum.
    ///
    /// Soundness: the optimum is no better than the tree's bound, and no worse than the point's value.
    fn between(&self, point: Option<&Vector>, cases: &[Case]) -> Result<Conclusion, Rejection> {
        let (program, objective) = (&self.program, &self.program.objective);
        let value = point.map(|point| feasible(program, objective, point)).transpose()?;
        let bound =
            (!cases.is_empty()).then(|| cases::bound(program, objective, cases)).transpose()?;
        let mut ends = [(bound.flatten(), "every"), (value, "some")];
        if objective.sense == Sense::Maximize {
            ends.reverse();
        }
        let (mut conclusion, mut known) = (Conclusion::default(), Vec::new());
        for ((number, how), (end, side)) in
            ends.into_iter().zip([("least", Side::Lower), ("most", Side::Upper)])
        {
            if let Some(number) = number {
                conclusion = conclusion
                    .bound(&format!("value_at_{end}"), side, &number)
                    .states(format!("The objective is at {end} {number} at {how} feasible point."));
                known.push(format!("at {end} {number}"));
            }
        }
        require!(!known.is_empty(), Malformed, "the witness has neither a point nor a bound");
        Ok(conclusion
            .leaves_open("value", format!("it is {}", known.join(" and ")))
            .leaves_open("status", "the witness does not prove an optimum"))
    }

    /// `None` if the claim holds, else why it fails.
    ///
    /// Soundness: one feasible point that violates a part refutes the claim. If the bound that a
    /// tree proves for a part's form satisfies the part, then so does every value beyond that
    /// bound, strict or not; and without feasible points every claim holds. A formula holds exactly if
    /// its denial has no point.
    fn decide(
        &self,
        claim: &Claim,
        arguments: &mut HashMap<&str, &Argument>,
    ) -> Result<Option<String>, Rejection> {
        let open =
            || Rejection::new(Reason::ClaimOpen, "there is neither a proof nor a counterexample");
        if let Some(denial) = claim.denial(&self.program) {
            return match arguments.remove(&*claim.name) {
                Some(Argument::Point { point }) => feasible(&denial, &denial.objective, point)
                    .map(|_| Some(format!("claim `{}` is false at a feasible point", claim.name))),
                Some(Argument::Bound { cases }) => cases::refute(&denial, cases).map(|()| None),
                _ => Err(open()),
            };
        }
        if let Some(Argument::Point { point }) = arguments.get(&*claim.name).copied() {
            arguments.remove(&*claim.name);
            for part in &claim.parts {
                let value = feasible(&self.program, &part.objective(), point)?;
                if !part.holds_at(&value) {
                    let (name, symbol, bound) =
                        (&claim.name, part.comparison.symbol(), &part.bound);
                    return Ok(Some(format!(
                        "claim `{name}` is false: at a feasible point it reads {value} {symbol} {bound}"
                    )));
                }
            }
            return Err(Rejection::new(Reason::NoCounterexample, "it holds at the point given"));
        }
        for part in &claim.parts {
            let Some(Argument::Bound { cases }) = arguments.remove(&*part.name) else {
                return Err(open());
            };
            if let Some(bound) = cases::bound(&self.program, &part.objective(), cases)? {
                require!(
                    part.holds_at(&bound),
                    ClaimTooStrong,
                    "the multipliers only prove the bound {bound}"
                );
            }
        }
        Ok(None)
    }
}
