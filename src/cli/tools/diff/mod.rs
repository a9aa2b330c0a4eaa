//! `diff`: two sets of certificates, compared by meaning. It takes them at their word: whether
//! they hold is the business of `verify`.

mod better;
mod change;
mod read;

use std::path::PathBuf;

use anyhow::bail;
use serde_json::json;

use crate::check::language::Diagnostic;
use crate::cli::summary::counted;
use crate::cli::{Exit, layout, terminal};
use crate::present::{Document, Text};
use crate::render::{markdown, plain};
use change::{Change, Difference};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert diff old.json new.json
  boundcert diff --git HEAD                             proofs/ against the last commit's
  boundcert diff --git origin/main --format markdown    for a pull request

Exit codes: 0 the same results and assumptions; 1 they differ; 2 bad input.";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// A certificate or a folder of them; with --git, the working one [default: proofs]
    #[arg(required_unless_present = "git")]
    old: Option<PathBuf>,
    /// A certificate or a folder of them
    #[arg(required_unless_present = "git", conflicts_with = "git")]
    new: Option<PathBuf>,
    /// Compare the working certificates with those of a commit
    #[arg(long, value_name = "REV")]
    git: Option<String>,
    /// With --git: the certificates are in DIR, not in `proofs`
    #[arg(long, value_name = "DIR", requires = "git", conflicts_with = "old")]
    proofs: Option<PathBuf>,
    /// How to write the differences
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// The same as --format json
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    let first = arguments.old.clone().or(arguments.proofs.clone()).unwrap_or("proofs".into());
    let (old, new) = match (&arguments.git, &arguments.new) {
        (Some(revision), _) => read::commit_and_working(revision, &first)?,
        (None, Some(second)) => read::both(&first, second)?,
        (None, None) => bail!("name two certificates or two folders"),
    };
    if old.is_empty() && new.is_empty() {
        let other = arguments.git.clone().or(arguments.new.as_deref().map(layout::shown));
        let (first, other) = (layout::shown(&first), other.unwrap_or_default());
        let error = Diagnostic::new(format!("there are no certificates in {first} or in {other}"));
        bail!(error.help("name the folders that `boundcert prove` writes, such as `proofs`"));
    }
    let differences = change::between(&old, &new);
    let differ = differences.iter().any(Difference::counts);
    let fresh = differences.iter().filter(|d| d.counts() && d.status != "removed").count();
    let unchanged = new.len() - fresh;
    let differing = differences.iter().filter(|difference| difference.counts()).count();
    let totals = match differ {
        true => format!(
            "{} changed, {unchanged} with the same results.",
            counted(differing as u64, "certificate")
        ),
        false => {
            format!("No difference in the results of {}.", counted(unchanged as u64, "certificate"))
        }
    };
    match if arguments.json { Format::Json } else { arguments.format } {
        Format::Json => {
            terminal::print_json(&json!({"format": 1, "ok": !differ, "differences": differences}))
        }
        Format::Markdown => {
            terminal::print(&markdown::document(table(&differences).paragraph(totals)))
        }
        Format::Text => terminal::print(&(lines(&differences) + &totals + "\n")),
    }?;
    Ok(u8::from(differ))
}

fn lines(differences: &[Difference]) -> String {
    let mut document = Document::default();
    for Difference { path, status, changes } in differences {
        document.verbatim(format!("{path}: {status}"));
        for Change { words: [what, values], verdict, .. } in changes {
            let verdict = if verdict == status { String::new() } else { format!(" ({verdict})") };
            document.verbatim(format!("  {what}: {values}{verdict}"));
        }
    }
    plain::document(&document)
}

fn table(differences: &[Difference]) -> Document {
    let mut rows = Vec::new();
    for Difference { path, status, changes } in differences {
        if changes.is_empty() {
            rows.push([path, "", "", status].map(Text::from).to_vec());
        }
        for Change { words: [what, values], verdict, .. } in changes {
            rows.push([path, what, values, *verdict].map(Text::from).to_vec());
        }
    }
    let mut document = Document::default();
    if !rows.is_empty() {
        document.table(["certificate", "result", "old → new", "change"], rows);
    }
    document
}
