//! Solves the problems listed in each `expected.tsv` under the folder that `BOUNDCERT_LP_DIR`
//! names. After a heading, each line holds a file, its status or `refuse`, and its value if known.
#![cfg(feature = "prover")]

mod common;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

/// Problems in files up to this size take a few seconds at most.
const QUICK_BYTES: u64 = 200_000;

struct Problem {
    path: PathBuf,
    status: String,
    value: String,
}

fn problems() -> Vec<Problem> {
    let folder = std::env::var_os("BOUNDCERT_LP_DIR").expect("set BOUNDCERT_LP_DIR to a folder");
    let mut problems = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let table = entry.unwrap().into_path();
        if table.ends_with("expected.tsv") {
            let text = std::fs::read_to_string(&table).unwrap();
            problems.extend(text.lines().skip(1).filter(|line| !line.is_empty()).map(|line| {
                let mut fields = line.split('\t');
                let [file, status, value] =
                    [(); 3].map(|()| fields.next().unwrap_or("").to_owned());
                Problem { path: table.with_file_name(file), status, value }
            }));
        }
    }
    problems
}

/// What went wrong, if anything.
fn fault(problem: &Problem) -> Option<String> {
    let Problem { path, status, value } = problem;
    let arguments = ["solve", path.to_str().unwrap(), "--json"];
    let output = common::run_in(Path::new("."), &arguments, "");
    let refused = status == "refuse";
    if output.code != if refused { 2 } else { 0 } {
        return Some(format!("{}: exit {}: {}", path.display(), output.code, output.stderr));
    }
    let answer = (!refused).then(|| output.json())?;
    let value_agrees = value.is_empty() || answer["value"] == *value;
    let right = answer["status"] == *status && value_agrees && answer["verified"] == true;
    let [status, value, verified] = ["status", "value", "verified"].map(|key| &answer[key]);
    (!right).then(|| format!("{}: {status}, value {value}, verified {verified}", path.display()))
}

fn assert_solved(problems: &[Problem]) {
    assert!(!problems.is_empty(), "no problem is listed under BOUNDCERT_LP_DIR");
    let faults: Vec<_> = problems.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of {}:\n{}", faults.len(), problems.len(), faults.join("\n"));
}

#[test]
#[ignore = "needs BOUNDCERT_LP_DIR"]
fn quick_problems_get_their_verified_answers() {
    let mut problems = problems();
    problems.retain(|problem| problem.path.metadata().unwrap().len() <= QUICK_BYTES);
    assert_solved(&problems);
}

#[test]
#[ignore = "needs BOUNDCERT_LP_DIR"]
fn all_problems_get_their_verified_answers() {
    assert_solved(&problems());
}
