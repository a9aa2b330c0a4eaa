//! Sparse vectors, packed or spread out, and the inner loops that run over them.

use super::real::Real;
use crate::solver::elimination::Scalar;
use crate::solver::sparse::{Bits, Matrix};

/// The nonzero entries of a vector.
pub(super) type Packed<T> = Vec<(usize, T)>;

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

/// A spread-out vector, zero between uses. While it is sparse, marks tell where it may be
/// nonzero; once marking has cost as much as looking everywhere would, it stops.
#[derive(Clone, Default)]
pub(super) struct Work<T> {
    values: Vec<T>,
    marks: Bits,
    /// How many more marks are worth making. At zero, the marks are incomplete.
    budget: usize,
}

impl<T: Real> Work<T> {
    pub(super) fn new(len: usize) -> Self {
        Self { values: vec![T::default(); len], marks: Bits::new(len), budget: len / 4 }
    }

    pub(super) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub(super) fn take(&mut self, i: usize) -> T {
        std::mem::take(&mut self.values[i])
    }

    #[inline]
    pub(super) fn add(&mut self, i: usize, value: T) {
        self.values[i] = self.values[i] + value;
        self.marks.insert(i);
    }

    /// Adds `entries`, each at the index that `place` gives it.
    #[inline]
    pub(super) fn load(&mut self, entries: &[(usize, T)], place: impl Fn(usize) -> usize) {
        let values = &mut self.values[..];
        entries.iter().for_each(|&(i, value)| values[place(i)] = values[place(i)] + value);
        self.mark(entries, place);
    }

    #[inline]
    pub(super) fn subtract(&mut self, factor: T, entries: &[(usize, T)]) {
        subtract(&mut self.values, factor, entries);
        self.mark(entries, |i| i);
    }

    #[inline]
    fn mark(&mut self, entries: &[(usize, T)], place: impl Fn(usize) -> usize) {
        self.budget = self.budget.saturating_sub(entries.len());
        if self.budget > 0 {
            entries.iter().for_each(|(i, _)| self.marks.insert(place(*i)));
        }
    }

    /// Moves the nonzero entries, as `convert` leaves them, to `packed`, but for mere noise.
    #[inline]
    pub(super) fn unload(
        &mut self,
        packed: &mut Packed<T>,
        convert: impl Fn(usize, T) -> (usize, T),
    ) {
        let values = &mut self.values[..];
        if self.budget == 0 {
            self.marks.assign(values, |value| !value.is_zero());
        }
        packed.resize(self.marks.count(), Default::default());
        let (entries, mut len) = (&mut packed[..], 0);
        self.marks.for_each(|i| {
            let value = std::mem::take(&mut values[i]);
            if !value.is_zero() {
                entries[len] = convert(i, value);
                len += usize::from(!entries[len].1.is_negligible());
            }
        });
        packed.truncate(len);
        self.marks.clear();
        self.budget = self.values.len() / 4;
    }

    /// A triangular solve: visits the indices in order, and for each subtracts its line times its
    /// value, as `divide` gives that. The values stay undivided. Only `busy` lines have entries.
    #[inline]
    pub(super) fn sweep<const RISING: bool>(
        &mut self,
        lines: &Matrix<T>,
        busy: &[usize],
        divide: impl Fn(usize, T) -> T,
    ) {
        let mut rest = 0..lines.len();
        while self.budget > 0 {
            let next =
                if RISING { self.marks.first(rest.start) } else { self.marks.last(rest.end) };
            let Some(i) = next else { return };
            rest = if RISING { i + 1..rest.end } else { 0..i };
            let value = divide(i, self.values[i]);
            if !value.is_negligible() {
                self.subtract(value, &lines[i]);
            }
        }
        let [from, to] = [rest.start, rest.end].map(|end| busy.partition_point(|i| *i < end));
        let (mut busy, values) = (busy[from..to].iter(), &mut self.values[..]);
        while let Some(&i) = if RISING { busy.next() } else { busy.next_back() } {
            if !values[i].is_zero() {
                let value = divide(i, values[i]);
                if !value.is_negligible() {
                    subtract(values, value, &lines[i]);
                }
            }
        }
    }
}
