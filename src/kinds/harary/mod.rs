//! Kind `harary`.

#[cfg(feature = "prover")]
pub(crate) mod zones;

pub(super) const KINDS: &[super::Entry] = &[];
