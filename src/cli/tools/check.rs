//! `check`: prove, verify, play and compare. It writes no certificate.

use std::path::{Path, PathBuf};

use super::search::{self, Limits};
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Play, Report, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, batch, layout};
use crate::kernel::Verified;
use crate::model::Diagnostic;
use crate::present::{Arena, PlayOptions, Record};
use crate::render::plain;

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert check                           all that is in models/
  boundcert check --locked                  in CI: every certificate must be stored, too
  boundcert check models/a.yaml -p M=128    another value of a parameter
  boundcert check --shard 2/4 --junit r.xml a quarter of the models, with a report for CI";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Also fail on a missing certificate, and on one whose model is gone
    #[arg(long)]
    locked: bool,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Check only the I-th of N shares of the models, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: (usize, usize),
    /// Write the outcomes as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    reporting: Reporting,
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let parts = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
    parts
        .filter(|&(i, n)| (1..=n).contains(&i))
        .ok_or_else(|| "expected I/N with I from 1 to N, such as 2/4".into())
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let (Selection { paths, proofs, changes }, (share, shares)) =
        (&arguments.selection, arguments.shard);
    let (overrides, proofs) = (changes.overrides(None), proofs.as_deref());
    let targets: Vec<_> =
        layout::targets(paths, proofs).into_iter().skip(share - 1).step_by(shares).collect();
    let reports = arguments.limits.each(&targets, search::label, |target, effort| {
        batch::examine(target, &overrides, |model, certificate, report| {
            let fresh = model.prove_with(effort);
            match &fresh {
                Ok(verified) => drop(assess(
                    verified,
                    PlayOptions { seed: arguments.seed, ..PlayOptions::default() },
                    report,
                )?),
                Err(unknown) => report.fail(Outcome::Unknown, unknown),
            }
            if !overrides.change_the_model() {
                let remedy = batch::remedy(&target.model, proofs);
                compare(
                    Stored::read(model, certificate),
                    fresh.as_ref().ok(),
                    certificate,
                    &remedy,
                    arguments.locked,
                    report,
                );
            }
            Ok(())
        })
    });
    let paths = if share == 1 { layout::orphans(paths, proofs) } else { Vec::new() };
    let orphans = Orphans { paths, fail: arguments.locked };
    let code = summary::finish(&reports, &orphans, &arguments.reporting);
    if let Some(file) = &arguments.junit {
        super::files::write(file, &super::junit::document(&reports, &orphans))?;
    }
    code
}

/// Records a proof in `report`, with its summary and its games.
pub(super) fn assess(
    verified: &Verified,
    options: PlayOptions,
    report: &mut Report,
) -> Result<Record, Diagnostic> {
    report.record(verified);
    report.details = plain::document(&verified.summary());
    let mut arena = Arena::new(options, None);
    verified.play(&mut arena)?;
    let Record { games, violations, headline, .. } = &arena.record;
    report.play = Play { games: *games, violations: violations.len(), headline: headline.clone() };
    for violation in violations.iter().take(5) {
        report.fail(Outcome::Refuted, format!("beaten in play: {violation}"));
    }
    Ok(arena.record)
}

/// Holds the stored certificate against the `fresh` proof.
pub(super) fn compare(
    stored: Stored,
    fresh: Option<&Verified>,
    path: &Path,
    remedy: &str,
    locked: bool,
    report: &mut Report,
) {
    let path = path.display();
    match (stored, fresh) {
        (Stored::Holds(stored), Some(fresh)) if !stored.has_results_of(fresh) => {
            report.fail(Outcome::Stale, format!("{path} holds, but has other results; {remedy}"));
        }
        (Stored::Holds(_), None) => {
            report.messages.push(format!("{path} still holds, as `boundcert verify` shows"))
        }
        (Stored::Holds(_), Some(_)) | (Stored::Missing, None) => {}
        (Stored::Fails(outcome, why), _) => report.fail(outcome, format!("{why}; {remedy}")),
        (Stored::Missing, Some(_)) => {
            report.fail(
                if locked { Outcome::Stale } else { Outcome::Proved },
                format!("{path} is missing; {remedy}"),
            );
        }
    }
}
