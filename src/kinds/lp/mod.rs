//! Kind `lp`.

pub(super) const KINDS: &[super::Entry] = &[];
