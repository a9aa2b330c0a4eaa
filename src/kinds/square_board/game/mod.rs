//! Games on the real board: the thesis' strategies, their opponents, and the referees that hold
//! each move against an abstract model.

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
