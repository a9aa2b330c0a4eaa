//! Solitaire, revolutionaries and spies, and the angel, through the command line.
#![cfg(feature = "prover")]

mod common;

use std::path::Path;

use common::{Folder, ROOT, run, run_in, shipped};
use serde_json::{Value, json};

const SPIES: &str = "models/games/spies-8-2.yaml";

fn checked(arguments: &[&str]) -> Value {
    run(&[&["check", "--json"], arguments].concat()).exits(0).json()["models"][0].take()
}

#[test]
fn the_shipped_models_hold() {
    for (name, result, value, played) in [
        ("army-level-4", "men", "20", true),
        ("army-level-5", "reachable", "false", false),
        ("peg-solitaire-english", "reachable", "true", true),
        ("spies-8-2", "spies", "6", true),
        ("angel", "strength", "14", true),
    ] {
        let model = checked(&["--locked", &format!("models/games/{name}.yaml")]);
        assert_eq!(
            (&model["outcome"], &model["results"][result]),
            (&json!("proved"), &json!(value))
        );
        assert_eq!(model["play"]["games"] != 0, played, "{name}");
    }
}

#[test]
fn one_opening_bounds_other_numbers_of_revolutionaries() {
    assert_eq!(checked(&[SPIES, "-p", "r=6"])["results"]["spies"], "4");
    let apart = json!({"spies_at_least": "12", "spies_at_most": "14"});
    assert_eq!(checked(&[SPIES, "-p", "r=16"])["results"], apart);
}

#[test]
fn a_number_of_spies_that_is_left_open_is_unknown() {
    let model = "kind: spies\nrevolutionaries: 8\nmeeting: 2\nexpect: {spies: 6}\n";
    let output = Folder::with(&[("a.yaml", model)]).run(&["check", "a.yaml", "--json"]).exits(1);
    assert_eq!(output.says("from 4 to 6").json()["models"][0]["outcome"], "unknown");
}

#[test]
fn a_drawn_board_gets_a_pagoda_or_is_unknown() {
    let model = "\u{feff}kind: peg-solitaire\r\nstart: |\r\n  X X .\r\n  x x .\r\n\
                 target: |\r\n  ? . x\r\n  x ? x\r\n";
    let folder = Folder::with(&[("a.yaml", model)]);
    let output = folder.run(&["prove", "a.yaml", "--json"]).exits(0);
    assert_eq!(output.json()["models"][0]["results"]["reachable"], "false");
    assert!(folder.read("a.cert.json").contains("pagoda"));
    folder.run(&["verify", "a.yaml"]).exits(0);
    // A full board has no jump, but a pagoda function cannot see that.
    folder.write("b.yaml", "kind: peg-solitaire\nstart: xxxx\ntarget: .x.?\n");
    let output = folder.run(&["check", "b.yaml", "--json"]).exits(1);
    assert_eq!(output.json()["models"][0]["outcome"], "unknown");
}

#[test]
fn an_illegal_jump_is_an_error_with_its_place() {
    let model = shipped("models/games/peg-solitaire-english.yaml") + "jumps: [d2-d4, d2-d4]\n";
    let place = format!("a.yaml:{}:16", model.lines().count());
    let output = Folder::with(&[("a.yaml", &model)]).run(&["check", "a.yaml"]);
    output.exits(2).says(&place).says("jump 2: d2 is empty");
}

#[test]
fn the_angels_win_is_credited_and_not_claimed() {
    for command in ["check", "explain"] {
        run(&[command, "models/games/angel.yaml"]).exits(0).says("Not proved here").says("Máthé");
    }
    let king = "kind: angel\nmoves: [[1, 0], [0, 1], [-1, 0], [0, -1]]\n";
    Folder::with(&[("a.yaml", king)]).run(&["check", "a.yaml"]).exits(1).says("lacks the move");
}

#[test]
fn a_human_is_told_why_a_move_is_illegal() {
    for (name, typed, cause) in [
        ("peg-solitaire-english", "d2-d4\nd1-d3\n", "nothing to jump over on d2"),
        ("army-level-5", "a1-c1\n", "a1 is empty"),
        ("spies-8-2", "spies\n0,0\n", "that takes 10 numbers, not 2"),
        ("angel", "pass\n0 -4\n", "is an ambush"),
    ] {
        let path = format!("models/games/{name}.yaml");
        run_in(Path::new(ROOT), &["play", &path, "--against", "human"], typed).exits(0).says(cause);
    }
}
