//! The bounds at one place of the search, and their propagation through the rows.
//!
//! It rounds with a margin, so the checker, which repeats each step exactly, gets bounds that are
//! at least as narrow.

use std::collections::VecDeque;

use super::relaxation::Relaxation;
use crate::check::exact::Vector;
use crate::solver::float::Warm;

/// A row, and which of its ends is meant: 0 for the lower.
#[derive(Clone, Copy)]
pub(super) struct End(pub(super) usize, pub(super) usize);

impl End {
    /// The sum that consists of this end alone.
    pub(super) fn sum(self, relaxation: &Relaxation) -> Vector {
        Vector::new([(relaxation.rows[self.0], [1, -1][self.1].into())], 1.into())
    }
}

pub(super) struct Domain {
    pub(super) bounds: Vec<[f64; 2]>,
    /// Each change: the column, and the bounds that it had before.
    trail: Vec<(usize, [f64; 2])>,
    /// The columns that have changed since the simplex was told.
    dirty: Vec<usize>,
    queue: VecDeque<End>,
    is_queued: Vec<[bool; 2]>,
}

impl Domain {
    pub(super) fn new(relaxation: &Relaxation) -> Self {
        Self {
            bounds: relaxation.bounds.clone(),
            trail: Vec::new(),
            dirty: Vec::new(),
            queue: VecDeque::new(),
            is_queued: vec![[false; 2]; relaxation.lines.len()],
        }
    }

    pub(super) fn is_fixed(&self, j: usize) -> bool {
        self.bounds[j][0] == self.bounds[j][1]
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        for (j, bounds) in self.trail.drain(mark..).rev() {
            self.bounds[j] = bounds;
            self.dirty.push(j);
        }
    }

    /// The columns that have changed since `mark`, with their bounds now.
    pub(super) fn changes(&self, mark: usize) -> impl Iterator<Item = (usize, [f64; 2])> {
        self.trail[mark..].iter().map(|&(j, _)| (j, self.bounds[j]))
    }

    /// Intersects the bounds of column `j` with these, and says whether any value is left.
    pub(super) fn narrow(&mut self, j: usize, [lower, upper]: [f64; 2]) -> bool {
        let old = self.bounds[j];
        let new = [old[0].max(lower), old[1].min(upper)];
        if new != old {
            self.trail.push((j, old));
            self.dirty.push(j);
            self.bounds[j] = new;
        }
        new[0] <= new[1]
    }

    pub(super) fn tell(&mut self, simplex: &mut Warm) {
        for j in self.dirty.drain(..) {
            simplex.set_bounds(j, self.bounds[j][0], self.bounds[j][1]);
        }
    }

    /// Narrows integer columns by what follows from the changes since `mark`, and lists the rows that do
    /// so in `used`. Returns a row that can no longer be met, if it finds one.
    pub(super) fn propagate(
        &mut self,
        relaxation: &Relaxation,
        mut mark: usize,
        used: &mut Vec<End>,
    ) -> Option<End> {
        // Wide integers can creep toward each other, one unit at a time.
        let most = used.len() + 2 * self.bounds.len() + 10;
        let mut conflict = None;
        loop {
            for &(j, old) in &self.trail[mark..] {
                for moved in (0..2).filter(|&side| old[side] != self.bounds[j][side]) {
                    for &(i, a) in &relaxation.crossing[j] {
                        let side = moved ^ usize::from(a > 0.0);
                        if !self.is_queued[i][side] && relaxation.lines[i].ends[side].is_finite() {
                            self.is_queued[i][side] = true;
                            self.queue.push_back(End(i, side));
                        }
                    }
                }
            }
            mark = self.mark();
            let Some(end) = self.queue.pop_front() else { return conflict };
            self.is_queued[end.0][end.1] = false;
            if conflict.is_none() && used.len() < most {
                if !self.visit(relaxation, end) {
                    conflict = Some(end);
                } else if self.mark() > mark {
                    used.push(end);
                }
            }
        }
    }

    /// Narrows by one end of one row, unless that cannot be met.
    fn visit(&mut self, relaxation: &Relaxation, End(i, side): End) -> bool {
        let (line, sign) = (&relaxation.lines[i], [-1.0, 1.0][side]);
        let (mut slack, mut size, mut widest) = (sign * line.ends[side], 0.0, 0.0);
        for &(j, a) in &line.terms {
            let [low, high] = self.bounds[j].map(|end| sign * a * end);
            let (least, width) = if low < high { (low, high - low) } else { (high, low - high) };
            (slack, size) = (slack - least, size + least.abs());
            widest = if width > widest { width } else { widest };
        }
        slack += 1e-11 * (size + line.ends[side].abs());
        if slack < 0.0 {
            return false;
        } else if widest <= slack || !slack.is_finite() {
            return true;
        }
        for &(j, a) in line.terms.iter().filter(|(j, _)| relaxation.integer[*j]) {
            let [lower, upper] = self.bounds[j];
            if a.abs() * (upper - lower) > slack {
                let steps = (slack / a.abs() + 1e-9).floor();
                let ends =
                    if sign * a > 0.0 { [lower, lower + steps] } else { [upper - steps, upper] };
                self.narrow(j, ends);
            }
        }
        true
    }
}
