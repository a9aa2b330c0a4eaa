//! Theorems for every n, and proofs that other programs bring, from the command line.
#![cfg(feature = "prover")]

mod common;

use common::{Folder, run, shipped};

#[test]
fn each_shipped_witness_is_guessed_from_a_sweep_and_then_proved() {
    for name in ["balance", "greedy", "staircase", "ranking", "ski-rental"] {
        let text = shipped(&format!("models/for-all/{name}.yaml"));
        let (head, tail) =
            (text.split("witness:").next().unwrap(), text.split("expect:").nth(1).unwrap());
        let folder = Folder::with(&[("a.yaml", head)]);
        folder.run(&["check", "a.yaml"]).exits(1).says("needs a `witness`");
        let guess = folder.run(&["solve", "a.yaml", "--guess"]).exits(0).stdout;
        folder.write("a.yaml", format!("{head}{guess}expect:{tail}"));
        folder.run(&["check", "a.yaml"]).exits(0).says("For every whole");
    }
}

#[test]
fn solve_and_export_take_one_instance_and_a_sweep_applies_expect() {
    let path = "models/for-all/staircase.yaml";
    assert_eq!(run(&["solve", path, "--json"]).exits(0).json()["value"], "100");
    run(&["export", path, "--to", "lp"]).exits(0).says("n = 10");
    run(&["export", path, "--to", "python"]).exits(2).says("not supported");
    run(&["export", path, "--to", "coq"]).exits(0).says("forall");
    run(&["explain", path]).exits(0).says("as the difference is");
    let folder = Folder::with(&[("a.yaml", &shipped(path).replace("value: n^2", "value: <= 10"))]);
    let sweep = folder.run(&["solve", "a.yaml", "-p", "n=3..4", "--json"]).exits(1).json();
    assert_eq!([0, 1].map(|k| &sweep["points"][k]["status"]), ["optimal", "refuted"]);
}

#[test]
fn a_witness_from_elsewhere_is_adopted_and_outlives_an_inconclusive_search() {
    let model = "kind: game\nobjective: reach\nstart: p(0)\nmax_positions: 2\npositions:
  p(n): {player: max, goal: n = 3, moves: {to: p(n + 1)}}\nexpect: {winner: max}";
    let witness = r#"{"max": {"by_formula": false, "positions": [["p(0)", "3", 1], ["p(1)", "2", 1], ["p(2)", "1", 1], ["p(3)", "0", null]]}}"#;
    let folder = Folder::with(&[
        ("a.yaml", model),
        ("w.json", witness),
        ("bad.json", &witness.replace("\"3\"", "\"2\"")),
    ]);
    folder.run(&["check", "a.yaml"]).exits(1).says("unknown");
    folder.run(&["prove", "a.yaml", "--witness", "bad.json"]).exits(1).says("rejected");
    assert!(!folder.path("a.cert.json").exists());
    folder.run(&["prove", "a.yaml", "--witness", "w.json"]).exits(0).says("wrote");
    let stored = folder.read("a.cert.json");
    folder.run(&["check", "a.yaml", "--locked"]).exits(0).says("0 violations");
    folder.run(&["prove", "a.yaml", "--force"]).exits(0);
    folder.run(&["prove", "a.yaml", "--witness", "a.cert.json"]).exits(0);
    assert_eq!(folder.read("a.cert.json"), stored);
}
