//! Peg solitaire and the solitaire army in Coq.

use crate::Coq;

#[test]
#[ignore = "needs coqc"]
fn coq_replays_jumps_and_checks_a_pagoda() {
    let solved = Coq.export("models/games/peg-solitaire-english.yaml");
    Coq.accepts_without_shortcuts("the English board", &solved);
    Coq.rejects(
        &solved,
        &[&[("((5, -4), Left); ((4, -2), Down)", "((4, -2), Down); ((5, -4), Left)")]],
    );
    let stuck = Coq.export_text("model.yaml", "kind: peg-solitaire\nstart: xx...\ntarget: ?...x");
    assert!(stuck.contains("~ solvable holes start filled free."));
    Coq.accepts_without_shortcuts("a row", &stuck);
    Coq.rejects(
        &stuck,
        &[&[("filled : list cell := [(4, -1)]", "filled : list cell := [(2, -1)]")]],
    );
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_least_army_and_that_level_5_is_too_far() {
    let fourth = Coq.export("models/games/army-level-4.yaml");
    assert!(fourth.contains("reaches 4 men -> (20 <= length men)%nat."));
    assert_eq!(Coq.accepts_without_shortcuts("level 4", &fourth), 2);
    Coq.rejects(&fourth, &[&[("(20 <=", "(21 <="), ("cases 20", "cases 21")]]);
    Coq.accepts_models(&["games/army-level-5"]);
}
