//! `solve` on models: parameters, sweeps, families and sensitivity.
#![cfg(feature = "prover")]

mod common;

use common::{Folder, run, shipped};
use serde_json::json;

const CONSTRUCTOR: &str = "models/lp/constructor.yaml";

#[test]
fn the_constructors_program_has_the_thesis_point_and_prices() {
    let json = run(&["solve", CONSTRUCTOR, "-p", "M=128", "--json"]).exits(0).json();
    assert_eq!(
        (&json["status"], &json["value"], &json["verified"]),
        (&json!("optimal"), &json!("66"), &json!(true))
    );
    assert_eq!(
        ["F_E", "F_D", "F_O", "F_G", "X_E"].map(|name| json["primal"][name].clone()),
        ["16", "4", "6", "7", "0"]
    );
    assert_eq!(
        ["E", "D", "O", "G", "V"].map(|name| json["dual"][name].clone()),
        ["1/8", "-3/4", "1/2", "1", "-3/4"]
    );
    run(&["solve", CONSTRUCTOR, "-p", "B_D=0"]).exits(0).says("proved    minimum = 5/8");
    run(&["solve", CONSTRUCTOR, "--engine", "minilp"]).exits(0).says("33/64");
}

#[test]
fn any_verified_status_succeeds_and_an_error_is_json_too() {
    assert_eq!(
        run(&["solve", "models/lp/infeasible.yaml", "--json"]).exits(0).json()["status"],
        "infeasible"
    );
    assert_eq!(
        run(&["solve", "models/lp/unbounded.yaml", "--json"]).exits(0).json()["status"],
        "unbounded"
    );
    assert_eq!(run(&["solve", "none.yaml", "--json"]).exits(2).json()["verified"], false);
    assert_eq!(
        run(&["solve", CONSTRUCTOR, "--time-limit", "0", "--json"]).exits(1).json()["status"],
        "unknown"
    );
}

/// Each case is a model, its parameters and its value.
fn families_have(cases: &[(&str, &str, &str)]) {
    for &(model, params, value) in cases {
        let path = format!("models/families/{model}.yaml");
        let arguments: Vec<_> = ["solve", &path, "--json"]
            .into_iter()
            .chain(params.split(' ').flat_map(|p| ["-p", p]))
            .collect();
        assert_eq!(run(&arguments).exits(0).json()["value"], value, "{model} {params}");
    }
}

#[test]
fn the_families_give_the_known_values_at_other_sizes() {
    families_have(&[
        ("delsarte", "n=24 d=8", "4096"),
        ("delsarte", "n=40 d=10", "3254779904/693"),
        ("delsarte", "n=64 d=14", "12346640368668770304/132793375"),
        ("kneser", "n=5 k=2", "5/2"),
        ("kneser", "n=7 k=2", "7/2"),
        ("facility-location", "k=10", "7769/5040"),
    ]);
}

#[test]
#[ignore = "slow without optimisation"]
fn slow_families_give_the_known_values_at_large_sizes() {
    families_have(&[
        ("delsarte", "n=100 d=20", "232803298513647015936861384212480/1604950129153679"),
        ("delsarte", "n=127 d=3", "1329227995784915872903807060280344576"),
        ("kneser", "n=7 k=3", "7/3"),
        ("facility-location", "k=50", "250958496070183652056121/157995541930623792595200"),
    ]);
}

#[test]
fn a_sweep_is_a_table_and_one_bad_point_loses_no_other() {
    let folder = Folder::with(&[(
        "m.yaml",
        "kind: lp\nparams: {n: 1, d: 1}\nvariables: {free: x}\nminimize: x\nconstraints: [x >= n/d]",
    )]);
    let sweep = |format, code| {
        folder
            .run(&["solve", "m.yaml", "-p", "n=-1..0", "-p", "d=0,2", "--format", format])
            .exits(code)
    };
    let csv = sweep("csv", 2).says("at n=-1 d=0").says("division by zero").stdout;
    assert_eq!(
        csv,
        "n,d,status,value\r\n-1,0,error,\r\n-1,2,optimal,-1/2\r\n0,0,error,\r\n0,2,optimal,0\r\n"
    );
    sweep("latex", 2).says(r"$-1$ & $2$ & optimal & $-1/2$ \\");
    sweep("text", 2).says("-1  2  optimal     -1/2");
    let json = sweep("json", 2).json();
    assert_eq!(
        (&json["points"][0]["verified"], &json["points"][1]["value"]),
        (&json!(false), &json!("-1/2"))
    );
    folder.run(&["solve", "m.yaml", "-p", "n=0..1:1/4"]).exits(0).says("3/4");
    folder.run(&["solve", "m.yaml", "-p", "n=1..1e9"]).exits(2).says("limit");
    folder.run(&["solve", "m.yaml", "-p", "n=3..1"]).exits(2).says("upwards");
}

#[test]
fn a_name_cannot_become_a_spreadsheet_formula() {
    let folder = Folder::with(&[(
        "m.yaml",
        "kind: lp\nvariables: {nonnegative: x}\nclaims: {'=SUM(1,\"2\")': x >= 0}",
    )]);
    folder.run(&["solve", "m.yaml", "--format", "csv"]).exits(0).says(r#"status,"'=SUM(1,""2"")""#);
}

#[test]
fn prices_come_with_their_ranges_and_the_curve_with_a_certificate() {
    let json = run(&["solve", CONSTRUCTOR, "--ranges", "--json"]).exits(0).json();
    assert_eq!(json["ranges"]["D"]["lower"], "-1/16");
    run(&["solve", CONSTRUCTOR, "--ranges"]).exits(0).says("1/16 ≤ bound ≤ ");

    let folder = Folder::with(&[("m.yaml", &shipped(CONSTRUCTOR))]);
    let vary = ["m.yaml", "--vary", "B_D=0..1/4", "--cert", "c.json"];
    folder.run(&[&["solve"], &vary[..]].concat()).exits(0).says("−3/4 B_D + 39/64");
    folder.run(&[&["verify"], &vary[..]].concat()).exits(0).says("(1/4, 9/20)");
    folder.run(&["verify", "m.yaml", "--cert", "c.json"]).exits(1).says("stale");
    folder.run(&["solve", "m.yaml", "--cert", "m.yaml"]).exits(2).says("would overwrite");
}

#[test]
fn a_false_claim_fails_the_check_unless_it_is_expected() {
    let model = "kind: lp\nvariables: {nonnegative: [x, y]}\nconstraints: [x + y <= 1]\nclaims: {weak: x <= 1, strict: x < 1}\n";
    let folder = Folder::with(&[("m.yaml", model)]);
    folder.run(&["check", "m.yaml"]).exits(1).says("claim `strict` is false").says("x = 1");
    folder.write("m.yaml", format!("{model}expect: {{strict: false}}"));
    folder.run(&["check", "m.yaml"]).exits(0).says("claim weak holds");
}
