//! Kind `hackenbush`: the nim-value of a Green Hackenbush graph, and a winning move.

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
#[cfg(feature = "prover")]
mod strategy;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(super) use model::Hackenbush;
