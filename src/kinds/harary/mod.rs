//! Kind `harary`.

pub(super) const KINDS: &[super::Entry] = &[];
