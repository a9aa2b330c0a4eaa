//! The expression language that all kinds share. Trusted: exact, and total within its limits.
//!
//! Text goes through `token` and `parse` to the tree in `syntax`. A [`Scope`] holds the model's
//! names and evaluates trees to [`Value`]s.

mod builtin;
mod eval;
mod operator;
mod parse;
mod scope;
mod syntax;
mod token;
mod value;

pub(crate) use scope::Scope;
pub(crate) use syntax::{Comparison, Expr};
pub(crate) use value::{Linear, Value};

#[cfg(all(test, feature = "prover"))]
mod tests;
