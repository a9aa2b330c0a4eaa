//! good_lp programs that use the exact back end.
#![cfg(feature = "prover")]

use boundcert::backend::exact;
use good_lp::{
    DualValues, Expression, ProblemVariables, ResolutionError, Solution, SolutionWithDual,
    SolverModel, WithInitialSolution, WithMipGap, WithTimeLimit, constraint, microlp, variable,
    variables,
};

/// What the back end makes of `number` as a bound, a coefficient and a right-hand side.
fn reading(number: f64) -> String {
    variables! { vars: x; y; one; }
    let bounded = vars.add(variable().max(number));
    let model = vars.maximise(bounded).using(exact).with(constraint!(one == 1));
    let model = model.with(constraint!(x == number)).with(constraint!(y == number * one));
    let solution = model.solve().unwrap();
    assert_eq!(solution.value(x), number);
    assert_eq!(solution.exact_value(x), solution.exact_value(y));
    assert_eq!(solution.exact_value(x), solution.exact_value(bounded));
    solution.exact_value(x).unwrap().to_string()
}

#[test]
fn a_float_is_read_as_what_its_writer_meant() {
    for (number, meant) in [
        (0.1, "1/10"),
        (-1.0 / 3.0, "-1/3"),
        (355.0 / 113.0, "355/113"),
        (-0.0, "0"),
        (0.123456789012, "30864197253/250000000000"),
        (1e23, "100000000000000000000000"),
        (2f64.powi(60), "1152921504606846976"),
        (2f64.powi(-40), "1/1099511627776"),
        (0.1 + 0.2, "1351079888211149/4503599627370496"),
    ] {
        assert_eq!(reading(number), meant);
    }
    for extreme in [f64::MAX, f64::MIN_POSITIVE, 5e-324] {
        assert!(reading(extreme).len() > 300);
    }
}

#[test]
fn tenths_add_up_exactly() {
    variables! { vars: 0.1 <= x; 0.2 <= y; }
    let solution =
        vars.minimise(x + y + 1).using(exact).with(constraint!(x + y <= 0.3)).solve().unwrap();
    assert_eq!(solution.eval(x + y), 0.3);
    assert_eq!(solution.exact_value(x + y + 1), "1.3".parse().ok());
}

#[test]
fn a_conflict_below_any_tolerance_is_found() {
    variables! { vars: x; }
    let model =
        vars.minimise(x).using(exact).with(constraint!(x >= 1e-30)).with(constraint!(x <= 0));
    assert_eq!(model.solve().err(), Some(ResolutionError::Infeasible));
}

#[test]
fn an_unbounded_problem_says_so() {
    variables! { vars: 0 <= x; }
    let model = vars.maximise(x).using(exact).with(constraint!(x <= f64::INFINITY));
    assert_eq!(model.solve().err(), Some(ResolutionError::Unbounded));
}

#[test]
fn integer_variables_stay_integers_and_have_no_prices() {
    variables! { vars: 0 <= x (integer); 0 <= y (integer); }
    let model = vars
        .maximise(5 * x + 4 * y)
        .using(exact)
        .with_time_limit(60)
        .with_initial_solution([(x, 1.0)]);
    let mut model = model.with_mip_gap(0.5).unwrap().with(constraint!(x + 2 * y <= 6));
    let wood = model.add_constraint(constraint!(6 * x + 4 * y <= 24));
    let mut solution = model.solve().unwrap();
    assert_eq!((solution.value(x), solution.value(y)), (4.0, 0.0));
    assert_eq!(solution.exact_dual(&wood), None);
    assert!(solution.compute_dual().dual(wood).is_nan());
}

#[test]
fn variables_that_share_a_name_stay_apart() {
    let mut vars = ProblemVariables::new();
    let names = ["x", "x", "x2", "", "", "v2", "a b", "+1"];
    let x: Vec<_> = names.map(|name| vars.add(variable().clamp(0, 1).name(name))).into();
    let objective: Expression =
        x.iter().zip([1, -1].into_iter().cycle()).map(|(x, c)| c * *x).sum();
    let solution = vars.maximise(objective).using(exact).solve().unwrap();
    assert_eq!(Vec::from_iter(x.iter().map(|x| solution.value(*x))), [1.0, 0.0].repeat(4));
}

#[test]
fn prices_have_the_signs_of_good_lps_own_solver() {
    for sign in [1.0, -1.0] {
        variables! { vars: x; y; z; }
        let cost = (x + 2 * y + 5 * z) * sign;
        let problem =
            || if sign > 0.0 { vars.clone().minimise(&cost) } else { vars.clone().maximise(&cost) };
        let rows = [
            constraint!(3 * x + y >= 1),
            constraint!(-y <= 2),
            constraint!(z - y == 4),
            constraint!(x >= -9),
        ];
        let (mut ours, mut theirs) = (problem().using(exact), problem().using(microlp));
        let references =
            rows.map(|row| (ours.add_constraint(row.clone()), theirs.add_constraint(row)));
        let (mut ours, mut theirs) = (ours.solve().unwrap(), theirs.solve().unwrap());
        assert_eq!(ours.exact_dual(&references[0].0), format!("{sign}/3").parse().ok());
        for (our, their) in references {
            assert!(
                (ours.compute_dual().dual(our) - theirs.compute_dual().dual(their)).abs() < 1e-9
            );
        }
    }
}

#[test]
fn bad_input_and_a_time_limit_are_errors() {
    let failure = |cost: f64, coefficient: f64, seconds: f64| {
        variables! { vars: 0 <= x <= 1; }
        let model = vars.maximise(cost * x).using(exact).with(constraint!(coefficient * x <= 1));
        model.with_time_limit(seconds).solve().err().unwrap().to_string()
    };
    assert!(failure(f64::NAN, 1.0, 9.0).contains("NaN is not a finite number"));
    assert!(failure(1.0, f64::INFINITY, 9.0).contains("inf is not a finite number"));
    assert!(failure(1.0, 1.0, 0.0).contains("time limit"));
}

#[test]
fn the_best_point_at_the_time_limit_comes_only_on_request() {
    let market = |on_request: bool| {
        let mut vars = good_lp::ProblemVariables::new();
        let x = vars.add_vector(good_lp::variable().binary(), 60);
        let weight = |i: usize, j: usize| {
            ((i.pow(3) * j * j + 17 * j.pow(3) + 31 * i * j + 7 * i) % 101) as f64
        };
        let load = |i| (0..60).map(|j| weight(i, j + 1) * x[j]).sum::<good_lp::Expression>();
        let mut model = vars
            .maximise((1..8).map(load).sum::<good_lp::Expression>())
            .using(exact)
            .with_time_limit(1);
        for i in 1..8 {
            model.add_constraint(constraint!(load(i) <= 1400));
        }
        let solution =
            if on_request { model.with_best_at_time_limit().solve() } else { model.solve() }?;
        assert!((1..8).all(|i| solution.eval(load(i)) <= 1400.0));
        Ok::<_, good_lp::ResolutionError>(solution.status())
    };
    assert!(market(false).unwrap_err().to_string().contains("time limit"));
    assert!(matches!(market(true), Ok(good_lp::solvers::SolutionStatus::TimeLimit)));
}
