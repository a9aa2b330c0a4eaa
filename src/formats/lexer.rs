//! The tokens of both LP dialects.

use super::draft::{Relation, is_any, is_infinity};
use crate::model::{Diagnostic, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    LpSolve,
    Cplex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Infinity,
    Plus,
    Minus,
    Times,
    Relation(Relation),
    /// `->`, of an indicator constraint.
    Arrow,
    /// A `/*` that is never closed.
    OpenComment,
    Other(char),
    EndOfFile,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub(super) kind: Kind,
    pub(super) text: &'t str,
    pub(super) place: Place,
    /// No token comes before it on its line.
    pub(super) opens_line: bool,
    /// It stands in the first column.
    pub(super) flush_left: bool,
}

impl Token<'_> {
    /// Whether this is one of `words`, in any letter case.
    pub(super) fn is(&self, words: &[&str]) -> bool {
        self.kind == Kind::Name && is_any(self.text, words)
    }

    /// The error for this token standing in the place of `expected`.
    pub(super) fn instead_of(&self, expected: &str) -> Diagnostic {
        let found: String = self.text.chars().take(40).flat_map(char::escape_debug).collect();
        self.place.error(match self.kind {
            Kind::OpenComment => "this comment is never closed by `*/`".to_owned(),
            Kind::EndOfFile => format!("expected {expected}, but the file ends"),
            _ => format!("expected {expected}, found `{}`", found.replace("\\\\", "\\")),
        })
    }
}

/// A stream of tokens with two in view.
pub(super) struct Lexer<'t> {
    pub(super) dialect: Dialect,
    pub(super) next: Token<'t>,
    pub(super) after: Token<'t>,
    /// How many lines have been opened, up to `next`.
    pub(super) lines: usize,
    text: &'t str,
    at: usize,
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str, dialect: Dialect) -> Self {
        let (kind, place) = (Kind::EndOfFile, Place::NOWHERE);
        let none = Token { kind, text: "", place, opens_line: true, flush_left: true };
        let mut lexer = Self { dialect, next: none, after: none, lines: 0, text, at: 0 };
        lexer.take();
        lexer.take();
        lexer
    }

    pub(super) fn take(&mut self) -> Token<'t> {
        let scanned = self.scan();
        self.lines += usize::from(self.after.opens_line);
        std::mem::replace(&mut self.next, std::mem::replace(&mut self.after, scanned))
    }

    /// Takes the next token if it is of this `kind`.
    pub(super) fn accept(&mut self, kind: Kind) -> Option<Token<'t>> {
        (self.next.kind == kind).then(|| self.take())
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
        let Kind::Relation(relation) = self.next.kind else { return None };
        self.take();
        Some(relation)
    }

    pub(super) fn expect_relation(&mut self) -> Result<Relation, Diagnostic> {
        self.relation().ok_or_else(|| self.next.instead_of("`+`, `-`, `<=`, `>=` or `=`"))
    }

    pub(super) fn at_label(&self) -> bool {
        let is_word = matches!(self.next.kind, Kind::Name | Kind::Infinity | Kind::Number);
        is_word && self.after.kind == Kind::Other(':')
    }

    /// Takes `name:`.
    pub(super) fn label(&mut self) -> Option<(&'t str, Place)> {
        self.at_label().then(|| {
            let name = self.take();
            self.take();
            (name.text, name.place)
        })
    }

    fn scan(&mut self) -> Token<'t> {
        let opens_line = (self.at == 0) | self.skip_blanks();
        let (head, rest) = self.text.split_at(self.at);
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::EndOfFile, 0),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
            [b'<', b'=', ..] | [b'=', b'<', ..] => (Kind::Relation(Relation::AtMost), 2),
            [b'>', b'=', ..] | [b'=', b'>', ..] => (Kind::Relation(Relation::AtLeast), 2),
            [b'=', b'=', ..] => (Kind::Relation(Relation::Equal), 2),
            [b'-', b'>', ..] => (Kind::Arrow, 2),
            [b'/', b'*', ..] if self.dialect == Dialect::LpSolve => (Kind::OpenComment, rest.len()),
            _ => self.name_or_symbol(rest),
        };
        self.at += length;
        let flush_left = opens_line && (head.is_empty() || head.ends_with(['\n', '\r']));
        Token {
            kind,
            text: &rest[..length],
            place: Place::byte(head.len()),
            opens_line,
            flush_left,
        }
    }

    /// Skips blanks and comments, and returns whether they hold a line break.
    fn skip_blanks(&mut self) -> bool {
        let start = self.at;
        loop {
            let rest = self.text[self.at..].trim_start();
            let comment = match (self.dialect, rest.as_bytes()) {
                (Dialect::Cplex, [b'\\', ..]) | (Dialect::LpSolve, [b'/', b'/', ..]) => {
                    rest.find(['\n', '\r']).unwrap_or(rest.len())
                }
                (Dialect::LpSolve, [b'/', b'*', ..]) => rest[2..].find("*/").map_or(0, |n| n + 4),
                _ => 0,
            };
            self.at = self.text.len() - rest.len() + comment;
            if comment == 0 {
                return self.text[start..self.at].bytes().any(|b| b == b'\n' || b == b'\r');
            }
        }
    }

    fn name_or_symbol(&self, rest: &str) -> (Kind, usize) {
        let first = rest.chars().next().unwrap_or_default();
        let kind = match first {
            '+' => Kind::Plus,
            '-' | '−' => Kind::Minus,
            '*' | '·' | '×' => Kind::Times,
            '<' | '≤' => Kind::Relation(Relation::AtMost),
            '>' | '≥' => Kind::Relation(Relation::AtLeast),
            '=' => Kind::Relation(Relation::Equal),
            '∞' => Kind::Infinity,
            c if self.is_in_name(c) && !c.is_ascii_digit() && !".,;/[]()^".contains(c) => {
                let name = self.name(rest);
                return (if is_infinity(name) { Kind::Infinity } else { Kind::Name }, name.len());
            }
            c => Kind::Other(c),
        };
        (kind, first.len_utf8())
    }

    fn name<'r>(&self, rest: &'r str) -> &'r str {
        let opens_comment = |i: usize| {
            self.dialect == Dialect::LpSolve
                && matches!(rest.as_bytes().get(i + 1), Some(b'/' | b'*'))
        };
        let mut characters = rest.char_indices();
        let end = characters.find(|&(i, c)| !self.is_in_name(c) || c == '/' && opens_comment(i));
        &rest[..end.map_or(rest.len(), |(i, _)| i)]
    }

    /// Each owner's characters, letters of any script, and the brackets of Gurobi's `x[1,2]`.
    fn is_in_name(&self, c: char) -> bool {
        match c {
            '0'..='9' | '₀'..='₉' | '_' | '.' | '[' | ']' | '{' | '}' | '/' => true,
            '&' | '#' | '$' | '%' | '~' | '\'' | '@' => true,
            '^' => self.dialect == Dialect::LpSolve,
            '!' | '"' | '(' | ')' | ',' | ';' | '?' | '`' | '|' => self.dialect == Dialect::Cplex,
            _ => c.is_alphabetic(),
        }
    }
}

/// The length of the decimal or fraction that opens `text`. Stray points and commas count, so
/// that `1.2.3` and `1,5` fail as numbers.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        at += match bytes[at..] {
            [b'0'..=b'9' | b'.', ..] | [b'e' | b'E' | b',' | b'/', b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', 0xE2, 0x88, 0x92, b'0'..=b'9', ..] => "e−".len(),
            _ => return at,
        };
    }
}
