//! A verified result as it would stand in a paper, in no format yet.

use crate::kernel::Verified;
use crate::present::{Block, Document, list, math, symbol, text};

pub(crate) struct Paper {
    pub(crate) title: String,
    pub(crate) assumed: Document,
    pub(crate) statement: Document,
    pub(crate) proof: Document,
    /// Where the argument comes from, and what checked it.
    pub(crate) colophon: String,
}

impl Paper {
    /// `name` serves as the title of a model that has none.
    pub(crate) fn of(verified: &Verified, name: &str) -> Self {
        let (header, explanation) = (verified.model().header(), verified.explain());
        let (mut assumed, mut statement) = (Document::default(), explanation.statement);
        if !verified.assumes().is_empty() {
            assumed
                .paragraph("The certificate does not check the following.")
                .list(verified.assumes());
        }
        // Other kinds may hold for every value of a parameter, and say so themselves.
        if verified.model().kind() == "lp"
            && !header.params.is_empty()
            && verified.result("curve").is_none()
        {
            let values =
                header.params.iter().map(|(name, value)| text![symbol(name), math(" = "), value]);
            statement.blocks.insert(0, Block::Paragraph(text!["Put ", list(values), "."]));
        }
        let source = header
            .source
            .as_ref()
            .map(|source| format!("Source: {}. ", source.trim_end_matches('.')));
        Self {
            title: header.title.clone().unwrap_or_else(|| name.to_owned()),
            assumed,
            statement,
            proof: explanation.proof,
            colophon: source.unwrap_or_default()
                + "Written from a certificate that boundcert has verified in exact arithmetic.",
        }
    }

    /// The parts that are not empty, each with its heading.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&'static str, &Document)> {
        let parts =
            [("Assumed", &self.assumed), ("Theorem", &self.statement), ("Proof", &self.proof)];
        parts.into_iter().filter(|(_, part)| !part.blocks.is_empty())
    }
}
