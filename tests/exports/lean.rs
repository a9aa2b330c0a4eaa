//! The Lean file.

use crate::{LINEAR_DATA, Lean, ODD_OR_EVEN, WORKSHOP};

#[test]
#[ignore = "needs lean"]
fn lean_accepts_the_shipped_models() {
    Lean.accepts_shipped_models();
}

#[test]
#[ignore = "needs lean"]
fn lean_accepts_integers_claims_and_edge_cases() {
    Lean.accepts_data(&LINEAR_DATA);
    Lean.accepts_data(&[("free-place.yaml", 2)]);
}

#[test]
#[ignore = "needs lean"]
fn lean_rejects_changes() {
    Lean.rejects(
        &Lean.export_text("model.yaml", WORKSHOP),
        &[
            &[("Use 1 (-2)", "Use 1 (-3)")],
            &[("≤ 14/5", "≤ 13/5")],
            &[("≤ 14/5", "≤ 13/5"), ("(P 14 5)", "(P 13 5)")],
            &[("x + 3 * y", "x + 2 * y")],
            &[("x + 3 * y", "x + 2 * y"), ("T (P 3 1) 2", "T (P 2 1) 2")],
        ],
    );
    let text = Lean.export_text("model.yaml", ODD_OR_EVEN);
    Lean.rejects(
        &text,
        &[&[("7/12, 5/12", "6/12, 6/12")], &[("≥ -1/12", "≥ 0")], &[(", 4]", ", 3]")]],
    );
}

#[test]
#[ignore = "needs lean"]
fn lean_is_safe_from_hostile_names() {
    Lean.accepts_hostile_names();
}
