//! Kind `convex-piece`: the share of a board that translates of a convex polygon leave uncovered.

mod check;
#[cfg(feature = "prover")]
mod explain;
mod model;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(super) use model::ConvexPiece;
