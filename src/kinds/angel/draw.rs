//! Pictures of the angel's moves and of the runner's lap.

use super::Cell;
use super::check::king::{self, Map};
use super::model::Angel;
use super::play::runner::{CENTRE, Lap, ring};
use crate::kinds::common::show::grid;
use crate::present::{Figure, Paint, Point};

/// A corner of the triangular lattice, with edges of length 1.
pub(super) fn point(corner: Cell) -> Point {
    (f64::from(corner.0) / 2.0, f64::from(-corner.1) * 3f64.sqrt() / 2.0)
}

pub(super) fn middle(triangle: Cell) -> Point {
    let [a, b, c] = king::corners(triangle).map(point);
    ((a.0 + b.0 + c.0) / 3.0, (a.1 + b.1 + c.1) / 3.0)
}

/// The corners of the rectangle round the king's path and the devil's bites near it.
pub(super) fn extent(lap: &Lap) -> (Cell, Cell) {
    let path = lap.edges.iter().map(|edge| edge.king());
    let near = |bite: &Cell| path.clone().any(|cell| cell.steps_to(*bite) <= 2 * lap.side + 4);
    let bites = lap.bites.iter().map(|bite| bite.0).filter(near);
    let (low, high) = Cell::corners(path.clone().chain(bites));
    (low - Cell(2, 1), high + Cell(2, 1))
}

pub(super) fn board(lap: &Lap, area: (Cell, Cell)) -> String {
    let symbol = |cell| match cell {
        _ if cell == lap.edge().king() => "K",
        _ if lap.is_eaten(cell) => "#",
        _ if !lap.is_edible(cell) => ".",
        _ if king::points_up(cell) => "^",
        _ => "v",
    };
    grid(area, |x| x.to_string(), |y| y, |cell| symbol(cell).into())
}

pub(super) fn lap(lap: &Lap) -> Figure {
    let mut figure = Figure::new(
        "A simulated lap. The runner (blue) keeps the eaten cells on his left: the hexagon (pale \
         orange) and what the nice devil adds to it (orange).",
    );
    let (low, high) = extent(lap);
    // The empty triangles of a wide board would be many, and too small to see.
    let lattice = (high.0 - low.0) * (high.1 - low.1) < 1500;
    for cell in Cell::between(low, high) {
        let hexagon = ring(cell, CENTRE) <= lap.side;
        if hexagon || lattice {
            let paint = if hexagon { Paint::SecondTint } else { Paint::Paper };
            figure.polygon(king::corners(cell).map(point)).fill(paint).stroke(Paint::Faint, 0.5);
        }
    }
    let shown = |cell: Cell| Cell::corners([low, high, cell]) == (low, high);
    for &(cell, step) in lap.bites.iter().filter(|bite| shown(bite.0)) {
        figure.polygon(king::corners(cell).map(point)).fill(Paint::Second).during(step..usize::MAX);
    }
    for (step, edge) in lap.edges.iter().enumerate() {
        let line = figure.line([edge.tail, edge.head()].map(point));
        line.stroke(Paint::First, 2.5).during(step..usize::MAX);
        figure.circle(middle(edge.king()), 0.25).fill(Paint::First).during(step..step + 1);
        let told = format!("Move {step}: the runner has turned by {}°", 60 * edge.heading);
        figure.turn(Paint::First, told, [middle(edge.king())], 0.45);
    }
    figure
}

/// The moves from a square of each colour.
pub(super) fn pattern(angel: &Angel, map: Option<Map>) -> Figure {
    let mut figure = Figure::new(
        "The angel's moves (blue) from an even and an odd square. A dot marks a move that copies \
         one of the triangular king's.",
    );
    let (low, high) = Cell::corners(angel.moves.iter().flatten().copied().chain([Cell(0, 0)]));
    for (colour, moves) in (0..).zip(&angel.moves) {
        let mut copied = Vec::new();
        for (map, from) in
            map.iter().flat_map(|m| Cell::between(Cell(0, 0), Cell(1, 1)).map(move |c| (m, c)))
        {
            let square = map.square(from);
            if (square.0 + square.1).rem_euclid(2) == colour {
                copied.extend(king::moves(from).map(|to| map.square(to) - square));
            }
        }
        for offset in Cell::between(low, high) {
            let (x, y) =
                (f64::from(offset.0 + colour * (high.0 - low.0 + 2)), f64::from(-offset.1));
            let paint = if moves.contains(&offset) { Paint::FirstTint } else { Paint::Paper };
            figure.rectangle((x - 0.5, y - 0.5), 1.0, 1.0).fill(paint).stroke(Paint::Faint, 1.0);
            if offset == Cell(0, 0) {
                figure.label((x, y), 0.6, "A");
            } else if copied.contains(&offset) {
                figure.circle((x, y), 0.14).fill(Paint::First);
            }
        }
    }
    figure
}
