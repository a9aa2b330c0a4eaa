//! `prove`: write certificates.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::value::RawValue;

use super::check::{goes_further, suffices};
use super::files;
use super::search::{self, Limits, SEARCHING};
use crate::check::language::{Diagnostic, read_text};
use crate::cli::clock::CHECKING;
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, batch, layout};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert prove                         write what is missing or stale in proofs/
  boundcert prove models/a.yaml --force   write it anew, even if it holds
  boundcert prove a.yaml --witness w.json adopt what another program has found";

const NOT_WRITTEN: &str =
    "nothing is written for a changed model; `solve --cert FILE` saves its certificate";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Also replace certificates that still hold
    #[arg(long)]
    force: bool,
    /// Check the witness in FILE, which another program has found, and keep that
    #[arg(long, value_name = "FILE", conflicts_with = "short")]
    witness: Option<PathBuf>,
    /// Look for proofs with few and small multipliers
    #[arg(long)]
    short: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    reporting: Reporting,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let Selection { paths, proofs, changes } = &arguments.selection;
    let (overrides, targets) = (changes.overrides(None), layout::targets(paths, proofs.as_deref()));
    let (force, short, changed) = (arguments.force, arguments.short, overrides.change_the_model());
    if arguments.witness.is_some() && targets.len() != 1 {
        anyhow::bail!("`--witness` goes with a single model");
    }
    let adopted = arguments.witness.as_deref().map(witness).transpose()?;
    let mut reports = arguments.limits.each(&targets, search::label, |target, clock, effort| {
        let (adopted, force) = (adopted.clone(), force || adopted.is_some());
        let (mut report, due) =
            batch::examine(target, &overrides, clock, move |model, path, draft| {
                draft.report.size = model.size();
                draft.enter(SEARCHING);
                let fresh = match adopted.map(|json| model.adopt(&json)) {
                    Some(Err(why)) => {
                        draft
                            .report
                            .fail(Outcome::Rejected, format!("the witness is rejected: {why}"));
                        return Ok(None);
                    }
                    Some(Ok(verified)) => verified,
                    None => match (!changed).then(|| Stored::read(model, path)) {
                        Some(Stored::Holds(stored)) if !force && suffices(&stored) => *stored,
                        stored => match (model.prove_with(&effort), stored) {
                            (fresh, Some(Stored::Holds(stored)))
                                if goes_further(&stored, &fresh) =>
                            {
                                *stored
                            }
                            (fresh, _) => fresh?,
                        },
                    },
                };
                let fresh = if short { fresh.shortened(&effort) } else { fresh };
                draft.report.record(&fresh);
                draft.enter(CHECKING);
                let holds = || match Stored::read(model, path) {
                    Stored::Holds(stored) => stored.has_results_of(&fresh),
                    _ => false,
                };
                draft.report.messages.push(if changed {
                    NOT_WRITTEN.into()
                } else if !force && holds() {
                    format!("{} is up to date", layout::shown(path))
                } else {
                    return Ok(Some((path.to_owned(), certificate(&fresh)?)));
                });
                Ok(None)
            });
        if let Some((path, text)) = due.flatten() {
            match files::write(&path, &text) {
                Ok(()) => report.messages.push(format!("wrote {}", layout::shown(&path))),
                Err(error) => report.fail(Outcome::Error, format!("{error:#}")),
            }
        }
        report
    });
    summary::finish(&mut reports, &Orphans::default(), &arguments.reporting)
}

/// The JSON in `file`, or the witness in it if it is a whole certificate.
fn witness(file: &Path) -> Result<String, Diagnostic> {
    let text = read_text(file)?;
    let fields: Option<HashMap<String, &RawValue>> = serde_json::from_str(&text).ok();
    let inner = fields
        .filter(|fields| fields.contains_key("format"))
        .and_then(|fields| fields.get("witness").copied());
    Ok(inner.map_or(&*text, RawValue::get).to_owned())
}

/// The text of the certificate, once its very bytes have passed the checker.
pub(super) fn certificate(verified: &crate::Verified) -> Result<String, Diagnostic> {
    let text = verified.certificate();
    let unfit = |why| {
        Diagnostic::new(format!(
            "the certificate could not be read back, so it is not written: {why}"
        ))
    };
    verified.model().verify(&text).map_err(unfit)?;
    Ok(text)
}
