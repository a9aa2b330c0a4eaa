//! The statement and its proof, for a paper.

use super::check::paving::Paving;
use super::check::plane::{Motion, Plane, Strategy};
use super::check::{Findings, Status, Witness};
use super::model::{Harary, Question};
use crate::check::grid::{Cell, Shape, Symmetries};
use crate::check::rules::zone::{Link, Node};
use crate::kinds::Explanation;
use crate::present::{Document, Text, list, math, name, text};

/// A strategy of at most this many nodes is printed in full.
const PRINTED_NODES: usize = 30;
/// The most shapes that one sentence names.
const LISTED_SHAPES: usize = 16;

type Test = fn(Status) -> bool;

pub(super) fn summary(model: &Harary, witness: &Witness) -> Document {
    let (findings, mut document) = (model.accepted(witness), Document::default());
    match (&model.question, witness.strategies.first(), witness.pavings.first()) {
        (Question::Census(cells), ..) => {
            document.append(counts(*cells, &findings));
            if let Some(shapes) = listed(&findings, |status| status == Status::Unknown) {
                document.paragraph(text!["Undecided: ", shapes, "."]);
            }
        }
        (_, Some((_, strategy)), _) => {
            document.paragraph(format!("A zone strategy of {} nodes.", strategy.nodes.len()));
        }
        (_, _, Some((_, paving))) => {
            document
                .paragraph(format!("A paving with {}:", periods(paving)))
                .verbatim(patch(paving));
        }
        _ => {}
    }
    document
}

pub(super) fn explanation(model: &Harary, witness: &Witness) -> Explanation {
    let (findings, mut proof) = (model.accepted(witness), Document::default());
    if !witness.strategies.is_empty() {
        proof.append(zone_rule()).append(strategies(model, &findings, witness));
    }
    if !witness.pavings.is_empty() {
        proof.append(pavings(&findings, witness));
    }
    if let Question::Census(cells) = model.question {
        proof.heading("The census").paragraph(
            "Every polyomino grows from a smaller one by a cell, which gives the complete list. \
             Turning a shape turns the whole game, so one orientation stands for all. A shape that \
             contains a loser is a loser, since a copy of it contains a copy of the loser. This \
             settles the losers without a paving of their own, and shows which are minimal.",
        );
        proof.append(counts(cells, &findings));
    }
    Explanation { statement: statement(model, &findings), proof }
}

fn statement(model: &Harary, findings: &Findings) -> Document {
    let copy = match model.symmetries {
        Symmetries::All => "a copy of it, which may be translated, turned and reflected",
        Symmetries::Translations => "a translate of it",
    };
    let mut document = Document::default();
    document.paragraph(format!(
        "Maker and Breaker take cells of the infinite square board in turn, Maker first. A \
         polyomino is a winner if Maker can force owning {copy}, and a loser if Breaker can prevent \
         that for ever."
    ));
    match &model.question {
        Question::Shape(shape) => {
            document.paragraph(match findings[0].1 {
                Status::Winner(moves) => {
                    format!("This shape is a winner, by Maker's move {moves}.")
                }
                _ => "This shape is a loser.".into(),
            });
            document.verbatim(shape.to_string().replace('/', "\n"));
        }
        Question::Census(cells) => {
            document.paragraph(format!(
                "A loser is minimal if every other polyomino inside it is a winner. Shapes are \
                 written row by row. Up to symmetry, the polyominoes of size at most {cells} are as \
                 follows."
            ));
            let sorts: [(_, Test); 4] = [
                ("Winners: ", Status::is_winner),
                ("Minimal losers: ", |status| status == Status::MinimalLoser),
                ("Losers that may be minimal: ", |status| status == Status::Paved),
                ("Nothing is claimed of ", |status| status == Status::Unknown),
            ];
            let item = |(label, test)| Some(text![label, listed(findings, test)?, "."]);
            let others = findings.iter().any(|(_, status)| *status == Status::ContainsLoser);
            let others = others.then(|| "Every other one contains a loser, and is a loser.".into());
            document.list(sorts.into_iter().filter_map(item).chain(others));
        }
    }
    document
}

/// The shapes whose status passes `test`, if there are any.
fn listed(findings: &Findings, test: Test) -> Option<Text> {
    let mut shapes = findings.iter().filter(|(_, status)| test(*status));
    let mut names: Vec<_> =
        shapes.by_ref().take(LISTED_SHAPES).map(|(s, _)| name(s.to_string())).collect();
    names.extend(
        Some(shapes.count()).filter(|&more| more > 0).map(|more| format!("{more} more").into()),
    );
    (!names.is_empty()).then(|| list(names))
}

fn counts(cells: usize, findings: &Findings) -> Document {
    let tests: [Test; 5] = [
        |_| true,
        Status::is_winner,
        Status::is_loser,
        |status| status == Status::MinimalLoser,
        |status| status == Status::Unknown,
    ];
    let row = |size: usize| {
        let shapes = findings.iter().filter(|(shape, _)| shape.cells().len() == size);
        let counts = tests.map(|test| shapes.clone().filter(|(_, status)| test(*status)).count());
        [size].into_iter().chain(counts).map(Text::from).collect()
    };
    let mut document = Document::default();
    let header = ["cells", "shapes", "winners", "losers", "minimal", "undecided"];
    document.table(header, (1..=cells).map(row));
    document
}

fn zone_rule() -> Document {
    let mut document = Document::default();
    document.heading("Zones").paragraph(text![
        "Call a pair ",
        math("(N, Z)"),
        " of finite sets of cells won if Maker wins whenever he is \
         to move, owns ",
        math("N"),
        ", and Breaker owns nothing in ",
        math("Z"),
        ". If ",
        math("A"),
        " is a copy of the shape, then ",
        math("(A, A)"),
        " is won. An allowed motion takes a won \
         pair to a won pair. If the pairs ",
        math("(N_{i}, Z_{i})"),
        " are won and ",
        math("x"),
        " is a cell, let ",
        math("Z"),
        " consist of ",
        math("x"),
        " and the cells of any ",
        math("Z_{i}"),
        ", and let ",
        math("N"),
        " consist of the cells other than ",
        math("x"),
        " that lie in some ",
        math("N_{i}"),
        " or in every ",
        math("Z_{i}"),
        ". Then ",
        math("(N, Z)"),
        " is won, in one move more: Maker takes ",
        math("x"),
        ", and Breaker's reply misses some ",
        math("Z_{i}"),
        ". A won pair with an empty ",
        math("N"),
        " is a win from the empty board.",
    ]);
    document
}

fn strategies(model: &Harary, findings: &Findings, witness: &Witness) -> Document {
    let mut document = Document::default();
    if let (Question::Shape(shape), [(_, strategy)]) = (&model.question, &witness.strategies[..])
        && strategy.nodes.len() <= PRINTED_NODES
    {
        return steps(&Plane::new(shape, model.symmetries), strategy);
    }
    let row = |(shape, status): &(Shape, Status)| {
        let Status::Winner(moves) = *status else { return None };
        let nodes = witness.strategies.get(&shape.to_string())?.nodes.len();
        Some(vec![name(shape.to_string()), moves.into(), nodes.into()])
    };
    document.paragraph("The certificate derives such a pair for each winner, step by step.");
    document.table(["shape", "moves that suffice", "steps"], findings.iter().filter_map(row));
    document
}

/// The whole derivation.
fn steps(plane: &Plane, strategy: &Strategy) -> Document {
    let claims = plane.check(strategy).map(|win| win.claims).unwrap_or_default();
    let cells = |cells: &[Cell]| match cells {
        [] => "none".to_owned(),
        _ => cells.iter().map(|Cell(x, y)| format!("({x},{y})")).collect::<Vec<_>>().join(" "),
    };
    let item = |(index, node): (usize, &Node<Cell, Motion>)| match node {
        Node::Won { set } => text![format!("Step {index}: the copy {}.", cells(set))],
        Node::Move { take, then } => {
            let from = then.iter().map(link).collect::<Vec<_>>().join("; ");
            let step = format!("Step {index}: take {}, from {from}. Cells of ", cells(&[*take]));
            text![step, math("N"), format!(": {}.", cells(&claims[index].need))]
        }
    };
    let mut document = Document::default();
    document.paragraph("These steps derive one. A motion is written as the image of (x, y).");
    document.list(strategy.nodes.iter().enumerate().map(item));
    document
}

fn link(link: &Link<Motion>) -> String {
    let (node, Some(&Motion(turn, dx, dy))) = link.parts() else {
        return format!("step {}", link.parts().0);
    };
    let coordinate = |axis: i32, shift: i16| {
        let sign = if axis < 0 { "-" } else { "" };
        let shift = if shift == 0 { String::new() } else { format!("{shift:+}") };
        format!("{sign}{}{shift}", if axis.abs() == 1 { "x" } else { "y" })
    };
    let Cell(first, second) = turn.apply(Cell(1, 2));
    format!("step {node} under ({}, {})", coordinate(first, dx), coordinate(second, dy))
        .replace('-', "−")
}

/// Each paving of the witness once, with the shapes that it serves.
pub(super) fn distinct_pavings<'a>(
    findings: &'a Findings,
    witness: &'a Witness,
) -> Vec<(&'a Paving, Vec<&'a Shape>)> {
    let mut distinct: Vec<(&Paving, Vec<&Shape>)> = Vec::new();
    for (shape, _) in findings {
        let Some(paving) = witness.pavings.get(&shape.to_string()) else { continue };
        match distinct.iter_mut().find(|(other, _)| *other == paving) {
            Some((_, shapes)) => shapes.push(shape),
            None => distinct.push((paving, vec![shape])),
        }
    }
    distinct
}

fn pavings(findings: &Findings, witness: &Witness) -> Document {
    let mut document = Document::default();
    document.heading("Pavings").paragraph(
        "Pair neighbouring cells so that every copy of the shape holds a pair. Breaker answers \
         each cell of Maker's with its partner, or anywhere if there is no free partner. Then Maker \
         never owns a pair, and so never a copy. A periodic pairing need only be checked on the \
         copies whose corner lies in one period. Below, each cell shows the direction of its \
         partner (right, left, down or up), and the second coordinate runs downwards.",
    );
    for (paving, shapes) in distinct_pavings(findings, witness) {
        let shapes = list(shapes.iter().map(|shape| name(shape.to_string())));
        document.paragraph(text!["For ", shapes, format!(", with {}:", periods(paving))]);
        document.verbatim(patch(paving));
    }
    document
}

fn periods(paving: &Paving) -> String {
    let lattice = paving.lattice();
    format!("the periods ({}, 0) and ({}, {})", lattice.width, lattice.shift, lattice.height)
}

/// Enough of a paving to show its pattern.
fn patch(paving: &Paving) -> String {
    let lattice = paving.lattice();
    let mark = |cell| {
        let (column, row) = lattice.reduce(cell);
        &paving.rows[row][column..=column]
    };
    let row = |y| (0..lattice.width.max(8)).map(|x| mark(Cell(x, y))).collect::<Vec<_>>().join(" ");
    (0..lattice.height.max(4)).map(row).collect::<Vec<_>>().join("\n")
}
