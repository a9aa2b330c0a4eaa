//! One case of the search: its bounds, its linear program, and the ways to close it.

use super::Root;
use super::domain::Domain;
use super::relaxation::Relaxation;
use super::snap::{self, Sparse};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Program};
use crate::check::rules::cases::Case;
use crate::check::rules::linear;
use crate::solver::float::{Ending, Warm};
use crate::solver::{Basis, Solution, Unknown, approximate, solve_from};

/// A value this near to an integer counts as one.
pub(super) const NEAR: f64 = 1e-6;

pub(super) fn is_fractional(x: f64) -> bool {
    (x - x.round()).abs() > NEAR
}

/// What exact arithmetic makes of a case.
pub(super) enum Verdict {
    Closed(Case),
    /// Its optimum has this column between this integer and the next.
    Fractional(usize, f64),
}

pub(super) struct Subproblem<'a> {
    pub(super) relaxation: Relaxation,
    pub(super) simplex: Warm<'a>,
    pub(super) domain: Domain,
    /// The last point of the simplex.
    pub(super) x: Vec<f64>,
    /// The reduced costs of the last multipliers that were appraised, each with the size of its terms.
    pub(super) reduced: Vec<[f64; 2]>,
}

impl<'a> Subproblem<'a> {
    pub(super) fn new(relaxation: Relaxation, simplex: Warm<'a>) -> Self {
        let (domain, x) = (Domain::new(&relaxation), vec![0.0; relaxation.columns.len()]);
        Self { relaxation, simplex, domain, x, reduced: Vec::new() }
    }

    /// Solves within the bounds, and stops early if the cost passes `cutoff`.
    pub(super) fn solve(
        &mut self,
        root: &mut Root,
        cutoff: f64,
        pivots: usize,
    ) -> Result<Ending, Unknown> {
        self.domain.tell(&mut self.simplex);
        let ending = self.simplex.solve(cutoff - self.relaxation.offset, pivots)?;
        root.work +=
            (self.simplex.pivots() + 2) * (self.relaxation.lines.len() + self.x.len() / 4 + 20);
        Ok(ending)
    }

    pub(super) fn cost(&self) -> f64 {
        self.simplex.objective() + self.relaxation.offset
    }

    pub(super) fn read_point(&mut self) {
        self.simplex.point(|j, value| self.x[j] = value);
    }

    pub(super) fn fractional(&self) -> impl Iterator<Item = usize> {
        let is_inside =
            |j: usize| self.domain.bounds[j][0] < self.x[j] && self.x[j] < self.domain.bounds[j][1];
        self.relaxation.integers().filter(move |&j| is_inside(j) && is_fractional(self.x[j]))
    }

    pub(super) fn prices(&mut self) -> Sparse {
        self.relaxation.signed(self.simplex.prices())
    }

    /// A safe bound on the cost by the multipliers `y`.
    pub(super) fn appraise(&mut self, y: &[(usize, f64)]) -> f64 {
        self.relaxation.appraise(&self.domain, y, 1.0, &mut self.reduced)
    }

    /// The leaf, if the multipliers `y`, whose bound is about `bound`, show that nothing better is here.
    pub(super) fn beaten(&mut self, root: &Root, y: &[(usize, f64)], bound: f64) -> Option<Case> {
        let ends = [root.cutoff(), bound];
        let certify = || self.relaxation.certify(&self.domain, y, 1.0, ends, &mut self.reduced);
        Some(root.proof.beaten((bound > ends[0]).then(certify)??))
    }

    /// The leaf, if the simplex has ended on one.
    pub(super) fn leaf(&mut self, root: &Root, ending: Ending) -> Option<Case> {
        match ending {
            Ending::Infeasible(position) => {
                let mut y = self.relaxation.signed(self.simplex.farkas(position));
                let largest = snap::largest(&y);
                y.iter_mut().for_each(|(_, y)| *y /= largest);
                let (relaxation, domain) = (&self.relaxation, &self.domain);
                let excess = relaxation.appraise(domain, &y, 0.0, &mut self.reduced);
                let certify =
                    || relaxation.certify(domain, &y, 0.0, [0.0, excess], &mut self.reduced);
                (excess > 0.0).then(certify)?.map(Case::Empty)
            }
            _ if self.simplex.is_sound() && self.cost() > root.cutoff() => {
                let y = self.prices();
                self.beaten(root, &y, self.cost())
            }
            _ => None,
        }
    }

    /// Narrows the integers that cannot move far at the prices `y`, whose bound is `bound`. It returns the
    /// sum that shows this, and does nothing unless so many would move.
    pub(super) fn fix_by_prices(
        &mut self,
        root: &Root,
        y: &[(usize, f64)],
        bound: f64,
        least: usize,
    ) -> Option<Vector> {
        let count = |this: &Self, gap: f64| {
            let excludes = |&j: &usize| {
                let [lower, upper] = this.domain.bounds[j];
                this.reduced[j][0].abs() * (upper - lower) > gap
            };
            this.relaxation.integers().filter(excludes).count()
        };
        let gap = root.cutoff() - bound;
        if !(gap > 0.0 && gap.is_finite()) || count(self, gap * 1.01) < least {
            return None;
        }
        let ends = [bound - 0.01 * gap, bound];
        let dual = self.relaxation.certify(&self.domain, y, 1.0, ends, &mut self.reduced)?;
        for j in self.relaxation.integers() {
            let ([lower, upper], [d, size]) = (self.domain.bounds[j], self.reduced[j]);
            let steps = (1.0101 * gap / (d.abs() - 1e-12 * size).max(0.0)).floor();
            if steps < upper - lower {
                self.domain.narrow(
                    j,
                    if d > 0.0 { [lower, lower + steps] } else { [upper - steps, upper] },
                );
            }
        }
        Some(root.proof.against_cutoff(&dual))
    }

    /// The exact program, with each integer within the bounds that `bounds` gives it.
    fn exact(&self, bounds: impl Fn(usize) -> [f64; 2]) -> Program {
        let mut program = self.relaxation.program.clone();
        for j in self.relaxation.integers() {
            let [lower, upper] = bounds(j).map(|end| end.is_finite().then(|| snap::whole(end)));
            program.variables[j].bounds = Interval { lower, upper };
        }
        program
    }

    fn solve_exactly(&self, root: &mut Root, program: &Program) -> Result<Solution, Unknown> {
        root.work += 20 * self.relaxation.crossing.size();
        let start = Basis { places: self.simplex.places().to_vec() };
        Ok(solve_from(program, Some(&start), root.effort)?.0)
    }

    /// Completes the integers of `x` to a point, and keeps that if it is the best so far.
    pub(super) fn offer(&self, root: &mut Root, x: &[f64]) -> Result<bool, Unknown> {
        let relaxation = &self.relaxation;
        let point = if relaxation.integer.iter().all(|integer| *integer) {
            relaxation.whole_point(x.iter().map(|x| snap::whole(*x)).enumerate())
        } else {
            match self.solve_exactly(root, &self.exact(|j| [x[j].round(); 2]))? {
                Solution::Optimal { primal, .. } => {
                    relaxation.whole_point(primal.iter().map(|(j, x)| (*j, x)))
                }
                _ => return Ok(false),
            }
        };
        Ok(root.offer(point))
    }

    /// For where doubles cannot tell: a tie with the best point, or multipliers that are not safe.
    pub(super) fn decide(&self, root: &mut Root) -> Result<Verdict, Unknown> {
        let (relaxation, program) = (&self.relaxation, self.exact(|j| self.domain.bounds[j]));
        let whole = |y: Vector| y.rekey(|i| relaxation.rows[*i]);
        let (primal, dual) = match self.solve_exactly(root, &program)? {
            Solution::Optimal { primal, dual } => (primal, dual),
            Solution::Infeasible { farkas } => {
                return Ok(Verdict::Closed(Case::Empty(whole(farkas))));
            }
            Solution::Unbounded { .. } => {
                return Err(Unknown::new("a bounded case came out unbounded"));
            }
        };
        let bound = linear::bound(&program, &[], &program.objective, &dual).unwrap_or_default();
        if !root.proof.is_beaten(&bound) {
            let x = Vec::from_iter(primal.iter().map(|(j, x)| (*j, x)));
            let distance = |x: &Rational| (approximate(&(x - x.floor())) - 0.5).abs();
            let fractional = x.iter().filter(|(j, x)| relaxation.integer[*j] && !x.is_integer());
            if let Some((j, x)) =
                fractional.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
            {
                return Ok(Verdict::Fractional(*j, approximate(&x.floor())));
            } else if !root.offer(relaxation.whole_point(x.into_iter())) {
                return Err(Unknown::new(
                    "a bug: the optimum of a case is no point of the program",
                ));
            }
        }
        Ok(Verdict::Closed(root.proof.beaten(whole(dual))))
    }
}
