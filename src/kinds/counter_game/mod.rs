//! Kind `counter-game`.

pub(super) const KINDS: &[super::Entry] = &[];
