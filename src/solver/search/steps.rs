//! What provers and printers ask of the nodes of a tree of cases.

use crate::check::program::Terms;
use crate::check::rules::cases::Case;

impl Case {
    /// Whether this is a split, a choice or a leaf, and so derives nothing for later nodes.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self, Self::Split { .. } | Self::Either(_) | Self::Bound(_) | Self::Empty(_))
    }

    /// The rows that it uses.
    pub(crate) fn cited(&self) -> Vec<usize> {
        match self {
            Self::Bound(y) | Self::Empty(y) | Self::Tighten(y) => {
                y.numerators().iter().map(|(i, _)| *i).collect()
            }
            Self::Clause { hints, .. } => hints.clone(),
            _ => Vec::new(),
        }
    }

    /// The same node, with other numbers for the variables and the rows.
    pub(crate) fn renumbered(
        &self,
        variable: impl Fn(usize) -> usize,
        row: impl Fn(usize) -> usize,
    ) -> Self {
        let moved = |form: &Terms| form.iter().map(|(j, a)| (variable(*j), a.clone())).collect();
        match self {
            Self::Split { form, at } => Self::Split { form: moved(form), at: at.clone() },
            Self::Derive { form, least } => {
                Self::Derive { form: moved(form), least: least.clone() }
            }
            Self::Clause { literals, hints } => Self::Clause {
                literals: literals.iter().map(|&(j, value)| (variable(j), value)).collect(),
                hints: hints.iter().map(|&i| row(i)).collect(),
            },
            Self::Tighten(y) => Self::Tighten(y.rekey(|&i| row(i))),
            Self::Bound(y) => Self::Bound(y.rekey(|&i| row(i))),
            Self::Empty(y) => Self::Empty(y.rekey(|&i| row(i))),
            Self::Either(_) | Self::Cutoff(_) => self.clone(),
        }
    }
}
