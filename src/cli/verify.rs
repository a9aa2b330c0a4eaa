//! `verify`: stored certificates against their models, with no solver.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;
use serde_json::Value;

use super::clock::{CHECKING, Clock};
use super::layout::{self, Target};
use super::options::{Reporting, Selection, duration};
use super::outcome::{Outcome, Report, Stored};
use super::summary::{self, Orphans};
use super::{Exit, batch};
use crate::check::formats::{self, Format};
use crate::check::language::Diagnostic;
use crate::check::program::Sense;
use crate::check::rules::vipr;
use crate::check::{Conclusion, Overrides, Reason, Side};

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
            bail!(Diagnostic::new("there is no such file").locate(file, ""));
        }
        (Some(file), [only]) => only.certificate = only.certificate.clone().map(|_| file.clone()),
        (Some(_), _) => bail!("`--cert` goes with a single model"),
        (None, _) if overrides.change_the_model() => {
            let error =
                Diagnostic::new("the stored certificates are for the models as they are written");
            bail!(error.help("save one with `solve --cert FILE`, and name it here with `--cert`"));
        }
        (None, _) => {}
    }
    let mut reports = batch::parallel(&targets, |target| {
        let clock = Clock::start(Some(arguments.time_limit), Duration::ZERO);
        one(target, &overrides, proofs.as_deref(), &clock)
    });
    summary::finish(&mut reports, &Orphans::default(), &arguments.reporting)
}

fn one(target: &Target, overrides: &Overrides, proofs: Option<&Path>, clock: &Clock) -> Report {
    if formats::has_extension(&target.model, "vipr") {
        let path = target.model.clone();
        let (report, _) = batch::in_time(&target.model, clock, move |draft| {
            draft.report.kind = Some("vipr".into());
            draft.enter(CHECKING);
            Ok(derivation(&path, &mut draft.report)?)
        });
        return report;
    }
    let remedy = batch::remedy(&target.model, proofs);
    let (report, _) = batch::examine(target, overrides, clock, move |model, certificate, draft| {
        draft.enter(CHECKING);
        let report = &mut draft.report;
        match Stored::read(model, certificate) {
            Stored::Holds(verified) => report.record(&verified),
            Stored::Fails(outcome, why) => {
                report.fail_unproved(outcome, format!("{why}; {remedy}"))
            }
            Stored::Missing => report.fail_unproved(
                Outcome::Stale,
                format!("{} is missing; {remedy}", layout::shown(certificate)),
            ),
        }
        Ok(())
    });
    report
}

/// A VIPR file holds its own model.
fn derivation(path: &Path, report: &mut Report) -> Result<(), Diagnostic> {
    match vipr::verify(path)? {
        Ok(claim) => {
            report.outcome = Outcome::Proved;
            report.statements.push(claim.to_string());
            if let Ok(Value::Object(fields)) = serde_json::to_value(&claim) {
                let word =
                    |(name, value): (String, Value)| Some((name, value.as_str()?.to_owned()));
                report.results = fields.into_iter().filter_map(word).collect();
            }
            report.findings = optimum(&claim).headlines("lp");
            if claim.is_empty() {
                report.fail(Outcome::Unknown, "the file claims no bound");
            }
        }
        Err(rejection) if rejection.reason == Reason::Limit => {
            report.fail(Outcome::Unknown, rejection)
        }
        Err(rejection) => report.fail(Outcome::Rejected, rejection),
    }
    Ok(())
}

/// The claim of a VIPR file, as the results that a model of kind `lp` would have.
fn optimum(claim: &vipr::Claim) -> Conclusion {
    let (none, side) = (
        Conclusion::default(),
        if claim.sense == Sense::Minimize { Side::Lower } else { Side::Upper },
    );
    match (claim.status, &claim.lower) {
        ("optimal", Some(value)) => none.bound("value", side, value).attained("value"),
        ("range", _) => {
            let ends = [("value_at_least", &claim.lower), ("value_at_most", &claim.upper)];
            let ends = ends.into_iter().filter_map(|(key, end)| Some((key, end.as_ref()?)));
            ends.fold(none, |all, (key, end)| all.result(key, end))
        }
        (status, _) => none.result("status", status),
    }
}
