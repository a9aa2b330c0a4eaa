//! The steps that derive something: cuts, clauses, narrowed bounds and cutoffs.

use rand::Rng;

use crate::check::exact::{Rational, Vector, q};
use crate::check::program::{Interval, Program, Sense};
use crate::check::rules::cases::{self, Case};
use crate::solver::Status;
use crate::solver::clauses::tests::{by_clauses, by_enumeration, puzzle};
use crate::solver::mixed::Techniques;
use crate::solver::mixed::tests::{by_cuts, knapsacks};
use crate::solver::search::IntegerSolution;
use crate::solver::search::tests::{enumerate, program};
use crate::tests::{model, proved, rng, tampered};

fn sum(entries: &[(usize, i64, i64)]) -> Vector {
    entries.iter().map(|&(i, n, d)| (i, q(n, d))).collect()
}

fn form(entries: &[(usize, i64)]) -> Vec<(usize, Rational)> {
    entries.iter().map(|&(j, a)| (j, q(a, 1))).collect()
}

fn clause(literals: &[(usize, bool)], hints: &[usize]) -> Case {
    Case::Clause { literals: literals.to_vec(), hints: hints.to_vec() }
}

/// The bound, or the rule that rejects the tree.
fn outcome(text: &str, tree: &[Case]) -> String {
    let program = program(text);
    match cases::bound(&program, &program.objective, tree) {
        Ok(bound) => bound.map_or("empty".into(), |bound| bound.to_string()),
        Err(rejection) => rejection.rule().into(),
    }
}

const NONE: &[(usize, i64, i64)] = &[];

#[test]
fn a_cut_needs_both_sides_of_its_split() {
    // The optimum is 2, and the relaxation has 3/2.
    let text = "min: x + w; a: 2x + w >= 3; int x;";
    let tree = |least, down| {
        vec![
            Case::Derive { form: form(&[(0, 1), (1, 1)]), least: q(least, 1) },
            Case::Split { form: form(&[(0, 1)]), at: q(1, 1) },
            Case::Bound(sum(&[(0, down, 2)])),
            Case::Bound(sum(NONE)),
            Case::Bound(sum(&[(1, 1, 1)])),
        ]
    };
    assert_eq!(outcome(text, &tree(2, 2)), "2");
    assert_eq!(outcome(text, &tree(3, 2)), "not-derived");
    assert_eq!(outcome(text, &tree(2, 1)), "not-derived");
    assert_eq!(outcome(text, &tree(2, 2)[..4]), "tree-shape");
    assert_eq!(outcome("min: x + w; a: 2x + w >= 3;", &tree(2, 2)), "split-not-integer");
}

#[test]
fn a_derived_row_is_rounded_only_if_it_is_integral_and_cannot_prove_itself() {
    let tree = |row| {
        let derive = Case::Derive { form: form(&[(0, 1)]), least: q(2, 1) };
        [derive, Case::Bound(sum(&[(row, 1, 2)])), Case::Bound(sum(NONE))]
    };
    assert_eq!(outcome("min: x; a: 2x >= 3; int x;", &tree(0)), "2");
    assert_eq!(outcome("min: x; a: 2x >= 3;", &tree(0)), "not-derived");
    assert_eq!(outcome("min: x; a: 2x >= 3; int x;", &tree(1)), "unknown-name");
}

#[test]
fn what_one_branch_knows_is_forgotten_in_the_next() {
    let text = "max: 0x + y; a: y - 5x <= 0; x <= 1; y <= 5; int x, y;";
    let split = Case::Split { form: form(&[(0, 1)]), at: q(0, 1) };
    let (tighten, leaf) = (Case::Tighten(sum(&[(0, -1, 1)])), Case::Bound(sum(NONE)));
    assert_eq!(outcome(text, &[split.clone(), tighten, leaf.clone(), leaf.clone()]), "5");
    let derived =
        [Case::Derive { form: form(&[(1, -1)]), least: q(0, 1) }, Case::Bound(sum(&[(0, -1, 1)]))];
    let tree = |last| [&[split.clone()][..], &derived, &[leaf.clone(), last]].concat();
    assert_eq!(outcome(text, &tree(leaf.clone())), "5");
    assert_eq!(outcome(text, &tree(Case::Bound(sum(&[(2, -1, 1)])))), "unknown-name");
}

#[test]
fn tightening_rounds_only_integers_and_needs_every_bound() {
    let tree = |sign| [Case::Tighten(sum(&[(0, sign, 1)])), Case::Bound(sum(NONE))];
    assert_eq!(outcome("max: x + w; a: 2x + w <= 3; x <= 9; w <= 9; int x;", &tree(-1)), "10");
    assert_eq!(
        outcome("max: x + w; a: 2x + w <= 3; x <= 9; w <= 9; int x;", &tree(1)),
        "wrong-sign"
    );
    assert_eq!(outcome("max: x; a: 2x - w <= 3; x <= 9; int x;", &tree(-1)), "left-over");
    assert_eq!(outcome("min: x; a: 2x >= 3; x <= 9; int x;", &tree(1)), "2");
}

#[test]
fn a_cutoff_is_a_bound_and_never_a_contradiction() {
    let tree = [Case::Cutoff(q(1, 1)), Case::Empty(sum(&[(0, 1, 1), (1, -1, 1)]))];
    assert_eq!(outcome("min: x + y; a: x + y >= 3;", &tree), "1");
    assert_eq!(outcome("min: x + y; a: x + y >= 1;", &tree), "no-contradiction");
    let feasible = program("min: x + y; a: x + y >= 3;");
    assert_eq!(cases::refute(&feasible, &tree).unwrap_err().rule(), "gap");
    let tree = [Case::Cutoff(q(9, 1)), Case::Empty(sum(&[(0, -1, 1), (1, 1, 1)]))];
    assert_eq!(outcome("max: x + y + 5; a: x + y <= 3;", &tree), "9");
    assert_eq!(outcome("max: x + y + 5; a: x + y <= 4;", &tree), "no-contradiction");
}

#[test]
fn a_clause_needs_a_conflict_and_variables_that_are_0_or_1() {
    let text = |more: &str| format!("min: x; a: x + y >= 1; b: x - y >= 0; y <= 1; {more}");
    let tree = |hints| [clause(&[(0, true)], hints), Case::Bound(sum(NONE))];
    assert_eq!(outcome(&text("x <= 1; int x, y;"), &tree(&[0, 1])), "1");
    assert_eq!(outcome(&text("x <= 1; int x, y;"), &tree(&[0])), "no-conflict");
    assert_eq!(outcome(&text("x <= 1; int x, y;"), &tree(&[2])), "unknown-name");
    assert_eq!(outcome(&text("x <= 1; int y;"), &tree(&[0, 1])), "not-binary");
    let zero = [clause(&[(0, false)], &[0]), Case::Bound(sum(NONE))];
    assert_eq!(outcome("max: x; a: x + y <= 0; x <= 1; y <= 1; int x, y;", &zero), "0");
    assert_eq!(
        outcome("max: x; a: x + y <= 0; -1 <= x <= 1; y <= 1; int x, y;", &zero),
        "not-binary"
    );
    assert_eq!(outcome("max: x; a: x + y <= 0; x <= 2; y <= 1; int x, y;", &zero), "not-binary");
}

#[test]
fn a_step_cannot_use_a_comparison_that_is_not_asserted() {
    let yaml = "kind: lp\nvariables: {binary: [x, y]}\nconstraints: {c: x >= 1 or y >= 1}\nclaims: {some: x + y >= 1}";
    let model = model(yaml);
    let steps = [
        serde_json::json!({"tighten": {"atom c#2": "1"}}),
        serde_json::json!({"clause": {"ones": ["x"], "zeros": [], "hints": ["atom c#2"]}}),
    ];
    for step in steps {
        let cases = serde_json::json!({"cases": [step, {"bound": {}}]});
        assert_eq!(
            tampered(&proved(&model), |witness| witness["claims"]["some"] = cases),
            "not-asserted"
        );
    }
}

/// Changes one number of `program` or of `cases`, or drops a node.
fn damage(program: &mut Program, cases: &mut Vec<Case>, rng: &mut impl Rng) {
    let shift = q([-2, -1, 1, 2][rng.random_range(0..4)], 2);
    let [k, i, j] =
        [cases.len(), program.rows.len(), program.variables.len()].map(|n| rng.random_range(0..n));
    let Interval { lower, upper } = &mut program.rows[i].bounds;
    match (rng.random_range(0..5), &mut cases[k]) {
        (0, _) => lower.iter_mut().chain(upper).for_each(|end| *end += &shift * q(2, 1)),
        (1, _) => program.rows[i].bounds = Interval::FREE,
        (2, _) => program.variables[j]
            .bounds
            .upper
            .iter_mut()
            .for_each(|end| *end = q(1, 1).max(end.clone())),
        (3, _) => drop(cases.remove(k)),
        (
            _,
            Case::Derive { least: number, .. }
            | Case::Split { at: number, .. }
            | Case::Cutoff(number),
        ) => *number += shift,
        (_, Case::Clause { literals, .. }) if shift.is_positive() => literals[0].1 ^= true,
        (_, Case::Clause { literals, .. }) => drop(literals.pop()),
        (_, Case::Bound(y) | Case::Empty(y) | Case::Tighten(y)) => {
            *y = y.plus(&[(i, shift)].into_iter().collect())
        }
        (_, Case::Either(_)) => {}
    }
}

/// Whatever a damaged proof still proves must be true.
#[test]
fn no_derivation_proves_a_false_bound() {
    let (mut rng, mut accepted, mut rejected) = (rng(7), 0, 0);
    for round in 0..400 {
        let is_puzzle = round % 2 == 0;
        let good = if is_puzzle { puzzle(&mut rng, 7) } else { knapsacks(&mut rng) };
        let solution =
            if is_puzzle { Some(by_clauses(&good)) } else { by_cuts(&good, Techniques::ALL) };
        let Some(IntegerSolution::Optimal { cases, .. } | IntegerSolution::Infeasible { cases }) =
            solution
        else {
            continue;
        };
        for _ in 0..if is_puzzle { 8 } else { 3 } {
            let (mut program, mut cases) = (good.clone(), cases.clone());
            damage(&mut program, &mut cases, &mut rng);
            let Ok(bound) = cases::bound(&program, &program.objective, &cases) else {
                rejected += 1;
                continue;
            };
            let truth = if is_puzzle { by_enumeration(&program) } else { enumerate(&program) };
            let holds = match (truth, bound, program.objective.sense) {
                (Status::Infeasible, ..) => true,
                (Status::Optimal(value), Some(bound), Sense::Minimize) => bound <= value,
                (Status::Optimal(value), Some(bound), Sense::Maximize) => bound >= value,
                _ => false,
            };
            assert!(holds, "{program:?} {cases:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 300 && rejected > 300, "{accepted} {rejected}");
}
