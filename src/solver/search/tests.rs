//! Branch and bound, the case-split rule and conflicts, against enumeration.

use std::path::Path;

use rand::Rng;

use super::*;
use crate::check::exact::{Rational, q};
use crate::check::program::{Interval, Row, Sense, Terms};
use crate::solver::Status;
use crate::solver::oracle::{brute_force, random_program};
use crate::tests::rng;

/// The program that `text` states in either LP dialect.
pub(crate) fn program(text: &str) -> Program {
    crate::check::formats::parse(Path::new("test.lp"), text, None).unwrap().program
}

/// What the checker makes of the search's answer.
pub(crate) fn verified(program: &Program) -> Status {
    checked(program, &integer(program, &Effort::default()).unwrap())
}

pub(crate) fn checked(program: &Program, solution: &IntegerSolution) -> Status {
    let objective = &program.objective;
    match solution.clone() {
        IntegerSolution::Optimal { point, cases } => {
            let value = linear::feasible(program, objective, &point).unwrap();
            assert_eq!(
                cases::bound(program, objective, &cases),
                Ok(Some(value.clone())),
                "{program:?}"
            );
            Status::Optimal(value)
        }
        IntegerSolution::Infeasible { cases } => {
            assert_eq!(cases::bound(program, objective, &cases), Ok(None), "{program:?}");
            Status::Infeasible
        }
        IntegerSolution::Unbounded { point, ray } => {
            crate::solver::status(program, &Solution::Unbounded { point, ray }).unwrap()
        }
    }
}

/// A small program whose integer variables lie within ±3.
pub(crate) fn boxed_program(rng: &mut impl Rng) -> Program {
    let mut program = random_program(rng, 3, 3);
    for variable in &mut program.variables {
        variable.integer = rng.random_bool(0.8);
        if variable.integer {
            let [lower, upper] = [-6..=1, 0..=6].map(|range| q(rng.random_range(range), 2));
            variable.bounds = Interval::between(lower, upper);
        }
    }
    program
}

/// The status of a [`boxed_program`], from all values of its integer variables.
pub(crate) fn enumerate(program: &Program) -> Status {
    let Some(j) = program.variables.iter().position(|variable| variable.integer) else {
        return brute_force(program);
    };
    let Interval { lower, upper } = &program.variables[j].bounds;
    let values = (-3..=3).map(|value| Some(q(value, 1))).filter(|v| lower <= v && v <= upper);
    values.flatten().fold(Status::Infeasible, |best, value| {
        let mut fixed = program.clone();
        let substitute = |terms: &mut Terms| {
            let part =
                terms.iter().filter(|(k, _)| *k == j).map(|(_, a)| a * &value).sum::<Rational>();
            terms.retain(|(k, _)| *k != j);
            terms.iter_mut().for_each(|(k, _)| *k -= usize::from(*k > j));
            part
        };
        fixed.variables.remove(j);
        fixed.objective.constant += substitute(&mut fixed.objective.terms);
        for Row { terms, bounds, .. } in &mut fixed.rows {
            let part = substitute(terms);
            bounds.lower.iter_mut().chain(&mut bounds.upper).for_each(|end| *end -= &part);
        }
        match (best, enumerate(&fixed), program.objective.sense) {
            (Status::Optimal(a), Status::Optimal(b), Sense::Minimize) => Status::Optimal(a.min(b)),
            (Status::Optimal(a), Status::Optimal(b), Sense::Maximize) => Status::Optimal(a.max(b)),
            (Status::Infeasible, other, _) | (other, Status::Infeasible, _) => other,
            _ => Status::Unbounded,
        }
    })
}

#[test]
fn the_search_agrees_with_enumeration() {
    let mut rng = rng(1);
    for _ in 0..1500 {
        let program = boxed_program(&mut rng);
        assert_eq!(verified(&program), enumerate(&program), "{program:?}");
    }
}

#[test]
fn the_search_ends_when_integer_variables_have_no_bounds() {
    let (mut rng, mut seen) = (rng(2), [0; 3]);
    for _ in 0..3000 {
        let mut program = random_program(&mut rng, 5, 4);
        for variable in &mut program.variables {
            variable.integer = rng.random_bool(0.8);
            if rng.random() {
                variable.bounds = Interval::FREE;
            }
        }
        if rng.random() && !program.rows.is_empty() {
            program.objective.terms = program.rows[0].terms.clone();
        }
        seen[match verified(&program) {
            Status::Optimal(_) => 0,
            Status::Infeasible => 1,
            Status::Unbounded => 2,
        }] += 1;
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn programs_that_defeat_splits_on_variables_are_settled() {
    let optimal = |value| Status::Optimal(q(value, 1));
    for (text, status) in [
        ("min: ; c: 2x - 2y = 1; free x, y; int x, y;", Status::Infeasible),
        ("max: x; c: 2x - 2y = 1; int x, y;", Status::Infeasible),
        ("max: x; c: 1 <= 3x - 3y <= 2; x <= 1e9; y <= 1e9; int x, y;", Status::Infeasible),
        ("min: x; a: x = 2y; b: x = 2z + 1; int x, y, z;", Status::Infeasible),
        ("min: x; a: x = 2y; b: x = 2z + 1; x <= 1e9; int x, y, z;", Status::Infeasible),
        ("max: x; a: x - y + t = 0.5; -0.25 <= t <= 0.25; int x, y;", Status::Infeasible),
        ("min: x; a: x = 101y + 7; b: x = 103z + 5; int x, y, z;", optimal(108)),
        ("max: x; a: 1000003x - 999983y = 1; int x, y;", Status::Unbounded),
        ("min: t; a: t >= 2x - 2y - 1; b: t >= 1 - 2x + 2y; free x, y; int x, y;", optimal(1)),
    ] {
        assert_eq!(verified(&program(text)), status, "{text}");
    }
}

fn binaries(n: usize, sense: Sense, costs: &[i64]) -> Program {
    let mut program = Program::default();
    for j in 0..n {
        program.add_variable(format!("x{j}"), Interval::between(q(0, 1), q(1, 1)));
        program.variables[j].integer = true;
    }
    program.set_objective(sense, costs.iter().map(|c| q(*c, 1)).enumerate().collect());
    program
}

#[test]
fn a_knapsack_agrees_with_dynamic_programming() {
    let (mut rng, n, capacity) = (rng(3), 50, 1200);
    let weights: Vec<usize> = (0..n).map(|_| rng.random_range(10..100)).collect();
    let values: Vec<i64> =
        weights.iter().map(|w| 2 * (*w as i64 + rng.random_range(0..20))).collect();
    let mut best = vec![0; capacity + 1];
    for (weight, value) in weights.iter().zip(&values) {
        (*weight..=capacity).rev().for_each(|c| best[c] = best[c].max(best[c - weight] + value));
    }
    let mut program = binaries(n, Sense::Maximize, &values);
    let terms = weights.iter().map(|w| Rational::from(*w)).enumerate().collect();
    program.add_row("weight", terms, Interval::at_most(capacity.into()));
    assert_eq!(verified(&program), Status::Optimal(best[capacity].into()));
}

/// The domination number of the 6 × 6 queen graph.
#[test]
fn three_queens_cover_a_board_of_six() {
    let mut program = binaries(36, Sense::Minimize, &[1; 36]);
    for a in 0..36usize {
        let apart = |b: usize| ((a / 6).abs_diff(b / 6), (a % 6).abs_diff(b % 6));
        let sees = (0..36).filter(|&b| matches!(apart(b), (r, c) if r == 0 || c == 0 || r == c));
        program.add_row(
            a.to_string(),
            sees.map(|b| (b, q(1, 1))).collect(),
            Interval::at_least(q(1, 1)),
        );
    }
    assert_eq!(verified(&program), Status::Optimal(q(3, 1)));
}

#[test]
fn idle_integers_without_bounds_do_not_keep_an_equation_from_being_refuted() {
    let names = Vec::from_iter((0..45).map(|j| format!("x{j}")));
    let rows =
        "a: 19x1 + 19x2 + 18x3 + 15x4 + 18x5 + 15x6 = 41; b: 8x7 + 15x8 + 5x9 + 6x10 + 3x5 = 138;";
    let text = format!("min: {}; {rows} int {};", names.join(" + "), names.join(", "));
    assert_eq!(verified(&program(&text)), Status::Infeasible);
}

#[test]
fn the_time_limit_stops_a_search() {
    let limit = Some((std::time::Instant::now(), std::time::Duration::ZERO));
    let stopped =
        integer(&program("max: x; c: 2x <= 1; int x;"), &Effort { limit, ..Effort::default() });
    assert!(stopped.unwrap_err().to_string().contains("time limit"));
}

fn multipliers(entries: &[(usize, Rational)]) -> Vector {
    entries.iter().cloned().collect()
}

fn split(j: usize, at: Rational) -> Case {
    Case::Split { form: vec![(j, q(1, 1))], at }
}

#[test]
fn each_tampering_with_a_tree_is_rejected_for_its_own_reason() {
    let model = program("max: x + y; a: 2x <= 3; b: y <= 0.25; int x;");
    let good = vec![
        split(0, q(1, 1)),
        Case::Bound(multipliers(&[(1, q(1, 1)), (2, q(1, 1))])),
        Case::Empty(multipliers(&[(0, q(-1, 2)), (2, q(1, 1))])),
    ];
    let check = |model: &Program, cases: &[Case]| cases::bound(model, &model.objective, cases);
    assert_eq!(check(&model, &good), Ok(Some(q(5, 4))));
    type Tamper = fn(&mut Program, &mut Vec<Case>);
    let tamperings: [(Tamper, &str); 11] = [
        (|_, c| c[0] = split(0, q(3, 4)), "split-not-integer"),
        (|m, _| m.variables[0].integer = false, "split-not-integer"),
        (|_, c| c[0] = split(7, q(1, 1)), "split-not-integer"),
        (|_, c| c[0] = Case::Split { form: vec![(0, q(1, 2))], at: q(0, 1) }, "split-not-integer"),
        (|_, c| c.truncate(2), "tree-shape"),
        (|_, c| c.clear(), "tree-shape"),
        (|_, c| c.push(c[1].clone()), "tree-shape"),
        (|_, c| c[2] = c[1].clone(), "wrong-sign"),
        (|_, c| c[1] = Case::Bound(multipliers(&[(3, q(1, 1))])), "unknown-name"),
        (|_, c| c[1] = Case::Bound(multipliers(&[(2, q(1, 1))])), "left-over"),
        (|_, c| c[0] = split(0, q(0, 1)), "no-contradiction"),
    ];
    for (number, (tamper, rule)) in tamperings.into_iter().enumerate() {
        let (mut model, mut cases) = (model.clone(), good.clone());
        tamper(&mut model, &mut cases);
        assert_eq!(check(&model, &cases).unwrap_err().rule(), rule, "tampering {number}");
    }
}

#[test]
fn only_an_integral_objective_is_rounded() {
    for (text, y, expected) in [
        ("max: x + 0.25; a: 2x <= 3; int x;", q(1, 2), q(5, 4)),
        ("min: x + 0.25; a: 2x >= 3; int x;", q(1, 2), q(9, 4)),
        ("max: x; a: 2x <= 3;", q(1, 2), q(3, 2)),
        ("max: 0.5x; a: 2x <= 3; int x;", q(1, 4), q(3, 4)),
    ] {
        let (model, leaf) = (program(text), Case::Bound(multipliers(&[(0, y)])));
        assert_eq!(cases::bound(&model, &model.objective, &[leaf]), Ok(Some(expected)), "{text}");
    }
}

/// A proof for one program is offered for a changed one. Whatever it still proves must be true.
#[test]
fn no_tree_proves_a_false_bound() {
    let (mut rng, mut accepted) = (rng(4), 0);
    for _ in 0..2500 {
        let mut program = boxed_program(&mut rng);
        let (IntegerSolution::Optimal { mut cases, .. }
        | IntegerSolution::Infeasible { mut cases }) =
            integer(&program, &Effort::default()).unwrap()
        else {
            continue;
        };
        let (k, shift) = (rng.random_range(0..cases.len()), q(rng.random_range(-2..=2), 2));
        let (variable, row) = (program.variables.first_mut(), program.rows.first_mut());
        match (rng.random_range(0..4), &mut cases[k], variable, row) {
            (0, Case::Split { at, .. }, ..) => *at += shift,
            (1, _, Some(variable), _) => variable.integer = false,
            (2, _, _, Some(row)) => row.bounds.upper.iter_mut().for_each(|end| *end += &shift),
            _ => program.objective.terms.iter_mut().for_each(|(_, c)| *c += q(1, 7)),
        }
        let Ok(bound) = cases::bound(&program, &program.objective, &cases) else { continue };
        accepted += 1;
        let holds = match (enumerate(&program), bound, program.objective.sense) {
            (Status::Infeasible, ..) => true,
            (Status::Optimal(value), Some(bound), Sense::Minimize) => bound <= value,
            (Status::Optimal(value), Some(bound), Sense::Maximize) => bound >= value,
            _ => false,
        };
        assert!(holds, "{program:?} {cases:?}");
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn conflicts_are_irreducible() {
    let (mut rng, mut larger) = (rng(5), 0);
    for round in 0..1500 {
        let mut program =
            if round % 2 == 0 { boxed_program(&mut rng) } else { random_program(&mut rng, 3, 7) };
        program.objective = Objective::default();
        let conflicts = |rows: &[usize]| {
            let rows = rows.iter().map(|i| program.rows[*i].clone()).collect();
            enumerate(&Program { rows, ..program.clone() }) == Status::Infeasible
        };
        let Ok(rows) = iis(&program, &Effort::default()) else {
            assert_ne!(enumerate(&program), Status::Infeasible, "{program:?}");
            continue;
        };
        assert!(conflicts(&rows), "{program:?}");
        for k in 0..rows.len() {
            assert!(!conflicts(&[&rows[..k], &rows[k + 1..]].concat()), "{program:?}");
        }
        larger += usize::from(rows.len() > 1);
    }
    assert!(larger > 50, "{larger}");
}
