//! Kind `positional`.

pub(super) const KINDS: &[super::Entry] = &[];
