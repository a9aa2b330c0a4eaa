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

#[test]
fn an_infeasible_program_says_by_how_much() {
    for (rows, total) in [
        ("a: x + y >= 3; b: x + 2y <= 2;", "1"),
        ("a: 4x = 1; b: 3 <= y + x <= 5; c: 2y <= 5; int x;", "3/2"),
        ("a: 5 <= x + y <= 3;", "2"),
    ] {
        let folder = Folder::with(&[("a.lp", &format!("min: x; {rows}"))]);
        folder.run(&["solve", "a.lp"]).exits(0).says("least total relaxation").says(total);
        let json = folder.run(&["solve", "a.lp", "--shortfall", "-q", "--json"]).exits(0).json();
        assert_eq!(json["shortfall"]["total"], total, "{rows}");
    }
    let folder = Folder::with(&[("a.lp", WORKSHOP)]);
    assert!(
        folder.run(&["solve", "a.lp", "--shortfall", "--json"]).exits(0).json()["shortfall"]
            .is_null()
    );
}

/// A market split (Cornuéjols and Dawande), which no search of this kind finishes.
const MARKET: &str = "kind: lp
variables:
  binary: x[j] for j in 1..60
  nonnegative: s[i] for i in 1..7
define:
  a(i, j): (i^3 j^2 + 17 j^3 + 31 i j + 7 i) mod 101
minimize: 3 + sum(s[i] for i in 1..7)
constraints:
  share[i] for i in 1..7: sum(a(i, j) x[j] for j in 1..60) + s[i] = sum(a(i, j) for j in 1..60) / 2
";

#[test]
fn a_search_at_its_limit_has_verified_bounds() {
    let folder = Folder::with(&[("a.yaml", MARKET)]);
    let json = folder
        .run(&["solve", "a.yaml", "--time-limit", "3", "--json", "--cert", "a.json"])
        .exits(1)
        .json();
    assert_eq!((&json["status"], &json["verified"]), (&"unknown".into(), &true.into()));
    assert!(
        json["results"]["value_at_least"].is_string()
            && json["results"]["value_at_most"].is_string()
    );
    assert!(json["value"].is_null() && json["primal"].is_object());

    let verify = ["verify", "a.yaml", "--cert", "a.json"];
    folder.run(&verify).exits(1).says("unknown").says("it is at least");
    for (expected, code, outcome) in [
        (">= 3", 0, "proved"),
        ("<= 99999", 0, "proved"),
        ("< 3", 1, "refuted"),
        ("<= 10", 1, "unknown"),
    ] {
        folder.write("a.yaml", format!("{MARKET}expect: {{value: '{expected}'}}"));
        folder.run(&verify).exits(code).says(outcome);
    }
    folder.edit("a.json", "\"partial\": true", "\"partial\": false");
    folder.run(&verify).exits(1).says("rejected");
}

#[test]
fn bounds_at_the_limit_meet_a_one_sided_expectation() {
    let folder = Folder::with(&[("models/a.yaml", &format!("{MARKET}expect: {{value: '>= 3'}}"))]);
    folder.run(&["check", "--time-limit", "1.5"]).exits(0).says("optimum ≥");
    folder.run(&["prove", "--time-limit", "3"]).exits(0).says("wrote");
    folder.run(&["check", "--locked"]).exits(0).says("no new search");
    folder.run(&["prove"]).exits(0).says("up to date");
}

#[test]
fn the_certificate_does_not_depend_on_the_number_of_threads() {
    let folder =
        Folder::with(&[("a.yaml", &common::shipped("models/integer/covering-10-3-2.yaml"))]);
    let certificates = ["1", "2", "7"].map(|threads| {
        let mut solve =
            common::command(&folder.path(""), &["solve", "a.yaml", "-q", "--cert", "a.json"]);
        assert!(solve.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        folder.read("a.json")
    });
    assert!(
        certificates[0].contains("derive")
            && certificates.iter().all(|text| *text == certificates[0])
    );
}

#[test]
fn better_bounds_replace_stored_ones_and_are_called_stronger() {
    let model = "kind: lp\nvariables: {binary: [x, y, z]}\nmaximize: x + y + z
constraints: {a: x + y <= 1, b: y + z <= 1, c: x + z <= 1}\nexpect: {value: '<= 3'}";
    let witness =
        |rows: &str| format!(r#"{{"cases": [{{"bound": {{{rows}}}}}], "partial": true}}"#);
    let folder = Folder::with(&[
        ("a.yaml", model),
        ("3.json", &witness("")),
        ("2.json", &witness(r#""row a": "1""#)),
    ]);
    folder.run(&["prove", "a.yaml", "--witness", "3.json"]).exits(0);
    folder.write("old.json", folder.read("a.cert.json"));
    folder.run(&["prove", "a.yaml", "--witness", "2.json"]).exits(0);
    folder.run(&["diff", "old.json", "a.cert.json"]).says("stronger");
    folder.run(&["diff", "a.cert.json", "old.json"]).says("weaker");
    folder.run(&["prove", "a.yaml", "--force"]).exits(0).says("maximum = 1");
}
