//! The real board as text and as a picture.

use super::board::Board;
use crate::kinds::common::series::player;
use crate::play::Line;
use crate::present::{Axis, Figure, Paint, approximate};

/// The widest board that is shown as text.
const MAX_SHOWN: i32 = 48;

fn places(board: &Board) -> impl Iterator<Item = [f64; 2]> {
    board.squares.iter().map(|corner| [0, 1].map(|axis| approximate(&corner[axis].number())))
}

/// Each character shows what covers the middle of its patch.
pub(super) fn lines(board: &Board) -> String {
    if board.sides.iter().any(|&side| side > MAX_SHOWN) {
        return "The board is too large to show as text; `--svg FILE` draws it.".to_owned();
    }
    let down: usize = if board.sides[0] <= 16 { 2 } else { 1 };
    let (across, [width, height]) = (2 * down, board.sides.map(|side| side as usize));
    let mut rows = vec![vec!['.'; width * across]; height * down];
    for (index, [x, y]) in places(board).enumerate() {
        let (left, top) =
            ((x * across as f64).round() as usize, (y * down as f64).round() as usize);
        let inside = if board.by_constructor(index) { 'c' } else { 'd' };
        for row in &mut rows[top..top + down] {
            row[left..left + across].fill(inside);
        }
        rows[top][left] = inside.to_ascii_uppercase();
    }
    let every = if down == 1 { 2 } else { 1 };
    let ruler: String = (0..width).step_by(every).map(|x| format!("{x:<4}")).collect();
    let mut text = format!("   {}\n", ruler.trim_end());
    for (y, row) in rows.iter().enumerate() {
        let label = if y % down == 0 { (y / down).to_string() } else { String::new() };
        text += &format!("{label:>2} {}\n", row.iter().collect::<String>());
    }
    text + "c: constructor, d: destructor; a capital marks a square's top left corner"
}

/// The board, with a step for each move.
pub(super) fn figure(board: &Board, lines: &[Line]) -> Figure {
    let ([width, height], count) = (board.sides, board.squares.len());
    let mut figure = Figure::new(format!(
        "A game of {count} moves on the {width} × {height} board. The constructor is blue and the \
         destructor orange."
    ));
    figure.grid(width as usize, height as usize);
    let lines_of = |name, length| Axis::new(name, (0..=length).map(|k| (f64::from(k), k)));
    figure.axes = Some([lines_of("x", width), lines_of("y", height)]);
    figure.step("The empty board");
    let roomy = width.max(height) <= 12;
    for (index, [x, y]) in places(board).enumerate() {
        let constructor = board.by_constructor(index);
        let (tint, edge) = match constructor {
            true => (Paint::FirstTint, Paint::First),
            false => (Paint::SecondTint, Paint::Second),
        };
        let square = figure.rectangle((x, y), 1.0, 1.0).since(index + 1);
        if roomy {
            square.fill(tint).stroke(edge, 1.2);
            figure.label((x + 0.5, y + 0.5), 0.5, index + 1).since(index + 1);
        } else {
            square.fill(edge).stroke(Paint::Paper, 0.5);
        }
        let told = lines.get(index).map_or("", |line| &line.told);
        let told = format!("Move {}, {}, {told}", index + 1, player(constructor));
        figure.turn(edge, told, [(x + 0.5, y + 0.5)], 0.46);
    }
    figure
}
