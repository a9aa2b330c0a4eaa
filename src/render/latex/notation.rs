//! The model's `symbols`, in the place of its names. The loader has checked each of them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::formula::identifier;
use crate::check::Named;
use crate::present::{Inline, Text};
use crate::render::Paper;

struct Notation<'p> {
    symbols: HashMap<&'p str, &'p str>,
    used: HashSet<&'p str>,
}

impl<'p> Notation<'p> {
    fn new(symbols: &'p Named<String>) -> Self {
        let symbols = symbols.iter().map(|(name, latex)| (&**name, &**latex)).collect();
        Self { symbols, used: HashSet::new() }
    }

    /// The symbol of `name` itself, or else one made from that of `x` for `x'` and `x[i,j]`.
    fn latex(&mut self, name: &str) -> Option<String> {
        if let Some((&key, &latex)) = self.symbols.get_key_value(name) {
            self.used.insert(key);
            return Some(latex.into());
        }
        if let Some(bare) = name.strip_suffix('\'') {
            return Some(format!("{{{}}}'", self.latex(bare)?));
        }
        let (family, indices) = name.strip_suffix(']')?.split_once('[')?;
        let parts: Vec<_> = [family]
            .into_iter()
            .chain(indices.split(','))
            .map(|part| (self.latex(part), part))
            .collect();
        parts.iter().any(|(latex, _)| latex.is_some()).then_some(())?;
        let mut parts =
            parts.into_iter().map(|(latex, part)| latex.unwrap_or_else(|| identifier(part)));
        Some(format!("{{{}}}_{{{}}}", parts.next()?, Vec::from_iter(parts).join(",")))
    }

    fn apply(&mut self, Text { inlines, .. }: &mut Text) {
        for k in 0..inlines.len() {
            let (Inline::Symbol(name) | Inline::Name(name)) = &inlines[k] else { continue };
            let Some(latex) = self.latex(name) else { continue };
            // The head `c[i]: ` of a family of rows is set as its members are.
            if let [Inline::Name(_), open @ Inline::Math("["), rest @ ..] = &mut inlines[k..]
                && let Some(close) =
                    rest.iter_mut().take_while(|next| !matches!(next, Inline::Prose(_))).last()
            {
                (*open, *close) = (Inline::Math("_{"), Inline::Math("}"));
            }
            inlines[k] = Inline::Latex(latex);
        }
    }
}

/// The names in `paper`, whole and in their parts: `x[i]'` has `x` and `i`.
fn names(paper: &mut Paper) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for inline in
        paper.statement.texts_mut().chain(paper.proof.texts_mut()).flat_map(|text| &text.inlines)
    {
        if let Inline::Symbol(name) = inline {
            let parts = name.split(|c: char| !c.is_alphanumeric() && c != '_').chain([&**name]);
            names.extend(
                parts.filter(|part| part.starts_with(char::is_alphabetic)).map(String::from),
            );
        }
    }
    names
}

/// Replaces the names, and says which of the `symbols` it has not used, and why. A symbol that looks like
/// another name of the paper would make it say something else.
pub(super) fn apply(paper: &mut Paper) -> Vec<String> {
    let (mut symbols, mut warnings) = (paper.symbols.clone(), Vec::new());
    if symbols.is_empty() {
        return warnings;
    }
    let (names, bare) = (names(paper), |latex: &str| latex.replace([' ', '{', '}'], ""));
    loop {
        let mut notation = Notation::new(&symbols);
        let others = names.iter().filter(|name| symbols.get(name).is_none());
        let looks: HashMap<_, _> = others
            .map(|name| (bare(&notation.latex(name).unwrap_or_else(|| identifier(name))), name))
            .collect();
        let Some(at) = symbols.iter().position(|(_, latex)| looks.contains_key(&bare(latex)))
        else {
            break;
        };
        let (name, latex) = symbols.0.remove(at);
        warnings.push(format!(
            "the symbol for `{name}` is not used, since it looks like `{}`",
            looks[&bare(&latex)]
        ));
    }
    let mut notation = Notation::new(&symbols);
    paper
        .statement
        .texts_mut()
        .chain(paper.proof.texts_mut())
        .for_each(|text| notation.apply(text));
    let unused = symbols.iter().filter(|(name, _)| !notation.used.contains(name.as_str()));
    warnings.extend(
        unused.map(|(name, _)| format!("`symbols` has `{name}`, but the text has no such name")),
    );
    warnings
}

/// The warnings of [`apply`].
pub(crate) fn unused_symbols(paper: &Paper) -> Vec<String> {
    if paper.symbols.is_empty() { Vec::new() } else { apply(&mut paper.clone()) }
}
