//! The exact side of a search over integers: the best point, the rows derived so far, and the
//! tree of cases that the checker gets in the end.
//!
//! Every row is derived under the assumption that the cost beats the best point's. That assumption
//! only gets stronger, so what was derived from an earlier one follows from the last.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Unknown;
use super::approximate;
use super::search::{IntegerSolution, Interrupted};
use crate::check::exact::{Rational, Vector, gcd, lcm};
use crate::check::program::{Interval, Objective, Program, Row, Sense, Terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::facts::{self, Facts};
use crate::check::rules::linear;

/// Within the proof of a derived row, the number of the first row that this proof puts in force.
pub(super) const LOCAL: usize = usize::MAX / 2;

/// Some nodes at the top of the tree, and the row that they put in force.
struct Step {
    cases: Vec<Case>,
    row: Option<usize>,
}

pub(super) struct Derivation<'a> {
    original: &'a Program,
    /// A minimisation without a constant, with the narrowest bounds known. Its rows are the original
    /// ones, then the cutoff on the cost, then the derived ones.
    pub(super) program: Program,
    /// The cost as a step times an integer form, if it is one.
    lattice: Option<(Rational, Terms)>,
    steps: Vec<Step>,
    /// The best point so far, and its cost.
    pub(super) best: Option<(Rational, Vector)>,
}

impl<'a> Derivation<'a> {
    pub(super) fn new(original: &'a Program) -> Self {
        let (mut program, objective) = (original.clone(), &original.objective);
        let costs: Terms = objective.terms.iter().map(|(j, c)| (*j, c * sign(objective))).collect();
        let lattice = match costs.is_empty() {
            true => Some((Rational::ONE, Vec::new())),
            false => primitive(original, &costs),
        };
        program.add_row("", costs.clone(), Interval::FREE);
        program.set_objective(Sense::Minimize, costs);
        Self { original, program, lattice, steps: Vec::new(), best: None }
    }

    /// The number of the row that bounds the cost.
    pub(super) fn cutoff_row(&self) -> usize {
        self.original.rows.len()
    }

    /// The highest cost that is still of interest.
    pub(super) fn cutoff(&self) -> Option<&Rational> {
        self.program.rows[self.cutoff_row()].bounds.upper.as_ref()
    }

    /// Whether a case can be closed if its cost is at least `bound`.
    pub(super) fn is_beaten(&self, bound: &Rational) -> bool {
        self.cutoff().is_some_and(|cutoff| bound > cutoff || bound == cutoff && self.has_ties())
    }

    /// Whether the cutoff lets in points that are no better than the best one.
    pub(super) fn has_ties(&self) -> bool {
        self.lattice.is_none()
    }

    /// From now on, looks only for points that cost less than `cost`.
    pub(super) fn aim_below(&mut self, cost: Rational) {
        let cutoff = match &self.lattice {
            Some((step, _)) => ((cost / step).ceil() - Rational::ONE) * step,
            None => cost,
        };
        let row = self.cutoff_row();
        self.program.rows[row].bounds = Interval::at_most(cutoff);
    }

    /// Keeps `point` if it is feasible and the best so far, and says whether it did.
    pub(super) fn offer(&mut self, point: Vector) -> bool {
        let cost = linear::feasible(self.original, &self.program.objective, &point).ok();
        let Some(cost) = cost.filter(|cost| !self.is_beaten(cost)) else { return false };
        self.aim_below(cost.clone());
        self.best = Some((cost, point));
        true
    }

    /// The lower bound that `proof` gives `form`, or `Some(None)` if there is no point at all.
    pub(super) fn bound(&self, form: &Terms, proof: &[Case]) -> Option<Option<Rational>> {
        let first = self.program.rows.len();
        let row = |i: usize| i.checked_sub(LOCAL).map_or(i, |depth| first + depth);
        let proof = Vec::from_iter(proof.iter().map(|case| case.renumbered(|j| j, row)));
        let form = Objective { terms: form.clone(), ..Objective::default() };
        cases::bound(&self.program, &form, &proof).ok()
    }

    /// Adds the row `form ≥ least`, for which [`Self::bound`] has accepted `proof`, and returns its number.
    pub(super) fn derive(&mut self, form: Terms, least: Rational, mut proof: Vec<Case>) -> usize {
        let bounds = Interval::at_least(least.clone());
        let row = Row { name: String::new(), terms: form.clone(), bounds };
        proof.insert(0, Case::Derive { form, least });
        self.record(row, proof)
    }

    /// Adds a clause, unchecked, and returns its number.
    pub(super) fn learn(&mut self, literals: Vec<(usize, bool)>, hints: Vec<usize>) -> usize {
        self.record(facts::clause(String::new(), &literals), vec![Case::Clause { literals, hints }])
    }

    fn record(&mut self, row: Row, cases: Vec<Case>) -> usize {
        if let ([(j, a)], Some(least)) = (&row.terms[..], &row.bounds.lower) {
            let (Interval { lower, upper }, end) =
                (&mut self.program.variables[*j].bounds, least / a);
            match a.is_positive() {
                true => *lower = lower.take().max(Some(end)),
                false => *upper = upper.take().into_iter().chain([end]).min(),
            }
        }
        self.steps.push(Step { cases, row: Some(self.program.rows.len()) });
        self.program.rows.push(row);
        self.program.rows.len() - 1
    }

    /// Narrows the bounds of the integer variables by a sum of rows, and returns those that changed.
    pub(super) fn tighten(&mut self, multipliers: Vector) -> Vec<usize> {
        let mut facts = Facts::new(&self.program, Vec::new());
        if facts.tighten(&multipliers).is_err() {
            return Vec::new();
        }
        let variables = self.program.variables.iter().enumerate();
        let changed = variables.filter(|(j, x)| *facts.bounds(*j) != x.bounds);
        let changed = Vec::from_iter(changed.map(|(j, _)| (j, facts.bounds(j).clone())));
        if !changed.is_empty() {
            self.steps.push(Step { cases: vec![Case::Tighten(multipliers)], row: None });
        }
        let narrow = |(j, bounds): (usize, _)| {
            self.program.variables[j].bounds = bounds;
            j
        };
        changed.into_iter().map(narrow).collect()
    }

    /// The leaf for multipliers whose bound on the cost is beaten.
    pub(super) fn beaten(&self, dual: Vector) -> Case {
        match &self.lattice {
            Some((step, _)) if *step != Rational::ONE || self.best.is_none() => {
                Case::Empty(self.against_cutoff(&dual))
            }
            _ => Case::Bound(dual),
        }
    }

    /// The sum of `dual` and the cutoff, in which the cost cancels.
    pub(super) fn against_cutoff(&self, dual: &Vector) -> Vector {
        let cutoff = (self.cutoff_row(), -dual.denominator());
        let entries = dual.numerators().iter().cloned().chain([cutoff]);
        Vector::new(entries, dual.denominator().clone())
    }

    /// The state of a search whose open cases cost at least `bound`, in the terms of the model.
    pub(super) fn standing(&self, bound: f64) -> String {
        let objective = &self.original.objective;
        let shown =
            |cost: f64| cost * approximate(&sign(objective)) + approximate(&objective.constant);
        let rounded = |cost: f64| format!("{:.8e}", shown(cost)).parse::<f64>().unwrap_or(cost);
        match self.best.as_ref().map(|(best, _)| approximate(best)) {
            Some(best) if bound.is_finite() => {
                let gap =
                    100.0 * (best - bound).max(0.0) / shown(best).abs().max(shown(bound).abs());
                format!(
                    "best value {}, bound {}, gap {:.2}%",
                    rounded(best),
                    rounded(bound),
                    gap.max(0.0)
                )
            }
            Some(best) => format!("best value {}", rounded(best)),
            None if bound.is_finite() => format!("no point yet, bound {}", rounded(bound)),
            None => "no point yet".into(),
        }
    }

    /// The answer, given a `tree` that leaves no case open. It is `None` if there is a cutoff
    /// that no point attains.
    pub(super) fn conclude(self, tree: Vec<Case>) -> Option<IntegerSolution> {
        let is_guess = self.cutoff().is_some();
        let cases = self.assemble(tree);
        match self.best {
            Some((_, point)) => Some(IntegerSolution::Optimal { point, cases }),
            None => (!is_guess).then_some(IntegerSolution::Infeasible { cases }),
        }
    }

    /// What is known, given a `tree` whose leaves bound the cost, or an empty one.
    pub(super) fn give_up(self, why: Unknown, tree: Vec<Case>) -> Interrupted {
        let cases = if tree.is_empty() { tree } else { self.assemble(tree) };
        Interrupted { why, point: self.best.map(|(_, point)| point), cases }
    }

    /// The steps that `tree` rests on, in order. One that narrows bounds may serve without being cited.
    fn needed(&self, tree: &[Case]) -> (Vec<&Step>, Vec<bool>) {
        let mut cited = vec![false; self.program.rows.len()];
        let cite = |cited: &mut [bool], cases: &[Case]| {
            cases.iter().flat_map(Case::cited).filter(|&i| i < LOCAL).for_each(|i| cited[i] = true);
        };
        cite(&mut cited, tree);
        let mut needed = Vec::new();
        for step in self.steps.iter().rev() {
            if step.row.is_none_or(|i| cited[i] || self.program.rows[i].terms.len() == 1) {
                cite(&mut cited, &step.cases);
                needed.push(step);
            }
        }
        needed.reverse();
        (needed, cited)
    }

    /// The whole proof for the original program, without the rows that nothing uses.
    fn assemble(&self, tree: Vec<Case>) -> Vec<Case> {
        let (objective, own) = (&self.original.objective, self.cutoff_row());
        if objective.terms.is_empty() && self.best.is_some() {
            return vec![Case::Bound(Vector::default())];
        }
        let (steps, cited) = self.needed(&tree);
        // The cutoff is assumed by a split or outright, and is `unit` times the row that this gives.
        let (mut cases, mut last, mut unit) = (Vec::new(), None, Rational::ONE);
        match (self.cutoff().filter(|_| cited[own]), &self.lattice) {
            (Some(cutoff), Some((step, form))) => {
                cases.push(Case::Split { form: form.clone(), at: cutoff / step });
                last = Some(Case::Bound([(own, step * sign(objective))].into_iter().collect()));
                unit = step.clone();
            }
            (Some(cutoff), None) => {
                cases.push(Case::Cutoff(cutoff * sign(objective) + &objective.constant));
                unit = sign(objective);
            }
            (None, _) => {}
        }
        let (mut numbers, mut next) = (Vec::from_iter(0..cited.len()), own + cases.len());
        let translate = |case: &Case, numbers: &[usize], next: usize| {
            let row =
                |i: usize| i.checked_sub(LOCAL).map_or_else(|| numbers[i], |depth| next + depth);
            let mut moved = case.renumbered(|j| j, row);
            if let (Case::Bound(y) | Case::Empty(y) | Case::Tighten(y), true) =
                (&mut moved, unit != Rational::ONE && cited[own])
            {
                let (times, over) = (unit.numer(), unit.denom());
                let entries = y.numerators().iter();
                let entries =
                    entries.map(|(i, n)| (*i, n * if *i == own { &times } else { &over }));
                *y = Vector::new(entries, y.denominator() * &over);
            }
            moved
        };
        for step in steps {
            cases.extend(step.cases.iter().map(|case| translate(case, &numbers, next)));
            if let Some(i) = step.row {
                (numbers[i], next) = (next, next + 1);
            }
        }
        cases.extend(tree.into_iter().map(|case| match translate(&case, &numbers, next) {
            Case::Bound(dual) if objective.sense == Sense::Maximize => Case::Bound(dual.negated()),
            case => case,
        }));
        cases.extend(last);
        cases
    }
}

/// The factor that turns `objective` into a cost to be made small.
pub(super) fn sign(objective: &Objective) -> Rational {
    Rational::from(if objective.sense == Sense::Minimize { 1 } else { -1 })
}

/// The positive `scale` and the form with coprime integer coefficients whose product is `terms`,
/// if all its variables are integer ones.
pub(super) fn primitive(program: &Program, terms: &Terms) -> Option<(Rational, Terms)> {
    if terms.is_empty() || terms.iter().any(|(j, _)| !program.variables[*j].integer) {
        return None;
    }
    let numerator = terms.iter().fold(BigInt::zero(), |g, (_, a)| gcd(&g, &a.numer()));
    let denominator = terms.iter().fold(BigInt::one(), |l, (_, a)| lcm(&l, &a.denom()));
    let scale = Rational::new(numerator, denominator);
    let form = terms.iter().map(|(j, a)| (*j, a / &scale)).collect();
    Some((scale, form))
}
