//! Pictures: a pairing on its board, a drawn end position, and a game with a slider.

use std::collections::BTreeMap;

use super::check::blocking::Pair;
use super::check::class::Class;
use super::check::{Argument, Cells, Witness};
use super::layout::Layout;
use super::model::{Board, Cell, Player, Positional};
use super::play::Position;
use crate::present::{Axis, Figure, Paint, Point, Shape, commas};

const TINTS: [Paint; 2] = [Paint::FirstTint, Paint::SecondTint];

impl Layout<'_> {
    fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.places[cell as usize];
        (x as f64 + 0.5, y as f64 + 0.5)
    }

    fn square<'f>(&self, figure: &'f mut Figure, cell: Cell) -> &'f mut Shape {
        let (x, y) = self.centre(cell);
        figure.rectangle((x - 0.5, y - 0.5), 1.0, 1.0)
    }

    fn stone<'f>(&self, figure: &'f mut Figure, cell: Cell, player: Player) -> &'f mut Shape {
        let paint = [Paint::First, Paint::Second][player as usize];
        match self.labelled {
            true => self.square(figure, cell).fill(TINTS[player as usize]).stroke(paint, 1.5),
            false => figure.circle(self.centre(cell), 0.36).fill(paint),
        }
    }

    /// The first two coordinates go on the axes, and the others above their layer.
    fn add_coordinates(&self, figure: &mut Figure) {
        let (width, height, further) = match self.model.board {
            Board::Cube { n, d } if d >= 2 => (n, n, d as u32 - 2),
            Board::InARow { m, n, .. } => (m, n, 0),
            _ => return,
        };
        let (mut columns, mut rows) = (BTreeMap::new(), BTreeMap::new());
        for (cell, &(x, y)) in self.places.iter().enumerate() {
            columns.insert(x, cell % width + 1);
            rows.insert(y, cell / width % height + 1);
            if further > 0 && cell % (width * height) == 0 {
                let layer = (0..further).map(|k| cell / width.pow(k + 2) % width + 1);
                let at = (x as f64 + width as f64 / 2.0, y as f64 - 0.45);
                figure.label(
                    at,
                    (0.2 * width as f64).clamp(0.6, 1.0),
                    format!("(x, y, {})", commas(layer)),
                );
            }
        }
        let axis = |name, ticks: BTreeMap<_, usize>| {
            Axis::new(name, ticks.into_iter().map(|(at, tick): (usize, _)| (at as f64 + 0.5, tick)))
        };
        figure.axes = Some([axis("x", columns), axis("y", rows)]);
    }

    /// The board with the starting position.
    fn figure(&self, caption: String) -> Figure {
        let mut figure = Figure::new(caption);
        for cell in 0..self.places.len() as Cell {
            self.square(&mut figure, cell).fill(Paint::Paper).stroke(Paint::Faint, 1.0);
        }
        self.add_coordinates(&mut figure);
        for player in Player::BOTH {
            for cell in self.model.owned(player) {
                self.stone(&mut figure, cell, player);
            }
        }
        figure
    }

    /// Writes the cells' names, if they need them, `lift` above their centres.
    fn with_names(&self, mut figure: Figure, lift: f64) -> Figure {
        for cell in (0..self.places.len() as Cell).filter(|_| self.labelled) {
            let ((x, y), name) = (self.centre(cell), self.model.name(cell));
            let size = (1.4 / name.chars().count() as f64).min(0.4 - lift / 2.0);
            figure.label((x, y - lift), size, name);
        }
        figure
    }
}

/// The number, from 1, of the pair that each cell is in.
pub(super) fn pair_numbers(model: &Positional, pairs: &[Pair]) -> Vec<Option<usize>> {
    let (cells, mut numbers) = (Cells::new(model), vec![None; model.family.cells]);
    for (pair, number) in pairs.iter().zip(1..) {
        for cell in pair.iter().filter_map(|name| cells.get(name).ok()) {
            numbers[cell as usize] = Some(number);
        }
    }
    numbers
}

pub(super) fn proof(model: &Positional, witness: &Witness) -> Vec<Figure> {
    let Some(layout) = Layout::of(model) else { return Vec::new() };
    match (&witness.winner, &witness.class) {
        (Argument::Pairing(pairs), _) | (_, Some(Class::Pairing(pairs))) => {
            vec![pairing(&layout, pairs)]
        }
        (_, Some(Class::FirstWins { drawn, .. })) => vec![end_position(&layout, drawn)],
        _ => Vec::new(),
    }
}

fn pairing(layout: &Layout, pairs: &[Pair]) -> Figure {
    let caption = "The pairing: two cells with the same number are a pair, and every live set \
        holds one.";
    let (mut figure, lift) =
        (layout.figure(caption.into()), if layout.labelled { 0.25 } else { 0.0 });
    for (cell, number) in (0..).zip(pair_numbers(layout.model, pairs)) {
        let (Some(number), (x, y)) = (number, layout.centre(cell)) else { continue };
        layout.square(&mut figure, cell).fill(Paint::SecondTint).stroke(Paint::Faint, 1.0);
        figure.label((x, y + lift / 2.0), 0.5 - lift / 3.0, number);
    }
    layout.with_names(figure, lift)
}

fn end_position(layout: &Layout, first: &[String]) -> Figure {
    let mut figure = layout.figure("A drawn end position: no set is of one colour.".into());
    for (cell, name) in (0..).zip(&layout.model.names) {
        let owner = if first.contains(name) { Player::Maker } else { Player::Breaker };
        layout.stone(&mut figure, cell, owner);
    }
    layout.with_names(figure, 0.0)
}

/// A game, with a step for each turn.
pub(super) fn game(layout: &Layout, turns: &[&[(Player, Cell)]], end: &Position) -> Figure {
    let [first, second] = Player::BOTH.map(|player| end.rules.name(player));
    let won = if end.winner.is_some() { " The completed set is framed in green." } else { "" };
    let mut figure = layout.figure(format!("A game: {first} is blue and {second} orange.{won}"));
    figure.step("The start");
    for (turn, step) in turns.iter().zip(1..) {
        for &(player, cell) in *turn {
            layout.stone(&mut figure, cell, player).since(step);
        }
        let cells: Vec<_> =
            turn.iter().map(|&(_, cell)| layout.model.name(cell).as_str()).collect();
        let told = format!("{} takes {}", end.rules.name(turn[0].0), cells.join(" "));
        let places = turn.iter().map(|&(_, cell)| layout.centre(cell));
        figure.turn([Paint::First, Paint::Second][turn[0].0 as usize], told, places, 0.46);
    }
    for &cell in end.winner.map_or(&[][..], |(_, set)| end.family.sets.get(set)) {
        layout.square(&mut figure, cell).stroke(Paint::Good, 3.0).since(turns.len());
    }
    layout.with_names(figure, 0.0)
}
