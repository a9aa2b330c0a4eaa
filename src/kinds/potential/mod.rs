//! Kind `potential`.

pub(super) const KINDS: &[super::Entry] = &[];
