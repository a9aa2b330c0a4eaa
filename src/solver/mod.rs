//! Exact linear programming. Untrusted: the kernel checks whatever comes out of here.

mod effort;

pub use effort::Unknown;
pub(crate) use effort::{Effort, Engine, Progress};

use crate::kernel::linear::Solution;
use crate::model::Program;

/// Solves `program` over the rationals, paying no heed to integrality.
pub(crate) fn solve(_program: &Program, effort: &Effort) -> Result<Solution, Unknown> {
    effort.check()?;
    Err(Unknown::new("no solver"))
}
