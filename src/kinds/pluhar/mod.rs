//! Kind `pluhar`.

pub(super) const KINDS: &[super::Entry] = &[];
