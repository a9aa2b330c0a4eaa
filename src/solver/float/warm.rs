//! The simplex in doubles, kept alive while bounds change: the engine of branch and bound.
//!
//! Its costs are shifted once and for all, against degeneracy. A variable with only one bound gets
//! the shift that leaves its true reduced cost on the safe side of zero.

use std::rc::Rc;

use super::Stop;
use super::dual::{Ending, Haste};
use super::real::{INFINITE, Real, power_of_two};
use super::scaling::Scaled;
use super::simplex::Simplex;
use crate::check::program::Program;
use crate::solver::basis::{Basis, Place};
use crate::solver::{Effort, Unknown};

/// All numbers that it takes and gives are those of the program, which it minimises.
#[derive(Clone)]
pub(in crate::solver) struct Warm<'a> {
    simplex: Simplex<'a, f64>,
    /// The nonbasic variables that have become fixed since the last solve.
    fixed: Vec<usize>,
    /// Whether the lists of movable variables and the reduced costs need to be made anew.
    is_stale: bool,
    is_factored: bool,
}

impl<'a> Warm<'a> {
    /// With the optimal basis, if it can be found from `start`.
    pub(in crate::solver) fn new(
        program: &Program,
        start: &Basis,
        effort: &'a Effort,
    ) -> Result<Self, Unknown> {
        let mut simplex = Simplex::new(Scaled::new(program), start, effort);
        simplex.blur = power_of_two(-28);
        for j in 0..program.variables.len() {
            let times = match [simplex.lower[j], simplex.upper[j]].map(Real::is_finite) {
                [true, true] if simplex.places[j] == Place::Upper => -4.0,
                [_, true] => 4.0,
                [true, false] => -4.0,
                [false, false] => 0.0,
            };
            let shift = times * simplex.perturbation(simplex.costs[j]);
            simplex.costs[j] += shift;
        }
        let problem = Rc::get_mut(&mut simplex.problem).expect("nothing shares a new problem");
        problem.costs.clone_from(&simplex.costs);
        let blur = std::mem::replace(&mut simplex.blur, f64::tolerance(40));
        let is_factored = match simplex.run() {
            Err(Stop::Limit(unknown)) => return Err(unknown),
            ending => ending.is_ok(),
        };
        simplex.restore_bounds();
        simplex.blur = blur;
        Ok(Self { simplex, fixed: Vec::new(), is_stale: true, is_factored })
    }

    fn unit(&self, j: usize) -> f64 {
        power_of_two(self.simplex.problem.units[j])
    }

    fn objective_unit(&self) -> f64 {
        power_of_two(self.simplex.problem.objective_unit)
    }

    pub(in crate::solver) fn set_bounds(&mut self, j: usize, lower: f64, upper: f64) {
        let [lower, upper] =
            [lower, upper].map(|end| (end / self.unit(j)).clamp(-INFINITE, INFINITE));
        let simplex = &mut self.simplex;
        let was_fixed = simplex.is_fixed(j);
        let is_wider = lower < simplex.lower[j] || upper > simplex.upper[j];
        (simplex.lower[j], simplex.upper[j]) = (lower, upper);
        if simplex.places[j] != Place::Basic {
            self.is_stale |= is_wider || simplex.places[j] == Place::Zero;
            self.fixed.extend((!was_fixed && lower == upper).then_some(j));
        }
    }

    pub(in crate::solver) fn places(&self) -> &[Place] {
        &self.simplex.places
    }

    /// Goes back to a basis that it had earlier.
    pub(in crate::solver) fn resume(&mut self, places: &[Place]) {
        let simplex = &mut self.simplex;
        let mut entering = (0..places.len())
            .filter(|&j| places[j] == Place::Basic && simplex.places[j] != Place::Basic);
        for (j, weight) in simplex.basic.iter_mut().zip(&mut simplex.weights) {
            if places[*j] != Place::Basic {
                (*j, *weight) = (entering.next().expect("two bases have one size"), 1.0);
                self.is_factored = false;
            }
        }
        simplex.places.copy_from_slice(places);
        self.is_stale = true;
    }

    /// Makes the next solve start from new factors.
    pub(in crate::solver) fn refresh(&mut self) {
        (self.is_stale, self.is_factored) = (true, false);
    }

    /// Runs the dual simplex until the cost passes `cutoff`, or for so many `pivots`.
    pub(in crate::solver) fn solve(
        &mut self,
        cutoff: f64,
        pivots: usize,
    ) -> Result<Ending, Unknown> {
        let cutoff = cutoff / self.objective_unit();
        (self.simplex.iterations, self.simplex.troubles) = (0, 0);
        let ending = self.prepare();
        match ending.and_then(|()| self.simplex.dual_iterations(Some(Haste { cutoff, pivots }))) {
            Ok(ending) => Ok(ending),
            Err(Stop::Limit(unknown)) => Err(unknown),
            Err(Stop::Stuck) => {
                self.refresh();
                Ok(Ending::Unfinished)
            }
        }
    }

    fn prepare(&mut self) -> Result<(), Stop> {
        let simplex = &mut self.simplex;
        if self.is_stale || 8 * self.fixed.len() > simplex.places.len() {
            simplex.adopt_bounds();
        } else {
            self.fixed.iter().for_each(|&j| simplex.unlist(j));
        }
        self.fixed.clear();
        if !self.is_factored {
            simplex.factor()?;
        }
        if self.is_stale {
            simplex.costs.clone_from(&simplex.problem.costs);
            simplex.compute_reduced_costs();
        }
        (self.is_stale, self.is_factored) = (false, true);
        Ok(())
    }

    /// Whether the last solve has left a basis that can be asked about.
    pub(in crate::solver) fn is_sound(&self) -> bool {
        self.is_factored
    }

    /// The pivots of the last solve.
    pub(in crate::solver) fn pivots(&self) -> usize {
        self.simplex.iterations
    }

    pub(in crate::solver) fn objective(&self) -> f64 {
        self.simplex.objective * self.objective_unit()
    }

    /// Gives each of the program's own variables and its value to `take`.
    pub(in crate::solver) fn point(&self, mut take: impl FnMut(usize, f64)) {
        let Simplex { basic, values, places, .. } = &self.simplex;
        let columns = places.len() - basic.len();
        (0..columns).for_each(|j| take(j, self.simplex.resting_value(j) * self.unit(j)));
        for (&j, value) in basic.iter().zip(values).filter(|(j, _)| **j < columns) {
            take(j, value * self.unit(j));
        }
    }

    /// The variable at each position of the basis.
    pub(in crate::solver) fn basic(&self) -> &[usize] {
        &self.simplex.basic
    }

    pub(in crate::solver) fn prices(&mut self) -> Vec<(usize, f64)> {
        self.simplex.compute_prices();
        self.multipliers(self.objective_unit())
    }

    /// The multiples of the rows in whose sum the variable at `position` has the coefficient 1, and
    /// the other basic ones have none.
    pub(in crate::solver) fn tableau_row(&mut self, position: usize) -> Vec<(usize, f64)> {
        self.simplex.compute_inverse_row(position);
        self.multipliers(self.unit(self.simplex.basic[position]))
    }

    /// The contradiction that [`Ending::Infeasible`] stands for.
    pub(in crate::solver) fn farkas(&mut self, position: usize) -> Vec<(usize, f64)> {
        self.simplex.compute_farkas(position);
        self.multipliers(1.0)
    }

    fn multipliers(&self, factor: f64) -> Vec<(usize, f64)> {
        let columns = self.simplex.places.len() - self.simplex.basic.len();
        let entries = self.simplex.inverse_row.iter();
        entries.map(|&(i, y)| (i, y * factor / self.unit(columns + i))).collect()
    }
}
