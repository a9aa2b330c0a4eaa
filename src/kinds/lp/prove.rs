//! Finding the evidence for an `lp` model, and writing it by names.

use std::collections::HashMap;
use std::convert::Infallible;

use super::curve::{self, Curve};
use super::nearby::{self, Surroundings};
use super::points::Points;
use super::witness::NamedCase;
use super::{Argument, Claim, Evidence, Inequality, Lp, Witness, short};
use crate::check::Named;
use crate::check::exact::{Rational, Vector};
use crate::check::kinds::lp::supplied::Supplied;
use crate::check::program::{Interval, Objective, Program, Sense, Terms};
use crate::check::rules::cases::Case;
use crate::check::rules::linear;
use crate::solver::search::{self, IntegerSolution, Interrupted};
use crate::solver::{self, Effort, Solution, Unknown};

impl From<IntegerSolution> for Argument {
    fn from(solution: IntegerSolution) -> Self {
        match solution {
            IntegerSolution::Optimal { point, cases } => Self::Optimal { point, cases },
            IntegerSolution::Infeasible { cases } => Self::Bound { cases },
            IntegerSolution::Unbounded { point, ray } => Self::Unbounded { point, ray },
        }
    }
}

fn optimise(program: &Program, effort: &Effort) -> Result<Argument, Unknown> {
    if !program.logic.is_empty() {
        return Ok(search::formulas::solve(program, effort)?.into());
    } else if program.has_integers() {
        return Ok(search::integer(program, effort)?.into());
    }
    Ok(match solver::solve(program, effort)? {
        Solution::Optimal { primal, dual } => {
            Argument::Optimal { point: primal, cases: vec![Case::Bound(dual)] }
        }
        Solution::Infeasible { farkas } => Argument::Bound { cases: vec![Case::Empty(farkas)] },
        Solution::Unbounded { point, ray } => Argument::Unbounded { point, ray },
    })
}

fn bug(cause: impl std::fmt::Display) -> Unknown {
    Unknown::new(format!("a bug: {cause}"))
}

/// A proof of `part`, or a point that violates it. The objective of `program` is that of `part`.
fn decide(program: &Program, part: &Inequality, effort: &Effort) -> Result<Argument, Unknown> {
    let value = |point| linear::feasible(program, &program.objective, point).map_err(bug);
    let point = match &optimise(program, effort)? {
        Argument::Optimal { point, .. } if !part.holds_at(&value(point)?) => point.clone(),
        Argument::Optimal { cases, .. } | Argument::Bound { cases } => {
            return Ok(Argument::Bound { cases: cases.clone() });
        }
        Argument::Unbounded { point, .. } if !part.holds_at(&value(point)?) => point.clone(),
        Argument::Unbounded { point, ray } => {
            // Whole steps along an integer ray keep integers integral.
            let times = |k: &Rational| {
                Vector::new(ray.numerators().iter().map(|(j, r)| (*j, r * k.numer())), 1.into())
            };
            let (start, next) = (value(point)?, point.plus(&times(&Rational::ONE)));
            let steps = ((&part.bound - &start) / (value(&next)? - start)).floor() + Rational::ONE;
            Vector::from_dense(&point.plus(&times(&steps)).to_dense(program.variables.len()))
        }
        _ => return Err(bug("no optimum")),
    };
    Ok(Argument::Point { point })
}

/// Decides claims about a large program without solving all of it each time.
struct Shortcuts<'p> {
    surroundings: Surroundings<'p>,
    points: Points<'p>,
    /// A feasible point, the origin if that is one, or else the proof that there is none.
    base: Result<Vector, &'p Argument>,
}

impl<'p> Shortcuts<'p> {
    fn new(program: &'p Program, main: &'p Argument) -> Option<Self> {
        let (points, origin) = (Points::of(program), Vector::default());
        let base = match main {
            _ if points.is_feasible(&origin) => Ok(origin),
            Argument::Optimal { point, .. }
            | Argument::Unbounded { point, .. }
            | Argument::Point { point } => Ok(point.clone()),
            Argument::Curve(curve) => Ok(curve.points[0].clone()),
            Argument::Bound { .. } => Err(main),
            Argument::Partial { point, .. } => Ok(point.clone()?),
        };
        Some(Self { surroundings: Surroundings::of(program), points, base })
    }

    /// As [`decide`], if the rows near `part` are enough.
    fn decide(&self, part: &Inequality, effort: &Effort) -> Result<Option<Argument>, Unknown> {
        let (objective, base) = match &self.base {
            Ok(base) => (part.objective(), base),
            Err(contradiction) => return Ok(Some((*contradiction).clone())),
        };
        for excerpt in self.surroundings.excerpts(&objective) {
            match decide(&excerpt.program, part, effort) {
                Ok(Argument::Bound { cases }) => {
                    let cases = cases.iter().map(|case| excerpt.case(case)).collect();
                    return Ok(Some(Argument::Bound { cases }));
                }
                Ok(Argument::Point { point }) => {
                    let point = excerpt.point(&point, base);
                    if self.points.is_feasible(&point) {
                        return Ok(Some(Argument::Point { point }));
                    }
                }
                _ => return effort.check().map(|()| None),
            }
        }
        Ok(None)
    }
}

impl Lp {
    pub(super) fn search(&self, effort: &Effort) -> Result<Evidence, Unknown> {
        let own = self.supplied.as_ref().map(|Supplied(parts)| {
            let [point, dual] = parts.clone().map(|entries| entries.map(Vector::from_iter));
            let argument = match (point, dual.map(|dual| vec![Case::Bound(dual)])) {
                (Some(point), Some(cases)) => Argument::Optimal { point, cases },
                (Some(point), None) => Argument::Point { point },
                (None, cases) => Argument::Bound { cases: cases.unwrap_or_default() },
            };
            self.status(&argument)
                .map(|_| argument)
                .map_err(|why| Unknown::refuted(format!("the witness fails: {why}")))
        });
        let main = match (own.unwrap_or_else(|| self.optimum(effort))?, self.parameter) {
            (Argument::Optimal { point, .. }, _) if !self.has_objective => {
                Argument::Point { point }
            }
            (Argument::Optimal { .. }, Some(parameter)) => {
                Argument::Curve(self.trace(parameter, effort)?)
            }
            (argument, _) => argument,
        };
        let mut claims = Vec::new();
        let large = self.claims.iter().any(|claim| claim.formula.is_none())
            && nearby::is_large(&self.program);
        let shortcuts = large.then(|| Shortcuts::new(&self.program, &main)).flatten();
        for claim in &self.claims {
            claims.extend(self.settle(claim, shortcuts.as_ref(), effort)?);
        }
        Ok(Evidence { main, claims: Named(claims) })
    }

    /// As [`optimise`], or the point and the bound that a search over integers has at its limit.
    fn optimum(&self, effort: &Effort) -> Result<Argument, Unknown> {
        let program = &self.program;
        let is_taken = self.claims.iter().any(|claim| claim.name.starts_with("value_at_"));
        let is_asked = !program.objective.terms.is_empty() && self.parameter.is_none() && !is_taken;
        if !(is_asked && program.has_integers() && program.logic.is_empty()) {
            return optimise(program, effort);
        }
        match search::attempt(program, usize::MAX, effort) {
            Ok(solution) => Ok(solution.into()),
            Err(Interrupted { why, point: None, cases }) if cases.is_empty() => Err(why),
            Err(Interrupted { why, point, cases }) => {
                effort.interruption.get_or_init(|| why);
                Ok(Argument::Partial { point, cases })
            }
        }
    }

    fn aimed_at(&self, objective: Objective) -> Program {
        Program { objective, ..self.program.clone() }
    }

    fn settle(
        &self,
        claim: &Claim,
        shortcuts: Option<&Shortcuts>,
        effort: &Effort,
    ) -> Result<Vec<(String, Argument)>, Unknown> {
        if let Some(denial) = claim.denial(&self.program) {
            let argument = match optimise(&denial, effort)? {
                Argument::Optimal { point, .. } => Argument::Point { point },
                proof => proof,
            };
            return Ok(vec![(claim.name.clone(), argument)]);
        }
        let mut proofs = Vec::new();
        for part in &claim.parts {
            let quick = shortcuts.map(|shortcuts| shortcuts.decide(part, effort)).transpose()?;
            let whole = || decide(&self.aimed_at(part.objective()), part, effort);
            match quick.flatten().map_or_else(whole, Ok)? {
                point @ Argument::Point { .. } => return Ok(vec![(claim.name.clone(), point)]),
                proof => proofs.push((part.name.clone(), proof)),
            }
        }
        Ok(proofs)
    }

    /// Finds the corners by chords: the point furthest beyond a chord is a new corner, and if
    /// none is beyond it, the chord is a piece.
    fn trace(&self, parameter: usize, effort: &Effort) -> Result<Curve<usize>, Unknown> {
        let optimum = |program: &Program| match solver::solve(program, effort)? {
            Solution::Optimal { primal, dual } => {
                Ok((curve::corner(&self.program, parameter, &primal).map_err(bug)?, primal, dual))
            }
            _ => Err(bug("a bounded program has no optimum")),
        };
        let end = |sense| {
            let ((t, _), _, dual) = optimum(&self.aimed_at(curve::along(parameter, sense)))?;
            let mut fixed = self.program.clone();
            fixed.variables[parameter].bounds = Interval::exactly(t);
            optimum(&fixed).map(|(corner, point, _)| ((corner, point), dual))
        };
        let (((mut left, first), low), (last, high)) =
            (end(Sense::Minimize)?, end(Sense::Maximize)?);
        let (mut points, mut pieces, mut ahead) = (vec![first], Vec::new(), vec![last]);
        while let Some((right, point)) = ahead.pop() {
            let slope = curve::slope(&left, &right);
            let (middle, beyond, dual) =
                optimum(&self.aimed_at(curve::tilted(&self.program, parameter, &slope)))?;
            if &middle.1 - &left.1 == (&middle.0 - &left.0) * slope {
                pieces.push(dual);
                points.extend((left.0 != right.0).then_some(point));
                left = right;
            } else {
                ahead.extend([(right, point), (middle, beyond)]);
            }
        }
        Ok(Curve { points, pieces, ends: [low, high] })
    }

    /// The same evidence with fewer and smaller multipliers, where one sum of rows does the work.
    pub(super) fn abridge(&self, mut evidence: Evidence, effort: &Effort) -> Option<Evidence> {
        if !self.program.logic.is_empty() || self.supplied.is_some() {
            return None;
        }
        let parts = self.claims.iter().flat_map(|claim| &claim.parts);
        let goals: HashMap<_, _> = parts.map(|part| (&part.name, part)).collect();
        let large = nearby::is_large(&self.program);
        let claims = evidence
            .claims
            .0
            .iter_mut()
            .filter_map(|(name, argument)| Some((argument, Some(*goals.get(&*name)?))));
        for (argument, part) in [(&mut evidence.main, None)].into_iter().chain(claims) {
            let (Argument::Optimal { cases, .. } | Argument::Bound { cases }) = argument else {
                continue;
            };
            let objective =
                part.map_or_else(|| self.program.objective.clone(), |part| part.objective());
            match &mut cases[..] {
                // Each try costs the whole program, which a claim's one row is not worth.
                [Case::Bound(dual)] if large && part.is_some() && dual.numerators().len() <= 1 => {}
                [Case::Empty(farkas)] => {
                    *farkas = short::contradiction(&self.program, farkas, effort)?
                }
                [Case::Bound(dual)] => {
                    let proved = linear::bound(&self.program, &[], &objective, dual).ok()?;
                    // A claim that is not tight leaves room for a weaker and simpler bound.
                    let loose =
                        part.filter(|part| part.holds_at(&part.bound) && part.holds_at(&proved));
                    let wanted = loose.map_or(&proved, |part| &part.bound);
                    *dual = short::bound(&self.program, &objective, wanted, dual, effort)?;
                }
                _ => {}
            }
        }
        Some(evidence)
    }

    pub(super) fn witness(&self, evidence: &Evidence) -> Witness {
        let all: HashMap<_, _> = self.claims.iter().map(|claim| (&claim.name, claim)).collect();
        let claims = evidence.claims.iter().map(|(name, argument)| {
            let denial = all.get(name).and_then(|claim| claim.denial(&self.program));
            (name.clone(), named(denial.as_ref().unwrap_or(&self.program), argument))
        });
        Witness {
            claims: (!self.claims.is_empty()).then(|| claims.collect()),
            ..named(&self.program, &evidence.main)
        }
    }
}

fn named(program: &Program, argument: &Argument) -> Witness {
    let by_variable = |x: &Vector| x.rekey(|j| program.variables[*j].name.clone());
    let by_row = |y: &Vector| y.rekey(|i| program.rows[*i].name.clone());
    let mut witness = Witness::default();
    if let Argument::Optimal { point, .. }
    | Argument::Unbounded { point, .. }
    | Argument::Point { point } = argument
    {
        witness.primal = Some(by_variable(point));
    }
    match argument {
        Argument::Optimal { cases, .. } | Argument::Bound { cases } => match &cases[..] {
            [Case::Bound(dual)] if program.logic.is_empty() => witness.dual = Some(by_row(dual)),
            [Case::Empty(farkas)] if program.logic.is_empty() => {
                witness.farkas = Some(by_row(farkas))
            }
            _ => witness.cases = Some(named_cases(program, cases)),
        },
        Argument::Unbounded { ray, .. } => witness.ray = Some(by_variable(ray)),
        Argument::Curve(curve) => {
            witness.curve =
                curve.rekey::<_, Infallible>(|x| Ok(by_variable(x)), |y| Ok(by_row(y))).ok();
        }
        Argument::Partial { point, cases } => {
            witness.primal = point.as_ref().map(by_variable);
            witness.cases = (!cases.is_empty()).then(|| named_cases(program, cases));
            witness.partial = true;
        }
        Argument::Point { .. } => {}
    }
    witness
}

fn named_cases(program: &Program, cases: &[Case]) -> Vec<NamedCase> {
    let Program { variables, rows, logic, .. } = program;
    let word = if cases.iter().all(Case::is_plain) { "split" } else { "fact" };
    let key = |&i: &usize| match (rows.get(i), logic.atoms.get(i.wrapping_sub(rows.len()))) {
        (Some(row), _) => ["row ", &row.name].concat(),
        (_, Some(atom)) => ["atom ", &atom.row.name].concat(),
        _ => format!("{word} {}", i - rows.len() - logic.atoms.len() + 1),
    };
    let name = |j: &usize| variables[*j].name.clone();
    let terms = |form: &Terms| form.iter().map(|(j, a)| (name(j), a.clone())).collect();
    let named = |case: &Case| match case {
        Case::Split { form, at } => NamedCase::Split { form: terms(form), at: at.clone() },
        Case::Either(c) => NamedCase::Either(logic.choices[*c].name.clone()),
        Case::Derive { form, least } => {
            NamedCase::Derive { form: terms(form), least: least.clone() }
        }
        Case::Clause { literals, hints } => {
            let [ones, zeros] = [true, false].map(|wanted| {
                literals
                    .iter()
                    .filter(|(_, value)| *value == wanted)
                    .map(|(j, _)| name(j))
                    .collect()
            });
            NamedCase::Clause { ones, zeros, hints: hints.iter().map(key).collect() }
        }
        Case::Tighten(multipliers) => NamedCase::Tighten(multipliers.rekey(key)),
        Case::Cutoff(value) => NamedCase::Cutoff(value.clone()),
        Case::Bound(dual) => NamedCase::Bound(dual.rekey(key)),
        Case::Empty(farkas) => NamedCase::Empty(farkas.rekey(key)),
    };
    cases.iter().map(named).collect()
}
