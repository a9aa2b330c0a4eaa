//! Which column to split on: reliability branching (Achterberg, Koch and Martin, *Branching rules
//! revisited*, 2005).

use super::Root;
use super::subproblem::Subproblem;
use crate::check::rules::cases::Case;
use crate::solver::Unknown;
use crate::solver::float::Ending;

/// A column's pseudocosts are believed after this many splits on it have been solved.
const RELIABLE: f64 = 4.0;
/// The trials in a row that may fail to find a better split.
const LOOKAHEAD: usize = 8;
const TRIAL_PIVOTS: usize = 40;

/// The sum and the count of what the bound has gained for each unit that a column was pushed one way.
#[derive(Clone, Copy, Default)]
struct Gains(f64, f64);

pub(super) struct Pseudocosts {
    /// By variable of the whole program: down, and up.
    own: Vec<[Gains; 2]>,
    all: Gains,
    /// The same for the number of bounds that propagation has narrowed, which decides where no split gains.
    inferred: Vec<[Gains; 2]>,
}

impl Pseudocosts {
    pub(super) fn new(variables: usize) -> Self {
        let own = vec![Default::default(); variables];
        Self { inferred: own.clone(), own, all: Gains(1e-9, 1e-9) }
    }

    pub(super) fn record(&mut self, variable: usize, side: usize, rate: f64) {
        for gains in [&mut self.own[variable][side], &mut self.all] {
            *gains = Gains(gains.0 + rate.max(0.0), gains.1 + 1.0);
        }
    }

    pub(super) fn infer(&mut self, variable: usize, side: usize, changes: usize) {
        let gains = &mut self.inferred[variable][side];
        *gains = Gains(gains.0 + changes as f64, gains.1 + 1.0);
    }

    /// What each side of a split at `x` is expected to gain.
    pub(super) fn gains(&self, variable: usize, x: f64) -> [f64; 2] {
        [0, 1].map(|side| {
            let Gains(sum, count) =
                Some(self.own[variable][side]).filter(|own| own.1 > 0.0).unwrap_or(self.all);
            sum / count * distance(x, side)
        })
    }

    fn is_reliable(&self, variable: usize) -> bool {
        self.own[variable].iter().all(|gains| gains.1 >= RELIABLE)
    }

    /// A split is as good as the product of what its two sides gain.
    fn score(&self, variable: usize, gains: [f64; 2]) -> f64 {
        let least = 0.01 * self.all.0 / self.all.1 + 1e-12;
        let inferred = self.inferred[variable].map(|Gains(sum, count)| (sum + 1.0) / (count + 1.0));
        gains[0].max(least) * gains[1].max(least) * (inferred[0] * inferred[1]).powf(0.02)
    }
}

/// How far `x` is from the integer below it, or above.
pub(super) fn distance(x: f64, side: usize) -> f64 {
    [x - x.floor(), x.floor() + 1.0 - x][side]
}

/// The bounds that one side of a split after the integer `at` asks for.
pub(super) fn half(at: f64, side: usize) -> [f64; 2] {
    [[-f64::INFINITY, at], [at + 1.0, f64::INFINITY]][side]
}

pub(super) struct Split {
    pub(super) column: usize,
    pub(super) at: f64,
    /// What the trial of each side has gained.
    pub(super) gains: [f64; 2],
    /// The subtree of each side that a trial has closed.
    pub(super) closed: [Option<Vec<Case>>; 2],
}

impl Split {
    pub(super) fn new(column: usize, at: f64) -> Self {
        Self { column, at, gains: [0.0; 2], closed: [None, None] }
    }
}

impl Subproblem<'_> {
    /// The best split of the last point, if that is fractional.
    pub(super) fn choose(
        &mut self,
        root: &mut Root,
        may_try: bool,
    ) -> Result<Option<Split>, Unknown> {
        let expected = |j: usize| root.pseudocosts.gains(self.relaxation.columns[j], self.x[j]);
        let scored = self
            .fractional()
            .map(|j| (root.pseudocosts.score(self.relaxation.columns[j], expected(j)), j));
        let mut candidates = Vec::from_iter(scored);
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut best, mut merit, mut idle) = (None, -1.0, 0);
        for (mut score, j) in candidates {
            let mut split = Split::new(j, self.x[j].floor());
            if may_try && !root.pseudocosts.is_reliable(self.relaxation.columns[j]) {
                self.try_out(root, &mut split)?;
                if split.closed.iter().any(Option::is_some) {
                    return Ok(Some(split));
                }
                (score, idle) =
                    (root.pseudocosts.score(self.relaxation.columns[j], split.gains), idle + 1);
            }
            if score > merit {
                (best, merit, idle) = (Some(split), score, 0);
            } else if idle >= LOOKAHEAD {
                break;
            }
        }
        Ok(best)
    }

    fn try_out(&mut self, root: &mut Root, split: &mut Split) -> Result<(), Unknown> {
        let (cost, mark, j) = (self.cost(), self.domain.mark(), split.column);
        for side in [1, 0] {
            let mut used = Vec::new();
            self.domain.narrow(j, half(split.at, side));
            let propagate = || self.domain.propagate(&self.relaxation, mark, &mut used);
            let leaf = match root.techniques.propagation.then(propagate).flatten() {
                Some(conflict) => Some(Case::Empty(conflict.sum(&self.relaxation))),
                None => {
                    let saved = self.simplex.clone();
                    let ending = self.solve(root, root.early_cutoff(), TRIAL_PIVOTS)?;
                    if !matches!(ending, Ending::Infeasible(_)) && self.simplex.is_sound() {
                        split.gains[side] = (self.cost() - cost).max(0.0);
                        let rate = split.gains[side] / distance(self.x[j], side);
                        root.pseudocosts.record(self.relaxation.columns[j], side, rate);
                    }
                    let leaf = self.leaf(root, ending);
                    self.simplex = saved;
                    leaf
                }
            };
            root.pseudocosts.infer(self.relaxation.columns[j], side, self.domain.mark() - mark);
            self.domain.undo(mark);
            if let Some(leaf) = leaf {
                let steps = used.iter().map(|end| Case::Tighten(end.sum(&self.relaxation)));
                split.closed[side] = Some(steps.chain([leaf]).collect());
                break;
            }
        }
        Ok(())
    }
}
