//! The questions for an SMT solver.

use crate::common::{Folder, run};
use crate::outside;

/// z3 must answer each question of the file as the model's results do.
#[test]
#[ignore = "needs z3"]
fn z3_agrees_on_formulas_integers_and_optima() {
    let odd = "kind: lp\nvariables: {free: [x, y, and_], integer: [x]}\nminimize: abs(2 x - 3) + max(y, and_, 1/3)
constraints:\n  'a \"|row\\': x != 1 implies y >= 2\nclaims:\n  ') (exit)': y > 0 or x = 1\n  not so: x < 2";
    let folder = Folder::with(&[("odd.yaml", odd)]);
    let odd = folder.path("odd.yaml").display().to_string();
    for (path, answers) in [
        ("models/square/lemmas.yaml", "sat unsat unsat unsat unsat unsat unsat"),
        ("models/lp/constructor.yaml", "sat sat unsat"),
        ("models/lp/infeasible.yaml", "unsat"),
        (&odd, "sat sat unsat unsat sat"),
    ] {
        folder.write("ask.smt2", run(&["export", path, "--to", "smtlib"]).exits(0).stdout);
        let (success, printed) = outside("z3", &["ask.smt2"], &folder);
        let said = Vec::from_iter(printed.lines().filter(|line| !line.contains("sat if ")));
        assert!(success && said.join(" ") == answers, "{path}: {printed}");
    }
    let results = &run(&["check", &odd, "--json"]).json()["models"][0]["results"];
    assert_eq!(
        [&results["value"], &results[") (exit)"], &results["not so"]],
        ["4/3", "true", "false"]
    );
}
