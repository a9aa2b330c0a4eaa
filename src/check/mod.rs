//! The trusted base: all of it, and nothing else. It imports nothing from the rest of the crate.
//!
//! A result is proved if and only if it comes out of a [`Verified`]. Only [`Model::accept`] makes
//! one, and only [`load`] makes a [`Model`], of one of the [`kinds`] listed here. A kind turns a
//! witness into a [`Conclusion`] or a [`Rejection`], using the [`rules`].

pub(crate) mod algebra;
pub(crate) mod exact;
pub(crate) mod formats;
pub(crate) mod formula;
pub(crate) mod grid;
pub(crate) mod kinds;
pub(crate) mod language;
pub(crate) mod program;
pub(crate) mod rules;
pub(crate) mod words;

mod certificate;
mod conclusion;
mod kind;
mod load;
mod named;
mod names;
mod reason;
mod rejection;
mod verdict;
mod verified;

pub(crate) use certificate::{Certificate, to_lines};
pub(crate) use conclusion::{Conclusion, Side};
pub use kind::Model;
pub(crate) use kind::{Input, Kind};
pub(crate) use load::{Overrides, is_yaml, with_room};
pub(crate) use named::Named;
pub(crate) use names::Names;
pub(crate) use reason::Reason;
pub use rejection::Rejection;
pub(crate) use rejection::require;
pub(crate) use verdict::Standing;
pub use verified::Verified;
