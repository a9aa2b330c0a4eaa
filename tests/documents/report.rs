//! `report` as a referee gets it: what it says, and that it can be checked again.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::common::{Folder, run, shipped};

const SMALL: &str =
    "kind: lp\nparams: {b: 2}\nvariables: {free: x}\nminimize: x\nconstraints: x >= b\n";

/// Each part of `text` that lies between `open` and the next `close`.
pub fn between<'t>(text: &'t str, open: &str, close: &str) -> Vec<&'t str> {
    text.split(open).skip(1).map(|rest| rest.split(close).next().unwrap()).collect()
}

/// Saves the downloads of the page in an empty folder, and runs its command there.
fn check_again(html: &str) -> crate::common::Output {
    let folder = Folder::with(&[]);
    for link in between(html, "<a download=", "</a>") {
        let (data, path) = link.split_once("base64,").unwrap().1.split_once("\">").unwrap();
        folder.write(path, BASE64_STANDARD.decode(data).unwrap());
    }
    let command = between(html, "class=\"command\">boundcert ", "<")[0];
    folder.run(&Vec::from_iter(command.split(' '))).exits(0)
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
fn a_result_can_be_checked_again_from_the_page_alone() {
    let html = run(&["report", "models/square/convex-triangle.yaml"]).exits(0).stdout;
    let stored: serde_json::Value =
        serde_json::from_str(&shipped("proofs/square/convex-triangle.json")).unwrap();
    let version = concat!("<dd>boundcert ", env!("CARGO_PKG_VERSION"));
    for part in [
        stored["digest"].as_str().unwrap(),
        version,
        "kind: convex-piece\n",
        "stored as proofs/square/",
    ] {
        assert!(html.contains(part), "{part}");
    }
    check_again(&html).says("share left uncovered ≥ 1/96");

    let folder = Folder::with(&[
        (
            "models/m.yaml",
            "kind: lp\ninclude: parts/common.yaml\nfile: p.lp\nclaims: x >= b + c[1]",
        ),
        ("models/parts/common.yaml", "params: {b: 1}\ndata: {c from list: c.csv}"),
        ("models/parts/c.csv", "1\r\n2\r\n"),
        ("models/p.lp", "min: x;\nc1: x >= 2;\n"),
    ]);
    check_again(&folder.run(&["report"]).exits(0).says("none is stored").stdout)
        .says("minimum = 2");
    check_again(&folder.run(&["report", "models/p.lp"]).exits(0).stdout).says("minimum = 2");
}

#[test]
fn a_changed_parameter_is_told_and_is_in_the_command() {
    let folder = Folder::with(&[("models/m.yaml", SMALL)]);
    let html = folder.run(&["report", "-p", "b=1/4"]).exits(0).stdout;
    assert_eq!(html.matches("Changed on the command line: <code>-p b=1/4").count(), 2);
    check_again(&html).says("minimum = 1/4");
}

#[test]
fn what_fails_is_at_the_top_and_is_never_called_proved() {
    let names = ["refuted", "rejected", "stale", "error"];
    let folder = Folder::with(&[]);
    names.iter().for_each(|name| folder.write(&format!("models/{name}.yaml"), SMALL));
    folder.run(&["prove"]).exits(0);
    folder.edit("models/refuted.yaml", "kind", "expect: {value: 3}\nkind");
    folder.edit("proofs/rejected.json", "\"2\"", "\"3\"");
    folder.edit("models/stale.yaml", "b: 2", "b: 3");
    folder.edit("models/error.yaml", "minimize", "minimise");
    let html = folder.run(&["report"]).exits(2).stdout;
    let top = between(&html, "<body>", "class=\"lead\"")[0];
    assert!(top.contains("4 of 4 models not proved"), "{top}");
    assert!(names.iter().all(|name| top.contains(&format!("badge\">{name}<"))), "{top}");
    assert!(
        !html.contains("part proved")
            && !html.contains("<h3>Proved")
            && !html.contains("class=\"result\"")
    );
    assert!(
        html.contains("the stored one is stale") && html.contains("the stored one is rejected")
    );
}

#[test]
fn errors_replace_the_old_page_and_a_mistyped_path_says_that_it_does_not() {
    let folder = Folder::with(&[("models/m.yaml", "kind: nonsense"), ("r.html", "old")]);
    folder.run(&["report", "modles", "-o", "r.html"]).exits(2).says("r.html is left as it was");
    assert_eq!(folder.read("r.html"), "old");
    folder.run(&["report", "-o", "r.html"]).exits(2);
    assert!(folder.read("r.html").contains("1 of 1 model not proved"));
}

#[test]
fn links_come_from_paths_and_are_never_empty() {
    let untitled = format!("title: ' '\n{SMALL}");
    let folder = Folder::with(&[("models/m n.yaml", &untitled)]);
    let link = "<a href=\"#models/m~20n.yaml\">";
    folder
        .run(&["report", "--title", ""])
        .says(&format!("{link}models/m n.yaml</a>"))
        .says(">Certified results</h1>");
    folder.write("models/a.yaml", SMALL);
    folder.run(&["report", "./models"]).says(link).says("<section id=\"models/m~20n.yaml\">");
}

#[test]
fn a_power_in_a_sentence_is_raised() {
    let html = run(&["report", "models/positional/2x2.yaml", "models/for-all/balance.yaml"])
        .exits(0)
        .stdout;
    for section in html.split("<body>").skip(1).flat_map(|body| body.split("<section")) {
        assert!(!section.split("Check it again").next().unwrap().contains('^'), "{section}");
    }
    assert!(html.contains("the 2<span class=\"math short\"><sup>2</sup></span> board"));
}
