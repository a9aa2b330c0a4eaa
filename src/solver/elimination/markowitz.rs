//! Elimination of what the singletons leave: sparse pivots that cause little fill and are not
//! small for their column, then dense elimination once little sparsity is left.

use super::{Elimination, OPEN, Scalar, open};
use crate::solver::sparse::{Lists, Matrix};
use crate::solver::{Effort, Unknown};

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;
/// The search for a pivot looks at this many rows and columns.
const SEARCH_LIMIT: usize = 4;
const NONE: usize = usize::MAX;

/// Pivots on the open rows and columns for as long as there are pivots.
pub(super) fn eliminate<T: Scalar>(
    elimination: &mut Elimination<T>,
    columns: &Matrix<T>,
    effort: &Effort,
) -> Result<(), Unknown> {
    let mut active = Active::new(elimination, columns);
    loop {
        effort.check()?;
        let left = columns.len() - elimination.factors.rows.len();
        if 2 * active.entries > left * left {
            return active.finish_densely(elimination, effort);
        }
        let Some((row, column)) = active.choose_pivot(left) else { return Ok(()) };
        active.pivot(elimination, row, column);
    }
}

/// Lines, rows or columns, in doubly linked lists by their length.
struct Buckets {
    /// The neighbours of each line, and after those of the head of each length's ring.
    links: Vec<(usize, usize)>,
    lines: usize,
}

impl Buckets {
    fn new(lines: usize) -> Self {
        Self { links: (0..=2 * lines).map(|node| (node, node)).collect(), lines }
    }

    fn remove(&mut self, line: usize) {
        let (previous, next) = std::mem::replace(&mut self.links[line], (line, line));
        self.links[previous].1 = next;
        self.links[next].0 = previous;
    }

    fn place(&mut self, line: usize, length: usize) {
        self.remove(line);
        let head = self.lines + length;
        let next = std::mem::replace(&mut self.links[head].1, line);
        self.links[line] = (head, next);
        self.links[next].0 = line;
    }

    fn of_length(&self, length: usize) -> impl Iterator<Item = usize> {
        let after = |node: &usize| Some(self.links[*node].1).filter(|next| *next < self.lines);
        std::iter::successors(after(&(self.lines + length)), after)
    }
}

/// The part of the matrix that is still to be eliminated.
struct Active<T> {
    columns: Matrix<T>,
    /// The largest size in each column.
    largest: Vec<f64>,
    /// The columns in which each row has entries.
    rows: Lists<usize>,
    column_buckets: Buckets,
    row_buckets: Buckets,
    entries: usize,
    /// For each row, its index in the current column of `L`, or `NONE`.
    in_pivot_column: Vec<usize>,
    /// For each entry of that column, the last column that was seen to share its row.
    met_in: Vec<usize>,
}

fn largest<T: Scalar>(column: &[(usize, T)]) -> f64 {
    column.iter().fold(0.0, |most, (_, a)| if a.size() > most { a.size() } else { most })
}

impl<T: Scalar> Active<T> {
    fn new(elimination: &Elimination<T>, matrix: &Matrix<T>) -> Self {
        let size = matrix.len();
        let entries = |j: usize| matrix[j].iter().filter(|e| elimination.row_steps[e.0] == OPEN);
        let (mut column_room, mut row_room) = (vec![0; size], vec![0; size]);
        for j in open(&elimination.column_steps) {
            column_room[j] = matrix[j].len() + 4;
            entries(j).for_each(|(i, _)| row_room[*i] += 2);
        }
        let mut active = Self {
            columns: Lists::with_room(column_room),
            largest: vec![0.0; size],
            rows: Lists::with_room(row_room),
            column_buckets: Buckets::new(size),
            row_buckets: Buckets::new(size),
            entries: 0,
            in_pivot_column: vec![NONE; size],
            met_in: Vec::new(),
        };
        for j in open(&elimination.column_steps) {
            for &(i, a) in entries(j) {
                active.columns.push(j, (i, a));
                active.rows.push(i, j);
            }
            active.entries += active.columns[j].len();
            active.largest[j] = largest(&active.columns[j]);
            active.column_buckets.place(j, active.columns[j].len());
        }
        for i in open(&elimination.row_steps) {
            active.row_buckets.place(i, active.rows[i].len());
        }
        active
    }

    /// The acceptable entry, among those of a few shortest lines, that risks the least fill.
    fn choose_pivot(&self, longest: usize) -> Option<(usize, usize)> {
        let acceptable =
            |j: usize, a: T| a.size() >= T::LEAST_PIVOT.max(THRESHOLD * self.largest[j]);
        let (mut best, mut least_fill, mut searched) = (None, usize::MAX, 0);
        for length in 1..=longest {
            let mut enough = |least_fill: usize| {
                searched += 1;
                least_fill <= (length - 1).pow(2)
                    || searched >= SEARCH_LIMIT && least_fill < usize::MAX
            };
            for j in self.column_buckets.of_length(length) {
                for &(i, a) in &self.columns[j] {
                    let fill = (length - 1) * (self.rows[i].len() - 1);
                    if fill < least_fill && acceptable(j, a) {
                        (best, least_fill) = (Some((i, j)), fill);
                    }
                }
                if enough(least_fill) {
                    return best;
                }
            }
            for i in self.row_buckets.of_length(length) {
                for &j in &self.rows[i] {
                    let fill = (length - 1) * (self.columns[j].len() - 1);
                    let entry = || self.columns[j].iter().find(|entry| entry.0 == i);
                    if fill < least_fill && entry().is_some_and(|entry| acceptable(j, entry.1)) {
                        (best, least_fill) = (Some((i, j)), fill);
                    }
                }
                if enough(least_fill) {
                    return best;
                }
            }
        }
        best
    }

    fn take(&mut self, row: usize, column: usize) -> T {
        self.columns.remove(column, |entry| entry.0 == row).unwrap_or_default().1
    }

    fn pivot(&mut self, elimination: &mut Elimination<T>, row: usize, column: usize) {
        let inverse = self.take(row, column).recip();
        elimination.record(row, column, inverse);
        self.rows.remove(row, |j| *j == column);
        self.row_buckets.remove(row);
        self.column_buckets.remove(column);
        let factors = &mut elimination.factors;
        let step = factors.lower.len();
        factors.lower.push_list(self.columns[column].iter().map(|&(i, a)| (i, a * inverse)));
        factors.upper.push_list(self.rows[row].iter().map(|&j| (j, T::default())));
        let (multipliers, pivot_row) = (&factors.lower[step], &mut factors.upper[step]);
        self.entries -= 1 + multipliers.len() + pivot_row.len();
        self.met_in.clear();
        self.met_in.resize(multipliers.len(), NONE);
        for (k, &(i, _)) in multipliers.iter().enumerate() {
            self.in_pivot_column[i] = k;
            self.rows.remove(i, |j| *j == column);
        }
        for (j, entry) in pivot_row {
            *entry = self.take(row, *j);
            if !multipliers.is_empty() {
                self.subtract(*j, *entry, multipliers);
            }
            factors.work += self.columns[*j].len() + multipliers.len();
            self.largest[*j] = largest(&self.columns[*j]);
            self.column_buckets.place(*j, self.columns[*j].len());
        }
        for &(i, _) in multipliers {
            self.in_pivot_column[i] = NONE;
            self.row_buckets.place(i, self.rows[i].len());
        }
    }

    /// Subtracts `factor` times the `multipliers` from column `j`.
    fn subtract(&mut self, j: usize, factor: T, multipliers: &[(usize, T)]) {
        let column = &mut self.columns[j];
        let (before, mut length, mut at) = (column.len(), column.len(), 0);
        while at < length {
            let (i, a) = &mut column[at];
            let k = self.in_pivot_column[*i];
            if let Some(&(_, multiplier)) = multipliers.get(k) {
                self.met_in[k] = j;
                *a = *a - multiplier * factor;
                if a.is_negligible() {
                    self.rows.remove(*i, |other| *other == j);
                    length -= 1;
                    column[at] = column[length];
                    continue;
                }
            }
            at += 1;
        }
        self.columns.truncate(j, length);
        for (&(i, multiplier), _) in multipliers.iter().zip(&self.met_in).filter(|m| *m.1 != j) {
            self.columns.push(j, (i, -(multiplier * factor)));
            self.rows.push(i, j);
        }
        self.entries = self.entries + self.columns[j].len() - before;
    }

    /// Eliminates column by column with partial pivoting. Each pivot row is swapped to the end
    /// of the dense columns and dropped from them.
    fn finish_densely(
        mut self,
        elimination: &mut Elimination<T>,
        effort: &Effort,
    ) -> Result<(), Unknown> {
        let mut rows: Vec<_> = open(&elimination.row_steps).collect();
        rows.iter().enumerate().for_each(|(k, i)| self.in_pivot_column[*i] = k);
        let mut order: Vec<_> = open(&elimination.column_steps).collect();
        order.sort_by_key(|j| self.columns[*j].len());
        let size = order.len();
        let mut dense = vec![T::default(); size * size];
        for (column, j) in dense.chunks_exact_mut(size).zip(&order) {
            self.columns[*j].iter().for_each(|&(i, a)| column[self.in_pivot_column[i]] = a);
        }
        let mut pivot_row = Vec::new();
        for (done, &j) in order.iter().enumerate() {
            effort.check()?;
            let (column, later) = dense[done * size..].split_at_mut(size);
            let last = rows.len() - 1;
            let larger =
                |a: usize, b: usize| if column[b].size() > column[a].size() { b } else { a };
            let best = (0..=last).fold(0, larger);
            if column[best].size() < T::LEAST_PIVOT {
                continue;
            }
            let inverse = column[best].recip();
            elimination.record(rows.swap_remove(best), j, inverse);
            column[best] = column[last];
            let multipliers = &mut column[..last];
            multipliers.iter_mut().for_each(|a| *a = *a * inverse);
            for (other, &k) in later.chunks_exact_mut(size).zip(&order[done + 1..]) {
                let factor = other[best];
                other[best] = other[last];
                if !factor.is_negligible() {
                    pivot_row.push((k, factor));
                    other.iter_mut().zip(&*multipliers).for_each(|(a, l)| *a = *a - *l * factor);
                }
            }
            let factors = &mut elimination.factors;
            factors.work += pivot_row.len() * last / 8;
            let entries = rows.iter().copied().zip(multipliers.iter().copied());
            factors.lower.push_list(entries.filter(|(_, a)| !a.is_negligible()));
            factors.upper.push_list(pivot_row.drain(..));
        }
        Ok(())
    }
}
