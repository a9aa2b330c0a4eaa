//! Tables as CSV (RFC 4180).

use super::plain;
use crate::present::{Inline, Table, Text};

pub(crate) fn table(table: &Table) -> String {
    let line = |row: &Vec<Text>| row.iter().map(field).collect::<Vec<_>>().join(",") + "\r\n";
    std::iter::once(&table.header).chain(&table.rows).map(line).collect()
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first.
fn field(cell: &Text) -> String {
    let mut text = plain::text(cell);
    if !matches!(cell.inlines[..], [Inline::Number(_)])
        && text.trim_start().starts_with(['=', '+', '-', '@'])
    {
        text.insert(0, '\'');
    }
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
