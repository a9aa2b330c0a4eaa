//! Pictures: the shapes of a census, pavings, and games.

use super::check::paving::Paving;
use super::check::{Findings, Status, Witness};
use super::explain::distinct_pavings;
use super::model::{Harary, Question};
use super::play::position::{Position, Side};
use crate::check::grid::{Cell, Shape};
use crate::present::{Axis, Figure, Paint, Point};

/// The width of the gallery, in cells.
const GALLERY_WIDTH: i32 = 30;
/// The most shapes of one sort in the gallery.
const GALLERY_SHAPES: usize = 40;

pub(super) fn figures(model: &Harary, witness: &Witness) -> Vec<Figure> {
    let findings = model.accepted(witness);
    let pavings = distinct_pavings(&findings, witness);
    let pavings = pavings.iter().map(|(paved, shapes)| paving(paved, shapes));
    let is_census = matches!(model.question, Question::Census(_));
    let gallery = (is_census || witness.pavings.is_empty()).then(|| gallery(&findings, is_census));
    gallery.into_iter().chain(pavings).collect()
}

fn corner(Cell(x, y): Cell) -> Point {
    (x.into(), y.into())
}

fn gallery(findings: &Findings, is_census: bool) -> Figure {
    let mut figure = Figure::new(match is_census {
        true => {
            "Winners (blue), losers with a paving of their own (orange) and undecided shapes (grey)."
        }
        false => "The shape that Maker can claim.",
    });
    let paint = |status| match status {
        Status::Winner(_) => Some(Paint::First),
        Status::Paved | Status::MinimalLoser => Some(Paint::Second),
        Status::Unknown => Some(Paint::Faint),
        Status::ContainsLoser => None,
    };
    let mut bottom = 0;
    for sort in [Paint::First, Paint::Second, Paint::Faint] {
        let (mut left, mut top) = (0, bottom);
        let shapes = findings.iter().filter(|(_, status)| paint(*status) == Some(sort));
        for (shape, _) in shapes.take(GALLERY_SHAPES) {
            let (width, height) = shape.extent();
            if left + width > GALLERY_WIDTH {
                (left, top) = (0, bottom);
            }
            for Cell(x, y) in shape.cells() {
                let square = figure.rectangle(corner(Cell(left + x, top + y)), 1.0, 1.0);
                square.fill(sort).stroke(Paint::Paper, 1.0);
            }
            (left, bottom) = (left + width + 1, bottom.max(top + height + 1));
        }
    }
    figure
}

fn paving(paving: &Paving, shapes: &[&Shape]) -> Figure {
    let names: Vec<_> = shapes.iter().map(ToString::to_string).collect();
    let mut figure = Figure::new(format!(
        "A paving for {}. Every copy, such as the blue one, holds a pair (green).",
        names.join(", ")
    ));
    let (width, height) = shapes[0].extent();
    let (columns, rows) = ((width + 6).max(12), (height + 4).max(8));
    let (left, top) = ((columns - width) / 2, (rows - height) / 2);
    figure.grid(columns as usize, rows as usize);
    for Cell(x, y) in shapes[0].cells() {
        figure.rectangle(corner(Cell(left + x, top + y)), 1.0, 1.0).fill(Paint::FirstTint);
    }
    let held = paving.pair_in(shapes[0], Cell(left, top));
    for cell in (-1..rows).flat_map(|y| (-1..columns).map(move |x| Cell(x, y))) {
        let Some(partner) = paving.partner(cell).filter(|&partner| partner > cell) else {
            continue;
        };
        let ((x, y), (right, bottom)) = (corner(cell), corner(partner));
        let (x, y) = ((x + 0.3).max(0.0), (y + 0.3).max(0.0));
        let (right, bottom) = ((right + 0.7).min(columns.into()), (bottom + 0.7).min(rows.into()));
        if x < right && y < bottom {
            let is_held = held == Some(cell) || held == Some(partner);
            let paint = if is_held { Paint::Good } else { Paint::Second };
            figure.rectangle((x, y), right - x, bottom - y).fill(paint);
        }
    }
    figure
}

pub(super) fn game(position: &Position, title: &str) -> Figure {
    let mut figure =
        Figure::new(format!("{title} Maker is blue and Breaker orange, numbered by move."));
    let [columns, rows] = position.window();
    figure.grid(columns.clone().count(), rows.clone().count());
    figure.axes = Some([Axis::cells("x", columns.clone()), Axis::cells("y", rows.clone())]);
    let place = |Cell(x, y): Cell| corner(Cell(x - columns.start(), y - rows.start()));
    let is_shown = |Cell(x, y): &Cell| columns.contains(x) && rows.contains(y);
    for (turn, &cell) in position.moves.iter().enumerate() {
        let (side, tint, ink) = match Side::at(turn) {
            Side::Maker => ("Maker", Paint::FirstTint, Paint::First),
            Side::Breaker => ("Breaker", Paint::SecondTint, Paint::Second),
        };
        let centre = (place(cell).0 + 0.5, place(cell).1 + 0.5);
        figure.turn(ink, format!("{side} takes {cell}."), is_shown(&cell).then_some(centre), 0.5);
        if is_shown(&cell) {
            figure.circle(centre, 0.4).fill(tint).stroke(ink, 1.5).since(turn);
            figure.label(centre, 0.52, turn / 2 + 1).since(turn);
        }
    }
    for cell in position.completed().into_iter().flatten().filter(is_shown) {
        let last = position.moves.len() - 1;
        figure.rectangle(place(cell), 1.0, 1.0).stroke(Paint::Good, 3.0).since(last);
    }
    figure
}
