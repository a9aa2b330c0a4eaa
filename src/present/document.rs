//! Paragraphs, formulas, lists and tables.

use super::{Table, Text, list, math, symbol, text};
use crate::check::Named;
use crate::check::exact::Rational;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Document {
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// A short run-in heading within a proof, without a full stop.
    Heading(String),
    Paragraph(Text),
    /// A formula on a line of its own.
    Display(Text),
    List(Vec<Text>),
    Table(Table),
    /// Lines in a fixed-width font, such as a board.
    Verbatim(String),
}

impl Document {
    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    pub(crate) fn heading(&mut self, title: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(title.into()))
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<Text>) -> &mut Self {
        self.push(Block::Paragraph(text.into()))
    }

    pub(crate) fn display(&mut self, formula: impl Into<Text>) -> &mut Self {
        self.push(Block::Display(formula.into()))
    }

    pub(crate) fn list(&mut self, items: impl IntoIterator<Item = impl Into<Text>>) -> &mut Self {
        self.push(Block::List(items.into_iter().map(Into::into).collect()))
    }

    pub(crate) fn table(
        &mut self,
        header: impl IntoIterator<Item = impl Into<Text>>,
        rows: impl IntoIterator<Item = Vec<Text>>,
    ) -> &mut Self {
        let header = header.into_iter().map(Into::into).collect();
        self.push(Block::Table(Table { header, rows: rows.into_iter().collect() }))
    }

    pub(crate) fn verbatim(&mut self, lines: impl Into<String>) -> &mut Self {
        self.push(Block::Verbatim(lines.into()))
    }

    pub(crate) fn texts_mut(&mut self) -> impl Iterator<Item = &mut Text> {
        self.blocks.iter_mut().flat_map(|block| match block {
            Block::Paragraph(text) | Block::Display(text) => vec![text],
            Block::List(items) => items.iter_mut().collect(),
            Block::Table(Table { header, rows }) => {
                header.iter_mut().chain(rows.iter_mut().flatten()).collect()
            }
            Block::Heading(_) | Block::Verbatim(_) => Vec::new(),
        })
    }

    pub(crate) fn append(&mut self, other: Document) -> &mut Self {
        self.blocks.extend(other.blocks);
        self
    }
}

/// "Put n = 24 and d = 8", if there are any parameters.
pub(crate) fn parameters(params: &Named<Rational>) -> Document {
    let values = params.iter().map(|(name, value)| text![symbol(name), math(" = "), value]);
    let sentence = Block::Paragraph(text!["Put ", list(values), "."]);
    Document { blocks: Vec::from_iter((!params.is_empty()).then_some(sentence)) }
}
