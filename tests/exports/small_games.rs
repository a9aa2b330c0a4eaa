//! Small games and Hackenbush in Coq.

use crate::Coq;
use crate::common::Folder;

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_length_of_each_small_game_and_no_better_one() {
    let export = |keys| Coq.export_text("model.yaml", &format!("kind: small-game\n{keys}"));
    let grid = export("game: grid\nsize: [3, 2]\nsteps: 2");
    assert_eq!(Coq.accepts_with(&grid, &["small_game.v"]), 3);
    Coq.rejects(&grid, &[&[("start 5", "start 6")], &[("Row 0x7e31 0x7e31 4; ", "")]]);
    for keys in ["game: kayles\nsize: [3, 2]", "game: hybrid\nsize: [3, 3]"] {
        assert_eq!(Coq.accepts(keys, &export(keys)), 2);
    }
}

/// A triangle, worth 1, with a stalk of two edges on it, and an edge that floats.
const FLAG: &str =
    "kind: hackenbush\nroot: r\nedges: [[r, a], [a, b], [b, r], [a, c], [c, d], [x, y]]";

#[test]
#[ignore = "needs coqc"]
fn coq_proves_a_nim_value_and_no_other() {
    let text = Coq.export_text("model.yaml", &format!("{FLAG}\nmethod: table"));
    assert!(text.contains("nim_value (standing edges) 3."));
    assert_eq!(Coq.accepts("a flag", &text), 2);
    let other = [("edges) 3", "edges) 2"), ("rows 3", "rows 2"), ("Row 0x1f 3", "Row 0x1f 2")];
    Coq.rejects(&text, &[&other]);
}

#[test]
fn a_nim_value_by_the_principles_is_not_exported() {
    let folder = Folder::with(&[("model.yaml", &format!("{FLAG}\nmethod: tree"))]);
    folder.run(&["export", "model.yaml", "--to", "coq"]).exits(2).says("only for `method: table`");
}
