//! Counter games, potentials and the real board, through the binary.
#![cfg(feature = "prover")]

mod common;

use std::path::Path;

use common::{Folder, ROOT, run, run_in, shipped};

const CONSTRUCTOR: &str = "models/square/constructor.yaml";
const CLUSTERS: &str = "models/square/clusters.yaml";
const CRADLES: &str = "models/square/cradles.yaml";
const PRINTED: &str = "models/square/cradles-as-printed.yaml";
const KAYLES: [&str; 2] =
    ["models/examples/kayles-counters.yaml", "models/examples/kayles-potential.yaml"];

#[test]
fn the_shipped_models_check_against_their_stored_proofs() {
    for (path, result, value, played) in [
        (CONSTRUCTOR, "value", "33/64", true),
        ("models/square/constructor-without-v.yaml", "value", "15/32", true),
        (CLUSTERS, "value", "3/5", true),
        (CRADLES, "value", "9/16", true),
        (PRINTED, "valid", "false", false),
        ("models/square/cradles-without-pairing.yaml", "value", "7/12", false),
        (KAYLES[0], "value", "3/4", true),
        (KAYLES[1], "value", "3/4", true),
    ] {
        let report = &run(&["check", "--locked", "--json", path]).exits(0).json()["models"][0];
        assert_eq!(report["results"][result], value, "{path}");
        assert_eq!(report["play"]["games"] != 0, played, "{path}");
    }
}

#[test]
fn a_conjectured_lemma_gives_its_bound_and_is_tested_on_the_board() {
    let folder = Folder::with(&[("game.yaml", &shipped(CONSTRUCTOR))]);
    folder
        .run(&["check", "game.yaml", "-p", "B_D=0"])
        .exits(1)
        .says("moves ≥ 5/8 M")
        .says("overdraws");
    folder.edit("game.yaml", "board: constructor", "");
    folder
        .run(&["check", "game.yaml", "-p", "B_D=1/16"])
        .exits(0)
        .says("moves ≥ 9/16 M")
        .says("price");
}

#[test]
fn the_printed_table_is_refuted_with_its_least_repair() {
    let folder = Folder::with(&[("table.yaml", &shipped(PRINTED))]);
    folder.edit("table.yaml", "expect:", "# expect:");
    let output = folder.run(&["check", "table.yaml"]).exits(1).says("fails 1 of its 665 rows");
    output.says("by 1/8").says("raise the temperature of cradle[5,2,0] from 7/4 to 2");
    folder.edit("table.yaml", "temperature: 1.75", "temperature: 2");
    folder.run(&["check", "table.yaml"]).exits(0).says("moves ≤ 9/16 M + 5/4");
}

#[test]
fn the_proofs_are_told_in_the_models_names() {
    run(&["explain", CONSTRUCTOR])
        .exits(0)
        .says("3/4 of row V, plus 3/4 of row D, plus 1/8 of row E");
    run(&["explain", CRADLES]).exits(0).says("35/8 (7/4)").says("m′ ≤ m and s′ ≤ s and q′ = q");
    run(&["explain", PRINTED]).exits(0).says("Rule G2 fails");
}

#[test]
fn every_opponent_keeps_within_the_bounds_on_an_oblong_board() {
    for path in [CONSTRUCTOR, CLUSTERS, CRADLES] {
        run(&["play", path, "--size", "12x8", "--seed", "5"])
            .exits(0)
            .says("8 games, 0 violations");
    }
}

#[test]
fn the_optimal_opponent_meets_the_bounds() {
    for (path, size, moves) in [
        (CONSTRUCTOR, "64", "33 moves."),
        (KAYLES[0], "20", "15 moves."),
        (CRADLES, "16", "10 moves."),
    ] {
        run(&["play", path, "--against", "optimal", "--size", size]).exits(0).says(moves);
    }
}

#[test]
fn a_human_plays_on_the_board_and_in_the_abstract() {
    let play = |path, size, typed: &str| {
        run_in(Path::new(ROOT), &["play", path, "--against", "human", "--size", size], typed)
            .exits(0)
    };
    let record = shipped("tests/data/square/shortest-8x8.txt");
    play(CONSTRUCTOR, "8x8", &record).says("is not a number").says("33 moves.");
    play(CRADLES, "4x4", "1 1\n1.5 0.5\n9 9\n")
        .says("overlaps move 1")
        .says("off the board")
        .says("unfinished");
    play(KAYLES[0], "4", "7\neven + odd\n1\n").says("not among the legal choices").says("3 moves.");
    play(KAYLES[1], "4", "quit\n").says("unfinished");
}

#[test]
fn the_board_is_drawn() {
    let folder = Folder::with(&[("game.yaml", &shipped(CRADLES))]);
    folder.run(&["play", "game.yaml", "--against", "strategy", "--svg", "board.svg"]).exits(0);
    assert!(folder.read("board.svg").matches("<polygon").count() > 33);
}

#[test]
fn a_size_or_a_strategy_that_does_not_fit_is_refused() {
    run(&["play", CONSTRUCTOR, "--size", "6x8"]).exits(2).says("multiples of 4");
    run(&["play", CRADLES, "--size", "4000x4000"]).exits(2).says("from 4 to 400");
    run(&["play", CONSTRUCTOR, "--size", "30"]).exits(2).says("multiple of 4");
    run(&["play", CONSTRUCTOR, "--size", "8x8", "--against", "optimal"])
        .exits(2)
        .says("no opponent");
    run(&["play", KAYLES[0], "--size", "10000", "--against", "optimal"]).exits(2).says("too large");
    for (path, strategy) in KAYLES.into_iter().zip(["constructor", "clusters"]) {
        let folder = Folder::with(&[("game.yaml", &format!("{}board: {strategy}", shipped(path)))]);
        folder.run(&["play", "game.yaml"]).exits(2).says("does not fit");
    }
}

#[test]
fn what_could_be_misread_or_is_impossible_does_not_pass() {
    let cells = "kind: potential\nstart: {'c[1]': M}\ncomponents:\n  c: {coordinates: {n: 0..1}, dead: n = 0, move: n' < n, reply: n' < n}\n";
    for (yaml, code, cause) in [
        ("kind: counter-game\nparams: {EG: 0}\ncounters: {E: M, G: M}\nphases: [E, G]\nmoves: [E, G, EG]".into(), 2, "both spells"),
        (cells.replace("0..1", "'[10^4000]'"), 2, "the limit"),
        (format!("{cells}table:\n  c: {{temperature: 10 n}}\n  c[1]: {{potential: 1}}"), 1, "the table fails"),
        (shipped("models/square/convex-triangle.yaml").replace("pocket: 12", "pocket: 1/12"), 2, "at least 2"),
        ("kind: polygon-board\noutline: [[0,0],[1,0],[1,1],[0,1]]\nfield: 1\nlower: {share: 1/2, per_cut_field: 0, constant: 0}\nupper: {share: 1/2, per_cut_field: 0, constant: 0}\nepsilon: 1/100\ncount_at: 3\n".into(), 1, "contradict each other"),
    ] {
        Folder::with(&[("m.yaml", &yaml)]).run(&["check", "m.yaml"]).exits(code).says(cause);
    }
}
