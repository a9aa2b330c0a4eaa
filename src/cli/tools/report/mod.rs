//! `report`: one self-contained HTML page on all the results.

mod evidence;
mod page;

use std::path::PathBuf;

use super::search::{self, Limits, SEARCHING, WRITING};
use super::{check, files};
use crate::cli::clock::CHECKING;
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, batch, layout, terminal};
use crate::play::PlayOptions;
use crate::render::{Paper, visible};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert report -o report.html
  boundcert report models/square -o square.html --title 'The square-filling game'";

const TITLE: &str = "Certified results";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The heading of the page
    #[arg(long, default_value = TITLE)]
    title: String,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let Selection { paths, proofs, changes } = &arguments.selection;
    let (overrides, targets) = (changes.overrides(None), layout::targets(paths, proofs.as_deref()));
    targets
        .iter()
        .try_for_each(|target| files::keep_apart(&target.model, arguments.output.as_deref()))?;
    let (seed, changed) = (arguments.seed, overrides.change_the_model());
    let flags = changes.flags();
    let entries = arguments.limits.each(&targets, search::label, |target, clock, effort| {
        let (path, flags) = (target.model.clone(), flags.clone());
        batch::examine(target, &overrides, clock, move |model, certificate, draft| {
            let files = evidence::Files::read(&path, model)?;
            draft.enter(CHECKING);
            let stored = if changed { Stored::Missing } else { Stored::read(model, certificate) };
            let origin = match stored {
                Stored::Holds(_) => format!("stored as {}", layout::shown(certificate)),
                Stored::Missing if changed => "found for this page, as the model is changed".into(),
                Stored::Missing => "found for this page: none is stored".into(),
                Stored::Fails(outcome, _) => {
                    format!("found for this page: the stored one is {outcome}")
                }
            };
            draft.enter(SEARCHING);
            let (proof, flaw) = match stored {
                Stored::Holds(verified) => (Ok(*verified), None),
                Stored::Missing => (model.prove_with(&effort), None),
                Stored::Fails(outcome, why) => (model.prove_with(&effort), Some((outcome, why))),
            };
            proof.iter().for_each(|verified| draft.report.record(verified));
            flaw.into_iter().for_each(|(outcome, why)| draft.report.fail(outcome, why));
            let verified = proof?;
            let options = PlayOptions { seed, watched: true, ..PlayOptions::default() };
            let record = check::assess(&verified, options, &effort, draft)?;
            draft.enter(WRITING);
            let paper = Paper::of(&verified, &draft.report.path);
            let exhibit = page::exhibit(&draft.report, &paper, &verified.draw(), &record);
            Ok(maud::html! { (exhibit) (evidence::section(&files, &verified, &origin, &flags)) })
        })
    });
    let mut reports: Vec<_> = entries.iter().map(|(report, _)| report.clone()).collect();
    // A mistyped path must not replace a good page. A model that is there and fails does replace it.
    if targets.iter().any(|target| target.model.is_file() || target.certificate.is_ok()) {
        let title = visible(Some(&arguments.title)).unwrap_or(TITLE);
        let page = page::page(title, &flags, &entries).into_string();
        files::deliver(arguments.output.as_deref(), &page)?;
    } else if let Some(file) = arguments.output.as_ref().filter(|file| file.exists()) {
        let file = layout::shown(file);
        terminal::complain(
            "warning",
            format!("there is no model to report on, so {file} is left as it was"),
        );
    }
    if arguments.output.is_some() {
        return summary::finish(
            &mut reports,
            &Orphans::default(),
            &Reporting { json: false, quiet: true, deny_warnings: false },
        );
    }
    for report in reports.iter().filter(|report| report.outcome != Outcome::Proved) {
        let messages = report.messages.join("\n");
        // An error names its own place.
        let place = match report.outcome {
            Outcome::Error => String::new(),
            _ => format!("{}: ", report.path),
        };
        terminal::complain(&report.outcome.to_string(), place + &messages);
    }
    Ok(reports.iter().map(|report| report.outcome.exit_code()).max().unwrap_or(0))
}
