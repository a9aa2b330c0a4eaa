//! What a kind's checker concludes from a witness.

use serde::{Deserialize, Serialize};

use crate::check::Named;

/// Which way a result bounds the truth. A greater lower bound is a stronger result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    Lower,
    Upper,
}

/// Certificates store `results`, `bounds` and `assumes`, and the checker compares them: once
/// released, their names and wording are fixed. The sentences may be reworded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conclusion {
    pub(crate) results: Named<String>,
    pub(crate) bounds: Named<Side>,
    pub(crate) assumes: Vec<String>,
    pub(crate) statements: Vec<String>,
    /// Results that go against the user's own claim, and why.
    pub(crate) failures: Vec<(String, String)>,
    /// Results that the witness leaves undecided, and why.
    pub(crate) open: Vec<(String, String)>,
    /// The result that says how much of the question is left undecided, if any of it is.
    pub(crate) remainder: Option<&'static str>,
    /// The result at which a search stopped short. Its bounds are enough only for a model that expects it.
    pub(crate) unfinished: Option<&'static str>,
    /// The results that are not known to be exact. Unlike `bounds`, these are not stored.
    pub(crate) one_sided: Named<Side>,
    /// Under `for_all`, the `bounds` of the instances. These are not stored either.
    pub(crate) instance_bounds: Named<Side>,
    /// Signs that the model is not the one that was meant.
    pub(crate) warnings: Vec<String>,
}

impl Conclusion {
    /// Adds a result: a number, or a word such as `breaker`.
    pub(crate) fn result(mut self, name: &str, value: impl ToString) -> Self {
        self.results.0.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds a number that bounds the truth from one side.
    pub(crate) fn bound(mut self, name: &str, side: Side, value: impl ToString) -> Self {
        self.bounds.0.push((name.to_owned(), side));
        self.one_sided(name, side, value)
    }

    /// The same, for a result whose certificates do not state its side.
    pub(crate) fn one_sided(mut self, name: &str, side: Side, value: impl ToString) -> Self {
        self.one_sided.0.push((name.to_owned(), side));
        self.result(name, value)
    }

    /// Says that the bound `name` is the exact value.
    pub(crate) fn attained(mut self, name: &str) -> Self {
        self.one_sided.0.retain(|(other, _)| other != name);
        self
    }

    /// Adds the exact value `name` if `least` and `most` meet, and else says `why` it is open.
    pub(crate) fn meeting(self, name: &str, least: usize, most: usize, why: &str) -> Self {
        match least == most {
            true => self.result(name, most),
            false => self.leaves_open(name, format!("it lies from {least} to {most}{why}")),
        }
    }

    /// Adds the bounds `name_at_least` and `name_at_most`.
    pub(crate) fn between(self, name: &str, least: usize, most: usize) -> Self {
        let [low, high] = ["least", "most"].map(|end| format!("{name}_at_{end}"));
        let both = self.bound(&low, Side::Lower, least).bound(&high, Side::Upper, most);
        if least == most { both.attained(&low).attained(&high) } else { both }
    }

    /// Adds a whole sentence that is now proved, given the assumptions.
    pub(crate) fn states(mut self, sentence: impl Into<String>) -> Self {
        self.statements.push(sentence.into());
        self
    }

    /// Adds a theorem that the rule rests on and nothing here checks.
    pub(crate) fn assuming(mut self, sentence: impl Into<String>) -> Self {
        self.assumes.push(sentence.into());
        self
    }

    /// Adds the result `name: false`, for a table or claim of the user's that provably fails.
    /// The model is then refuted, unless its `expect` names this result.
    pub(crate) fn fails(mut self, name: &str, why: impl Into<String>) -> Self {
        self.failures.push((name.to_owned(), why.into()));
        self.result(name, false)
    }

    /// Adds the number of cases that the other results leave out. If there are any, the outcome
    /// is `unknown` unless the model expects this result, and so shows that it knows of them.
    pub(crate) fn undecided(mut self, name: &'static str, count: usize) -> Self {
        self.remainder = (count > 0).then_some(name);
        if count > 0 {
            self.bound(name, Side::Upper, count).attained(name)
        } else {
            self.result(name, count)
        }
    }

    /// Says why the result `name` is missing. A model that expects it has the outcome `unknown`.
    pub(crate) fn leaves_open(mut self, name: &str, why: impl Into<String>) -> Self {
        self.open.push((name.to_owned(), why.into()));
        self
    }
}
