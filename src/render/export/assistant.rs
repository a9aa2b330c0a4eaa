//! The syntax of Coq and Lean, and the layout of a file for either.

use super::text::{self, harmless, wrap};
use crate::check::Verified;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assistant {
    Coq,
    Lean,
}

/// The fixed text with this name, in the assistant's language.
macro_rules! fixed {
    ($assistant:expr, $name:literal) => {
        $assistant.pick(
            include_str!(concat!("coq/", $name, ".v")),
            include_str!(concat!("lean/", $name, ".lean")),
        )
    };
}
pub(super) use fixed;

/// The parts of a file, each a list of paragraphs.
#[derive(Default)]
pub(super) struct Development {
    /// All that the theorems' statements mention.
    pub(super) model: Vec<String>,
    /// Proofs of the general rules, in order of dependence.
    pub(super) rules: Vec<&'static str>,
    pub(super) certificate: Vec<String>,
    pub(super) theorems: Vec<Theorem>,
}

pub(super) struct Theorem {
    pub(super) name: String,
    /// The statement in words.
    pub(super) meaning: String,
    pub(super) statement: String,
    /// Tactics in Coq, a term in Lean.
    pub(super) proof: String,
}

impl Assistant {
    pub(super) fn pick<T>(self, coq: T, lean: T) -> T {
        match self {
            Self::Coq => coq,
            Self::Lean => lean,
        }
    }

    pub(super) fn rationals(self) -> &'static str {
        self.pick("Q", "Rat")
    }

    pub(super) fn keywords(self) -> impl Iterator<Item = &'static str> {
        self.pick(include_str!("coq/keywords.txt"), include_str!("lean/keywords.txt"))
            .split_whitespace()
    }

    /// A comment on one line.
    pub(super) fn label(self, text: &str) -> String {
        let (open, close) = self.pick(("(*", "*)"), ("/-", "-/"));
        format!("{open} {} {close}", harmless(text))
    }

    /// A comment in which each of `paragraphs` starts a line.
    pub(super) fn comment(self, paragraphs: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let filled = |text: &str| wrap("   ", "   ", harmless(text).split_whitespace());
        let lines: Vec<_> = paragraphs.into_iter().map(|text| filled(text.as_ref())).collect();
        let (open, close) = self.pick(("(*", "*)"), ("/-", "-/"));
        format!("{open} {} {close}", lines.join("\n").trim_start())
    }

    /// The pieces of a list, for [`wrap`].
    pub(super) fn pieces(self, items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
        text::listed(["[", self.pick(";", ","), "]"], items)
    }

    /// A list that fills its lines.
    pub(super) fn list(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        wrap("", "    ", self.pieces(items))
    }

    /// A list with one item to a line.
    pub(super) fn column(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.pieces(items).join("\n   ")
    }

    /// `head` is the name, perhaps with arguments and a type.
    pub(super) fn define(self, head: &str, body: &str) -> String {
        let (keyword, end) = self.pick(("Definition", "."), ("def", ""));
        let short = !body.contains('\n') && head.len() + body.len() < 80;
        format!("{keyword} {head} :={}{body}{end}", if short { " " } else { "\n  " })
    }

    pub(super) fn file(self, verified: &Verified, development: &Development) -> String {
        let Development { model, rules, certificate, theorems } = development;
        let (command, trusted) = self.pick(
            ("coqc", "each theorem is \u{2018}Closed under the global context\u{2019}"),
            ("lean", "the theorems use no axioms but propext, Classical.choice and Quot.sound"),
        );
        let guide = format!(
            "Written by boundcert. Run {command} on this file: it must report no error, and that \
             {trusted}. Then read parts 1 and 4. The others are proof: it is enough to see that \
             they give no new meaning to a name or notation of part 1."
        );
        let part = |title: &str| self.label(&format!("{:=<92}", format!("== Part {title} ")));
        let mut paragraphs = vec![
            self.comment(text::provenance(verified).into_iter().chain([guide])),
            self.pick(include_str!("coq/imports.v"), include_str!("lean/options.lean")).to_owned(),
            part("1: the model"),
        ];
        paragraphs.extend_from_slice(model);
        paragraphs.push(part("2: the rules"));
        paragraphs.extend(rules.iter().map(|&rule| rule.to_owned()));
        if !certificate.is_empty() {
            paragraphs.push(part("3: the certificate"));
            paragraphs.extend_from_slice(certificate);
        }
        paragraphs.push(part("4: the theorems"));
        let assumptions = text::assumptions(verified);
        paragraphs.extend((!assumptions.is_empty()).then(|| self.comment(assumptions)));
        paragraphs.extend(theorems.iter().map(|theorem| self.theorem(theorem)));
        let (print, end) = self.pick(("Print Assumptions", "."), ("#print axioms", ""));
        paragraphs.push(theorems.iter().map(|t| format!("{print} {}{end}\n", t.name)).collect());
        paragraphs.iter().map(|text| text.trim_end()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    pub(super) fn theorem(self, Theorem { name, meaning, statement, proof }: &Theorem) -> String {
        let comment = self.comment([meaning]);
        match self {
            Self::Coq => {
                format!("{comment}\nTheorem {name} :\n  {statement}.\nProof. {proof} Qed.")
            }
            Self::Lean => format!("{comment}\ntheorem {name} :\n  {statement} :=\n  {proof}"),
        }
    }
}
