//! Cuts, clauses, narrowed bounds and cutoffs, in all three targets.

use rand::{Rng, SeedableRng};
use serde_json::json;

use crate::common::Folder;
use crate::compiled::Compiled;
use crate::{Coq, Lean, Python, Target};

/// At most one of a, b and c is 1, and y ≤ n ≤ 1.
const TRIANGLE: &str = "
kind: lp
variables: {binary: [a, b, c], nonnegative: [n, y], integer: [n]}
maximize: a + b + c + y
constraints: {ab: a + b <= 1, bc: b + c <= 1, ac: a + c <= 1, half: 2 n <= 3, link: y <= n}";

impl Target {
    /// The export of a certificate that takes every sort of step, whatever the prover would find.
    pub(crate) fn export_of_every_step(self) -> String {
        let folder = Folder::with(&[("models/triangle.yaml", TRIANGLE)]);
        folder.run(&["prove", "models/triangle.yaml"]).exits(0);
        let stored = std::fs::read_to_string(folder.path("proofs/triangle.json")).unwrap();
        let mut certificate: serde_json::Value = serde_json::from_str(&stored).unwrap();
        certificate["witness"] = json!({"primal": {"a": "1", "n": "1", "y": "1"}, "cases": [
            {"cutoff": "2"},
            {"clause": {"ones": [], "zeros": ["a", "b"], "hints": ["row ab"]}},
            {"derive": {"form": {"a": "-1", "b": "-1", "c": "-1"}, "least": "-1"}},
            {"bound": {"fact 2": "1/2", "row bc": "-1/2", "row ac": "-1/2"}},
            {"tighten": {"row half": "-1"}},
            {"derive": {"form": {"y": "-1"}, "least": "-1"}},
            {"bound": {"row link": "-1"}},
            {"clause": {"ones": ["c"], "zeros": ["a", "a", "b"], "hints": ["fact 2"]}},
            {"bound": {"fact 3": "-1"}},
        ]});
        folder.write("proofs/triangle.json", certificate.to_string());
        folder.run(&["verify", "models/triangle.yaml"]).exits(0);
        folder.run(&["export", "models/triangle.yaml", "--to", self.name()]).exits(0).stdout
    }

    fn checks_cuts_and_clauses(self) {
        let text = self.export_of_every_step();
        let wrong_hint = [
            &[("Clause [] [4; 5] [1]", "Clause [] [4; 5] [2]")][..],
            &[("Clause [] [3, 4] [1]", "Clause [] [3, 4] [2]")],
            &[(r#"["a", "b"], ["ab"]"#, r#"["a", "b"], ["bc"]"#)],
        ];
        let shorter_clause = [
            &[("Clause [] [4; 5] [1]", "Clause [] [4] [1]")][..],
            &[("Clause [] [3, 4] [1]", "Clause [] [3] [1]")],
            &[(r#"["a", "b"], ["ab"]"#, r#"["a"], ["ab"]"#)],
        ];
        let deeper_cut = [
            &[("T (-1) 6] (-2)", "T (-1) 6] (-1)")][..],
            &[("T (M 1 1) 5] (-2)", "T (M 1 1) 5] (-1)")],
            &[(r#""c": "-1"}, -2)"#, r#""c": "-1"}, -1)"#)],
        ];
        let more_room = [
            &[("2 * n <= 3", "2 * n <= 4"), ("[T 2 2] 3", "[T 2 2] 4")][..],
            &[("2 * n ≤ 3", "2 * n ≤ 4"), ("1] (P 3 1)", "1] (P 4 1)")],
            &[(r#""<=", "3""#, r#""<=", "4""#)],
        ];
        let changes = [wrong_hint, shorter_clause, deeper_cut, more_room];
        Compiled::new(self, &text, 2).rejects_each(&text, &changes);
    }
}

#[test]
#[ignore = "needs coqc"]
fn coq_checks_cuts_and_clauses() {
    Coq.checks_cuts_and_clauses();
}

#[test]
#[ignore = "needs lean"]
fn lean_checks_cuts_and_clauses() {
    Lean.checks_cuts_and_clauses();
}

#[test]
#[ignore = "needs python3"]
fn python_checks_cuts_and_clauses() {
    Python.checks_cuts_and_clauses();
}

/// Twenty variables in four rows. Some are not 0/1 from round 1 on, and some not whole from round 2.
fn random_program(rng: &mut impl Rng, round: usize) -> String {
    let mut form = || {
        let terms = (1..=20).map(|j| format!("({}) x[{j}]", rng.random_range(-4..20)));
        Vec::from_iter(terms).join(" + ")
    };
    let (whole, most) = [(20, 1), (20, 3), (15, 2)][round % 3];
    let objective = ["maximize: 1/3 + ", "minimize: -1/2 * "][round / 3 % 2];
    format!(
        "kind: lp\nvariables:\n  nonnegative: ['x[j] for j in 1..20']\n  \
         integer: ['x[j] for j in 1..{whole}']\n{objective}({})\nconstraints:\n  \
         most[j] for j in 1..20: x[j] <= {most}\n  a: {} <= 45\n  b: 20 <= {} <= 41\n  \
         c: {} <= 50\n  d: x[1] + x[2] + x[3] = 1",
        form(),
        form(),
        form(),
        form()
    )
}

/// All targets number the facts alike, so the quickest checker tests that count.
#[test]
#[ignore = "needs python3"]
fn python_accepts_the_provers_cuts() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    let mut all = String::new();
    for round in 0..6 {
        let model = random_program(&mut rng, round);
        let text = Python.export_text("model.yaml", &model);
        Python.accepts(&model, &text);
        all += &text;
    }
    assert!(all.matches("\n    Split(").count() > 50);
}

#[test]
#[ignore = "needs python3"]
fn python_rounds_a_form_without_variables_as_the_checker_does() {
    let model = "kind: lp\nvariables: {binary: [x]}\nminimize: 0\nconstraints: {r: x >= 0}";
    let witness = r#"{"primal": {}, "dual": {"r": "1/2"}}"#;
    let folder = Folder::with(&[("a.yaml", model), ("w.json", witness)]);
    folder.run(&["prove", "a.yaml", "--witness", "w.json"]).exits(0);
    let script = folder.run(&["export", "a.yaml", "--to", "python"]).exits(0).stdout;
    assert_eq!(Python.accepts("a.yaml", &script), 2);
}

#[test]
#[ignore = "needs python3"]
fn python_checks_a_point_and_a_bound_that_do_not_meet() {
    let script = Python.export("tests/frozen/format-1-additions/models/lp-partial.yaml");
    assert_eq!(Python.accepts("lp-partial", &script), 2);
}
