//! Kind `square-board`.

pub(super) const KINDS: &[super::Entry] = &[];
