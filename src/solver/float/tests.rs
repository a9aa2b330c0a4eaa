//! Each number type against fractions, and the updated factors against the matrix.

use rand::Rng;

use super::lu::Lu;
use super::vector::{dot, subtract};
use super::*;
use crate::check::exact::{Rational, q};
use crate::check::program::{Interval, Sense};
use crate::solver::elimination::factor;
use crate::solver::sparse::Matrix;
use crate::tests::rng;

fn arithmetic_is_as_precise_as_stated<T: Real>() {
    let mut rng = rng(1);
    let float = |x: &Rational| T::from_exact(x, 0);
    let close = |x: T, exact: Rational, size: Rational| {
        (x - float(&exact)).abs() <= float(&size).abs().shifted(8 - T::BITS)
    };
    for _ in 0..300 {
        let [a, b] = [(); 2].map(|()| {
            let base = q(rng.random_range(1..1 << 40), rng.random_range(1..1 << 40));
            base.pow(rng.random_range(1..9)) * q(rng.random_range(0..2) * 2 - 1, 1)
        });
        let (x, y) = (float(&a), float(&b));
        assert!(close(x + y, &a + &b, a.abs() + b.abs()));
        assert!(close(x - y, &a - &b, a.abs() + b.abs()));
        assert!(close(x * y, &a * &b, &a * &b));
        assert!(close(x.over(y), &a / &b, &a / &b));
        assert!(!close(x, &a + &a / q(2, 1).pow(T::BITS as u32 - 12), a.clone()));
        assert_eq!(x.partial_cmp(&y), Some(a.cmp(&b)));
        assert!((x.approx() / f64::from_exact(&a, 0) - 1.0).abs() < 1e-14);
        assert!((x + -x).is_zero() && (x * T::default()).is_zero());
    }
}

#[test]
fn every_number_type_is_as_precise_as_stated() {
    arithmetic_is_as_precise_as_stated::<f64>();
    arithmetic_is_as_precise_as_stated::<Double>();
    arithmetic_is_as_precise_as_stated::<Wide<4>>();
    arithmetic_is_as_precise_as_stated::<Wide<24>>();
}

#[test]
fn noise_below_the_range_of_doubles_is_no_pivot() {
    let entry = |n, d| Wide::<24>::from_exact(&q(n, d), 0);
    assert_eq!(entry(1, 1).shifted(-1500).approx(), 0.0);
    let mut matrix = Matrix::default();
    matrix.push_list([(0, entry(-2, 3)), (1, entry(2, 1))]);
    matrix.push_list([(0, entry(-1, 1)), (1, entry(3, 1))]);
    assert!(factor(&matrix, &Effort::default()).unwrap().is_err());
}

#[test]
fn updated_factors_solve_with_the_updated_matrix() {
    let mut rng = rng(2);
    for size in [1, 5, 70, 400] {
        // Diagonally dominant columns keep the matrix regular.
        let mut column = |j: usize| -> Vec<_> {
            let others = (0..size).filter(|&i| i != j && rng.random_ratio(3, size as u32 + 3));
            others.map(|i| (i, 1.0 / (2 + i % 3) as f64)).chain([(j, 9.0)]).collect()
        };
        let mut columns: Vec<_> = (0..size).map(&mut column).collect();
        let mut matrix = Matrix::default();
        columns.iter().for_each(|entries| matrix.push_list(entries.iter().copied()));
        let factors = factor(&matrix, &Effort::default()).unwrap().ok().unwrap();
        let (mut lu, mut solution) = (Lu::new(factors, 1 << 30), Vec::new());
        for position in (0..90).map(|update| update * 7 % size) {
            lu.solve_transposed(&[(position, 1.0)], &mut solution);
            let mut row = vec![0.0; size];
            solution.iter().for_each(|&(i, y)| row[i] = y);
            for (j, entries) in columns.iter().enumerate() {
                assert!((dot(entries, &row) - f64::from(j == position)).abs() < 1e-9);
            }

            let entering = column(position);
            lu.solve_entering(&entering, &mut solution);
            let mut rest = vec![0.0; size];
            subtract(&mut rest, -1.0, &entering);
            solution.iter().for_each(|&(j, x)| subtract(&mut rest, x, &columns[j]));
            assert!(rest.iter().all(|entry| entry.abs() < 1e-9));

            lu.update(position, solution.iter().find(|entry| entry.0 == position).unwrap().1);
            columns[position] = entering;
        }
    }
}

/// A sparse program with many short rows, equations and fixed variables, which has an optimum.
fn reducible(rng: &mut impl Rng, rows: usize, columns: usize) -> Program {
    let mut program = Program::default();
    let point = Vec::from_iter((0..columns).map(|_| rng.random_range(0..4)));
    for (j, &x) in point.iter().enumerate() {
        let bounds = match rng.random_range(0..10) {
            0 => Interval::exactly(q(x, 1)),
            1..=3 => Interval::between(q(0, 1), q(x + 1, 1)),
            _ => Interval::NONNEGATIVE,
        };
        program.add_variable(format!("x{j}"), bounds);
    }
    for i in 0..rows {
        let length = rng.random_range(1..=4) * columns.div_ceil(2 * rows);
        let terms = Vec::from_iter(
            (0..length).map(|_| (rng.random_range(0..columns), rng.random_range(-3..=5))),
        );
        let at = q(terms.iter().map(|(j, a)| a * point[*j]).sum(), 1);
        let bounds = match rng.random_range(0..4) {
            0 => Interval::exactly(at),
            1 => Interval::at_most(at + q(rng.random_range(0..2), 1)),
            _ => Interval::at_least(at - q(rng.random_range(0..2), 1)),
        };
        program.add_row(
            format!("r{i}"),
            terms.into_iter().map(|(j, a)| (j, q(a, 1))).collect(),
            bounds,
        );
    }
    program.set_objective(
        Sense::Minimize,
        (0..columns).map(|j| (j, q(rng.random_range(0..9), 1))).collect(),
    );
    program
}

/// The pivots that the simplex still takes from `places`.
fn pivots_left(program: &Program, places: Vec<Place>) -> usize {
    let (basis, effort) = (Basis { places }, Effort::default());
    assert_eq!(Basis::fitted(program, Some(&basis)), basis);
    let mut simplex = Simplex::new(Scaled::<f64>::new(program), &basis, &effort);
    assert!(matches!(simplex.run(), Ok(Claim::Optimal)));
    simplex.iterations
}

#[test]
fn presolve_leads_back_to_an_optimal_basis() {
    let (mut rng, mut removed) = (rng(11), 0);
    for _ in 0..300 {
        let program = reducible(&mut rng, 30, 40);
        let presolved = Presolved::new(&Scaled::new(&program)).unwrap();
        let (part, start) = presolved.problem();
        removed += 30 - part.rows;
        let found = super::solve(part, start, &Effort::default()).unwrap();
        assert_eq!(found.claim, Some(Claim::Optimal), "{program:?}");
        assert_eq!(
            pivots_left(&program, presolved.restore(&found.places, &found.prices)),
            0,
            "{program:?}"
        );
    }
    assert!(removed > 300 * 10, "{removed}");
}

#[test]
fn sifting_ends_on_an_optimal_basis() {
    let mut rng = rng(12);
    for _ in 0..20 {
        let mut program = reducible(&mut rng, 8, 1000);
        for x in program.variables.iter_mut().filter(|x| x.bounds.lower != x.bounds.upper) {
            x.bounds.upper = None;
        }
        let mut places = Basis::fitted(&program, None).places;
        super::sifting::sift(&Scaled::new(&program), &mut places, &Effort::default()).unwrap();
        assert_eq!(pivots_left(&program, places), 0);
    }
}

#[test]
fn the_warm_simplex_has_the_signs_of_the_checker() {
    use crate::check::rules::linear;
    let text = "min: x + 3y; a: x + 2y >= 4; b: x - y <= 1; x <= 8; y <= 8;";
    let (program, effort) = (crate::solver::search::tests::program(text), Effort::default());
    let exact = |y: Vec<(usize, f64)>| {
        y.into_iter().map(|(i, y)| (i, q((y * 6e3).round() as i64, 6000))).collect()
    };
    let mut warm = Warm::new(&program, &Basis::fitted(&program, None), &effort).unwrap();
    assert_eq!(warm.solve(f64::INFINITY, 99), Ok(Ending::Feasible));
    assert_eq!(
        linear::bound(&program, &[], &program.objective, &exact(warm.prices())),
        Ok(q(5, 1))
    );
    for narrow in [[[0, 1], [0, 1]], [[7, 8], [0, 2]]] {
        let (mut warm, mut program) = (warm.clone(), program.clone());
        for (j, [lower, upper]) in narrow.into_iter().enumerate() {
            warm.set_bounds(j, lower as f64, upper as f64);
            program.variables[j].bounds = Interval::between(q(lower, 1), q(upper, 1));
        }
        let Ok(Ending::Infeasible(position)) = warm.solve(f64::INFINITY, 99) else {
            panic!("feasible")
        };
        assert_eq!(linear::contradiction(&program, &exact(warm.farkas(position))), Ok(()));
    }
}
