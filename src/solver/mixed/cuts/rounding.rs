//! Mixed-integer rounding of a sum of rows (Marchand and Wolsey, *Aggregation and mixed integer
//! rounding to solve MIPs*, 2001), as a split and one sum of rows for each of its sides.

use super::base::{Base, Distance};
use super::{Cut, Proof, SPLIT, norm};
use crate::solver::mixed::relaxation::Relaxation;
use crate::solver::mixed::snap::{self, Sparse};
use crate::solver::mixed::subproblem::is_fractional;

/// A sum of sparse vectors, in which what cancels is dropped.
struct Tally {
    /// Each entry, and the size of its terms.
    entries: Vec<[f64; 2]>,
    touched: Vec<usize>,
}

impl Tally {
    fn add(&mut self, j: usize, a: f64) {
        let [sum, size] = &mut self.entries[j];
        if *size == 0.0 && a != 0.0 {
            self.touched.push(j);
        }
        (*sum, *size) = (*sum + a, *size + a.abs());
    }

    fn add_all(&mut self, terms: &[(usize, f64)], times: f64) {
        terms.iter().for_each(|&(j, a)| self.add(j, a * times));
    }

    fn take(&mut self) -> Sparse {
        let mut taken = Vec::with_capacity(self.touched.len());
        for j in self.touched.drain(..) {
            let [sum, size] = std::mem::take(&mut self.entries[j]);
            if sum.abs() > 1e-10 * size {
                taken.push((j, sum));
            }
        }
        taken
    }
}

/// From which bound a continuous column is measured.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// The nearer of its own.
    Own,
    /// The nearest, be it one that an integer sets.
    Tied,
    /// As for a flow cover: from its lower bound, unless it carries more than its integer's share of the demand.
    Flow,
}

/// A row that bounds a continuous column, whose coefficient is `own`, by `slope` times an integer and a constant.
#[derive(Clone, Copy)]
struct Tie {
    row: usize,
    own: f64,
    integer: usize,
    slope: f64,
    distance: f64,
}

/// Makes cuts for one point.
pub(super) struct Rounder<'r> {
    pub(super) relaxation: &'r Relaxation,
    pub(super) x: &'r [f64],
    /// How many of the rows are no cuts.
    pub(super) own: usize,
    /// The value of each row's form, and its squared length.
    pub(super) values: Vec<f64>,
    weights: Vec<f64>,
    /// For each continuous column, the nearest row that bounds it by one integer.
    ties: Vec<Option<Tie>>,
    /// How far each column is from the nearest of all these.
    pub(super) room: Vec<f64>,
    tally: Tally,
}

impl<'r> Rounder<'r> {
    pub(super) fn new(relaxation: &'r Relaxation, x: &'r [f64], own: usize) -> Self {
        let lines = &relaxation.lines;
        let values = Vec::from_iter(lines.iter().map(|line| line.at(x)));
        let room =
            x.iter().zip(&relaxation.bounds).map(|(x, [lower, upper])| (x - lower).min(upper - x));
        let (mut room, mut ties) = (Vec::from_iter(room), vec![None; x.len()]);
        for (i, line) in lines.iter().enumerate().take(own) {
            let ((j, own), integer) = match line.terms[..] {
                [first, second] | [second, first]
                    if !relaxation.integer[first.0] && relaxation.integer[second.0] =>
                {
                    (first, second)
                }
                _ => continue,
            };
            let distance = (values[i] - line.ends[0]).min(line.ends[1] - values[i]) / own.abs();
            if ties[j].is_none_or(|known: Tie| distance <= known.distance + 1e-7) {
                let slope = -integer.1 / own;
                ties[j] = Some(Tie { row: i, own, integer: integer.0, slope, distance });
                room[j] = room[j].min(distance);
            }
        }
        let tally = Tally { entries: vec![[0.0; 2]; x.len() + lines.len()], touched: Vec::new() };
        let weights = lines.iter().map(|line| norm(&line.terms).powi(2)).collect();
        Self { relaxation, x, own, values, weights, ties, room, tally }
    }

    /// The form of a sum of rows.
    pub(super) fn form(&mut self, sum: &[(usize, f64)]) -> Sparse {
        sum.iter().for_each(|&(i, y)| self.tally.add_all(&self.relaxation.lines[i].terms, y));
        self.tally.take()
    }

    /// What `sum` leaves for its continuous columns to carry above their lower bounds.
    fn demand(&self, sum: &[(usize, f64)], form: &[(usize, f64)]) -> f64 {
        let start = |j: usize| {
            if self.relaxation.integer[j] {
                self.x[j].round()
            } else {
                self.relaxation.bounds[j][0]
            }
        };
        sum.iter().map(|&(i, y)| y * self.values[i]).sum::<f64>()
            - form.iter().map(|&(j, a)| a * start(j)).sum::<f64>()
    }

    /// The base for `sum`, whose form is `form`.
    fn base(
        &mut self,
        sum: &[(usize, f64)],
        form: &[(usize, f64)],
        measure: Measure,
    ) -> Option<Base> {
        let (relaxation, n) = (self.relaxation, self.x.len());
        self.tally.add_all(form, 1.0);
        sum.iter().for_each(|&(i, y)| self.tally.add(n + i, -y));
        let demand = if measure == Measure::Flow { self.demand(sum, form) } else { 0.0 };
        for &(j, a) in form.iter().filter(|_| measure != Measure::Own) {
            let Some(Tie { row, own, integer, slope, distance }) = self.ties[j] else { continue };
            let is_taken = match measure == Measure::Flow && a > 0.0 && slope > 0.0 {
                true => {
                    a * (self.x[j] - relaxation.bounds[j][0])
                        > demand.min(a * slope) * self.x[integer] - 1e-7
                }
                false => distance <= self.room[j] + 1e-7,
            };
            if is_taken && (sum.len() > 8 || sum.iter().all(|(i, _)| *i != row)) {
                self.tally.add_all(&relaxation.lines[row].terms, -a / own);
                self.tally.add(n + row, a / own);
            }
        }
        let mut base = Base {
            distances: Vec::with_capacity(form.len() + 2 * sum.len()),
            beta: 0.0,
            equations: Vec::new(),
        };
        for (of, a) in self.tally.take() {
            let (value, [lower, upper], is_integer, weight) = match of.checked_sub(n) {
                None => (self.x[of], relaxation.bounds[of], relaxation.integer[of], 1.0),
                Some(i) => (
                    self.values[i],
                    relaxation.lines[i].ends,
                    relaxation.lines[i].is_integral,
                    self.weights[i],
                ),
            };
            let is_flow = measure == Measure::Flow && of < n && !is_integer && lower.is_finite();
            let is_low =
                value - lower <= upper - value || is_flow && (a > 0.0 || upper - value > 1e-6);
            let (sign, bound) = if is_low { (1.0, lower) } else { (-1.0, upper) };
            base.beta -= a * bound;
            if lower == upper && of >= n {
                base.equations.push((of - n, a));
            } else {
                let (t, range) = ((sign * (value - bound)).max(0.0), upper - lower);
                base.distances.push(Distance {
                    of,
                    sign,
                    bound,
                    alpha: sign * a,
                    t,
                    range,
                    is_integer,
                    weight,
                });
            }
        }
        base.beta.is_finite().then_some(base)
    }

    fn cut(&mut self, base: &Base, delta: f64) -> Option<Cut> {
        let ((floor, f), n, lines) = (base.right(delta)?, self.x.len(), &self.relaxation.lines);
        let parts = Vec::from_iter(base.distances.iter().map(|d| (d, d.parts(delta.recip(), f))));
        let mut spell = |times: &dyn Fn(f64, f64) -> f64| {
            for &(d, (pi, g)) in parts.iter().filter(|(_, (pi, g))| times(*pi, *g) != 0.0) {
                match d.of.checked_sub(n) {
                    None => self.tally.add(d.of, d.sign * times(pi, g)),
                    Some(i) => self.tally.add_all(&lines[i].terms, d.sign * times(pi, g)),
                }
            }
            self.tally.take()
        };
        let (mut form, split) = (spell(&|pi, g| -(1.0 - f) * pi - g.min(0.0)), spell(&|pi, _| pi));
        let (mut at, mut violation) = (floor, -(1.0 - f) * floor);
        let mut sides = [vec![(SPLIT, f - 1.0)], vec![(SPLIT, f)]];
        for (d, (pi, g)) in parts {
            at += pi * d.sign * d.bound;
            violation += ((1.0 - f) * pi + g.min(0.0)) * d.t;
            if d.of >= n && g != 0.0 {
                sides[usize::from(g > 0.0)].push((d.of - n, d.sign * g.abs()));
            }
        }
        sides[1].extend(base.equations.iter().map(|&(i, y)| (i, y / delta)));
        let tiny = 1e-6 * snap::largest(&form);
        form.retain(|&(j, a)| {
            let lost = a * (self.relaxation.reach[j][usize::from(a > 0.0)] - self.x[j]);
            violation -= if a.abs() < tiny { lost } else { 0.0 };
            a.abs() >= tiny
        });
        (violation > 0.0 && (1..=self.most_terms()).contains(&form.len())).then_some(Cut {
            form,
            violation,
            proof: Proof::Split(split, at, sides),
        })
    }

    /// How far the form of row `i` is from its nearer end.
    pub(super) fn slack(&self, i: usize) -> f64 {
        let ([lower, upper], value) = (self.relaxation.lines[i].ends, self.values[i]);
        (value - lower).min(upper - value)
    }

    /// The deepest cuts that it finds from `sum`, whose form is `form`.
    pub(super) fn round(&mut self, sum: &[(usize, f64)], form: &[(usize, f64)]) -> Vec<Cut> {
        let is_continuous = |&(j, _): &(usize, f64)| !self.relaxation.integer[j];
        let is_open = |&(j, _): &(usize, f64)| {
            let j = self.ties[j].map_or(j, |tie| tie.integer);
            self.relaxation.integer[j] && is_fractional(self.x[j])
        };
        if !form.iter().any(is_open) {
            return Vec::new();
        }
        let ways = if form.iter().any(is_continuous) { 2 } else { 1 };
        let mut cuts = Vec::new();
        for measure in [Measure::Tied, Measure::Flow].into_iter().take(ways) {
            let Some(mut base) = self.base(sum, form, measure) else { continue };
            if let Some(best) = base.best_divisor(base.divisors()) {
                base.improve(best);
                cuts.extend(self.cut(&base, best.1));
            }
        }
        cuts
    }

    /// Gomory's mixed-integer cut, for a `sum` that is a row of the tableau, or that of a multiple.
    pub(super) fn gomory(&mut self, sum: &[(usize, f64)]) -> Option<Cut> {
        let size = |&(i, y): &(usize, f64)| y.abs() * self.weights[i].sqrt();
        let noise = 1e-11 * sum.iter().map(size).fold(0.0, f64::max);
        let sum = Vec::from_iter(sum.iter().copied().filter(|entry| size(entry) > noise));
        let form = self.form(&sum);
        if form.len() > 3 * self.most_terms() {
            return None;
        }
        let mut best: Option<((f64, f64), Base)> = None;
        let is_tied = form.iter().any(|(j, _)| self.ties[*j].is_some());
        for measure in [Measure::Own, Measure::Tied].into_iter().take(1 + usize::from(is_tied)) {
            let Some(mut base) = self.base(&sum, &form, measure) else { continue };
            for _ in 0..2 {
                let found = base.best_divisor([1.0]);
                if let Some(found) =
                    found.filter(|found| best.as_ref().is_none_or(|(known, _)| found.0 > known.0))
                {
                    best = Some((found, base.clone()));
                }
                base.negate();
            }
        }
        best.and_then(|((_, delta), base)| self.cut(&base, delta))
    }

    /// A cut with more terms slows the simplex by more than it gains.
    pub(super) fn most_terms(&self) -> usize {
        60 + self.x.len() / 6
    }

    /// The rounding of `sum` as it is.
    pub(super) fn plain(&mut self, sum: &[(usize, f64)]) -> Option<Cut> {
        let form = self.form(sum);
        let base = self.base(sum, &form, Measure::Own)?;
        self.cut(&base, 1.0)
    }

    /// A lifted cover inequality of row `i`: the integers that overfill the row together are measured
    /// from their upper bounds, and the rounding does the lifting.
    pub(super) fn cover(&mut self, i: usize) -> Option<Cut> {
        let line = &self.relaxation.lines[i];
        let sign =
            if line.ends[1] - self.values[i] <= self.values[i] - line.ends[0] { 1.0 } else { -1.0 };
        let form = self.form(&[(i, sign)]);
        let mut base = self.base(&[(i, sign)], &form, Measure::Tied)?;
        let is_item = |d: &Distance| d.is_integer && d.of < self.x.len() && d.range.is_finite();
        let mut items =
            Vec::from_iter((0..base.distances.len()).filter(|&k| is_item(&base.distances[k])));
        for &k in &items {
            if base.distances[k].alpha < 0.0 {
                base.flip(k);
            }
        }
        let fullness = |d: &Distance| (d.t / d.range, d.alpha);
        items.retain(|&k| base.distances[k].t > 1e-6);
        items.sort_by(|&a, &b| {
            let (a, b) = (fullness(&base.distances[a]), fullness(&base.distances[b]));
            b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1))
        });
        let mut divisors = Vec::new();
        for k in items {
            if base.beta < -1e-9 {
                break;
            }
            divisors.push(base.distances[k].alpha);
            base.flip(k);
        }
        divisors.sort_by(|a, b| b.total_cmp(a));
        divisors.dedup();
        let (_, delta) =
            base.best_divisor(divisors.into_iter().take(6).filter(|_| base.beta < 0.0))?;
        self.cut(&base, delta)
    }
}
