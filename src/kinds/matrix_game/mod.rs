//! Kind `matrix-game`.

pub(super) const KINDS: &[super::Entry] = &[];
