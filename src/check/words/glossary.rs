//! What each result is called in front of a reader.

/// How a result is said.
#[derive(Clone, Copy)]
pub(super) enum Term {
    /// What the number counts, and the case that it is for.
    Number(&'static str, &'static str),
    /// What it means to be true, and to be false.
    Truth(&'static str, &'static str),
    /// The word is a sentence, as in [`sentence`].
    Word(&'static str),
}
use Term::{Number, Truth, Word};

const DESTRUCTOR_STARTS: &str = " if the destructor starts";
const CONSTRUCTOR_STARTS: &str = " if the constructor starts";

/// `is_upper` is the side that the certificate states for the result, if it states one.
pub(super) fn term(kind: &str, key: &str, is_upper: Option<bool>) -> Option<Term> {
    let number = |noun| Number(noun, "");
    Some(match (kind, key) {
        ("lp", "value") => {
            number(is_upper.map_or("optimum", |upper| if upper { "maximum" } else { "minimum" }))
        }
        ("lp", "curve") => number("corners of the optimum"),
        ("lp", "status") => Word("status"),
        ("lp", "relaxed") => Truth("integrality is dropped", "integrality is kept"),
        ("lp", _) => return None,

        ("game" | "matrix-game" | "hide-and-seek", "value") => number("value of the game"),
        ("hackenbush", "value") => number("nim-value"),
        ("potential" | "counter-game", "value") => number("moves per unit of M"),
        ("square-game", "value") => number("moves per unit of area"),
        // `first` is the player whose strategy is certified.
        (_, "constant_first" | "constant_second") => {
            let is_destructor = is_upper.unwrap_or(kind == "potential");
            match is_destructor == (key == "constant_first") {
                true => Number("further moves", DESTRUCTOR_STARTS),
                false => Number("further moves", CONSTRUCTOR_STARTS),
            }
        }
        (_, "per_width") => number("moves per unit of width"),
        (_, "per_height") => number("moves per unit of height"),
        (_, "valid") => Truth("the table holds", "the table fails"),
        (_, "least") => number("coefficient of any table"),
        (_, "failing_rows") => number("failing rows"),
        (_, "shortfall") => number("largest shortfall"),
        (_, "constructor_first") => Number("moves", CONSTRUCTOR_STARTS),
        (_, "destructor_first") => Number("moves", DESTRUCTOR_STARTS),

        (_, "moves") => number("moves"),
        (_, "scale") => number("inflation needed"),
        (_, "inner_fields") => number("inner fields"),
        (_, "cut_fields") => number("cut fields"),
        (_, "consistent") => Truth("the assumed bounds agree", "the assumed bounds conflict"),
        (_, "share") => number("share left uncovered"),
        (_, "ratio") => number("ratio to an inscribed parallelogram"),
        (_, "in_xi") => Truth("the piece is in the class Ξ", "the piece is not in the class Ξ"),

        (_, "winner") => Word("winner"),
        (_, "class") => number("class of the board"),
        (_, "winners") => number("winning shapes"),
        (_, "minimal_losers") => number("minimal losing shapes"),
        (_, "unknown") => number("undecided shapes"),
        (_, "reachable") => Truth("the target can be reached", "the target cannot be reached"),
        (_, "men") => number("men needed"),
        (_, "spies") => number("spies needed"),
        (_, "white_share") => number("White's share"),

        (_, "strength") => number("strength of the angel"),
        (_, "king_strength") => number("strength of the king"),
        (_, "copies_king") => Truth("the angel copies the king", "the angel cannot copy the king"),
        (_, "polyiamonds") => number("sets of triangles checked"),
        (_, "perimeter_excess") => number("largest excess of perimeter over size"),
        (_, "trap_holds") => Truth("the trap holds", "the trap fails"),
        (_, "trap_moves") => number("moves to trap the king"),
        _ => return None,
    })
}

/// The sentence for a result that is a word.
pub(super) fn sentence(word: &str) -> String {
    match word {
        "draw" | "tie" => format!("the game is a {word}"),
        "first" | "second" => format!("the {word} player wins"),
        "maker" | "breaker" | "max" | "min" | "white" | "black" => {
            format!("{}{} wins", word[..1].to_uppercase(), &word[1..])
        }
        "optimal" => "there is an optimum".into(),
        _ => word.into(),
    }
}
