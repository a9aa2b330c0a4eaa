//! A first basis that is better than that of the logicals.

use super::real::Real;
use super::simplex::Simplex;
use crate::solver::basis::Place;
use crate::solver::elimination::Scalar;

impl<T: Real> Simplex<'_, T> {
    /// Brings in free variables, and others in the place of the logicals of equations, which
    /// would have to leave anyway. No new column has an entry in another's pivot row: a
    /// triangular choice would take more, but its inverse can grow exponentially.
    pub(super) fn crash(&mut self) {
        let columns = &self.problem.columns;
        let structurals = columns.len() - self.basic.len();
        let bounds =
            |j: usize| u8::from(self.lower[j].is_finite()) + u8::from(self.upper[j].is_finite());
        let key = |j: usize| (bounds(j), columns[j].len(), self.costs[j].size().to_bits(), j);
        let mut order: Vec<_> = (0..structurals).filter(|&j| !self.is_fixed(j)).map(key).collect();
        order.sort_unstable();
        let mut touched = vec![false; self.basic.len()];
        for (bounds, .., j) in order {
            let column = &columns[j];
            if column.iter().any(|(i, _)| self.basic[*i] < structurals) {
                continue;
            }
            let least = column.iter().fold(0.01, |most, (_, a)| a.size().max(most)) / 10.0;
            let pivots = column.iter().filter(|(i, a)| !touched[*i] && a.size() >= least);
            let pivots = pivots.map(|&(i, a)| (self.is_fixed(structurals + i), a.size(), i));
            let best = pivots.reduce(|a, b| if b > a { b } else { a });
            let Some((_, pivot, row)) = best.filter(|(equation, ..)| *equation || bounds == 0)
            else {
                continue;
            };
            for &(i, a) in column {
                touched[i] = true;
                self.weights[i] += (a.size() / pivot).powi(2);
            }
            self.weights[row] = pivot.powi(2).recip();
            self.places[structurals + row] = Place::Lower;
            self.places[j] = Place::Basic;
            self.basic[row] = j;
        }
    }
}
