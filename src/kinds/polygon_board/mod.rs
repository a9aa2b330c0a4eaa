//! Kind `polygon-board`: how far a polygon must be inflated for the bounds of rectangles to hold.

mod check;
#[cfg(feature = "prover")]
mod draw;
#[cfg(feature = "prover")]
mod explain;
mod model;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

pub(super) use model::PolygonBoard;
