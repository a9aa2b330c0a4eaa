//! Conflict-driven search, for 0/1 programs whose rows are mostly clauses.
//!
//! The few other rows, and the cutoff on the cost, propagate by their weights. So every hint is a row of
//! the program or a learnt clause, and no encoding stands between the model and its proof.

mod learning;
mod order;
#[cfg(test)]
pub(crate) mod tests;
mod trail;

use self::learning::{Analysis, Learnt};
use self::trail::{Constraint, Literal, Trail, variable};
use super::derivation::{Derivation, primitive};
use super::search::{IntegerSolution, Interrupted};
use super::{Effort, Unknown};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Program, Terms, collect_terms};
use crate::check::rules::cases::Case;

/// The most literals and hints in the learnt clauses, which keeps their check under about 1 GB.
const MAX_ENTRIES: usize = 8_000_000;
/// A clause with no more glue than this is kept for good.
const CORE: usize = 2;

pub(super) struct Clauses<'a> {
    proof: Derivation<'a>,
    trail: Trail,
    analysis: Analysis,
    /// For each of the first constraints, its row and the sign that makes that a lower bound.
    given: Vec<(usize, i32)>,
    /// The hints of each later one, its glue, and the conflict at which it was last used.
    learnt: Vec<(Vec<u32>, usize, usize)>,
    /// Those that propagate, and may be dropped.
    active: Vec<usize>,
    entries: usize,
    /// A constraint that cannot be met at all.
    refuted: Option<usize>,
    /// How many of the literals that need no decision have a clause of their own.
    settled: usize,
    /// The constraint that asks for a better point.
    cutoff: Option<usize>,
}

/// The row `sign · form ≥ sign · end` over literals, unless its numbers are too long.
fn weighted(program: &Program, form: &Terms, sign: i32, end: &Rational) -> Option<Constraint> {
    let (scale, form) = primitive(program, form).unwrap_or((Rational::ONE, Vec::new()));
    let short = |number: Rational| number.to_i64().filter(|n| n.unsigned_abs() < 1 << 40);
    let (mut slack, mut terms) =
        (short((end / scale * Rational::from(-sign)).floor())?, Vec::new());
    for (j, a) in form {
        let a = short(a)? * i64::from(sign);
        slack += a.max(0);
        terms.push((-a.abs(), 2 * j as Literal + Literal::from(a > 0)));
    }
    terms.sort_unstable();
    let (weights, literals) = terms.into_iter().map(|(weight, literal)| (-weight, literal)).unzip();
    Some(Constraint { literals, weights, slack })
}

impl<'a> Clauses<'a> {
    /// A search for `program`, if this is one for it. With a cost on many variables, the bounds of
    /// linear programs do better.
    pub(super) fn of(program: &'a Program) -> Option<Self> {
        let (n, costs) = (program.variables.len(), program.objective.terms.len());
        let search = (4 * costs <= n).then(|| Self::new(program))??;
        let given = &search.trail.constraints;
        let clauses = given.iter().filter(|constraint| constraint.weights.is_empty()).count();
        (clauses * if costs == 0 { 20 } else { 11 } >= 10 * given.len()).then_some(search)
    }

    /// A search for `program`, if all its variables are 0 or 1.
    pub(super) fn new(program: &'a Program) -> Option<Self> {
        let (n, mut given) = (program.variables.len(), Vec::new());
        let mut trail = Trail::new(n);
        for (j, x) in program.variables.iter().enumerate() {
            match [x.bounds.lower.as_ref()?.to_i64()?, x.bounds.upper.as_ref()?.to_i64()?] {
                _ if !x.integer => return None,
                [0, 1] => {}
                ends @ ([0, 0] | [1, 1]) => trail.take(2 * j as Literal + ends[0] as Literal, None),
                _ => return None,
            }
        }
        for (i, row) in program.rows.iter().enumerate() {
            let Interval { lower, upper } = &row.bounds;
            for (end, sign) in
                lower.iter().map(|end| (end, 1)).chain(upper.iter().map(|end| (end, -1)))
            {
                let mut constraint = weighted(program, &row.terms, sign, end)?;
                let total = constraint.weights.iter().sum::<i64>() - constraint.slack;
                if constraint.weights.len() > 1 && constraint.weights.last() >= Some(&total) {
                    constraint.weights.clear();
                }
                if total > 0 {
                    given.push((i, sign));
                    trail.add(constraint);
                }
            }
        }
        let proof = Derivation::new(program);
        let mut cutoff = weighted(program, &proof.program.objective.terms, -1, &Rational::ZERO)?;
        cutoff.slack = cutoff.weights.iter().sum();
        cutoff
            .literals
            .iter()
            .for_each(|&literal| trail.phases[variable(literal)] = literal % 2 == 1);
        let cutoff = (!cutoff.literals.is_empty()).then(|| {
            given.push((proof.cutoff_row(), -1));
            trail.add(cutoff)
        });
        let is_weighed =
            |constraint: &Constraint| constraint.weights.len() == constraint.literals.len();
        let refuted =
            (0..given.len()).find(|&k| is_weighed(&trail.constraints[k]) && !trail.weigh(k));
        let (analysis, learnt, active) = (Analysis::new(n), Vec::new(), Vec::new());
        Some(Self {
            proof,
            trail,
            analysis,
            given,
            learnt,
            active,
            entries: 0,
            refuted,
            settled: 0,
            cutoff,
        })
    }

    /// Goes on until it has learnt so many `clauses` or all that it has room for, and says whether it is done.
    pub(super) fn run(&mut self, clauses: usize, effort: &Effort) -> Result<bool, Unknown> {
        // Quick and slow averages of the glue. A restart is due when the first is the higher.
        let (mut quick, mut slow, mut since) = (0.0, 0.0, 0);
        while self.refuted.is_none() {
            let conflict = self.trail.propagate();
            if self.trail.decisions.is_empty() {
                self.settle();
                self.refuted = conflict;
            }
            if let Some(conflict) = conflict.filter(|_| self.refuted.is_none()) {
                let learnt = self.analysis.learn(&mut self.trail, conflict);
                let (glue, count) = (learnt.glue as f64, self.learnt.len() as f64 + 1.0);
                quick += (glue - quick) / count.min(32.0);
                slow += (glue - slow) / count.min(5000.0);
                since += 1;
                self.jump_back(learnt);
                if self.learnt.len().is_multiple_of(64) {
                    effort
                        .report(|| format!("{count} clauses, {}", self.proof.standing(f64::NAN)))?;
                }
            } else if self.learnt.len() >= clauses || self.entries > MAX_ENTRIES {
                return Ok(false);
            } else if since >= 50 && quick > 1.1 * slow {
                self.trail.back_to(0);
                since = 0;
            } else if self.active.len() > 2000 + self.learnt.len() / 20 {
                self.forget();
            } else if conflict.is_none() && !self.trail.decide() && !self.improve() {
                break;
            }
        }
        Ok(true)
    }

    /// Keeps the point that the trail has reached and asks for a better one, if there is a cost.
    fn improve(&mut self) -> bool {
        let value = |literal: &Literal| (variable(*literal), Rational::from(literal % 2));
        self.proof.offer(
            collect_terms(self.trail.taken.iter().map(value).collect()).into_iter().collect(),
        );
        let Some(cutoff) = self.cutoff else { return false };
        self.trail.constraints[cutoff].slack = -1;
        self.trail.back_to(0);
        self.refuted = (!self.trail.weigh(cutoff)).then_some(cutoff);
        true
    }

    fn record(&mut self, Learnt { literals, hints, glue }: Learnt) -> usize {
        let now = self.learnt.len();
        self.entries += literals.len() + hints.len() + 4;
        for used in hints.iter().filter_map(|hint| (*hint as usize).checked_sub(self.given.len())) {
            self.learnt[used].2 = now;
        }
        self.learnt.push((hints, glue, now));
        self.active.extend((glue > CORE).then_some(now));
        self.trail.add(Constraint { literals, weights: Vec::new(), slack: 0 })
    }

    fn jump_back(&mut self, learnt: Learnt) {
        let level =
            learnt.literals.get(1).map_or(0, |second| self.trail.origins[variable(*second)].1);
        let first = learnt.literals[0];
        self.trail.back_to(level);
        let reason = self.record(learnt);
        self.trail.take(first, (level > 0).then_some(reason));
    }

    /// Makes a clause of each literal that is forced without a decision. Such a clause narrows the
    /// bounds of its variable, so later ones need no hint for it.
    fn settle(&mut self) {
        while let Some(&literal) = self.trail.taken.get(self.settled) {
            if let Some(reason) = self.trail.origins[variable(literal)].2 {
                self.record(Learnt {
                    literals: vec![literal],
                    hints: vec![reason as u32],
                    glue: 1,
                });
            }
            self.settled += 1;
        }
    }

    /// Stops propagating the half of the learnt clauses that has been idle for longest, given its glue.
    fn forget(&mut self) {
        let (now, first) = (self.learnt.len(), self.given.len());
        self.active.sort_by_key(|&k| (now - self.learnt[k].2 + 100) * self.learnt[k].1);
        let mut retired = vec![false; first + now];
        self.active.drain(self.active.len() / 2..).for_each(|k| retired[first + k] = true);
        self.trail.unwatch(|number| retired[number]);
    }

    /// The answer of a search that is done. Its proof has only the clauses that it needs.
    pub(super) fn conclude(mut self) -> Option<IntegerSolution> {
        let Some(refuted) = self.refuted else { return self.proof.conclude(Vec::new()) };
        let (first, constraints) = (self.given.len(), &self.trail.constraints);
        let mut needed =
            Vec::from_iter(constraints.iter().map(|clause| clause.literals.len() == 1));
        needed[refuted] = true;
        for (k, (hints, ..)) in self.learnt.iter().enumerate().rev() {
            if needed[first + k] {
                hints.iter().for_each(|hint| needed[*hint as usize] = true);
            }
        }
        let mut rows = self.given;
        rows.resize(constraints.len(), (0, 1));
        for (k, (hints, ..)) in (first..).zip(self.learnt).filter(|(k, _)| needed[*k]) {
            let literals = constraints[k]
                .literals
                .iter()
                .map(|&literal| (variable(literal), literal % 2 == 1));
            let hints = hints.iter().map(|hint| rows[*hint as usize].0).collect();
            rows[k].0 = self.proof.learn(literals.collect(), hints);
        }
        let (row, sign) = rows[refuted];
        self.proof.conclude(vec![Case::Empty(Vector::new([(row, sign.into())], 1.into()))])
    }

    pub(super) fn give_up(self, why: Unknown) -> Interrupted {
        self.proof.give_up(why, Vec::new())
    }
}
