//! Sums of half of some tight rows with an odd right-hand side, found by elimination modulo 2
//! (Caprara and Fischetti, *{0, 1/2}-Chvátal-Gomory cuts*, 1996).

use super::rounding::Rounder;
use crate::solver::mixed::snap::Sparse;

const MAX_ROWS: usize = 1000;
const MAX_SUMS: usize = 200;

/// A sum of rows modulo 2: its odd columns, its rows, and whether its right-hand side is odd.
#[derive(Clone)]
struct Parity {
    columns: Vec<usize>,
    rows: Vec<usize>,
    is_odd: bool,
}

/// The members of just one of two sorted lists.
fn either(a: &[usize], b: &[usize]) -> Vec<usize> {
    let lacks = |list: &[usize], k: &usize| list.binary_search(k).is_err();
    let only = a.iter().filter(|k| lacks(b, k)).chain(b.iter().filter(|k| lacks(a, k)));
    let mut members = Vec::from_iter(only.copied());
    members.sort();
    members
}

pub(super) fn sums(rounder: &Rounder) -> Vec<Sparse> {
    let (relaxation, x) = (rounder.relaxation, rounder.x);
    let is_odd = |a: f64| a.rem_euclid(2.0) == 1.0;
    let mut open = Vec::new();
    for (i, line) in relaxation.lines.iter().enumerate().filter(|(_, line)| line.is_integral) {
        let Some(end) = line.ends.into_iter().find(|end| (end - rounder.values[i]).abs() < 1e-6)
        else {
            continue;
        };
        let mut parity = Parity { columns: Vec::new(), rows: vec![i], is_odd: is_odd(end) };
        for &(j, _) in line.terms.iter().filter(|(_, a)| is_odd(*a)) {
            let [lower, upper] = relaxation.bounds[j];
            parity.is_odd ^= is_odd(if x[j] - lower <= upper - x[j] { lower } else { upper });
            parity.columns.extend((rounder.room[j] > 1e-6).then_some(j));
        }
        if open.len() < MAX_ROWS && (parity.is_odd || !parity.columns.is_empty()) {
            open.push(parity);
        }
    }
    // An odd column costs its distance from its bound, and a cut is violated while that sums to less than 1.
    let cost = |parity: &Parity| parity.columns.iter().map(|&j| rounder.room[j]).sum::<f64>();
    let mut found = Vec::new();
    while let Some(at) = (0..open.len()).min_by_key(|&k| open[k].columns.len() + open[k].rows.len())
    {
        let pivot = open.swap_remove(at);
        if pivot.is_odd && cost(&pivot) < 0.9 && found.len() < MAX_SUMS {
            found.push(pivot.rows.iter().map(|&i| (i, 0.5)).collect());
        }
        let Some(column) =
            pivot.columns.iter().max_by(|a, b| rounder.room[**a].total_cmp(&rounder.room[**b]))
        else {
            continue;
        };
        for other in open.iter_mut().filter(|other| other.columns.binary_search(column).is_ok()) {
            other.columns = either(&other.columns, &pivot.columns);
            other.rows = either(&other.rows, &pivot.rows);
            other.is_odd ^= pivot.is_odd;
        }
        open.retain(|parity| parity.rows.len() <= 100);
    }
    found
}
