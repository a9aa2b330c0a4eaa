//! Pictures of solitaire, in shapes and in characters.

use super::check::Golden;
use super::model::{Board, Jump};
use super::play::Scene;
use crate::check::grid::Cell;
use crate::kinds::common::show::grid;
use crate::present::{Axis, Figure, Paint, Point, approximate};

pub(super) fn decimal(number: &Golden) -> f64 {
    // In p + q w the two terms nearly cancel, so divide the norm by the conjugate instead.
    let (Golden { p, q }, w) = (number, (5f64.sqrt() - 1.0) / 2.0);
    match p.is_negative() == q.is_negative() || p.is_zero() || q.is_zero() {
        true => approximate(p) + approximate(q) * w,
        false => approximate(&(p * p - p * q - q * q)) / (approximate(p) - approximate(q) / w),
    }
}

/// The board with its columns lettered and its rows numbered.
pub(super) fn lettered(board: &Board, entry: impl Fn(Cell) -> String) -> String {
    grid(
        Cell::corners(board.holes.iter().copied()),
        |x| Board::name(Cell(x, 0))[..1].to_owned(),
        |y| -y,
        |cell| if board.holes.contains(&cell) { entry(cell) } else { String::new() },
    )
}

fn centre(cell: Cell) -> Point {
    (f64::from(cell.0) + 0.5, f64::from(-cell.1) + 0.5)
}

/// The holes, with the target's in orange and, if `start` is set, the start's in blue.
fn holes(board: &Board, start: bool, caption: &str) -> Figure {
    let mut figure = Figure::new(caption);
    let (low, high) = Cell::corners(board.holes.iter().copied());
    let columns =
        (low.0..=high.0).map(|x| (centre(Cell(x, 0)).0, Board::name(Cell(x, 0)).remove(0)));
    let rows = (low.1..=high.1).rev().map(|y| (centre(Cell(0, y)).1, -y));
    figure.axes = Some([Axis::new("column", columns), Axis::new("row", rows)]);
    for hole in &board.holes {
        let paint = match (board.filled.contains(hole), start && board.start.contains(hole)) {
            (true, _) => Paint::SecondTint,
            (_, true) => Paint::FirstTint,
            _ => Paint::Paper,
        };
        let corner = (f64::from(hole.0), f64::from(-hole.1));
        figure.rectangle(corner, 1.0, 1.0).fill(paint).stroke(Paint::Faint, 1.0);
    }
    figure
}

fn weights(scene: &Scene, caption: &str, label: impl Fn(&Golden) -> String) -> Figure {
    let mut figure = holes(&scene.board, true, caption);
    for (&hole, weight) in &scene.weights {
        figure.label(centre(hole), 0.38, label(weight));
    }
    figure
}

pub(super) fn pagoda(scene: &Scene) -> Figure {
    let caption = "The pagoda function. No jump raises the weight of the pegs, and the start \
        (blue) weighs less than the target (orange).";
    weights(scene, caption, Golden::to_string)
}

pub(super) fn golden_pagoda(scene: &Scene) -> Figure {
    let caption = "The golden pagoda, rounded: each step from the target (orange) multiplies the \
        weight by (√5 − 1)/2. Men start on the blue cells, and no jump raises their weight.";
    weights(scene, caption, |weight| match *weight == Golden::ONE {
        true => "1".into(),
        false => format!("{:.3}", decimal(weight))[1..].into(),
    })
}

pub(super) fn solution(scene: &Scene) -> Option<Figure> {
    scene.solution.as_ref().map(|list| jumps(scene, list))
}

/// A game, one jump to each step of the slider.
pub(super) fn jumps(scene: &Scene, jumps: &[Jump]) -> Figure {
    let caption = "The jumps, one by one. The target is orange, and the last jump green.";
    let mut figure = holes(&scene.board, false, caption);
    let mut since: std::collections::BTreeMap<_, _> =
        scene.board.start.iter().map(|&hole| (hole, 0)).collect();
    let mut stays = Vec::new();
    figure.step(format!("The start: {} pegs", since.len()));
    for (step, jump) in (1..).zip(jumps) {
        let [from, over, to] = jump.cells();
        for hole in [from, over] {
            stays.extend(since.remove(&hole).map(|first| (hole, first..step)));
        }
        since.insert(to, step);
        figure.line([centre(from), centre(to)]).stroke(Paint::Good, 3.0).during(step..step + 1);
        let told = format!("Jump {step}, {}: {} left", Board::jump_name(*jump), since.len());
        figure.turn(Paint::First, told, [centre(to)], 0.42);
    }
    stays.extend(since.into_iter().map(|(hole, first)| (hole, first..usize::MAX)));
    for (hole, steps) in stays {
        figure.circle(centre(hole), 0.34).fill(Paint::First).during(steps);
    }
    figure
}
