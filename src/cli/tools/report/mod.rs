//! `report`: one self-contained HTML page on all the results.

mod page;

use std::path::PathBuf;

use super::search::{self, Limits};
use super::{check, files};
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Report, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, batch, layout, terminal};
use crate::present::{Document, Figure, PlayOptions};
use crate::render::Paper;

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert report -o report.html
  boundcert report models/square -o square.html --title 'The square-filling game'";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The heading of the page
    #[arg(long, default_value = "Certified results")]
    title: String,
    /// The seed of the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
}

/// What the page shows of a model that has a verified proof.
struct Exhibit {
    paper: Paper,
    figures: Vec<Figure>,
    games: Document,
    game_figures: Vec<Figure>,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let Selection { paths, proofs, changes } = &arguments.selection;
    let (overrides, targets) = (changes.overrides(None), layout::targets(paths, proofs.as_deref()));
    targets
        .iter()
        .try_for_each(|target| files::keep_apart(&target.model, arguments.output.as_deref()))?;
    let entries: Vec<(Report, Option<Exhibit>)> =
        arguments.limits.each(&targets, search::label, |target, effort| {
            let mut exhibit = None;
            let report = batch::examine(target, &overrides, |model, certificate, report| {
                let stored = if overrides.change_the_model() {
                    Stored::Missing
                } else {
                    Stored::read(model, certificate)
                };
                let (proof, flaw) = match stored {
                    Stored::Holds(verified) => (Ok(verified), None),
                    Stored::Missing => (model.prove_with(effort), None),
                    Stored::Fails(outcome, why) => (model.prove_with(effort), Some((outcome, why))),
                };
                match proof {
                    Ok(verified) => {
                        let options = PlayOptions {
                            seed: arguments.seed,
                            watched: true,
                            ..PlayOptions::default()
                        };
                        let record = check::assess(&verified, options, report)?;
                        let (paper, figures) =
                            (Paper::of(&verified, &report.path), verified.draw());
                        exhibit = Some(Exhibit {
                            paper,
                            figures,
                            games: record.document,
                            game_figures: record.figures,
                        });
                    }
                    Err(unknown) => report.fail(Outcome::Unknown, unknown),
                }
                flaw.into_iter().for_each(|(outcome, why)| report.fail(outcome, why));
                Ok(())
            });
            (report, exhibit)
        });
    let reports: Vec<_> = entries.iter().map(|(report, _)| report.clone()).collect();
    // A mistyped path must not replace a good page by an empty one.
    if reports.iter().any(|report| report.outcome != Outcome::Error) {
        files::deliver(
            arguments.output.as_deref(),
            &page::page(&arguments.title, &entries).into_string(),
        )?;
    }
    if arguments.output.is_some() {
        return summary::finish(
            &reports,
            &Orphans::default(),
            &Reporting { json: false, quiet: true },
        );
    }
    for report in reports.iter().filter(|report| report.outcome != Outcome::Proved) {
        terminal::complain(&report.outcome.to_string(), report.messages.join("\n"));
    }
    Ok(reports.iter().map(|report| report.outcome.exit_code()).max().unwrap_or(0))
}
