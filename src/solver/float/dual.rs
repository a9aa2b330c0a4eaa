//! The dual simplex, with steepest-edge pricing (Forrest and Goldfarb) and a ratio test that
//! flips bounds and prefers large pivots (Harris; see Koberstein's thesis, 2005).

use super::Stop;
use super::real::Real;
use super::simplex::Simplex;
use super::vector::{Packed, subtract};
use crate::solver::basis::Place;
use crate::solver::sparse::Bits;

const LEAST_WEIGHT: f64 = 1e-4;
/// Pricing looks at this many violations, and at more only if the pivots are costly too.
const LEAST_SAMPLE: usize = 1000;

/// The cost, and the count of iterations, at which to stop.
#[derive(Clone, Copy)]
pub(super) struct Haste<T> {
    pub(super) cutoff: T,
    pub(super) pivots: usize,
}

/// Why the dual simplex has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) enum Ending {
    Feasible,
    /// The variable at this position of the basis cannot be brought within its bounds.
    Infeasible(usize),
    CutOff,
    Unfinished,
}

impl Ending {
    fn violated(self) -> Option<usize> {
        if let Self::Infeasible(position) = self { Some(position) } else { None }
    }
}

/// A variable whose reduced cost a dual step drives toward the wrong sign.
#[derive(Clone, Copy, Default)]
struct Breakpoint<T> {
    variable: usize,
    /// How far the reduced cost is from zero, and how fast it gets there.
    slack: T,
    rate: T,
}

/// What the dual simplex keeps from one iteration to the next.
struct Dual<T> {
    /// The positions that violate their bounds, and the squares of the violations.
    violated: Bits,
    squares: Vec<f64>,
    /// Where the last search among them stopped.
    cursor: usize,
    /// The bounds by position, widened by the tolerance.
    limits: Vec<(T, T)>,
    breakpoints: Vec<Breakpoint<T>>,
    /// Where each group of nearly simultaneous breakpoints ends.
    groups: Vec<usize>,
    right: Packed<T>,
    solution: Packed<T>,
}

impl<T: Real> Dual<T> {
    /// Takes note of new values at some positions.
    #[inline]
    fn note_values(&mut self, values: &[T], positions: impl IntoIterator<Item = usize>) {
        let (limits, squares) = (&self.limits[..values.len()], &mut self.squares[..values.len()]);
        for position in positions {
            let (value, (lower, upper)) = (values[position], limits[position]);
            let (below, above) = (lower - value, value - upper);
            let excess = if below > above { below } else { above };
            squares[position] = excess.approx().powi(2);
            self.violated.set(position, excess > T::default());
        }
    }
}

impl<T: Real> Simplex<'_, T> {
    /// Reaches a feasible basis, or else returns a basic variable that cannot be made feasible.
    pub(super) fn dual(&mut self, cold: bool) -> Result<Option<usize>, Stop> {
        self.perturb_costs();
        if cold && (0..self.places.len()).any(|j| self.improves(j) && !self.is_boxed(j)) {
            self.dual_phase_one()?;
        }
        Ok(self.dual_iterations(None)?.violated().map(|position| self.basic[position]))
    }

    /// Shifts the costs a little, each in the direction that its bound makes harmless.
    fn perturb_costs(&mut self) {
        for j in 0..self.places.len() - self.basic.len() {
            let shift = self.perturbation(self.costs[j]);
            let up = match (self.lower[j].is_finite(), self.upper[j].is_finite()) {
                (false, false) => continue,
                (true, true) if self.places[j] == Place::Upper => false,
                (true, true) => self.reduced[j] >= T::default(),
                (has_lower, _) => has_lower,
            };
            self.costs[j] = self.costs[j] + if up { shift } else { -shift };
        }
        self.compute_reduced_costs();
    }

    /// Minimises the sum of dual infeasibilities, by solving the problem with each bound moved
    /// to zero and each missing one put at a short distance.
    fn dual_phase_one(&mut self) -> Result<(), Stop> {
        for (lower, upper) in self.lower.iter_mut().zip(&mut self.upper) {
            let (low, high) = match (lower.is_finite(), upper.is_finite()) {
                (true, true) => (0.0, 0.0),
                (true, false) => (0.0, 1.0),
                (false, true) => (-1.0, 0.0),
                (false, false) => (-1000.0, 1000.0),
            };
            (*lower, *upper) = (T::of(low), T::of(high));
        }
        self.adopt_bounds();
        self.dual_iterations(None)?;
        self.restore_bounds();
        self.compute_reduced_costs();
        Ok(())
    }

    /// Gives each reduced cost the right sign, by a flip or else by a shift of the cost.
    fn make_dual_feasible(&mut self, dual: &mut Dual<T>) {
        for j in 0..self.places.len() {
            if self.improves(j) && self.is_boxed(j) {
                self.places[j] = self.places[j].flipped();
            } else if self.improves(j) {
                let margin = self.perturbation(self.costs[j]);
                let target = match self.places[j] {
                    Place::Lower => margin,
                    Place::Upper => -margin,
                    Place::Basic | Place::Zero => T::default(),
                };
                self.shift_cost(j, target);
            }
        }
        self.compute_values();
        (0..self.basic.len()).for_each(|position| self.note_basic(dual, position));
    }

    fn shift_cost(&mut self, j: usize, reduced: T) {
        self.costs[j] = self.costs[j] + (reduced - self.reduced[j]);
        self.reduced[j] = reduced;
    }

    /// Takes note of the variable that is now basic at `position`.
    fn note_basic(&self, dual: &mut Dual<T>, position: usize) {
        let j = self.basic[position];
        dual.limits[position] = (self.lower[j] - self.tolerance, self.upper[j] + self.tolerance);
        dual.note_values(&self.values, [position]);
    }

    /// Pivots until the basis is feasible or shows that none is. Given a `haste`, it stops at the
    /// limits of that, and does not factor anew to confirm its ending.
    pub(super) fn dual_iterations(&mut self, haste: Option<Haste<T>>) -> Result<Ending, Stop> {
        let mut dual = Dual {
            violated: Bits::new(self.basic.len()),
            squares: vec![0.0; self.basic.len()],
            cursor: 0,
            limits: vec![Default::default(); self.basic.len()],
            breakpoints: Vec::new(),
            groups: Vec::new(),
            right: Vec::new(),
            solution: Vec::new(),
        };
        self.make_dual_feasible(&mut dual);
        loop {
            match haste {
                Some(haste) if self.objective >= haste.cutoff => return Ok(Ending::CutOff),
                Some(haste) if self.iterations >= haste.pivots => return Ok(Ending::Unfinished),
                _ => self.tick("dual")?,
            }
            let fresh = self.lu.updates() == 0;
            let is_final = fresh || haste.is_some();
            let mut refresh = true;
            match self.choose_leaving(&mut dual) {
                None if is_final => return Ok(Ending::Feasible),
                None => {}
                Some(position) => match self.choose_entering(&mut dual, position) {
                    None if is_final => return Ok(Ending::Infeasible(position)),
                    None => {}
                    Some(entering) if self.dual_step(&mut dual, position, entering) => {
                        refresh = self.lu.is_worn();
                    }
                    Some(_) if fresh => {
                        // Other rows go first, and may lead to a basis that is better conditioned.
                        self.weights[position] *= 1e6;
                        self.trouble()?;
                    }
                    Some(_) => self.trouble()?,
                },
            }
            if refresh {
                self.factor()?;
                self.compute_reduced_costs();
                self.make_dual_feasible(&mut dual);
            }
        }
    }

    /// The position with the largest violation for its weight, whose row of the inverse is then
    /// ready. That row shows the true weight, and the choice is made again if it was far off.
    fn choose_leaving(&mut self, dual: &mut Dual<T>) -> Option<usize> {
        loop {
            let (mut best, mut merit) = (None, -1.0);
            let enough = LEAST_SAMPLE + 2 * self.column.len();
            dual.violated.sample(&mut dual.cursor, enough, |position| {
                if dual.squares[position] > merit * self.weights[position] {
                    merit = dual.squares[position] / self.weights[position];
                    best = Some(position);
                }
            });
            let position = best?;
            self.compute_inverse_row(position);
            let weight: f64 = self.inverse_row.iter().map(|(_, a)| a.approx().powi(2)).sum();
            let weight = if weight < 1e300 { weight.max(1e-300) } else { 1e300 };
            if std::mem::replace(&mut self.weights[position], weight) >= 0.25 * weight {
                return best;
            }
        }
    }

    /// The ratio test. Leaves in `dual.breakpoints` the variables that the step flips.
    fn choose_entering(&mut self, dual: &mut Dual<T>, position: usize) -> Option<usize> {
        self.compute_row();
        let (violation, above) = self.violation(position);
        self.collect_breakpoints(&mut dual.breakpoints, above);
        let Dual { breakpoints, groups, .. } = dual;

        // Few of the breakpoints can be passed, and a coarse search finds those.
        let (mut end, mut slope) = (0, violation);
        let mut reach = self.tolerance;
        while end < breakpoints.len() && slope >= T::default() {
            reach = (reach + self.harris_bound(&breakpoints[end..])) * T::of(4.0);
            end += self.pass(&mut breakpoints[end..], reach, &mut slope);
        }
        breakpoints.truncate(end);

        groups.clear();
        groups.push(0);
        (end, slope) = (0, violation);
        while end < breakpoints.len() && slope >= T::default() {
            let reach = self.harris_bound(&breakpoints[end..]);
            end += self.pass(&mut breakpoints[end..], reach, &mut slope);
            groups.push(end);
        }

        // The longest step is the best, unless its pivot is much smaller than an earlier one.
        let steepest = |group: &[Breakpoint<T>]| {
            group.iter().copied().reduce(|a, b| if b.rate > a.rate { b } else { a })
        };
        let tenth = steepest(&breakpoints[..end])?.rate * T::of(0.1);
        let (start, chosen) = groups.windows(2).rev().find_map(|group| {
            let best = steepest(&breakpoints[group[0]..group[1]])?;
            (best.rate >= tenth || best.rate >= T::of(1.0)).then_some((group[0], best))
        })?;
        breakpoints.truncate(if chosen.slack > T::default() { start } else { 0 });
        if chosen.slack < T::default() {
            self.shift_cost(chosen.variable, T::default());
        }
        Some(chosen.variable)
    }

    fn collect_breakpoints(&self, breakpoints: &mut Vec<Breakpoint<T>>, above: bool) {
        let least = T::tolerance(if self.lu.updates() < 10 { 57 } else { 47 });
        breakpoints.resize(self.row.len(), Breakpoint::default());
        let mut len = 0;
        for &(variable, entry) in &self.row {
            let (entry, place) = (if above { entry } else { -entry }, self.places[variable]);
            let falls = (place == Place::Upper) | (place == Place::Zero) & (entry < T::default());
            let reduced = self.reduced[variable];
            let (rate, slack) = if falls { (-entry, -reduced) } else { (entry, reduced) };
            breakpoints[len] = Breakpoint { variable, slack, rate };
            len += usize::from(rate > least);
        }
        breakpoints.truncate(len);
    }

    /// The longest step that leaves every one of the reduced costs within the tolerance.
    fn harris_bound(&self, breakpoints: &[Breakpoint<T>]) -> T {
        let ratio = |point: &Breakpoint<T>| (point.slack + self.tolerance).over(point.rate);
        let mut bound = ratio(&breakpoints[0]);
        for point in breakpoints {
            if point.slack + self.tolerance < bound * point.rate {
                bound = ratio(point);
            }
        }
        if bound > T::default() { bound } else { T::default() }
    }

    /// Moves to the front the breakpoints within `reach`, at least one, and counts them. Takes
    /// from `slope` what flipping them would do for the leaving variable.
    fn pass(&self, breakpoints: &mut [Breakpoint<T>], reach: T, slope: &mut T) -> usize {
        let mut count = 0;
        for at in 0..breakpoints.len() {
            let Breakpoint { variable, slack, rate } = breakpoints[at];
            if slack <= reach * rate {
                let range = self.upper[variable] - self.lower[variable];
                *slope = if range.is_finite() { *slope - rate * range } else { T::of(-1.0) };
                breakpoints.swap(at, count);
                count += 1;
            }
        }
        if count == 0 {
            // Rounding has swallowed the tolerance: take the step no farther.
            *slope = T::of(-1.0);
            let before = |a: Breakpoint<T>, b: Breakpoint<T>| a.slack * b.rate < b.slack * a.rate;
            let earlier = |a, b| if before(breakpoints[b], breakpoints[a]) { b } else { a };
            breakpoints.swap(0, (0..breakpoints.len()).fold(0, earlier));
        }
        count.max(1)
    }

    /// Flips, pivots and updates the weights, unless the pivot proves unsound.
    fn dual_step(&mut self, dual: &mut Dual<T>, position: usize, entering: usize) -> bool {
        self.compute_column(entering);
        let Some(pivot) = self.checked_pivot(position, entering) else { return false };
        let (_, above) = self.violation(position);
        if !dual.breakpoints.is_empty() {
            self.flip(dual);
        }
        self.update_weights(dual, position, pivot.approx());
        self.pivot(position, entering, pivot, if above { Place::Upper } else { Place::Lower });
        dual.note_values(&self.values, self.column.iter().map(|(position, _)| *position));
        self.note_basic(dual, position);
        true
    }

    fn flip(&mut self, dual: &mut Dual<T>) {
        dual.right.clear();
        for &Breakpoint { variable, .. } in &dual.breakpoints {
            let before = self.resting_value(variable);
            self.places[variable] = self.places[variable].flipped();
            let change = self.resting_value(variable) - before;
            self.objective = self.objective + self.reduced[variable] * change;
            dual.right.extend(self.problem.columns[variable].iter().map(|&(i, a)| (i, a * change)));
        }
        self.lu.solve(&dual.right, &mut dual.solution);
        subtract(&mut self.values, T::of(1.0), &dual.solution);
        let solution = std::mem::take(&mut dual.solution);
        dual.note_values(&self.values, solution.iter().map(|(position, _)| *position));
        dual.solution = solution;
    }

    fn update_weights(&mut self, dual: &mut Dual<T>, position: usize, pivot: f64) {
        self.lu.solve(&self.inverse_row, &mut dual.solution);
        dual.solution.iter().for_each(|&(i, product)| self.scratch[i] = product);
        let (own, cross) = (self.weights[position] / (pivot * pivot), -2.0 / pivot);
        let bounded =
            |weight: f64| if weight > LEAST_WEIGHT { weight.min(1e300) } else { LEAST_WEIGHT };
        for &(i, entry) in &self.column {
            let (entry, product) = (entry.approx(), self.scratch[i].approx());
            self.weights[i] = bounded(self.weights[i] + entry * (entry * own + cross * product));
        }
        self.weights[position] = bounded(own);
        dual.solution.iter().for_each(|&(i, _)| self.scratch[i] = T::default());
    }
}
