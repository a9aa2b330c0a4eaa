//! Kind `convex-piece`.

pub(super) const KINDS: &[super::Entry] = &[];
