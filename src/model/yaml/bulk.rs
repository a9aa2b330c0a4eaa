//! Long lists of the form that programs write, `- [a, b]` on each line, read without the YAML
//! library, which takes a second for a million of them.
//!
//! The library still reads the first line of each run. If it finds an item of a list there, then
//! the lines after it, of the same form and indentation, can only be further items of that list.

use std::ops::Range;

use crate::model::Place;
use crate::model::node::{Content, Node};

/// Shorter runs are left to the library.
const LEAST_BYTES: usize = 1 << 12;

pub(super) struct Run {
    /// Where the `[` of its first line is.
    pub(super) first: usize,
    /// Its other lines.
    rest: Range<usize>,
}

/// Where the `[` is, if the line is `- [word, word, …]` and no more.
fn bracket(line: &str) -> Option<usize> {
    let item = line.trim_start_matches(' ');
    let words = item.strip_prefix("- [")?.trim_end_matches(['\r', '\n']).strip_suffix(']')?;
    let plain = |word: &[u8]| {
        !matches!(word, b"" | b"null")
            && word.iter().all(|&b| b.is_ascii_alphanumeric() || b == b'_')
    };
    let mut words = words.as_bytes().split(|&b| b == b',');
    let well_formed = words.next().is_some_and(plain)
        && words.all(|word| word.strip_prefix(b" ").is_some_and(plain));
    well_formed.then_some(line.len() - item.len() + 2)
}

pub(super) fn runs(text: &str) -> Vec<Run> {
    let (mut runs, mut start, mut previous) = (Vec::<Run>::new(), 0, None);
    for line in text.split_inclusive('\n') {
        let (column, end) = (bracket(line), start + line.len());
        match (column, runs.last_mut()) {
            (Some(_), Some(run)) if column == previous => run.rest.end = end,
            (Some(column), _) => runs.push(Run { first: start + column, rest: end..end }),
            (None, _) => {}
        }
        (start, previous) = (end, column);
    }
    runs.retain(|run| run.rest.len() >= LEAST_BYTES);
    runs
}

/// `text` with the rest of each run made into one comment of the same length.
pub(super) fn hidden(text: &str, runs: &[Run]) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for Run { rest, .. } in runs {
        bytes[rest.start..rest.end - 1].fill(b'#');
    }
    bytes
}

impl Run {
    /// The items after the first.
    pub(super) fn items<'a>(&self, text: &'a str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let place = move |part: &str| Place::byte(part.as_ptr().addr() - text.as_ptr().addr());
        text[self.rest.clone()].lines().map(move |line| {
            let list = line.trim_start_matches([' ', '-']).trim_end();
            let words = list[1..list.len() - 1].split(',').map(str::trim_start);
            let words =
                words.map(|word| Node { place: place(word), content: Content::Text(word.into()) });
            let mut items = Vec::with_capacity(list.bytes().filter(|&b| b == b',').count() + 1);
            items.extend(words);
            Node { place: place(list), content: Content::List(items.into()) }
        })
    }
}
