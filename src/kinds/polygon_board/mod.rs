//! Kind `polygon-board`.

pub(super) const KINDS: &[super::Entry] = &[];
