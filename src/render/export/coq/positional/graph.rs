//! A strategy graph of the Maker–Breaker game. Coq is told the position at each node.

use std::iter::repeat_n;

use super::super::{Coq, STRATEGY, WEIGHTS, define_rows, quoted, strings};
use super::{BECK, Method, PAIRING, pairs};
use crate::check::Rejection;
use crate::check::exact::Rational;
use crate::check::kinds::positional::Positional;
use crate::check::kinds::positional::check::Cells;
use crate::check::kinds::positional::check::graph::{Answer, Bits, Graph, Then};
use crate::check::kinds::positional::check::residual::{Residual, State, bits, image};
use crate::check::kinds::positional::model::{Cell, Player};

const RULES: [&str; 3] = [STRATEGY, include_str!("dominance.v"), include_str!("graph.v")];
const BUILT: &str = "(Graph.built sets) (Graph.built_wins cells sets)";

/// Maker owns a set at the start, so the root is a leaf.
pub(super) fn complete() -> Method {
    Method {
        rules: RULES.into(),
        certificate: Vec::new(),
        rule: format!(
            "Graph.holder_wins cells sets Maker [] {BUILT} [] (Answer [] (Leaf [])) queue start"
        ),
    }
}

pub(super) fn by_graph(
    model: &Positional,
    graph: &Graph,
    holder: Player,
) -> Result<Method, Rejection> {
    let (cells, game) = (&Cells::new(model), &Residual::new(model, model.rules)?);
    let names = Bits { cells, game };
    let symmetries = graph.symmetries.iter().map(|moved| names.permutation(moved));
    let symmetries = symmetries.collect::<Result<Vec<_>, _>>()?;
    let states = states(graph, &names, &symmetries)?;
    let nodes = graph.nodes.iter().zip(states).enumerate().map(|(index, (node, state))| {
        let answers = node.answers.iter().map(|(x, to)| format!("({}, {})", quoted(x), answer(to)));
        let otherwise = answer(node.otherwise.as_ref().unwrap_or(&Answer::default()));
        let (position, answers) = (position(model, game, state), Coq.list(answers));
        format!("({index}%N, Node {position}\n    {answers}\n    ({otherwise}))")
    });
    // Coq's renaming goes from the position that is better for Maker to the other.
    let renaming = |images: &Vec<usize>| {
        let mut names = Vec::from_iter(&model.names);
        for (bit, &image) in images.iter().enumerate() {
            let [from, to] = if holder == Player::Maker { [bit, image] } else { [image, bit] };
            names[game.cells[from] as usize] = model.name(game.cells[to]);
        }
        strings(names)
    };
    let renamings = ["cells".to_owned()].into_iter().chain(symmetries.iter().map(renaming));
    let mut certificate = vec![
        Coq.define("symmetries", &Coq.column(renamings)),
        define_rows("nodes : list (N * Graph.node)", &Vec::from_iter(nodes), |rows| {
            Coq.column(rows)
        }),
        Coq.define("root", &answer(&graph.root)),
    ];
    let (mut rules, mut leaves) = (Vec::from(RULES), BUILT);
    if holder == Player::Breaker {
        let base = graph.base.clone().unwrap_or(Rational::ONE);
        certificate.push(Coq.define("base : Q", &base.to_string()));
        rules.extend([PAIRING, WEIGHTS, BECK, include_str!("blocking.v")]);
        leaves = "_ (Blocking.blocked_wins cells sets base)";
    }
    let rule = format!(
        "Graph.holder_wins cells sets {holder:?} symmetries {leaves} nodes root queue start"
    );
    Ok(Method { rules, certificate, rule })
}

/// The state at each node. Answers lead only to earlier nodes, so the last comes first.
fn states(graph: &Graph, names: &Bits, symmetries: &[Vec<usize>]) -> Result<Vec<State>, Rejection> {
    let game = names.game;
    let mut states = vec![game.start(); graph.nodes.len()];
    let follow = |states: &mut [State], state, answer| {
        let plan = names.plan(answer)?;
        if let Then::Node { index, symmetry } = plan.then {
            let mut state = plan.take.iter().fold(state, |state, &bit| game.claim(state, bit));
            if let Some(number) = symmetry {
                state.owned = state.owned.map(|cells| image(&symmetries[number], cells));
            }
            states[index] = state;
        }
        Ok::<_, Rejection>(())
    };
    follow(&mut states, game.start(), &graph.root)?;
    for (index, node) in graph.nodes.iter().enumerate().rev() {
        let state = states[index];
        for bit in bits(game.free(&state)) {
            let own = node.answers.get(names.cells.model.name(game.cells[bit]));
            if let Some(answer) = own.or(node.otherwise.as_ref()) {
                follow(&mut states, game.claim(state, bit), answer)?;
            }
        }
    }
    Ok(states)
}

/// The queue and the position. A free cell that was never in play counts as Breaker's.
fn position(model: &Positional, game: &Residual, State { owned, mover, left }: State) -> String {
    let turn = |player| model.rules.turn(player);
    let runs = [(mover, left), (mover.other(), turn(mover.other())), (mover, turn(mover) - left)];
    let queue =
        runs.into_iter().flat_map(|(who, run)| repeat_n(model.rules.name(who), run as usize));
    let owner = |cell: Cell| match game.cells.binary_search(&cell) {
        Ok(bit) => Player::BOTH.into_iter().find(|&who| owned[who as usize] >> bit & 1 == 1),
        Err(_) => model.start[cell as usize].or(Some(Player::Breaker)),
    };
    let [maker, breaker] = Player::BOTH.map(|who| {
        let cells = (0..model.names.len() as Cell).filter(|&cell| owner(cell) == Some(who));
        strings(cells.map(|cell| model.name(cell)))
    });
    format!("{} (Position {maker} {breaker})", Coq.list(queue))
}

/// The symmetry 0 is the identity.
fn answer(answer: &Answer) -> String {
    let sequel = match answer.node {
        Some(node) => format!("Goto {node} {}", answer.symmetry.map_or(0, |number| number + 1)),
        None => format!("Leaf {}", pairs(&answer.pairs)),
    };
    format!("Answer {} ({sequel})", strings(&answer.take))
}
