//! A run of prose, names and mathematics.

use crate::check::exact::Rational;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Inline {
    /// Any text, ours or the user's.
    Prose(String),
    /// One of the model's names, in a sentence.
    Name(String),
    /// One of the model's names, in a formula.
    Symbol(String),
    Number(Rational),
    /// See [`math`].
    Math(&'static str),
    /// Upright words within a formula, with their blanks.
    Words(&'static str),
    /// A formula that the LaTeX renderer has put in. No other renderer meets one.
    Latex(String),
}

/// Why a table cell stands out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    Plain,
    /// In bold: a tight row, a matched cell.
    Strong,
    Failing,
}

/// Neighbouring symbols, numbers and pieces of mathematics make one formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text {
    pub(crate) inlines: Vec<Inline>,
    pub(crate) mark: Mark,
}

/// Joins strings, numbers and other texts:
/// `text!["Row ", name(row), " gives ", math("N ≥ "), &bound, math(" M"), "."]`.
macro_rules! text {
    ($($part:expr),* $(,)?) => {
        $crate::present::Text::default()$(.then($part))*
    };
}
pub(crate) use text;

impl Text {
    pub(crate) fn then(mut self, next: impl Into<Text>) -> Self {
        self.inlines.extend(next.into().inlines);
        self
    }

    pub(crate) fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }
}

pub(crate) fn name(name: impl Into<String>) -> Text {
    Inline::Name(name.into()).into()
}

pub(crate) fn symbol(name: impl Into<String>) -> Text {
    Inline::Symbol(name.into()).into()
}

/// Mathematics of our own, in Unicode: `Φ = Σ_{A} 2^{−u(A)} ≤ 1`. The only markup is `^{…}` and
/// `_{…}`, which may open in one piece and close in another; `\{` and `\}` are braces. Two or
/// more Latin letters in a row are a word, such as `max`, so a product is `k D`.
pub(crate) fn math(source: &'static str) -> Text {
    Inline::Math(source).into()
}

/// `2 x − y + 1/3 z + constant`.
pub(crate) fn linear<S: Into<String>>(
    terms: impl IntoIterator<Item = (Rational, S)>,
    constant: &Rational,
) -> Text {
    let terms = terms.into_iter().map(|(coefficient, name)| (coefficient, Some(symbol(name))));
    let mut sum = Text::default();
    for (coefficient, factor) in
        terms.chain([(constant.clone(), None)]).filter(|(a, _)| !a.is_zero())
    {
        let sign = match (sum.inlines.is_empty(), coefficient.is_negative()) {
            (true, false) => Text::default(),
            (true, true) => math("−"),
            (false, false) => math(" + "),
            (false, true) => math(" − "),
        };
        sum = sum.then(sign).then(match (coefficient.abs(), factor) {
            (size, Some(factor)) if size == Rational::ONE => factor,
            (size, Some(factor)) => text![size, math(" "), factor],
            (size, None) => size.into(),
        });
    }
    if sum.inlines.is_empty() { Rational::ZERO.into() } else { sum }
}

/// `1/8 of row E, plus row G, minus 1/2 of row O`.
pub(crate) fn combination(rows: impl IntoIterator<Item = (Rational, Text)>) -> Text {
    let used = rows.into_iter().filter(|(multiplier, _)| !multiplier.is_zero());
    let sum = used.enumerate().fold(Text::default(), |sum, (i, (multiplier, row))| {
        let sign = match (i, multiplier.is_negative()) {
            (0, false) => "",
            (0, true) => "minus ",
            (_, false) => ", plus ",
            (_, true) => ", minus ",
        };
        let share = match multiplier.abs() {
            size if size == Rational::ONE => text![],
            size if size < Rational::ONE => text![size, " of "],
            size => text![size, " times "],
        };
        text![sum, sign, share, "row ", row]
    });
    if sum.inlines.is_empty() { "no row at all".into() } else { sum }
}

/// A number in a table: exact if it is short, and otherwise rounded.
pub(crate) fn rounded(number: &Rational) -> Text {
    match number.bits() {
        ..=32 => number.into(),
        _ => format!("≈ {:.9}", super::approximate(number)).into(),
    }
}

/// `a, b and c`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Into<Text>>) -> Text {
    let items: Vec<Text> = items.into_iter().map(Into::into).collect();
    let last = items.len().saturating_sub(1);
    items.into_iter().enumerate().fold(Text::default(), |all, (i, item)| match i {
        0 => item,
        _ => all.then(if i == last { " and " } else { ", " }).then(item),
    })
}

impl From<Inline> for Text {
    fn from(inline: Inline) -> Self {
        Self { inlines: vec![inline], mark: Mark::Plain }
    }
}

macro_rules! from {
    ($($T:ty),+ => $Variant:ident) => {$(
        impl From<$T> for Text {
            fn from(value: $T) -> Self {
                Inline::$Variant(value.to_owned().into()).into()
            }
        }
    )+};
}
from!(&str, String, &String => Prose);
from!(Rational, &Rational, i32, i64, u32, u64, usize => Number);
