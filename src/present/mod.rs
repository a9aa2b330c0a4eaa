//! What kinds hand to the renderers: documents and figures. None of it is in
//! any output format yet, so a kind never escapes anything.

mod document;
mod expression;
mod figure;
mod listing;
mod prose;
mod quote;
mod table;
mod text;

pub(crate) use crate::solver::approximate;
pub(crate) use document::{Block, Document, parameters};
pub(crate) use figure::{Axis, Figure, Geometry, Paint, Point, Shape};
pub(crate) use listing::{Listing, commas};
pub(crate) use prose::prose;
pub(crate) use quote::Quoter;
pub(crate) use table::{Table, UNBROKEN};
pub(crate) use text::{
    Inline, Mark, Text, combination, linear, list, math, name, rounded, symbol, text,
};
