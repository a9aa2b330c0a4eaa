//! The examples of README.md and docs/ are run, and must print what the page shows.
//! docs/architecture.md says how to write one, and how to have its output filled in.
#![cfg(feature = "prover")]

#[path = "../common/mod.rs"]
mod common;
mod excerpt;
mod page;
mod prose;
mod session;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use page::{Page, Part};
use session::Session;

/// The line of the last block that needs the program.
fn last_need(page: &Page, program: &str) -> Option<usize> {
    let needing = page.blocks().filter(|block| block.mark() == Some(("needs", program)));
    needing.last().map(|block| block.line)
}

/// Puts the true outputs into the page, and returns a complaint for each that was different.
/// With a `program`, it stops after the last block that needs it.
fn follow(page: &mut Page, program: Option<&str>) -> Result<Vec<String>> {
    let last = program.and_then(|program| last_need(page, program));
    let mut session = Session::new(&page.path, &page.text(), program);
    let mut complaints = Vec::new();
    for part in &mut page.parts {
        let place = |line| format!("{}:{line}", page.path);
        match part {
            Part::Prose { line, text } => session.try_out(text).with_context(|| place(*line))?,
            Part::Block(block) => {
                let place = place(block.line);
                let actual = session.follow(block).with_context(|| place.clone())?;
                if actual != block.lines {
                    let [shown, actual] = [&block.lines, &actual].map(|lines| lines.join("\n"));
                    complaints.push(format!("{place} shows\n{shown}\nbut should show\n{actual}"));
                }
                block.lines = actual;
                if Some(block.line) == last {
                    break;
                }
            }
        }
    }
    Ok(complaints)
}

fn examples_hold(program: Option<&str>) {
    let rewrite = std::env::var("BOUNDCERT_MANUAL").is_ok_and(|value| value == "rewrite");
    // Two tests must not rewrite one page at once.
    static PEN: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _pen = rewrite.then(|| PEN.lock());
    let wanted = std::env::var("BOUNDCERT_PAGE").unwrap_or_default();
    let mut pages = Page::all();
    pages.retain(|page| program.is_none_or(|program| last_need(page, program).is_some()));
    assert!(!pages.is_empty(), "no example needs {program:?}: remove this test");
    pages.retain(|page| page.path.contains(&wanted));
    assert!(program.is_some() || !pages.is_empty(), "no page has `{wanted}` in its path");
    let faults = pages.par_iter_mut().map(|page| {
        let complaints = follow(page, program)?;
        if !complaints.is_empty() {
            let complaints = complaints.join("\n\n");
            ensure!(rewrite, "{complaints}\n(BOUNDCERT_MANUAL=rewrite mends the page)");
            std::fs::write(Path::new(common::ROOT).join(&page.path), page.text())?;
        }
        Ok(())
    });
    let faults: Vec<_> = faults.filter_map(Result::err).map(|fault| format!("{fault:#}")).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn every_example_prints_what_the_page_shows() {
    examples_hold(None);
}

macro_rules! examples_that_need {
    ($($test:ident: $program:literal),*) => {$(
        #[test]
        #[ignore = "needs the program that it is named for"]
        fn $test() {
            examples_hold(Some($program));
        }
    )*};
}

examples_that_need! {
    coq_examples: "coq",
    git_examples: "git",
    latex_examples: "latex",
    lean_examples: "lean",
    python_examples: "python",
    z3_examples: "z3"
}

#[test]
fn a_wrong_output_is_mended_but_a_failure_or_an_unmarked_block_is_never_accepted() {
    let text = "```yaml file=a.yaml\nkind: lp\n```\n\n```console\n$ cat a.yaml\nkind: game\n```\n";
    let mut page = Page::parse("page.md", text);
    assert!(follow(&mut page, None).unwrap()[0].starts_with("page.md:5 shows"));
    assert_eq!(page.text(), text.replace("game", "lp"));
    for (old, new, fault) in [
        ("cat", "boundcert check", "it exits with 2, not 0"),
        ("cat a.yaml", "cat a.yaml  # exits with 1", "it exits with 0, not 1"),
        ("cat", "coqc", "`coqc` is another program"),
        ("console", "console needs=cobol", "`needs` takes one of"),
        ("console", "sh", "is for Cargo's commands"),
        ("\n\n", "\n\nRun `boundcert check a.yaml`.\n", "page.md:5: check a.yaml: it exits with 2"),
        (" file=a.yaml", "", "nothing runs a block marked `yaml`"),
    ] {
        let found = follow(&mut Page::parse("page.md", &text.replace(old, new)), None).unwrap_err();
        assert!(format!("{found:#}").contains(fault), "{found:#}");
    }
}
