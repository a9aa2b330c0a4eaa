//! Searches built on the simplex: branch and bound, formulas, and irreducible infeasible sets.

mod branch;
mod conflict;
pub(crate) mod formulas;
mod lattice;
mod steps;
mod tree;

pub(crate) use conflict::iis;

use super::{Effort, Unknown, solve_from};
use crate::check::exact::Vector;
use crate::check::program::{Objective, Program, Variable};
use crate::check::rules::cases::Case;
use crate::check::rules::linear;
use crate::solver::Solution;
use branch::Search;
use lattice::Lattice;

/// A witness for the outcome of a program with integer variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IntegerSolution {
    Optimal { point: Vector, cases: Vec<Case> },
    Infeasible { cases: Vec<Case> },
    Unbounded { point: Vector, ray: Vector },
}

/// Solves `program` with its integer variables, by branch and bound.
///
/// The search splits only on forms that are bounded where it looks, so it ends on every program
/// unless a limit stops it first.
pub(crate) fn integer(program: &Program, effort: &Effort) -> Result<IntegerSolution, Unknown> {
    let (relaxed, basis) = solve_from(program, None, effort)?;
    let is_integral = |point| linear::feasible(program, &program.objective, point).is_ok();
    let (vertex, ray) = match relaxed {
        Solution::Infeasible { farkas } => {
            return Ok(IntegerSolution::Infeasible { cases: vec![Case::Empty(farkas)] });
        }
        Solution::Optimal { primal, dual } if is_integral(&primal) => {
            return Ok(IntegerSolution::Optimal { point: primal, cases: vec![Case::Bound(dual)] });
        }
        Solution::Unbounded { point, ray } if is_integral(&point) => {
            return Ok(IntegerSolution::Unbounded { point, ray });
        }
        Solution::Optimal { primal, .. } => (primal, None),
        Solution::Unbounded { point, ray } => (point, Some(ray)),
    };
    let search = |objective: &Objective, lattice: &Lattice, known: Option<Vector>| {
        Search::new(program, objective, lattice, effort).run(&basis, known)
    };
    if program.variables.iter().any(is_wide)
        && let Some(obstruction) = Lattice::obstruction(program, &vertex, effort)?
    {
        return search(&Objective::default(), &obstruction, None);
    }
    let anywhere = Lattice::new(program, &[], effort)?;
    let any_point = || search(&Objective::default(), &anywhere, None);
    if let Some(ray) = ray {
        return Ok(match any_point()? {
            IntegerSolution::Optimal { point, .. } => IntegerSolution::Unbounded { point, ray },
            infeasible => infeasible,
        });
    }
    if anywhere.is_bounded() || program.objective.terms.is_empty() {
        return search(&program.objective, &anywhere, None);
    }
    // These forms are bounded only among the points that beat a known one.
    let among_better = Lattice::new(program, &program.objective.terms, effort)?;
    match any_point()? {
        IntegerSolution::Optimal { point, .. } => {
            search(&program.objective, &among_better, Some(point))
        }
        infeasible => Ok(infeasible),
    }
}

/// Whether `x` is an integer variable with too many values to go through.
fn is_wide(x: &Variable) -> bool {
    let width = x.bounds.upper.as_ref().zip(x.bounds.lower.as_ref()).map(|(u, l)| u - l);
    x.integer && width.is_none_or(|width| width > 100.into())
}

#[cfg(test)]
pub(crate) mod tests;
