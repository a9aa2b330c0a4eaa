//! What the commands ask of a game.

use rustc_hash::FxHashSet;
use serde_json::json;

use super::check::Witness;
use super::explain::{self, head};
use super::guide::told;
use super::model::{Objective, OwnGame, Player};
use super::moves::{Walker, name};
use super::{play, prove};
use crate::check::language::Diagnostic;
use crate::check::{Named, with_room};
use crate::kinds::{Explanation, Proof, Prover};
use crate::play::Arena;
use crate::present::{Document, Listing};
use crate::solver::{Effort, Unknown};

/// The most moves that `show` lists. A game may have no end of them.
const MAX_SHOWN: usize = 2_000;

impl Prover for OwnGame {
    fn size(&self) -> Vec<(&'static str, usize)> {
        let moves = self.rules.iter().map(|rule| rule.labels.len()).sum();
        vec![("position rules", self.rules.len()), ("move rules", moves)]
    }

    fn listing(&self) -> Listing {
        let keys = |written: &Named<String>| {
            Vec::from_iter(written.iter().map(|(key, text)| format!("{key}: {text}")))
        };
        let rules = self.rules.iter().flat_map(|rule| {
            let own =
                [vec![format!("{}: {}", head(rule), rule.player.name())], keys(&rule.written.0)]
                    .concat();
            let moves = rule.written.1.iter().map(|step| format!("  {}", keys(step).join("; ")));
            [own.join("; ")].into_iter().chain(moves)
        });
        Listing::default()
            .entry("objective", json!(self.objective).as_str().unwrap_or_default())
            .section(
                "names",
                self.declarations.iter().map(|(head, body)| format!("{head} = {body}")),
            )
            .entry("start", name(&self.start))
            .section("rules", rules)
            .section(
                "moves",
                with_room(|| moves(self).unwrap_or_else(|error| vec![error.message().to_owned()])),
            )
    }

    fn prove(&self, effort: &Effort) -> Result<Witness, Unknown> {
        with_room(|| prove::prove(self, effort))
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        with_room(|| explain::summary(self, proof.witness, proof.conclusion))
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        with_room(|| explain::explain(self, proof))
    }

    fn play(&self, proof: &Proof<Self>, arena: &mut Arena) -> Result<(), Diagnostic> {
        play::play(self, proof.witness, arena)
    }

    fn schema() -> serde_json::Value {
        let says = |description: &str| json!({"description": description});
        let names =
            json!({"description": "Local names, each with its expression.", "type": "object"});
        let step = json!({
            "type": "object",
            "required": ["to"],
            "additionalProperties": false,
            "properties": {
                "for": says("One move for each binding, as in `v in 1..n where v != w`."),
                "let": names,
                "if": says("A condition for the move to be legal."),
                "to": says("The position that it leads to."),
                "name": says("A word for transcripts."),
                "pays": says("What min pays max. The default is 0."),
                "takes": says("Under `mean`: the divisor's share. The default is 1."),
                "weight": says("For chance: a positive weight. The default is 1."),
            },
        });
        let position = json!({
            "type": ["object", "null"],
            "additionalProperties": false,
            "properties": {
                "player": {"description": "Who moves.", "enum": ["min", "max", "chance"]},
                "let": names,
                "moves": {"description": "The moves.", "anyOf": [{"type": ["array", "null"], "items": step}, step]},
                "final": says("Under `total`: what is paid if the play ends here."),
                "goal": says("Under `reach`: a condition on which max has won."),
                "potential": says("Your own potential, which is checked in the place of a search."),
            },
        });
        json!({
            "objective": {"description": "What the players want.", "enum": ["total", "reach", "mean"]},
            "start": {"description": "The first position.", "type": "string"},
            "positions": {"description": "The rules for each name(arguments).", "type": "object", "additionalProperties": position},
            "max_positions": {"description": "The most positions that a search may meet.", "type": ["number", "string"]},
        })
    }
}

/// The positions nearest to the start, each with its moves.
fn moves(game: &OwnGame) -> Result<Vec<String>, Diagnostic> {
    let (mut walker, mut positions, mut lines) =
        (Walker::new(game), vec![game.start.clone()], Vec::new());
    let (mut seen, mut done) = (FxHashSet::from_iter(positions.clone()), 0);
    while done < positions.len() && lines.len() < MAX_SHOWN {
        let (menu, from) = (walker.menu(&positions[done])?, name(&positions[done]));
        let steps = walker.moves(&menu)?;
        if steps.is_empty() {
            let last = walker.last(&menu)?;
            lines.push(match game.objective {
                Objective::Total => format!("{from}: the end, final {last}"),
                _ => format!("{from}: {}", if menu.is_goal { "a goal" } else { "no move" }),
            });
        }
        for step in steps {
            let amounts = [
                (game.objective != Objective::Reach).then(|| format!(", pays {}", step.pays)),
                (game.objective == Objective::Mean).then(|| format!(", takes {}", step.takes)),
                (menu.rule.player == Player::Chance).then(|| format!(", weight {}", step.weight)),
            ];
            let amounts = String::from_iter(amounts.into_iter().flatten());
            lines.push(format!(
                "{from}: {} → {}{amounts}",
                told(&menu, step.option),
                name(&step.to)
            ));
            positions.extend(seen.insert(step.to.clone()).then_some(step.to));
        }
        done += 1;
    }
    lines.extend(
        (done < positions.len()).then(|| format!("… and the positions beyond these first {done}")),
    );
    Ok(lines)
}
