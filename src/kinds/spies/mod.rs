//! Kind `spies`: how many spies keep revolutionaries from holding an unguarded meeting.

mod check;
#[cfg(feature = "prover")]
mod draw;
#[cfg(feature = "prover")]
mod explain;
mod model;
#[cfg(feature = "prover")]
mod play;
#[cfg(feature = "prover")]
mod prove;
#[cfg(all(test, feature = "prover"))]
mod tests;

use super::common::cell::Cell;

pub(crate) use model::Spies;
