//! Positional games in Coq.

use crate::Coq;

#[test]
#[ignore = "needs coqc"]
fn coq_accepts_zones_weights_and_a_pairing() {
    Coq.accepts_models(&["positional/3x3", "positional/4x4", "positional/5x5"]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_accepts_other_biases_and_breaker_moving_first() {
    for rules in [
        "board: {n: 3, d: 2}\nbias: [1, 2]\nfirst: breaker\nmethod: potential",
        "board: {n: 3, d: 3}\nfirst: breaker\nmethod: search",
    ] {
        Coq.accepts(rules, &Coq.export_text("model.yaml", &format!("kind: positional\n{rules}")));
    }
}

#[test]
#[ignore = "needs coqc"]
fn coq_rejects_a_changed_positional_game() {
    let board = |name| Coq.export(&format!("models/positional/{name}.yaml"));
    let twice = ("queue := [Maker; Breaker]", "queue := [Maker; Maker; Breaker]");
    let second = ("queue := [Maker; Breaker]", "queue := [Breaker; Maker]");
    let harder = ("sets : list (list string) :=\n  [", "sets : list (list string) :=\n  [[]; ");
    Coq.rejects(&board("4x4"), &[&[("Q := 3/16", "Q := 2/16")], &[twice], &[harder]]);
    Coq.rejects(&board("5x5"), &[&[twice], &[harder]]);
    Coq.rejects(&board("3x3"), &[&[second]]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_follows_a_strategy_graph_of_either_player() {
    for (rules, winner) in [("bias: [2, 2]\nfirst: breaker", "Breaker"), ("bias: [3, 2]", "Maker")]
    {
        let model = format!("kind: positional\nboard: {{n: 4, d: 2}}\nmethod: search\n{rules}");
        let text = Coq.export_text("model.yaml", &model);
        assert!(text.contains(&format!("Graph.holder_wins cells sets {winner}")));
        Coq.accepts_without_shortcuts(rules, &text);
        if winner == "Maker" {
            Coq.rejects(&text, &[&[("Graph.node) :=\n  [", "Graph.node) :=\n  tl [")]]);
        }
    }
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_a_win_by_doubling() {
    let text = Coq.export("models/positional/doubling.yaml");
    Coq.accepts_without_shortcuts("doubling", &text);
    Coq.rejects(&text, &[&[("queue := [Breaker; Maker]", "queue := [Breaker; Breaker; Maker]")]]);
}
