//! What became of one model. Its fields are those of `--json`.

use std::path::Path;

use serde::Serialize;

use crate::check::exact::Rational;
use crate::check::language::{Diagnostic, one_line, read_text};
use crate::check::words::Finding;
use crate::check::{Model, Named, Reason, Standing, Verified};

/// Where several apply, the latest in this list is the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Proved,
    Stale,
    Unknown,
    Rejected,
    Refuted,
    Error,
}

impl Outcome {
    pub(super) fn exit_code(self) -> u8 {
        match self {
            Self::Proved => 0,
            Self::Error => 2,
            _ => 1,
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Play {
    pub(super) games: u64,
    pub(super) violations: usize,
    #[serde(skip)]
    pub(super) headline: Option<String>,
}

#[derive(Clone, Serialize)]
pub(super) struct Report {
    pub(super) path: String,
    pub(super) kind: Option<String>,
    pub(super) title: Option<String>,
    pub(super) source: Option<String>,
    pub(super) params: Named<Rational>,
    /// The keys that were read and take no part in the verdict.
    pub(super) hints: serde_json::Value,
    /// How many rows, variables, sets and the like were read.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(super) size: Named<usize>,
    pub(super) outcome: Outcome,
    /// These three come from a [`Verified`] and nowhere else.
    pub(super) results: Named<String>,
    pub(super) statements: Vec<String>,
    pub(super) assumes: Vec<String>,
    pub(super) play: Play,
    pub(super) messages: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// The results in words.
    #[serde(skip)]
    pub(super) findings: Vec<Finding>,
    /// The results that the model expects, which are the ones to show where there is little room.
    #[serde(skip)]
    pub(super) expected: Vec<String>,
    /// The kind's own lines on the proof.
    #[serde(skip)]
    pub(super) details: String,
}

/// What is stored for a model.
pub(super) enum Stored<'m> {
    Missing,
    Holds(Box<Verified<'m>>),
    Fails(Outcome, String),
}

impl<'m> Stored<'m> {
    pub(super) fn read(model: &'m Model, path: &Path) -> Self {
        if path.try_exists().is_ok_and(|exists| !exists) {
            return Self::Missing;
        }
        let shown = super::layout::shown(path);
        match read_text(path).map(|text| model.verify(&text)) {
            Ok(Ok(verified)) => Self::Holds(verified.into()),
            Ok(Err(why)) if why.reason == Reason::Stale => {
                Self::Fails(Outcome::Stale, format!("{shown} is stale: {why}"))
            }
            Ok(Err(why)) => Self::Fails(Outcome::Rejected, format!("{shown} is rejected: {why}")),
            Err(error) => {
                Self::Fails(Outcome::Rejected, format!("{shown} is rejected: {}", error.message()))
            }
        }
    }
}

impl Report {
    /// It starts as `unknown`: only [`Self::record`] can make it `proved`.
    pub(super) fn new(path: &Path) -> Self {
        Self {
            path: path.display().to_string(),
            kind: None,
            title: None,
            source: None,
            params: Named::default(),
            hints: serde_json::json!({}),
            size: Named::default(),
            outcome: Outcome::Unknown,
            results: Named::default(),
            statements: Vec::new(),
            assumes: Vec::new(),
            play: Play::default(),
            messages: Vec::new(),
            warnings: Vec::new(),
            findings: Vec::new(),
            expected: Vec::new(),
            details: String::new(),
        }
    }

    pub(super) fn describe(&mut self, model: &Model) {
        self.kind = Some(model.kind().to_owned());
        self.expected = model.header().expect.iter().map(|(name, _)| name.clone()).collect();
        self.title = model.header().title.clone();
        self.source = model.header().source.clone();
        self.params = model.header().params.clone();
        self.hints = model.any_body().any_hints();
        self.assumes = model.header().assumes.clone();
        self.warnings = model.warnings().iter().map(Diagnostic::to_string).collect();
    }

    pub(super) fn fail(&mut self, outcome: Outcome, message: impl ToString) {
        self.outcome = self.outcome.max(outcome);
        self.messages.push(message.to_string());
    }

    /// Fails for the lack of a good certificate, where nothing else has been tried.
    pub(super) fn fail_unproved(&mut self, outcome: Outcome, message: String) {
        self.outcome = outcome;
        self.messages.push(message);
    }

    /// Takes the results, and holds them against what the model expects. It comes before any `fail`.
    pub(super) fn record(&mut self, verified: &Verified) {
        let conclusion = verified.conclusion();
        self.outcome = Outcome::Proved;
        self.results = conclusion.results.clone();
        self.findings = conclusion.headlines(verified.model().kind());
        self.statements = conclusion.statements.clone();
        self.assumes = conclusion.assumes.clone();
        let placed = |warning| format!("{}: {warning}", one_line(&self.path));
        self.warnings.extend(conclusion.warnings.iter().map(placed));
        for (standing, remark) in verified.remarks() {
            let outcome = match standing {
                Standing::Foreseen => Outcome::Proved,
                Standing::Unknown => Outcome::Unknown,
                Standing::Refuted => Outcome::Refuted,
            };
            self.fail(outcome, one_line(remark));
        }
    }

    /// For `--deny-warnings`.
    pub(super) fn deny_warnings(&mut self) {
        if !self.warnings.is_empty() {
            self.fail(Outcome::Unknown, "the model has warnings, and `--deny-warnings` is given");
        }
    }
}
