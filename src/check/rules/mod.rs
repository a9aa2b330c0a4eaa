//! The arguments that several kinds share. `docs/rules.md` states each, with its rejections.

pub(crate) mod cases;
pub(crate) mod facts;
pub(crate) mod linear;
pub(crate) mod strategy;
pub(crate) mod vipr;
pub(crate) mod weights;
pub(crate) mod zone;
