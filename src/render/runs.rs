//! A [`Text`] cut into prose and formulas, with the markup of the formulas taken apart.

use crate::check::exact::Rational;
use crate::present::{Inline, Table, Text};

pub(super) enum Run<'t> {
    Prose(&'t str),
    Name(&'t str),
    Formula(Vec<Atom<'t>>),
}

pub(super) enum Atom<'t> {
    /// An operator, a digit, a blank or a single letter.
    Sign(char),
    /// An upright word, such as `max`.
    Word(&'t str),
    /// Upright words with their blanks.
    Words(&'t str),
    Latex(&'t str),
    Symbol(&'t str),
    Number(&'t Rational),
    Raised(Vec<Atom<'t>>),
    Lowered(Vec<Atom<'t>>),
}

pub(super) fn runs(text: &Text) -> Vec<Run<'_>> {
    let is_math = |inline: &Inline| !matches!(inline, Inline::Prose(_) | Inline::Name(_));
    let chunks = text.inlines.chunk_by(|a, b| is_math(a) && is_math(b));
    chunks
        .map(|chunk| match &chunk[0] {
            Inline::Prose(prose) => Run::Prose(prose),
            Inline::Name(name) => Run::Name(name),
            _ => Run::Formula(formula(chunk)),
        })
        .collect()
}

/// The scripts that are open, each with whether it is raised and the atoms that came before it.
#[derive(Default)]
struct Builder<'t> {
    atoms: Vec<Atom<'t>>,
    open: Vec<(bool, Vec<Atom<'t>>)>,
}

impl<'t> Builder<'t> {
    fn close(&mut self) -> bool {
        let Some((raised, outer)) = self.open.pop() else { return false };
        let script = std::mem::replace(&mut self.atoms, outer);
        self.atoms.push(if raised { Atom::Raised(script) } else { Atom::Lowered(script) });
        true
    }

    fn markup(&mut self, mut rest: &'t str) {
        while let Some(first) = rest.chars().next() {
            let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
            let mut length = first.len_utf8();
            if rest.starts_with("^{") || rest.starts_with("_{") {
                self.open.push((first == '^', std::mem::take(&mut self.atoms)));
                length = 2;
            } else if rest.starts_with("\\{") || rest.starts_with("\\}") {
                self.atoms.push(Atom::Sign(char::from(rest.as_bytes()[1])));
                length = 2;
            } else if letters > 1 {
                self.atoms.push(Atom::Word(&rest[..letters]));
                length = letters;
            } else if first != '}' || !self.close() {
                self.atoms.push(Atom::Sign(first));
            }
            rest = &rest[length..];
        }
    }
}

fn formula(inlines: &[Inline]) -> Vec<Atom<'_>> {
    let mut builder = Builder::default();
    for inline in inlines {
        match inline {
            Inline::Math(markup) => builder.markup(markup),
            Inline::Words(words) => builder.atoms.push(Atom::Words(words)),
            Inline::Latex(latex) => builder.atoms.push(Atom::Latex(latex)),
            Inline::Number(number) => builder.atoms.push(Atom::Number(number)),
            Inline::Symbol(name) | Inline::Name(name) | Inline::Prose(name) => {
                builder.atoms.push(Atom::Symbol(name))
            }
        }
    }
    while builder.close() {}
    builder.atoms
}

/// The base and the subscript that a paper would set `F_E` or `x[1,2]` with.
pub(super) fn subscripted(name: &str) -> Option<(&str, &str)> {
    let plain = |part: &str| !part.is_empty() && part.chars().all(char::is_alphanumeric);
    let indexed = name.strip_suffix(']').and_then(|name| name.split_once('['));
    indexed
        .or(name.split_once('_').filter(|(_, index)| plain(index)))
        .filter(|(base, _)| plain(base))
}

/// For each column, whether it has no words or symbols, and so is set flush right.
pub(super) fn numeric_columns(table: &Table) -> Vec<bool> {
    let numeric = |inline: &Inline| match inline {
        Inline::Number(_) => true,
        Inline::Prose(text) => !text.contains(char::is_alphabetic),
        Inline::Math(text) => !text.contains(char::is_alphabetic),
        _ => false,
    };
    let cells = |k: usize| table.rows.iter().filter_map(move |row| row.get(k));
    (0..table.header.len()).map(|k| cells(k).flat_map(|cell| &cell.inlines).all(numeric)).collect()
}

/// A name with its primes set as such.
pub(super) fn primed(name: &str) -> String {
    printable(name).replace('\'', "′")
}

/// Text on one line, without anything that could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
