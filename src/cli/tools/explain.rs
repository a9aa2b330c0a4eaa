//! `explain`: the proof as text for a paper.

use std::path::PathBuf;

use super::files;
use super::search::Subject;
use crate::cli::Exit;
use crate::render::{Paper, latex, markdown};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert explain models/lp/constructor.yaml
  boundcert explain models/square/cradles.yaml --format latex -o cradles.tex";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "md")]
    Markdown,
    /// A whole document, for pdfLaTeX
    #[value(alias = "tex")]
    Latex,
}

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Without this: LaTeX for an output file that ends in .tex, else Markdown
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Look for a proof with few and small multipliers
    #[arg(long)]
    short: bool,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(Arguments { subject, format, short, output }: &Arguments) -> Exit {
    files::keep_apart(&subject.path, output.as_deref())?;
    let is_tex = output.as_ref().is_some_and(|file| crate::formats::has_extension(file, "tex"));
    subject.show(
        &subject.load(None)?,
        |verified, effort| if *short { verified.shortened(effort) } else { verified },
        |verified| {
            let paper = Paper::of(
                verified,
                &subject.path.file_stem().unwrap_or_default().to_string_lossy(),
            );
            let text = match format.unwrap_or(if is_tex { Format::Latex } else { Format::Markdown })
            {
                Format::Markdown => markdown::paper(&paper),
                Format::Latex => latex::paper(&paper),
            };
            files::deliver(output.as_deref(), &text).map(|()| 0)
        },
    )
}
