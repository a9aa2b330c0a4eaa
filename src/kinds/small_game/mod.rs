//! Kind `small-game`.

pub(super) const KINDS: &[super::Entry] = &[];
