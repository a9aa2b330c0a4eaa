//! Findings as the headings and cells of a table.

use crate::check::exact::Rational;
use crate::check::words::{Finding, end_of};
use crate::check::{Certificate, Conclusion, Side};
use crate::present::{Text, math, text};

pub(super) fn heading(finding: &Finding) -> String {
    let end = match end_of(&finding.key).filter(|_| finding.sign.is_some()) {
        Some((_, Side::Lower)) => ", from below",
        Some((_, Side::Upper)) => ", from above",
        None => "",
    };
    finding.subject.concat() + end
}

/// A bound has its sign, and an exact value none.
pub(super) fn cell(Finding { sign, value, near, .. }: &Finding) -> Text {
    let is_relation = value.starts_with(['<', '>', '≤', '≥', '≠']);
    let sign = sign.filter(|_| !is_relation).map_or(text![], |sign| text![math(sign), math(" ")]);
    let near = near.as_ref().map_or(text![], |near| format!(" ({near})").into());
    text![sign, value.parse::<Rational>().map_or_else(|_| value.into(), Text::from), near]
}

/// What a certificate says of itself, taken at its word.
pub(super) fn stated(Certificate { kind, results, bounds, .. }: &Certificate) -> Vec<Finding> {
    // An optimum and a count of undecided shapes have a side and are exact. One bound has none.
    let is_exact = |key: &str| key == "unknown" || kind == "lp" && key == "value";
    let one_sided = bounds.iter().filter(|(key, _)| !is_exact(key)).cloned();
    let one_sided = one_sided.chain([("trap_moves".into(), Side::Upper)]).collect();
    let (results, bounds) = (results.clone(), bounds.clone());
    Conclusion { results, bounds, one_sided, ..Conclusion::default() }.findings(kind)
}
