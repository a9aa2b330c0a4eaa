//! Integer variables and conflicting rows through the binary.
#![cfg(feature = "prover")]

mod common;

use common::Folder;

const WORKSHOP: &str = "max: 5x + 4y;\nwood: 6x + 4y <= 24;\nlabour: x + 2y <= 6;\nint x, y;\n";

#[test]
fn integers_are_relaxed_only_on_request() {
    let folder = Folder::with(&[("a.lp", WORKSHOP)]);
    assert_eq!(folder.run(&["solve", "a.lp", "--json"]).exits(0).json()["value"], "20");
    assert_eq!(folder.run(&["solve", "a.lp", "--json", "--relax"]).exits(0).json()["value"], "21");
}

#[test]
fn a_saved_tree_is_verified_and_fails_for_another_model() {
    let folder = Folder::with(&[("a.lp", WORKSHOP)]);
    folder.run(&["solve", "a.lp", "--cert", "a.json"]).exits(0);
    folder.run(&["verify", "a.lp", "--cert", "a.json"]).exits(0).says("20");
    folder.edit("a.lp", "int x, y;", "int x;");
    folder.run(&["verify", "a.lp", "--cert", "a.json"]).exits(1);
}

#[test]
fn unbounded_relaxations_are_settled() {
    for (row, status) in [("2x - 2y = 1", "infeasible"), ("2x - 3y = 1", "unbounded")] {
        let folder = Folder::with(&[("a.lp", &format!("max: x; c: {row}; free x, y; int x, y;"))]);
        let answer = folder.run(&["solve", "a.lp", "--json"]).exits(0).json();
        assert_eq!(
            (answer["status"].as_str(), answer["verified"].as_bool()),
            (Some(status), Some(true))
        );
    }
}

#[test]
fn a_conflict_names_its_rows_and_no_others() {
    for rows in [
        "first: x + y >= 3; bystander: x - y <= 9; second: x + 2y <= 2;",
        "first: x = 2y; bystander: x + z <= 9; second: x = 2z + 1; int x, y, z;",
    ] {
        let folder = Folder::with(&[("a.lp", &format!("min: x; {rows}"))]);
        let output = folder.run(&["solve", "a.lp", "--iis"]).exits(0).says("first").says("second");
        assert!(!output.stdout.contains("bystander"), "{output:?}");
    }
}
