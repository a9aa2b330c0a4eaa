//! Harary's game on the infinite board in Coq.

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
