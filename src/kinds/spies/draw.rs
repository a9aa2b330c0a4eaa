//! Pictures of revolutionaries and spies, in shapes and in characters.

use std::collections::BTreeSet;

use super::Cell;
use super::check::Tree;
use super::play::Round;
use crate::kinds::common::show::grid;
use crate::present::{Axis, Figure, Paint};

pub(super) const LEGEND: &str = "R is a revolutionary, a number several, and s a spy.";
/// A board with a longer side is not drawn.
const MAX_SIDE: i32 = 40;

pub(super) fn listed(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn extent(rounds: &[Round]) -> Option<(Cell, Cell)> {
    let cells = rounds.iter().flat_map(|round| round.revolutionaries.iter().chain(&round.spies));
    Some(Cell::corners(cells.copied())).filter(|(low, high)| low.steps_to(*high) < MAX_SIDE)
}

fn count(cells: &[Cell], cell: Cell) -> usize {
    cells.iter().filter(|&&other| other == cell).count()
}

pub(super) fn board(round: &Round) -> String {
    let Round { revolutionaries, spies } = round;
    let Some(corners) = extent(std::slice::from_ref(round)) else {
        return format!("R {}\ns {}", listed(revolutionaries), listed(spies));
    };
    let entry = |cell| match (count(revolutionaries, cell), spies.contains(&cell).then_some("s")) {
        (0, spy) => spy.unwrap_or(".").into(),
        (1, spy) => format!("R{}", spy.unwrap_or("")),
        (several, spy) => format!("{several}{}", spy.unwrap_or("")),
    };
    grid(corners, |x| x.to_string(), |y| y, entry)
}

/// One round to each step of the slider.
fn slides(
    caption: String,
    rounds: &[(String, Round, Option<Cell>)],
    is_game: bool,
) -> Option<Figure> {
    let (low, high) = extent(&rounds.iter().map(|slide| slide.1.clone()).collect::<Vec<_>>())?;
    let mut figure =
        Figure::new(caption + " Revolutionaries are blue discs, and spies orange rings.");
    figure.grid((high.0 - low.0 + 1) as usize, (high.1 - low.1 + 1) as usize);
    figure.axes =
        Some([Axis::cells("x", low.0..=high.0), Axis::cells("y", (low.1..=high.1).rev())]);
    let centre = |cell: Cell| (f64::from(cell.0 - low.0) + 0.5, f64::from(high.1 - cell.1) + 0.5);
    for (step, (label, round, win)) in rounds.iter().enumerate() {
        let first = figure.shapes.len();
        if let Some((x, y)) = win.map(centre) {
            figure.rectangle((x - 0.5, y - 0.5), 1.0, 1.0).stroke(Paint::Bad, 3.0);
        }
        for &cell in round.revolutionaries.iter().collect::<BTreeSet<_>>() {
            figure.circle(centre(cell), 0.28).fill(Paint::First);
            if let several @ 2.. = count(&round.revolutionaries, cell) {
                figure.label(centre(cell), 0.5, several).fill(Paint::Paper);
            }
        }
        for &cell in round.spies.iter().collect::<BTreeSet<_>>() {
            figure.circle(centre(cell), 0.4).stroke(Paint::Second, 3.0);
        }
        for shape in &mut figure.shapes[first..] {
            shape.during(step..step + 1);
        }
        // The spies answer last, so it is they who are marked.
        let before = step.checked_sub(1).map(|k| &rounds[k].1.spies).filter(|_| is_game);
        let moved = round.spies.iter().filter(|spy| before.is_some_and(|old| !old.contains(spy)));
        match is_game {
            true => figure.turn(Paint::Second, label.clone(), moved.copied().map(centre), 0.49),
            false => figure.step(label),
        }
    }
    Some(figure)
}

pub(super) fn game(name: &str, rounds: &[Round], size: usize) -> Option<Figure> {
    let slide = |(i, round): (usize, &Round)| {
        (
            format!("Round {i}: the revolutionaries, and then the spies"),
            round.clone(),
            round.unguarded(size),
        )
    };
    let caption = format!("A game of {name}. An unguarded meeting is framed in red.");
    slides(caption, &rounds.iter().enumerate().map(slide).collect::<Vec<_>>(), true)
}

/// The opening, and the first of the placements that survive its threats.
pub(super) fn tree(tree: &Tree) -> Option<Figure> {
    let with = |spies: &[Cell]| Round {
        revolutionaries: tree.positions[0].clone(),
        spies: spies.to_vec(),
    };
    let cases: Vec<_> = tree.cases.iter().filter(|case| case.position == 0).collect();
    let mut rounds = vec![("the opening".to_owned(), with(&[]), None)];
    for (number, case) in (1..=24).zip(&cases) {
        rounds.push((format!("placement {number} of {}", cases.len()), with(&case.spies), None));
    }
    let caption = format!(
        "The opening, and placements of {} spies that no threat beats at once.",
        tree.spies
    );
    slides(caption, &rounds, false)
}
