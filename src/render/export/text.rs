//! Users' text made harmless, and lines of a readable length.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::check::Verified;

const WIDTH: usize = 100;

/// Fills lines with `pieces`, which are never broken. The first line starts with `first` and the
/// others with `indent`.
pub(super) fn wrap(
    first: &str,
    indent: &str,
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
) -> String {
    let (mut text, mut column) = (first.to_owned(), first.chars().count());
    for (index, piece) in pieces.into_iter().enumerate() {
        let length = piece.as_ref().chars().count();
        if index > 0 && column + 1 + length > WIDTH - 4 {
            text = text + "\n" + indent;
            column = indent.len();
        } else if index > 0 {
            text.push(' ');
            column += 1;
        }
        text += piece.as_ref();
        column += length;
    }
    text
}

/// The pieces of a list such as `[a; b]`, for [`wrap`].
pub(super) fn listed(
    [open, separator, close]: [&str; 3],
    items: impl IntoIterator<Item = impl ToString>,
) -> Vec<String> {
    let mut pieces: Vec<_> = items.into_iter().map(|item| item.to_string() + separator).collect();
    let last = pieces.pop().unwrap_or_else(|| separator.to_owned());
    pieces.push(format!("{}{close}", &last[..last.len() - separator.len()]));
    pieces[0].insert_str(0, open);
    pieces
}

/// `text` on one line, with nothing that opens or closes a comment or a string in Coq or Lean,
/// and no character that is invisible or turns the direction of writing.
pub(super) fn harmless(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        let before = safe.chars().next_back().unwrap_or(' ');
        if matches!((before, c), ('(', '*') | ('*', ')') | ('/', '-') | ('-', '/')) {
            safe.push(' ');
        }
        match c {
            '"' => safe.push_str("''"),
            _ if c.is_whitespace() => safe.push(' '),
            _ if c.is_ascii_graphic() || c.is_alphanumeric() => safe.push(c),
            '–' | '—' | '×' | '·' | '‘' | '’' | '∀'..='⋿' => safe.push(c),
            _ => safe.extend(c.escape_unicode()),
        }
    }
    safe
}

/// A string literal in plain ASCII, with `\U` and eight hexadecimal digits for any other
/// character. Python reads it as `text`; in Coq, different texts give different strings.
pub(super) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        ' '..='~' if c != '"' && c != '\\' => c.to_string(),
        _ => format!("\\U{:08x}", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The wanted names, with a prime and perhaps a number added to any that is taken.
pub(super) fn distinct(wanted: &[String], mut taken: HashSet<String>) -> Vec<String> {
    let kept: Vec<bool> = wanted.iter().map(|name| taken.insert(name.clone())).collect();
    let mut counter = 1;
    let mut renamed = |name: &String| {
        let mut other = format!("{name}'");
        while !taken.insert(other.clone()) {
            counter += 1;
            other = format!("{name}'{counter}");
        }
        other
    };
    wanted
        .iter()
        .zip(kept)
        .map(|(name, kept)| if kept { name.clone() } else { renamed(name) })
        .collect()
}

/// Distinct identifiers for the distinct `names`, none of them `reserved`. A name that is fit to
/// be one stays as it is.
pub(super) fn identifiers<'a>(
    names: &[String],
    reserved: impl IntoIterator<Item = &'a str>,
) -> Vec<String> {
    let cleaned: Vec<_> = names.iter().map(|name| cleaned(name)).collect();
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&k| cleaned[k] != names[k]);
    let wanted: Vec<_> = order.iter().map(|&k| cleaned[k].clone()).collect();
    let given = distinct(&wanted, reserved.into_iter().map(str::to_owned).collect());
    let mut given: Vec<_> = order.into_iter().zip(given).collect();
    given.sort();
    given.into_iter().map(|(_, identifier)| identifier).collect()
}

/// ASCII letters and digits joined by underscores, starting with a letter: `x[1,-2]` is `x_1_m2`.
fn cleaned(name: &str) -> String {
    let mut spelled = String::new();
    for c in name.chars() {
        match c {
            '-' if spelled.ends_with('_') => spelled.push('m'),
            _ if c.is_ascii_alphanumeric() => spelled.push(c),
            _ if c.is_alphanumeric() => spelled += &format!("u{:x}", u32::from(c)),
            _ => spelled.push('_'),
        }
    }
    let words: Vec<_> = spelled.split('_').filter(|word| !word.is_empty()).collect();
    let prefix = if words.concat().starts_with(char::is_alphabetic) { "" } else { "v" };
    prefix.to_owned() + &words.join("_")
}

/// Coq reads a long number in linear time only if it is hexadecimal.
pub(super) fn numeral(n: &BigInt) -> String {
    if n.bits() > 64 { format!("{n:#x}") } else { n.to_string() }
}

/// A numeral, in brackets if it is negative.
pub(super) fn argument(n: &BigInt) -> String {
    if n.is_negative() { format!("({})", numeral(n)) } else { numeral(n) }
}

/// Where the model comes from, a sentence each.
pub(super) fn provenance(verified: &Verified) -> Vec<String> {
    let header = verified.model().header();
    let params: Vec<_> = header.params.iter().map(|(name, x)| format!("{name} = {x}")).collect();
    let lines = [
        header.title.as_ref().map(|title| format!("Model: {title}")),
        header.source.as_ref().map(|source| format!("Source: {source}")),
        (!params.is_empty()).then(|| format!("Parameters: {}", params.join(", "))),
    ];
    lines.into_iter().flatten().collect()
}

/// What the model assumes, a sentence each, under a heading if there is anything.
pub(super) fn assumptions(verified: &Verified) -> Vec<String> {
    let heading = "That the model fits its subject rests on these assumptions, unchecked here:";
    let listed = verified.assumes().iter().map(|sentence| format!("- {sentence}"));
    let heading = (!verified.assumes().is_empty()).then(|| heading.to_owned());
    heading.into_iter().chain(listed).collect()
}
