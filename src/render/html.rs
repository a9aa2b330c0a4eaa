//! Documents as HTML. maud escapes every string that is spliced in.

use maud::{Markup, html};

use super::paper::WIDTH;
use super::runs::{Atom, Run, numeric_columns, primed, printable, runs, subscripted};
use crate::present::{Block, Document, Mark, Table, Text, UNBROKEN};

/// A formula of at most this many atoms is not broken across lines.
const SHORT: usize = 16;

pub(crate) fn document(document: &Document) -> Markup {
    html! {
        @for block in &document.blocks {
            @match block {
                Block::Heading(title) => h5 { (printable(title)) },
                Block::Paragraph(paragraph) => p { (text(paragraph)) },
                Block::Display(formula) => p.display { (text(formula)) },
                Block::List(items) => ul { @for item in items { li { (text(item)) } } },
                Block::Table(cells) => div.strips {
                    @for part in cells.strips(WIDTH).iter().flat_map(|strip| strip.bands(WIDTH)) { (table(&part)) }
                },
                Block::Verbatim(lines) => div.frame {
                    pre.scroll { @for line in lines.lines() { (printable(line)) "\n" } }
                },
            }
        }
    }
}

pub(crate) fn text(text: &Text) -> Markup {
    html! {
        @for run in runs(text) {
            @match run {
                Run::Prose(words) => (printable(words)),
                Run::Name(name) => span.name { (printable(name)) },
                Run::Formula(atoms) => span.math.short[atoms.len() <= SHORT] { (formula(&atoms)) },
            }
        }
    }
}

fn formula(atoms: &[Atom]) -> Markup {
    html! {
        @for atom in atoms {
            @match atom {
                Atom::Sign(sign) if sign.is_ascii_alphabetic() => i { (sign) },
                Atom::Sign(sign) => (sign),
                Atom::Word(word) | Atom::Words(word) | Atom::Latex(word) => (word),
                Atom::Symbol(name) => @match subscripted(name) {
                    Some((base, index)) => { i { (base) } sub { (printable(index)) } },
                    None => i { (primed(name)) },
                },
                Atom::Number(number) => (number.to_string().replace('-', "−")),
                Atom::Raised(script) => sup { (tight(script)) },
                Atom::Lowered(script) => sub { (tight(script)) },
            }
        }
    }
}

fn tight(script: &[Atom]) -> Markup {
    html! { @for part in script.split(|atom| matches!(atom, Atom::Sign(' '))) { (formula(part)) } }
}

fn table(table: &Table) -> Markup {
    let numeric = numeric_columns(table);
    html! {
        div.frame { div.scroll { table {
            thead { tr { @for (cell, &right) in table.header.iter().zip(&numeric) { th.right[right] { (text(cell)) } } } }
            tbody { @for row in &table.rows { tr { @for (cell, &right) in row.iter().zip(&numeric) {
                td.right[right].long[cell.length() > UNBROKEN].strong[cell.mark == Mark::Strong].failing[cell.mark == Mark::Failing] { (text(cell)) }
            } } } }
        } } }
    }
}
