//! The real board of the square-filling game, in exact coordinates: the thesis' strategies, their
//! opponents, and the referees that hold each move against an abstract model. It proves nothing.
//! Counter games and potentials play on it to test the geometry that they assume.

mod board;
mod clusters;
mod constructor;
mod counting;
mod destructor;
mod frame;
mod ledger;
mod opponents;
mod pairing;
mod play;
mod view;

pub(crate) use counting::Counting;
pub(crate) use ledger::Ledger;
pub(crate) use play::play;

#[cfg(test)]
mod tests;
