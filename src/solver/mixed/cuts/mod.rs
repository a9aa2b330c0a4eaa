//! Cutting planes at the root. They are found in doubles, and the checker's own rule then says which
//! right-hand side their proof gives.

mod aggregate;
mod base;
mod cliques;
mod halves;
mod rounding;

use self::rounding::Rounder;
use super::Root;
use super::relaxation::Relaxation;
use super::snap::{self, Sparse};
use super::subproblem::{Subproblem, is_fractional};
use crate::check::exact::Rational;
use crate::check::program::collect_terms;
use crate::check::rules::cases::Case;
use crate::solver::derivation::LOCAL;
use crate::solver::{Unknown, approximate, basis};

const MAX_ROUNDS: usize = 100;
/// A cut must lie this far beyond the point.
const LEAST_DEPTH: f64 = 1e-4;
/// The cosine above which two cuts of one round count as one.
const PARALLEL: f64 = 0.5;

/// A cut with no more terms than this serves as a row from which to make others.
const SHORT: usize = 20;
/// The most rows of the tableau that one round looks at.
const MAX_GOMORY: usize = 200;

/// An inequality `form ≥ …` that the last point misses by `violation`.
pub(super) struct Cut {
    form: Sparse,
    violation: f64,
    proof: Proof,
}

enum Proof {
    /// An integer form, where it is split, and the multipliers for each side.
    Split(Sparse, f64, [Sparse; 2]),
    /// Cases by the numbers of the whole program, for a form with integer coefficients.
    Cases(Vec<Case>),
    /// It has been derived before, and has this place in the pool.
    Known(usize),
}

fn norm(form: &[(usize, f64)]) -> f64 {
    form.iter().map(|(_, a)| a * a).sum::<f64>().sqrt()
}

impl Cut {
    /// The distance by which it cuts off the point.
    fn depth(&self) -> f64 {
        self.violation / norm(&self.form)
    }
}

/// The cuts so far: the row of each, and for how many rounds it has been slack.
#[derive(Default)]
pub(super) struct Pool(Vec<(usize, usize)>);

impl Pool {
    /// A cut leaves the relaxation at this age, until it is violated again.
    const RETIRED: usize = 3;

    pub(super) fn in_use(&self) -> Vec<usize> {
        self.0.iter().filter(|(_, age)| *age < Self::RETIRED).map(|(i, _)| *i).collect()
    }
}

impl<'a> Root<'a> {
    /// Adds rounds of cuts while they move the bound, and returns the relaxation with those that are tight.
    pub(super) fn cut(&mut self) -> Result<Option<Subproblem<'a>>, Unknown> {
        let mut costs = Vec::new();
        let (mut stalls, earlier) = (0, self.cuts.0.len());
        for _ in 0..MAX_ROUNDS {
            let Some(mut subproblem) = self.relax()? else { return Ok(None) };
            costs.push(subproblem.cost());
            if let [first, .., before, now] = costs[..] {
                let gap = Some(self.cutoff() - now).filter(|gap| gap.is_finite()).unwrap_or(0.0);
                let enough =
                    (0.003 * (now - first)).max(0.02 * gap.min(now - first)) + 1e-9 * now.abs();
                stalls = if now - before <= enough { stalls + 1 } else { 0 };
            }
            if !self.is_fractional(&mut subproblem)? || stalls >= 3 {
                break;
            }
            self.age_cuts(1);
            let cuts = self.separate(&mut subproblem)?;
            if self.select(&subproblem, cuts) == 0 {
                break;
            }
        }
        self.relax()?;
        self.age_cuts(Pool::RETIRED);
        if let [first, .., last] = costs[..]
            && last - first <= 1e-7 * last.abs()
        {
            self.cuts.0.iter_mut().skip(earlier).for_each(|(_, age)| *age = Pool::RETIRED);
        }
        self.relax()
    }

    fn age_cuts(&mut self, by: usize) {
        for (i, age) in &mut self.cuts.0 {
            let is_slack =
                self.places.get(self.bounds.len() + *i).is_none_or(|at| *at == basis::Place::Basic);
            *age = if is_slack { *age + by } else { 0 };
        }
    }

    fn separate(&mut self, subproblem: &mut Subproblem) -> Result<Vec<Cut>, Unknown> {
        let (techniques, mut cuts) = (self.techniques, self.retired_cuts(subproblem));
        // The rows of the relaxation that are no cuts come first.
        let own = subproblem
            .relaxation
            .rows
            .iter()
            .take_while(|i| self.rows.binary_search(i).is_ok())
            .count();
        let Subproblem { relaxation, simplex, x, .. } = subproblem;
        let mut rounder = Rounder::new(relaxation, x, own);
        if techniques.gomory {
            let is_candidate = |&(_, &j): &(usize, &usize)| {
                j < x.len() && relaxation.integer[j] && is_fractional(x[j])
            };
            let mut positions = Vec::from_iter(
                simplex
                    .basic()
                    .iter()
                    .enumerate()
                    .filter(is_candidate)
                    .map(|(p, &j)| ((x[j].fract().abs() - 0.5).abs(), p)),
            );
            positions.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, position) in positions.into_iter().take(MAX_GOMORY) {
                self.effort.check()?;
                cuts.extend(rounder.gomory(&simplex.tableau_row(position)));
            }
        }
        if techniques.halves {
            cuts.extend(halves::sums(&rounder).iter().filter_map(|sum| rounder.plain(sum)));
        }
        for i in (0..relaxation.lines.len())
            .filter(|&i| i < own || relaxation.lines[i].terms.len() <= SHORT)
        {
            self.effort.check()?;
            if techniques.rounding {
                cuts.extend(aggregate::cuts(&mut rounder, i));
            }
            if techniques.covers && i < own {
                cuts.extend(rounder.cover(i));
            }
        }
        if techniques.cliques {
            cuts.extend(cliques::cuts(subproblem));
        }
        Ok(cuts)
    }

    fn retired_cuts(&self, subproblem: &Subproblem) -> Vec<Cut> {
        let mut x = Vec::from_iter(
            self.bounds.iter().map(|bounds| (None, bounds.lower.as_ref().map_or(0.0, approximate))),
        );
        subproblem
            .relaxation
            .columns
            .iter()
            .enumerate()
            .for_each(|(k, &j)| x[j] = (Some(k), subproblem.x[k]));
        let retired = self.cuts.0.iter().enumerate().filter(|(_, (_, age))| *age >= Pool::RETIRED);
        let violated = retired.filter_map(|(k, (i, _))| {
            let row = &self.proof.program.rows[*i];
            let value: f64 = row.terms.iter().map(|(j, a)| approximate(a) * x[*j].1).sum();
            let violation =
                Some(approximate(row.bounds.lower.as_ref()?) - value).filter(|by| *by > 0.0)?;
            let form =
                row.terms.iter().filter_map(|(j, a)| Some((x[*j].0?, approximate(a)))).collect();
            Some(Cut { form, violation, proof: Proof::Known(k) })
        });
        violated.collect()
    }

    /// Adds the deepest cuts that differ in direction, and counts them.
    fn select(&mut self, subproblem: &Subproblem, cuts: Vec<Cut>) -> usize {
        let (columns, rows) = (subproblem.x.len(), self.rows.len());
        let merit = |cut: &Cut| cut.depth() / (cut.form.len() as f64).powf(0.25);
        let usable = cuts.into_iter().filter(|cut| cut.depth() > LEAST_DEPTH);
        let mut cuts = Vec::from_iter(usable.map(|cut| (merit(&cut), cut)));
        cuts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = cuts.first().map_or(0.0, |(best, _)| 0.02 * best);
        // For each column, its entries in the cuts taken, which are scaled to length 1.
        let (mut taken, mut count, mut entries) = (vec![Vec::new(); columns], 0, 0);
        for (_, cut) in cuts.into_iter().take_while(|(merit, _)| *merit >= least) {
            let (length, mut cosines) = (norm(&cut.form), vec![0.0; count]);
            for &(j, a) in &cut.form {
                taken[j].iter().for_each(|&(k, b): &(usize, f64)| cosines[k] += a / length * b);
            }
            if cosines.iter().all(|cosine| *cosine <= PARALLEL)
                && self.adopt(subproblem, &cut).is_some()
            {
                cut.form.iter().for_each(|&(j, a)| taken[j].push((count, a / length)));
                (count, entries) = (count + 1, entries + cut.form.len());
                if count >= 50 + rows / 2 || entries > 2000 + 2 * columns {
                    break;
                }
            }
        }
        count
    }

    /// Derives `cut`, unless too little is left of it once its numbers are exact.
    fn adopt(&mut self, subproblem: &Subproblem, cut: &Cut) -> Option<()> {
        let relaxation = &subproblem.relaxation;
        let (scale, form, proof) = match &cut.proof {
            Proof::Known(k) => {
                self.cuts.0[*k].1 = 0;
                return Some(());
            }
            Proof::Cases(cases) => (1.0, cut.form.clone(), cases.clone()),
            Proof::Split(split, at, sides) => {
                let (scale, form) = whole_form(relaxation, &subproblem.x, &cut.form)?;
                let split =
                    collect_terms(split.iter().map(|&(j, a)| (j, snap::whole(a))).collect());
                let leaf = |y: &Sparse| {
                    Case::Bound(snap::vector(&Vec::from_iter(
                        y.iter().map(|&(i, y)| (i, y * scale)),
                    )))
                };
                let cases = [
                    Case::Split { form: split, at: snap::whole(*at) },
                    leaf(&sides[0]),
                    leaf(&sides[1]),
                ];
                (scale, form, cases.iter().map(|case| relaxation.whole_case(case)).collect())
            }
        };
        let value: f64 = form.iter().map(|&(j, a)| a * subproblem.x[j]).sum();
        let form = collect_terms(
            form.iter().map(|&(j, a)| (relaxation.columns[j], snap::whole(a))).collect(),
        );
        let wanted = || snap::whole(value) + Rational::ONE;
        let least = snap::shortened(self.proof.bound(&form, &proof)?.unwrap_or_else(wanted));
        (approximate(&least) - value > 0.5 * cut.violation * scale).then(|| {
            self.cuts.0.push((self.proof.derive(form, least, proof), 0));
        })
    }
}

/// A multiple of `form` with whole coefficients, and the factor. Where they have to be rounded, the
/// difference falls to the bound that is nearer to `x`.
fn whole_form(relaxation: &Relaxation, x: &[f64], form: &[(usize, f64)]) -> Option<(f64, Sparse)> {
    let (most, least) =
        (snap::largest(form), form.iter().fold(f64::INFINITY, |least, (_, a)| a.abs().min(least)));
    if most > 1e6 * least {
        return None;
    }
    if let Some(common) =
        snap::denominator(form.iter().map(|(_, a)| a / least), 1e4_f64.min(1e7 * least / most))
    {
        let scale = common / least;
        return Some((scale, form.iter().map(|&(j, a)| (j, (a * scale).round())).collect()));
    }
    let scale = (1e6 / most).max(1e3 / least).min(1e8 / most);
    let rounded = form.iter().map(|&(j, a)| {
        let [lower, upper] = relaxation.bounds[j];
        (j, if x[j] - lower <= upper - x[j] { (a * scale).ceil() } else { (a * scale).floor() })
    });
    Some((scale, rounded.collect()))
}

/// The number by which the multipliers of a [`Proof::Split`] cite its split.
const SPLIT: usize = LOCAL;
