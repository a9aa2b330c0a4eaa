//! The theorem about a game, in the game's own words.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::check::{Strategy, Witness};
use super::guide::{Guide, Line};
use super::model::{Objective, OwnGame, Player, PositionRule};
use super::moves::{brief, name};
use crate::check::exact::Rational;
use crate::check::language::Node;
use crate::check::{Conclusion, Named};
use crate::kinds::{Explanation, Proof};
use crate::present::{self, Document, Quoter, Text, commas, math, text};

/// The most rows of a table.
const MAX_ROWS: usize = 24;
/// A strategy of no more positions than this is listed in full.
const MAX_WHOLE: usize = 200;

fn code(source: impl Into<String>) -> Text {
    present::name(brief(source.into()))
}

/// `name(a, b)`.
pub(super) fn head(rule: &PositionRule) -> String {
    format!("{}({})", rule.name, commas(&rule.parameters)).replace("()", "")
}

/// The keys of a position or a move, each with its expression.
fn clauses(written: &Named<String>, quoter: &mut Quoter) -> Option<Text> {
    let words = [
        ("for", "for each"),
        ("let", "with"),
        ("if", "if"),
        ("to", "go to"),
        ("pays", "paying"),
        ("takes", "taking"),
        ("weight", "with the weight"),
        ("goal", "a goal if"),
        ("final", "an end here pays"),
        ("potential", "the potential is"),
    ];
    let clause = |(key, source): &(String, String)| {
        let formula = match &**key {
            "for" => quoter.loops(source),
            "let" => quoter.assignments(source),
            _ => quoter.expression(&Node::detached(source)),
        };
        let words = words.iter().find(|(other, _)| other == key).map_or("", |(_, words)| words);
        text![words, " ", formula.unwrap_or_else(|| present::name(source))]
    };
    written.iter().map(clause).reduce(|all, next| text![all, "; ", next])
}

fn rules(game: &OwnGame, quoter: &mut Quoter, document: &mut Document) {
    let quote = |source: String, quoter: &mut Quoter| {
        quoter.expression(&Node::detached(&source)).unwrap_or_else(|| code(source))
    };
    let mut rules = Document::default();
    for rule in &game.rules {
        let (own, moves) = &rule.written;
        let own = clauses(own, quoter).map_or(text![], |own| text![" (", own, ")"]);
        let at = text!["At ", quote(head(rule), quoter), own];
        if moves.is_empty() {
            rules.paragraph(text![at, " there is no move."]);
            continue;
        }
        let line = |(step, label): (_, &Option<String>)| {
            let label = label.as_ref().map_or(String::new(), |label| format!("{label}: "));
            text![label, clauses(step, quoter).unwrap_or_default(), "."]
        };
        rules.paragraph(text![at, format!(", {} has these moves.", rule.player.name())]);
        rules.list(moves.iter().zip(&rule.labels).map(line));
    }
    let definitions = quoter.definitions(None);
    if !definitions.is_empty() {
        document.paragraph("The rules use these names.").list(definitions);
    }
    document.append(rules);
    let aim = match game.objective {
        Objective::Total => {
            "A play ends where there is no move, and is worth the sum of what is paid. Min wants that small, and max large."
        }
        Objective::Reach => "Max wins by coming to a goal, and min wins every other play.",
        Objective::Mean => {
            "A player who has no move loses, and a move takes 1 unless it says otherwise. The ratio of the game is the least λ for which min can keep the sum of what is paid, less λ times the sum of what is taken, bounded above."
        }
    };
    document.paragraph(text!["Play starts at ", code(name(&game.start)), ". ", aim]);
}

fn argument(game: &OwnGame, holder: Player, strategy: &Strategy) -> Text {
    let (me, other) = (holder.name(), holder.other().name());
    let count = strategy.positions.len();
    let set = format!(
        "The certificate lists {count} position{}, the start among them, and a move wherever {me} is to move. That move, and every other player's, stays among them. ",
        if count == 1 { "" } else { "s" }
    );
    let whose = if strategy.by_formula {
        "The rules give each its potential "
    } else {
        "It also gives each a number "
    };
    let potential = text![
        whose,
        math("φ"),
        ", and each of those moves from ",
        math("u"),
        " to ",
        math("v"),
        " has "
    ];
    let (relation, on_average) = (
        [" ≤ ", " ≥ "][holder as usize],
        if game.has_chance() { " (for chance, on average)" } else { "" },
    );
    let [fall, whole] =
        ["φ(u) − φ(v)", "φ(start) − φ(now)"].map(|side| text![math(relation), math(side)]);
    let rest = match (game.objective, holder, &strategy.ratio) {
        (Objective::Reach, Player::Min, _) => text!["None of them is a goal, so min wins."],
        (Objective::Reach, ..) => text![
            potential,
            math("φ(v) ≤ φ(u) − 1"),
            ". So every play ends, and the only ends among them are goals."
        ],
        (_, _, None) => text![
            potential,
            math("pays"),
            fall,
            on_average,
            ", and for the payment at an end ",
            math("final"),
            math(relation),
            math("φ"),
            ". They form no cycle, so every play ends, and summing along it gives ",
            math("worth"),
            math(relation),
            math("φ(start)"),
            "."
        ],
        (_, _, Some(ratio)) => {
            let closing = match (holder, &strategy.takes) {
                (_, Some(_)) => format!("A second potential shows in the same way that {other} cannot make the sum of what is taken grow without bound, so the outcome is the same for every ratio."),
                (Player::Min, _) => "The right side is bounded, and min is never stuck.".to_owned(),
                _ => "The right side is bounded, and max is never stuck. No play can go on for ever by moves that take nothing and meet this with equality, so the sum grows without bound for every smaller ratio.".to_owned(),
            };
            text![
                potential,
                math("pays − λ · takes"),
                fall,
                on_average,
                ", where ",
                math("λ = "),
                ratio,
                ". Summing along a play gives",
                if game.has_chance() { ", in expectation, " } else { " " },
                math("Σ pays − λ Σ takes"),
                whole,
                ". ",
                closing
            ]
        }
    };
    text![set, rest]
}

/// The positions of the strategy that are nearest to the start.
fn table(guide: &mut Guide, holder: Player, strategy: &Strategy, document: &mut Document) {
    let game = guide.walker.game;
    let has_worth = (game.objective, holder) != (Objective::Reach, Player::Min);
    let (mut queue, mut seen, mut rows) = (
        VecDeque::from([game.start.clone()]),
        FxHashSet::from_iter([game.start.clone()]),
        Vec::new(),
    );
    let most = if strategy.positions.len() <= MAX_WHOLE { MAX_WHOLE } else { MAX_ROWS };
    while rows.len() < most
        && let Some(Ok(spot)) = queue.pop_front().map(|at| guide.spot(&at, holder))
    {
        queue.extend(
            spot.moves.iter().map(|(step, _)| step.to.clone()).filter(|to| seen.insert(to.clone())),
        );
        let worth = guide.worth(holder, &spot.position).filter(|_| has_worth).map(Text::from);
        let answer = spot
            .moves
            .first()
            .filter(|_| spot.player == holder)
            .map_or(text![], |(_, told)| code(told));
        rows.push([code(name(&spot.position))].into_iter().chain(worth).chain([answer]).collect());
    }
    if rows.len() < strategy.positions.len() {
        document.paragraph(format!("These are the {} nearest to the start.", rows.len()));
    }
    let header = [
        Some(text!["position"]),
        has_worth.then(|| math("φ")),
        Some(format!("move of {}", holder.name()).into()),
    ];
    document.table(header.into_iter().flatten(), rows);
}

/// A sentence on how the line of play comes out.
fn outcome(game: &OwnGame, Line { spots, cycle }: &Line) -> String {
    let moves =
        || spots[cycle.unwrap_or(0)..].iter().flat_map(|spot| &spot.moves).map(|(step, _)| step);
    let (paid, taken): (Rational, Rational) =
        (moves().map(|step| &step.pays).sum(), moves().map(|step| &step.takes).sum());
    let count = |n: usize| if n == 1 { "1 move".to_owned() } else { format!("{n} moves") };
    let (length, end) = (count(moves().count()), spots.last().filter(|spot| spot.moves.is_empty()));
    let opening = match game.has_chance() {
        true => "If chance takes its likeliest moves, a best play",
        false => "A best play",
    };
    let what = match (cycle, end, game.objective) {
        (Some(_), _, Objective::Mean) => {
            format!("comes to a cycle of {length}, which pays {paid} and takes {taken}")
        }
        (Some(_), ..) => format!("comes to a cycle of {length}"),
        (_, Some(end), Objective::Total) => {
            format!("has {length}, and is worth {}", paid + &end.last)
        }
        (_, Some(end), _) if end.is_goal => format!("comes to a goal in {length}"),
        (_, Some(end), _) => format!("leaves {} without a move after {length}", end.player.name()),
        (None, None, _) => format!("has more than {length}"),
    };
    format!("{opening} {what}.")
}

/// Where only bounds are proved, no play is known to be best.
fn best_play(guide: &mut Guide, conclusion: &Conclusion) -> Option<Line> {
    conclusion.open.is_empty().then(|| guide.line().ok())?
}

pub(super) fn summary(game: &OwnGame, witness: &Witness, conclusion: &Conclusion) -> Document {
    let (mut guide, mut document) = (Guide::new(game, witness), Document::default());
    let sizes = guide
        .holders()
        .into_iter()
        .map(|(holder, s)| format!("{} for {}", s.positions.len(), holder.name()));
    document.paragraph(format!("positions in the proof: {}", commas(sizes)));
    if let Some(line) = best_play(&mut guide, conclusion) {
        document.paragraph(outcome(game, &line));
    }
    document
}

pub(super) fn explain(
    game: &OwnGame,
    Proof { witness, conclusion, model }: &Proof<OwnGame>,
) -> Explanation {
    let (mut guide, Explanation { mut statement, mut proof }) =
        (Guide::new(game, witness), Explanation::default());
    rules(game, &mut Quoter::new(model.written()), &mut statement);
    statement.paragraph(&conclusion.statements[0]);
    for (holder, strategy) in guide.holders() {
        proof
            .heading(format!("The strategy of {}", holder.name()))
            .paragraph(argument(game, holder, strategy));
        table(&mut guide, holder, strategy, &mut proof);
    }
    if let Some(line) = best_play(&mut guide, conclusion) {
        let first = line.cycle.filter(|_| line.spots.len() > MAX_ROWS).unwrap_or(0);
        let cycle =
            line.cycle.map_or(String::new(), |k| format!(" The cycle begins with move {}.", k + 1));
        let cut = if line.spots.len() > first + 2 * MAX_ROWS {
            " The table has its beginning."
        } else {
            ""
        };
        proof.heading("A line of play").paragraph(format!("{}{cycle}{cut}", outcome(game, &line)));
        let columns = match game.objective {
            Objective::Reach => 3,
            Objective::Total => 4,
            Objective::Mean => 5,
        };
        let rows =
            (1usize..).zip(&line.spots).skip(first).take(2 * MAX_ROWS).map(|(number, spot)| {
                let mut row = vec![number.into(), code(name(&spot.position))];
                row.extend(
                    spot.moves.iter().flat_map(|(step, told)| {
                        [code(told), text![&step.pays], text![&step.takes]]
                    }),
                );
                row.resize(columns, text![]);
                row
            });
        proof.table(["", "position", "move", "pays", "takes"].into_iter().take(columns), rows);
    }
    Explanation { statement, proof }
}
