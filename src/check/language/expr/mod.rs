//! The expression language that all kinds share. Trusted: exact, and total within its limits.
//!
//! Text goes through `token` and `parse` to the tree in `syntax`. A [`Scope`] holds the model's
//! names and evaluates trees to [`Value`]s.
//!
//! A slip must not be read as another model: `spelling`, `sorts`, `labels` and `mentions` refuse it
//! or warn of it.

mod builtin;
mod call;
mod data;
mod enclosure;
mod eval;
mod graphs;
mod items;
mod labels;
mod lists;
mod logic;
mod mentions;
mod name;
mod operator;
mod parse;
mod quantifier;
mod rules;
pub(crate) mod scope;
mod sorts;
mod spelling;
mod symbolic;
pub(crate) mod syntax;
mod token;
mod value;

pub(crate) use logic::{Link, Statement};
pub(crate) use name::Name;
pub(crate) use rules::{Locals, canonical};
pub(crate) use scope::Scope;
pub(crate) use symbolic::{Lookup, Symbolic};
pub(crate) use syntax::{Clause, Comparison, Expr, Family};
pub(crate) use value::{Exact, Value};
