//! Sums of a few rows in which the continuous columns that lie far from their bounds cancel.

use super::rounding::Rounder;
use super::{Cut, SHORT};

const MAX_ROWS: usize = 6;

/// The roundings of row `first`, and of the sums that grow from it.
pub(super) fn cuts(rounder: &mut Rounder, first: usize) -> Vec<Cut> {
    let mut cuts = Vec::new();
    if rounder.slack(first) > 1e-6 && !rounder.relaxation.lines[first].is_integral {
        return cuts;
    }
    for sign in [1.0, -1.0] {
        let mut sum = vec![(first, sign)];
        loop {
            let form = rounder.form(&sum);
            cuts.extend(rounder.round(&sum, &form));
            match next_row(rounder, &sum, &form).filter(|_| sum.len() < MAX_ROWS) {
                Some(next) => sum.push(next),
                None => break,
            }
        }
    }
    cuts
}

/// A multiple of a short, tight row that cancels a column far from its bounds. Those come first that a
/// rounding cannot drop.
fn next_row(
    rounder: &Rounder,
    sum: &[(usize, f64)],
    form: &[(usize, f64)],
) -> Option<(usize, f64)> {
    let relaxation = rounder.relaxation;
    let mut best = (0.0, None);
    for &(j, a) in form.iter().filter(|(j, _)| !relaxation.integer[*j] && rounder.room[*j] > 1e-6) {
        let harm = rounder.room[j].min(1e9) * a.abs() * if a < 0.0 { 1.0 } else { 0.01 };
        for &(i, b) in relaxation.crossing[j]
            .iter()
            .filter(|(i, _)| *i < rounder.own || relaxation.lines[*i].terms.len() <= SHORT)
        {
            let merit = harm / (relaxation.lines[i].terms.len() as f64).powi(2);
            let is_usable = || rounder.slack(i) <= 1e-6 && sum.iter().all(|(k, _)| *k != i);
            if merit > best.0 && (1e-4..1e4).contains(&(a / b).abs()) && is_usable() {
                best = (merit, Some((i, -a / b)));
            }
        }
    }
    best.1
}
