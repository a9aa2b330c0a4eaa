//! Kind `harary`: Maker tries to own a copy of a polyomino on the infinite square board.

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

pub(super) use model::Harary;
