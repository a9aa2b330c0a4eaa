//! Kind `hide-and-seek`: the hider picks a cell, and the seeker a row or a column.

mod check;
mod model;

#[cfg(feature = "prover")]
mod matching;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(crate) use check::Witness;
pub(crate) use model::HideAndSeek;
