//! Running a job over many models, side by side. One bad model does not stop the others.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::layout::Target;
use super::outcome::{Outcome, Report};
use super::terminal;
use crate::kernel::Model;
use crate::kinds::Overrides;
use crate::model::Diagnostic;

/// Game searches recurse as deep as a game is long.
pub(super) const STACK: usize = 64 << 20;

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
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results = std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, worker).ok();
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

/// Loads the model of `target`, and gives it to `job` with the path of its certificate.
pub(super) fn examine(
    target: &Target,
    overrides: &Overrides,
    job: impl FnOnce(&Model, &Path, &mut Report) -> Result<(), Diagnostic>,
) -> Report {
    let mut report = Report::new(&target.model);
    let done = terminal::contain(|| {
        let certificate = target.certificate.clone()?;
        let model = Model::load_with(&target.model, overrides)?;
        report.describe(&model);
        if overrides.change_the_model() {
            // A title often states the result, and that may now be another.
            report.title = None;
        }
        job(&model, &certificate, &mut report)
    });
    if let Err(error) = done.and_then(|done| done) {
        report.fail(Outcome::Error, error.locate(&target.model, ""));
    }
    report
}

/// What to run to get a good certificate.
pub(super) fn remedy(model: &Path, proofs: Option<&Path>) -> String {
    let quoted = |path: &Path| match path.display().to_string() {
        plain if plain.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) => plain,
        odd => format!("'{}'", odd.replace('\'', r"'\''")),
    };
    let proofs = proofs.map_or(String::new(), |folder| format!(" --proofs {}", quoted(folder)));
    format!("run `boundcert prove {}{proofs}`", quoted(model))
}
