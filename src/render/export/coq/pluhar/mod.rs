//! Breaker's win against the translates of large shapes.

use super::{
    CELLS, CLAIMING, CLAIMING_GAME, Coq, Development, EXACT, Exported, PLANE, WEIGHTS, by_rule,
    cells,
};
use crate::check::kinds::pluhar::Pluhar;
use crate::check::kinds::pluhar::check::Witness;

pub(super) fn blocked(game: &Pluhar, witness: &Witness) -> Exported {
    let shapes = Coq.column(game.shapes.iter().map(|shape| cells(shape.cells())));
    let mut model =
        Vec::from([PLANE, CLAIMING_GAME, include_str!("pluhar_game.v")].map(str::to_owned));
    model.push(Coq.define("shapes", &shapes));
    Ok(Development {
        model,
        rules: vec![
            EXACT,
            CELLS,
            CLAIMING,
            WEIGHTS,
            include_str!("schedule.v"),
            include_str!("sub_boards.v"),
        ],
        certificate: vec![Coq.define("base : Q", &format!("({})%Q", witness.base))],
        theorems: vec![by_rule(
            "breaker_wins",
            "Breaker, moving second, keeps Maker for ever from a translate of any of the shapes."
                .into(),
            "blocks (has_translate shapes) [] []".into(),
            &format!("SubBoards.breaker_wins shapes {} base", game.block()),
        )],
    })
}
