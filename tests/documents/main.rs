//! `explain`, `report` and `schema`: what readers see.
#![cfg(feature = "prover")]

#[path = "../common/mod.rs"]
mod common;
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
#[ignore = "needs pdflatex"]
fn latex_of_every_model_compiles_and_fits_the_page() {
    let folder = Folder::with(&[("hostile.yaml", HOSTILE)]);
    let hostile = folder.path("hostile.yaml").display().to_string();
    for model in shipped_files("models", ".yaml").iter().chain([&hostile]) {
        folder.write("proof.tex", run(&["explain", model, "--format", "latex"]).exits(0).stdout);
        let mut command = Command::new("pdflatex");
        let output = command
            .args(["-halt-on-error", "-interaction=nonstopmode", "-draftmode", "proof.tex"])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && !log.contains(r"Overfull \hbox"), "{model}: {log}");
        assert!(
            model == &hostile || !folder.read("proof.tex").contains("U+"),
            "{model} has a character that LaTeX cannot set"
        );
    }
}

#[test]
fn the_report_is_one_page_that_needs_no_network() {
    let html =
        run(&["report", "models/zero-sum", "models/square/convex-triangle.yaml"]).exits(0).stdout;
    for part in ["<svg", "part proved", "part assumed", "part simulated", "6/13"] {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains(" src=") && !html.contains("<link") && !html.contains("url("));
}

#[test]
#[ignore = "needs chromium"]
fn browser_slider_steps_through_a_game() {
    let probe = r#"<script>
        const slider = document.querySelector("figure input"), figure = slider.closest("figure");
        const seen = step => {
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            const shown = [...figure.querySelectorAll("svg g")].filter(g => getComputedStyle(g).display != "none");
            return [shown.length, figure.querySelector("output").textContent];
        };
        const last = Number(slider.max);
        document.body.textContent = "SEEN" + JSON.stringify([0, last >> 1, last].map(seen)) + "SEEN";
    </script></body>"#;
    let html = run(&["report", "models/square/constructor.yaml"]).exits(0).stdout;
    let folder = Folder::with(&[("report.html", &html.replace("</body>", probe))]);
    let mut chromium = Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    // Chromium refuses to start its sandbox as root.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        chromium.arg("--no-sandbox");
    }
    let page = String::from_utf8(chromium.arg(folder.path("report.html")).output().unwrap().stdout)
        .unwrap();
    let seen: Vec<(usize, String)> =
        serde_json::from_str(page.split("SEEN").nth(1).expect(&page)).unwrap();
    assert!(seen.is_sorted_by(|a, b| a.0 < b.0 && a.1 != b.1), "{seen:?}");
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
