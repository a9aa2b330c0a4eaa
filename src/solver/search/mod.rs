//! Searches built on the simplex: for integers, for formulas, and for irreducible infeasible sets.

mod branch;
mod conflict;
pub(crate) mod formulas;
mod lattice;
mod steps;
mod tree;

pub(crate) use conflict::iis;

use super::clauses::Clauses;
use super::derivation::sign;
use super::mixed::{self, Techniques};
use super::{Basis, Effort, Unknown, solve_from};
use crate::check::exact::Vector;
use crate::check::program::{Objective, Program, Variable};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;
use crate::solver::Solution;
use branch::Search;
use lattice::Lattice;

/// The most variables and rows, and the most cases, for which a plain tree is looked for first.
const SMALL: usize = 40;
const READABLE: usize = 60;
const FEW_ROWS: usize = 1000;
/// Where clauses and cuts may both serve, each has this much effort before either has more.
const FIRST_CLAUSES: usize = 50_000;
const FIRST_CASES: usize = 2000;

/// A witness for the outcome of a program with integer variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum IntegerSolution {
    Optimal { point: Vector, cases: Vec<Case> },
    Infeasible { cases: Vec<Case> },
    Unbounded { point: Vector, ray: Vector },
}

/// What a search had when a limit stopped it.
#[derive(Debug)]
pub(crate) struct Interrupted {
    pub(crate) why: Unknown,
    pub(crate) point: Option<Vector>,
    /// A proof of some bound, or nothing.
    pub(crate) cases: Vec<Case>,
}

impl From<Unknown> for Interrupted {
    fn from(why: Unknown) -> Self {
        Self { why, point: None, cases: Vec::new() }
    }
}

/// Solves `program` with its integer variables.
pub(crate) fn integer(program: &Program, effort: &Effort) -> Result<IntegerSolution, Unknown> {
    attempt(program, usize::MAX, effort).map_err(|interrupted| interrupted.why)
}

/// As [`integer`], with the best point and bound if a limit stops it. It gives up at about so many
/// `cases` or learnt clauses.
pub(crate) fn attempt(
    program: &Program,
    cases: usize,
    effort: &Effort,
) -> Result<IntegerSolution, Interrupted> {
    by_any(program, cases, false, effort)
}

/// As [`integer`], by a tree of splits alone, whose leaves have the exact prices of their cases.
fn plainly(program: &Program, effort: &Effort) -> Result<IntegerSolution, Unknown> {
    by_any(program, usize::MAX, true, effort).map_err(|interrupted| interrupted.why)
}

fn by_any(
    program: &Program,
    cases: usize,
    is_plain: bool,
    effort: &Effort,
) -> Result<IntegerSolution, Interrupted> {
    let mut clauses = Clauses::of(program).filter(|_| !is_plain);
    // Halves meet every clause of two literals or more, so the relaxation of many of them is wasted.
    if program.rows.len() > FEW_ROWS
        && let Some(solution) = by_clauses(&mut clauses, FIRST_CLAUSES.min(cases), effort)?
    {
        return Ok(solution);
    }
    let (relaxed, basis) = solve_from(program, None, effort)?;
    let is_integral = |point| {
        !program.has_integers() || linear::feasible(program, &program.objective, point).is_ok()
    };
    match relaxed {
        Solution::Infeasible { farkas } => {
            Ok(IntegerSolution::Infeasible { cases: vec![Case::Empty(farkas)] })
        }
        Solution::Optimal { primal, dual } if is_integral(&primal) => {
            Ok(IntegerSolution::Optimal { point: primal, cases: vec![Case::Bound(dual)] })
        }
        Solution::Unbounded { point, ray } if is_integral(&point) => {
            Ok(IntegerSolution::Unbounded { point, ray })
        }
        Solution::Unbounded { point, ray } => {
            let exact = Exact { program, basis: &basis, cases, effort };
            let found = match exact.obstruction(&point)? {
                Some(infeasible) => infeasible,
                None => exact.any_point(&Lattice::new(program, &[], effort)?)?,
            };
            Ok(match found {
                IntegerSolution::Optimal { point, .. } => IntegerSolution::Unbounded { point, ray },
                infeasible => infeasible,
            })
        }
        Solution::Optimal { primal, dual } => {
            let exact = Exact { program, basis: &basis, cases, effort };
            let found = exact.obstruction(&primal).transpose().unwrap_or_else(|| match is_plain {
                true => exact.optimum(),
                false => bounded(exact, &dual, clauses),
            });
            found.map_err(|mut interrupted| {
                // Rounded multipliers lose a little, so a tree may prove less than these exact ones.
                let (objective, root) = (&program.objective, vec![Case::Bound(dual)]);
                let cost =
                    |tree| Some(cases::bound(program, objective, tree).ok()?? * sign(objective));
                if cost(&root) >= cost(&interrupted.cases) {
                    interrupted.cases = root;
                }
                interrupted
            })
        }
    }
}

/// Tries the searches in turn, on a program whose relaxation has an optimum that is fractional.
fn bounded(
    exact: Exact,
    dual: &Vector,
    mut clauses: Option<Clauses>,
) -> Result<IntegerSolution, Interrupted> {
    let Exact { program, basis, cases, effort } = exact;
    // A few plain cases read better than cuts do.
    if program.variables.len() + program.rows.len() <= SMALL
        && let Ok(solution) = (Exact { cases: READABLE, ..exact }).optimum()
    {
        return Ok(solution);
    }
    let by_cuts = |cases| mixed::solve(program, (dual, basis), (Techniques::ALL, cases), effort);
    if clauses.is_some() && cases > FIRST_CLAUSES {
        if let Some(solution) = by_clauses(&mut clauses, FIRST_CLAUSES, effort)? {
            return Ok(solution);
        } else if let Ok(Some(solution)) = by_cuts(FIRST_CASES) {
            return Ok(solution);
        }
    }
    if let Some(solution) = by_clauses(&mut clauses, cases, effort)? {
        return Ok(solution);
    }
    drop(clauses);
    if let Some(solution) = by_cuts(cases)? {
        return Ok(solution);
    }
    exact.optimum()
}

/// Lets the search for clauses, if there is one, go on until it has learnt so many.
fn by_clauses(
    clauses: &mut Option<Clauses>,
    learnt: usize,
    effort: &Effort,
) -> Result<Option<IntegerSolution>, Interrupted> {
    let Some(mut search) = clauses.take() else { return Ok(None) };
    match search.run(learnt, effort) {
        Ok(true) => return Ok(search.conclude()),
        Ok(false) => *clauses = Some(search),
        Err(why) => return Err(search.give_up(why)),
    }
    Ok(None)
}

/// Branch and bound in exact arithmetic, from the relaxation's `basis`. It splits only on forms that
/// are bounded where it looks, so it ends on every program unless a limit stops it first.
#[derive(Clone, Copy)]
struct Exact<'a> {
    program: &'a Program,
    basis: &'a Basis,
    cases: usize,
    effort: &'a Effort,
}

impl Exact<'_> {
    fn search(
        &self,
        objective: &Objective,
        lattice: &Lattice,
        known: Option<Vector>,
    ) -> Result<IntegerSolution, Interrupted> {
        Search::new(self.program, objective, lattice, self.cases, self.effort)
            .run(self.basis, known)
    }

    fn any_point(&self, lattice: &Lattice) -> Result<IntegerSolution, Interrupted> {
        self.search(&Objective::default(), lattice, None)
    }

    /// The proof that there is no point, if the equations fix an integer form at a fraction.
    fn obstruction(&self, vertex: &Vector) -> Result<Option<IntegerSolution>, Interrupted> {
        if !self.program.variables.iter().any(is_wide) {
            return Ok(None);
        }
        Lattice::obstruction(self.program, vertex, self.effort)?
            .map(|form| self.any_point(&form))
            .transpose()
    }

    fn optimum(&self) -> Result<IntegerSolution, Interrupted> {
        let Self { program, effort, .. } = *self;
        let anywhere = Lattice::new(program, &[], effort)?;
        if anywhere.is_bounded() || program.objective.terms.is_empty() {
            return self.search(&program.objective, &anywhere, None);
        }
        // These forms are bounded only among the points that beat a known one.
        let among_better = Lattice::new(program, &program.objective.terms, effort)?;
        match self.search(&Objective::default(), &anywhere, None)? {
            IntegerSolution::Optimal { point, .. } => {
                self.search(&program.objective, &among_better, Some(point))
            }
            infeasible => Ok(infeasible),
        }
    }
}

/// Whether `x` is an integer variable with too many values to go through.
fn is_wide(x: &Variable) -> bool {
    let width = x.bounds.upper.as_ref().zip(x.bounds.lower.as_ref()).map(|(u, l)| u - l);
    x.integer && width.is_none_or(|width| width > 100.into())
}

#[cfg(test)]
pub(crate) mod tests;
