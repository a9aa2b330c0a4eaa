//! Looking for good points: dives, and small searches round the relaxation's optimum.

use super::Root;
use super::branching::{distance, half};
use super::relaxation::Relaxation;
use super::search::Search;
use super::snap;
use super::subproblem::Subproblem;
use crate::check::program::Interval;
use crate::solver::float::{Ending, Warm};
use crate::solver::{Basis, Unknown};

/// The cases that a search of a neighbourhood may take.
const CASES: usize = 600;

/// How a dive chooses the next column to round, and which way.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// The way that fewest rows oppose.
    Locks,
    /// The column that is nearest to the integer above.
    Upward,
    Pseudocosts,
    /// Toward the best point.
    Guided,
}

impl<'a> Subproblem<'a> {
    /// How many rows oppose a fall of column `j`, and a rise.
    fn locks(&self, j: usize) -> [usize; 2] {
        let opposes = |side: usize, &(i, a): &(usize, f64)| {
            self.relaxation.lines[i].ends[side ^ usize::from(a < 0.0)].is_finite()
        };
        [0, 1].map(|side| {
            self.relaxation.crossing[j].iter().filter(|entry| opposes(side, entry)).count()
        })
    }

    /// The side to which `rule` rounds column `j`, and how much it wants to.
    fn rounding(&self, root: &Root, rule: Rule, j: usize) -> (f64, usize) {
        let (x, variable) = (self.x[j], self.relaxation.columns[j]);
        match rule {
            Rule::Locks => {
                let locks = self.locks(j);
                let side = usize::from((locks[1], distance(x, 1)) < (locks[0], distance(x, 0)));
                (-(locks[side] as f64) - distance(x, side), side)
            }
            Rule::Pseudocosts => {
                let gains = root.pseudocosts.gains(variable, x).map(|gain| gain + 1e-9);
                let side = usize::from(
                    distance(x, 1) < 0.3 || distance(x, 0) > 0.3 && gains[1] < gains[0],
                );
                (gains[1 - side] / gains[side], side)
            }
            Rule::Guided if !root.incumbent.is_empty() => {
                let side = usize::from(root.incumbent[variable] > x);
                (-distance(x, side), side)
            }
            Rule::Upward | Rule::Guided => (-distance(x, 1), 1),
        }
    }

    /// Rounds one column after another and solves again, until there is a point or a dead end.
    pub(super) fn dive(&mut self, root: &mut Root, rule: Rule) -> Result<(), Unknown> {
        let (saved, x, start) = (self.simplex.clone(), self.x.clone(), self.domain.mark());
        let (mut used, mut turns, budget) = (Vec::new(), 0, root.work + 2 * root.allowance());
        'dive: while root.work < budget {
            let choices = self.fractional().map(|j| (self.rounding(root, rule, j), j));
            let Some(((_, side), j)) = choices.max_by(|a, b| a.0.0.total_cmp(&b.0.0)) else {
                self.offer(root, &self.x)?;
                break;
            };
            for side in [side, 1 - side] {
                let mark = self.domain.mark();
                self.domain.narrow(j, half(self.x[j].floor(), side));
                used.clear();
                if self.domain.propagate(&self.relaxation, mark, &mut used).is_none()
                    && self.solve(root, root.tie(), 500)? == Ending::Feasible
                {
                    self.read_point();
                    continue 'dive;
                }
                self.domain.undo(mark);
                turns += 1;
                if turns > 20 {
                    break;
                }
            }
            break;
        }
        self.domain.undo(start);
        (self.simplex, self.x) = (saved, x);
        Ok(())
    }

    /// Searches among the points that share the integers on which the last point agrees with the best
    /// one, or without that among its roundings. These are RINS (Danna, Rothberg and Le Pape, 2005) and
    /// RENS (Berthold, 2014).
    pub(super) fn search_around(
        &self,
        root: &mut Root<'a>,
        is_guided: bool,
    ) -> Result<(), Unknown> {
        let (mut bounds, mut fixed) = (root.bounds.clone(), 0);
        for j in self.relaxation.integers() {
            let (x, variable) = (self.x[j], self.relaxation.columns[j]);
            let [lower, upper] = self.relaxation.bounds[j];
            let ends = match root.incumbent.get(variable).filter(|_| is_guided) {
                Some(best) if (best - x).abs() < 0.1 => [*best; 2],
                Some(_) => continue,
                None => [(x + 1e-6).floor(), (x - 1e-6).ceil()],
            };
            let [lower, upper] = ends.map(|end| snap::whole(end.max(lower).min(upper)));
            fixed += usize::from(lower == upper);
            bounds[variable] = Interval::between(lower, upper);
        }
        if 10 * fixed < 3 * self.relaxation.integers().count() {
            return Ok(());
        }
        let relaxation = Relaxation::new(&root.proof.program, &bounds, &self.relaxation.rows);
        root.work += 10 * self.relaxation.crossing.size();
        let simplex =
            Warm::new(&relaxation.program, &Basis::fitted(&relaxation.program, None), root.effort)?;
        Search::new(Subproblem::new(relaxation, simplex), false).run(root, CASES).map(drop)
    }

    /// The next of the heuristics, which take turns during the search.
    pub(super) fn improve(&mut self, root: &mut Root<'a>) -> Result<(), Unknown> {
        root.turn += 1;
        match root.turn % 4 {
            _ if !root.techniques.heuristics || !self.simplex.is_sound() => Ok(()),
            0 | 2 => self.search_around(root, true),
            1 => self.dive(root, Rule::Guided),
            _ => self.dive(root, Rule::Pseudocosts),
        }
    }
}
