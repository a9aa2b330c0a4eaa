//! Exact linear programming, and the other searches that know no kind. Untrusted: the checker sees whatever comes out of here.

mod basis;
pub(crate) mod clauses;
mod derivation;
mod effort;
mod elimination;
mod float;
pub(crate) mod games;
mod minilp;
pub(crate) mod mixed;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod search;
mod solution;
mod sparse;
mod tableau;
#[cfg(test)]
mod tests;
mod vertex;

pub(crate) use basis::Basis;
pub use effort::Unknown;
pub(crate) use effort::{Cause, Effort, Engine, Progress};
pub(crate) use solution::{Solution, Status, status};

use crate::check::exact::Vector;
use crate::check::program::Program;

/// Solves `program` over the rationals, paying no heed to integrality.
pub(crate) fn solve(program: &Program, effort: &Effort) -> Result<Solution, Unknown> {
    Ok(solve_from(program, None, effort)?.0)
}

/// As [`solve`], from the basis `start`, and with the final basis. The program may have other
/// bounds, another objective and more rows at its end than the one that `start` came from.
pub(crate) fn solve_from(
    program: &Program,
    start: Option<&Basis>,
    effort: &Effort,
) -> Result<(Solution, Basis), Unknown> {
    effort.check()?;
    let mut basis = Basis::fitted(program, start);
    if basis::intervals(program).any(|bounds| bounds.is_empty()) {
        return Ok((Solution::Infeasible { farkas: Vector::default() }, basis));
    }
    if effort.engine == Engine::Minilp && start.is_none() {
        basis = minilp::hint(program, effort)?.unwrap_or(basis);
    }
    if is_tiny(program) {
        return tableau::solve(program, &basis, effort);
    }
    if effort.engine == Engine::Tuned
        && let Some(solution) = climb(&float::LADDER, program, &mut basis, effort)?
    {
        return Ok((solution, basis));
    }
    match vertex::pivot_to_the_end(program, &mut basis, effort)? {
        Some(solution) => Ok((solution, basis)),
        None => tableau::solve(program, &basis, effort),
    }
}

/// Whether the dense tableau is quicker than setting up anything else.
fn is_tiny(program: &Program) -> bool {
    (program.rows.len() + 1) * (program.variables.len() + 1) <= 32
}

/// Tries each precision from the basis that the last one left, until a claim is exactly true.
fn climb(
    ladder: &[float::Search],
    program: &Program,
    basis: &mut Basis,
    effort: &Effort,
) -> Result<Option<Solution>, Unknown> {
    let mut refuted = None;
    for search in ladder {
        let Some(claim) = search(program, basis, effort)? else { continue };
        let attempt = Some((claim, basis.clone()));
        if attempt != refuted
            && let Some(solution) = vertex::confirm(program, basis, claim, effort)?
        {
            return Ok(Some(solution));
        }
        refuted = attempt;
    }
    Ok(None)
}

/// The float nearest to `number`, for searching, drawing and display.
pub(crate) fn approximate(number: &crate::Rational) -> f64 {
    const EXACT: u64 = 1 << 53;
    if let Some((n, d)) = number.small().filter(|(n, d)| n.unsigned_abs().max(*d as u64) <= EXACT) {
        return n as f64 / d as f64;
    }
    let exact = num_rational::BigRational::from(number.clone());
    num_traits::ToPrimitive::to_f64(&exact).unwrap_or(f64::NAN)
}
