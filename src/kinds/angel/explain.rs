//! The finite checks in prose, kept apart from the paper's theorem.

use super::Cell;
use super::check::king::{self, Map};
use super::check::perimeter;
use super::model::{Angel, Trap};
use crate::kinds::{Explanation, Proof};
use crate::present::{Document, Text, math, text};

/// What the paper concludes from the checks, and boundcert does not.
pub(super) fn unchecked(map: Option<Map>) -> Document {
    let mut document = Document::default();
    if map.is_none() {
        document.paragraph("Nothing follows about whether this angel wins.");
        return document;
    }
    document
        .paragraph(
            "Not proved here: that the king wins, and so this angel, is a theorem of Johan \
             Wästlund (A weaker winning angel). These steps of it are unchecked:",
        )
        .list([
            "Máthé's lemma: a devil who can trap the king can do so nicely",
            "the compactness argument from finite boards to endless escape",
            "the plane topology in Lemma 4.2 and Theorem 4.5",
            "the remark that the king never needs to stay where he is",
        ]);
    document
}

pub(super) fn explain(angel: &Angel, checked: &Proof<Angel>) -> Explanation {
    let Explanation { mut statement, mut proof } = Explanation::default();
    let map = checked.witness.map;
    statement.paragraph(
        "The king of the triangular lattice moves to any triangle that shares a corner with his \
         own. The strength of a piece is its greatest number of moves.",
    );
    let failures =
        checked.conclusion.failures.iter().map(|(_, why)| format!("A check fails: {why}."));
    statement.list(checked.conclusion.statements.iter().cloned().chain(failures));
    copying(map, &mut proof);
    if let Some(most) = angel.perimeter {
        perimeters(most, &mut proof);
    }
    if let Some(trap) = &angel.trap {
        walls(trap, checked.conclusion.results.get("trap_moves"), &mut proof);
    }
    proof.heading("Remark").append(unchecked(map));
    Explanation { statement, proof }
}

fn copying(map: Option<Map>, proof: &mut Document) {
    proof.heading("The king's moves").paragraph(text![
        text![
            "Number the triangles of row ",
            math("y"),
            " by ",
            math("x"),
            ", so that those with "
        ],
        text![math("x + y"), " even point up. Comparing corners gives the king's offsets:"],
    ]);
    let row = |(name, from): (&str, Cell)| {
        let span = |dy| {
            let offsets = king::moves(from).map(|to| to - from).filter(|offset| offset.1 == dy);
            text![offsets.map(|offset| offset.0.to_string()).collect::<Vec<_>>().join(", ")]
        };
        vec![text![name], span(-1), span(0), span(1)]
    };
    let header = ["triangle", "dx in the row below", "in the same row", "in the row above"];
    proof.table(header, [("up", Cell(0, 0)), ("down", Cell(1, 0))].map(row));
    let Some(map) = map else {
        proof.paragraph(
            "A one-to-one affine map that takes these to the angel's moves is fixed by the colour of one \
             square and by two of the angel's moves from it. Every such choice was tried.",
        );
        return;
    };
    let Map { origin, right, up } = map;
    let image = match map == Map::PLAIN {
        true => math("(x, y)"),
        false => text![
            format!("{origin} + "),
            math("x"),
            format!(" {right} + "),
            math("y"),
            format!(" {up}")
        ],
    };
    proof.paragraph(text![
        text![
            "Send the triangle ",
            math("(x, y)"),
            " to the square ",
            image,
            ". This is one-to-one, "
        ],
        text!["and takes each move from the four triangles with ", math("0 ≤ x, y ≤ 1")],
        " to a move of the angel. The rest follows by periodicity.",
    ]);
}

fn perimeters(most: usize, proof: &mut Document) {
    let row = |(n, row): (usize, perimeter::Row)| -> Vec<Text> {
        vec![n.into(), row.sets.into(), row.longest.into(), row.longest_sets.into()]
    };
    let header = [math("n"), "sets".into(), "longest perimeter".into(), "sets with it".into()];
    (proof.heading("Perimeters").paragraph("The checker lists every set."))
        .table(header, (1..).zip(perimeter::census(most)).map(row));
}

fn walls(trap: &Trap, moves: Option<&String>, proof: &mut Document) {
    let Trap { cells, inner, outer } = *trap;
    let end = match moves {
        Some(moves) => format!(
            "the king never enters a wall. Eating the walls and all between them, {} layers, takes \
             at most {moves} moves.",
            inner + outer + 1
        ),
        None => "the king can enter a wall.".into(),
    };
    proof.heading("The trap").paragraph(text![
        text![
            "Let the king start in layer ",
            math("K"),
            ". The devil takes the layers ",
            math("K − ")
        ],
        text![
            inner,
            " and ",
            math("K + "),
            outer,
            " as walls, and always eats in the unfinished wall "
        ],
        "that is nearer to the king, the outer on a tie. Listing the states (the king's layer and \
         the cells left in each wall) ",
        format!("for {} turns shows that {end}", 2 * cells),
    ]);
}
