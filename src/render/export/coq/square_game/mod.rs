//! The theorems of the kind `square-game`. They are about unit squares on a board, as `game.v`
//! defines them, and hold for every size that the model admits.

mod lower;
mod upper;

use super::{Coq, Development, EXACT};
use crate::check::Verified;
use crate::check::exact::Rational;
use crate::check::kinds::square_game::{SquareGame, Witness};
use crate::render::export::assistant::Theorem;

pub(super) fn development(verified: &Verified) -> Option<Result<Development, String>> {
    let result = |name: &str| {
        let result = verified.result(name).and_then(|number| number.parse().ok());
        result.expect("each result of this kind is a number")
    };
    let bound = match verified.parts()? {
        (SquareGame::Constructor(plan), Witness::Constructor(witness)) => {
            lower::development(plan, witness, result)
        }
        (&SquareGame::Destructor { cradles }, Witness::Destructor(witness)) => {
            upper::development(cradles, witness, result)
        }
        _ => unreachable!("a verified witness is for the model's player"),
    };
    Some(bound.map(|bound| Development {
        model: vec![include_str!("game.v").to_owned()],
        rules: [&[EXACT, include_str!("whole.v")], &bound.rules[..]].concat(),
        ..bound
    }))
}

/// That `bound` holds if `side` divides both sides. `rule` next takes a test and the board.
fn theorem(
    side: i32,
    first: &str,
    (claim, words): (&str, &str),
    bound: &str,
    rule: &str,
) -> Theorem {
    let (player, moves) = (first.to_lowercase(), bound.replace(" * ", " "));
    Theorem {
        name: format!("{player}_starts"),
        meaning: format!(
            "If {side} divides m and n and the {player} starts, {words} {moves} moves."
        ),
        statement: format!(
            "forall m n : Q, multiple {side} m -> multiple {side} n ->\n  {claim} m n {first} ({bound})"
        ),
        proof: format!(
            "intros m n M N.\n  apply ({rule});\n    [Exact.run | exact M | exact N | field]."
        ),
    }
}

/// `17/32 * m * n - 1/8 * m - 1/2`, from the coefficients and what each multiplies.
fn formula<'a>(terms: impl IntoIterator<Item = (&'a Rational, &'a str)>) -> String {
    let mut text = String::new();
    for (a, factor) in terms.into_iter().filter(|(a, _)| !a.is_zero()) {
        text += &match (text.is_empty(), a.is_negative()) {
            (true, _) => format!("{a}{factor}"),
            (false, true) => format!(" - {}{factor}", a.abs()),
            (false, false) => format!(" + {a}{factor}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
