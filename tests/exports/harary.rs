//! Harary's and Pluhár's games on the infinite board in Coq.

use crate::Coq;

#[test]
#[ignore = "needs coqc"]
fn coq_proves_a_census_that_misses_no_shape() {
    let text = Coq.export_text("model.yaml", "kind: harary\ncensus: 4");
    assert_eq!(Coq.accepts_with(&text, &["harary_game.v"]), 5);
    Coq.rejects(&text, &[&[("<= 4)", "<= 5)"), ("losers 4", "losers 5")]]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_rejects_a_changed_strategy_or_paving() {
    let export = |shape| Coq.export_text("model.yaml", &format!("kind: harary\nshape: {shape}"));
    Coq.rejects(
        &export("XXX"),
        &[&[("Turned shape", "Shifted shape"), ("Turned strategy", "Shifted strategy")]],
    );
    Coq.rejects(&export("XX/XX"), &[&[("(1, 1)] 1", "(1, 1)] 0")]]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_that_large_shapes_are_blocked() {
    let text = Coq.export("models/positional/pluhar.yaml");
    Coq.accepts_without_shortcuts("a ring", &text);
    // 69 cells are the fewest that pass.
    Coq.rejects(&text, &[&[("[[(0, 5); ", "[[")]]);
}
