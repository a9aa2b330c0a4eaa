//! Documents as text for a terminal.

use textwrap::{Options, WordSplitter};

use super::runs::{Atom, Run, numeric_columns, printable, runs};
use crate::present::{Block, Document, Mark, Table, Text};

/// It leaves room for a margin of labels within 100 columns.
const WIDTH: usize = 86;
/// Stands for a blank at which a line must not break.
const TIE: &str = "\u{a0}";

pub(crate) fn document(document: &Document) -> String {
    let block = |block: &Block| match block {
        Block::Heading(title) => format!("\n{}\n", printable(title)),
        Block::Paragraph(paragraph) => wrap(paragraph, "", "  "),
        Block::Display(formula) => wrap(formula, "    ", "      "),
        Block::List(items) => items.iter().map(|item| wrap(item, "- ", "  ")).collect(),
        Block::Table(cells) => table(cells),
        Block::Verbatim(lines) => {
            lines.lines().map(|line| printable(line.trim_end()) + "\n").collect()
        }
    };
    document.blocks.iter().map(block).collect()
}

pub(crate) fn text(text: &Text) -> String {
    let run = |run: Run| match run {
        Run::Prose(words) | Run::Name(words) => printable(words),
        Run::Formula(atoms) => formula(&atoms),
    };
    runs(text).into_iter().map(run).collect()
}

fn formula(atoms: &[Atom]) -> String {
    let script = |mark: char, atoms: &[Atom]| match formula(atoms).replace(' ', "") {
        inner if inner.chars().all(char::is_alphanumeric) => format!("{mark}{inner}"),
        inner => format!("{mark}({inner})"),
    };
    let atom = |atom: &Atom| match atom {
        Atom::Sign(sign) => sign.to_string(),
        Atom::Word(name) | Atom::Words(name) | Atom::Latex(name) | Atom::Symbol(name) => {
            printable(name)
        }
        Atom::Number(number) => number.to_string(),
        Atom::Raised(atoms) => script('^', atoms),
        Atom::Lowered(atoms) => script('_', atoms),
    };
    atoms.iter().map(atom).collect()
}

/// Has the margin `first` on the first line and `rest` on the others. A short formula stays whole.
fn wrap(text: &Text, first: &str, rest: &str) -> String {
    let run = |run: Run| match run {
        Run::Prose(words) => printable(words),
        Run::Name(name) => printable(name).replace(' ', TIE),
        Run::Formula(atoms) => match formula(&atoms) {
            short if short.len() < WIDTH / 2 => short.replace(' ', TIE),
            long => long,
        },
    };
    let options = Options::new(WIDTH).initial_indent(first).subsequent_indent(rest);
    let options = options.break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&runs(text).into_iter().map(run).collect::<String>(), options).replace(TIE, " ")
        + "\n"
}

fn table(table: &Table) -> String {
    let cell = |cell: &Text| match cell.mark {
        Mark::Failing => format!("[{}]", text(cell)),
        Mark::Plain | Mark::Strong => text(cell),
    };
    let lines = std::iter::once(&table.header).chain(&table.rows);
    let lines: Vec<Vec<_>> = lines.map(|row| row.iter().map(cell).collect()).collect();
    let width = |k: usize| {
        lines.iter().filter_map(|line| line.get(k)).map(|cell| cell.chars().count()).max()
    };
    // One very long number must not push every other row aside.
    let columns: Vec<_> = numeric_columns(table)
        .into_iter()
        .zip((0..).map(|k| width(k).unwrap_or(0).min(WIDTH)))
        .collect();
    let line = |cells: &Vec<String>| {
        let pad = |(cell, &(right, width)): (&String, &(bool, usize))| match right {
            true => format!("{cell:>width$}"),
            false => format!("{cell:<width$}"),
        };
        cells.iter().zip(&columns).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
            + "\n"
    };
    lines.iter().map(line).collect()
}
