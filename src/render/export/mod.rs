//! Proofs for checkers that are not ours.
