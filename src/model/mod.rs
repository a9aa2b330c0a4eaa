//! Reading models: files, YAML, expressions and diagnostics. Trusted.

mod diagnostic;
mod program;
mod source;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::Place;
pub(crate) use program::{
    Interval, Objective, Program, Row, Sense, Terms, Variable, collect_terms,
};
pub(crate) use source::read_text;
