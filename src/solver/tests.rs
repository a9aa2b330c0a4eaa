//! The solver against brute force and known values; the kernel checks every answer.

use rand::Rng;
use rand::seq::SliceRandom;

use super::basis::Place;
use super::oracle::{brute_force, random_program};
use super::*;
use crate::exact::{Rational, q};
use crate::kernel::linear::{Status, check};
use crate::model::{Interval, Sense};
use crate::testing::rng;

fn status_from(program: &Program, start: Option<&Basis>, engine: Engine) -> Status {
    let (solution, _) =
        solve_from(program, start, &Effort { engine, ..Effort::default() }).unwrap();
    check(program, &solution).unwrap_or_else(|why| panic!("{why:?}\n{solution:?}\n{program:?}"))
}

fn random_basis(rng: &mut impl Rng, program: &Program) -> Basis {
    let places = [Place::Basic, Place::Basic, Place::Lower, Place::Upper, Place::Zero];
    let len = program.variables.len() + program.rows.len();
    Basis { places: (0..len).map(|_| places[rng.random_range(0..5)]).collect() }
}

/// The same program with rows and columns shuffled, and scaled by powers of ten up to `digits`.
fn disguised(rng: &mut impl Rng, program: &Program, digits: u32) -> Program {
    let mut factor = || q(10, 1).pow(rng.random_range(0..=2 * digits)) / q(10, 1).pow(digits);
    let columns: Vec<_> = program.variables.iter().map(|_| factor()).collect();
    let mut rows: Vec<_> = program.rows.iter().map(|row| (row, factor())).collect();
    let mut order: Vec<_> = (0..columns.len()).collect();
    order.shuffle(rng);
    rows.shuffle(rng);
    let stretch = |bounds: &Interval, by: &Rational| Interval {
        lower: bounds.lower.as_ref().map(|end| end * by),
        upper: bounds.upper.as_ref().map(|end| end * by),
    };
    let (mut other, mut index) = (Program::default(), order.clone());
    for j in order {
        let variable = &program.variables[j];
        index[j] = other.add_variable(&variable.name, stretch(&variable.bounds, &columns[j]));
    }
    let form = |terms: &[(usize, Rational)], by: &Rational| {
        terms.iter().map(|(j, a)| (index[*j], a * by / &columns[*j])).collect()
    };
    for (row, by) in rows {
        other.add_row(&row.name, form(&row.terms, &by), stretch(&row.bounds, &by));
    }
    other.set_objective(program.objective.sense, form(&program.objective.terms, &Rational::ONE));
    other.objective.constant = program.objective.constant.clone();
    other
}

#[test]
fn random_programs_agree_with_brute_force() {
    let mut rng = rng(1);
    let mut seen = [0; 3];
    for _ in 0..1000 {
        let program = random_program(&mut rng, 4, 4);
        let expected = brute_force(&program);
        let start = random_basis(&mut rng, &program);
        assert_eq!(status_from(&program, None, Engine::Tuned), expected);
        assert_eq!(status_from(&program, None, Engine::Minilp), expected);
        assert_eq!(status_from(&program, Some(&start), Engine::Tuned), expected);
        seen[match expected {
            Status::Optimal(_) => 0,
            Status::Infeasible => 1,
            Status::Unbounded => 2,
        }] += 1;
    }
    assert!(seen.iter().all(|count| *count > 100), "{seen:?}");
}

#[test]
fn permuted_and_badly_rescaled_programs_keep_their_status() {
    let mut rng = rng(2);
    for round in 0..300 {
        let program = random_program(&mut rng, 7, 5);
        let expected = status_from(&program, None, Engine::Tuned);
        let other = disguised(&mut rng, &program, [3, 30, 400][round % 3]);
        assert_eq!(status_from(&other, None, Engine::Tuned), expected);
    }
}

#[test]
fn beales_example_does_not_cycle() {
    let mut program = Program::default();
    for j in 0..4 {
        program.add_variable(format!("x{j}"), Interval::NONNEGATIVE);
    }
    let form = |row: [Rational; 4]| row.into_iter().enumerate().collect();
    let at_most = |bound| Interval::at_most(q(bound, 1));
    program.add_row("a", form([q(1, 4), q(-8, 1), q(-1, 1), q(9, 1)]), at_most(0));
    program.add_row("b", form([q(1, 2), q(-12, 1), q(-1, 2), q(3, 1)]), at_most(0));
    program.add_row("c", vec![(2, q(1, 1))], at_most(1));
    program.set_objective(Sense::Minimize, form([q(-3, 4), q(20, 1), q(-1, 2), q(6, 1)]));
    for engine in [Engine::Tuned, Engine::Minilp] {
        assert_eq!(status_from(&program, None, engine), Status::Optimal(q(-5, 4)));
    }
}
