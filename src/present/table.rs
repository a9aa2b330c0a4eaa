//! Tables, and how one is cut to fit a page.

use super::{Inline, Text};

/// A table of pairs with more rows than this is set in several columns.
const UNFOLDED: usize = 4;
/// A longer word is broken across lines, so a column needs no more room than this.
pub(crate) const UNBROKEN: usize = 40;

/// Every row is as long as the header. A table of more than some hundreds of rows is no help to a
/// reader: summarise, and point to the certificate.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Table {
    pub(crate) header: Vec<Text>,
    pub(crate) rows: Vec<Vec<Text>>,
}

impl Text {
    /// About how many characters it takes on one line.
    pub(crate) fn length(&self) -> usize {
        self.inlines.iter().map(|inline| spelling(inline).chars().count()).sum()
    }

    /// The same, if it may break at each blank between words.
    fn least_length(&self) -> usize {
        let spelt: String = self.inlines.iter().map(spelling).collect();
        spelt.split(' ').map(|word| word.chars().count()).max().unwrap_or(0).min(UNBROKEN)
    }
}

fn spelling(inline: &Inline) -> String {
    match inline {
        Inline::Prose(text) | Inline::Name(text) | Inline::Symbol(text) => text.clone(),
        Inline::Number(number) => number.to_string(),
        Inline::Math(text) | Inline::Words(text) => text.replace(['^', '_', '{', '}'], ""),
        Inline::Latex(_) => "xx".into(),
    }
}

impl Table {
    pub(crate) fn column(&self, k: usize) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.header).chain(&self.rows).filter_map(move |row| row.get(k))
    }

    fn with_columns(&self, columns: &[usize]) -> Self {
        let pick = |row: &Vec<Text>| columns.iter().filter_map(|&k| row.get(k).cloned()).collect();
        Self { header: pick(&self.header), rows: self.rows.iter().map(pick).collect() }
    }

    pub(crate) fn without_empty_columns(&self) -> Self {
        let is_used =
            |&k: &usize| self.rows.is_empty() || self.column(k).skip(1).any(|c| c.length() > 0);
        self.with_columns(&Vec::from_iter((0..self.header.len()).filter(is_used)))
    }

    /// A narrow table of pairs, cut into parts that fit side by side in `width` characters.
    pub(crate) fn strips(&self, width: usize) -> Vec<Self> {
        let room = |k| self.column(k).map(Text::length).max().unwrap_or(0) + 3;
        let count = match self.header.len() == 2 && self.rows.len() > UNFOLDED {
            true => (width / (room(0) + room(1))).clamp(1, 4),
            false => return vec![self.clone()],
        };
        let strips = self.rows.chunks(self.rows.len().div_ceil(count).max(3));
        strips.map(|rows| Self { header: self.header.clone(), rows: rows.to_vec() }).collect()
    }

    /// The same parts, as one table.
    pub(crate) fn folded(&self, width: usize) -> Self {
        let strips = self.strips(width);
        let blank = vec![Text::default(); self.header.len()];
        let row = |k| {
            strips.iter().flat_map(|strip| strip.rows.get(k).unwrap_or(&blank).clone()).collect()
        };
        Self {
            header: strips.iter().flat_map(|strip| strip.header.clone()).collect(),
            rows: (0..strips[0].rows.len()).map(row).collect(),
        }
    }

    /// A table that is wider than `width` characters, cut into parts that each repeat its first column.
    pub(crate) fn bands(&self, width: usize) -> Vec<Self> {
        let room = |k| self.column(k).map(Text::least_length).max().unwrap_or(0) + 2;
        let (mut bands, mut used) = (vec![vec![0]], room(0));
        for k in 1..self.header.len() {
            if k > 1 && used + room(k) > width {
                bands.push(vec![0]);
                used = room(0);
            }
            bands.last_mut().into_iter().for_each(|band| band.push(k));
            used += room(k);
        }
        bands.iter().map(|columns| self.with_columns(columns)).collect()
    }
}
