//! Reading models: files, YAML, expressions and diagnostics. Trusted.

mod diagnostic;
mod doubts;
pub(crate) mod expr;
mod header;
mod node;
mod shared;
mod sheet;
mod source;
pub(crate) mod symbols;
mod written;
pub(crate) mod yaml;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Place, one_line};
pub(crate) use doubts::Doubts;
pub(crate) use expr::{
    Clause, Comparison, Exact, Expr, Family, Link, Locals, Lookup, Name, Scope, Statement,
    Symbolic, Value, canonical,
};
pub(crate) use header::{COMMON_KEYS, Expectation, Header};
pub(crate) use node::{Fields, Node};
pub(crate) use shared::{Shared, Sources};
pub(crate) use source::{is_standard_input, read_text};
pub(crate) use written::Written;
