//! Formulas, curves and one-sided witnesses of kind `lp`, in all three targets.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::compiled::Compiled;
use crate::{Coq, Lean, Python, Target, data};

/// Each with the number of its theorems.
pub(crate) const FURTHER_DATA: [(&str, usize); 4] =
    [("formulas.yaml", 6), ("open-ended.yaml", 1), ("curve.yaml", 6), ("one-sided.yaml", 1)];

/// The least value is 2, since x cannot be 1.
const GAP: &str = "
kind: lp
variables: {free: [x]}
minimize: x
constraints: {low: x >= 1, gap: x <= 0 or x >= 2}";

impl Target {
    fn checks_formulas_and_curves(self) {
        let [formulas, _, curve] = [0, 1, 2].map(|k| {
            let (file, theorems) = FURTHER_DATA[k];
            Compiled::new(self, &self.export(&data(file)), theorems)
        });
        let wider_option = [
            &[("x <= 0", "x <= 1"), ("AtMost [T 1 2] 0", "AtMost [T 1 2] 1")][..],
            &[("x ≤ 0", "x ≤ 1"), ("AtMost [T (P 1 1) 1] (P 0 1)", "AtMost [T (P 1 1) 1] (P 1 1)")],
            &[(r#""<=", "0""#, r#""<=", "1""#)],
        ];
        let third_option = [
            &[
                ("x >= 2)", "x >= 2 \\/ True)"),
                ("(AtLeast [T 1 2] 2)]", "(Disj (AtLeast [T 1 2] 2) Always)]"),
            ][..],
            &[("x ≥ 2)", "x ≥ 2 ∨ True)")],
            &[("Or(\n", "Or(And(),\n")],
        ];
        formulas.rejects_each(&self.export_text("gap.yaml", GAP), &[wider_option, third_option]);
        let longer_piece = [
            &[("wanted <= 2 ", "wanted <= 3 "), (" 4 0 2)", " 4 0 3)")][..],
            &[("wanted ≤ 2 ", "wanted ≤ 3 "), ("(P 0 1) (P 2 1)\n", "(P 0 1) (P 3 1)\n")],
            &[(r#""t": "2""#, r#""t": "3""#)],
        ];
        curve.rejects_each(&self.export(&data("curve.yaml")), &[longer_piece]);
    }
}

#[test]
#[ignore = "needs coqc"]
fn coq_checks_formulas_and_curves() {
    Coq.checks_formulas_and_curves();
}

#[test]
#[ignore = "needs lean"]
fn lean_checks_formulas_and_curves() {
    Lean.accepts_data(&FURTHER_DATA[3..]);
    Lean.checks_formulas_and_curves();
}

#[test]
#[ignore = "needs python3"]
fn python_checks_formulas_and_curves() {
    Python.accepts_data(&FURTHER_DATA[3..]);
    Python.checks_formulas_and_curves();
}

fn random_formula(rng: &mut impl Rng, depth: usize) -> String {
    if depth == 0 {
        let mut term = |x| format!("({}/2) {x}", rng.random_range(-3..4));
        let form = format!("{} + {} + z", term("x"), term("y"));
        let form = if rng.random_ratio(1, 4) { format!("abs({form}) + max(x, y)") } else { form };
        let how = ["<", "<=", ">", ">=", "=", "!="].choose(rng).unwrap();
        return format!("{form} {how} {}/3", rng.random_range(-6..7));
    }
    let link = ["and", "or", "or", "implies"].choose(rng).unwrap();
    format!("({} {link} {})", random_formula(rng, depth - 1), random_formula(rng, depth - 1))
}

/// All targets number the facts alike, so the quickest checker tests that count.
#[test]
#[ignore = "needs python3"]
fn python_accepts_random_formulas() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    let mut seen = [0; 3];
    for round in 0..24 {
        let [a, b] = [(); 2].map(|()| random_formula(&mut rng, 2));
        let integers = ["x, y, z", "x, z", ""][round % 3];
        let model = format!(
            "kind: lp\nvariables: {{free: [x, y, z], integer: [{integers}]}}\nconstraints:\n  \
             box: abs(x) <= 3 and abs(y) <= 3 and abs(z) <= 3\n  a: {a}\n  b: {b}\n\
             claims:\n  again: {b} and {a}"
        );
        let text = Python.export_text("model.yaml", &model);
        Python.accepts(&model, &text);
        for (count, mark) in seen.iter_mut().zip([" Split({", " Either(", "max#1"]) {
            *count += usize::from(text.contains(mark));
        }
    }
    assert!(seen.iter().all(|&count| count > 3), "{seen:?}");
}
