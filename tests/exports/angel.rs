//! The finite checks on an angel in Coq.

use crate::Coq;

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_copy_the_perimeter_and_the_trap() {
    let text = Coq.export("models/games/angel.yaml");
    assert_eq!(Coq.accepts_without_shortcuts("the angel", &text), 3);
    Coq.rejects(&text, &[&[("(-2, 0); ", "")], &[("(-7) 7", "(-5) 5")]]);
}
