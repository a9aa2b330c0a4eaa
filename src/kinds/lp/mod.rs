//! Finding and showing the proofs of `lp`.

mod explain;
pub(crate) mod formulas;
mod nearby;
mod points;
pub(crate) mod prove;
mod quoted;
pub(crate) mod ranges;
mod short;
mod show;
mod sums;
#[cfg(test)]
mod tests;

use crate::check::kinds::lp::{Argument, Claim, Evidence, Inequality, Lp, Witness, curve, witness};
