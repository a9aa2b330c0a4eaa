//! `explain`: the proof as text for a paper.

use std::path::{Path, PathBuf};

use super::files;
use super::search::Subject;
use crate::cli::{Exit, layout, terminal};
use crate::render::{Markup, Paper, latex};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert explain models/lp/constructor.yaml
  boundcert explain models/square/cradles.yaml --format latex -o cradles.tex
  boundcert explain models/square/cradles.yaml --fragment -o cradles.tex    for \\input";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Without this: LaTeX for an output file that ends in .tex, else Markdown
    #[arg(long, ignore_case = true)]
    format: Option<Markup>,
    /// The same as --format fragment
    #[arg(long, conflicts_with = "format")]
    fragment: bool,
    /// Call the labels thm:NAME and tab:NAME:1, … [default: the model's path under models/]
    #[arg(long, value_name = "NAME")]
    label: Option<String>,
    /// Look for a proof with few and small multipliers
    #[arg(long)]
    short: bool,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(
    Arguments { subject, format, fragment, label, short, output }: &Arguments,
) -> Exit {
    files::keep_apart(&subject.path, output.as_deref())?;
    let is_tex =
        output.as_ref().is_some_and(|file| crate::check::formats::has_extension(file, "tex"));
    let usual = if is_tex { Markup::Latex } else { Markup::Markdown };
    let format = if *fragment { Markup::Fragment } else { format.unwrap_or(usual) };
    let name = layout::shown(subject.path.file_stem().unwrap_or_default().as_ref());
    let label = label.clone().unwrap_or_else(|| usual_label(subject));
    let changes = subject.changes.flags().join(" ");
    let write = move |verified: &crate::Verified, _: &_, _: &_| {
        let mut paper = Paper::of(verified, &name);
        paper.label.clone_from(&label);
        if !changes.is_empty() {
            paper.colophon += &format!(" The model was changed by {changes}.");
        }
        Ok((format.write(&paper), latex::unused_symbols(&paper)))
    };
    subject.show(None, *short, write, |(text, unused)| {
        for why in unused {
            terminal::complain("warning", format!("{}: {why}", layout::shown(&subject.path)));
        }
        files::deliver(output.as_deref(), &text).map(|()| 0)
    })
}

/// `square/cradles`, with the changes of the command line, so that two theorems do not share it.
fn usual_label(subject: &Subject) -> String {
    let folder = subject.path.parent().unwrap_or(&subject.path);
    let path = layout::mirror(&subject.path, folder, Some(Path::new(""))).unwrap_or_default();
    let flags = subject.changes.flags().into_iter();
    let changes =
        flags.map(|flag| format!(":{}", flag.trim_start_matches("-p ").replace(['=', ' '], "-")));
    layout::shown(&path.with_extension("")) + &String::from_iter(changes)
}
