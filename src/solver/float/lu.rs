//! The factored basis, with Forrest–Tomlin updates and solves whose cost follows the nonzeros.
//!
//! Vectors are held by *slot*: at first the step of the elimination. An update retires the
//! slot of the column that leaves and opens a new last one, so `U` stays triangular. A retired
//! slot has zero as its inverse pivot, which silences the entries that still point to it.

use super::real::Real;
use crate::solver::elimination::{Factors, Scalar};
use crate::solver::sparse::{Bits, Matrix};

/// The nonzero entries of a vector.
pub(super) type Packed<T> = Vec<(usize, T)>;

#[derive(Default)]
pub(super) struct Lu<T> {
    slot_of_row: Vec<usize>,
    row_of_slot: Vec<usize>,
    slot_of_position: Vec<usize>,
    position_of_slot: Vec<usize>,
    inverses: Vec<T>,
    lower_columns: Matrix<T>,
    lower_rows: Matrix<T>,
    upper_columns: Matrix<T>,
    upper_rows: Matrix<T>,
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
            allowance: 4 * work + 20 * (size + lower.size() + upper.size()) + overhead,
            inverses,
            lower_rows: lower.transposed(size, 0),
            lower_columns: lower,
            upper_columns: upper.transposed(size, 0),
            upper_rows: upper,
            work: Work {
                values: vec![T::default(); slots],
                support: Vec::new(),
                marks: Bits::new(slots),
            },
            ..Self::default()
        }
    }

    pub(super) fn updates(&self) -> usize {
        self.retired.len()
    }

    /// Whether it is time to factor anew. No update may follow once this holds.
    pub(super) fn is_worn(&self) -> bool {
        self.allowance == 0 || self.inverses.len() == self.work.values.len()
    }

    /// Solves `B x = b`, where `b` is by row and may repeat one, and `x` is by position.
    pub(super) fn solve(&mut self, b: &[(usize, T)], x: &mut Packed<T>) {
        self.solve_lower(b);
        self.solve_upper(x);
    }

    /// As [`Self::solve`], for the column that the next update brings in.
    pub(super) fn solve_entering(&mut self, b: &[(usize, T)], x: &mut Packed<T>) {
        self.solve_lower(b);
        self.work.copy_to(&mut self.spike);
        self.solve_upper(x);
    }

    fn solve_lower(&mut self, b: &[(usize, T)]) {
        let work = &mut self.work;
        work.load(b, &self.slot_of_row);
        work.sweep::<true>(&self.lower_columns, |_, value| value);
        let first = self.row_of_slot.len();
        for (slot, (&old, eta)) in (first..).zip(self.retired.iter().zip(self.etas.iter())) {
            let value = std::mem::take(&mut work.values[old]) + dot(eta, &work.values);
            if !value.is_negligible() {
                work.values[slot] = value;
                work.support.push(slot);
            }
        }
    }

    fn solve_upper(&mut self, x: &mut Packed<T>) {
        self.work.sweep::<false>(&self.upper_columns, |slot, value| value * self.inverses[slot]);
        self.work.unload(x, &self.position_of_slot);
    }

    /// Solves `y B = c`, where `c` is by position and `y` by row. Before an update, the last
    /// such solve must have had the unit vector of the leaving position as `c`.
    pub(super) fn solve_transposed(&mut self, c: &[(usize, T)], y: &mut Packed<T>) {
        let work = &mut self.work;
        work.load(c, &self.slot_of_position);
        work.sweep::<true>(&self.upper_rows, |slot, value| value * self.inverses[slot]);
        work.copy_to(&mut self.leaving_row);
        let first = self.row_of_slot.len();
        for (update, eta) in self.etas.iter().enumerate().rev() {
            let value = std::mem::take(&mut work.values[first + update]);
            if !value.is_negligible() {
                work.values[self.retired[update]] = value;
                work.support.push(self.retired[update]);
                subtract(&mut work.values, -value, eta);
                work.support.extend(eta.iter().map(|(slot, _)| *slot));
            }
        }
        work.support.retain(|slot| *slot < first);
        work.sweep::<false>(&self.lower_rows, |_, value| value);
        work.unload(y, &self.row_of_slot);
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
        self.upper_columns.push_list(self.spike.iter().copied());
        self.upper_rows.push_list([]);
        for &(slot, value) in &self.spike {
            self.upper_rows.push(slot, (new, value));
        }
        self.slot_of_position[position] = new;
        self.position_of_slot.push(position);
        self.added += self.spike.len() / 2 + 2 * self.leaving_row.len() + 4;
        self.allowance = self.allowance.saturating_sub(self.added);
    }
}

#[inline]
pub(super) fn dot<T: Real>(entries: &[(usize, T)], dense: &[T]) -> T {
    if T::BITS > 128 {
        let nonzero = entries.iter().filter(|(i, _)| !dense[*i].is_zero());
        return nonzero.fold(T::default(), |sum, &(i, a)| sum + a * dense[i]);
    }
    // Two sums, so that one addition need not wait for the last.
    let (pairs, rest) = entries.as_chunks::<2>();
    let (mut even, mut odd) = (T::default(), T::default());
    for &[(i, a), (j, b)] in pairs {
        (even, odd) = (even + a * dense[i], odd + b * dense[j]);
    }
    rest.iter().fold(even + odd, |sum, &(i, a)| sum + a * dense[i])
}

#[inline]
pub(super) fn subtract<T: Real>(dense: &mut [T], factor: T, entries: &[(usize, T)]) {
    for &(i, a) in entries {
        dense[i] = dense[i] - factor * a;
    }
}

/// A dense vector that is zero between solves, and the slots where it may not be.
#[derive(Default)]
struct Work<T> {
    values: Vec<T>,
    support: Vec<usize>,
    marks: Bits,
}

impl<T: Real> Work<T> {
    fn load(&mut self, entries: &[(usize, T)], slots: &[usize]) {
        for &(i, value) in entries {
            self.values[slots[i]] = self.values[slots[i]] + value;
        }
        self.support.extend(entries.iter().map(|(i, _)| slots[*i]));
    }

    fn copy_to(&self, packed: &mut Packed<T>) {
        packed.clear();
        let entries = self.support.iter().map(|&slot| (slot, self.values[slot]));
        packed.extend(entries.filter(|(_, value)| !value.is_zero()));
    }

    fn unload(&mut self, packed: &mut Packed<T>, indices: &[usize]) {
        packed.clear();
        let entry = |slot: usize| (indices[slot], std::mem::take(&mut self.values[slot]));
        packed.extend(self.support.drain(..).map(entry));
    }

    /// A triangular solve: visits the slots in order, and from each subtracts its line times
    /// its value, as `divide` leaves that. While the vector is sparse, marks tell which slot is
    /// next; once marking costs more than looking at every slot, it stops.
    #[inline]
    fn sweep<const RISING: bool>(&mut self, lines: &Matrix<T>, divide: impl Fn(usize, T) -> T) {
        let Self { values, support, marks } = self;
        let (values, len) = (&mut values[..], lines.len());
        let mut budget = (len / 4).saturating_sub(support.len());
        if budget > 0 {
            support.iter().for_each(|slot| marks.insert(*slot));
        }
        support.clear();
        let mut settle = |values: &mut [T], slot: usize| {
            let value = divide(slot, std::mem::take(&mut values[slot]));
            if value.is_negligible() {
                return &[][..];
            }
            values[slot] = value;
            support.push(slot);
            subtract(values, value, &lines[slot]);
            &lines[slot]
        };
        let mut rest = 0..len;
        while budget > 0 {
            let from = if RISING { rest.start } else { rest.end };
            let Some(slot) = marks.pop::<RISING>(from) else { return };
            rest = if RISING { slot + 1..len } else { 0..slot };
            let line = settle(values, slot);
            budget = budget.saturating_sub(line.len());
            if budget > 0 {
                line.iter().for_each(|(slot, _)| marks.insert(*slot));
            }
        }
        marks.clear();
        while let Some(slot) = if RISING { rest.next() } else { rest.next_back() } {
            if !values[slot].is_zero() {
                settle(values, slot);
            }
        }
    }
}
