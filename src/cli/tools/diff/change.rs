//! What differs between certificates.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::better;
use super::read::{Collection, Entry};
use crate::check::Side;
use crate::check::exact::Rational;
use crate::cli::layout;
use crate::cli::tools::words;
use crate::render::plain;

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
    /// The same for people: what has changed, and `old → new` or the one that there is.
    #[serde(skip)]
    pub(super) words: [String; 2],
}

impl Difference {
    pub(super) fn counts(&self) -> bool {
        self.status != SAME_RESULTS
    }
}

/// Another witness for the same results of the same model is no difference.
pub(super) fn between(old: &Collection, new: &Collection) -> Vec<Difference> {
    let difference = |path: &Vec<u8>| {
        let (old, new) = (old.get(path), new.get(path));
        let changes = changes(old, new);
        let status = match (old, new) {
            (None, _) => "added",
            (_, None) => "removed",
            _ if !changes.is_empty() => "changed",
            (Some(old), Some(new)) if old.certificate.digest != new.certificate.digest => {
                SAME_RESULTS
            }
            _ => return None,
        };
        Some(Difference { path: layout::escaped(path), status, changes })
    };
    old.keys()
        .chain(new.keys())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter_map(difference)
        .collect()
}

fn changes(old: Option<&Entry>, new: Option<&Entry>) -> Vec<Change> {
    // A model is read only once a number has changed.
    let wishes = LazyCell::new(|| [new, old].into_iter().flatten().find_map(better::by_model));
    let [old, new] = [old, new].map(|entry| entry.map(|entry| &entry.certificate));
    let direction = |name: &str| {
        let (old, new) = old.zip(new)?;
        let alike = old.kind == new.kind && old.bounds.get(name) == new.bounds.get(name);
        alike.then(|| better::by_kind(new, name).or_else(|| wishes.as_ref()?.get(name).copied()))?
    };
    let findings = [old, new].map(|certificate| {
        let findings = certificate.into_iter().flat_map(words::stated);
        findings.map(|finding| (finding.key.clone(), finding)).collect::<HashMap<_, _>>()
    });
    let mut changes = Vec::new();
    let mut note = |what: &str, old: Option<&String>, new: Option<&String>, is_result: bool| {
        if old != new {
            let found = findings.each_ref().map(|findings| findings.get(what));
            let heading = found[1].or(found[0]).map_or(what.into(), words::heading);
            let values: Vec<_> = match is_result {
                true => found.iter().flatten().map(|f| plain::text(&words::cell(f))).collect(),
                false => old.into_iter().chain(new).cloned().collect(),
            };
            changes.push(Change {
                what: what.into(),
                old: old.cloned(),
                new: new.cloned(),
                verdict: verdict(old, new, || direction(what)),
                words: [heading, values.join(" → ")],
            });
        }
    };
    if let (Some(old), Some(new)) = (old, new) {
        note("kind", Some(&old.kind), Some(&new.kind), false);
    }
    let results = [old, new].map(|certificate| {
        let results = certificate.into_iter().flat_map(|certificate| certificate.results.iter());
        results.map(|(name, value)| (name, value)).collect::<HashMap<_, _>>()
    });
    let mut seen = BTreeSet::new();
    let names = [new, old]
        .into_iter()
        .flatten()
        .flat_map(|certificate| certificate.results.iter().map(|(name, _)| name));
    for name in names.filter(|name| seen.insert(*name)) {
        let [before, after] = [old, new].map(|certificate| certificate?.bounds.get(name).copied());
        let [was, is] = results.each_ref().map(|results| results.get(name).copied());
        note(name, was, is, true);
        if was.is_some() && is.is_some() {
            let [before, after] = [before, after]
                .map(|side| side.map(|side| format!("{side:?} bound").to_lowercase()));
            note(name, before.as_ref(), after.as_ref(), false);
        }
    }
    let [was, is] = [old, new]
        .map(|certificate| certificate.iter().flat_map(|c| &c.assumes).collect::<BTreeSet<_>>());
    was.difference(&is).for_each(|dropped| note("assumption", Some(dropped), None, false));
    is.difference(&was).for_each(|added| note("assumption", None, Some(added), false));
    changes
}

fn verdict(
    old: Option<&String>,
    new: Option<&String>,
    side: impl FnOnce() -> Option<Side>,
) -> &'static str {
    let (Some(old), Some(new)) = (old, new) else {
        return if old.is_some() { "removed" } else { "added" };
    };
    let (Ok(old), Ok(new)) = (old.parse::<Rational>(), new.parse::<Rational>()) else {
        return "changed";
    };
    match side().filter(|_| old != new) {
        Some(side) if (new > old) == (side == Side::Lower) => "stronger",
        Some(_) => "weaker",
        None => "changed",
    }
}
