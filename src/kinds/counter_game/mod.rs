//! Kind `counter-game`: a lower bound on the length of a game of falling counters, by the dual
//! of the linear program that counts its moves.

pub(crate) mod check;
pub(crate) mod model;

#[cfg(feature = "prover")]
pub(crate) mod duel;
#[cfg(feature = "prover")]
pub(crate) mod explain;
#[cfg(feature = "prover")]
pub(crate) mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(feature = "prover")]
pub(crate) mod series;
#[cfg(feature = "prover")]
pub(crate) mod stages;

pub(super) const KINDS: &[super::Entry] = &[super::Entry::of::<model::CounterGame>()];

#[cfg(all(test, feature = "prover"))]
mod tests;
