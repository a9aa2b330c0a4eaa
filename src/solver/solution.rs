//! What the solver answers, and which rule of the checker each answer is for.

use crate::check::Rejection;
use crate::check::exact::{Rational, Vector};
use crate::check::program::Program;
use crate::check::rules::linear;

/// A witness for the outcome of a linear program, with the signs of [`linear`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solution {
    Optimal { primal: Vector, dual: Vector },
    Infeasible { farkas: Vector },
    Unbounded { point: Vector, ray: Vector },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Optimal(Rational),
    Infeasible,
    Unbounded,
}

/// The status that `solution` proves.
pub(crate) fn status(program: &Program, solution: &Solution) -> Result<Status, Rejection> {
    match solution {
        Solution::Optimal { primal, dual } => {
            linear::optimal(program, primal, dual).map(Status::Optimal)
        }
        Solution::Infeasible { farkas } => {
            linear::contradiction(program, farkas).map(|()| Status::Infeasible)
        }
        Solution::Unbounded { point, ray } => {
            linear::unbounded(program, point, ray).map(|()| Status::Unbounded)
        }
    }
}

impl<K: Clone> Vector<K> {
    pub(crate) fn negated(&self) -> Self {
        let entries = self.numerators().iter().map(|(key, n)| (key.clone(), -n));
        Self::new(entries, self.denominator().clone())
    }
}
