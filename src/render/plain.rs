//! Documents as text for a terminal.

use super::runs::{Atom, Run, numeric_columns, printable, runs};
use crate::present::{Block, Document, Mark, Table, Text};

const WIDTH: usize = 96;

pub(crate) fn document(document: &Document) -> String {
    let block = |block: &Block| match block {
        Block::Heading(title) => format!("\n{}\n", printable(title)),
        Block::Paragraph(paragraph) => wrap(&text(paragraph), "", "  "),
        Block::Display(formula) => wrap(&text(formula), "    ", "      "),
        Block::List(items) => items.iter().map(|item| wrap(&text(item), "- ", "  ")).collect(),
        Block::Table(cells) => table(cells),
        Block::Verbatim(lines) => lines.lines().map(|line| printable(line) + "\n").collect(),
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
        Atom::Word(name) | Atom::Symbol(name) => printable(name),
        Atom::Number(number) => number.to_string(),
        Atom::Raised(atoms) => script('^', atoms),
        Atom::Lowered(atoms) => script('_', atoms),
    };
    atoms.iter().map(atom).collect()
}

/// Breaks at blanks, with the margin `first` on the first line and `rest` on the others.
fn wrap(text: &str, first: &str, rest: &str) -> String {
    let (mut out, mut used) = (first.to_owned(), first.len());
    for (k, word) in text.split(' ').enumerate() {
        let length = word.chars().count();
        if k > 0 && used + length >= WIDTH {
            out.extend(["\n", rest]);
            used = rest.len();
        } else if k > 0 {
            out.push(' ');
            used += 1;
        }
        out.push_str(word);
        used += length;
    }
    out + "\n"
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
