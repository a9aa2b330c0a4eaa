//! Conflict-driven search against enumeration.

use rand::Rng;

use super::Clauses;
use crate::check::exact::q;
use crate::check::program::{Interval, Program, Sense};
use crate::check::rules::cases::Case;
use crate::solver::search::IntegerSolution;
use crate::solver::search::tests::checked;
use crate::solver::{Effort, Status};
use crate::tests::rng;

pub(crate) fn by_clauses(program: &Program) -> IntegerSolution {
    let mut search = Clauses::new(program).unwrap();
    assert!(search.run(usize::MAX, &Effort::default()).unwrap());
    search.conclude().unwrap()
}

/// Clauses of three literals near the threshold, now and then with a weighted row, a cost or a fixed variable.
pub(crate) fn puzzle(rng: &mut impl Rng, n: usize) -> Program {
    let mut program = Program::default();
    for j in 0..n {
        let ends = if rng.random_bool(0.03) { [rng.random_range(0..2); 2] } else { [0, 1] };
        program.add_variable(format!("x{j}"), Interval::between(q(ends[0], 1), q(ends[1], 1)));
        program.variables[j].integer = true;
    }
    for i in 0..rng.random_range(3 * n..5 * n) {
        let (count, most) = if rng.random_bool(0.04) { (6, 4) } else { (3, 1) };
        let mut term = |_| {
            (rng.random_range(0..n), rng.random_range(1..=most) * [-1, 1][rng.random_range(0..2)])
        };
        let terms = Vec::from_iter((0..count).map(&mut term));
        let least: i64 = terms.iter().map(|(_, a)| *a.min(&0)).sum::<i64>() + most;
        let upper = (most > 1).then(|| q(2 * least + 13, 2));
        let terms = terms.into_iter().map(|(j, a)| (j, q(a, 1))).collect();
        program.add_row(format!("r{i}"), terms, Interval { lower: Some(q(least, 1)), upper });
    }
    if rng.random() {
        let sense = [Sense::Minimize, Sense::Maximize][rng.random_range(0..2)];
        program.set_objective(sense, (0..4).map(|j| (j, q(rng.random_range(-3..=3), 2))).collect());
    }
    program
}

/// The status of a 0/1 program with short numbers, from all its points.
pub(crate) fn by_enumeration(program: &Program) -> Status {
    let twice = |x: &crate::Rational| (x * q(2, 1)).to_i64().unwrap();
    let simple = |terms: &[(usize, _)], bounds: &Interval| {
        let ends = [&bounds.lower, &bounds.upper].map(|end| end.as_ref().map(twice));
        (
            Vec::from_iter(terms.iter().map(|(j, a)| (*j, twice(a)))),
            ends[0].unwrap_or(i64::MIN)..=ends[1].unwrap_or(i64::MAX),
        )
    };
    let bounds =
        program.variables.iter().enumerate().map(|(j, x)| simple(&[(j, q(1, 1))], &x.bounds));
    let rows = Vec::from_iter(
        bounds.chain(program.rows.iter().map(|row| simple(&row.terms, &row.bounds))),
    );
    let at = |terms: &[(usize, i64)], point: i64| {
        terms.iter().map(|(j, a)| a * (point >> j & 1)).sum::<i64>()
    };
    let costs = simple(&program.objective.terms, &Interval::FREE).0;
    let points = (0..1 << program.variables.len())
        .filter(|&x| rows.iter().all(|(terms, ends)| ends.contains(&at(terms, x))));
    let values = points.map(|point| q(at(&costs, point), 2));
    let best = if program.objective.sense == Sense::Minimize { values.min() } else { values.max() };
    best.map_or(Status::Infeasible, Status::Optimal)
}

#[test]
fn the_search_agrees_with_enumeration() {
    let (mut rng, mut infeasible) = (rng(1), 0);
    for _ in 0..400 {
        let program = puzzle(&mut rng, 9);
        let truth = by_enumeration(&program);
        assert_eq!(checked(&program, &by_clauses(&program)), truth, "{program:?}");
        infeasible += usize::from(truth == Status::Infeasible);
    }
    assert!((80..320).contains(&infeasible), "{infeasible}");
}

#[test]
fn a_proof_keeps_only_the_clauses_that_it_uses() {
    let (mut rng, mut seen) = (rng(2), 0);
    for _ in 0..10 {
        let program = puzzle(&mut rng, 80);
        let solution = by_clauses(&program);
        checked(&program, &solution);
        let IntegerSolution::Infeasible { cases } = solution else { continue };
        let cited = Vec::from_iter(cases.iter().flat_map(Case::cited));
        for (row, case) in (program.rows.len()..).zip(&cases) {
            if let Case::Clause { literals, .. } = case {
                assert!(literals.len() == 1 || cited.contains(&row));
                seen += 1;
            }
        }
    }
    assert!(seen > 50, "{seen}");
}
