//! Kind `angel`.

pub(super) const KINDS: &[super::Entry] = &[];
