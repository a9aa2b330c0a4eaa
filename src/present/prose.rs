//! The mathematics in a plain sentence: powers, minus signs and long fractions.

use super::{Inline, Text, math, symbol, text};
use crate::check::exact::Rational;
use crate::check::words::{decimal, is_long};

/// The significant digits of a decimal in a paper.
const DIGITS: usize = 6;

/// `sentence` with `4^2` as a power, `-1` and `4 x 4` with their signs, and a long fraction as a number.
pub(crate) fn prose(sentence: &str) -> Text {
    let (mut all, mut plain, mut rest) = (Text::default(), String::new(), sentence);
    while let Some(first) = rest.chars().next() {
        let follows_word = plain.ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let found = match first {
            '^' if follows_word => exponent(rest),
            '0'..='9' if !follows_word && !plain.ends_with(['.', '/']) => fraction(rest),
            _ => None,
        };
        if let Some((formula, length)) = found {
            (all, rest) = (text![all, std::mem::take(&mut plain), formula], &rest[length..]);
            continue;
        }
        rest = &rest[first.len_utf8()..];
        let is_digit = |c: char| c.is_ascii_digit();
        let is_first = rest.len() + 1 == sentence.len();
        let is_sign = (is_first || plain.ends_with([' ', '(', ','])) && rest.starts_with(is_digit);
        // Between blanks: whether a digit comes before, and one after.
        let between = plain.strip_suffix(' ').zip(rest.strip_prefix(' '));
        let between =
            between.map(|(left, right)| [left.ends_with(is_digit), right.starts_with(is_digit)]);
        plain.push(match (first, between) {
            ('-', Some([left, right])) if left || right => '−',
            ('-', _) if is_sign => '−',
            ('x', Some([true, true])) => '×',
            _ => first,
        });
    }
    all.inlines.push(Inline::Prose(plain));
    all.inlines.retain(|inline| !matches!(inline, Inline::Prose(words) if words.is_empty()));
    all
}

/// The power that `text` starts with, after its `^`, and its length.
fn exponent(text: &str) -> Option<(Text, usize)> {
    let (script, length) = match text[1..].strip_prefix('(') {
        Some(inner) => inner.split_once(')').map(|(script, _)| (script, script.len() + 3))?,
        None => text[1..].split(|c: char| !c.is_alphanumeric()).next().map(|s| (s, s.len() + 1))?,
    };
    let parts = script.chars().filter(|c| *c != ' ').map(|c| match c {
        '-' => math("−"),
        _ => c.to_digit(10).map_or_else(|| symbol(c), Text::from),
    });
    let power = parts.fold(math("^{"), Text::then).then(math("}"));
    (!script.is_empty() && !script.contains(['(', '^'])).then_some((power, length))
}

/// The long fraction that `text` starts with, and its length.
fn fraction(text: &str) -> Option<(Text, usize)> {
    let word = text.split([' ', ')', ',', ';', ':']).next()?.trim_end_matches('.');
    let number = word.parse::<Rational>().ok().filter(|x| is_long(x) && x.to_string() == word)?;
    Some((number.into(), word.len()))
}

impl Text {
    /// Applies [`prose`] to each of its sentences.
    pub(crate) fn typeset(&mut self) {
        let typeset = |inline| match inline {
            Inline::Prose(words) => prose(&words).inlines,
            other => vec![other],
        };
        self.inlines = std::mem::take(&mut self.inlines).into_iter().flat_map(typeset).collect();
    }

    /// Puts a decimal beside each long fraction that ends a formula, unless there are many.
    pub(crate) fn add_decimals(&mut self) {
        let long = |k: usize| match (&self.inlines[k], self.inlines.get(k + 1)) {
            (Inline::Number(number), None | Some(Inline::Prose(_) | Inline::Math("," | "."))) => {
                is_long(number).then(|| (k, decimal(number, DIGITS)))
            }
            _ => None,
        };
        let found: Vec<_> = (0..self.inlines.len()).filter_map(long).collect();
        for (k, (digits, is_exact)) in found.iter().rev().filter(|_| found.len() <= 3) {
            let (sign, digits) = (if *is_exact { '=' } else { '≈' }, digits.replace('-', "−"));
            self.inlines.insert(k + 1, Inline::Prose(format!(" ({sign}\u{a0}{digits})")));
        }
    }
}
