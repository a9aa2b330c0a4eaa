//! From the names in a certificate to the indices of a model.

use rustc_hash::FxHashMap;

use super::Rejection;
use crate::check::Reason;
use crate::check::exact::Vector;

/// The positions of a model's distinct names of one sort, such as its rows.
pub(crate) struct Names<'m> {
    what: &'static str,
    positions: FxHashMap<&'m str, usize>,
}

impl<'m> Names<'m> {
    pub(crate) fn new(what: &'static str, names: impl IntoIterator<Item = &'m String>) -> Self {
        Self { what, positions: names.into_iter().map(String::as_str).zip(0..).collect() }
    }

    pub(crate) fn index(&self, name: &str) -> Result<usize, Rejection> {
        let unknown = || {
            Rejection::new(Reason::UnknownName, format!("the model has no {} `{name}`", self.what))
        };
        self.positions.get(name).copied().ok_or_else(unknown)
    }

    pub(crate) fn vector(&self, vector: &Vector<String>) -> Result<Vector, Rejection> {
        vector.try_rekey(|name| self.index(name))
    }
}
