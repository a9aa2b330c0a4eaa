//! A verified result as it would stand in a paper, in no format yet.

use std::collections::{BTreeSet, HashMap};

use super::runs::subscripted;
use crate::check::kinds::for_all::unmet;
use crate::check::kinds::potential::System;
use crate::check::{Named, Verified};
use crate::present::{Block, Document, Inline, Table, Text, parameters, prose};

/// The characters in a line of a table.
pub(super) const WIDTH: usize = 90;
/// A table with more lines goes to the appendix.
const LONG: usize = 20;

#[derive(Clone)]
pub(crate) struct Paper {
    pub(crate) title: Text,
    /// Whether the title is the model's own.
    pub(super) is_titled: bool,
    /// What its labels are made from.
    pub(crate) label: String,
    pub(crate) assumed: Document,
    pub(crate) statement: Document,
    pub(crate) proof: Document,
    /// Where the argument comes from, and what checked it.
    pub(crate) colophon: String,
    /// The LaTeX for some of the model's names.
    pub(super) symbols: Named<String>,
}

/// A model's title, unless there is nothing to see in it.
pub(crate) fn visible(title: Option<&str>) -> Option<&str> {
    title.filter(|title| title.contains(|c: char| c.is_alphanumeric() || c.is_ascii_graphic()))
}

impl Paper {
    /// `name` serves as the title of a model that has none, or that is not what it claims to be.
    pub(crate) fn of(verified: &Verified, name: &str) -> Self {
        let (model, explanation) = (verified.model(), verified.explanation());
        let (mut assumed, mut statement) = (Document::default(), explanation.statement);
        if !verified.assumes().is_empty() {
            assumed
                .paragraph("The certificate does not check the following.")
                .list(verified.assumes().iter().map(|sentence| prose(sentence)));
        }
        // Other kinds put the values into their statements themselves.
        if model.body::<System>().is_some() {
            statement.blocks.splice(..0, parameters(&model.header().params).blocks);
        }
        let mut proof = explanation.proof;
        keep_apart([&mut statement, &mut proof]);
        [&mut statement, &mut proof].into_iter().for_each(polish);
        let title = visible(model.header().title.as_deref()).filter(|_| unmet(verified).is_none());
        let source = visible(model.header().source.as_deref());
        let source = source.map(|source| format!("Source: {}. ", source.trim_end_matches('.')));
        Self {
            title: title.map_or(name.into(), prose),
            is_titled: title.is_some(),
            label: name.into(),
            assumed,
            statement,
            proof,
            colophon: source.unwrap_or_default()
                + "Written from a certificate that boundcert has verified in exact arithmetic.",
            symbols: model.written().symbols.clone(),
        }
    }

    /// Folds its tables, and takes out the long ones. Each leaves what `pointer` says of its number.
    pub(super) fn take_appendix(&mut self, pointer: impl Fn(usize) -> Text) -> Vec<(Text, Table)> {
        let mut appendix = Vec::new();
        for block in self.statement.blocks.iter_mut().chain(&mut self.proof.blocks) {
            let Block::Table(table) = block else { continue };
            let columns = table.header.iter().filter(|column| column.length() > 0).cloned();
            let caption = crate::present::list(columns);
            *table = table.folded(WIDTH);
            if table.rows.len() > LONG {
                appendix.push((caption, std::mem::take(table)));
                *block = Block::Paragraph(pointer(appendix.len()));
            }
        }
        [&mut self.statement, &mut self.proof].into_iter().for_each(run_together);
        appendix
    }
}

fn polish(document: &mut Document) {
    document.texts_mut().for_each(Text::typeset);
    for block in &mut document.blocks {
        match block {
            Block::Paragraph(text) | Block::Display(text) => text.add_decimals(),
            Block::Table(table) => *table = table.without_empty_columns(),
            _ => {}
        }
    }
    run_together(document);
}

/// A single short sentence is no paragraph, so it joins its neighbour.
fn run_together(document: &mut Document) {
    document.blocks.dedup_by(|next, last| match (last, next) {
        (Block::Paragraph(last), Block::Paragraph(next))
            if last.length().min(next.length()) < WIDTH =>
        {
            *last = std::mem::take(last).then(" ").then(std::mem::take(next));
            true
        }
        _ => false,
    });
}

/// `x_1` and `x[1]` would be set alike. Where a paper has both, they are spelt out.
fn keep_apart(documents: [&mut Document; 2]) {
    let inlines =
        documents.into_iter().flat_map(Document::texts_mut).flat_map(|text| &mut text.inlines);
    let symbols: Vec<_> = inlines
        .filter_map(|inline| match inline {
            Inline::Symbol(name) => {
                Some((subscripted(name).map(|parts| format!("{parts:?}"))?, name.clone(), inline))
            }
            _ => None,
        })
        .collect();
    let mut spellings: HashMap<_, BTreeSet<_>> = HashMap::new();
    for (look, name, _) in &symbols {
        spellings.entry(look.clone()).or_default().insert(name.clone());
    }
    for (_, name, inline) in symbols.into_iter().filter(|(look, ..)| spellings[look].len() > 1) {
        *inline = Inline::Name(name);
    }
}
