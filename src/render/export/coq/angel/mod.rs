//! The finite checks on an angel. No theorem here says that an angel wins.

use super::{CELLS, Coq, Development, EXACT, Exported, PLANE, STRATEGY, Theorem, by_rule, cells};
use crate::check::kinds::angel::Angel;
use crate::check::kinds::angel::check::Witness;
use crate::check::kinds::angel::check::king::Map;
use crate::check::kinds::angel::model::Trap;

pub(super) fn ingredients(angel: &Angel, witness: &Witness) -> Exported {
    let mut file = Development {
        model: [PLANE, include_str!("king_game.v")].map(str::to_owned).into(),
        rules: vec![EXACT, CELLS],
        ..Development::default()
    };
    if let Some(Map { origin, right, up }) = witness.map {
        let named = ["even_moves", "odd_moves"].into_iter().zip(&angel.moves);
        file.model.extend(named.map(|(name, moves)| Coq.define(name, &cells(moves))));
        file.rules.push(include_str!("king.v"));
        file.theorems.push(by_rule(
            "angel_copies_king",
            format!(
                "This angel, of strength {}, can copy every move of the king.",
                angel.strength()
            ),
            "copies_king even_moves odd_moves".into(),
            &format!("King.copied even_moves odd_moves {origin} {right} {up}"),
        ));
    }
    if angel.perimeter.is_some() {
        file.model.push(include_str!("perimeter_game.v").to_owned());
        file.rules.push(include_str!("perimeter.v"));
        file.theorems.push(Theorem {
            name: "perimeter_excess".into(),
            meaning: "An edge-connected set of n triangles has perimeter at most n + 2.".into(),
            statement: "forall set, polyiamond set -> (perimeter set <= length set + 2)%nat".into(),
            proof: "exact Perimeter.at_most.".into(),
        });
    }
    if let Some(Trap { cells, inner, outer }) =
        angel.trap.as_ref().filter(|trap| trap.escape().is_none())
    {
        file.model.push(include_str!("trap_game.v").to_owned());
        file.rules.extend([STRATEGY, include_str!("trap.v")]);
        file.theorems.push(by_rule(
            "trap_holds",
            format!("The devil finishes walls of up to {cells} cells with the king between them."),
            format!("forall a b, 0 <= a <= {cells} -> 0 <= b <= {cells} -> trapped (-{inner}) {outer} 0 a b"),
            &format!("Trap.holds (-{inner}) {outer} {cells}"),
        ));
    }
    match file.theorems.is_empty() {
        true => Err("export to Coq is not supported for an angel that cannot copy the king".into()),
        false => Ok(file),
    }
}
