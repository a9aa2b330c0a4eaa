//! Kind `hide-and-seek`.

pub(super) const KINDS: &[super::Entry] = &[];
