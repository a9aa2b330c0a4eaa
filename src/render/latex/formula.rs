//! Sentences and formulas in LaTeX.

use super::symbols::{escape, math_symbol};
use crate::check::exact::Rational;
use crate::present::{Mark, Text};
use crate::render::runs::{Atom, Run, runs, subscripted};

pub(super) fn text(text: &Text) -> String {
    styled(text, true)
}

/// Fractions are `stacked` in running text, and have a slash in tables and scripts.
pub(super) fn styled(text: &Text, stacked: bool) -> String {
    let run = |run: Run| match run {
        Run::Prose(words) => escape(words),
        Run::Name(name) if name.len() <= 20 => format!("\\mbox{{\\textsf{{{}}}}}", escape(name)),
        Run::Name(name) => format!("\\textsf{{{}}}", escape(name).replace(',', ",\\allowbreak{}")),
        Run::Formula(atoms) => match formula(&atoms, stacked) {
            blank if blank.trim().is_empty() => blank,
            inner => {
                let space = |atom: Option<&Atom>| {
                    if is_blank(atom) { " " } else { "" }
                };
                format!("{}${}${}", space(atoms.first()), inner.trim(), space(atoms.last()))
            }
        },
    };
    let inner: String = runs(text).into_iter().map(run).collect();
    match text.mark {
        Mark::Plain => inner,
        Mark::Strong => format!("{{\\bfseries\\boldmath {inner}}}"),
        Mark::Failing => format!("\\fbox{{{inner}}}"),
    }
}

fn formula(atoms: &[Atom], stacked: bool) -> String {
    let mut out = String::new();
    for (k, atom) in atoms.iter().enumerate() {
        // TeX refuses a second subscript on one base.
        let crowded = |mark: char| {
            let is_script = |atom: &&Atom| matches!(atom, Atom::Raised(_) | Atom::Lowered(_));
            let scripts = atoms[..k].iter().rev().take_while(is_script).count();
            if atoms[..k].iter().rev().take(scripts + 1).any(|atom| has_script(atom, mark)) {
                "{}"
            } else {
                ""
            }
        };
        let wordy = |k: usize| match atoms.get(k) {
            Some(Atom::Word(_) | Atom::Raised(_) | Atom::Lowered(_)) => true,
            Some(Atom::Symbol(name)) => name.chars().count() > 1,
            _ => false,
        };
        let operand = |k: usize| {
            !matches!(atoms.get(k), Some(Atom::Sign(sign)) if !sign.is_alphanumeric())
                && k < atoms.len()
        };
        out += &match atom {
            Atom::Sign(' ')
                if k > 0 && (wordy(k - 1) || wordy(k + 1)) && operand(k - 1) && operand(k + 1) =>
            {
                "\\,".into()
            }
            Atom::Sign(',') if stacked && atoms.len() > 12 => ",\\allowbreak ".into(),
            Atom::Sign('Σ') => math_symbol('∑'),
            Atom::Sign(sign) => math_symbol(*sign),
            Atom::Word(word @ ("min" | "max")) => format!("\\{word} "),
            Atom::Words(words) => format!("\\text{{{}}}\\allowbreak ", escape(words)),
            Atom::Latex(latex) => format!("{{{latex}}}"),
            Atom::Word(word) => format!("\\mathrm{{{word}}}"),
            Atom::Symbol(name) => match subscripted(name) {
                Some((base, index)) => format!("{}_{{{}}}", identifier(base), identifier(index)),
                None => identifier(name),
            },
            // With a slash, a factor that follows would seem to be in the denominator.
            Atom::Number(value) => {
                number(value, stacked || operand(k + 1 + usize::from(is_blank(atoms.get(k + 1)))))
            }
            Atom::Raised(script) => format!("{}^{{{}}}", crowded('^'), formula(script, false)),
            Atom::Lowered(script) => format!("{}_{{{}}}", crowded('_'), formula(script, false)),
        };
    }
    out
}

fn is_blank(atom: Option<&Atom>) -> bool {
    matches!(atom, Some(Atom::Sign(' ')))
}

fn has_script(atom: &Atom, mark: char) -> bool {
    match atom {
        Atom::Raised(_) => mark == '^',
        Atom::Lowered(_) => mark == '_',
        Atom::Symbol(name) => mark == '_' && subscripted(name).is_some(),
        _ => false,
    }
}

pub(super) fn identifier(name: &str) -> String {
    let inner: String =
        name.chars().map(|c| if c == ' ' { "\\ ".into() } else { math_symbol(c) }).collect();
    match name.bytes().filter(u8::is_ascii_alphabetic).count() {
        0 | 1 => inner,
        _ => format!("\\mathit{{{inner}}}"),
    }
}

fn number(value: &Rational, stacked: bool) -> String {
    let digits = value.to_string();
    if digits.len() > 50 {
        let pieces = digits.as_bytes().chunks(10).map(String::from_utf8_lossy);
        return pieces.collect::<Vec<_>>().join("\\allowbreak%\n");
    }
    match digits.trim_start_matches('-').split_once('/') {
        Some((top, bottom)) if stacked => {
            format!("{}\\tfrac{{{top}}}{{{bottom}}}", if value.is_negative() { "-" } else { "" })
        }
        _ => digits,
    }
}
