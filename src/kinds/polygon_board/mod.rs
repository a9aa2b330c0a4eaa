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

#[cfg(feature = "prover")]
pub(super) use draw::upright;
pub(super) use model::rings::{read_points, read_ring};
#[cfg(feature = "prover")]
pub(super) use prove::points_schema;

pub(super) const KINDS: &[super::Entry] = &[super::Entry::of::<model::PolygonBoard>()];
