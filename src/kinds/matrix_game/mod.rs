//! Kind `matrix-game`: a zero-sum game in which the row player maximises.

mod check;
mod model;

#[cfg(feature = "prover")]
pub(super) mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(crate) use check::Strategies;
pub(crate) use model::MatrixGame;
pub(super) use model::{line_names, matrix};
