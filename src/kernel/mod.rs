//! The rules that certificates are checked by. Trusted.

pub(crate) mod cases;
pub(crate) mod linear;
mod rejection;

pub use rejection::Rejection;
pub(crate) use rejection::require;
