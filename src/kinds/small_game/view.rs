//! Positions and moves as text and as pictures.

use super::model::{Board, Cells, Move, Player, Rules, SmallGame};
use crate::check::exact::{Rational, q};
use crate::present::{Axis, Figure, Paint};

impl SmallGame {
    fn steps(&self) -> usize {
        if let Rules::Grid(steps) = self.rules { steps } else { 1 }
    }

    fn coordinate(&self, index: usize) -> Rational {
        q(index as i64, self.steps() as i64)
    }

    /// The column and row of a move's first cell, and how many of each it names.
    fn extent(&self, step: &Move) -> [usize; 4] {
        let cells = (step.needs | step.needs >> 64) as u64;
        let (first, last) = (cells.trailing_zeros() as usize, cells.ilog2() as usize);
        let width = self.board.width;
        let (x, y) = (first % width, first / width);
        [x, y, last % width - x + 1, last / width - y + 1]
    }

    /// A move as a human types it: `x y`, then `width height` if it takes several tiles.
    pub(super) fn words(&self, step: &Move) -> Vec<Rational> {
        let [x, y, width, height] = self.extent(step);
        let mut words = vec![self.coordinate(x), self.coordinate(y)];
        if width * height > 1 {
            words.extend([width, height].map(Rational::from));
        }
        words
    }

    pub(super) fn describe(&self, step: &Move) -> String {
        let [x, y, width, height] = self.extent(step);
        format!("{width} x {height} at ({}, {})", self.coordinate(x), self.coordinate(y))
    }

    /// The board with its coordinates.
    pub(super) fn diagram(&self, cells: Cells) -> String {
        let Board { width, height, .. } = self.board;
        let labels: Vec<_> =
            (0..width.max(height)).map(|i| self.coordinate(i).to_string()).collect();
        let room = labels.iter().map(String::len).max().unwrap_or(0) + 1;
        let line = |label: &str, entries: Vec<String>| {
            entries.iter().fold(format!("{label:>room$}"), |line, e| format!("{line}{e:>room$}"))
        };
        let rows = (0..height)
            .map(|y| line(&labels[y], self.board.row(cells, y).map(String::from).collect()));
        let top = line("", labels[..width].to_vec());
        std::iter::once(top).chain(rows).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn figure(&self, moves: &[(Player, Move)]) -> Figure {
        let mut figure = Figure::new(format!(
            "A game of {} moves: the constructor's are blue, the destructor's orange.",
            moves.len()
        ));
        figure.grid(self.size[0], self.size[1]);
        let axis = |name, length| Axis::new(name, (0..=length).map(|k| (k as f64, k)));
        figure.axes = Some([axis("x", self.size[0]), axis("y", self.size[1])]);
        figure.step("The empty board");
        let mut cells = self.board.start;
        let mut labels = Vec::new();
        for (number, (player, step)) in (1..).zip(moves) {
            let [x, y, width, height] = self.extent(step).map(|n| n as f64);
            let (x, y) = (x / self.steps() as f64, y / self.steps() as f64);
            let (fill, edge) = match player {
                Player::Constructor => (Paint::FirstTint, Paint::First),
                Player::Destructor => (Paint::SecondTint, Paint::Second),
            };
            let shape = figure.rectangle((x + 0.05, y + 0.05), width - 0.1, height - 0.1);
            shape.fill(fill).stroke(edge, 2.0).since(number);
            // Moves of the hybrid game overlap, so each is numbered on a tile that was active.
            let tile = (cells & step.clears).trailing_zeros() as usize;
            labels.push(match self.rules {
                Rules::Hybrid => {
                    ((tile % self.size[0]) as f64 + 0.5, (tile / self.size[0]) as f64 + 0.5)
                }
                _ => (x + width / 2.0, y + height / 2.0),
            });
            let told = format!("{number}. The {}: {}", player.name(), self.describe(step));
            figure.turn(edge, told, labels.last().copied(), 0.3);
            cells &= !step.clears;
        }
        for (number, at) in (1..).zip(labels) {
            figure.label(at, 0.35, number).since(number);
        }
        figure
    }
}
