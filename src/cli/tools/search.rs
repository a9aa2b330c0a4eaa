//! Searching for proofs from the command line: limits, progress and interrupts.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use crate::cli::layout::{self, Target};
use crate::cli::options::{Changes, duration};
use crate::cli::outcome::{Outcome, Report, Stored};
use crate::cli::{Exit, batch, terminal};
use crate::formats::Format;
use crate::kernel::{Model, Verified};
use crate::model::Diagnostic;
use crate::solver::{Effort, Engine, Progress};

/// The bar that is on the screen.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);
/// Work that is done sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) fn stop_cleanly_on_interrupt() {
    // Without the handler an interrupt still ends the process, and files still stay whole.
    let _ = ctrlc::set_handler(|| {
        let _finished = files::WRITING.write();
        clear();
        terminal::complain("interrupted", "no file is half written");
        std::process::exit(130);
    });
}

fn clear() {
    if let Some(bar) = SHOWN.lock().ok().and_then(|mut shown| shown.take()) {
        bar.finish_and_clear();
    }
}

#[derive(clap::Args)]
pub(super) struct Limits {
    /// Give up on a model after this long, with the outcome `unknown`
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The floating-point simplex that suggests the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: Engine,
}

impl Limits {
    /// Runs `work` on each item in parallel, with its own clock, under one progress bar.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        label: impl Fn(&T) -> String + Sync,
        work: impl Fn(&T, &Effort) -> R + Sync,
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
            let effort = Effort { engine: self.engine, limit, progress };
            let _ = effort.report(String::new);
            let result = work(item, &effort);
            bar.iter().filter(|_| items.len() > 1).for_each(|bar| bar.inc(1));
            result
        });
        clear();
        results
    }

    /// As [`Self::each`], for one piece of work.
    pub(super) fn once<R: Send>(&self, path: &Path, work: impl Fn(&Effort) -> R + Sync) -> R {
        let mut results =
            self.each(&[path], |path| path.display().to_string(), |_, effort| work(effort));
        results.remove(0)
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
    target.model.display().to_string()
}

/// The stored proof where it applies and holds, else a new one.
pub(super) fn obtain<'m>(
    model: &'m Model,
    stored: Option<&Path>,
    effort: &Effort,
) -> Result<Verified<'m>, crate::Unknown> {
    match stored.map(|path| Stored::read(model, path)) {
        Some(Stored::Holds(verified)) => Ok(verified),
        _ => model.prove_with(effort),
    }
}

/// The one model that a command shows.
#[derive(clap::Args)]
pub(super) struct Subject {
    /// The model
    #[arg(value_name = "MODEL")]
    pub(super) path: PathBuf,
    /// Look for its certificate in DIR, not in `proofs`
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    pub(super) limits: Limits,
}

impl Subject {
    pub(super) fn load(&self, format: Option<Format>) -> Result<Model, Diagnostic> {
        let model = Model::load_with(&self.path, &self.changes.overrides(format))?;
        model.warnings().iter().for_each(|warning| terminal::complain("warning", warning));
        Ok(model)
    }

    /// Gives `show` a verified proof, which `refine` may first improve. A model that is unproved,
    /// or not what it expects, has exit code 1.
    pub(super) fn show<'m>(
        &self,
        model: &'m Model,
        refine: impl Fn(Verified<'m>, &Effort) -> Verified<'m> + Sync,
        show: impl FnOnce(&Verified) -> Exit,
    ) -> Exit {
        let target =
            layout::targets(std::slice::from_ref(&self.path), self.proofs.as_deref()).pop();
        let stored = target
            .and_then(|target| target.certificate.ok())
            .filter(|_| !self.changes.overrides(None).change_the_model());
        let proof = self.limits.once(&self.path, |effort| {
            obtain(model, stored.as_deref(), effort).map(|found| refine(found, effort))
        });
        let (mut report, mut code) = (Report::new(&self.path), 0);
        match proof {
            Ok(verified) => {
                report.record(&verified);
                code = show(&verified).map_err(|error| error.locate(&self.path, ""))?;
            }
            Err(unknown) => report.fail(Outcome::Unknown, unknown),
        }
        if report.outcome != Outcome::Proved {
            terminal::complain(
                &report.outcome.to_string(),
                format!("{}: {}", report.path, report.messages.join("; ")),
            );
        }
        Ok(code.max(report.outcome.exit_code()))
    }
}
