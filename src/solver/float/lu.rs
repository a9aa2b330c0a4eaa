//! The factored basis, with Forrest–Tomlin updates and solves whose cost follows the nonzeros.
//!
//! Vectors are held by *slot*: at first the step of the elimination. An update retires the
//! slot of the column that leaves and opens a new last one, so `U` stays triangular. A retired
//! slot has zero as its inverse pivot, which silences the entries that still point to it.

use super::real::Real;
use super::vector::{Packed, Work, dot};
use crate::solver::elimination::{Factors, Scalar};
use crate::solver::sparse::Matrix;

/// The rows or columns of a triangular matrix, and those that are not known to be empty.
#[derive(Clone, Default)]
struct Triangle<T> {
    lines: Matrix<T>,
    busy: Vec<usize>,
}

impl<T: Real> Triangle<T> {
    fn new(lines: Matrix<T>) -> Self {
        Self { busy: (0..lines.len()).filter(|&slot| !lines[slot].is_empty()).collect(), lines }
    }

    fn push_line(&mut self, entries: &[(usize, T)]) {
        self.busy.push(self.lines.len());
        self.lines.push_list(entries.iter().copied());
    }
}

#[derive(Clone, Default)]
pub(super) struct Lu<T> {
    slot_of_row: Vec<usize>,
    row_of_slot: Vec<usize>,
    slot_of_position: Vec<usize>,
    position_of_slot: Vec<usize>,
    inverses: Vec<T>,
    lower_columns: Triangle<T>,
    lower_rows: Triangle<T>,
    upper_columns: Triangle<T>,
    upper_rows: Triangle<T>,
    /// For each update, the slot it retired and the multiples of other rows added to that row.
    retired: Vec<usize>,
    etas: Matrix<T>,
    /// The entering column before `U`, and the leaving row after it, saved for the update.
    spike: Packed<T>,
    leaving_row: Packed<T>,
    work: Work<T>,
    /// The entries that the updates have added, and the operations left to spend on those
    /// before a new factorisation is the cheaper course.
    added: usize,
    allowance: usize,
}

fn inverse_permutation(permutation: &[usize]) -> Vec<usize> {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().enumerate().for_each(|(i, image)| inverse[*image] = i);
    inverse
}

impl<T: Real> Lu<T> {
    /// `overhead` is the cost of what the caller does at each factorisation.
    pub(super) fn new(factors: Factors<T>, overhead: usize) -> Self {
        let Factors { rows, columns, inverses, lower, upper, work } = factors;
        let size = rows.len();
        let slots = size + (100 + size / 10).min(1000);
        Self {
            slot_of_row: inverse_permutation(&rows),
            row_of_slot: rows,
            slot_of_position: inverse_permutation(&columns),
            position_of_slot: columns,
            allowance: 3 * work + 12 * (size + lower.size() + upper.size()) + overhead,
            inverses,
            lower_rows: Triangle::new(lower.transposed(size)),
            lower_columns: Triangle::new(lower),
            upper_columns: Triangle::new(upper.transposed(size)),
            upper_rows: Triangle { lines: upper, busy: (0..size).collect() },
            work: Work::new(slots),
            ..Self::default()
        }
    }

    pub(super) fn updates(&self) -> usize {
        self.retired.len()
    }

    /// Whether it is time to factor anew. No update may follow once this holds.
    pub(super) fn is_worn(&self) -> bool {
        self.allowance == 0 || self.inverses.len() == self.work.values().len()
    }

    /// Solves `B x = b`, where `b` is by row and may repeat one, and `x` is by position.
    pub(super) fn solve(&mut self, b: &[(usize, T)], x: &mut Packed<T>) {
        self.solve_lower(b);
        self.solve_upper(x);
    }

    /// As [`Self::solve`], for the column that the next update brings in.
    pub(super) fn solve_entering(&mut self, b: &[(usize, T)], x: &mut Packed<T>) {
        self.solve_lower(b);
        self.work.unload(&mut self.spike, |slot, value| (slot, value));
        self.work.load(&self.spike, |slot| slot);
        self.solve_upper(x);
    }

    fn solve_lower(&mut self, b: &[(usize, T)]) {
        let (work, Triangle { lines, busy }) = (&mut self.work, &self.lower_columns);
        work.load(b, |row| self.slot_of_row[row]);
        work.sweep::<true>(lines, busy, |_, value| value);
        let first = self.row_of_slot.len();
        for (slot, (&old, eta)) in (first..).zip(self.retired.iter().zip(self.etas.iter())) {
            let value = work.take(old) + dot(eta, work.values());
            if !value.is_negligible() {
                work.add(slot, value);
            }
        }
    }

    fn solve_upper(&mut self, x: &mut Packed<T>) {
        let (Triangle { lines, busy }, inverses) = (&self.upper_columns, &self.inverses[..]);
        self.work.sweep::<false>(lines, busy, |slot, value| value * inverses[slot]);
        self.work.unload(x, |slot, value| (self.position_of_slot[slot], value * inverses[slot]));
    }

    /// Solves `y B = c`, where `c` is by position and `y` by row. Before an update, the last
    /// such solve must have had the unit vector of the leaving position as `c`.
    pub(super) fn solve_transposed(&mut self, c: &[(usize, T)], y: &mut Packed<T>) {
        let (work, inverses) = (&mut self.work, &self.inverses[..]);
        work.load(c, |position| self.slot_of_position[position]);
        let Triangle { lines, busy } = &self.upper_rows;
        work.sweep::<true>(lines, busy, |slot, value| value * inverses[slot]);
        work.unload(&mut self.leaving_row, |slot, value| (slot, value * inverses[slot]));
        work.load(&self.leaving_row, |slot| slot);
        let first = self.row_of_slot.len();
        for (update, eta) in self.etas.iter().enumerate().rev() {
            let value = work.take(first + update);
            if !value.is_negligible() {
                work.add(self.retired[update], value);
                work.subtract(-value, eta);
            }
        }
        let Triangle { lines, busy } = &self.lower_rows;
        work.sweep::<false>(lines, busy, |_, value| value);
        work.unload(y, |slot, value| (self.row_of_slot[slot], value));
    }

    /// Puts the entering column at `position`, where its solution has the entry `pivot`.
    pub(super) fn update(&mut self, position: usize, pivot: T) {
        let (old, new) = (self.slot_of_position[position], self.inverses.len());
        let inverse = std::mem::take(&mut self.inverses[old]);
        let diagonal = inverse.inverse();
        self.inverses.push(inverse.over(pivot));
        self.retired.push(old);
        let others = self.leaving_row.iter().filter(|(slot, _)| *slot != old);
        self.etas.push_list(others.map(|&(slot, value)| (slot, value * diagonal)));
        self.spike.retain(|(slot, _)| *slot != old);
        self.upper_columns.push_line(&self.spike);
        self.upper_rows.push_line(&[]);
        for &(slot, value) in &self.spike {
            self.upper_rows.lines.push(slot, (new, value));
        }
        self.slot_of_position[position] = new;
        self.position_of_slot.push(position);
        self.added += self.spike.len() / 2 + 2 * self.leaving_row.len() + 4;
        self.allowance = self.allowance.saturating_sub(self.added);
    }
}
