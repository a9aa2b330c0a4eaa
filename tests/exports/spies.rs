//! Revolutionaries and spies in Coq.

use crate::Coq;
use crate::common::{Folder, run};

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_number_of_spies_and_no_other() {
    let model = "models/games/spies-8-2.yaml";
    let text = run(&["export", model, "-p", "r=7", "--to", "coq"]).exits(0).stdout;
    assert!(text.contains("suffice 2 7 5.") && text.contains("too_few 2 7 4."));
    assert_eq!(Coq.accepts_with(&text, &["spies_game.v"]), 4);
    let pairs = Coq.export_text("model.yaml", "kind: spies\nrevolutionaries: 4\nmeeting: 2");
    Coq.rejects(&pairs, &[&[(" 2 4 1", " 2 4 2")]]);
}

#[test]
fn the_line_is_not_exported() {
    let model = "kind: spies\nrevolutionaries: 4\nmeeting: 2\ndimension: 1";
    let folder = Folder::with(&[("model.yaml", model)]);
    folder.run(&["export", "model.yaml", "--to", "coq"]).exits(2).says("not supported on the line");
}
