//! Kind `counter-game`: a lower bound on the length of a game of falling counters, by the dual
//! of the linear program that counts its moves.

pub(crate) mod check;
pub(crate) mod model;

#[cfg(feature = "prover")]
pub(crate) mod explain;
#[cfg(feature = "prover")]
pub(crate) mod play;
#[cfg(feature = "prover")]
mod prove;

pub(crate) use model::CounterGame;

#[cfg(all(test, feature = "prover"))]
mod tests;
