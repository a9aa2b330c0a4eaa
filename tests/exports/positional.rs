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
