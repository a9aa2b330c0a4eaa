//! What a search may spend, and how it reports progress and gives up.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use num_traits::Signed;

use crate::check::exact::Vector;
use crate::check::language::Diagnostic;
use crate::check::program::Program;
use crate::check::rules::linear;

/// Why the prover has no answer: its method is inconclusive, it reached a limit, or it met a fault
/// of the model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unknown(String, pub(crate) Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Open,
    /// The proof that the model brings along does not hold.
    Refuted,
    Input(Diagnostic),
}

impl Unknown {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into(), Cause::Open)
    }

    pub(crate) fn refuted(reason: impl Into<String>) -> Self {
        Self(reason.into(), Cause::Refuted)
    }

    pub(crate) fn input(error: Diagnostic) -> Self {
        Self(error.to_string(), Cause::Input(error))
    }

    /// Adds what was `reached`, if the search was cut short.
    pub(crate) fn having(self, reached: Option<String>) -> Self {
        match reached.filter(|_| self.1 == Cause::Open) {
            Some(reached) => Self::new(format!("{self}; {reached}")),
            None => self,
        }
    }
}

/// Which floating-point simplex suggests the answer. The answer is exact with either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Engine {
    /// boundcert's own sparse simplex
    #[default]
    Tuned,
    /// A hint from good_lp's minilp, then exact pivots
    Minilp,
}

/// Shows one line of progress.
pub(crate) type Progress = Arc<dyn Fn(&str) + Send + Sync>;

/// The settings of one proof search. The default has no time limit and shows nothing.
#[derive(Clone, Default)]
pub(crate) struct Effort {
    pub(crate) engine: Engine,
    /// When the search began, and how long it may take.
    pub(crate) limit: Option<(Instant, Duration)>,
    pub(crate) progress: Option<Progress>,
    /// What has cut a search short. A witness cannot say that.
    pub(crate) interruption: Arc<OnceLock<Unknown>>,
}

impl Effort {
    /// Fails once the time limit has passed. A search calls this every few milliseconds.
    pub(crate) fn check(&self) -> Result<(), Unknown> {
        self.check_ahead(Duration::ZERO)
    }

    fn check_ahead(&self, ahead: Duration) -> Result<(), Unknown> {
        match self.limit {
            Some((start, limit)) if start.elapsed() + ahead >= limit => {
                Err(Unknown::new(format!("the time limit of {limit:?} was reached")))
            }
            _ => Ok(()),
        }
    }

    /// Says why a search has handed over bounds in the place of an answer.
    pub(crate) fn exhausted(&self) -> Unknown {
        self.interruption
            .get()
            .cloned()
            .unwrap_or_else(|| Unknown::new("the search reached a limit"))
    }

    /// As [`Self::check`], and shows `line` if anybody is watching.
    pub(crate) fn report(&self, line: impl FnOnce() -> String) -> Result<(), Unknown> {
        if let Some(progress) = &self.progress {
            progress(&line());
        }
        self.check()
    }
}

/// The clock of a search that has to stop early enough for its proof to be checked in time.
pub(super) struct Reserve<'a> {
    effort: &'a Effort,
    /// About how long it takes to write and check one multiplier.
    pace: Duration,
}

impl<'a> Reserve<'a> {
    /// Takes its pace from the time that the checker needs to add up the rows of `program` that `dual` uses.
    pub(super) fn new(effort: &'a Effort, program: &Program, dual: &Vector) -> Self {
        let signs = Vector::new(dual.numerators().iter().map(|(i, y)| (*i, y.signum())), 1.into());
        let time = |_| {
            let start = Instant::now();
            drop(linear::bound(program, &[], &program.objective, &signs));
            start.elapsed()
        };
        let sample = effort.limit.and_then(|_| (0..4).map(time).min()).unwrap_or_default();
        let rows = signs.numerators().len() + 1;
        let terms =
            signs.numerators().iter().map(|(i, _)| program.rows[*i].terms.len()).sum::<usize>()
                + program.objective.terms.len();
        // Naming a multiplier and finding its row again cost as much as this many terms.
        let each = (terms + 12 * rows) as f64 / (terms + 20) as f64 / rows as f64;
        Self { effort, pace: sample.mul_f64(1.5 * each) }
    }

    /// As [`Effort::report`], for a proof that has so many multipliers by now.
    pub(super) fn report(
        &self,
        entries: usize,
        line: impl FnOnce() -> String,
    ) -> Result<(), Unknown> {
        self.effort.report(line)?;
        let margin = self.effort.limit.map_or(Duration::ZERO, |(_, limit)| limit / 50);
        self.effort.check_ahead(margin + self.pace.mul_f64(entries as f64))
    }

    /// How many multipliers there is time to check, to write and to read back.
    pub(super) fn affordable(&self) -> usize {
        let Some((start, limit)) = self.effort.limit else { return 100_000 };
        let left = limit.saturating_sub(start.elapsed()).as_secs_f64() + 0.05;
        (left / (6.0 * self.pace.as_secs_f64())).min(1e6) as usize
    }
}
