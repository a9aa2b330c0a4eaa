//! Linear programs and zero-sum games in Coq.

use crate::{Coq, LINEAR_DATA, ODD_OR_EVEN, WORKSHOP};

#[test]
#[ignore = "needs coqc"]
fn coq_accepts_integers_claims_and_edge_cases() {
    Coq.accepts_data(&LINEAR_DATA);
    Coq.accepts_data(&[("free-place.yaml", 2)]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_rejects_a_changed_program() {
    Coq.rejects(
        &Coq.export_text("model.yaml", WORKSHOP),
        &[
            &[("Use 1 (-2)", "Use 1 (-3)")],
            &[("<= 14/5", "<= 13/5")],
            &[
                ("<= 14/5", "<= 13/5"),
                ("AtMost [T 1 2; T 1 3] (14 # 5)", "AtMost [T 1 2; T 1 3] (13 # 5)"),
            ],
            &[("x + 3 * y", "x + 2 * y")],
            &[("x + 3 * y", "x + 2 * y"), ("T 3 3", "T 2 3")],
        ],
    );
}

#[test]
#[ignore = "needs coqc"]
fn coq_rejects_a_changed_zero_sum_game() {
    let text = Coq.export_text("model.yaml", ODD_OR_EVEN);
    Coq.rejects(
        &text,
        &[&[("7/12; 5/12", "6/12; 6/12")], &[(">= -1/12", ">= 0")], &[("; 4]", "; 3]")]],
    );
}

#[test]
#[ignore = "needs coqc"]
fn coq_accepts_each_outcome_and_both_zero_sum_games() {
    Coq.accepts_models(&["lp/constructor", "lp/infeasible", "lp/unbounded"]);
    Coq.accepts_models(&["zero-sum/odd-or-even", "zero-sum/hide-and-seek"]);
}
