//! `check`: prove, verify, play and compare. It writes no certificate.

use std::path::{Path, PathBuf};

use super::search::{self, Limits, PLAYING, SEARCHING, WRITING};
use crate::check::Verified;
use crate::cli::batch::{self, Draft};
use crate::cli::clock::{CHECKING, Stop};
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Play, Report, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, layout};
use crate::play::{Arena, PlayOptions, Record};
use crate::render::plain;
use crate::solver::{Cause, Effort, Unknown};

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
    let (seed, locked, unchanged) =
        (arguments.seed, arguments.locked, !overrides.change_the_model());
    let mut reports = arguments.limits.each(&targets, search::label, |target, clock, effort| {
        let (remedy, options) =
            (batch::remedy(&target.model, proofs), PlayOptions { seed, ..PlayOptions::default() });
        let (report, _) = batch::examine(target, &overrides, clock, move |model, path, draft| {
            draft.report.size = model.size();
            draft.enter(CHECKING);
            let stored = unchanged.then(|| Stored::read(model, path));
            draft.enter(SEARCHING);
            let mut note = |note: &str| draft.report.messages.push(note.into());
            let (fresh, stored) = match stored {
                Some(Stored::Holds(stored)) if suffices(&stored) => {
                    note("the stored bounds are what the model expects, so there is no new search");
                    (Ok(*stored), None)
                }
                stored => match (model.prove_with(&effort), stored) {
                    (fresh, Some(Stored::Holds(stored))) if goes_further(&stored, &fresh) => {
                        note("the search is inconclusive, and the stored certificate holds");
                        (Ok(*stored), None)
                    }
                    both => both,
                },
            };
            draft.enter(CHECKING);
            match &fresh {
                Ok(verified) => draft.report.record(verified),
                Err(unknown) => match unknown.clone().into() {
                    Stop::Unproved(outcome, why) => draft.report.fail(outcome, why),
                    error => return Err(error),
                },
            }
            if let Some(stored) = stored {
                compare(stored, fresh.as_ref().ok(), path, &remedy, locked, &mut draft.report);
            }
            fresh.iter().try_for_each(|verified| {
                assess(verified, options.clone(), &effort, draft).map(drop)
            })
        });
        report
    });
    let paths = if share == 1 { super::stored::orphans(paths, proofs) } else { Vec::new() };
    let orphans = Orphans { paths, fail: arguments.locked };
    let code = summary::finish(&mut reports, &orphans, &arguments.reporting);
    if let Some(file) = &arguments.junit {
        super::files::write(file, &super::junit::document(&reports, &orphans))?;
    }
    code
}

/// Whether the search is inconclusive, and the `stored` proof leaves less open.
pub(super) fn goes_further(stored: &Verified, fresh: &Result<Verified, Unknown>) -> bool {
    let gaps = |verified: &Verified| {
        let conclusion = verified.conclusion();
        (conclusion.remainder.and_then(|name| verified.number(name)), conclusion.open.len())
    };
    let is_whole = stored.conclusion().unfinished.is_none();
    is_whole
        && fresh
            .as_ref()
            .map_or_else(|why| why.1 == Cause::Open, |fresh| gaps(stored) < gaps(fresh))
}

/// Whether `stored` has the bounds of a search that was cut short, and they meet the model's `expect`.
/// Another search might never end, and would give other bounds on each machine.
pub(super) fn suffices(stored: &Verified) -> bool {
    stored.conclusion().unfinished.is_some() && stored.as_expected().is_ok()
}

/// Adds the summary and the games of a proof to its report.
pub(super) fn assess(
    verified: &Verified,
    options: PlayOptions,
    effort: &Effort,
    draft: &mut Draft,
) -> Result<Record, Stop> {
    // A search that was cut short has used up the time, and its program has nothing to play.
    let is_cut_short = verified.conclusion().unfinished.is_some();
    if !is_cut_short {
        effort.check()?;
    }
    draft.enter(WRITING);
    draft.report.details = plain::document(&verified.summary());
    draft.enter(PLAYING);
    let mut arena = Arena::new(options, None).within(effort);
    let played = verified.play(&mut arena);
    if arena.is_late() && !is_cut_short {
        return Err(draft.clock.late());
    }
    played?;
    let report = &mut draft.report;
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
    let path = layout::shown(path);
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
