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

#[cfg(feature = "prover")]
pub(super) use draw::grid;
pub(super) use model::cell;

pub(super) const KINDS: &[super::Entry] =
    &[super::Entry::of::<model::Army>(), super::Entry::of::<model::Board>()];
