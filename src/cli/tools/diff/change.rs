//! What differs between certificates.

use std::collections::BTreeSet;

use serde::Serialize;

use super::read::Collection;
use crate::exact::Rational;
use crate::kernel::{Certificate, Side};

const SAME_RESULTS: &str = "model changed, same results";

#[derive(Serialize)]
pub(super) struct Difference {
    pub(super) path: String,
    /// `added`, `removed`, `changed`, or that only the model has changed.
    pub(super) status: &'static str,
    pub(super) changes: Vec<Change>,
}

#[derive(Serialize)]
pub(super) struct Change {
    /// The name of a result, `kind` or `assumption`.
    pub(super) what: String,
    pub(super) old: Option<String>,
    pub(super) new: Option<String>,
    /// `stronger`, `weaker`, `changed`, `added` or `removed`.
    pub(super) verdict: &'static str,
}

impl Change {
    /// `old → new`, or the one that there is.
    pub(super) fn values(&self) -> String {
        self.old.iter().chain(&self.new).map(String::as_str).collect::<Vec<_>>().join(" → ")
    }
}

impl Difference {
    pub(super) fn counts(&self) -> bool {
        self.status != SAME_RESULTS
    }
}

/// Another witness for the same results of the same model is no difference.
pub(super) fn between(old: &Collection, new: &Collection) -> Vec<Difference> {
    let difference = |path: &String| {
        let (old, new) = (old.get(path), new.get(path));
        let changes = changes(old, new);
        let status = match (old, new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ if !changes.is_empty() => "changed",
            (Some(old), Some(new)) if old.digest != new.digest => SAME_RESULTS,
            _ => return None,
        };
        Some(Difference { path: path.clone(), status, changes })
    };
    old.keys()
        .chain(new.keys())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(difference)
        .collect()
}

fn changes(old: Option<&Certificate>, new: Option<&Certificate>) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut note = |what: &str, old: Option<&String>, new: Option<&String>, side: Option<Side>| {
        if old != new {
            changes.push(Change {
                what: what.into(),
                old: old.cloned(),
                new: new.cloned(),
                verdict: verdict(old, new, side),
            });
        }
    };
    if let (Some(old), Some(new)) = (old, new) {
        note("kind", Some(&old.kind), Some(&new.kind), None);
    }
    let mut seen = BTreeSet::new();
    let names = [new, old]
        .into_iter()
        .flatten()
        .flat_map(|certificate| certificate.results.iter().map(|(name, _)| name));
    for name in names.filter(|name| seen.insert(*name)) {
        let [before, after] = [old, new].map(|certificate| certificate?.bounds.get(name).copied());
        let [was, is] = [old, new].map(|certificate| certificate?.results.get(name));
        note(name, was, is, before.filter(|_| before == after));
        if was.is_some() && is.is_some() {
            let [before, after] = [before, after]
                .map(|side| side.map(|side| format!("{side:?} bound").to_lowercase()));
            note(name, before.as_ref(), after.as_ref(), None);
        }
    }
    let [was, is] = [old, new]
        .map(|certificate| certificate.iter().flat_map(|c| &c.assumes).collect::<BTreeSet<_>>());
    was.difference(&is).for_each(|dropped| note("assumption", Some(dropped), None, None));
    is.difference(&was).for_each(|added| note("assumption", None, Some(added), None));
    changes
}

fn verdict(old: Option<&String>, new: Option<&String>, side: Option<Side>) -> &'static str {
    let (Some(old), Some(new)) = (old, new) else {
        return if old.is_some() { "removed" } else { "added" };
    };
    match (old.parse::<Rational>(), new.parse::<Rational>(), side) {
        (Ok(old), Ok(new), Some(side)) if (new > old) == (side == Side::Lower) => "stronger",
        (Ok(_), Ok(_), Some(_)) => "weaker",
        _ => "changed",
    }
}
