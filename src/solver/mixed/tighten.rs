//! What is derived before the search: narrower bounds, smaller coefficients and rounded rows.

use super::domain::{Domain, End};
use super::relaxation::{Relaxation, ends};
use super::{Root, snap};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Terms};
use crate::check::rules::cases::Case;
use crate::solver::derivation::{LOCAL, primitive};
use crate::solver::{Unknown, approximate};

const ROUNDS: usize = 12;
/// The terms that the proofs of one pass may read in all.
const BUDGET: usize = 10_000_000;

fn sum<const N: usize>(entries: [(usize, Rational); N]) -> Vector {
    entries.into_iter().collect()
}

impl Root<'_> {
    /// Rounds the bounds of the integer variables, and those of rows that are multiples of an integer form.
    pub(super) fn round(&mut self) {
        for j in 0..self.bounds.len() {
            let Interval { lower, upper } = self.bounds[j].clone();
            for (end, sign) in [(lower, 1), (upper, -1)] {
                if self.proof.program.variables[j].integer
                    && end.is_some_and(|end| !end.is_integer())
                {
                    self.derive_bound(j, sign, vec![Case::Bound(Vector::default())], true);
                }
            }
        }
        for i in self.rows.clone() {
            let row = self.proof.program.rows[i].clone();
            let Some((scale, form)) = primitive(&self.proof.program, &row.terms) else { continue };
            for (end, sign) in
                [(row.bounds.lower, Rational::ONE), (row.bounds.upper, -Rational::ONE)]
            {
                if let Some(least) =
                    end.map(|end| end / &scale * &sign).filter(|end| !end.is_integer())
                {
                    let form = form.iter().map(|(j, a)| (*j, a * &sign)).collect();
                    let proof = vec![Case::Bound(sum([(i, sign / &scale)]))];
                    let derived = self.proof.derive(form, least.ceil(), proof);
                    self.replace(i, derived);
                }
            }
        }
    }

    /// Gives the simplex the row `new`, which says as much as one end of `old`.
    fn replace(&mut self, old: usize, new: usize) {
        let Interval { lower, upper } = &self.proof.program.rows[old].bounds;
        match self.rows.binary_search(&old) {
            Ok(at) if lower.is_none() || upper.is_none() => drop(self.rows.remove(at)),
            _ => {}
        }
        self.rows.push(new);
    }

    /// Derives a lower bound on `sign` times variable `j`. The simplex gets it if it `is_near`.
    fn derive_bound(&mut self, j: usize, sign: i32, proof: Vec<Case>, is_near: bool) {
        let form = vec![(j, Rational::from(sign))];
        let Some(least) = self.proof.bound(&form, &proof) else { return };
        // Without any point, every bound holds.
        let least = least.map_or(Rational::from(1 << 30), snap::shortened);
        self.proof.derive(form, least, proof);
        let (known, own) = (&self.proof.program.variables[j], &mut self.bounds[j]);
        match sign > 0 {
            _ if !is_near && !known.integer => {}
            true => own.lower.clone_from(&known.bounds.lower),
            false => own.upper.clone_from(&known.bounds.upper),
        }
    }

    pub(super) fn tighten(&mut self, multipliers: Vector) -> usize {
        let changed = self.proof.tighten(multipliers);
        for &j in &changed {
            self.bounds[j].clone_from(&self.proof.program.variables[j].bounds);
        }
        changed.len()
    }

    /// Narrows the bounds of the variables by one row at a time. If `for_reach`, it only looks for
    /// those that are missing, and the cutoff is one of the rows.
    pub(super) fn propagate(&mut self, for_reach: bool) -> Result<(), Unknown> {
        let known = |root: &Self, j: usize| {
            ends(if for_reach { &root.proof.program.variables[j].bounds } else { &root.bounds[j] })
        };
        let mut bounds = Vec::from_iter((0..self.bounds.len()).map(|j| known(self, j)));
        let rows = self.rows.iter().copied().chain(for_reach.then(|| self.proof.cutoff_row()));
        let lines = Vec::from_iter(rows.map(|i| {
            let row = &self.proof.program.rows[i];
            (
                i,
                ends(&row.bounds),
                Vec::from_iter(row.terms.iter().map(|(j, a)| (*j, approximate(a)))),
            )
        }));
        let mut spent = 0;
        for _ in 0..ROUNDS {
            let before = spent;
            for (i, ends, terms) in &lines {
                self.effort.check()?;
                for (side, sign) in
                    [(0, -1.0), (1, 1.0)].into_iter().filter(|(side, _)| ends[*side].is_finite())
                {
                    // As `sign · form ≤ sign · end`: the least of each term, and how many have none.
                    let least = |bounds: &[[f64; 2]], &(j, a): &(usize, f64)| {
                        sign * a * bounds[j][usize::from(sign * a < 0.0)]
                    };
                    let finite =
                        terms.iter().map(|term| least(&bounds, term)).filter(|x| x.is_finite());
                    let (count, total) =
                        finite.fold((0, 0.0), |(count, total), x| (count + 1, total + x));
                    for (k, term @ &(j, a)) in
                        terms.iter().enumerate().filter(|_| count + 1 >= terms.len())
                    {
                        let own = least(&bounds, term);
                        if own.is_finite() && count < terms.len() || spent > BUDGET {
                            continue;
                        }
                        let others = if own.is_finite() { total - own } else { total };
                        let (limit, moved) =
                            ((ends[side] - sign * others) / a, usize::from(sign * a > 0.0));
                        let gain = (limit - bounds[j][moved]) * [1.0, -1.0][moved];
                        let range = bounds[j][1] - bounds[j][0];
                        let is_wanted = match self.proof.program.variables[j].integer {
                            _ if for_reach || gain == f64::INFINITY => gain == f64::INFINITY,
                            true => gain > 1e-6 && gain > 0.01 * range.min(1e6).floor() - 1.0,
                            false => {
                                gain > 1e-9
                                    && (terms.len() == 1 || gain > 0.05 * range.min(limit.abs()))
                            }
                        };
                        if is_wanted && limit.abs() < if for_reach { 1e18 } else { 1e9 } {
                            let direction = [1, -1][moved];
                            let times =
                                Rational::from(direction) / &self.proof.program.rows[*i].terms[k].1;
                            self.derive_bound(
                                j,
                                direction,
                                vec![Case::Bound(sum([(*i, times)]))],
                                !for_reach,
                            );
                            bounds[j] = known(self, j);
                            spent += terms.len();
                            if bounds[j][0] > bounds[j][1] {
                                return Ok(());
                            }
                        }
                    }
                }
            }
            if spent == before {
                break;
            }
        }
        Ok(())
    }

    /// In each inequality, clips the coefficients of integers that meet it by a single step.
    pub(super) fn clip_coefficients(&mut self, relaxation: &Relaxation) {
        for (k, line) in relaxation.lines.iter().enumerate() {
            let (side, sign) = match line.ends.map(f64::is_finite) {
                _ if self.rows.binary_search(&relaxation.rows[k]).is_err() => continue,
                [true, false] => (0, 1.0),
                [false, true] => (1, -1.0),
                _ => continue,
            };
            let least = |&(j, a): &(usize, f64)| {
                sign * a * relaxation.bounds[j][usize::from(sign * a < 0.0)]
            };
            let need = sign * line.ends[side] - line.terms.iter().map(least).sum::<f64>();
            let is_large = |&(j, a): &(usize, f64)| relaxation.integer[j] && a.abs() > need * 1.001;
            if need > 0.0 && line.terms.len() > 1 && line.terms.iter().any(is_large) {
                self.clip(relaxation, k, snap::whole(sign));
            }
        }
    }

    /// Either none of the large terms leaves its least value, and the row is as before; or one does,
    /// and that is enough.
    fn clip(&mut self, relaxation: &Relaxation, k: usize, sign: Rational) -> Option<()> {
        let (row, variables) = (&relaxation.program.rows[k], &relaxation.program.variables);
        let mut form: Terms = row.terms.iter().map(|(j, a)| (*j, a * &sign)).collect();
        let start = |(j, a): &(usize, Rational)| {
            let Interval { lower, upper } = &variables[*j].bounds;
            if a.is_positive() { lower.clone() } else { upper.clone() }
        };
        let least = |form: &Terms| {
            form.iter().map(|term| Some(&term.1 * start(term)?)).sum::<Option<Rational>>()
        };
        let need = row.bounds.lower.as_ref().or(row.bounds.upper.as_ref())? * &sign - least(&form)?;
        let (mut split, mut excess) = (Vec::new(), Rational::ZERO);
        for (j, a) in form.iter_mut().filter(|(j, a)| variables[*j].integer && a.abs() > need) {
            let direction = Rational::from(if a.is_positive() { 1 } else { -1 });
            excess = excess.max(a.abs() - &need);
            *a = &need * &direction;
            split.push((*j, direction));
        }
        let (at, wanted) = (least(&split)?, least(&form)? + &need);
        let proof = [
            Case::Split { form: split, at },
            Case::Bound(sum([(k, sign), (LOCAL, -excess)])),
            Case::Bound(sum([(LOCAL, need)])),
        ];
        let proof = Vec::from(proof.map(|case| relaxation.whole_case(&case)));
        form.iter_mut().for_each(|(j, _)| *j = relaxation.columns[*j]);
        if self.proof.bound(&form, &proof)?.is_none_or(|proved| proved >= wanted) {
            let derived = self.proof.derive(form, wanted, proof);
            self.replace(relaxation.rows[k], derived);
        }
        Some(())
    }

    /// Fixes each 0/1 variable for which one value leads to a conflict by propagation alone.
    pub(super) fn probe(&mut self, relaxation: &Relaxation) -> Result<(), Unknown> {
        let (mut domain, mut used, mut spent) = (Domain::new(relaxation), Vec::new(), 0);
        for j in relaxation.integers() {
            self.effort.check()?;
            for (kept, sign) in [(0, -1), (1, 1)] {
                let (bounds, mark) = (domain.bounds[j], domain.mark());
                if bounds[1] - bounds[0] != 1.0 || spent > 50 * relaxation.crossing.size() {
                    break;
                }
                used.clear();
                domain.narrow(j, [bounds[1 - kept]; 2]);
                let conflict = domain.propagate(relaxation, mark, &mut used);
                spent += domain
                    .changes(mark)
                    .map(|(j, _)| 10 * relaxation.crossing[j].len())
                    .sum::<usize>();
                domain.undo(mark);
                let Some(conflict) = conflict else { continue };
                let form = vec![(relaxation.columns[j], Rational::from(-sign))];
                let mut proof =
                    vec![Case::Split { form, at: snap::whole(-f64::from(sign) * bounds[kept]) }];
                proof.push(Case::Bound(Vector::default()));
                proof.extend(used.iter().map(|end: &End| Case::Tighten(end.sum(relaxation))));
                proof.push(Case::Empty(conflict.sum(relaxation)));
                self.derive_bound(relaxation.columns[j], sign, proof, true);
                domain.narrow(j, [bounds[kept]; 2]);
            }
        }
        Ok(())
    }
}
