//! An `lp` model and its witness, in the form that all targets check: one relation to a
//! condition, and a multiplier for each that is used, the variables' bounds included.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::bug;
use crate::check::exact::{Dot, Rational, Vector};
use crate::check::kinds::lp::{Argument, Inequality, Lp, Witness};
use crate::check::language::Comparison;
use crate::check::program::{Interval, Objective, Program, Row, Sense, Terms, collect_terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;

pub(super) struct Linear {
    pub(super) variables: Vec<String>,
    /// The rows and then the variables' bounds, under names that may repeat.
    pub(super) conditions: Vec<(String, Relation)>,
    pub(super) integers: Vec<usize>,
    pub(super) objective: Option<Objective>,
    /// Whether integrality was dropped on request.
    pub(super) relaxed: bool,
    pub(super) results: Vec<Finding>,
}

/// `terms + constant` compared with `bound`.
#[derive(Clone)]
pub(super) struct Relation {
    pub(super) terms: Terms,
    pub(super) constant: Rational,
    pub(super) comparison: Comparison,
    pub(super) bound: Rational,
}

pub(super) struct Finding {
    pub(super) name: String,
    pub(super) meaning: String,
    pub(super) about_objective: bool,
    pub(super) proof: Proof,
}

pub(super) enum Proof {
    /// Every feasible point meets the relation. With none, there is no feasible point.
    Always(Option<Relation>, Vec<Step>),
    /// This point is feasible, and meets the relation if there is one.
    At(Option<Relation>, Vector),
    /// The step from one feasible point to the other improves the objective, and can be repeated.
    Unbounded([Vector; 2]),
}

/// One node of a tree of cases, in preorder.
pub(super) enum Step {
    /// As [`Case::Split`], below `depth` others.
    Split { form: Terms, at: Rational, depth: usize },
    /// A positive multiplier goes with `≥` and a negative one with `≤`. The sum of the
    /// conditions gives the relation claimed, read as `≥`, or is absurd if the case is `empty`.
    Leaf { empty: bool, multipliers: Vector<Source> },
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Condition(usize),
    /// The bound of a variable. It cancels what the sources before it leave of that variable.
    Bound(usize),
    /// The assumption of the split at this depth, from 0.
    Split(usize),
}

impl Relation {
    fn new(terms: &Terms, comparison: Comparison, bound: &Rational) -> Self {
        Self { terms: terms.clone(), constant: Rational::ZERO, comparison, bound: bound.clone() }
    }

    fn holds_at(&self, value: &Rational) -> bool {
        self.comparison.holds(value.cmp(&self.bound))
    }
}

impl Linear {
    pub(super) fn new(lp: &Lp, witness: &Witness) -> Result<Self, String> {
        lp.require_plain()?;
        let evidence = lp.evidence(witness).map_err(bug)?;
        let system = System::new(&lp.program);
        let mut results = system.status(&evidence.main)?;
        let arguments: HashMap<_, _> = evidence.claims.iter().map(|(k, a)| (&**k, a)).collect();
        for claim in &lp.claims {
            if let Some(Argument::Point { point }) = arguments.get(&*claim.name) {
                results.extend(system.refutation(&claim.name, &claim.parts, point)?);
                continue;
            }
            for part in &claim.parts {
                if let Some(Argument::Bound { cases }) = arguments.get(&*part.name) {
                    results.push(system.claim(part, cases)?);
                }
            }
        }
        let objective = lp.has_objective.then(|| lp.program.objective.clone());
        Ok(Self { relaxed: lp.relaxed, ..system.with(objective, results) })
    }

    /// That no point meets `program`, as the theorem `name`.
    pub(super) fn contradiction(
        program: &Program,
        farkas: Vector,
        name: &str,
        meaning: &str,
    ) -> Result<Self, String> {
        let system = System::new(program);
        let steps = system.steps(&program.objective, None, &[Case::Empty(farkas)])?;
        let (name, meaning, proof) = (name.into(), meaning.into(), Proof::Always(None, steps));
        Ok(system.with(None, vec![Finding { name, meaning, about_objective: false, proof }]))
    }
}

/// A program, and where its intervals stand among the conditions.
struct System<'a> {
    program: &'a Program,
    conditions: Vec<(String, Relation)>,
    /// For each row and then each variable, the conditions for its lower and its upper end.
    ends: Vec<[usize; 2]>,
    /// The ends of an interval that is empty.
    crossed: Option<[usize; 2]>,
}

impl<'a> System<'a> {
    fn new(program: &'a Program) -> Self {
        let mut system = Self { program, conditions: Vec::new(), ends: Vec::new(), crossed: None };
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
        let variables = &self.program.variables;
        Linear {
            variables: variables.iter().map(|variable| variable.name.clone()).collect(),
            conditions: self.conditions,
            integers: (0..variables.len()).filter(|&j| variables[j].integer).collect(),
            objective,
            relaxed: false,
            results,
        }
    }

    fn add(&mut self, name: &str, terms: &Terms, bounds: &Interval) {
        let first = self.conditions.len();
        let sides = match (&bounds.lower, &bounds.upper) {
            (lower, upper) if lower == upper => vec![(Comparison::Equal, lower)],
            (lower, upper) => vec![(Comparison::AtLeast, lower), (Comparison::AtMost, upper)],
        };
        for (comparison, end) in sides {
            let relation = end.as_ref().map(|end| Relation::new(terms, comparison, end));
            self.conditions.extend(relation.map(|relation| (name.to_owned(), relation)));
        }
        // No multiplier of a verified witness uses an end that is missing.
        let ends = [first, self.conditions.len().saturating_sub(1)];
        self.ends.push(ends);
        self.crossed = self.crossed.or(bounds.is_empty().then_some(ends));
    }

    fn status(&self, argument: &Argument) -> Result<Vec<Finding>, String> {
        let objective = &self.program.objective;
        let finding = |name: &str, meaning: String, proof| Finding {
            name: name.to_owned(),
            meaning,
            about_objective: true,
            proof,
        };
        Ok(match argument {
            Argument::Optimal { point, cases } => {
                let value = linear::feasible(self.program, objective, point).map_err(bug)?;
                let (name, words, comparison) = match objective.sense {
                    Sense::Minimize => ("lower_bound", "at least", Comparison::AtLeast),
                    Sense::Maximize => ("upper_bound", "at most", Comparison::AtMost),
                };
                let relation = |comparison| Relation {
                    constant: objective.constant.clone(),
                    ..Relation::new(&objective.terms, comparison, &value)
                };
                let steps = self.steps(objective, Some(&relation(comparison)), cases)?;
                let bound = format!("The objective is {words} {value} at every feasible point.");
                let attained = format!("It is {value} at some feasible point.");
                let at = Proof::At(Some(relation(Comparison::Equal)), point.clone());
                vec![
                    finding(name, bound, Proof::Always(Some(relation(comparison)), steps)),
                    finding("attained", attained, at),
                ]
            }
            Argument::Bound { cases } => {
                let proof = Proof::Always(None, self.steps(objective, None, cases)?);
                vec![finding("infeasible", "No point is feasible.".into(), proof)]
            }
            Argument::Unbounded { point, ray } => {
                // Whole numerators keep the integer variables whole.
                let step = Vector::new(ray.numerators().iter().cloned(), BigInt::one());
                let proof = Proof::Unbounded([point.clone(), point.plus(&step)]);
                vec![finding("unbounded", "The objective passes every bound.".into(), proof)]
            }
            Argument::Point { point } => {
                let proof = Proof::At(None, point.clone());
                vec![finding("consistent", "Some point is feasible.".into(), proof)]
            }
            Argument::Curve(_) => {
                return Err("export is not supported for a model with `vary`; \
                            remove it, and export one point of the curve with `-p`"
                    .into());
            }
        })
    }

    fn claim(&self, part: &Inequality, cases: &[Case]) -> Result<Finding, String> {
        let relation = Relation::new(&part.terms, part.comparison, &part.bound);
        let steps = self.steps(&part.objective(), Some(&relation), cases)?;
        Ok(Finding {
            name: format!("claim_{}", part.name),
            meaning: format!("The claim {} holds at every feasible point.", part.name),
            about_objective: false,
            proof: Proof::Always(Some(relation), steps),
        })
    }

    /// That `point` is feasible and meets the opposite of one of the claim's parts.
    fn refutation(
        &self,
        name: &str,
        parts: &[Inequality],
        point: &Vector,
    ) -> Result<Option<Finding>, String> {
        for part in parts {
            let value = linear::feasible(self.program, &part.objective(), point).map_err(bug)?;
            let opposite = match part.comparison {
                Comparison::Less => Comparison::AtLeast,
                Comparison::AtMost => Comparison::Greater,
                Comparison::AtLeast => Comparison::Less,
                _ => Comparison::AtMost,
            };
            if !part.holds_at(&value) {
                let relation = Relation::new(&part.terms, opposite, &part.bound);
                return Ok(Some(Finding {
                    name: format!("counterexample_{name}"),
                    meaning: format!("The claim {name} is false at some feasible point."),
                    about_objective: false,
                    proof: Proof::At(Some(relation), point.clone()),
                }));
            }
        }
        Ok(None)
    }

    /// The tree that proves `claim` about `objective`, or that no point is feasible.
    fn steps(
        &self,
        objective: &Objective,
        claim: Option<&Relation>,
        cases: &[Case],
    ) -> Result<Vec<Step>, String> {
        let (mut steps, mut path, mut needs_rounding) = (Vec::new(), Vec::new(), false);
        for case in cases {
            match case {
                Case::Split { form, at } => {
                    let (form, bounds) =
                        (collect_terms(form.clone()), Interval::at_most(at.clone()));
                    path.push(Row { name: String::new(), terms: form.clone(), bounds });
                    steps.push(Step::Split { form, at: at.clone(), depth: path.len() - 1 });
                    continue;
                }
                Case::Either(_)
                | Case::Derive { .. }
                | Case::Clause { .. }
                | Case::Tighten(_)
                | Case::Cutoff(_) => unreachable!("the prover makes no such step"),
                Case::Bound(dual) => {
                    let bound = linear::bound(self.program, &path, objective, dual).map_err(bug)?;
                    needs_rounding |= claim.is_some_and(|claim| !claim.holds_at(&bound));
                    let multipliers = self.multipliers(&path, objective, dual);
                    steps.push(Step::Leaf { empty: false, multipliers });
                }
                Case::Empty(farkas) => {
                    let multipliers = match self.crossed {
                        Some(ends) => {
                            let ends = ends.map(Source::Condition).into_iter();
                            ends.zip([Rational::ONE, -Rational::ONE]).collect()
                        }
                        None => self.multipliers(&path, &Objective::default(), farkas),
                    };
                    steps.push(Step::Leaf { empty: true, multipliers });
                }
            }
            while !cases::turn(&mut path) && !path.is_empty() {}
        }
        if needs_rounding {
            let bound = cases::bound(self.program, objective, cases).map_err(bug)?;
            return Ok(rounded(steps, objective, bound.unwrap_or_default()));
        }
        Ok(steps)
    }

    /// The rows' multipliers in `dual`, and those of the bounds, which the checker works out.
    fn multipliers(&self, path: &[Row], objective: &Objective, dual: &Vector) -> Vector<Source> {
        let rows = &self.program.rows;
        let (dual, sign) = match objective.sense {
            Sense::Minimize => (dual.clone(), BigInt::one()),
            Sense::Maximize => (dual.clone().negated(), -BigInt::one()),
        };
        let end = |k: usize, lower: bool| self.ends[k][usize::from(!lower)];
        let mut left = vec![Dot::default(); self.program.variables.len()];
        for (j, c) in &objective.terms {
            left[*j].add(c, &(&sign * dual.denominator()));
        }
        let mut on_rows = Vec::new();
        for (i, y) in dual.numerators() {
            let (row, source) = match rows.get(*i) {
                Some(row) => (row, Source::Condition(end(*i, y.is_positive()))),
                None => (&path[i - rows.len()], Source::Split(i - rows.len())),
            };
            let minus_y = -y;
            row.terms.iter().for_each(|(j, a)| left[*j].add(a, &minus_y));
            on_rows.push((source, y.clone()));
        }
        let on_bounds = left.iter().enumerate().map(|(j, d)| {
            (Source::Bound(end(rows.len() + j, d.is_positive())), d.over(dual.denominator()))
        });
        Vector::new(on_rows, dual.denominator().clone()).plus(&on_bounds.collect())
    }
}

/// The checker rounds the bound of an integral objective. Here that is one more split, at the
/// root: either the rounded `bound` holds, or the objective misses it by 1 and no case is left.
fn rounded(steps: Vec<Step>, objective: &Objective, bound: Rational) -> Vec<Step> {
    let minimize = objective.sense == Sense::Minimize;
    let sign = if minimize { BigInt::one() } else { -BigInt::one() };
    let root = Vector::new([(Source::Split(0), sign)], BigInt::one());
    let deeper = |source: &Source| match *source {
        Source::Split(depth) => Source::Split(depth + 1),
        condition => condition,
    };
    let refuted = steps.into_iter().map(|step| match step {
        Step::Leaf { empty, multipliers } => {
            let missed = if empty { Vector::default() } else { root.clone().negated() };
            Step::Leaf { empty: true, multipliers: missed.plus(&multipliers.rekey(deeper)) }
        }
        Step::Split { form, at, depth } => Step::Split { form, at, depth: depth + 1 },
    });
    let at = bound - &objective.constant - Rational::from(i32::from(minimize));
    let mut tree = vec![Step::Split { form: objective.terms.clone(), at, depth: 0 }];
    tree.extend(refuted);
    let holds = Step::Leaf { empty: false, multipliers: root };
    tree.insert(if minimize { tree.len() } else { 1 }, holds);
    tree
}
