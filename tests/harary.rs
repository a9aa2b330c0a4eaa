//! Harary's polyomino games through the command line.
#![cfg(feature = "prover")]

mod common;

use common::{Folder, run, run_in};
use serde_json::json;

const CENSUS: &str = "models/positional/harary-census.yaml";

fn drawn(shape: &str) -> Folder {
    Folder::with(&[("m.yaml", &format!("kind: harary\nshape: {shape}\n"))])
}

#[test]
fn the_census_is_proved_played_and_stored() {
    let report = run(&["check", "--locked", "--json", CENSUS]).exits(0).json();
    let model = &report["models"][0];
    assert_eq!(model["results"], json!({"winners": "11", "minimal_losers": "12", "unknown": "1"}));
    assert!(model["play"]["games"].as_u64().unwrap() > 0);
    assert_eq!(model["play"]["violations"], 0);
    run(&["explain", CENSUS]).exits(0).says(r"Nothing is claimed of \#\#\#\#./...\#\#");
}

#[test]
fn the_stored_certificates_hold() {
    run(&["verify", CENSUS]).exits(0);
    run(&["verify", "models/positional/harary-y-pentomino.yaml"]).exits(0).says("Maker wins");
    run(&["verify", "models/positional/4x4x4.yaml"]).exits(0).says("Maker wins");
}

#[test]
fn seven_cells_settle_every_larger_shape() {
    run(&["check", CENSUS, "-p", "n=7"]).exits(1).says("undecided shapes = 1").says("Every larger");
}

#[test]
fn a_drawing_is_decided_and_its_certificate_goes_stale_with_it() {
    let folder = drawn("|\r\n  ###\r\n  #..");
    folder.run(&["prove", "m.yaml"]).exits(0).says("Maker wins");
    folder.edit("m.yaml", "#..", "X");
    folder.run(&["verify", "m.yaml"]).exits(0);
    folder.edit("m.yaml", "X", "#.#");
    folder.run(&["verify", "m.yaml"]).exits(1).says("stale");
    folder.run(&["prove", "m.yaml"]).exits(0).says("Breaker wins");
}

#[test]
fn snaky_is_unknown() {
    let folder = drawn("XXXX./...XX\nnode_limit: 1000");
    let report = folder.run(&["check", "--json", "m.yaml"]).exits(1).json();
    assert_eq!(report["models"][0]["outcome"], "unknown");
}

#[test]
fn a_drawing_lost_to_a_comment_is_bad_input() {
    drawn("###/#..").run(&["check", "m.yaml"]).exits(2).says("comment").says("m.yaml:2");
}

#[test]
fn games_are_shown_and_drawn() {
    let folder = drawn("XXXX");
    let arguments = ["play", "m.yaml", "--against", "greedy", "--svg", "game.svg"];
    folder.run(&arguments).exits(0).says("completes a copy");
    assert!(folder.read("game.svg").contains("<circle"));
    folder.run(&["play", "m.yaml", "--size", "9x9"]).exits(2).says("infinite");
}

#[test]
fn a_human_is_corrected_and_beaten() {
    let folder = drawn("XX");
    let arguments = ["play", "m.yaml", "--against", "human"];
    let game = run_in(&folder.path(""), &arguments, "0 0\nleft\n1 0\n").exits(0);
    game.says("is taken").says("is not a number").says("completes a copy at move 2");
}

#[test]
fn a_census_with_undecided_shapes_neither_proves_nor_refutes_a_count() {
    for winners in ["'<= 5'", "8"] {
        let yaml =
            format!("kind: harary\ncensus: 4\nnode_limit: 1\nexpect: {{winners: {winners}}}");
        let output = common::Folder::with(&[("m.yaml", &yaml)]).run(&["check", "m.yaml", "--json"]);
        assert_eq!(output.exits(1).json()["models"][0]["outcome"], "unknown");
    }
}
