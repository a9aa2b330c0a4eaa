//! Running a job over many models, side by side. One bad model does not stop the others.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};

use super::clock::{self, Clock, Stop};
use super::layout::{Target, quoted, shown};
use super::outcome::{Outcome, Report};
use crate::check::{Model, Overrides};

/// `work` on each item, on as many threads as there are cores, with the results in order.
///
/// Each thread finishes one item before it takes the next. Under work stealing, a solver that
/// waits for its other half could start a second model while the clock of the first runs on.
pub(super) fn parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&k| k < items.len());
        std::iter::from_fn(take).map(|k| (k, work(&items[k]))).collect::<Vec<_>>()
    };
    let threads = clock::cores().min(items.len());
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        let workers: Vec<_> = (0..threads).filter_map(spawn).collect();
        let done = workers.into_iter().flat_map(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        done.collect::<Vec<_>>()
    });
    // Whatever is left, if no thread could be started.
    results.extend(worker());
    results.sort_by_key(|(k, _)| *k);
    results.into_iter().map(|(_, result)| result).collect()
}

/// The report on a model, while the work on it goes on.
pub(super) struct Draft {
    pub(super) report: Report,
    pub(super) clock: Clock,
    copies: Sender<Report>,
}

impl Draft {
    /// Begins a phase. If the time runs out in it, the report stays as it is now, and says so.
    pub(super) fn enter(&self, phase: &'static str) {
        drop(self.copies.send(self.report.clone()));
        self.clock.enter(phase);
    }
}

/// The report that `job` writes on the file at `path` within the time of `clock`, and its result.
pub(super) fn in_time<T: Send + 'static>(
    path: &Path,
    clock: &Clock,
    job: impl FnOnce(&mut Draft) -> Result<T, Stop> + Send + 'static,
) -> (Report, Option<T>) {
    let (blank, (copies, received)) = (blank(path), channel());
    let mut draft = Draft { report: blank.clone(), clock: clock.clone(), copies };
    let done = clock.run(move || {
        let result = job(&mut draft);
        Ok((draft.report, result))
    });
    let (mut report, result) =
        done.unwrap_or_else(|stop| (received.try_iter().last().unwrap_or(blank), Err(stop)));
    let result = result.map_err(|stop| match stop {
        Stop::Unproved(outcome, why) => report.fail(outcome, why),
        Stop::Error(error) => report.fail(Outcome::Error, error.locate(path, "")),
    });
    (report, result.ok())
}

pub(super) fn blank(path: &Path) -> Report {
    let mut report = Report::new(path);
    report.path = shown(path);
    report
}

/// As [`in_time`], for a `job` that takes the model of `target` and the path of its certificate.
pub(super) fn examine<T: Send + 'static>(
    target: &Target,
    overrides: &Overrides,
    clock: &Clock,
    job: impl FnOnce(&Model, &Path, &mut Draft) -> Result<T, Stop> + Send + 'static,
) -> (Report, Option<T>) {
    let (Target { model, certificate }, overrides) = (target.clone(), overrides.clone());
    in_time(&target.model, clock, move |draft| {
        let certificate = certificate?;
        let model = Model::load_with(&model, &overrides)?;
        draft.report.describe(&model);
        job(&model, &certificate, draft)
    })
}

/// What to run to get a good certificate.
pub(super) fn remedy(model: &Path, proofs: Option<&Path>) -> String {
    let proofs = proofs.map_or(String::new(), |folder| format!(" --proofs {}", quoted(folder)));
    format!("run `boundcert prove {}{proofs}`", quoted(model))
}
