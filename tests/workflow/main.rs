//! `check`, `prove`, `verify`, `diff` and `init`, as a paper's repository uses them.
#![cfg(feature = "prover")]

#[path = "../common/mod.rs"]
mod common;
mod github;
mod runner;

use common::{Folder, run};
use serde_json::json;

const MODEL: &str = "kind: lp
variables:
  nonnegative: [x, y]
minimize: 2 x + 3 y
constraints:
  demand: x + y >= 4/3
  cap: x <= 0.5
";
const PATH: &str = "models/a/b.yaml";
const PROOF: &str = "proofs/a/b.json";

fn project() -> Folder {
    let folder = Folder::with(&[(PATH, MODEL)]);
    folder.run(&["prove"]).exits(0).says("wrote proofs/a/b.json");
    folder
}

fn outcome(folder: &Folder, arguments: &[&str], code: i32) -> String {
    let json = folder.run(&[arguments, &["--json"]].concat()).exits(code).json();
    assert_eq!(json["ok"], code == 0);
    json["models"][0]["outcome"].as_str().unwrap().to_owned()
}

#[test]
fn an_edit_fails_the_check_until_it_is_proved_and_the_diff_shows_it() {
    let folder = project();
    folder.run(&["check", "--locked"]).exits(0).says("7/2");
    let before = folder.read(PROOF);
    folder.write("old/a/b.json", &before);

    folder.edit(PATH, "3 y", "4 y");
    folder.run(&["check"]).exits(1).says("stale").says("run `boundcert prove models/a/b.yaml`");
    assert_eq!(outcome(&folder, &["verify"], 1), "stale");
    assert_eq!(folder.read(PROOF), before);

    folder.run(&["prove"]).exits(0);
    folder.run(&["check", "--locked"]).exits(0);
    folder.run(&["diff", "old", "proofs"]).exits(1).says("minimum: 7/2 → 13/3\n");
    folder.run(&["diff", PROOF, "old/a/b.json"]).exits(1).says("13/3 → 7/2\n");
    let markdown = folder.run(&["diff", "old", "proofs", "--format", "markdown"]).exits(1);
    markdown.says("| a/b.json | minimum | 7/2 → 13/3 | changed |");
    folder.run(&["diff", "proofs", "proofs"]).exits(0);
}

#[test]
fn diff_judges_a_change_only_where_the_model_says_which_way_is_better() {
    let folder = project();
    folder.write("old/a/b.json", folder.read(PROOF));
    let verdict = |old, new| {
        let json = folder.run(&["diff", old, new, "--json"]).exits(1).json();
        json["differences"][0]["changes"][0]["verdict"].as_str().unwrap().to_owned()
    };
    for (expected, forth, back) in [
        ("<= 4", "stronger", "weaker"),
        ("> 1", "weaker", "stronger"),
        ("8/3", "changed", "changed"),
    ] {
        folder
            .write(PATH, format!("{}expect: {{value: '{expected}'}}", MODEL.replace("3 y", "2 y")));
        folder.run(&["prove"]).exits(0);
        assert_eq!([verdict("old", "proofs"), verdict(PROOF, "old/a/b.json")], [forth, back]);
    }
    // A model that is no longer the certificate's has no say.
    folder.write(PATH, format!("{}expect: {{value: '<= 9'}}", MODEL.replace("3 y", "5 y")));
    assert_eq!(verdict("old", "proofs"), "changed");
    // In any other kind, a bound has a side of its own.
    for file in [PROOF, "old/a/b.json"] {
        folder.edit(file, r#""lp""#, r#""counter-game""#);
    }
    assert_eq!(verdict("old", "proofs"), "weaker");
}

#[test]
fn diff_refuses_two_folders_without_certificates() {
    let folder = project();
    folder.run(&["diff", "models", "models"]).exits(2).says("no certificates");
    folder.run(&["diff", "models", "proofs"]).exits(1).says("a/b.json: added");
}

#[test]
fn a_comment_or_a_reformatting_changes_nothing() {
    let folder = project();
    let before = folder.read(PROOF);
    folder.edit(PATH, "2 x + 3 y", "3*y+2x  # the cost\ntitle: Demand\nexpect: {value: '>= 3'}");
    folder.write(PATH, format!("\u{feff}{}", folder.read(PATH).replace('\n', "\r\n")));
    folder.run(&["check", "--locked"]).exits(0);
    folder.run(&["prove"]).exits(0).says("up to date");
    assert_eq!(folder.read(PROOF), before);
}

#[test]
fn prove_keeps_a_certificate_that_holds_and_force_always_gives_the_same_bytes() {
    let folder = project();
    let first = folder.read(PROOF);
    let reflowed = first.replace('\n', " ");
    folder.write(PROOF, &reflowed);
    folder.run(&["prove"]).exits(0);
    assert_eq!(folder.read(PROOF), reflowed);
    for _ in 0..2 {
        folder.run(&["prove", "--force"]).exits(0);
        assert_eq!(folder.read(PROOF), first);
    }
    assert_eq!(std::fs::read_dir(folder.path("proofs/a")).unwrap().count(), 1);
}

#[test]
fn the_json_has_the_fields_of_the_contract() {
    let json = project().run(&["check", "--json"]).exits(0).json();
    assert_eq!((&json["format"], &json["ok"]), (&json!(1), &json!(true)));
    let expected = json!({
        "path": PATH, "kind": "lp", "outcome": "proved", "results": {"status": "optimal", "value": "7/2"},
        "assumes": [], "play": {"games": 0, "violations": 0}, "messages": [],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&json["models"][0][key], value, "{key}");
    }
}

#[test]
fn a_cut_off_or_altered_certificate_is_rejected_with_the_row_that_fails() {
    let folder = project();
    let good = folder.read(PROOF);
    folder.edit(PROOF, r#""x": "1/2""#, r#""x": "2/3""#);
    folder.run(&["verify"]).exits(1).says("row `cap` is 2/3 at the point, above its bound 1/2");
    assert_eq!(outcome(&folder, &["check"], 1), "rejected");
    folder.write(PROOF, &good[..good.len() / 2]);
    let json = folder.run(&["verify", "--json"]).exits(1).says("cut off").json();
    assert_eq!(json["models"][0]["results"], json!({}));
    folder.run(&["diff", PROOF, PROOF]).exits(2);
    folder.run(&["prove"]).exits(0);
    assert_eq!(folder.read(PROOF), good);
}

#[test]
fn a_false_expectation_is_refuted_with_the_true_value() {
    let folder = project();
    folder.write(PATH, format!("{MODEL}params: {{M: 1}}\nexpect: {{value: 4}}"));
    for command in ["check", "prove", "verify"] {
        assert_eq!(outcome(&folder, &[command], 1), "refuted");
    }
    folder.run(&["check"]).says("expects value 4, but it is 7/2");
    assert_eq!(outcome(&folder, &["check", "--locked", "-p", "M=2"], 0), "proved");
    folder.run(&["check", "-p", "N=2"]).exits(2).says("no parameter `N`");
}

#[test]
fn locked_needs_every_certificate_and_no_orphan() {
    let folder = project();
    folder.write("models/new.yaml", MODEL);
    folder.run(&["check"]).exits(0).says("proofs/new.json is missing");
    folder.run(&["check", "--locked"]).exits(1);
    assert!(!folder.path("proofs/new.json").exists());
    folder.run(&["prove"]).exits(0);
    std::fs::remove_file(folder.path(PATH)).unwrap();
    folder.run(&["check"]).exits(0).says("proofs/a/b.json has no model");
    assert_eq!(
        folder.run(&["check", "--locked", "--json"]).exits(1).json()["orphans"],
        json!([PROOF])
    );
}

#[test]
fn one_bad_model_does_not_stop_the_others() {
    let folder = project();
    folder.write("models/0.yaml", MODEL.replace("x + y >=", "x + yy >="));
    let output = folder.run(&["check"]).exits(2).says("7/2");
    assert!(output.stderr.contains(
        "models/0.yaml:6:15: row `demand`: `yy` is not declared\n 6 |   demand: x + yy >= 4/3\n"
    ));
    assert!(!output.stdout.contains('\u{1b}') && !output.stderr.contains('\u{1b}'));
    folder.run(&["check", "nowhere"]).exits(2).says("no such file or folder");
    folder.run(&["check", "proofs"]).exits(2).says("no models");
}

#[test]
fn certificates_go_beside_a_loose_model_or_into_the_folder_named() {
    let folder = Folder::with(&[("überall/λ.yaml", MODEL), (PATH, MODEL)]);
    folder.run(&["prove", "überall/λ.yaml"]).exits(0);
    folder.run(&["verify", PATH, "--cert", "überall/λ.cert.json"]).exits(0);
    folder.run(&["prove", "--proofs", "kept"]).exits(0);
    assert_eq!(folder.read("kept/a/b.json"), folder.read("überall/λ.cert.json"));
    common::run_in(&folder.path("models/a"), &["prove", "b.yaml"], "").exits(0);
    assert!(folder.path(PROOF).exists());
    folder.write("models/a/b.yml", MODEL);
    folder.run(&["check"]).exits(2).says("would share its certificate");
}

#[test]
fn diff_lists_assumptions_and_what_came_and_went() {
    let folder = project();
    folder.write("old/a/b.json", folder.read(PROOF));
    folder.write("old/gone.json", folder.read(PROOF));
    folder.write(PATH, format!("{MODEL}assumes: ['<b>Lemma</b> | 1']"));
    folder.write("models/new.yaml", MODEL);
    folder.run(&["prove"]).exits(0);
    folder
        .run(&["diff", "old", "proofs"])
        .exits(1)
        .says("gone.json: removed")
        .says("new.json: added")
        .says("| 1 (added)");
    folder
        .run(&["diff", "old", "proofs", "--format", "markdown"])
        .says(r"&lt;b&gt;Lemma&lt;/b&gt; \| 1");
    let json = folder.run(&["diff", "old", "proofs", "--json"]).exits(1).json();
    assert_eq!(json["differences"][0]["changes"][0]["what"], "assumption");
    folder.run(&["diff", "old", PROOF]).exits(2);
}

#[test]
fn shards_cover_every_model_once_and_junit_names_the_failures() {
    let folder = project();
    for name in ["c", "d", "e<&\"'"] {
        folder.write(&format!("models/{name}.yaml"), MODEL);
    }
    let paths = |shard| {
        folder.run(&["check", "--json", "--shard", shard]).exits(0).json()["models"]
            .as_array()
            .unwrap()
            .clone()
    };
    let mut shares = ["1/3", "2/3", "3/3"].map(paths).concat();
    shares.sort_by_key(|model| model["path"].to_string());
    assert_eq!(shares, paths("1/1"));
    folder.run(&["check", "--shard", "0/2"]).exits(2);
    folder.run(&["check", "--locked", "--junit", "out/r.xml"]).exits(1);
    let xml = folder.read("out/r.xml");
    assert!(
        xml.contains(r#"tests="4" failures="3" errors="0""#)
            && xml.contains("e&lt;&amp;&quot;'.yaml"),
        "{xml}"
    );
}

#[test]
fn init_gives_a_project_that_checks_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    folder.run(&["init", "."]).exits(0);
    folder.run(&["check", "--locked"]).exits(0).says("3 proved");
    assert!(folder.read(".github/workflows/boundcert.yml").contains("boundcert check --locked"));
    folder.write("models/workshop.yaml", MODEL);
    std::fs::remove_file(folder.path("proofs/workshop.json")).unwrap();
    folder.run(&["init", "."]).exits(0).says("kept");
    assert_eq!(folder.read("models/workshop.yaml"), MODEL);
    assert!(!folder.path("proofs/workshop.json").exists());
}

#[test]
#[ignore = "needs git and bash"]
fn git_diff_compares_the_working_proofs_with_a_commit() {
    let folder = project();
    runner::shell(&folder.path(""), "git init; git add .; git commit -m first");
    folder.run(&["diff", "--git", "HEAD"]).exits(0);
    folder.edit(PATH, "3 y", "4 y");
    folder.run(&["prove"]).exits(0);
    folder.run(&["diff", "--git", "HEAD"]).exits(1).says("a/b.json: changed").says("7/2 → 13/3");
    folder.run(&["diff", "--git", "HEAD", PROOF]).exits(1).says("7/2 → 13/3");
    folder.run(&["diff", "--git", "nothing"]).exits(2).says("git cannot read");
    std::fs::remove_dir_all(folder.path("proofs")).unwrap();
    folder.run(&["diff", "--git", "HEAD"]).exits(1).says("a/b.json: removed");
}

#[test]
fn every_command_has_examples_and_completes() {
    let script = run(&["completions", "bash"]).exits(0).stdout;
    for command in
        "check prove verify diff play solve explain export report init schema completions"
            .split(' ')
    {
        run(&[command, "--help"]).exits(0).says(&format!("\n  boundcert {command}"));
        assert!(script.contains(command));
    }
}
