//! Output formats.

pub(crate) mod export;
pub(crate) mod program;
