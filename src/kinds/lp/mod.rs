//! Finding and showing the proofs of `lp`.

mod census;
mod explain;
pub(crate) mod formulas;
mod nearby;
mod points;
pub(crate) mod prove;
mod quoted;
pub(crate) mod ranges;
mod short;
pub(crate) mod shortfall;
mod show;
mod sums;
#[cfg(test)]
mod tests;

use crate::check::kinds::lp::{Argument, Claim, Evidence, Inequality, Lp, Witness, curve, witness};
