//! Branch and bound in exact arithmetic, for small programs and those that doubles cannot serve: best
//! bound first with dives, and reliability branching.
//!
//! Floats only rank the forms to split on. Every bound and every point is exact.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;

use super::lattice::Lattice;
use super::tree::{Assumption, Fate, Form, Target, Tree};
use super::{IntegerSolution, Interrupted};
use crate::check::exact::{Dot, Rational, Vector};
use crate::check::program::{Interval, Objective, Program, Sense, Terms, collect_terms};
use crate::check::rules::cases::{Case, is_integral};
use crate::solver::derivation::{primitive, sign};
use crate::solver::{Basis, Effort, Solution, Unknown, approximate, solve_from};

/// The most cases in one tree.
const MAX_NODES: usize = 500_000;
/// The most splits above one case, not counting those that round rows.
const MAX_DEPTH: usize = 10_000;
/// The most numbers held in the nodes, which keeps the search under about 1 GB.
const MAX_ENTRIES: usize = 8_000_000;
/// A form's pseudocosts are believed after this many splits on it have been solved.
const RELIABLE: u32 = 3;
/// The most forms tried out at one node.
const MAX_TRIALS: usize = 8;

/// The optimum of a node's linear program.
struct Relaxed {
    value: Rational,
    point: Vector,
    dual: Vector,
    basis: Basis,
}

impl Relaxed {
    fn entries(&self) -> usize {
        self.point.numerators().len() + self.dual.numerators().len()
    }
}

/// A node's optimum, or multipliers that show it to be empty.
type Outcome = Result<Relaxed, Vector>;

/// How far the bound has risen for each unit that a form was pushed down, and up.
#[derive(Clone, Copy, Default)]
struct Pseudocost {
    sums: [f64; 2],
    count: u32,
}

impl Pseudocost {
    fn record(&mut self, rates: [f64; 2]) {
        self.sums = [0, 1].map(|side| self.sums[side] + rates[side]);
        self.count += 1;
    }

    fn rates(&self) -> Option<[f64; 2]> {
        (self.count > 0).then(|| self.sums.map(|sum| sum / f64::from(self.count)))
    }
}

/// A form whose value lies `distances` above `at` and below `at + 1`.
struct Candidate {
    form: usize,
    at: Rational,
    distances: [f64; 2],
    score: f64,
}

pub(super) struct Search<'a> {
    original: &'a Program,
    objective: &'a Objective,
    lattice: &'a Lattice,
    most_cases: usize,
    effort: &'a Effort,
    tree: Tree,
    /// The cost as a step times an integer form, if it is one.
    steps: Option<(Rational, Terms)>,
    /// The best point so far, and its cost.
    best: Option<(Rational, Vector)>,
    /// The least bound of any closed leaf.
    weakest: Option<Rational>,
    open: BTreeMap<(Rational, std::cmp::Reverse<usize>), Relaxed>,
    pseudocosts: Vec<Pseudocost>,
    average: Pseudocost,
    entries: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        original: &'a Program,
        objective: &'a Objective,
        lattice: &'a Lattice,
        most_cases: usize,
        effort: &'a Effort,
    ) -> Self {
        let mut program = original.clone();
        let costs = objective.terms.iter().map(|(j, c)| (*j, c * sign(objective)));
        program.set_objective(Sense::Minimize, costs.collect());
        // A split on the sum of all forms decides how many items a knapsack or a cover has.
        let sum = (lattice.forms.len() > 2).then(|| collect_terms(lattice.forms.concat()));
        let forms = lattice.forms.iter().chain(&sum).enumerate().map(|(k, terms)| {
            let target = match terms[..] {
                [(j, ref a)] if *a == Rational::ONE => Target::Variable(j),
                _ => {
                    Target::Row(program.add_row(format!("form {k}"), terms.clone(), Interval::FREE))
                }
            };
            Form { terms: terms.clone(), target, scale: Rational::ONE }
        });
        let forms: Vec<_> = forms.collect();
        Self {
            original,
            objective,
            lattice,
            most_cases,
            effort,
            steps: primitive(original, &program.objective.terms),
            pseudocosts: vec![Pseudocost::default(); forms.len()],
            tree: Tree::new(program, forms),
            best: None,
            weakest: None,
            open: BTreeMap::new(),
            average: Pseudocost::default(),
            entries: 0,
        }
    }

    /// Searches from the basis `start`, for points better than the `known` one.
    pub(super) fn run(
        mut self,
        start: &Basis,
        known: Option<Vector>,
    ) -> Result<IntegerSolution, Interrupted> {
        self.best = known.map(|point| (self.cost(&point), point));
        match self.explore(start) {
            Ok(()) => Ok(self.conclude()),
            Err(why) => Err(Interrupted { point: self.best.map(|(_, point)| point), ..why.into() }),
        }
    }

    fn explore(&mut self, start: &Basis) -> Result<(), Unknown> {
        let root = self.round_rows();
        self.tree.enter(root);
        let outcome = self.solve(start)?;
        if let Some(relaxed) = self.settle(root, outcome) {
            self.postpone(root, relaxed);
        }
        while let Some(((_, std::cmp::Reverse(node)), relaxed)) = self.open.pop_first() {
            self.entries -= relaxed.entries();
            self.dive(node, relaxed)?;
        }
        Ok(())
    }

    /// Rounds the bounds of rows that are multiples of an integer form, each by a split whose
    /// one side is empty. Returns the node that is left open.
    fn round_rows(&mut self) -> usize {
        let mut node = 0;
        for (i, row) in self.original.rows.iter().enumerate() {
            let Some((scale, terms)) = primitive(self.original, &row.terms) else { continue };
            let form = self.tree.forms.len();
            for (end, kept) in [(&row.bounds.lower, 1), (&row.bounds.upper, 0)] {
                if let Some(end) = end.as_ref().map(|end| end / &scale)
                    && !end.is_integer()
                {
                    let children = self.tree.split(node, form, &end.floor());
                    self.tree.close(children[1 - kept], Fate::Empty(Vector::default()));
                    node = children[kept];
                }
            }
            self.tree.forms.push(Form { terms, target: Target::Row(i), scale });
        }
        node
    }

    /// Follows the better child down from `node`, and postpones the other.
    fn dive(&mut self, mut node: usize, mut relaxed: Relaxed) -> Result<(), Unknown> {
        for _ in 0..=2 * self.pseudocosts.len() {
            let Some(parent) = self.settle(node, Ok(relaxed)) else { return Ok(()) };
            self.tree.enter(node);
            self.check_limits(&parent)?;
            let (split, outcomes) = self.choose(&parent)?;
            let children = self.tree.split(node, split.form, &split.at).into_iter().zip(outcomes);
            let mut alive = Vec::new();
            for (child, outcome) in children {
                alive.extend(self.settle(child, outcome).map(|relaxed| (child, relaxed)));
            }
            // Pushing a form up tends to decide more, so that child wins a tie.
            alive.sort_by(|(_, a), (_, b)| b.value.cmp(&a.value));
            let Some(better) = alive.pop() else { return Ok(()) };
            alive.into_iter().for_each(|(child, relaxed)| self.postpone(child, relaxed));
            (node, relaxed) = better;
            if self.strays(&relaxed) {
                break;
            }
        }
        self.postpone(node, relaxed);
        Ok(())
    }

    /// Whether a dive has come nearer to the best point's cost than to the best open bound.
    fn strays(&self, relaxed: &Relaxed) -> bool {
        let (Some((best, _)), Some((least, _))) = (&self.best, self.open.keys().next()) else {
            return false;
        };
        &relaxed.value - least > best - &relaxed.value
    }

    fn postpone(&mut self, node: usize, relaxed: Relaxed) {
        self.entries += relaxed.entries();
        self.open.insert((relaxed.value.clone(), std::cmp::Reverse(node)), relaxed);
    }

    fn check_limits(&self, current: &Relaxed) -> Result<(), Unknown> {
        let state = || {
            let shown = |cost: &Rational| cost * sign(self.objective) + &self.objective.constant;
            let least = self.open.keys().next().map_or(&current.value, |(least, _)| least);
            let bound = self.rounded(least.min(&current.value));
            let best =
                self.best.as_ref().map_or("none".into(), |(best, _)| shown(best).to_string());
            format!("{} cases, best value {best}, bound {}", self.tree.len(), shown(&bound))
        };
        let too_deep = self.tree.depth() > MAX_DEPTH + 2 * self.original.rows.len();
        if too_deep
            || self.tree.len() > self.most_cases.min(MAX_NODES)
            || self.entries > MAX_ENTRIES
        {
            return Err(Unknown::new(format!("branch and bound reached its limit: {}", state())));
        }
        self.effort.report(state)
    }

    /// Solves the program under the assumptions in force.
    fn solve(&self, start: &Basis) -> Result<Outcome, Unknown> {
        let quiet = Effort { progress: None, ..self.effort.clone() };
        match solve_from(&self.tree.program, Some(start), &quiet)? {
            (Solution::Optimal { primal, dual }, basis) => {
                Ok(Ok(Relaxed { value: self.cost(&primal), point: primal, dual, basis }))
            }
            (Solution::Infeasible { farkas }, _) => Ok(Err(farkas)),
            _ => Err(Unknown::new("a case of a bounded program came out unbounded")),
        }
    }

    fn numerators(&self, point: &Vector) -> Vec<BigInt> {
        point.dense_numerators(self.original.variables.len()).expect("a point of this program")
    }

    fn cost(&self, point: &Vector) -> Rational {
        Dot::of(&self.tree.program.objective.terms, &self.numerators(point))
            .over(point.denominator())
    }

    /// The least cost from `bound` on that an integer point can have.
    fn rounded(&self, bound: &Rational) -> Rational {
        self.steps.as_ref().map_or_else(|| bound.clone(), |(step, _)| (bound / step).ceil() * step)
    }

    fn is_beaten(&self, bound: &Rational) -> bool {
        self.best.as_ref().is_some_and(|(best, _)| self.rounded(bound) >= *best)
    }

    /// Closes `node` if it needs no split, and gives its optimum back if it does.
    fn settle(&mut self, node: usize, outcome: Outcome) -> Option<Relaxed> {
        let relaxed = match outcome {
            Ok(relaxed) => relaxed,
            Err(farkas) => {
                self.entries += farkas.numerators().len();
                self.tree.close(node, Fate::Empty(farkas));
                return None;
            }
        };
        if !self.is_beaten(&relaxed.value) {
            if self.fractions(&relaxed.point).next().is_some() {
                return Some(relaxed);
            }
            let point = self.lattice.round(self.original, relaxed.point);
            self.best = Some((relaxed.value.clone(), point));
        }
        self.weakest = self.weakest.take().into_iter().chain([relaxed.value]).min();
        self.entries += relaxed.dual.numerators().len();
        self.tree.close(node, Fate::Bound(relaxed.dual));
        None
    }

    /// The forms that are no integers at `point`, with their values.
    fn fractions(&self, point: &Vector) -> impl Iterator<Item = (usize, Rational)> {
        let x = self.numerators(point);
        self.tree.forms[..self.pseudocosts.len()].iter().enumerate().filter_map(move |(k, form)| {
            if matches!(form.target, Target::Variable(j) if x[j].is_multiple_of(point.denominator())) {
                return None;
            }
            let value = Dot::of(&form.terms, &x).over(point.denominator());
            (!value.is_integer()).then_some((k, value))
        })
    }

    /// The fractional forms, the most promising first.
    fn candidates(&self, point: &Vector) -> Vec<Candidate> {
        let candidates = self.fractions(point).map(|(form, value)| {
            let at = value.floor();
            let part = approximate(&(value - &at)).clamp(1e-6, 1.0 - 1e-6);
            let distances = [part, 1.0 - part];
            let rates = self.pseudocosts[form].rates().or(self.average.rates()).unwrap_or([1.0; 2]);
            let score = score([0, 1].map(|side| rates[side] * distances[side]));
            Candidate { form, at, distances, score }
        });
        let mut candidates: Vec<_> = candidates.collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    /// The split to make and its two outcomes. Forms without reliable pseudocosts are tried out.
    fn choose(&mut self, parent: &Relaxed) -> Result<(Candidate, [Outcome; 2]), Unknown> {
        let mut chosen: Option<(Candidate, [Outcome; 2])> = None;
        for mut candidate in self.candidates(&parent.point).into_iter().take(MAX_TRIALS) {
            let to_beat = chosen.as_ref().map(|(chosen, _)| chosen.score);
            let is_reliable = self.pseudocosts[candidate.form].count >= RELIABLE;
            if is_reliable && to_beat.is_some() {
                continue;
            }
            let outcomes = self.try_out(parent, &mut candidate)?;
            let closes =
                |outcome: &Outcome| outcome.as_ref().map_or(true, |r| self.is_beaten(&r.value));
            if outcomes.iter().any(closes) {
                return Ok((candidate, outcomes));
            } else if to_beat.is_none_or(|score| candidate.score > score) {
                chosen = Some((candidate, outcomes));
            }
        }
        Ok(chosen.expect("a node that is not settled has a fractional form"))
    }

    /// Solves both sides of a split, and learns from them.
    fn try_out(
        &mut self,
        parent: &Relaxed,
        split: &mut Candidate,
    ) -> Result<[Outcome; 2], Unknown> {
        let mut side = |up| {
            self.tree.assume(&Assumption { form: split.form, at: split.at.clone(), up });
            let outcome = self.solve(&parent.basis);
            self.tree.retract();
            outcome
        };
        let outcomes = [side(false)?, side(true)?];
        // An empty side counts as a few times the usual gain.
        let usual = self.average.rates().unwrap_or([1.0; 2]);
        let gains = [0, 1].map(|side| match &outcomes[side] {
            Ok(child) => approximate(&(&child.value - &parent.value)),
            Err(_) => 4.0 * usual[side] * split.distances[side],
        });
        let rates = [0, 1].map(|side| gains[side] / split.distances[side]);
        self.pseudocosts[split.form].record(rates);
        if outcomes.iter().all(Result::is_ok) {
            self.average.record(rates);
        }
        split.score = score(gains);
        Ok(outcomes)
    }

    fn conclude(self) -> IntegerSolution {
        let rows = self.original.rows.len();
        let Some((cost, point)) = self.best else {
            return IntegerSolution::Infeasible { cases: self.tree.into_cases(rows) };
        };
        let is_rounded = is_integral(self.original, &self.objective.terms);
        let proved = self.weakest.map(|bound| if is_rounded { bound.ceil() } else { bound });
        let mut cases = match self.steps.filter(|_| proved.as_ref() != Some(&cost)) {
            None => self.tree.into_cases(rows),
            Some((step, form)) => {
                // Some leaves need the cost's own step. Split on it: no point is a step better.
                let split = Case::Split { form, at: cost / &step - Rational::ONE };
                let emptied = self.tree.into_cases(rows + 1).into_iter().map(|case| match case {
                    Case::Bound(dual) => {
                        let dual = dual.iter().map(|(i, y)| (*i, y));
                        Case::Empty(dual.chain([(rows, -&step)]).collect())
                    }
                    other => other,
                });
                let rest = Case::Bound([(rows, step.clone())].into_iter().collect());
                [split].into_iter().chain(emptied).chain([rest]).collect()
            }
        };
        for case in &mut cases {
            if let (Case::Bound(dual), Sense::Maximize) = (case, self.objective.sense) {
                *dual = dual.negated();
            }
        }
        IntegerSolution::Optimal { point, cases }
    }
}

/// A split is as good as the product of what its two sides gain.
fn score(gains: [f64; 2]) -> f64 {
    gains[0].max(1e-9) * gains[1].max(1e-9)
}
