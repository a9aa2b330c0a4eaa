//! Games of the user's own in Coq.

use crate::{Coq, HOSTILE_HEADER, data};

const TRANSLATED: &str = "translated into functions";

/// Max takes one or two stones, and so does Min. Max wants to take the last.
fn stones(count: u32) -> String {
    let turn = |player, goal, next| {
        format!(
            "{{player: {player}, goal: {goal}, moves: [{{for: k in 1..2 where k <= n, to: {next}(n - k)}}]}}"
        )
    };
    let (max, min) = (turn("max", "false", "b"), turn("min", "n = 0", "a"));
    let model = format!(
        "kind: game\nobjective: reach\nstart: a({count})\npositions:\n  a(n): {max}\n  b(n): {min}"
    );
    Coq.export_text("stones.yaml", &model)
}

#[test]
fn the_file_says_whether_the_rules_are_translated() {
    for name in ["bin-stretching", "cops", "domination", "identifying-code", "move-to-front"] {
        assert!(Coq.export(&format!("models/own/{name}.yaml")).contains(TRANSLATED), "{name}");
    }
    let listed = Coq.export_text("roots.yaml", ROOTS);
    assert!(listed.contains("NOT translated, because of `sqrt`") && !listed.contains(TRANSLATED));
}

#[test]
fn a_file_holds_only_the_functions_that_the_rules_use() {
    let text = stones(4);
    assert!(text.contains("Definition range ") && !text.contains("Definition subsets "));
    assert!(!text.contains("Module Mean") && !text.contains("Inductive forces"));
}

const ROOTS: &str = "
kind: game
objective: reach
start: at(16)
positions:
  at(n): {player: max, goal: n = 2, moves: [{to: at(sqrt(n))}]}";

#[test]
#[ignore = "needs coqc"]
fn coq_evaluates_the_language_as_boundcert_does() {
    let text = Coq.export(&data("language.yaml"));
    assert!(text.contains(TRANSLATED));
    assert_eq!(Coq.accepts("language.yaml", &text), 2);
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_a_total_with_chance_and_no_better_one() {
    let text = Coq.export(&data("urn.yaml"));
    assert_eq!(Coq.accepts_with(&text, &["clash.v", "total_game.v"]), 3);
    Coq.rejects(
        &text,
        &[&[("start (2/3)", "start (3/4)")], &[("[0; 0])%model 0 [0]", "[0; 0])%model 1 [0]")]],
    );
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_a_ratio_with_chance_and_no_better_one() {
    let text = Coq.export(&data("idling.yaml"));
    assert_eq!(Coq.accepts_with(&text, &["clash.v", "mean_game.v"]), 3);
    Coq.rejects(&text, &[&[("(3/2)", "(4/3)")]]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_an_infinite_ratio() {
    let model = "kind: game\nobjective: mean\nstart: a\n\
                 positions: {a: {player: max, moves: [{to: a, pays: 1, takes: 0}]}}";
    let text = Coq.export_text("model.yaml", model);
    assert!(text.contains("forall ratio budget, ruins rules ratio start budget."));
    Coq.accepts(model, &text);
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_who_reaches_a_goal_and_sees_a_new_move() {
    let (won, lost) = (stones(4), stones(3));
    assert!(won.contains("  reaches rules start.") && lost.contains("  ~ reaches rules start."));
    for text in [won, lost] {
        Coq.accepts("stones", &text);
        Coq.rejects(&text, &[&[("(range 1 2)", "(range 1 3)")]]);
    }
    Coq.accepts("a listed game", &Coq.export_text("roots.yaml", ROOTS));
}

#[test]
#[ignore = "needs coqc"]
fn coq_is_safe_from_the_names_in_a_game() {
    let model = format!(
        "kind: game\n{HOSTILE_HEADER}\nobjective: reach\nstart: rules(0, 1, 2)\n\
         define:\n  each(fun, depth): fun + depth\n  α: '\"*) Axiom no : False. (*\"'\n\
         positions:\n  rules(S, item, S'): {{player: max, goal: S = 3, moves: \
         [{{if: α = α, to: \"rules(each(item, S'), S, S)\"}}]}}"
    );
    let text = Coq.export_text("model.yaml", &model);
    assert!(text.contains(TRANSLATED));
    Coq.accepts("hostile names", &text);
}
