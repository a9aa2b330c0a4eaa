//! What the two solitaire models say. Trusted.

mod army;
mod board;
pub(in crate::kinds) mod cell;
mod drawing;
mod jump;

pub(super) use army::Army;
pub(super) use board::Board;
pub(super) use jump::{Direction, Fault, Jump, Men};
