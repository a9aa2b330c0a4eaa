//! Harary's game on the infinite board: zones for the winners, and pavings for the losers.

use super::zone::{self, ZONE};
use super::{
    CELLS, CLAIMING, CLAIMING_GAME, Coq, Development, EXACT, Exported, PLANE, Theorem, by_rule,
    cells,
};
use crate::check::grid::{Cell, Shape, Symmetries, Turn};
use crate::check::kinds::harary::Harary;
use crate::check::kinds::harary::check::paving::Paving;
use crate::check::kinds::harary::check::plane::{Motion, Strategy};
use crate::check::kinds::harary::check::{Status, Witness};
use crate::check::kinds::harary::model::Question;
use crate::render::export::bug;

pub(super) fn shapes(game: &Harary, witness: &Witness) -> Exported {
    let (mut strategies, mut pavings, mut lists) =
        (Vec::new(), Vec::new(), <[Vec<_>; 3]>::default());
    for (shape, status) in game.findings(witness).map_err(bug)? {
        let name = shape.to_string();
        let list = match (witness.strategies.get(&name), witness.pavings.get(&name)) {
            _ if status == Status::ContainsLoser => continue,
            (Some(found), _) => {
                strategies.push(strategy(&shape, found));
                0
            }
            (_, Some(found)) => {
                pavings.push(paving(&shape, found));
                1
            }
            (None, None) => 2,
        };
        lists[list].push(format!("{} {}", Coq.label(&name), cells(shape.cells())));
    }
    let is_turned = game.symmetries == Symmetries::All;
    let how = if is_turned { "Turned" } else { "Shifted" };
    let mut file = Development {
        model: vec![
            PLANE.to_owned(),
            CLAIMING_GAME.to_owned(),
            include_str!("harary_game.v").to_owned(),
        ],
        rules: vec![EXACT, CELLS, CLAIMING, include_str!("motions.v")],
        ..Development::default()
    };
    match game.question {
        Question::Shape(_) => {
            file.model.push(Coq.define("shape", &lists.concat().concat()));
            let (rules, found, data, player, outcome, rule): (&[_], _, _, _, _, _) =
                match strategies.is_empty() {
                    false => {
                        (&WINNER, "strategy", strategies, "Maker", "winner", "Winner.by_zones")
                    }
                    true => (&LOSER, "paving", pavings, "Breaker", "loser", "Paving.by_paving"),
                };
            file.rules.extend(rules);
            file.certificate.push(Coq.define(found, &data.concat()));
            file.theorems.push(by_rule(
                &format!("{}_wins", player.to_lowercase()),
                format!("{player} wins on the infinite board, where Maker moves first."),
                format!("{outcome} {how} shape"),
                &format!("{rule} {how} {found}"),
            ));
        }
        Question::Census(most) => {
            let named = ["winners", "losers", "undecided"].into_iter().zip(&lists);
            file.model.extend(named.map(|(name, shapes)| {
                Coq.define(&format!("{name} : list (list cell)"), &Coq.column(shapes))
            }));
            file.rules.extend(WINNER.into_iter().chain(LOSER));
            file.certificate.push(Coq.define("strategies", &Coq.column(&strategies)));
            file.certificate
                .push(Coq.define("pavings : list Paving.paving", &Coq.column(&pavings)));
            file.theorems.push(by_rule(
                "maker_wins",
                format!("Maker wins with each of the {} winners.", strategies.len()),
                format!("Forall (winner {how}) winners"),
                &format!("Winner.each {how} strategies"),
            ));
            file.theorems.push(by_rule(
                "breaker_wins",
                format!("Breaker wins against each of the {} losers.", pavings.len()),
                format!("Forall (loser {how}) losers"),
                &format!("Paving.each {how} pavings"),
            ));
            if is_turned {
                file.model.push(include_str!("census_game.v").to_owned());
                file.rules.push(include_str!("census.v"));
                file.theorems.push(complete(most));
            }
        }
    }
    Ok(file)
}

const WINNER: [&str; 2] = [ZONE, include_str!("winner.v")];
const LOSER: [&str; 1] = [include_str!("paving.v")];

fn complete(most: usize) -> Theorem {
    by_rule(
        "census",
        format!(
            "Each polyomino of at most {most} cells is a loser, or a listed winner or undecided."
        ),
        format!(
            "forall shape, polyomino shape -> (length shape <= {most})%nat ->\n  \
             loser Turned shape \\/ exists other, In other (winners ++ undecided) /\\ congruent shape other"
        ),
        &format!("Census.complete (winners ++ undecided) losers {most} breaker_wins"),
    )
}

fn strategy(shape: &Shape, strategy: &Strategy) -> String {
    let mut motions = Vec::new();
    let [nodes, roots] = zone::strategy(strategy, Cell::to_string, |motion| {
        motions.iter().position(|known| known == motion).unwrap_or_else(|| {
            motions.push(*motion);
            motions.len() - 1
        })
    });
    let motions = Coq.list(motions.into_iter().map(|Motion(Turn(turn), x, y)| {
        let [swaps, negates_x, negates_y] = [4, 1, 2].map(|bit| turn & bit != 0);
        format!("Motion {swaps} {negates_x} {negates_y} ({x}, {y})")
    }));
    format!("Winner.Strategy {}\n  {motions}\n  {nodes}\n  {roots}", cells(shape.cells()))
}

fn paving(shape: &Shape, paving: &Paving) -> String {
    let lattice = paving.lattice();
    let step = |cell| paving.partner(cell).map_or(Cell(0, 0), |partner| partner - cell);
    let row = |y| Coq.list((0..lattice.width).map(|x| step(Cell(x, y))));
    let rows = Coq.column((0..lattice.height).map(row));
    format!("Paving.Paving {} {}\n  {rows}", cells(shape.cells()), lattice.shift)
}
