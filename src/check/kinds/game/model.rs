//! The rules of a game, as they were read.

use std::path::PathBuf;
use std::sync::Mutex;

use serde::Serialize;
use serde_json::json;

use super::check::{self, Witness};
use super::read;
use crate::check::exact::Rational;
use crate::check::language::{
    Clause, Comparison, Diagnostic, Expr, Name, Place, Scope, Sources, Value,
};
use crate::check::{Conclusion, Input, Kind, Named, Rejection, with_room};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Objective {
    Total,
    Reach,
    Mean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Min,
    Max,
    Chance,
}

impl Player {
    pub(crate) fn name(self) -> &'static str {
        ["min", "max", "chance"][self as usize]
    }

    /// What a payment of `amount` costs this player.
    pub(crate) fn cost(self, amount: Rational) -> Rational {
        if self == Self::Max { -amount } else { amount }
    }
}

pub(crate) struct OwnGame {
    pub(crate) objective: Objective,
    pub(crate) start: Value,
    pub(crate) rules: Vec<PositionRule>,
    /// The parameters, definitions and data, as text.
    pub(crate) declarations: Named<String>,
    /// Each walk through the game works on a copy.
    pub(crate) scope: Mutex<Scope>,
    /// The model's path and text, and the files that it read, for errors that only a walk finds.
    pub(super) origin: (PathBuf, String, Sources),
    /// The player whose strategy alone would meet `expect`, even if `-p` has changed the number.
    pub(crate) side: Option<Player>,
    /// What `expect` says of `value`. It is a hint to the prover, as is the limit.
    pub(crate) wanted: Option<(Comparison, Rational)>,
    pub(crate) max_positions: Option<usize>,
}

/// The rules for the positions of one name.
pub(crate) struct PositionRule {
    pub(crate) name: Name,
    pub(crate) place: Place,
    pub(crate) parameters: Vec<Name>,
    pub(crate) player: Player,
    pub(crate) lets: Vec<Clause>,
    pub(crate) moves: Vec<MoveRule>,
    pub(crate) last: Option<Expr>,
    pub(crate) goal: Option<Expr>,
    pub(crate) potential: Option<Expr>,
    /// Each of its keys, and each key of each move, with its text.
    pub(crate) written: (Named<String>, Vec<Named<String>>),
    /// The `name` of each move.
    pub(crate) labels: Vec<Option<String>>,
}

pub(crate) struct MoveRule {
    pub(crate) loops: Vec<Clause>,
    pub(crate) lets: Vec<Clause>,
    pub(crate) condition: Option<Expr>,
    pub(crate) to: Expr,
    pub(crate) pays: Option<Expr>,
    pub(crate) takes: Option<Expr>,
    pub(crate) weight: Option<Expr>,
}

impl OwnGame {
    pub(crate) fn has_potential(&self) -> bool {
        self.rules.iter().any(|rule| rule.potential.is_some())
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.rules.iter().any(|rule| rule.player == Player::Chance)
    }

    /// The index of the rule of `position`, and its arguments.
    pub(crate) fn parts<'v>(&self, position: &'v Value) -> (usize, &'v [Value]) {
        let Value::Position(name, arguments) = position else {
            unreachable!("a move leads to a position")
        };
        let index = self.rules.iter().position(|rule| rule.name == *name);
        (index.expect("only a rule declares a position"), arguments.values())
    }

    pub(crate) fn locate(&self, error: Diagnostic) -> Diagnostic {
        let (path, text, sources) = &self.origin;
        sources.locate(error).locate(path, text)
    }
}

impl Kind for OwnGame {
    const NAME: &'static str = "game";
    const KEYS: &'static [&'static str] = &["objective", "start", "positions", "max_positions"];
    const RESULTS: &'static [&'static str] = &["value", "winner"];

    type Witness = Witness;

    fn load(input: &mut Input) -> Result<Self, Diagnostic> {
        read::game(input)
    }

    fn meaning(&self) -> impl Serialize {
        let rule = |rule: &PositionRule| {
            let parameters = Vec::from_iter(rule.parameters.iter().map(Name::to_string));
            (rule.name.to_string(), json!([parameters, rule.player.name(), rule.written]))
        };
        let rules: std::collections::BTreeMap<_, _> = self.rules.iter().map(rule).collect();
        (self.objective, super::moves::name(&self.start), rules, &self.declarations)
    }

    fn hints(&self) -> serde_json::Value {
        let names = Vec::from_iter(self.rules.iter().flat_map(|rule| &rule.labels).flatten());
        let aim = self.wanted.as_ref().map(|(how, value)| format!("{} {value}", how.symbol()));
        json!({"max_positions": self.max_positions, "aim": aim, "move_names": names})
    }

    fn check(&self, witness: &Witness) -> Result<Conclusion, Rejection> {
        with_room(|| check::check(self, witness))
    }
}
