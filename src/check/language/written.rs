//! A model as its author wrote it. Documents are made from this, and no verdict depends on it.

use std::path::PathBuf;
use std::sync::Mutex;

use super::Scope;
use crate::check::Named;

#[allow(dead_code, reason = "the checker alone writes no documents")]
pub(crate) struct Written {
    /// The YAML. An LP or MPS file that stands for a model has none.
    pub(crate) text: String,
    /// The other files that the model has read.
    pub(crate) files: Vec<PathBuf>,
    /// Its names and definitions, to parse its expressions again.
    pub(crate) scope: Mutex<Scope>,
    /// The LaTeX for some of its names.
    pub(crate) symbols: Named<String>,
}
