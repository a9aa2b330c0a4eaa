//! Small games, polygons, Hackenbush and Voronoi games, through the command line.
#![cfg(feature = "prover")]

mod common;

use std::path::Path;

use common::{Folder, ROOT, run, run_in, shipped};

const KAYLES: &str = "models/square/kayles-4x4.yaml";
const BOARD: &str = "models/square/polygon-board.yaml";
const PIECE: &str = "models/square/convex-triangle.yaml";
const PETERSEN: &str = "models/games/hackenbush-petersen.yaml";
const VORONOI: &str = "models/games/voronoi-circle.yaml";

#[test]
fn the_shipped_models_give_their_results() {
    for (path, result, value, played, assumed) in [
        (KAYLES, "constructor_first", "10", true, 0),
        ("models/square/hybrid-4x4.yaml", "destructor_first", "9", true, 0),
        (BOARD, "scale", "3210", false, 5),
        (PIECE, "share", "1/96", false, 2),
        (PETERSEN, "value", "1", true, 0),
        (VORONOI, "white_share", "901/1800", true, 0),
    ] {
        let report = run(&["check", "--locked", "--json", path]).exits(0).json();
        let model = &report["models"][0];
        assert_eq!(model["results"][result], value, "{path}");
        assert_eq!(model["play"]["games"] != 0, played, "{path}");
        assert_eq!(model["assumes"].as_array().unwrap().len(), assumed, "{path}");
        run(&["explain", path]).exits(0).says(value);
    }
}

#[test]
fn parameters_change_the_instance() {
    let results = |arguments: &[&str]| {
        run(&[&["check", "--json"], arguments].concat()).exits(0).json()["models"][0]["results"]
            .take()
    };
    assert_eq!(results(&[KAYLES, "-p", "width=20", "-p", "height=1"])["destructor_first"], "15");
    assert_eq!(results(&[BOARD, "-p", "eps=1/10"])["scale"], "329");
    assert_eq!(results(&[VORONOI, "-p", "n=4"])["white_share"], "1601/3200");
}

#[test]
fn white_meets_every_play_on_a_grid() {
    run(&["play", VORONOI, "--against", "optimal", "--size", "12"]).exits(0).says("25/48");
}

#[test]
fn a_human_hears_why_a_move_is_illegal() {
    for (path, typed, cause) in [
        (KAYLES, "d\nd\n0 0 2 2\n1 1\n", "A tile there is taken"),
        (PETERSEN, "1\n", "No edge 1 is standing"),
        (VORONOI, "black\n0\n1/3\n", "White already has a site at 1/3"),
    ] {
        run_in(Path::new(ROOT), &["play", path, "--against", "human"], typed).exits(0).says(cause);
    }
}

#[test]
fn a_game_is_drawn() {
    for path in [KAYLES, PETERSEN, VORONOI] {
        let folder = Folder::with(&[("game.yaml", &shipped(path))]);
        folder.run(&["play", "game.yaml", "--games", "1", "--svg", "game.svg"]).exits(0);
        assert!(folder.read("game.svg").contains("</svg>"), "{path}");
    }
}

#[test]
fn a_piece_outside_the_class_has_no_share() {
    let folder = Folder::with(&[("piece.yaml", &shipped(PIECE))]);
    folder.edit("piece.yaml", "[1, 0], [0, 1]", "[1, 0], [1, 1], [0, 1]");
    folder.edit("piece.yaml", ", ratio: 3/2, in_xi: true", "");
    let output = folder.run(&["check", "--json", "piece.yaml"]).exits(1);
    assert_eq!(output.json()["models"][0]["outcome"], "unknown");
}

#[test]
fn bad_input_is_refused_at_its_place() {
    for (path, old, new, cause) in [
        (BOARD, "[1, 0], [0, 1]", "[1, 1], [1, 0], [0, 1]", "5:27: the polygon crosses"),
        (PIECE, "[1, 0], [0, 1]", "[4, 0], [1, 1], [0, 4]", "5:25: the piece is not convex"),
        (PETERSEN, "root: a", "root: ground", "5:7: the root `ground` is on no edge"),
        (VORONOI, "sites: n", "black: [0, 1/3, 1/2]", "7:12: White already has a site"),
    ] {
        let folder = Folder::with(&[("bad.yaml", &shipped(path))]);
        folder.edit("bad.yaml", old, new);
        folder.run(&["check", "bad.yaml"]).exits(2).says(cause);
    }
}
