//! The state that the primal and the dual simplex share, and the order in which they run.
//!
//! Each of the two bends the problem to get past degeneracy and rounding: the dual simplex
//! shifts costs and the primal one bounds. So they take turns on the true problem until neither
//! finds anything to do.

use std::rc::Rc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Stop;
use super::lu::Lu;
use super::real::Real;
use super::scaling::Scaled;
use super::vector::{Packed, Work, dot, subtract};
use crate::solver::Effort;
use crate::solver::basis::{Basis, Claim, Place};
use crate::solver::elimination::{Singular, factor};
use crate::solver::sparse::Matrix;

/// The turns, and the numerical accidents, after which a precision is given up.
const MOST_ROUNDS: usize = 8;
const MOST_TROUBLES: usize = 12;

#[derive(Clone)]
pub(super) struct Simplex<'a, T> {
    pub(super) problem: Rc<Scaled<T>>,
    effort: &'a Effort,
    random: ChaCha8Rng,
    pub(super) iterations: usize,
    pub(super) troubles: usize,
    /// By how much a bound or the sign of a reduced cost may be violated.
    pub(super) tolerance: T,
    /// The size of the shifts of costs and bounds.
    pub(super) blur: T,
    /// The cost of the basic point.
    pub(super) objective: T,

    // By variable. The costs and bounds are the problem's, but for shifts.
    pub(super) costs: Vec<T>,
    pub(super) lower: Vec<T>,
    pub(super) upper: Vec<T>,
    pub(super) places: Vec<Place>,
    pub(super) reduced: Vec<T>,

    // By position in the basis.
    pub(super) basic: Vec<usize>,
    pub(super) values: Vec<T>,
    /// The squared lengths of the rows of the inverse, as far as they are known.
    pub(super) weights: Vec<f64>,

    pub(super) lu: Lu<T>,
    /// The rows of the matrix, in the nonbasic variables that are not fixed.
    movable: Matrix<T>,
    /// The leaving row of the inverse, the same row of the tableau, and the entering column.
    pub(super) inverse_row: Packed<T>,
    pub(super) row: Packed<T>,
    pub(super) column: Packed<T>,
    /// By row or position, and zero between uses.
    pub(super) scratch: Vec<T>,
    row_sums: Work<T>,
}

impl<'a, T: Real> Simplex<'a, T> {
    pub(super) fn new(problem: Scaled<T>, basis: &Basis, effort: &'a Effort) -> Self {
        let (variables, zero) = (basis.places.len(), T::default());
        let mut room = vec![0; problem.rows];
        problem.columns.iter().flatten().for_each(|(i, _)| room[*i] += 1);
        Self {
            effort,
            random: ChaCha8Rng::seed_from_u64(0),
            iterations: 0,
            troubles: 0,
            tolerance: T::tolerance(57),
            blur: T::tolerance(40),
            objective: zero,
            costs: problem.costs.clone(),
            lower: problem.lower.clone(),
            upper: problem.upper.clone(),
            places: basis.places.clone(),
            reduced: vec![zero; variables],
            basic: (0..variables).filter(|&j| basis.places[j] == Place::Basic).collect(),
            values: vec![zero; problem.rows],
            weights: vec![1.0; problem.rows],
            lu: Lu::default(),
            movable: Matrix::with_room(room),
            inverse_row: Vec::new(),
            row: Vec::new(),
            column: Vec::new(),
            scratch: vec![zero; problem.rows],
            row_sums: Work::new(variables),
            problem: Rc::new(problem),
        }
    }

    pub(super) fn run(&mut self) -> Result<Claim, Stop> {
        let structurals = self.places.len() - self.basic.len();
        let cold = self.basic.iter().all(|&j| j >= structurals);
        if cold {
            self.crash();
        }
        self.factor()?;
        let mut ray = None;
        for round in 0..MOST_ROUNDS {
            self.restore();
            let feasible = (0..self.basic.len()).all(|p| self.violation(p).0 <= self.tolerance);
            let optimal = (0..self.places.len()).all(|j| !self.improves(j));
            match (feasible, optimal, ray.take()) {
                (true, true, _) => return Ok(Claim::Optimal),
                (true, false, Some(entering)) => return Ok(Claim::Unbounded { entering }),
                (true, false, None) if !(cold && round == 0) => ray = self.primal()?,
                _ => {
                    if let Some(violated) = self.dual(cold && round == 0)? {
                        return Ok(Claim::Infeasible { violated });
                    }
                }
            }
        }
        Err(Stop::Stuck)
    }

    /// Takes back all shifts.
    fn restore(&mut self) {
        self.costs.clone_from(&self.problem.costs);
        self.restore_bounds();
        self.compute_reduced_costs();
        self.compute_values();
    }

    pub(super) fn restore_bounds(&mut self) {
        self.lower.clone_from(&self.problem.lower);
        self.upper.clone_from(&self.problem.upper);
        self.adopt_bounds();
    }

    /// Rests the nonbasic variables on the current bounds, and lists those that can move.
    pub(super) fn adopt_bounds(&mut self) {
        (0..self.basic.len()).for_each(|i| self.movable.truncate(i, 0));
        for j in 0..self.places.len() {
            if self.places[j] != Place::Basic {
                self.rest(j, self.places[j]);
            }
        }
    }

    /// Makes nonbasic a variable that is not listed as movable.
    fn rest(&mut self, j: usize, place: Place) {
        self.places[j] = place.resting(self.lower[j].is_finite(), self.upper[j].is_finite());
        if !self.is_fixed(j) {
            self.problem.columns[j].iter().for_each(|&(i, a)| self.movable.push(i, (j, a)));
        }
    }

    /// Takes a variable off the lists of those that can move.
    pub(super) fn unlist(&mut self, variable: usize) {
        for (i, _) in &self.problem.columns[variable] {
            self.movable.remove(*i, |(j, _)| *j == variable);
        }
    }

    /// Factors the basis, with logicals in the place of any dependent columns.
    pub(super) fn factor(&mut self) -> Result<(), Stop> {
        let all = &Rc::clone(&self.problem).columns;
        loop {
            let entries = self.basic.iter().map(|&j| all[j].len()).sum();
            let mut columns = Matrix::with_capacity(self.basic.len(), entries);
            self.basic.iter().for_each(|&j| columns.push_list(all[j].iter().copied()));
            match factor(&columns, self.effort)? {
                Ok(factors) => {
                    self.lu = Lu::new(factors, all.size() + 8 * all.len());
                    return Ok(());
                }
                Err(Singular(pairs)) => {
                    for (row, position) in pairs {
                        let logical = all.len() - self.basic.len() + row;
                        self.places[self.basic[position]] = Place::Lower;
                        self.places[logical] = Place::Basic;
                        self.basic[position] = logical;
                    }
                    self.weights.fill(1.0);
                    self.adopt_bounds();
                    self.trouble()?;
                }
            }
        }
    }

    pub(super) fn trouble(&mut self) -> Result<(), Stop> {
        self.troubles += 1;
        if self.troubles > MOST_TROUBLES + self.iterations / 500 {
            Err(Stop::Stuck)
        } else {
            Ok(())
        }
    }

    /// Counts an iteration, and minds the limits.
    pub(super) fn tick(&mut self, method: &str) -> Result<(), Stop> {
        self.iterations += 1;
        if T::BITS > 64 || self.iterations.is_multiple_of(8) {
            let line = || format!("{method} simplex, {} bits, pivot {}", T::BITS, self.iterations);
            self.effort.report(line)?;
        }
        if self.iterations > 1000 + 20 * self.places.len() { Err(Stop::Stuck) } else { Ok(()) }
    }

    /// A small positive amount, random and in proportion to `near`, by which to shift it.
    pub(super) fn perturbation(&mut self, near: T) -> T {
        let spread = T::of(1.0 + self.random.random::<f64>());
        self.blur * spread * (T::of(1.0) + near.abs())
    }

    pub(super) fn compute_values(&mut self) {
        self.objective = T::default();
        for (j, column) in self.problem.columns.iter().enumerate() {
            let value = self.resting_value(j);
            if !value.is_zero() {
                subtract(&mut self.scratch, value, column);
                self.objective = self.objective + self.costs[j] * value;
            }
        }
        let sums = self.scratch.iter_mut().map(std::mem::take);
        let right: Packed<T> = sums.enumerate().filter(|(_, sum)| !sum.is_zero()).collect();
        self.lu.solve(&right, &mut self.column);
        self.values.fill(T::default());
        for &(position, value) in &self.column {
            self.values[position] = value;
            self.objective = self.objective + self.costs[self.basic[position]] * value;
        }
    }

    /// Leaves the prices of the rows in `inverse_row`.
    pub(super) fn compute_prices(&mut self) {
        let costs = self.basic.iter().map(|&j| self.costs[j]).enumerate();
        let costs: Packed<T> = costs.filter(|(_, cost)| !cost.is_zero()).collect();
        self.lu.solve_transposed(&costs, &mut self.inverse_row);
    }

    pub(super) fn compute_reduced_costs(&mut self) {
        self.compute_prices();
        self.inverse_row.iter().for_each(|&(i, price)| self.scratch[i] = price);
        for (j, column) in self.problem.columns.iter().enumerate() {
            self.reduced[j] = match self.places[j] {
                Place::Basic => T::default(),
                _ => self.costs[j] - dot(column, &self.scratch),
            };
        }
        self.inverse_row.iter().for_each(|&(i, _)| self.scratch[i] = T::default());
    }

    pub(super) fn compute_inverse_row(&mut self, position: usize) {
        self.lu.solve_transposed(&[(position, T::of(1.0))], &mut self.inverse_row);
    }

    /// Leaves in `inverse_row` the multipliers that show the variable at `position` to be out of bounds.
    pub(super) fn compute_farkas(&mut self, position: usize) {
        self.compute_inverse_row(position);
        if !self.violation(position).1 {
            self.inverse_row.iter_mut().for_each(|(_, y)| *y = -*y);
        }
    }

    /// The row of the tableau, from that of the inverse.
    pub(super) fn compute_row(&mut self) {
        for &(i, factor) in &self.inverse_row {
            self.row_sums.subtract(-factor, &self.movable[i]);
        }
        self.row_sums.unload(&mut self.row, |j, entry| (j, entry));
    }

    pub(super) fn compute_column(&mut self, entering: usize) {
        self.lu.solve_entering(&self.problem.columns[entering], &mut self.column);
    }

    /// The pivot, if the row and the column agree on it closely enough to go on.
    pub(super) fn checked_pivot(&mut self, position: usize, entering: usize) -> Option<T> {
        let entry = |packed: &Packed<T>, at| packed.iter().find(|e| e.0 == at).map(|e| e.1);
        let (by_row, pivot) = (entry(&self.row, entering)?, entry(&self.column, position)?);
        let allowed = T::tolerance(if self.lu.updates() == 0 { 15 } else { 44 });
        ((by_row - pivot).abs() <= allowed * pivot.abs()).then_some(pivot)
    }

    /// Exchanges two variables, given their row and column. The one that leaves goes to `place`.
    pub(super) fn pivot(&mut self, position: usize, entering: usize, pivot: T, place: Place) {
        let leaving = self.basic[position];
        let bound = if place == Place::Upper { self.upper[leaving] } else { self.lower[leaving] };
        let step = (self.values[position] - bound).over(pivot);
        subtract(&mut self.values, step, &self.column);
        self.values[position] = self.resting_value(entering) + step;
        self.objective = self.objective + self.reduced[entering] * step;

        let dual_step = self.reduced[entering].over(pivot);
        subtract(&mut self.reduced, dual_step, &self.row);
        self.reduced[entering] = T::default();
        self.reduced[leaving] = -dual_step;

        self.unlist(entering);
        self.places[entering] = Place::Basic;
        self.basic[position] = entering;
        self.rest(leaving, place);
        self.lu.update(position, pivot);
    }

    #[inline]
    pub(super) fn is_fixed(&self, j: usize) -> bool {
        self.lower[j] == self.upper[j]
    }

    pub(super) fn is_boxed(&self, j: usize) -> bool {
        self.lower[j].is_finite() && self.upper[j].is_finite()
    }

    #[inline]
    pub(super) fn resting_value(&self, j: usize) -> T {
        match self.places[j] {
            Place::Lower => self.lower[j],
            Place::Upper => self.upper[j],
            Place::Basic | Place::Zero => T::default(),
        }
    }

    /// Whether the reduced cost of `j` has the wrong sign, beyond the tolerance.
    #[inline]
    pub(super) fn improves(&self, j: usize) -> bool {
        let gain = match self.places[j] {
            Place::Lower => -self.reduced[j],
            Place::Upper => self.reduced[j],
            Place::Basic | Place::Zero => self.reduced[j].abs(),
        };
        gain > self.tolerance && !self.is_fixed(j)
    }

    /// How far a basic variable is outside its bounds, negative if within them, and whether the
    /// bound in question is the upper one.
    pub(super) fn violation(&self, position: usize) -> (T, bool) {
        let (j, value) = (self.basic[position], self.values[position]);
        let (below, above) = (self.lower[j] - value, value - self.upper[j]);
        if below > above { (below, false) } else { (above, true) }
    }
}
