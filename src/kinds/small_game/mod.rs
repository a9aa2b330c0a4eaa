//! Kind `small-game`: the exact value of a discrete relative of the square-filling game.

mod check;
#[cfg(feature = "prover")]
mod explain;
mod model;
#[cfg(feature = "prover")]
mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;
#[cfg(feature = "prover")]
mod view;

pub(super) use model::SmallGame;
