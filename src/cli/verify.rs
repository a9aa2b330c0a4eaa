//! `verify`: stored certificates against their models, with no solver.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use serde_json::Value;

use super::batch::{self, STACK};
use super::layout::{self, Target};
use super::options::{Reporting, Selection, duration};
use super::outcome::{Outcome, Report, Stored};
use super::summary::{self, Orphans};
use super::{Exit, terminal};
use crate::formats::{self, Format};
use crate::kernel::vipr;
use crate::kinds::Overrides;
use crate::model::Diagnostic;

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert verify                            all that is in models/, against proofs/
  boundcert verify problem.mps --cert c.json  what `solve --cert` saved
  boundcert verify proof.vipr                 another solver's certificate";

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// The certificate, for a single model
    #[arg(long, value_name = "FILE")]
    cert: Option<PathBuf>,
    /// The format of an LP or MPS file, where it is in doubt
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Give up on a model after this long, with the outcome `unknown`
    #[arg(long, value_name = "SECONDS", value_parser = duration, default_value = "60")]
    time_limit: Duration,
    #[command(flatten)]
    reporting: Reporting,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let Selection { paths, proofs, changes } = &arguments.selection;
    let overrides = changes.overrides(arguments.format);
    let mut targets = layout::targets(paths, proofs.as_deref());
    match (&arguments.cert, &mut targets[..]) {
        (Some(file), _) if !file.exists() => {
            return Err(Diagnostic::new("there is no such file").locate(file, ""));
        }
        (Some(file), [only]) => only.certificate = only.certificate.clone().map(|_| file.clone()),
        (Some(_), _) => return Err(Diagnostic::new("`--cert` goes with a single model")),
        (None, _) if overrides.change_the_model() => {
            let error =
                Diagnostic::new("the stored certificates are for the models as they are written");
            return Err(
                error.help("save one with `solve --cert FILE`, and name it here with `--cert`")
            );
        }
        (None, _) => {}
    }
    let reports = batch::parallel(&targets, |target| {
        let (owned, overrides, proofs) = (target.clone(), overrides.clone(), proofs.clone());
        in_time(arguments.time_limit, &target.model, move || {
            one(&owned, &overrides, proofs.as_deref())
        })
    });
    summary::finish(&reports, &Orphans::default(), &arguments.reporting)
}

/// Runs `job` on a thread that is left behind if it takes too long. Exact arithmetic on a
/// hostile certificate has no useful bound on its time, and the checker stays free of clocks.
fn in_time(limit: Duration, path: &Path, job: impl FnOnce() -> Report + Send + 'static) -> Report {
    let (sender, receiver) = channel();
    let _ = std::thread::Builder::new().stack_size(STACK).spawn(move || drop(sender.send(job())));
    receiver.recv_timeout(limit).unwrap_or_else(|error| {
        let mut report = Report::new(path);
        match error {
            RecvTimeoutError::Timeout => report.fail(
                Outcome::Unknown,
                format!("not checked within {limit:?}: raise `--time-limit`"),
            ),
            RecvTimeoutError::Disconnected => {
                report.fail(Outcome::Error, "no thread could be started")
            }
        }
        report
    })
}

fn one(target: &Target, overrides: &Overrides, proofs: Option<&Path>) -> Report {
    if formats::has_extension(&target.model, "vipr") {
        return derivation(&target.model);
    }
    batch::examine(target, overrides, |model, certificate, report| {
        let remedy = batch::remedy(&target.model, proofs);
        match Stored::read(model, certificate) {
            Stored::Holds(verified) => report.record(&verified),
            Stored::Fails(outcome, why) => {
                report.fail_unproved(outcome, format!("{why}; {remedy}"))
            }
            Stored::Missing => report.fail_unproved(
                Outcome::Stale,
                format!("{} is missing; {remedy}", certificate.display()),
            ),
        }
        Ok(())
    })
}

/// A VIPR file holds its own model.
fn derivation(path: &Path) -> Report {
    let mut report = Report { kind: Some("vipr".into()), ..Report::new(path) };
    match terminal::contain(|| vipr::verify(path)).and_then(|read| read) {
        Ok(Ok(claim)) => {
            report.outcome = Outcome::Proved;
            report.statements.push(claim.to_string());
            if let Ok(Value::Object(fields)) = serde_json::to_value(&claim) {
                let word =
                    |(name, value): (String, Value)| Some((name, value.as_str()?.to_owned()));
                report.results = fields.into_iter().filter_map(word).collect();
            }
            if claim.is_empty() {
                report.fail(Outcome::Unknown, "the file claims no bound");
            }
        }
        Ok(Err(rejection)) if rejection.rule() == "limit" => {
            report.fail(Outcome::Unknown, rejection)
        }
        Ok(Err(rejection)) => report.fail(Outcome::Rejected, rejection),
        Err(error) => report.fail(Outcome::Error, error),
    }
    report
}
