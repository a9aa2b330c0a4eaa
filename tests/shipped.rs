//! The shipped models give the papers' results, and what earlier releases stored still opens.

mod common;

use common::{run, shipped_files};

/// A model, one of its results with the value, and whether `check` plays it.
#[cfg(feature = "prover")]
const RESULTS: &[(&str, &str, &str, bool)] = &[
    ("lp/constructor", "value", "33/64", false),
    ("lp/infeasible", "status", "infeasible", false),
    ("lp/unbounded", "status", "unbounded", false),
    ("zero-sum/hide-and-seek", "value", "6/13", true),
    ("zero-sum/konig", "value", "1/2", true),
    ("zero-sum/odd-or-even", "value", "-1/12", true),
    ("square/upper-bound", "value", "9/16", true),
    ("square/lower-bound", "value", "17/32", true),
    ("square/lower-bound-fields", "value", "33/64", true),
    ("square/lemmas", "side", "true", false),
    ("square/constructor", "value", "33/64", true),
    ("square/constructor-without-v", "value", "15/32", true),
    ("square/clusters", "value", "3/5", true),
    ("square/cradles", "value", "9/16", true),
    ("square/cradles-as-printed", "valid", "false", false),
    ("square/cradles-without-pairing", "value", "7/12", false),
    ("square/kayles-4x4", "constructor_first", "10", true),
    ("square/kayles-4x4", "destructor_first", "9", true),
    ("square/hybrid-4x4", "constructor_first", "9", true),
    ("square/hybrid-4x4", "destructor_first", "9", true),
    ("square/polygon-board", "scale", "3210", false),
    ("square/convex-triangle", "share", "1/96", false),
    ("positional/2x2", "class", "1", true),
    ("positional/3x3", "winner", "maker", true),
    ("positional/3x3", "class", "3", true),
    ("positional/4x4", "winner", "breaker", true),
    ("positional/4x4", "class", "4", true),
    ("positional/5x5", "class", "5", true),
    ("positional/3x3x3", "class", "1", true),
    ("positional/8x8x8", "winner", "breaker", true),
    ("positional/beck-12x12", "winner", "breaker", true),
    ("positional/doubling", "winner", "maker", true),
    ("positional/harary-census", "winners", "11", true),
    ("positional/harary-census", "minimal_losers", "12", true),
    ("positional/pluhar", "winner", "breaker", true),
    ("families/delsarte", "value", "4096", false),
    ("families/kneser", "value", "5/2", false),
    ("families/facility-location", "value", "7769/5040", false),
    ("families/zhang-yeung", "status", "unbounded", false),
    ("integer/ramsey-3-4", "value", "9", false),
    ("integer/covering-10-3-2", "value", "17", false),
    ("games/army-level-4", "men", "20", true),
    ("games/army-level-5", "reachable", "false", false),
    ("games/hackenbush-petersen", "value", "1", true),
    ("games/spies-8-2", "spies", "6", true),
    ("games/voronoi-circle", "white_share", "901/1800", true),
    ("games/angel", "strength", "14", true),
    ("for-all/balance", "value", "q^k", false),
    ("for-all/greedy", "value", "1 - q^k", false),
    ("for-all/staircase", "value", "n^2", false),
    ("for-all/ranking", "value", "1 - q^n", false),
    ("for-all/ski-rental", "value", "1 - q^B", false),
    ("own/bin-stretching", "winner", "max", true),
    ("own/cops", "winner", "max", true),
    ("own/domination", "value", "7", true),
    ("own/identifying-code", "value", "3/7", true),
    ("own/move-to-front", "value", "8/5", true),
];

#[cfg(feature = "prover")]
#[test]
fn the_shipped_models_give_the_papers_results() {
    let json = run(&["check", "--locked", "--deny-warnings", "--json"]).exits(0).json();
    let models = json["models"].as_array().unwrap();
    for &(name, result, value, played) in RESULTS {
        let model =
            models.iter().find(|model| model["path"] == format!("models/{name}.yaml")).expect(name);
        assert_eq!(model["results"][result], value, "{name}");
        assert_eq!(model["play"]["games"] != 0, played, "{name}");
    }
}

/// Nothing under `tests/frozen` is ever rewritten. A new format gets a new folder.
#[test]
fn the_frozen_models_and_certificates_of_every_format_verify() {
    let json = run(&["verify", "tests/frozen", "--json"]).exits(0).json();
    assert_eq!(
        json["models"].as_array().unwrap().len(),
        shipped_files("tests/frozen", ".json").len()
    );
}
