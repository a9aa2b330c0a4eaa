//! The search in doubles against enumeration, with each technique on and off.

use rand::Rng;

use super::{Techniques, solve};
use crate::check::exact::{Rational, q};
use crate::check::program::{Interval, Program, Sense};
use crate::check::rules::cases::Case;
use crate::solver::search::IntegerSolution;
use crate::solver::search::tests::{boxed_program, checked, enumerate, program};
use crate::solver::{Effort, Solution, Status, solve_from};
use crate::tests::rng;

/// The answer of this search alone, if the relaxation has an optimum.
pub(crate) fn by_cuts(program: &Program, techniques: Techniques) -> Option<IntegerSolution> {
    let effort = Effort::default();
    let (Solution::Optimal { dual, .. }, basis) = solve_from(program, None, &effort).unwrap()
    else {
        return None;
    };
    solve(program, (&dual, &basis), (techniques, usize::MAX), &effort).unwrap()
}

/// Bit k of `mask` turns on the k-th technique.
fn techniques(mask: usize) -> Techniques {
    let [propagation, clipping, trials, heuristics, gomory, rounding, covers, halves, cliques] =
        std::array::from_fn(|k| mask >> k & 1 == 1);
    Techniques {
        propagation,
        clipping,
        trials,
        heuristics,
        gomory,
        rounding,
        covers,
        halves,
        cliques,
    }
}

/// Up to seven integers of a few values, and some continuous variables that each depend on one of them.
pub(crate) fn knapsacks(rng: &mut impl Rng) -> Program {
    let mut program = Program::default();
    let (integers, flows) = (rng.random_range(3..=7), rng.random_range(0..=4) / 2);
    for j in 0..integers {
        let upper = if j == 0 { rng.random_range(1..=3) } else { 1 };
        program.add_variable(format!("x{j}"), Interval::between(q(0, 1), q(upper, 1)));
        program.variables[j].integer = true;
    }
    for k in 0..flows {
        let j = program.add_variable(format!("f{k}"), Interval::NONNEGATIVE);
        let terms = vec![(j, q(1, 1)), (k, q(-rng.random_range(1..40), 10))];
        program.add_row(format!("open{k}"), terms, Interval::at_most(q(0, 1)));
    }
    let (n, most) = (integers + flows, [1, 3, 30][rng.random_range(0..3)]);
    for i in 0..rng.random_range(1..=if flows > 0 { 2 } else { 7 }) {
        let mut terms = Vec::new();
        for j in 0..n {
            let size = i64::from(rng.random_bool(0.6)) * rng.random_range(1..=most);
            terms.push((j, q(if rng.random_bool(0.2) { -size } else { size }, 1)));
        }
        let half = (terms.iter().map(|(_, a)| a).sum::<Rational>() / q(2, 1)).floor();
        let bounds = match rng.random_range(0..8) {
            0 => Interval::exactly(half),
            1..=3 => Interval::at_least(half),
            _ => Interval::at_most(half),
        };
        program.add_row(format!("r{i}"), terms, bounds);
    }
    let (sense, unit) =
        ([Sense::Minimize, Sense::Maximize][rng.random_range(0..2)], rng.random_range(1..=3));
    program.set_objective(sense, (0..n).map(|j| (j, q(rng.random_range(-3..20), unit))).collect());
    program.objective.constant = q(rng.random_range(0..3), 2);
    program
}

#[test]
fn each_technique_agrees_with_enumeration_alone_and_left_out() {
    let (mut rng, mut derivations) = (rng(1), [0; 9]);
    for round in 0..300 {
        let program = if round % 3 == 0 { boxed_program(&mut rng) } else { knapsacks(&mut rng) };
        let truth = enumerate(&program);
        let masks = (0..9).flat_map(|k| [1 << k, !(1 << k)]).chain([0, !0]);
        let count = |mask| {
            let solution = by_cuts(&program, techniques(mask))?;
            assert_eq!(checked(&program, &solution), truth, "{:?} {program:?}", techniques(mask));
            let (IntegerSolution::Optimal { cases, .. } | IntegerSolution::Infeasible { cases }) =
                solution
            else {
                return None;
            };
            Some(cases)
        };
        let proofs = Vec::from_iter(masks.map(count));
        (0..9).for_each(|k| derivations[k] += usize::from(proofs[2 * k] != proofs[18]));
    }
    assert!(
        derivations.iter().all(|&changed| changed >= 3),
        "each changes some proofs: {derivations:?}"
    );
}

/// The splits of a proof that are no part of a derivation.
fn branches(solution: &IntegerSolution) -> usize {
    let IntegerSolution::Optimal { cases, .. } = solution else { panic!("{solution:?}") };
    let count = |is: fn(&Case) -> bool| cases.iter().filter(|case| is(case)).count();
    let leaves = count(|case| matches!(case, Case::Bound(_) | Case::Empty(_)));
    leaves - 2 * count(|case| matches!(case, Case::Derive { .. })).min(leaves / 2)
}

#[test]
fn each_sort_of_cut_settles_its_textbook_case_without_branching() {
    let binary = "x <= 1; y <= 1; z <= 1; int x, y, z;";
    let triangle =
        format!("max: x + y + z + 0.5w; x + y <= 1; y + z <= 1; x + z <= 1; w <= 1; {binary}");
    for (bit, text, value) in [
        (4, "max: 3x + w; c: 2x + w <= 3; w <= 0.5; x <= 5; int x;".into(), q(7, 2)),
        (5, "min: 3x + 2w; c: 2x + w >= 3; w <= 9; x <= 5; int x;".into(), q(5, 1)),
        (6, format!("max: x + y + z + w; c: 5x + 6y + 7z <= 14; w <= 0.5; {binary}"), q(5, 2)),
        (7, triangle.clone(), q(3, 2)),
    ] {
        let program = program(&text);
        let [with, without] =
            [1 << bit, 0].map(|mask| by_cuts(&program, techniques(mask)).unwrap());
        assert_eq!(checked(&program, &with), Status::Optimal(value), "{text}");
        assert!(branches(&with) < branches(&without), "{text}: {with:?}");
    }
}

#[test]
fn variables_without_bounds_get_them_from_a_cutoff() {
    for (text, value) in [
        (
            "min: 3x + 5y + t; a: 7x + 11y >= 100; b: t >= x - 2.5; c: t >= 2.5 - x; free t; int x, y;",
            q(93, 2),
        ),
        ("min: 2x + u - v; a: 3x + u - v >= 10.5; b: u - v >= 0; x <= 9; int x;", q(15, 2)),
    ] {
        let program = program(text);
        let solution = by_cuts(&program, techniques(0));
        assert_eq!(checked(&program, &solution.unwrap()), Status::Optimal(value), "{text}");
    }
}

#[test]
fn a_guessed_cutoff_that_no_point_meets_is_given_up() {
    for (rows, status) in [
        ("a: 2x + 2y + t = 1; t <= 0.5;", Status::Infeasible),
        ("a: 2x + 2y + t + 0.00001w = 1; t <= 0.5;", Status::Optimal(q(50_000, 1))),
    ] {
        let program =
            program(&format!("min: w + u; {rows} b: u - v >= 0; x <= 1; y <= 1; int x, y;"));
        assert_eq!(checked(&program, &by_cuts(&program, techniques(0)).unwrap()), status);
    }
}

#[test]
fn differences_that_doubles_cannot_see_are_decided_exactly() {
    let tiny = q(1, 10).pow(30);
    let mut program =
        program("max: x + y + w; c: 2x + 2y + w <= 3; w <= 0.5; x <= 1; y <= 1; int x, y;");
    for better in [0, 1] {
        program.objective.terms[better].1 += &tiny * q(better as i64 + 1, 1);
        let expected = Status::Optimal(q(3, 2) + &tiny * q(better as i64 + 1, 1));
        assert_eq!(checked(&program, &by_cuts(&program, Techniques::ALL).unwrap()), expected);
    }
    program.rows[0].bounds = Interval::at_most(q(4, 1) - &tiny);
    let expected = Status::Optimal(q(3, 2) + tiny * q(2, 1));
    assert_eq!(checked(&program, &by_cuts(&program, Techniques::ALL).unwrap()), expected);
}

#[test]
fn a_search_that_is_cut_short_has_a_true_point_and_a_true_bound() {
    let (mut rng, mut stopped) = (rng(2), 0);
    for round in 0..300 {
        let (program, effort) = (knapsacks(&mut rng), Effort::default());
        let (Solution::Optimal { dual, .. }, basis) = solve_from(&program, None, &effort).unwrap()
        else {
            continue;
        };
        let Err(reached) =
            solve(&program, (&dual, &basis), (techniques(round % 2), round % 7), &effort)
        else {
            continue;
        };
        let objective = &program.objective;
        let bound = crate::check::rules::cases::bound(&program, objective, &reached.cases).unwrap();
        let value = reached
            .point
            .map(|x| crate::check::rules::linear::feasible(&program, objective, &x).unwrap());
        if let Status::Optimal(truth) = enumerate(&program) {
            let mut order = Vec::from_iter([bound.unwrap(), truth].into_iter().chain(value));
            if objective.sense == Sense::Maximize {
                order.reverse();
            }
            assert!(order.is_sorted(), "{order:?} {program:?}");
            stopped += 1;
        }
    }
    assert!(stopped > 40, "{stopped}");
}
