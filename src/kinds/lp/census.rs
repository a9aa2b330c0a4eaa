//! A tree of cases that is too large to write out, in words.

use crate::check::rules::cases::Case;
use crate::present::{Document, Text, list, math, text};

/// How many nodes of each sort a tree has. What proves a derived row does not count.
#[derive(Default)]
pub(super) struct Census {
    leaves: usize,
    derived: usize,
    clauses: usize,
    tightenings: usize,
    has_cutoff: bool,
}

impl Census {
    pub(super) fn of(cases: &[Case]) -> Self {
        // How many subtrees of a derivation are still to come.
        let (mut census, mut inner) = (Self::default(), 0);
        for case in cases {
            match (case, inner) {
                (Case::Derive { .. }, 0) => (census.derived, inner) = (census.derived + 1, 1),
                (Case::Bound(_) | Case::Empty(_), 0) => census.leaves += 1,
                (Case::Clause { .. }, 0) => census.clauses += 1,
                (Case::Tighten(_), 0) => census.tightenings += 1,
                (Case::Cutoff(_), 0) => census.has_cutoff = true,
                (Case::Derive { .. } | Case::Split { .. }, 1..) => inner += 1,
                (Case::Bound(_) | Case::Empty(_), _) => inner -= 1,
                _ => {}
            }
        }
        census
    }

    /// Such as `7 derived rows and 2 cases`.
    pub(super) fn phrase(&self) -> Text {
        let counts =
            [(self.derived, "derived row"), (self.clauses, "learnt clause"), (self.leaves, "case")];
        let some = counts.into_iter().filter(|(count, _)| *count > 0);
        list(some.map(|(count, noun)| text![count, " ", noun, if count == 1 { "" } else { "s" }]))
    }

    pub(super) fn tell(&self, proof: &mut Document) {
        let (t, next) = (|| math("t"), math("t + 1"));
        let sentences = [
            (true, text!["The certificate has ", self.phrase(), "."]),
            (
                self.has_cutoff,
                text![" It supposes that the objective is at least as good as the bound."],
            ),
            (
                self.leaves > 1 || self.derived > 0,
                text![
                    " Each split takes an expression that is an integer, and an integer ",
                    t(),
                    ": the expression is at most ",
                    t(),
                    " or at least ",
                    next,
                    "."
                ],
            ),
            (
                self.derived > 0,
                text![
                    " A derived row follows from the rows before it, by a sum of them on each side of its own splits."
                ],
            ),
            (
                self.clauses > 0,
                text![
                    " If a learnt clause failed, the rows listed with it would force one value after another, until one of them could not be met."
                ],
            ),
            (
                self.tightenings > 0,
                text![" On the way, sums of rows narrow the ranges of the integers."],
            ),
            (
                true,
                text![
                    " In each case, the certificate's multiples of the rows add up to the bound or to a contradiction."
                ],
            ),
        ];
        let said = sentences.into_iter().filter(|(applies, _)| *applies);
        proof.paragraph(said.fold(Text::default(), |all, (_, sentence)| text![all, sentence]));
    }
}
