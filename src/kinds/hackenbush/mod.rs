//! Kind `hackenbush`.

pub(super) const KINDS: &[super::Entry] = &[];
