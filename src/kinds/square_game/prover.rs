//! What the commands ask of the square game.

use serde_json::json;

use super::{explain, finder, pictures, play};
use crate::check::Kind;
use crate::check::exact::Rational;
use crate::check::kinds::square_game::plan::CONSTANTS;
use crate::check::kinds::square_game::{SquareGame, Witness, upper};
use crate::check::language::Diagnostic;
use crate::kinds::{Explanation, Proof, Prover};
use crate::play::Arena;
use crate::present::{Document, Figure, Listing, commas};
use crate::solver::{Effort, Unknown};

impl Prover for SquareGame {
    fn size(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Constructor(plan) => {
                vec![("pairs", plan.pairs.len()), ("windows", plan.windows.len())]
            }
            Self::Destructor { cradles } => {
                vec![
                    ("lemmas", upper::lemmas().claims.len()),
                    ("types", upper::components(*cradles).types.len()),
                ]
            }
        }
    }

    fn listing(&self) -> Listing {
        let given = |number: &Option<Rational>| {
            number.as_ref().map_or("to be found".into(), Rational::to_string)
        };
        match self {
            Self::Constructor(plan) => {
                let window = |nodes: &Vec<(_, _)>| {
                    commas(nodes.iter().map(|(node, share)| format!("{node}: {}", given(share))))
                };
                Listing::default()
                    .entry("period", plan.period)
                    .section(
                        "pairs",
                        plan.pairs.iter().map(|[u, v]| format!("{} and {}", u.min(v), u.max(v))),
                    )
                    .section("windows", plan.windows.iter().map(window))
                    .section(
                        "constants",
                        CONSTANTS
                            .iter()
                            .zip(&plan.constants)
                            .map(|(name, x)| format!("{name}: {}", given(x))),
                    )
            }
            Self::Destructor { cradles } => upper::components(*cradles).listing(),
        }
    }

    fn prove(&self, effort: &Effort) -> Result<Witness, Unknown> {
        Ok(match self {
            Self::Constructor(plan) => Witness::Constructor(finder::prove(plan, effort)?),
            Self::Destructor { cradles } => Witness::Destructor(Box::new(upper::Witness {
                components: upper::components(*cradles).prove(effort)?,
                lemmas: upper::lemmas().prove(effort)?,
            })),
        })
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        explain::summary(self, proof.witness)
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        explain::explain(self, proof)
    }

    fn play(&self, proof: &Proof<Self>, arena: &mut Arena) -> Result<(), Diagnostic> {
        play::play(self, proof, arena)
    }

    fn draw(&self, proof: &Proof<Self>) -> Vec<Figure> {
        match (self, proof.witness) {
            (Self::Constructor(plan), _) => vec![pictures::plan(plan)],
            (&Self::Destructor { cradles }, Witness::Destructor(witness)) => {
                let (system, witness) = (upper::components(cradles), &witness.components);
                system.draw(&Proof {
                    witness,
                    conclusion: &system.check(witness).unwrap_or_default(),
                    model: proof.model,
                })
            }
            _ => Vec::new(),
        }
    }

    fn schema() -> serde_json::Value {
        let number =
            |description| json!({"description": description, "type": ["number", "string"]});
        let window = json!({
            "type": "object",
            "required": ["nodes"],
            "additionalProperties": false,
            "properties": {
                "nodes": {"description": "Its nodes, each as [x, y].", "type": ["array", "string"]},
                "shares": {"description": "One for each node. Without them the best are found.", "type": "array"},
            },
        });
        json!({
            "constructor": {
                "description": "The plan for a lower bound. Constants that are left out are found.",
                "type": "object",
                "required": ["period", "pairs", "windows"],
                "additionalProperties": false,
                "properties": {
                    "period": number("After how many nodes the plan repeats, on both axes."),
                    "pairs": {"description": "Pairs of nodes, as [[0, 0], [1, 1]].", "type": "array"},
                    "windows": {"description": "Sets of nodes whose edges are counted.", "type": "array", "items": window},
                    "tau": number("What a move of the destructor is charged."),
                    "beta": number("What a counted edge between lost nodes is worth."),
                    "kappa": number("What a spoiler pays."),
                    "d": number("What each lost node must be worth."),
                },
            },
            "destructor": {
                "description": "The strategy for an upper bound.",
                "type": "object",
                "required": ["cradles"],
                "additionalProperties": false,
                "properties": {"cradles": {"description": "Whether he pairs targets.", "type": ["boolean", "string"]}},
            },
        })
    }
}
