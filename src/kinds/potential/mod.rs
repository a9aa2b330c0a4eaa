//! Kind `potential`: an upper bound on the length of a game of many small components, by a table
//! of potentials and temperatures.

pub(crate) mod check;
pub(crate) mod model;

#[cfg(feature = "prover")]
mod explain;
#[cfg(feature = "prover")]
pub(crate) mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(feature = "prover")]
mod tables;

pub(crate) use model::System;

#[cfg(all(test, feature = "prover"))]
mod tests;
