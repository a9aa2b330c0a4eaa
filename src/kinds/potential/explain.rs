//! The potential argument as a paper would give it.

use super::model::{Component, System};
use super::tables::{MAX_LINES, Sheet, slack};
use crate::check::exact::{Rational, Vector};
use crate::check::language::Node;
use crate::check::program::Row;
use crate::kinds::Explanation;
use crate::kinds::counter_game::explain::let_size;
use crate::present::{Document, Mark, Quoter, Text, combination, list, math, name, symbol, text};

/// Each rule, what it is stated for, and its inequality.
const RULES: [(&str, &str, &str); 10] = [
    ("Z", "dead type", "p(t) = h(t) = 0"),
    ("T", "other type", "h(top) ≥ h(t)"),
    ("D1", "reply", "p(t) − p(u) ≥ 1 + h(t)"),
    ("D2", "reply", "p(t) − p(u) ≥ 1 + h(u)"),
    ("C1", "move", "p(t) − p(u) ≥ 1 − h(t)"),
    ("C2", "move", "p(t) ≥ p(u)"),
    ("G1", "degrade", "p(t) ≥ p(u)"),
    ("G2", "degrade", "p(t) + h(t) ≥ p(u) + h(u)"),
    ("S", "spill", "j p(top) − Σ_{u ∈ R} p(u) ≥ 1 − h(top)"),
    ("F", "forcing spill and move", "j p(top) − Σ_{v ∈ R} p(v) + p(t) − p(u) ≥ 1 − h(top)"),
];

pub(super) fn explanation(sheet: &Sheet, quoter: &mut Quoter) -> Explanation {
    let (mut statement, mut proof) = (game(sheet.system, quoter), conditions(sheet));
    match (&sheet.witness.conflict, &sheet.valid) {
        (None, Some(point)) => {
            let [first, second] = sheet.system.bounds(point);
            statement.paragraph(text![
                "Then the destructor can keep the number ",
                math("N"),
                " of moves to"
            ]);
            statement.display(text![math("N ≤ "), &first]);
            statement.paragraph(text![
                "when he starts, and to ",
                math("N ≤ "),
                &second,
                " when the constructor does."
            ]);
            argument(&mut proof, sheet.system);
            proof.paragraph(text![
                "At the start ",
                math("P = "),
                &first,
                " and ",
                math("P + H ≤ "),
                &second,
                "."
            ]);
            optimality(&mut proof, sheet);
        }
        _ => {
            statement.paragraph("The model's table is not a valid potential for this game.");
            failure(&mut proof, sheet);
        }
    }
    Explanation { statement, proof }
}

fn component(system: &System, component: &Component, quoter: &mut Quoter) -> Text {
    let types = || component.members.iter().map(|(t, _)| &system.types[*t]);
    let dead: Vec<_> = types().filter(|this| this.dead).map(|this| name(&this.name)).collect();
    let mut line = match &component.coordinates[..] {
        [] => text![
            "One type is ",
            name(&component.name),
            if dead.is_empty() { "." } else { ", which is dead." }
        ],
        coordinates => text![
            "There are ",
            component.members.len(),
            " types ",
            name(format!("{}[{}]", component.name, coordinates.join(","))),
            match dead.len() {
                0 => text!["."],
                1 => text![", of which ", list(dead), " is dead."],
                _ => text![", of which ", list(dead), " are dead."],
            }
        ],
    };
    for (what, rules) in ["A move", "A reply", "A degrade"].into_iter().zip(&component.rules) {
        for (i, rule) in rules.iter().enumerate() {
            let lead = if i == 0 { format!(" {what} gives ") } else { "; or ".to_owned() };
            let is_type = system.types.iter().any(|this| this.name == rule.replace(' ', ""));
            let formula = quoter.expression(&Node::detached(rule)).filter(|_| !is_type);
            let formula = formula.unwrap_or_else(|| name(rule));
            line = text![line, lead, formula, if i + 1 == rules.len() { "." } else { "" }];
        }
    }
    line
}

fn game(system: &System, quoter: &mut Quoter) -> Document {
    let start = system
        .start
        .iter()
        .map(|(t, count)| text![count, " components of type ", name(&system.types[*t].name)]);
    let mut game = Document::default();
    game.paragraph(text![
        let_size(&system.period()),
        ". A constructor and a destructor take turns in a position of components, which starts with ",
        list(start),
        ". The game ends when all components are dead. The destructor makes a reply in one \
         component, without control over which of the listed results he gets. The constructor makes \
         a move in one component",
        if system.top.is_some() { ", a spill, or one of each" } else { "" },
        ". After either turn, any number of components may degrade. Primes mark a component's new \
         coordinates."
    ]);
    let mut items: Vec<_> =
        system.components.iter().map(|c| component(system, c, quoter)).collect();
    if let Some(top) = system.top {
        let spills = system.spills.iter().take(MAX_LINES).map(|spill| {
            let part = |&(u, copies): &(usize, u32)| match copies {
                1 => name(&system.types[u].name),
                _ => text![copies, " of ", name(&system.types[u].name)],
            };
            let into = if spill.into.is_empty() {
                "nothing".into()
            } else {
                list(spill.into.iter().map(part))
            };
            text![
                spill.tops,
                " into ",
                into,
                if spill.forces { ", only with a move in an older component" } else { "" }
            ]
        });
        let spills = spills.reduce(|all, next| text![all, "; ", next]).unwrap_or_default();
        let more = if system.spills.len() > MAX_LINES { "; and more." } else { "." };
        let top = name(&system.types[top].name);
        items.push(text![
            "A spill turns components of the top type ",
            top,
            " into others: ",
            spills,
            more
        ]);
    }
    game.list(items);
    game
}

fn conditions(sheet: &Sheet) -> Document {
    let mut proof = Document::default();
    proof.paragraph(text![
        "Give each type ",
        math("t"),
        " the potential ",
        math("p(t) ≥ 0"),
        " and the temperature ",
        math("2 h(t) ≥ 0"),
        " below."
    ]);
    proof.append(sheet.document());
    let lines = RULES.into_iter().filter_map(|(rule, each, inequality)| {
        let rows = sheet.program.rows.iter().filter(|row| parts(row).0 == rule);
        let slacks: Vec<_> = rows.map(|row| slack(row, sheet.shown())).collect();
        let tight = slacks.iter().flatten().filter(|slack| slack.is_zero()).count();
        let fails = slacks.iter().flatten().any(Rational::is_negative);
        let rule = Text::from(rule).marked(if fails { Mark::Failing } else { Mark::Plain });
        let line = vec![rule, each.into(), math(inequality), slacks.len().into(), tight.into()];
        (!slacks.is_empty()).then_some(line)
    });
    proof.paragraph(text![
        if sheet.witness.conflict.is_some() { "A valid table meets" } else { "The table meets" },
        " the following ",
        sheet.program.rows.len(),
        " rows, where a transition turns ",
        math("t"),
        " into ",
        math("u"),
        match sheet.system.top {
            Some(_) => text![
                " and a spill turns ",
                math("j"),
                " tops into the components ",
                math("R"),
                "."
            ],
            None => text!["."],
        }
    ]);
    proof.table(["rule", "for each", "inequality", "rows", "tight"], lines);
    proof
}

fn argument(proof: &mut Document, system: &System) {
    let with_top = |words: &'static str| if system.top.is_some() { words } else { "" };
    proof.paragraph(text![
        "Let ",
        math("P"),
        " be the sum of ",
        math("p"),
        " and ",
        math("H"),
        " the maximum of ",
        math("h"),
        " over the position. The destructor always replies in a live component of the greatest \
         temperature",
        with_top(", and in a top while there is one, as T allows"),
        ". We claim that the quantity which is ",
        math("P"),
        " at his turn and ",
        math("P + H"),
        " at the constructor's falls by at least 1 with every turn. It is never negative, so it \
         bounds the number of moves that remain."
    ]);
    proof.list([
        text![
            "A degrade does not raise ",
            math("P"),
            ", by G1. Nor does it raise ",
            math("P + H"),
            ": if it makes a new maximum, G2 pays for that. So degrades may be ignored."
        ],
        text![
            "The constructor's turn leaves ",
            math("P′ ≤ P + H − 1"),
            ". For a move this is C1.",
            with_top(" For a spill it is S, and by C2 a move beside the spill does no harm."),
            if system.spills.iter().any(|spill| spill.forces) {
                " For a spill that forces a move it is F."
            } else {
                ""
            }
        ],
        text![
            "The destructor turns some ",
            math("t"),
            " with ",
            math("h(t) = H"),
            " into ",
            math("u"),
            ". The new maximum is at most ",
            math("h(t)"),
            " or ",
            math("h(u)"),
            ", so D1 and D2 give ",
            math("P′ + H′ ≤ P − 1"),
            "."
        ],
    ]);
}

/// A row's rule, and the types that it is about.
fn parts(row: &Row) -> (&str, &str) {
    row.name.split_once(' ').unwrap_or_default()
}

fn transition(row: &Row) -> Text {
    let types = parts(row).1.split(" -> ").map(|side| {
        side.split(' ').map(name).reduce(|all, next| text![all, " ", next]).unwrap_or_default()
    });
    types.reduce(|from, to| text![from, math(" → "), to]).unwrap_or_default()
}

/// Numbers the rows that have a multiplier, lists them, and returns their combination in words.
fn listed_rows(proof: &mut Document, sheet: &Sheet, multipliers: &Vector<String>) -> Text {
    let row = |name: &String| sheet.program.rows.iter().find(|row| row.name == *name);
    let used: Vec<_> = multipliers.iter().filter_map(|(name, y)| Some((row(name)?, y))).collect();
    if used.len() > MAX_LINES {
        return format!("the certificate's combination of {} rows", used.len()).into();
    }
    let lines = used.iter().zip(1usize..).map(|((row, y), number)| {
        vec![number.into(), parts(row).0.into(), transition(row), y.into()]
    });
    if !used.is_empty() {
        proof.table(["row", "rule", "for", "multiplier"], lines);
    }
    combination(used.into_iter().zip(1usize..).map(|((_, y), number)| (y, number.into())))
}

fn optimality(proof: &mut Document, sheet: &Sheet) {
    let system = sheet.system;
    let row = |name: &String| sheet.program.rows.iter().find(|row| row.name == *name);
    let sides = sheet
        .witness
        .dual
        .iter()
        .filter_map(|(name, y)| Some(y * row(name)?.bounds.lower.as_ref()?));
    let least: Rational = sides.sum();
    let start = system.start.iter().filter(|(_, count)| count.slope.is_positive());
    let start = start.map(|(t, count)| {
        text![&count.slope, math(" p("), symbol(&system.types[*t].name), math(")")]
    });
    let start = start.reduce(|sum, next| text![sum, math(" + "), next]).unwrap_or_default();
    proof.heading("The limit of the method").paragraph("Every valid table meets these rows.");
    let sum = listed_rows(proof, sheet, &sheet.witness.dual);
    proof.paragraph(text![
        "Take ",
        sum,
        ". Since no entry is negative, this gives ",
        start,
        math(" ≥ "),
        &least,
        ". So no table for these rules has a coefficient below ",
        least,
        "."
    ]);
}

fn failure(proof: &mut Document, sheet: &Sheet) {
    let failing = sheet.system.failing(&sheet.program);
    if let Some(conflict) = sheet.witness.conflict.as_ref().filter(|_| failing.is_empty()) {
        let sum = listed_rows(proof, sheet, conflict);
        proof.paragraph(text![
            "Take ",
            sum,
            ". This contradicts the given entries, whatever the others are."
        ]);
    }
    for (row, shortfall) in failing.iter().take(MAX_LINES) {
        proof.paragraph(text![
            "Rule ",
            parts(row).0,
            " fails for ",
            transition(row),
            ", by ",
            shortfall,
            "."
        ]);
    }
    proof.paragraph(sheet.repair("A repair: "));
}
