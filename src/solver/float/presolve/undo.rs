//! From a basis of the presolved program to one of the whole. Prices and reduced costs come along,
//! since they say which column has to be basic where a reduction leaves a choice.

use super::{Presolved, extreme};
use crate::solver::basis::Place;
use crate::solver::float::vector::{Packed, dot};

const SIDES: [Place; 2] = [Place::Lower, Place::Upper];

/// One reduction. A column's `cost` and `entries` are those that it had then.
pub(super) enum Step {
    /// Without a `side`, its bounds are equal.
    Fixed {
        j: usize,
        side: Option<usize>,
        cost: f64,
        entries: Packed<f64>,
    },
    Empty {
        i: usize,
    },
    /// The row can be met only where it is least if `side` is 0, and else greatest.
    Forcing {
        i: usize,
        side: usize,
        entries: Packed<f64>,
    },
    /// Which bounds of the column that `stays` come from the one that is `gone`, each with its entry in the row.
    Taken {
        i: usize,
        gone: (usize, f64),
        stays: (usize, f64),
        taken: [bool; 2],
    },
    Eliminated {
        i: usize,
        k: usize,
        pivot: f64,
        cost: f64,
        entries: Packed<f64>,
    },
}

impl Presolved {
    /// The places of all columns, given those of [`Self::problem`] and its prices.
    pub(in crate::solver::float) fn restore(
        &self,
        found: &[Place],
        prices: &[(usize, f64)],
    ) -> Vec<Place> {
        let (rows, columns) = self.kept();
        let (mut y, mut d) = (vec![0.0; self.rows.len()], vec![0.0; self.columns.len()]);
        let mut places = vec![Place::Lower; self.columns.len()];
        prices.iter().for_each(|&(k, price)| y[rows[k]] = price);
        let by_sign = |d: f64| SIDES[usize::from(d < 0.0)];
        for (j, &place) in
            columns.into_iter().chain(rows.iter().map(|&i| self.logical(i))).zip(found)
        {
            d[j] = self.costs[j] - dot(&self.columns[j], &y);
            let is_fixed = place != Place::Basic && self.bounds[j][0] >= self.bounds[j][1];
            places[j] = if is_fixed { by_sign(d[j]) } else { place };
        }
        for step in self.steps.iter().rev() {
            match *step {
                Step::Fixed { j, side, cost, ref entries } => {
                    d[j] = cost - dot(entries, &y);
                    if places[j] != Place::Basic {
                        places[j] = side.map_or(by_sign(d[j]), |side| SIDES[side]);
                    }
                }
                Step::Empty { i } => {
                    (y[i], places[self.logical(i)]) = (-self.costs[self.logical(i)], Place::Basic)
                }
                Step::Forcing { i, side, ref entries } => {
                    let room = |&(j, a): &(usize, f64)| [1.0, -1.0][side] * d[j] / a;
                    let Some(&(j, a)) = entries.iter().min_by(|p, q| room(p).total_cmp(&room(q)))
                    else {
                        continue;
                    };
                    (y[i], places[j]) = (d[j] / a, Place::Basic);
                    entries.iter().for_each(|&(j, a)| d[j] -= a * y[i]);
                }
                Step::Taken { i, gone: (k, a), stays: (j, b), taken } => {
                    if let Some(side) = (0..2).find(|&side| taken[side] && places[j] == SIDES[side])
                    {
                        y[i] += d[j] / b;
                        (d[k], d[j]) = (-a * d[j] / b, 0.0);
                        (places[k], places[j]) = (SIDES[extreme(-a / b, side)], Place::Basic);
                    }
                }
                Step::Eliminated { i, k, pivot, cost, ref entries } => {
                    (y[i], places[k]) = ((cost - dot(entries, &y)) / pivot, Place::Basic);
                }
            }
        }
        places
    }
}
