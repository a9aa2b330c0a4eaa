//! Kind `voronoi`.

pub(super) const KINDS: &[super::Entry] = &[];
