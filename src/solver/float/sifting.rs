//! Sifting, for programs with many more columns than rows: solve on a few columns, let in those that
//! the prices ask for, and again (Bixby, Gregory, Lustig, Marsten and Shanno, *Very large-scale linear
//! programming*, 1992).

use super::real::Real;
use super::scaling::Scaled;
use super::vector::{dot, subtract};
use super::{Solved, solve};
use crate::solver::basis::{Claim, Place};
use crate::solver::{Effort, Unknown};

const MOST_ROUNDS: usize = 200;

pub(super) fn is_wide(whole: &Scaled<f64>) -> bool {
    whole.columns.len() > 2000 + 16 * whole.rows
}

/// Moves `places`, in which the logicals are basic, to about the optimal basis.
pub(super) fn sift(
    whole: &Scaled<f64>,
    places: &mut [Place],
    effort: &Effort,
) -> Result<(), Unknown> {
    let (m, n) = (whole.rows, whole.columns.len() - whole.rows);
    let (mut chosen, first) = (first_choice(whole, places), places.to_vec());
    for _ in 0..MOST_ROUNDS {
        let members = Vec::from_iter((0..n).filter(|&j| chosen[j]).chain(n..n + m));
        let (mut part, mut rest) = (Scaled::empty(m), vec![0.0; m]);
        for j in (0..n).filter(|&j| !chosen[j] && places[j] != Place::Zero) {
            match if places[j] == Place::Lower { whole.lower[j] } else { whole.upper[j] } {
                0.0 => {}
                value => subtract(&mut rest, value, &whole.columns[j]),
            }
        }
        for &j in &members {
            let shift = j.checked_sub(n).map_or(0.0, |i| rest[i]);
            part.push(
                whole.columns[j].iter().copied(),
                whole.costs[j],
                [whole.lower[j] + shift, whole.upper[j] + shift],
            );
        }
        let start = members.iter().map(|&j| places[j]).collect();
        let Solved { claim, places: found, prices } = solve(part, start, effort)?;
        members.iter().zip(found).for_each(|(&j, place)| places[j] = place);
        // Where most columns go from one bound to the other, the dual simplex flips them faster.
        if members.iter().filter(|&&j| places[j] == first[j].flipped() && j < n).count()
            > 50 + 2 * m
        {
            places.copy_from_slice(&first);
            break;
        }
        let weight = match claim {
            Some(Claim::Optimal) => 1.0,
            Some(Claim::Infeasible { .. }) => 0.0,
            _ => break,
        };
        let mut y = vec![0.0; m];
        prices.into_iter().for_each(|(i, price)| y[i] = price);
        // What the move of a column off its bound would cost.
        let loss = |j: usize| match weight * whole.costs[j] - dot(&whole.columns[j], &y) {
            _ if whole.lower[j] == whole.upper[j] => f64::INFINITY,
            d if places[j] == Place::Lower => d,
            d if places[j] == Place::Upper => -d,
            d => -d.abs(),
        };
        let mut ranked =
            Vec::from_iter((0..n).filter(|&j| places[j] != Place::Basic).map(|j| (loss(j), j)));
        if !ranked.iter().any(|&(loss, j)| !chosen[j] && loss < -f64::tolerance(57)) {
            break;
        }
        if weight == 0.0 {
            ranked.retain(|&(loss, _)| loss < -f64::tolerance(57));
            ranked.iter_mut().for_each(|(loss, j)| *loss = (1e-3 + whole.costs[*j].abs()) / -*loss);
        }
        let wanted = (200 + 2 * m).min(ranked.len() - 1);
        let (best, last, others) =
            ranked.select_nth_unstable_by(wanted, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        best.iter().chain([&*last]).for_each(|(_, j)| chosen[*j] = true);
        if weight > 0.0 && members.len() > 2000 + 6 * m {
            others.iter().filter(|(loss, _)| *loss > 1e-6).for_each(|(_, j)| chosen[*j] = false);
        }
    }
    Ok(())
}

/// The free columns, and for each row a few that cost little for each entry that they have.
fn first_choice(whole: &Scaled<f64>, places: &[Place]) -> Vec<bool> {
    let n = whole.columns.len() - whole.rows;
    let share =
        |j: usize| whole.costs[j] / whole.columns[j].iter().map(|(_, a)| a.abs()).sum::<f64>();
    let mut order = Vec::from_iter((0..n).map(|j| (share(j), j)));
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let (mut chosen, mut counts) = (vec![false; n], vec![0; whole.rows]);
    for (rank, (_, j)) in order.into_iter().enumerate() {
        let column = &whole.columns[j];
        chosen[j] = rank < 3 * whole.rows
            || places[j] == Place::Zero
            || column.iter().any(|(i, _)| counts[*i] < 6);
        column.iter().filter(|_| chosen[j]).for_each(|(i, _)| counts[*i] += 1);
    }
    chosen
}
