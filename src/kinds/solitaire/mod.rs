//! Kinds `solitaire-army` and `peg-solitaire`: jumps on the half-plane, and on a drawn board.

mod check;
#[cfg(feature = "prover")]
mod draw;
#[cfg(feature = "prover")]
mod explain;
mod model;
#[cfg(feature = "prover")]
mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(crate) use model::{Army, Board};
