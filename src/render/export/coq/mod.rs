//! The games that only Coq is given. Each theorem is about the game itself: a file `*_game.v`
//! defines it, and a rule, proved once, is applied to the certificate by computation.

mod angel;
mod game;
mod hackenbush;
mod harary;
mod pluhar;
mod positional;
mod small_game;
mod solitaire;
mod spies;
mod square;
mod square_game;
mod zone;

use super::assistant::{Assistant::Coq, Development, Theorem};
use super::text::quoted;
use crate::check::grid::Cell;
use crate::check::{Kind, Verified};

const CELLS: &str = include_str!("cells.v");
const CLAIMING: &str = include_str!("claiming.v");
const CLAIMING_GAME: &str = include_str!("claiming_game.v");
const EXACT: &str = include_str!("exact.v");
const NAMES: &str = include_str!("names.v");
const PLANE: &str = include_str!("plane_game.v");
const STRATEGY: &str = include_str!("strategy.v");
const WEIGHTS: &str = include_str!("weights.v");

/// The development, or why there is none.
type Exported = Result<Development, String>;

pub(super) fn game(verified: &Verified) -> Option<Exported> {
    of_kind(verified, square::counter_game)
        .or_else(|| of_kind(verified, square::potential))
        .or_else(|| of_kind(verified, positional::winner))
        .or_else(|| of_kind(verified, game::strategies))
        .or_else(|| of_kind(verified, small_game::lengths))
        .or_else(|| of_kind(verified, hackenbush::nim_value))
        .or_else(|| of_kind(verified, harary::shapes))
        .or_else(|| of_kind(verified, pluhar::blocked))
        .or_else(|| of_kind(verified, angel::ingredients))
        .or_else(|| of_kind(verified, solitaire::board))
        .or_else(|| of_kind(verified, solitaire::army))
        .or_else(|| of_kind(verified, spies::bounds))
        .or_else(|| square_game::development(verified))
}

fn of_kind<K: Kind>(
    verified: &Verified,
    export: fn(&K, &K::Witness) -> Exported,
) -> Option<Exported> {
    verified.parts().map(|(model, witness)| export(model, witness))
}

/// A theorem that follows from `rule`, whose last premise is a test to be run.
fn by_rule(name: &str, meaning: String, statement: String, rule: &str) -> Theorem {
    let proof = format!("refine ({rule} _). Exact.run.");
    Theorem { name: name.to_owned(), meaning, statement, proof }
}

/// A list of the model's names. They are strings, so none can stand for anything else.
fn strings<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    Coq.list(names.into_iter().map(|name| quoted(name)))
}

fn cells<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> String {
    Coq.list(cells)
}

/// The definition of a list of any length, whose pieces are written by `list`. Coq's parser
/// would run out of stack on a long one.
fn define_rows(name: &str, rows: &[String], list: impl Fn(&[String]) -> String) -> String {
    const PIECE: usize = 500;
    match rows.len() <= PIECE {
        true => Coq.define(name, &list(rows)),
        false => {
            Coq.define(name, &format!("concat\n  {}", Coq.column(rows.chunks(PIECE).map(list))))
        }
    }
}
