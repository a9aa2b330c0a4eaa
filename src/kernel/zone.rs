//! Maker's strategy graph.
