//! The model's `symbols`, in the place of its names. The loader has checked each of them.

use std::collections::HashMap;

use super::formula::identifier;
use crate::present::Inline;
use crate::render::Paper;

/// Replaces the names, and gives the keys of `symbols` that it has not met.
pub(super) fn apply(paper: &mut Paper) -> Vec<String> {
    let symbols: HashMap<_, _> =
        paper.symbols.iter().map(|(name, latex)| (&**name, latex)).collect();
    let mut unused: Vec<_> = paper.symbols.iter().map(|(name, _)| name.clone()).collect();
    for text in paper.statement.texts_mut().chain(paper.proof.texts_mut()) {
        for k in 0..text.inlines.len() {
            let (Inline::Symbol(name) | Inline::Name(name)) = &text.inlines[k] else { continue };
            // A member of a family takes the family's symbol, unless it has one of its own.
            let member = name.strip_suffix(']').and_then(|name| name.split_once('['));
            let (key, index) = match member {
                Some((family, index)) if !symbols.contains_key(&**name) => (family, Some(index)),
                _ => (&**name, None),
            };
            let Some(latex) = symbols.get(key) else { continue };
            unused.retain(|other| other != key);
            let latex = index.map_or(latex.to_string(), |index| {
                format!("{{{latex}}}_{{{}}}", identifier(index))
            });
            // The row `c[i]` of a family is set as its members are.
            let is_row = matches!(text.inlines[k], Inline::Name(_));
            text.inlines[k] = Inline::Latex(latex);
            let close =
                text.inlines[k..].iter().position(|inline| *inline == Inline::Prose(": ".into()));
            if let (true, Some(Inline::Math("[")), Some(close)) =
                (is_row, text.inlines.get(k + 1), close)
            {
                text.inlines[k + 1] = Inline::Math("_{");
                text.inlines[k + close - 1] = Inline::Math("}");
            }
        }
    }
    unused
}

/// The keys of `symbols` that name nothing in the paper.
pub(crate) fn unused_symbols(paper: &Paper) -> Vec<String> {
    apply(&mut paper.clone())
}
