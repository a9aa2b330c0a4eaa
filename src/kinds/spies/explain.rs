//! The bounds on the number of spies in prose.

use std::collections::BTreeMap;

use super::check::Tree;
use super::draw::{board, listed};
use super::model::Spies;
use super::play::Round;
use crate::kinds::Explanation;
use crate::present::{Document, Text, math, text};

/// Longer tables are cut here.
const MAX_ROWS: usize = 24;

pub(super) fn summary(model: &Spies, tree: Option<&Tree>) -> Document {
    let lower = tree.map_or("separate meetings".into(), |tree| {
        let Tree { spies, positions, threats, cases } = tree;
        let sizes = [positions.len(), threats.len(), cases.len()];
        let [positions, threats, cases] = sizes;
        format!("the opening beats {spies} spies (positions {positions}, threats {threats}, cases {cases})")
    });
    let upper = match model.dimension {
        _ if model.revolutionaries < model.meeting => "there are too few for a meeting",
        1 => "the spies stand at equal steps of rank",
        _ => "one spy takes a median, and any others follow one revolutionary each",
    };
    let mut summary = Document::default();
    summary.list([format!("Lower bound: {lower}."), format!("Upper bound: {upper}.")]);
    summary
}

pub(super) fn explain(model: &Spies, tree: Option<&Tree>) -> Explanation {
    let Explanation { mut statement, mut proof } = Explanation::default();
    let Spies { revolutionaries: r, meeting: k, .. } = *model;
    let (least, most) = (model.lower_bound(tree), model.upper_bound(r));
    let spies = text![math("spies("), r, math(", "), k, math(")")];
    let lattice = if model.dimension == 1 { "line" } else { "lattice of the plane" };
    statement.paragraph(text![
        text![
            "On the integer ",
            lattice,
            ", ",
            math("r"),
            " revolutionaries are placed, and then "
        ],
        "the spies. In each round every revolutionary, and then every spy, makes a king's step or \
         stays. The revolutionaries win if after a turn of the spies, their placement included, ",
        text![math("k"), " of them share a cell without a spy. Let ", math("spies(r, k)")],
        " be the least number of spies that prevents this for ever. Then",
    ]);
    statement.display(match least == most {
        true => text![spies, math(" = "), most, math(".")],
        false => text![least, math(" ≤ "), spies, math(" ≤ "), most, math(".")],
    });
    proof.heading("Upper bound").paragraph(upper_bound(model));
    proof.heading("Lower bound");
    match tree.filter(|_| least > r / k) {
        Some(tree) => lower_bound(model, tree, &mut proof),
        None => drop(proof.paragraph(format!(
            "The revolutionaries start as {least} meetings on different cells, and each needs a spy."
        ))),
    }
    Explanation { statement, proof }
}

fn upper_bound(model: &Spies) -> Text {
    let Spies { revolutionaries: r, meeting: k, .. } = *model;
    let legal = text![
        text!["If each of several numbers changes by at most 1, so does their ", math("j")],
        "-th smallest, so these moves are legal.",
    ];
    let few = r.min(2 * k - 1);
    match model.dimension {
        _ if r < k => text!["There are too few revolutionaries for a meeting."],
        1 => text![
            format!(
                "Rank the revolutionaries from the left, and keep a spy on each whose rank is a multiple of {k}. "
            ),
            format!("A meeting fills {k} consecutive ranks, and so has a spy. "),
            legal,
        ],
        _ => text![
            format!(
                "Choose {few} revolutionaries. In each coordinate, one spy takes the value of rank {k} among theirs. "
            ),
            legal,
            format!(
                " A meeting among the chosen fills {k} consecutive ranks of {few}, which include rank {k}, so the spy is on it."
            ),
            if r > few {
                " Every other revolutionary is followed by a spy of his own."
            } else {
                ""
            },
        ],
    }
}

fn lower_bound(model: &Spies, tree: &Tree, proof: &mut Document) {
    let opening = Round { revolutionaries: model.opening.clone(), spies: Vec::new() };
    let (size, spies) = (model.opening.len(), tree.spies);
    proof.paragraph(format!("This opening of {size} revolutionaries beats {spies} spies."));
    proof.verbatim(board(&opening)).paragraph(
        "The spies may be taken to stay in the rectangle round the revolutionaries: moving each \
         to the nearest cell of it keeps their steps legal and every guarded meeting guarded.",
    );
    proof.paragraph(text![
        text!["A threat consists of ", math("m"), " disjoint groups of ", model.meeting, ", where group "],
        text![math("i"), " can be on the cell ", math("c_{i}"), " after ", math("t_{i}"), " rounds, and any two "],
        text!["of the cells are more than ", math("|t_{i} − t_{j}|"), " steps apart. No spy can guard two of "],
        text!["these meetings, so the spies lose unless ", math("m"), " of them are each within "],
        text![math("t_{i}"), " steps of some ", math("c_{i}"), ". The certificate lists ", tree.threats.len()],
        " threats. The checker goes through all placements of the spies at the opening, position 0, \
         and all their replies at the later positions.",
    ]);
    cases(tree, proof);
    if size != model.revolutionaries {
        proof.paragraph(format!(
            "With one revolutionary fewer the opening still beats one spy fewer: imagine him, with a \
             spy who follows him. All these wins take a bounded number of rounds, so the spies that \
             far-apart copies and separate meetings need add up, for {} revolutionaries to {}.",
            model.revolutionaries,
            model.lower_bound(Some(tree))
        ));
    }
}

/// The placements that answer every threat, up to symmetry, with the move that follows.
fn cases(tree: &Tree, proof: &mut Document) {
    let mut orbits = BTreeMap::<_, usize>::new();
    for case in &tree.cases {
        let image = case.symmetry.image(&tree.positions[case.position], &case.spies);
        *orbits.entry((case.position, case.next, image)).or_default() += 1;
    }
    if orbits.is_empty() {
        proof.paragraph("No placement answers every threat.");
        return;
    }
    proof.paragraph(
        "Only the placements below and their images under the position's symmetries answer every \
         threat. At a position without a row, none does.",
    );
    let row = |((position, next, spies), count): (&(usize, usize, Vec<_>), &usize)| {
        vec![text![*position], text![listed(spies)], text![*count], text![*next]]
    };
    proof.table(["position", "spies", "images", "move to"], orbits.iter().take(MAX_ROWS).map(row));
    let moves: BTreeMap<_, _> = orbits.keys().take(MAX_ROWS).map(|key| (key.1, key.0)).collect();
    proof.list(moves.into_iter().map(|(next, position)| {
        let steps = tree.positions[position].iter().zip(&tree.positions[next]);
        let steps =
            steps.filter(|(from, to)| from != to).map(|(from, to)| format!("{from} to {to}"));
        let steps = Some(steps.collect::<Vec<_>>().join(", ")).filter(|steps| !steps.is_empty());
        format!(
            "Position {next} follows {position} by moving {}.",
            steps.unwrap_or("nobody".into())
        )
    }));
    if orbits.len() > MAX_ROWS {
        proof.paragraph(format!("The certificate has {} more rows.", orbits.len() - MAX_ROWS));
    }
}
