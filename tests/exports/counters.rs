//! Games of counters and of components in Coq.

use crate::Coq;

#[test]
#[ignore = "needs coqc"]
fn coq_accepts_a_counter_game_a_potential_and_a_failing_table() {
    Coq.accepts_models(&["square/constructor", "square/cradles", "square/cradles-as-printed"]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_rejects_a_changed_counter_or_potential_game() {
    Coq.rejects(
        &Coq.export("models/square/constructor.yaml"),
        &[
            &[("-3/4; -3/4", "-3/4; -1/2")],
            &[("7/8)", "6/8)")],
            &[("[0; 0; 1; 1; 1]", "[0; 0; 1; 1; 2]")],
        ],
    );
    Coq.rejects(
        &Coq.export("models/square/cradles.yaml"),
        &[&[("(9/4, 5/4)", "(9/4, 1)")], &[("9/16", "35/64")], &[("(4%nat,", "(3%nat,")]],
    );
}
