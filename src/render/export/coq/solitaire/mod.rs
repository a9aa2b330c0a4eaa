//! Peg solitaire and the solitaire army: jumps that succeed, and pagodas that forbid it.

use std::collections::BTreeMap;

use super::{CELLS, Coq, Development, EXACT, Exported, PLANE, Theorem, by_rule, cells};
use crate::check::grid::Cell;
use crate::check::kinds::solitaire::check::{army, board};
use crate::check::kinds::solitaire::model::Jump;
use crate::check::kinds::solitaire::{Army, Board};
use crate::render::export::bug;

const ARMY_WEIGHT: &str = include_str!("army_weight.v");
const PAGODA: &str = include_str!("pagoda.v");
const REPLAY: &str = include_str!("replay.v");

fn development(game: &str) -> Development {
    Development {
        model: [PLANE, include_str!("solitaire_game.v"), game].map(str::to_owned).into(),
        rules: vec![EXACT, CELLS],
        ..Development::default()
    }
}

fn define_jumps(jumps: &[Jump]) -> String {
    let jumps = jumps.iter().map(|Jump(from, direction)| format!("({from}, {direction:?})"));
    Coq.define("jumps : list (cell * direction)", &Coq.list(jumps))
}

fn table(weights: impl IntoIterator<Item = (Cell, impl ToString)>) -> String {
    Coq.list(weights.into_iter().map(|(cell, weight)| format!("({cell}, {})", weight.to_string())))
}

pub(super) fn board(board: &Board, witness: &board::Witness) -> Exported {
    let mut file = development(include_str!("board_game.v"));
    file.model.push(Coq.comment(["The hole a1 is (0, -1), and b3 is (1, -3)."]));
    let Board { holes, start, filled, free, .. } = board;
    let sets = [("holes", holes), ("start", start), ("filled", filled), ("free", free)];
    file.model
        .extend(sets.map(|(name, set)| Coq.define(&format!("{name} : list cell"), &cells(set))));
    let puzzle = "holes start filled free";
    let theorem = match witness {
        board::Witness::Jumps(jumps) => {
            file.rules.extend([REPLAY, include_str!("board_solved.v")]);
            file.certificate.push(define_jumps(&board::read_jumps(board, jumps).map_err(bug)?));
            by_rule(
                "reachable",
                "Jumps lead from the start to the target.".into(),
                format!("solvable {puzzle}"),
                &format!("Solved.by_jumps {puzzle} jumps"),
            )
        }
        board::Witness::Pagoda(weights) => {
            file.rules.extend([PAGODA, include_str!("board_unsolvable.v")]);
            let weights = board::read_weights(board, weights).map_err(bug)?;
            file.certificate.push(Coq.define("weights", &table(weights)));
            by_rule(
                "unreachable",
                "No jumps lead from the start to the target.".into(),
                format!("~ solvable {puzzle}"),
                &format!("Unsolvable.by_pagoda {puzzle} (Pagoda.look_up weights 0)"),
            )
        }
    };
    file.theorems.push(theorem);
    Ok(file)
}

pub(super) fn army(army: &Army, witness: &army::Witness) -> Exported {
    let (mut file, level) = (development(include_str!("army_game.v")), army.level);
    file.rules.extend([PAGODA, ARMY_WEIGHT]);
    let army::Witness::Reachable { jumps, pagodas } = witness else {
        file.rules.push(include_str!("army_too_far.v"));
        file.theorems.push(by_rule(
            "unreachable",
            format!("No army brings a man to {}.", army.target()),
            format!("forall men, army men -> ~ reaches {level} men"),
            &format!("TooFar.unreachable {level}"),
        ));
        return Ok(file);
    };
    file.rules.extend([include_str!("army_too_small.v"), REPLAY, include_str!("army_succeeds.v")]);
    let men = army.muster(jumps).map_err(|fault| bug(fault.rejection))?;
    file.certificate.extend([Coq.define("soldiers", &cells(&men)), define_jumps(jumps)]);
    file.theorems.push(by_rule(
        "men_at_most",
        format!("An army of {} men brings a man to {}.", men.len(), army.target()),
        format!("exists men, army men /\\ length men = {}%nat /\\ reaches {level} men", men.len()),
        &format!("Succeeds.by_jumps {level} soldiers jumps {}", men.len()),
    ));
    let theorem = men_needed(army, pagodas, &mut file.certificate);
    file.theorems.push(theorem);
    Ok(file)
}

/// The golden weights are irrational, so Coq gets a large multiple of Fibonacci weights, added to
/// each of `pagodas`. Out to the furthest of the heaviest cells they have the same tight jumps.
/// Beyond it they are constant, and no jump from there is tight. So the multiple outweighs
/// whatever a pagoda does to any jump or army but the tight and the heaviest ones.
fn men_needed(army: &Army, pagodas: &[army::Pagoda], certificate: &mut Vec<String>) -> Theorem {
    /// Two Fibonacci numbers. Their ratio is the golden one to seven digits.
    const OUTERMOST: [i64; 2] = [6765, 10946];
    let (heaviest, level) = (army.heaviest(), army.level);
    let radius = army.radius(&heaviest);
    let least = heaviest.len() + usize::from(!pagodas.is_empty());
    let largest = pagodas.iter().flatten().map(|(_, p)| i64::from(*p).abs()).max().unwrap_or(0);
    let multiple = 2 * (least as i64 + 3) * largest + 1;
    let mut inwards = Vec::from(OUTERMOST.map(|weight| i128::from(weight * multiple)));
    (2..=radius as usize).for_each(|i| inwards.push(inwards[i - 1] + inwards[i - 2]));
    let square = Cell::between(Cell(-radius, level - radius), Cell(radius, level + radius));
    let near = Vec::from_iter(square.filter(|&cell| army.distance(cell) <= radius));
    let with_fibonacci = |pagoda: &army::Pagoda| {
        let pagoda = BTreeMap::from_iter(pagoda.iter().copied());
        let weight = |cell| {
            inwards[(radius - army.distance(cell)) as usize]
                + i128::from(pagoda.get(&cell).copied().unwrap_or(0))
        };
        let weights = table(near.iter().map(|&cell| (cell, weight(cell))));
        format!("Table {}\n    {weights}", inwards[0] - i128::from(multiple))
    };
    let (tables, cases) = match pagodas {
        [] => (vec![with_fibonacci(&Vec::new())], Vec::new()),
        _ => {
            let last_ring =
                near.iter().filter(|&&cell| cell.1 <= 0 && army.distance(cell) == radius);
            (pagodas.iter().map(with_fibonacci).collect(), last_ring.collect())
        }
    };
    certificate.push(Coq.define("pagodas", &Coq.column(tables)));
    certificate.push(Coq.define("cases : list cell", &cells(cases)));
    by_rule(
        "men_at_least",
        format!("No army of fewer than {least} men does."),
        format!("forall men, army men -> reaches {level} men -> ({least} <= length men)%nat"),
        &format!("TooSmall.by_pagodas {level} pagodas cases {least}"),
    )
}
