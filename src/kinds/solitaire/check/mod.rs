//! The rules of solitaire: replaying jumps, and weights that no jump raises. Trusted.

pub(super) mod army;
pub(super) mod board;
mod golden;

pub(super) use golden::Golden;
