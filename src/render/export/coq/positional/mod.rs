//! The winner of a Maker–Breaker game.

mod doubling;
mod graph;

use std::iter::repeat_n;

use super::zone::{self, ZONE};
use super::{Coq, Development, EXACT, Exported, NAMES, WEIGHTS, by_rule, quoted, strings};
use crate::check::kinds::positional::Positional;
use crate::check::kinds::positional::check::blocking::{Form, Pair, Potential};
use crate::check::kinds::positional::check::{Argument, Witness};
use crate::check::kinds::positional::model::Player::{self, Breaker, Maker};
use crate::check::rules::weights;
use crate::check::rules::zone::FiniteStrategy;
use crate::render::export::bug;

const PAIRING: &str = include_str!("pairing.v");
const BECK: &str = include_str!("beck.v");

/// The rules that a proof needs, and the certificate's definitions.
struct Method {
    rules: Vec<&'static str>,
    certificate: Vec<String>,
    /// The rule, applied to all but the test.
    rule: String,
}

pub(super) fn winner(game: &Positional, witness: &Witness) -> Exported {
    let by_graph = |graph, holder| graph::by_graph(game, graph, holder).map_err(bug);
    let (winner, method) = match &witness.winner {
        _ if game.rules.symmetric => {
            return Err("export to Coq is not supported for the symmetric game".into());
        }
        Argument::Potential(potential) => (Breaker, by_weights(game, potential)?),
        Argument::Pairing(pairs) => (Breaker, by_pairing(pairs)),
        Argument::Blocks(graph) => (Breaker, by_graph(graph, Breaker)?),
        Argument::Builds(graph) => (Maker, by_graph(graph, Maker)?),
        Argument::Complete => (Maker, graph::complete()),
        Argument::Doubling(steps) => (Maker, doubling::by_doubling(game, steps).map_err(bug)?),
        Argument::Zones(strategy) => (Maker, by_zones(strategy)),
        Argument::Stealing(_) | Argument::SecondWins(_) | Argument::Draw { .. } => {
            return Err("export to Coq is not supported for a proof by strategy stealing; \
                        try `method: search`"
                .into());
        }
    };
    let name = game.rules.name(winner);
    let theorem = by_rule(
        &format!("{}_wins", game.rules.word(winner)),
        format!("{name} wins on {}.", game.description()),
        format!("wins cells sets {name} queue start"),
        &method.rule,
    );
    Ok(Development {
        model: model(game),
        rules: [vec![EXACT, NAMES, include_str!("invariant.v")], method.rules].concat(),
        certificate: method.certificate,
        theorems: vec![theorem],
    })
}

fn model(game: &Positional) -> Vec<String> {
    let sets = game.family.sets.iter().map(|set| strings(set.iter().map(|&cell| game.name(cell))));
    let turn = |player| repeat_n(game.rules.name(player), game.rules.turn(player) as usize);
    let queue = turn(game.rules.first).chain(turn(game.rules.first.other()));
    let [maker, breaker] = Player::BOTH.map(|who| strings(game.owned(who).map(|c| game.name(c))));
    vec![
        include_str!("maker_breaker_game.v").to_owned(),
        Coq.define("cells : list string", &strings(&game.names)),
        Coq.define("sets : list (list string)", &Coq.column(sets)),
        Coq.define("queue", &Coq.list(queue)),
        Coq.define("start", &format!("{{| maker := {maker}; breaker := {breaker} |}}")),
    ]
}

fn by_weights(game: &Positional, potential: &Potential) -> Result<Method, String> {
    let heaviest = match potential.form {
        Form::Sharp => game.heaviest(),
        Form::Plain => weights::potential(&game.histogram(), &potential.base).map_err(bug)?,
    };
    let margin = if game.rules.first == Maker { game.rules.bias.breaker } else { 0 };
    Ok(Method {
        rules: vec![WEIGHTS, BECK],
        certificate: vec![
            Coq.define("base : Q", &potential.base.to_string()),
            Coq.comment(["No free cell weighs more than this."])
                + "\n"
                + &Coq.define("heaviest : Q", &heaviest.to_string()),
        ],
        rule: format!("Beck.breaker_wins cells sets base queue start {margin} heaviest"),
    })
}

fn pairs(pairs: &[Pair]) -> String {
    Coq.list(pairs.iter().map(|[a, b]| format!("({}, {})", quoted(a), quoted(b))))
}

fn by_pairing(all: &[Pair]) -> Method {
    Method {
        rules: vec![PAIRING],
        certificate: vec![Coq.define("pairs : list (string * string)", &pairs(all))],
        rule: "Pairing.breaker_wins cells sets start pairs queue".to_owned(),
    }
}

fn by_zones(FiniteStrategy { symmetries, strategy }: &FiniteStrategy<String>) -> Method {
    let [nodes, roots] = zone::strategy(strategy, |name| quoted(name), |&number| number);
    let symmetries = Coq.column(symmetries.iter().map(strings));
    Method {
        rules: vec![ZONE, include_str!("threats.v")],
        certificate: vec![
            Coq.define("symmetries : list (list string)", &symmetries),
            Coq.define("nodes", &nodes),
            Coq.define("roots", &roots),
        ],
        rule: "Threats.maker_wins cells sets symmetries nodes roots queue start".to_owned(),
    }
}
