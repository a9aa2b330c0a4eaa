//! The real board of the square-filling game, in exact coordinates. It is no kind of model and
//! proves nothing: counter games and potentials play on it to test the geometry that they assume.

#[cfg(feature = "prover")]
pub(crate) mod game;

pub(super) const KINDS: &[super::Entry] = &[];
