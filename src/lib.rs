//! Exact, certified bounds from linear programs and potential arguments.
#![allow(dead_code, unused_imports)]

mod exact;
mod formats;
mod kernel;
mod model;
mod named;
#[cfg(feature = "prover")]
mod solver;
#[cfg(test)]
mod testing;

pub use exact::Rational;
