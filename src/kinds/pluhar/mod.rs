//! Kind `pluhar`: Breaker blocks every copy of some large shapes on the infinite board.

mod check;
mod model;

#[cfg(feature = "prover")]
mod explain;
#[cfg(feature = "prover")]
mod plane;
#[cfg(feature = "prover")]
mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(crate) use model::Pluhar;
