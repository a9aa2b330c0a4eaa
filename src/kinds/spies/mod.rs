//! Kind `spies`.

pub(super) const KINDS: &[super::Entry] = &[];
