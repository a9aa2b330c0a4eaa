//! `prove`: write certificates.

use super::files;
use super::search::{self, Limits};
use crate::cli::options::{Reporting, Selection};
use crate::cli::outcome::{Outcome, Stored};
use crate::cli::summary::{self, Orphans};
use crate::cli::{Exit, batch, layout};
use crate::model::Diagnostic;

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert prove                         write what is missing or stale in proofs/
  boundcert prove models/a.yaml --force   write it anew, even if it holds";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Also replace certificates that still hold
    #[arg(long)]
    force: bool,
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
    let reports = arguments.limits.each(&targets, search::label, |target, effort| {
        batch::examine(target, &overrides, |model, path, report| {
            let fresh = match model.prove_with(effort) {
                Ok(fresh) if arguments.short => fresh.shortened(effort),
                Ok(fresh) => fresh,
                Err(unknown) => {
report.fail(Outcome::Unknown, unknown);
return Ok(());
}
            };
            report.record(&fresh);
            let holds = || matches!(Stored::read(model, path), Stored::Holds(stored) if stored.has_results_of(&fresh));
            report.messages.push(if overrides.change_the_model() {
                "nothing is written for a changed model; `solve --cert FILE` saves its certificate".into()
            } else if !arguments.force && holds() {
                format!("{} is up to date", path.display())
            } else {
                save(&fresh, path)?;
                format!("wrote {}", path.display())
            });
            Ok(())
        })
    });
    summary::finish(&reports, &Orphans::default(), &arguments.reporting)
}

/// Writes the certificate, once its very bytes have passed the checker.
pub(super) fn save(verified: &crate::Verified, path: &std::path::Path) -> Result<(), Diagnostic> {
    let text = verified.certificate();
    let unfit = |why| {
        Diagnostic::new(format!(
            "the certificate could not be read back, so it is not written: {why}"
        ))
    };
    verified.model().verify(&text).map_err(unfit)?;
    files::write(path, &text)
}
