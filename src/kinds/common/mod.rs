//! What several kinds share. The first four modules are trusted.

pub(crate) mod amount;
pub(crate) mod cell;
pub(crate) mod drawing;
pub(crate) mod rings;

#[cfg(feature = "prover")]
pub(crate) mod duel;
#[cfg(feature = "prover")]
pub(crate) mod series;
#[cfg(feature = "prover")]
pub(crate) mod show;
#[cfg(feature = "prover")]
pub(crate) mod square_board;
#[cfg(feature = "prover")]
pub(crate) mod stages;
#[cfg(feature = "prover")]
pub(crate) mod zones;
