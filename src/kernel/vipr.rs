//! The steps of a VIPR derivation.
