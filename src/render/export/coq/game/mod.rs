//! A game of the user's own: its rules as a Coq function, and a theorem for each strategy.

mod language;
mod rows;
mod rules;

use super::{Coq, Development, EXACT, Exported, STRATEGY, Theorem, by_rule, define_rows};
use crate::check::exact::Rational;
use crate::check::kinds::game::OwnGame;
use crate::check::kinds::game::check::{Strategy, Witness};
use crate::check::kinds::game::model::{Objective, Player};
use crate::check::kinds::game::moves::Walker;
use crate::check::with_room;
use language::{fraction, library, literal};
use rows::Rows;

const TURN_GAME: &str = include_str!("turn_game.v");
const TURN: &str = include_str!("turn.v");

pub(super) fn strategies(game: &OwnGame, witness: &Witness) -> Exported {
    with_room(|| development(game, witness))
}

fn development(game: &OwnGame, witness: &Witness) -> Exported {
    let (definitions, rules): (&[_], &[_]) = match game.objective {
        Objective::Total => {
            (&[TURN_GAME, include_str!("total_game.v")], &[TURN, include_str!("total.v")])
        }
        Objective::Mean => {
            (&[TURN_GAME, include_str!("mean_game.v")], &[TURN, include_str!("mean.v")])
        }
        Objective::Reach => (&[include_str!("reach_game.v")], &[include_str!("reach.v")]),
    };
    let mut file = Development {
        model: [include_str!("values.v")]
            .iter()
            .chain(definitions)
            .map(|&text| text.into())
            .collect(),
        rules: [&[EXACT, STRATEGY, include_str!("keys.v")], rules].concat(),
        ..Development::default()
    };
    let (mut walker, mut visited) = (Walker::new(game), Vec::new());
    for (holder, strategy) in [(Player::Min, &witness.min), (Player::Max, &witness.max)] {
        let Some(strategy) = strategy else { continue };
        let rows = Rows::walk(&mut walker, holder, strategy)?;
        let (potentials, gain) = rows.potentials();
        let lines = Vec::from_iter(rows.in_order().into_iter().map(|index| {
            let (row, potentials) = (&rows.all[index], potentials[index].iter().map(fraction));
            let position = literal(game, &row.position);
            format!("row ({position})%model {} {}", row.choice, Coq.list(potentials))
        }));
        let name = format!("{}_rows", holder.name());
        file.certificate.push(define_rows(&name, &lines, |lines| Coq.column(lines)));
        let bound = strategy.ratio.as_ref().unwrap_or(&rows.all[0].worth);
        file.theorems.push(theorem(game.objective, holder, strategy, bound, &gain));
        visited.extend(rows.all);
    }
    let written =
        rules::translated(game).unwrap_or_else(|cause| rules::listed(game, &visited, &cause));
    file.model.extend(library(&written));
    file.model.push("Local Open Scope model_scope.\nLocal Open Scope lazy_bool_scope.".into());
    file.model.extend(written);
    file.model.push(Coq.define("start", &literal(game, &game.start)));
    file.model.push("Local Close Scope model_scope.".into());
    Ok(file)
}

fn theorem(
    objective: Objective,
    holder: Player,
    strategy: &Strategy,
    bound: &Rational,
    gain: &Rational,
) -> Theorem {
    let (rows, gain) = (format!("{}_rows start", holder.name()), fraction(gain));
    let (end, number) =
        (if holder == Player::Min { "most" } else { "least" }, format!("({bound})"));
    let bounded = format!("value_at_{end}");
    let (name, meaning, statement, rule) = match (objective, holder, strategy.takes.is_some()) {
        (Objective::Total, ..) => (
            &*bounded,
            format!("{holder:?} can make sure that the play is worth at {end} {bound}."),
            format!("secures rules {holder:?} start {number}"),
            format!("Total.secured rules {holder:?} {rows} {number}"),
        ),
        (Objective::Reach, Player::Max, _) => (
            "max_wins",
            "Max can force a goal.".into(),
            "reaches rules start".into(),
            format!("Reach.max_wins rules {rows}"),
        ),
        (Objective::Reach, ..) => (
            "min_wins",
            "Max cannot force a goal, so Min wins.".into(),
            "~ reaches rules start".into(),
            format!("Reach.min_wins rules {rows}"),
        ),
        (Objective::Mean, Player::Max, false) => (
            &*bounded,
            format!("At no ratio below {bound} does any budget last."),
            format!(
                "forall ratio, ratio < {bound} -> forall budget, ruins rules ratio start budget"
            ),
            format!("Mean.at_least rules {rows} ({gain}) {number}"),
        ),
        (Objective::Mean, Player::Max, true) => (
            "value_is_infinity",
            "At no ratio does any budget last.".into(),
            "forall ratio budget, ruins rules ratio start budget".into(),
            format!("Mean.infinity rules {rows} ({gain}) {number}"),
        ),
        (Objective::Mean, _, false) => (
            &*bounded,
            format!("At the ratio {bound}, some budget lasts for ever."),
            format!("affords rules {number} start"),
            format!("Mean.at_most rules {rows} {number}"),
        ),
        (Objective::Mean, _, true) => (
            "value_is_minus_infinity",
            "At every ratio, some budget lasts for ever.".into(),
            "forall ratio, affords rules ratio start".into(),
            format!("Mean.minus_infinity rules {rows} {number}"),
        ),
    };
    by_rule(name, meaning, statement, &rule)
}
