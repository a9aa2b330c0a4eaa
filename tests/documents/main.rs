//! `explain`, `report` and `schema`: what readers see.
#![cfg(feature = "prover")]

mod browser;
#[path = "../common/mod.rs"]
mod common;
mod latex;
mod report;
mod words;

use std::process::Command;

use common::{Folder, run, shipped, shipped_files};

/// Names and titles that mean something in LaTeX, Markdown or HTML.
const HOSTILE: &str = r#"
kind: lp
title: '100% of a_b \input{x} & $5 #1 ^~ αβΓΩο Erdős 中 <script>alert(1)</script> *x* [a](b) --'
source: '\end{document} </p>'
assumes: ['[\] 50% ≤ λ_max | `x`', '- 1. <img src=x>']
variables:
  nonnegative: [α_β, Ω, x__y_, é', 'q["%_\}"]']
minimize: α_β + Ω + x__y_ + é' + q["%_\}"]
constraints:
  '\row_% #1 & {': α_β + Ω >= 1
  '*]φ$': x__y_ + é' + q["%_\}"] >= 1/3
claims:
  '[c^] \\': Ω >= 0
"#;

/// In the order in which it was drawn. What lies off the page is left out.
fn text_of_pdf(file: &std::path::Path) -> String {
    let output = Command::new("pdftotext").arg("-raw").arg(file).arg("-").output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_proof_is_told_in_the_models_own_names() {
    let explain =
        |format| run(&["explain", "models/lp/constructor.yaml", "--format", format]).exits(0);
    explain("markdown").says("1/8 of row E, minus 3/4 of row D").says("≥ 33/64");
    explain("latex").says(r"$\tfrac{1}{8}$ of row \mbox{\textsf{E}}").says(r"\end{document}");
}

#[test]
fn a_short_proof_uses_fewer_rows() {
    let rows = |extra: &[&str]| {
        let json = run(&[&["solve", "models/families/delsarte.yaml", "--json"], extra].concat())
            .exits(0)
            .json();
        json["dual"].as_object().unwrap().values().filter(|price| *price != "0").count()
    };
    assert!(rows(&["--short"]) <= rows(&[]).min(9));
    run(&["explain", "models/families/delsarte.yaml", "--short"]).exits(0).says("≤ 4096");
}

#[test]
fn users_text_stays_text() {
    let folder = Folder::with(&[("m.yaml", HOSTILE)]);
    let markdown = folder.run(&["explain", "m.yaml"]).exits(0).stdout;
    let html = folder.run(&["report", "m.yaml"]).exits(0).stdout;
    for (text, markup) in [
        (&markdown, "<script"),
        (&markdown, "[a](b)"),
        (&markdown, "*x*"),
        (&html, "<script>alert"),
        (&html, "<img"),
    ] {
        assert!(!text.contains(markup), "{markup} in {text}");
    }
    let latex = folder
        .run(&["explain", "m.yaml", "--format", "latex"])
        .exits(0)
        .says(r"100\% of a\_b \textbackslash{}input")
        .stdout;
    assert_eq!(latex.matches(r"\end{document}").count(), 1);
}

#[test]
#[ignore = "needs check-jsonschema"]
fn schema_accepts_the_shipped_models_and_catches_a_typo() {
    let folder = Folder::with(&[(
        "typo.yaml",
        &shipped("models/lp/infeasible.yaml").replace("minimize", "minimise"),
    )]);
    folder.run(&["init", "."]).exits(0);
    let validate = |files: &[String]| {
        let mut command = Command::new("check-jsonschema");
        command
            .arg("--schemafile")
            .arg(folder.path("boundcert.schema.json"))
            .args(files)
            .current_dir(common::ROOT)
            .output()
            .unwrap()
    };
    let output = validate(&shipped_files("models", ".yaml"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    assert_eq!(validate(&[folder.path("typo.yaml").display().to_string()]).status.code(), Some(1));
}
