//! Presolve: a smaller program whose optimal basis leads back to one of the whole (Andersen and
//! Andersen, *Presolving in linear programming*, 1995). Only that basis is kept, and the simplex goes
//! on from it, so a reduction that rounding has made wrong costs pivots and nothing else.
//!
//! Logicals are columns like any other here. So a row with one entry is an equation in two columns,
//! and a redundant row has a column whose bounds are implied.

mod undo;

use self::undo::Step;
use super::real::{INFINITE, Real};
use super::scaling::Scaled;
use super::vector::Packed;
use crate::solver::basis::Place;

const TOLERANCE: f64 = 1e-11;
/// The entries that one elimination may add.
const MOST_FILL: usize = 8;
const PASSES: usize = 20;

/// Minimise `costs · x` where `rows · x = right`. The lists may still name what has been removed.
pub(super) struct Presolved {
    rows: Vec<Packed<f64>>,
    columns: Vec<Packed<f64>>,
    right: Vec<f64>,
    costs: Vec<f64>,
    /// A missing bound is infinite.
    bounds: Vec<[f64; 2]>,
    has_row: Vec<bool>,
    has_column: Vec<bool>,
    steps: Vec<Step>,
    /// How many more entries it may look at.
    budget: usize,
}

/// The bound at which a term with the coefficient `a` is least if `side` is 0, and else greatest.
fn extreme(a: f64, side: usize) -> usize {
    side ^ usize::from(a < 0.0)
}

/// Gives a list the entry `a` at `index`, or none if that is zero.
fn set(list: &mut Packed<f64>, index: usize, a: f64) {
    if let Some(at) = list.iter().position(|(other, _)| *other == index) {
        list.swap_remove(at);
    }
    list.extend((a != 0.0).then_some((index, a)));
}

impl Presolved {
    /// It is `None` if little can be removed.
    pub(super) fn new(whole: &Scaled<f64>) -> Option<Self> {
        let widened = |end: f64| if Real::is_finite(end) { end } else { end * f64::INFINITY };
        let mut this = Self {
            rows: whole.columns.transposed(whole.rows).iter().map(<[_]>::to_vec).collect(),
            columns: whole.columns.iter().map(<[_]>::to_vec).collect(),
            right: vec![0.0; whole.rows],
            costs: whole.costs.clone(),
            bounds: whole
                .lower
                .iter()
                .zip(&whole.upper)
                .map(|(l, u)| [*l, *u].map(widened))
                .collect(),
            has_row: vec![true; whole.rows],
            has_column: vec![true; whole.costs.len()],
            steps: Vec::new(),
            budget: 60 * whole.columns.size(),
        };
        for _ in 0..PASSES {
            let before = this.steps.len();
            this.fix_columns();
            (0..whole.rows).for_each(|i| this.reduce_row(i));
            (0..whole.costs.len()).rev().for_each(|j| this.eliminate_if_free(j));
            if 200 * (this.steps.len() - before) <= whole.rows {
                break;
            }
        }
        let (rows, columns) = this.kept();
        (25 * (rows.len() + columns.len() / 4) < 24 * (whole.rows + this.logical(0) / 4))
            .then_some(this)
    }

    fn logical(&self, i: usize) -> usize {
        self.columns.len() - self.rows.len() + i
    }

    fn spend(&mut self, entries: usize) {
        self.budget = self.budget.saturating_sub(entries);
    }

    fn row(&mut self, i: usize) -> &[(usize, f64)] {
        self.spend(self.rows[i].len());
        self.rows[i].retain(|(j, _)| self.has_column[*j]);
        &self.rows[i]
    }

    fn column(&mut self, j: usize) -> &[(usize, f64)] {
        self.columns[j].retain(|(i, _)| self.has_row[*i]);
        &self.columns[j]
    }

    /// Removes the columns that are fixed, and those whose reduced cost has one sign at all prices that
    /// the columns with one entry allow.
    fn fix_columns(&mut self) {
        let mut prices = vec![[-f64::INFINITY, f64::INFINITY]; self.rows.len()];
        for j in 0..self.columns.len() {
            if let (true, &[(i, a)]) = (self.has_column[j], self.column(j)) {
                let [lower, upper] = &mut prices[i];
                for side in (0..2).filter(|&side| !self.bounds[j][side].is_finite()) {
                    match extreme(a, side) {
                        0 => *lower = lower.max(self.costs[j] / a),
                        _ => *upper = upper.min(self.costs[j] / a),
                    }
                }
            }
        }
        for j in 0..self.columns.len() {
            let column = &self.columns[j];
            let margin = if column.len() == 1 { 1e-9 } else { 0.0 };
            let is_pushed = |side: usize| {
                let paid: f64 =
                    column.iter().map(|&(i, a)| a * prices[i][extreme(a, 1 - side)]).sum();
                self.bounds[j][side].is_finite()
                    && [1.0, -1.0][side] * (self.costs[j] - paid) >= margin
            };
            if !self.has_column[j] {
            } else if self.bounds[j][0] >= self.bounds[j][1] {
                self.fix(j, None);
            } else if let Some(side) = (0..2).find(|&side| is_pushed(side)) {
                self.fix(j, Some(side));
            }
        }
    }

    fn fix(&mut self, j: usize, side: Option<usize>) {
        let (entries, value) = (self.column(j).to_vec(), self.bounds[j][side.unwrap_or(0)]);
        entries.iter().for_each(|&(i, a)| self.right[i] -= a * value);
        self.has_column[j] = false;
        self.steps.push(Step::Fixed { j, side, cost: self.costs[j], entries });
    }

    /// The least and the greatest that row `i` can be without column `but`.
    fn activity(&self, i: usize, but: usize) -> [f64; 2] {
        let terms = || self.rows[i].iter().filter(|(j, _)| *j != but && self.has_column[*j]);
        [0, 1].map(|side| terms().map(|&(j, a)| a * self.bounds[j][extreme(a, side)]).sum())
    }

    /// Removes a row that has at most two entries, or that forces all its columns to their bounds.
    fn reduce_row(&mut self, i: usize) {
        if !self.has_row[i] || self.budget == 0 {
            return;
        }
        let is_near = |a: f64, b: f64| (a - b).abs() <= TOLERANCE * (1.0 + b.abs());
        self.row(i);
        match self.rows[i][..] {
            [] => {
                self.has_row[i] = false;
                self.steps.push(Step::Empty { i });
            }
            [(k, a)]
                if is_near(
                    (self.right[i] / a).max(self.bounds[k][0]).min(self.bounds[k][1]),
                    self.right[i] / a,
                ) =>
            {
                self.eliminate(i, k, a);
            }
            [first, second] if (1e-3..1e3).contains(&(first.1 / second.1).abs()) => {
                let order = |j: usize| (j != self.logical(i), self.columns[j].len());
                let [gone, stays] = if order(first.0) < order(second.0) {
                    [first, second]
                } else {
                    [second, first]
                };
                self.substitute(i, gone, stays);
            }
            _ => {
                let activity = self.activity(i, usize::MAX);
                let Some(side) = (0..2).find(|&side| is_near(activity[side], self.right[i])) else {
                    return;
                };
                let entries = self.rows[i].clone();
                self.steps.push(Step::Forcing { i, side, entries: entries.clone() });
                self.has_row[i] = false;
                entries.into_iter().for_each(|(j, a)| self.fix(j, Some(extreme(a, side))));
            }
        }
    }

    /// Eliminates column `k` by a row whose only other column, `j`, takes over its bounds.
    fn substitute(&mut self, i: usize, (k, a): (usize, f64), (j, b): (usize, f64)) {
        let ends =
            [0, 1].map(|side| (self.right[i] - a * self.bounds[k][extreme(-a / b, side)]) / b);
        let [lower, upper] = self.bounds[j];
        if ends[0].max(lower) > ends[1].min(upper) + TOLERANCE {
            return;
        }
        let taken = [ends[0] > lower, ends[1] < upper];
        self.bounds[j] = [ends[0].max(lower).min(upper), ends[1].min(upper).max(lower)];
        self.steps.push(Step::Taken { i, gone: (k, a), stays: (j, b), taken });
        self.eliminate(i, k, a);
    }

    /// Eliminates column `k` if its rows imply its bounds, and some row does it with little fill.
    fn eliminate_if_free(&mut self, k: usize) {
        if !self.has_column[k] || self.budget == 0 || self.column(k).len() > 12 {
            return;
        }
        let (column, [lower, upper]) = (self.columns[k].clone(), self.bounds[k]);
        let largest =
            |list: &[(usize, f64)]| list.iter().fold(0.0, |most, (_, a)| a.abs().max(most));
        let is_sparse = |&&(i, _): &&(usize, f64)| {
            (column.len() - 1) * self.rows[i].len().saturating_sub(1)
                < MOST_FILL + column.len() + self.rows[i].len()
        };
        let is_stable = |&&(i, a): &&(usize, f64)| {
            column.len() == 1 || a.abs() >= 0.02 * largest(&column).max(largest(&self.rows[i]))
        };
        let pivots = column.iter().filter(is_sparse).filter(is_stable);
        let Some(&(i, a)) = pivots.min_by_key(|(i, _)| self.rows[*i].len()) else { return };
        let mut implied = [-f64::INFINITY, f64::INFINITY];
        for &(i, a) in &column {
            self.spend(self.rows[i].len());
            let ends = self.activity(i, k).map(|rest| (self.right[i] - rest) / a);
            implied = [implied[0].max(ends[extreme(a, 1)]), implied[1].min(ends[extreme(a, 0)])];
        }
        if implied[0] >= lower - TOLERANCE && implied[1] <= upper + TOLERANCE {
            self.eliminate(i, k, a);
        }
    }

    /// Removes row `i` and column `k`, which meet in the entry `pivot`.
    fn eliminate(&mut self, i: usize, k: usize, pivot: f64) {
        (self.has_row[i], self.has_column[k]) = (false, false);
        let (row, entries, cost) = (self.row(i).to_vec(), self.column(k).to_vec(), self.costs[k]);
        for &(j, a) in &row {
            self.costs[j] -= cost * a / pivot;
            for &(other, b) in &entries {
                let old = self.columns[j].iter().find(|(at, _)| *at == other).map(|(_, old)| *old);
                let (change, before) = (b * a / pivot, old.unwrap_or(0.0));
                let new = if (before - change).abs() < 1e-12 * change.abs() {
                    0.0
                } else {
                    before - change
                };
                self.spend(self.columns[j].len());
                if old.is_some() {
                    self.spend(self.rows[other].len());
                    set(&mut self.rows[other], j, new);
                    set(&mut self.columns[j], other, new);
                } else if new != 0.0 {
                    self.rows[other].push((j, new));
                    self.columns[j].push((other, new));
                }
            }
        }
        entries.iter().for_each(|&(other, b)| self.right[other] -= b * self.right[i] / pivot);
        self.steps.push(Step::Eliminated { i, k, pivot, cost, entries });
    }

    /// The rows that are left, and the columns other than their logicals.
    fn kept(&self) -> (Vec<usize>, Vec<usize>) {
        let is_logical = |j: usize| j.checked_sub(self.logical(0)).is_some_and(|i| self.has_row[i]);
        let columns = (0..self.columns.len()).filter(|&j| self.has_column[j] && !is_logical(j));
        ((0..self.rows.len()).filter(|&i| self.has_row[i]).collect(), columns.collect())
    }

    /// What is left, and its basis of logicals.
    pub(super) fn problem(&self) -> (Scaled<f64>, Vec<Place>) {
        let ((rows, columns), mut numbers) = (self.kept(), vec![0; self.rows.len()]);
        rows.iter().enumerate().for_each(|(k, i)| numbers[*i] = k);
        let (mut problem, mut places) = (Scaled::empty(rows.len()), Vec::new());
        let clamped = |bounds: [f64; 2]| bounds.map(|end| end.clamp(-INFINITE, INFINITE));
        for j in columns {
            let entries = self.columns[j].iter().filter(|(i, _)| self.has_row[*i]);
            problem.push(
                entries.map(|&(i, a)| (numbers[i], a)),
                self.costs[j],
                clamped(self.bounds[j]),
            );
            places.push(
                Place::Lower.resting(self.bounds[j][0].is_finite(), self.bounds[j][1].is_finite()),
            );
        }
        for (k, i) in rows.into_iter().enumerate() {
            let j = self.logical(i);
            let bounds = if self.has_column[j] { self.bounds[j] } else { [0.0; 2] };
            problem.push(
                [(k, -1.0)],
                self.costs[j],
                clamped(bounds.map(|end| end + self.right[i])),
            );
            places.push(Place::Basic);
        }
        (problem, places)
    }
}
