//! The model's `symbols`, in the place of its names. The loader has checked each of them.

use std::collections::{HashMap, HashSet};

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

/// Replaces the names, and gives the keys of `symbols` that it has not met.
pub(super) fn apply(paper: &mut Paper) -> Vec<String> {
    let mut notation = Notation::new(&paper.symbols);
    paper
        .statement
        .texts_mut()
        .chain(paper.proof.texts_mut())
        .for_each(|text| notation.apply(text));
    let names = paper.symbols.iter().map(|(name, _)| name);
    names.filter(|name| !notation.used.contains(name.as_str())).cloned().collect()
}

/// The keys of `symbols` that name nothing in the paper.
pub(crate) fn unused_symbols(paper: &Paper) -> Vec<String> {
    if paper.symbols.is_empty() { Vec::new() } else { apply(&mut paper.clone()) }
}
