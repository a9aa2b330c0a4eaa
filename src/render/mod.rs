//! Output formats. Each one escapes all that it is given, so users' text stays text.

pub(crate) mod csv;
pub(crate) mod export;
pub(crate) mod html;
pub(crate) mod latex;
pub(crate) mod markdown;
mod paper;
pub(crate) mod plain;
pub(crate) mod program;
mod runs;
pub(crate) mod svg;
mod target;

pub(crate) use paper::{Paper, visible};
pub use target::{Export, Markup};
