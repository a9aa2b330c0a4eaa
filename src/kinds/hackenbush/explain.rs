//! The nim-value of a graph, in words.

use super::check::Witness;
use super::check::table::{Edges, Table};
use super::model::{Hackenbush, ROOT};
use super::strategy::{Incidence, Survey};
use crate::kinds::Explanation;
use crate::present::{Document, Mark, Text, list, math, name, text};

/// The most edges, moves or blocks that are listed.
const MAX_LISTED: usize = 24;

fn edge_text(graph: &Hackenbush, edge: usize) -> Text {
    let [a, b] = graph.edges[edge].map(|end| name(&graph.names[end]));
    text![a, "–", b]
}

pub(super) fn summary(graph: &Hackenbush, witness: &Witness) -> Document {
    let mut document = Document::default();
    if let Some(table) = witness.table(graph) {
        let winning = table.winning_moves(Edges::MAX, graph).len();
        let edges = table.standing(Edges::MAX).count_ones();
        document.paragraph(text![
            text!["Positions in the table: ", table.values.len(), ". "],
            text!["Winning cuts: ", winning, " of ", edges, "."],
        ]);
    }
    document
}

pub(super) fn explain(graph: &Hackenbush, witness: &Witness) -> Explanation {
    let incidence = Incidence::new(graph);
    let (survey, table) = (incidence.survey(|_| true), witness.table(graph));
    let value = table.as_ref().and_then(|t| t.value(Edges::MAX).ok()).unwrap_or(survey.value());
    let cut = witness.winning_move.map(|number| number - 1);
    let edges = match graph.edges.len() {
        count @ ..=MAX_LISTED => text!["the edges ", list((0..count).map(|e| edge_text(graph, e)))],
        count => text!["the model's ", count, " edges"],
    };
    let mut explanation = Explanation::default();
    explanation.statement.paragraph(text![
        "In Green Hackenbush a move deletes an edge and all that loses its path to the root, and a \
         player who cannot move loses. ",
        text!["The graph with the root ", name(&graph.names[ROOT]), " and ", edges],
        text![" has the nim-value ", value, ", so "],
        match cut {
            Some(edge) => text!["the first player wins, by cutting ", edge_text(graph, edge), "."],
            None => "the second player wins.".into(),
        },
    ]);
    let proof = &mut explanation.proof;
    match table {
        Some(table) => by_table(graph, &table, proof),
        None => {
            proof.paragraph(text![
                "By the fusion principle, shrink each largest bridgeless part, or block, to one \
                 vertex with a loop for each of its edges. The bridges then form a tree. By the \
                 colon principle the value of a block with all that it carries is the xor of the \
                 parity of its edges and, for each bridge on it, of ",
                math("g + 1"),
                ", where ",
                math("g"),
                " is the value of the block that the bridge carries.",
            ]);
            by_blocks(&survey, proof);
            if let Some(cut) = cut {
                proof.paragraph(text![
                    "Without ",
                    edge_text(graph, cut),
                    " the same rule gives 0."
                ]);
                by_blocks(&incidence.survey(|edge| edge != cut), proof);
            }
        }
    }
    explanation
}

fn by_table(graph: &Hackenbush, table: &Table, proof: &mut Document) {
    proof.paragraph(text![
        "The certificate gives a number to each of the ",
        table.values.len(),
        " positions that can arise. Each is the least natural number that no option of its position \
         has, so by induction on the number of edges they are the nim-values. The options of the \
         whole graph have these values.",
    ]);
    let standing = table.standing(Edges::MAX);
    let left = |edge: usize| table.value(!(1 << edge)).ok().filter(|_| standing >> edge & 1 == 1);
    let rows = (0..graph.edges.len()).filter_map(|value| {
        let cuts: Vec<_> = (0..graph.edges.len()).filter(|&e| left(e) == Some(value)).collect();
        let example = edge_text(graph, *cuts.first()?);
        let mark = if value == 0 { Mark::Strong } else { Mark::Plain };
        Some(vec![Text::from(value).marked(mark), cuts.len().into(), example])
    });
    proof.table(["value left", "cuts", "such as"], rows);
}

/// The blocks from the top down to the root's, or the last of them.
fn by_blocks(survey: &Survey, proof: &mut Document) {
    let Survey { graph, tree, .. } = survey;
    let blocks = survey.blocks();
    let mut counts = vec![[0usize; 2]; graph.names.len()];
    survey.chords.iter().for_each(|chord| counts[blocks[chord.outer]][0] += 1);
    for (child, parent) in tree.links() {
        counts[blocks[parent]][usize::from(!tree.cyclic[child])] += 1;
    }
    let carried = tree.order.iter().copied().filter(|&vertex| !tree.cyclic[vertex]);
    let all: Vec<_> = std::iter::once(ROOT).chain(carried).collect();
    let shown = if all.len() <= MAX_LISTED { &all[..] } else { &all[..1] };
    if shown.len() < all.len() {
        proof.paragraph(text!["There are ", all.len(), " blocks. This is the root's."]);
    }
    let row = |&block: &usize| {
        let under = tree.parents[block].map(|parent| name(&graph.names[blocks[parent]]));
        let [edges, bridges] = counts[block].map(Text::from);
        let value = tree.values[block].into();
        vec![name(&graph.names[block]), under.unwrap_or_default(), edges, bridges, value]
    };
    proof
        .table(["block of", "stands on", "edges", "bridges", "value"], shown.iter().rev().map(row));
}
