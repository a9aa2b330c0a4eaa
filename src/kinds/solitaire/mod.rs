//! Kind `solitaire`.

pub(super) const KINDS: &[super::Entry] = &[];
