//! An `lp` model and its witness, in the form that all targets check: statements in plain
//! arithmetic, each shown by a point or by a refutation of its negation.

mod data;
mod refutation;
mod statement;
mod text;

use std::collections::HashMap;

use num_bigint::BigInt;
use num_traits::One;
pub(super) use refutation::Step;
pub(super) use statement::{Relation, Statement};
pub(super) use text::development;

use super::bug;
use crate::check::exact::{Rational, Vector};
use crate::check::kinds::lp::curve::{self, Curve};
use crate::check::kinds::lp::{Argument, Claim, Lp, Witness};
use crate::check::language::Comparison::{self, AtLeast, AtMost, Equal};
use crate::check::program::{Interval, Objective, Program, Sense, Terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;

pub(super) struct Linear {
    pub(super) variables: Vec<String>,
    /// The rows, the variables' bounds and then the formulas, under names that may repeat.
    pub(super) conditions: Vec<(String, Statement)>,
    pub(super) integers: Vec<usize>,
    pub(super) objective: Option<Objective>,
    /// What a reader must know of the statement.
    pub(super) notes: Vec<&'static str>,
    pub(super) results: Vec<Finding>,
}

pub(super) struct Finding {
    pub(super) name: String,
    pub(super) meaning: String,
    pub(super) proof: Proof,
}

pub(super) enum Proof {
    /// Every feasible point meets the statement. With none, there is no feasible point.
    Always(Option<Statement>, Vec<Step>),
    /// This point is feasible, and meets the statement if there is one.
    At(Option<Statement>, Vector),
    /// The step from one feasible point to the other improves the objective, and can be repeated.
    Unbounded([Vector; 2]),
    /// Between two points that are feasible and meet the claim, a variable sweeps this range.
    Segment { claim: Relation, variable: usize, range: [Rational; 2], ends: [Vector; 2] },
}

impl Finding {
    fn new(name: impl Into<String>, meaning: impl Into<String>, proof: Proof) -> Self {
        Self { name: name.into(), meaning: meaning.into(), proof }
    }
}

impl Linear {
    pub(super) fn new(lp: &Lp, witness: &Witness) -> Result<Self, String> {
        let evidence = lp.evidence(witness).map_err(bug)?;
        let system = System::new(&lp.program);
        let mut results = system.status(lp, &evidence.main)?;
        let arguments =
            evidence.claims.iter().map(|(name, argument)| (&**name, argument)).collect();
        for claim in &lp.claims {
            results.extend(system.claim(claim, &arguments)?);
        }
        let objective = lp.has_objective.then(|| lp.program.objective.clone());
        let has_maxima = lp.program.logic.formulas.iter().any(|(name, _)| name.starts_with("max#"));
        let notes =
            [(lp.relaxed, "This is the relaxation: integrality is dropped."), (has_maxima, MAXIMA)];
        let notes = notes.into_iter().filter_map(|(applies, note)| applies.then_some(note));
        Ok(Self { notes: notes.collect(), ..system.with(objective, results) })
    }

    /// That no point meets `program`, as the theorem `name`.
    pub(super) fn contradiction(
        program: &Program,
        farkas: Vector,
        name: &str,
        meaning: &str,
    ) -> Result<Self, String> {
        let system = System::new(program);
        let proof = Proof::Always(None, system.refute(program, None, &[Case::Empty(farkas)]));
        Ok(system.with(None, vec![Finding::new(name, meaning, proof)]))
    }

    pub(super) fn minimizes(&self) -> bool {
        self.objective.as_ref().is_some_and(|objective| objective.sense == Sense::Minimize)
    }

    /// The steps of all its refutations.
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.results.iter().flat_map(|finding| match &finding.proof {
            Proof::Always(_, steps) => &steps[..],
            _ => &[],
        })
    }
}

const MAXIMA: &str = "The variables max#1, max#2 and so on stand for the model's abs, min and \
                      max. The condition of the same name leaves each of them just one value.";

/// A program, and where its rows stand among the conditions.
struct System<'a> {
    program: &'a Program,
    /// Without the formulas.
    relations: Vec<(String, Relation)>,
    /// For each row and then each variable, the numbers of the facts for its lower and its upper
    /// end. They are the same if it has only one of them, or is an equation.
    ends: Vec<Option<[usize; 2]>>,
}

impl<'a> System<'a> {
    fn new(program: &'a Program) -> Self {
        let mut system = Self { program, relations: Vec::new(), ends: Vec::new() };
        for row in &program.rows {
            system.add(&row.name, &row.terms, &row.bounds);
        }
        for (j, variable) in program.variables.iter().enumerate() {
            let name = format!("bound on {}", variable.name);
            system.add(&name, &vec![(j, Rational::ONE)], &variable.bounds);
        }
        system
    }

    fn with(self, objective: Option<Objective>, results: Vec<Finding>) -> Linear {
        let Program { variables, logic, .. } = self.program;
        let relations = self.relations.into_iter().map(|(name, row)| (name, row.into()));
        let formulas = logic.formulas.iter().map(|(name, formula)| (name.clone(), formula.into()));
        Linear {
            variables: variables.iter().map(|variable| variable.name.clone()).collect(),
            conditions: relations.chain(formulas).collect(),
            integers: (0..variables.len()).filter(|&j| variables[j].integer).collect(),
            objective,
            notes: Vec::new(),
            results,
        }
    }

    fn add(&mut self, name: &str, terms: &Terms, bounds: &Interval) {
        let first = self.relations.len() + 1;
        let sides = match (&bounds.lower, &bounds.upper) {
            (lower, upper) if lower == upper => vec![(Equal, lower)],
            (lower, upper) => vec![(AtLeast, lower), (AtMost, upper)],
        };
        for (comparison, end) in sides {
            let relation = end.as_ref().map(|end| Relation::new(terms, comparison, end));
            self.relations.extend(relation.map(|relation| (name.to_owned(), relation)));
        }
        let last = self.relations.len();
        self.ends.push((first <= last).then_some([first, last]));
    }

    /// That the objective, which the cases bound by `value`, does not pass it.
    fn bound(&self, value: &Rational, cases: &[Case]) -> Finding {
        let objective = &self.program.objective;
        let (name, words, comparison) = side(objective.sense);
        let proof = self.always(Relation::objective(objective, comparison, value), cases);
        Finding::new(
            name,
            format!("The objective is {words} {value} at every feasible point."),
            proof,
        )
    }

    fn always(&self, claim: Relation, cases: &[Case]) -> Proof {
        let steps = self.refute(self.program, Some(&claim), cases);
        Proof::Always(Some(claim.into()), steps)
    }

    fn status(&self, lp: &Lp, argument: &Argument) -> Result<Vec<Finding>, String> {
        let (program, objective) = (self.program, &self.program.objective);
        let value = |point| linear::feasible(program, objective, point).map_err(bug);
        let attained = |point| {
            let value = value(point)?;
            let claim = Relation::objective(objective, Equal, &value).into();
            let meaning = format!("The objective is {value} at some feasible point.");
            Ok::<_, String>(Finding::new(
                "attained",
                meaning,
                Proof::At(Some(claim), point.clone()),
            ))
        };
        let proved = |cases: &[Case]| {
            Ok::<_, String>(match cases::bound(program, objective, cases).map_err(bug)? {
                Some(value) => self.bound(&value, cases),
                None => {
                    let proof = Proof::Always(None, self.refute(program, None, cases));
                    Finding::new("infeasible", "No point is feasible.", proof)
                }
            })
        };
        Ok(match argument {
            Argument::Optimal { point, cases } => {
                vec![self.bound(&value(point)?, cases), attained(point)?]
            }
            Argument::Bound { cases } => vec![proved(cases)?],
            Argument::Partial { point, cases } => {
                let bound = (!cases.is_empty()).then(|| proved(cases));
                bound.into_iter().chain(point.as_ref().map(attained)).collect::<Result<_, _>>()?
            }
            Argument::Unbounded { point, ray } => {
                // Whole numerators keep the integer variables whole.
                let step = Vector::new(ray.numerators().iter().cloned(), BigInt::one());
                let proof = Proof::Unbounded([point.clone(), point.plus(&step)]);
                vec![Finding::new("unbounded", "The objective passes every bound.", proof)]
            }
            Argument::Point { point } if lp.has_objective => vec![attained(point)?],
            Argument::Point { point } => {
                let proof = Proof::At(None, point.clone());
                vec![Finding::new("consistent", "Some point is feasible.", proof)]
            }
            Argument::Curve(curve) => {
                self.curve(lp.parameter.expect("a checked curve has a parameter"), curve)?
            }
        })
    }

    /// Where the parameter is feasible; and for each piece, a line that the objective never
    /// passes, and reaches all along that piece.
    fn curve(&self, variable: usize, curve: &Curve<usize>) -> Result<Vec<Finding>, String> {
        let (program, name) = (self.program, &self.program.variables[variable].name);
        let corners = curve.points.iter().map(|point| curve::corner(program, variable, point));
        let corners = corners.collect::<Result<Vec<_>, _>>().map_err(bug)?;
        let (last, mut findings) = (corners.len() - 1, Vec::new());
        let ends = [("curve_starts", 0, Sense::Minimize), ("curve_ends", last, Sense::Maximize)];
        for ((title, corner, sense), dual) in ends.into_iter().zip(&curve.ends) {
            let ((_, words, comparison), end) = (side(sense), &corners[corner].0);
            let claim = Relation::new(&vec![(variable, Rational::ONE)], comparison, end);
            let meaning = format!("At every feasible point, {name} is {words} {end}.");
            let proof = self.always(claim, &[Case::Bound(dual.clone())]);
            findings.push(Finding::new(title, meaning, proof));
        }
        let (title, words, comparison) = side(program.objective.sense);
        for (k, dual) in curve.pieces.iter().enumerate() {
            let (ends, number) = ([k, last.min(k + 1)], k + 1);
            let [(from, height), (to, _)] = ends.map(|k| &corners[k]);
            let slope = curve::slope(&corners[k], &corners[ends[1]]);
            let line = |comparison| Relation {
                tilt: (!slope.is_zero()).then(|| (variable, -&slope)),
                ..Relation::objective(&program.objective, comparison, &(height - &slope * from))
            };
            findings.push(Finding::new(
                format!("{title}_{number}"),
                format!("The objective is always {words} the line of piece {number}."),
                self.always(line(comparison), &[Case::Bound(dual.clone())]),
            ));
            let (range, ends) = ([from.clone(), to.clone()], ends.map(|k| curve.points[k].clone()));
            findings.push(Finding::new(
                format!("attained_{number}"),
                format!(
                    "For each {name} from {from} to {to}, some feasible point is on that line."
                ),
                Proof::Segment { claim: line(Equal), variable, range, ends },
            ));
        }
        Ok(findings)
    }

    /// That the claim or each of its parts holds, or that it fails at some point.
    fn claim(
        &self,
        claim: &Claim,
        arguments: &HashMap<&str, &Argument>,
    ) -> Result<Vec<Finding>, String> {
        let holds = |name: &str, proof| {
            let meaning = format!("The claim {name} holds at every feasible point.");
            Finding::new(format!("claim_{name}"), meaning, proof)
        };
        let fails = |statement: Statement, point: &Vector| {
            let meaning = format!("The claim {} is false at some feasible point.", claim.name);
            let proof = Proof::At(Some(statement.negated()), point.clone());
            vec![Finding::new(format!("counterexample_{}", claim.name), meaning, proof)]
        };
        let formula = claim.formula.as_ref().map(Statement::from).zip(claim.denial(self.program));
        match (formula, arguments.get(&*claim.name)) {
            (Some((formula, _)), Some(Argument::Point { point })) => {
                return Ok(fails(formula, point));
            }
            (Some((formula, denial)), Some(Argument::Bound { cases })) => {
                let proof = Proof::Always(Some(formula), self.refute(&denial, None, cases));
                return Ok(vec![holds(&claim.name, proof)]);
            }
            _ => {}
        }
        let mut findings = Vec::new();
        for part in &claim.parts {
            let relation = Relation::new(&part.terms, part.comparison, &part.bound);
            match arguments.get(&*claim.name).or(arguments.get(&*part.name)) {
                Some(Argument::Bound { cases }) => {
                    findings.push(holds(&part.name, self.always(relation, cases)));
                }
                Some(Argument::Point { point }) => {
                    let value = linear::feasible(self.program, &part.objective(), point);
                    if !part.holds_at(&value.map_err(bug)?) {
                        return Ok(fails(relation.into(), point));
                    }
                }
                _ => unreachable!("a checked claim has a proof or a counterexample"),
            }
        }
        Ok(findings)
    }
}

/// The name, the words and the sign of the bound on an optimum.
fn side(sense: Sense) -> (&'static str, &'static str, Comparison) {
    match sense {
        Sense::Minimize => ("lower_bound", "at least", AtLeast),
        Sense::Maximize => ("upper_bound", "at most", AtMost),
    }
}
