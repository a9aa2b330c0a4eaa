//! Exact linear programming. Untrusted: the kernel checks whatever comes out of here.

mod basis;
mod effort;
mod minilp;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod search;
mod tableau;
#[cfg(test)]
mod tests;

pub(crate) use basis::Basis;
pub use effort::Unknown;
pub(crate) use effort::{Effort, Engine, Progress};

use crate::exact::Vector;
use crate::kernel::linear::Solution;
use crate::model::Program;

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
    tableau::solve(program, &basis, effort)
}
