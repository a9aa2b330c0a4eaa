//! The nim-value of a Hackenbush graph, by a table of all its positions.

use super::{Coq, Development, EXACT, Exported, STRATEGY, Theorem, by_rule, define_rows};
use crate::check::kinds::hackenbush::Hackenbush;
use crate::check::kinds::hackenbush::check::table::{Edges, Table};
use crate::check::kinds::hackenbush::check::{Values, Witness};
use crate::render::export::bug;

pub(super) fn nim_value(graph: &Hackenbush, witness: &Witness) -> Exported {
    let Values::Table(lines) = &witness.values else {
        return Err("export to Coq is not supported for a proof by the colon and fusion \
                    principles, only for `method: table`"
            .into());
    };
    let table = Table::read(graph, lines).map_err(bug)?;
    let value = table.value(Edges::MAX).map_err(bug)?;
    // An option is a smaller number than its position, and so comes first.
    let rows =
        Vec::from_iter(table.values.iter().map(|(set, value)| format!("Row {set:#x} {value}")));
    let vertices =
        graph.names.iter().enumerate().map(|(number, name)| format!("{number} is {name}"));
    let edges = Coq.list(graph.edges.iter().map(|[a, b]| format!("({a}, {b})")));
    let (outcome, winner) = if value == 0 { ("loses", "second") } else { ("wins", "first") };
    Ok(Development {
        model: vec![
            include_str!("hackenbush_game.v").to_owned(),
            Coq.comment([format!("The vertex {}.", Vec::from_iter(vertices).join(", "))])
                + "\n"
                + &Coq.define("edges : list edge", &format!("{edges}%N")),
        ],
        rules: vec![EXACT, STRATEGY, include_str!("nim.v")],
        certificate: vec![define_rows("rows", &rows, |rows| Coq.list(rows))],
        theorems: vec![
            by_rule(
                "value",
                format!("The nim-value is {value}."),
                format!("nim_value (standing edges) {value}"),
                &format!("Nim.valued edges rows {value}"),
            ),
            Theorem {
                name: format!("{winner}_wins"),
                meaning: format!("The {winner} player wins."),
                statement: format!("{outcome} (standing edges)"),
                proof: "exact (Nim.outcome _ _ value).".to_owned(),
            },
        ],
    })
}
