//! Programs for every n, in Coq.

use crate::common::{Folder, run, shipped};
use crate::compiled::Compiled;
use crate::{Coq, data};

const STAIRCASE: &str = "models/for-all/staircase.yaml";

/// It has no witness, and the algebra has no harmonic sums.
const HARMONIC: &str = "
kind: lp
params: {n: 3}
for_all: n in 1..6
variables: {free: ['x[i] for i in 1..n']}
maximize: sum(x[i] for i in 1..n)
constraints:
  r[i] for i in 1..n: 1/i = x[i]
expect: {value: sum(1/j for j in 1..n)}";

fn changed(path: &str, old: &str, new: &str) -> String {
    assert!(shipped(path).contains(old), "no `{old}` in {path}");
    shipped(path).replace(old, new)
}

/// It has the rules for single values, and those for all later ones.
fn rules() -> Compiled {
    Compiled::new(Coq, &Coq.export(&data("every-n.yaml")), 2)
}

#[test]
fn the_theorems_begin_with_the_parameter_and_keep_the_families() {
    let text = Coq.export(STAIRCASE);
    for expected in [
        "(forall i : Z, (1 <= i <= n)%Z -> sum 1 i (fun j => x j) >= i ^ 2) /\\",
        "forall n : Z, (1 <= n)%Z -> forall (x : Z -> Q),\n  feasible n x -> objective n x >= n ^ 2.",
        "forall n : Z, (1 <= n)%Z -> exists (x : Z -> Q),\n  feasible n x /\\ objective n x == n ^ 2.",
    ] {
        assert!(text.contains(expected), "no `{expected}` in:\n{text}");
    }
    assert!(!text.contains("Module Instances"));
    let finite = Coq.export_text("model.yaml", HARMONIC);
    assert!(
        finite.contains("forall n : Z, (1 <= n <= 6)%Z ->") && !finite.contains("Module EveryN")
    );
}

#[test]
fn what_is_outside_the_fragment_is_refused_with_its_place() {
    let game = "kind: matrix-game\nparams: {n: 2}\nfor_all: n in 1..3\npayoffs: [[n, 0], [0, 1]]";
    let whole = "n']}";
    for (model, why) in [
        (game.to_owned(), "its kind is not `lp`"),
        (HARMONIC.replace("1/i", "max(1/i, 0)"), "model.yaml:8:"),
        (HARMONIC.replace("1/i = x[i]", "0 <= x[i] <= 1/i"), "a single comparison"),
        (
            HARMONIC
                .replace("1/i", "i")
                .replace("1/j", "j")
                .replace(whole, "n'], integer: ['x[1]']}"),
            "integer variables",
        ),
        (format!("{HARMONIC}\nclaims: {{first: 'x[1] = 1'}}"), "more than variables, rows"),
        (
            HARMONIC.replace("1/i =", "1/i <=").replace("expect", "#"),
            "at n = 1 there is no optimum",
        ),
    ] {
        let refusal =
            Folder::with(&[("model.yaml", &model)]).run(&["export", "model.yaml", "--to", "coq"]);
        refusal.exits(2).says("not supported").says(why).says("`-p n=…` exports one instance");
    }
    run(&["export", STAIRCASE, "--to", "lean"]).exits(2).says("not supported for `for_all`");
}

#[test]
#[ignore = "needs coqc"]
fn coq_checks_programs_for_every_n() {
    let rules = rules();
    rules.accepts("the staircase", &Coq.export(STAIRCASE));
    rules.rejects(
        &Coq.export(STAIRCASE),
        &[
            // A better constant, in the statement alone and then in the data too.
            &[("x >= n ^ 2.", "x >= n ^ 3.")],
            &[
                ("x >= n ^ 2.", "x >= n ^ 3."),
                (
                    "AtLeast (Pow (Whole TheN) (Literal 2))",
                    "AtLeast (Pow (Whole TheN) (Literal 3))",
                ),
            ],
            // A wider range, and another multiplier.
            &[("(1 <= n)%Z", "(-1 <= n)%Z"), ("by_multipliers 1 ", "by_multipliers (-1) ")],
            &[("(Quotient [1]%N [1]%N)", "(Quotient [2]%N [1]%N)")],
        ],
    );
    let finite = Coq.export_text("model.yaml", HARMONIC);
    rules.accepts("a finite range", &finite);
    rules.rejects(
        &finite,
        &[&[("1 # 6", "1 # 5")], &[("<= 6)%Z", "<= 7)%Z"), ("range 1 6", "range 1 7")]],
    );
}

/// Not in `.ci/run`: `cargo test --test exports whole_fragment -- --ignored`.
#[test]
#[ignore = "needs coqc, and half a minute"]
fn whole_fragment_of_the_algebra_closes() {
    let row = |difference: &str| {
        let row = format!(
            "constraints:\n  more[i, j] for i in 1..n, j in 1..n: x[1] >= 1 - ({difference})\n"
        );
        changed(STAIRCASE, "constraints:\n", &row)
    };
    let without = |part, expect| changed(STAIRCASE, part, "").replace("value: n^2", expect);
    let rules = rules();
    for name in ["balance", "greedy", "ranking", "ski-rental"] {
        rules.accepts(name, &Coq.export(&format!("models/for-all/{name}.yaml")));
    }
    for model in [
        row("(i - j)^2"),
        row("(i + j - n) (i + j - n - 1)"),
        row("5^i - 4^i"),
        row("2^n - n"),
        row("1/2 - (n/(n + 1))^n"),
        row("if 2 i > n or not j = 3 then 1 else i/2"),
        without("  primal:\n    x[i] for i in 1..n: 2 i - 1\n", "value: '>= 2 n - 1'"),
        without("  dual:\n    height[n]: 1\n", "value: '<= n^3'"),
        changed(STAIRCASE, "value: n^2", "value: n..n^3"),
        changed(STAIRCASE, "expect: {value: n^2}", ""),
        changed(STAIRCASE, "n^2}", "sum(2 j - 1 for j in 3..n) + (if n = 1 then 1 else 4)}"),
        changed(&data("every-n.yaml"), "n >= 2", "n in {5, 2, 3}"),
        HARMONIC.replace("expect", "#"),
    ] {
        rules.accepts(&model, &Coq.export_text("model.yaml", &model));
    }
}
