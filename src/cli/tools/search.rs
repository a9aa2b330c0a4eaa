//! Searching for proofs from the command line: limits, progress and interrupts.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use crate::check::formats::Format;
use crate::check::{Model, Overrides, Verified};
use crate::cli::clock::{Clock, Stop};
use crate::cli::layout::{self, Target};
use crate::cli::options::{Changes, duration};
use crate::cli::outcome::{Outcome, Stored};
use crate::cli::{Exit, batch, terminal};
use crate::solver::{Cause, Effort, Engine, Progress, Unknown};

/// The bar that is on the screen.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Work that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);
/// How long past the time limit a search has to stop by itself, with the bounds that it reached.
const GRACE: Duration = Duration::from_millis(250);

pub(super) const SEARCHING: &str = "in finding and checking a proof";
pub(super) const PLAYING: &str = "in play";
pub(super) const WRITING: &str = "in preparing the output";

impl From<Unknown> for Stop {
    fn from(unknown: Unknown) -> Self {
        match unknown.1 {
            Cause::Open => Self::Unproved(Outcome::Unknown, unknown.to_string()),
            Cause::Refuted => Self::Unproved(Outcome::Refuted, unknown.to_string()),
            Cause::Input(error) => Self::Error(error),
        }
    }
}

pub(super) fn stop_cleanly_on_interrupt() {
    // Without the handler an interrupt still ends the process, and files still stay whole.
    let _ = ctrlc::set_handler(|| {
        let _finished = files::WRITING.write();
        clear();
        terminal::complain("interrupted", "no file is half written");
        std::process::exit(130);
    });
}

/// Takes the progress bar off the screen.
pub(super) fn clear() {
    if let Some(bar) = SHOWN.lock().ok().and_then(|mut shown| shown.take()) {
        bar.finish_and_clear();
    }
}

#[derive(Clone, clap::Args)]
pub(super) struct Limits {
    /// Give up on a model after this long, with the outcome `unknown`
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The floating-point simplex that suggests the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: Engine,
}

impl Limits {
    /// Runs `work` on each item in parallel, under one progress bar. Each has its own clock, on
    /// which `work` must run whatever may take long.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        label: impl Fn(&T) -> String + Sync,
        work: impl Fn(&T, &Clock, Effort) -> R + Sync,
    ) -> Vec<R> {
        let (start, bar) =
            (Instant::now(), std::io::stderr().is_terminal().then(|| bar(items.len())));
        let results = batch::parallel(items, |item| {
            let progress = bar.clone().map(|bar| {
                let (label, last) = (terminal::tame(label(item)), Mutex::new(start + PATIENCE));
                Arc::new(move |line: &str| {
                    if let Ok(mut last) = last.try_lock()
                        && last.elapsed() > Duration::from_millis(80)
                    {
                        *last = Instant::now();
                        bar.set_message(format!("{label}  {line}"));
                    }
                }) as Progress
            });
            let limit = self.time_limit.map(|limit| (Instant::now(), limit));
            let effort = Effort { engine: self.engine, limit, progress, ..Effort::default() };
            let _ = effort.report(String::new);
            let result = work(item, &Clock::start(self.time_limit, GRACE), effort);
            bar.iter().filter(|_| items.len() > 1).for_each(|bar| bar.inc(1));
            result
        });
        clear();
        results
    }

    /// Loads one model, shows its warnings and gives it to `work`, all within the time limit.
    pub(super) fn with_model<T: Send + 'static>(
        &self,
        path: &Path,
        overrides: &Overrides,
        work: impl FnOnce(&Model, &Clock, &Effort) -> Result<T, Stop> + Clone + Send + Sync + 'static,
    ) -> Result<T, Stop> {
        let run = |path: &&Path, clock: &Clock, effort| {
            let (path, overrides) = (path.to_path_buf(), overrides.clone());
            let (work, shared) = (work.clone(), clock.clone());
            clock.run(move || {
                let model = Model::load_with(&path, &overrides)?;
                model.warnings().iter().for_each(|warning| terminal::complain("warning", warning));
                shared.enter(SEARCHING);
                work(&model, &shared, &effort)
            })
        };
        self.each(&[path], |path| layout::shown(path), run).remove(0).map_err(|stop| match stop {
            Stop::Error(error) => error.locate(path, "").into(),
            unknown => unknown,
        })
    }
}

fn bar(length: usize) -> ProgressBar {
    let template =
        if length > 1 { "{bar:24} {pos}/{len} {elapsed} {msg}" } else { "{elapsed} {msg}" };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(length as u64).with_style(style);
    if let Ok(mut shown) = SHOWN.lock() {
        *shown = Some(bar.clone());
    }
    bar
}

pub(super) fn label(target: &Target) -> String {
    layout::shown(&target.model)
}

/// The stored proof where it applies and holds, else a new one.
fn obtain<'m>(
    model: &'m Model,
    stored: Option<&Path>,
    effort: &Effort,
) -> Result<Verified<'m>, Unknown> {
    match stored.map(|path| Stored::read(model, path)) {
        Some(Stored::Holds(verified)) => Ok(*verified),
        _ => model.prove_with(effort),
    }
}

/// The one model that a command shows.
#[derive(Clone, clap::Args)]
pub(super) struct Subject {
    /// The model
    #[arg(value_name = "MODEL")]
    pub(super) path: PathBuf,
    /// Look for its certificate in DIR, not in `proofs`
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    pub(super) changes: Changes,
    #[command(flatten)]
    limits: Limits,
    #[arg(skip)]
    single: bool,
}

impl Subject {
    /// Of a model with `for_all`, only the instance under `params`.
    pub(super) fn instance(&self) -> Self {
        Self { single: true, ..self.clone() }
    }

    /// Gives the model to `render`, within the time limit, and the result to `deliver`.
    pub(super) fn show_model<T: Send + 'static>(
        &self,
        format: Option<Format>,
        render: impl FnOnce(&Model, &Clock, &Effort) -> Result<T, Stop> + Clone + Send + Sync + 'static,
        deliver: impl FnOnce(T) -> Exit,
    ) -> Exit {
        match self.limits.with_model(
            &self.path,
            &Overrides { single: self.single, ..self.changes.overrides(format) },
            render,
        ) {
            Ok(output) => deliver(output),
            Err(Stop::Error(error)) => Err(error.into()),
            Err(Stop::Unproved(outcome, why)) => Ok(self.complain(outcome, &why)),
        }
    }

    /// As [`Self::show_model`], with a verified proof, a `short` one on request. A model that is
    /// unproved, or not what it expects, has exit code 1.
    pub(super) fn show<T: Send + 'static>(
        &self,
        format: Option<Format>,
        short: bool,
        render: impl FnOnce(&Verified, &Clock, &Effort) -> Result<T, Stop>
        + Clone
        + Send
        + Sync
        + 'static,
        deliver: impl FnOnce(T) -> Exit,
    ) -> Exit {
        let target =
            layout::targets(std::slice::from_ref(&self.path), self.proofs.as_deref()).pop();
        let stored = target
            .and_then(|target| target.certificate.ok())
            .filter(|_| !self.changes.overrides(None).change_the_model());
        let mut report = batch::blank(&self.path);
        let prove = move |model: &Model, clock: &Clock, effort: &Effort| {
            let found = obtain(model, stored.as_deref(), effort)?;
            let verified = if short { found.shortened(effort) } else { found };
            report.record(&verified);
            clock.enter(WRITING);
            Ok((render(&verified, clock, effort)?, report))
        };
        self.show_model(format, prove, |(output, report)| {
            let code = deliver(output)?;
            report.warnings.iter().for_each(|warning| terminal::complain("warning", warning));
            Ok(match report.outcome {
                Outcome::Proved => code,
                outcome => code.max(self.complain(outcome, &report.messages.join("; "))),
            })
        })
    }

    /// Says why the model is not proved, and returns the exit code.
    fn complain(&self, outcome: Outcome, why: &str) -> u8 {
        terminal::complain(&outcome.to_string(), format!("{}: {why}", layout::shown(&self.path)));
        outcome.exit_code()
    }
}
