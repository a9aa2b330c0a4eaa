//! Results in words: a bound has its sign, and no key of the JSON stands in front of a reader.

use crate::common::{Folder, run, shipped};

const CRADLES: &str = "models/square/cradles.yaml";
const COUNTERS: &str = "models/examples/kayles-counters.yaml";

#[test]
fn each_shipped_result_is_in_words_and_each_bound_has_its_sign() {
    let text = run(&["verify"]).exits(0).stdout;
    let line = |model: &str| {
        let line = text.lines().find(|line| line.starts_with("proved") && line.contains(model));
        line.unwrap().split_once(".yaml").unwrap().1.trim().split("  (given").next().unwrap()
    };
    for (model, words) in [
        ("/cradles.", "moves ≤ 9/16 M + 5/4, coefficient of any table ≥ 9/16"),
        ("square/constructor.", "moves ≥ 33/64 M − 7/8"),
        ("lower-bound.", "moves ≥ 17/32 m n − 1/8 m − 1/8 n − 13/8"),
        ("lp/constructor.", "minimum = 33/64"),
        ("facility", "maximum = 7769/5040 (≈ 1.541468254)"),
        ("greedy", "for all k ≥ 2, minimum = 1 - q^k"),
        ("convex", "share left uncovered ≥ 1/96"),
        ("convex", "the piece is in the class Ξ"),
        ("kayles-4x4", "moves = 10 if the constructor starts"),
        ("census", "winning shapes ≥ 11"),
        ("beck", "Breaker wins"),
    ] {
        assert!(line(model).contains(words), "{model}: {}", line(model));
    }
    for line in text.lines().filter(|line| line.starts_with("proved")) {
        assert!(!line.contains('_') && !line.contains("true"), "{line}");
    }
}

#[test]
fn the_better_bound_says_who_starts() {
    run(&["verify", CRADLES]).says("5/4, moves ≤ 9/16 M if the destructor starts, the table holds");
    run(&["solve", COUNTERS]).says("proved    moves ≥ 3/4 M if the constructor starts");
    let json = run(&["verify", CRADLES, "--json"]).json();
    assert_eq!(json["models"][0]["results"]["constant_second"], "5/4");
}

#[test]
fn sweeps_diffs_and_test_reports_keep_the_sign() {
    let model = shipped("models/square/constructor.yaml").replace("board: constructor", "");
    let folder = Folder::with(&[("models/m.yaml", &model)]);
    let sweep =
        |format| folder.run(&["solve", "models/m.yaml", "-p", "B_D=0,1/8", "--format", format]);
    sweep("markdown").says("| further moves if the destructor starts |").says("| ≥ 33/64 |");
    sweep("csv").says("B_D,value,constant_first,constant_second").says("1/8,33/64,0,-7/8");

    folder.run(&["prove", "--proofs", "old"]).exits(0);
    folder.edit("models/m.yaml", "B_D: 1/8", "B_D: 0");
    folder.run(&["prove"]).exits(1).says("but the lower bound proved is 5/8");
    folder.run(&["diff", "old", "proofs"]).says("moves per unit of M: ≥ 33/64 → ≥ 5/8 (stronger)");
    folder.run(&["check", "--junit", "out.xml"]).exits(1);
    assert!(folder.read("out.xml").contains("moves ≥ 5/8 M"));
}

#[test]
fn a_bound_for_every_value_keeps_its_sign() {
    let model = shipped(COUNTERS).replace("even: M/2", "even: M/2 + 0 k")
        + "params: {k: 1}\nfor_all: k in 1..2\n";
    let folder =
        Folder::with(&[("all.yaml", &model), ("each.yaml", &model.replace("expect:", "#"))]);
    folder.run(&["check", "all.yaml"]).says("For every whole k in 1..2: moves per unit of M ≥ 3/4");
    folder.run(&["check", "each.yaml"]).says("moves per unit of M ≥ 3/4 for k = 2");
}

#[test]
fn a_long_fraction_has_a_decimal_beside_it() {
    for (fraction, said) in [
        ("33/64", "33/64\n"),
        ("101/200", "101/200 (= 0.505)"),
        ("-2000/3", "-2000/3 (≈ -666.6666667)"),
        ("1/30000", "1/30000 (≈ 0.00003333333333)"),
        ("1/3000000", "1/3000000 (≈ 3.333333333e-7)"),
        ("10^30/7", "/7 (≈ 1.428571429e29)"),
        ("1000 - 1/10^12", " (≈ 1000)"),
        ("1/(3 * 10^400)", " (≈ 3.333333333e-401)"),
    ] {
        let model =
            format!("kind: lp\nvariables: {{free: x}}\nminimize: x\nconstraints: x >= {fraction}");
        Folder::with(&[("m.yaml", &model)]).run(&["solve", "m.yaml", "-q"]).exits(0).says(said);
    }
}
