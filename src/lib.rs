//! Exact, certified bounds from linear programs and potential arguments.
#![allow(dead_code, unused_imports)]

#[cfg(feature = "prover")]
pub mod backend;
#[doc(hidden)]
pub mod cli;
mod exact;
mod formats;
mod kernel;
mod kinds;
mod model;
mod named;
#[cfg(feature = "prover")]
mod present;
#[cfg(feature = "prover")]
mod render;
#[cfg(feature = "prover")]
mod solver;
#[cfg(all(test, feature = "prover"))]
mod testing;

pub use exact::Rational;
pub use kernel::{Model, Rejection, Verified};
pub use model::Diagnostic;
#[cfg(feature = "prover")]
pub use solver::Unknown;
