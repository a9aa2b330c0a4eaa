//! What is written reads back as the same program, and what is exported passes the checker.

use std::path::Path;

use rand::Rng;

use super::*;
use crate::check::exact::q;
use crate::check::formats::parse;
use crate::check::program::{Interval, Program};
use crate::check::rules::vipr::verify_text;
use crate::solver::oracle::random_program;
use crate::solver::search::tests::{boxed_program, enumerate, program, verified};
use crate::solver::search::{IntegerSolution, integer};
use crate::solver::{Effort, Status};
use crate::tests::rng;

fn read_back(program: &Program) -> [Program; 2] {
    [("a.lp", lp(program)), ("a.mps", mps(program))].map(|(name, text)| {
        let parsed = parse(Path::new(name), &text, None).unwrap_or_else(|e| panic!("{e}\n{text}"));
        let is_huge = text.contains("Every bound is finite");
        assert_eq!(parsed.warnings.is_empty(), !is_huge, "{text}");
        assert!(parsed.warnings.iter().all(|it| it.message().contains("read as finite")), "{text}");
        parsed.program
    })
}

#[test]
fn a_program_in_decimals_reads_back_unchanged() {
    let mut rng = rng(1);
    for _ in 0..500 {
        let mut program = random_program(&mut rng, 30, 6);
        program.add_variable("last", Interval::FREE);
        program.add_row("one", vec![(0, q(-1, 1 << 40))], Interval::at_most(q(10, 1).pow(40)));
        program.objective.constant = q(0, 1);
        program.variables.iter_mut().for_each(|x| x.integer = rng.random());
        let forms = program.rows.iter_mut().map(|row| &mut row.terms);
        forms.chain([&mut program.objective.terms]).flatten().for_each(|(_, a)| *a *= q(3, 1000));
        let bounds = program.variables.iter_mut().map(|x| &mut x.bounds);
        for bounds in bounds.chain(program.rows.iter_mut().map(|row| &mut row.bounds)) {
            bounds.lower.iter_mut().chain(&mut bounds.upper).for_each(|end| *end *= q(6, 1));
            if bounds.is_empty() {
                bounds.upper = None;
            }
        }
        assert_eq!(read_back(&program)[1], program);
        program.rows.retain(|row| {
            let Interval { lower, upper } = &row.bounds;
            lower.is_some() != upper.is_some() || lower.is_some() && lower == upper
        });
        assert_eq!(read_back(&program)[0], program);
    }
}

#[test]
fn any_program_keeps_its_optimum() {
    let mut rng = rng(2);
    for round in 0..600 {
        let program =
            if round % 2 == 0 { boxed_program(&mut rng) } else { random_program(&mut rng, 3, 4) };
        for copy in read_back(&program) {
            assert_eq!(verified(&copy), enumerate(&program), "{program:?}");
        }
    }
}

#[test]
fn awkward_names_become_legal_and_stay_distinct() {
    let long = "y".repeat(300);
    let names = [
        "krawtchouk[3]",
        "krawtchouk(3)",
        "x[{1,2}]",
        "λ₁",
        "lambda1",
        "Δ",
        "a b",
        "a\nb",
        "a_b",
        "end",
        "End",
        "free",
        "inf",
        "1st",
        "",
        "*",
        "$",
        "% c",
        "\\",
        "'MARKER'",
        "x<=1",
        "obj",
        "RHS",
        "日本",
        "中国",
        "global",
        "OBJ",
        "step70",
        &long,
        &long[1..],
    ];
    let mut program = Program::default();
    for (j, name) in names.into_iter().enumerate() {
        program.add_variable(name, Interval::between(q(-1, 1), q(99, 1)));
        program.variables[j].integer = true;
        program.add_row(name, vec![(j, q(2, 1))], Interval::at_least((2 * j + 1).into()));
        program.objective.terms.push((j, q(1, 1)));
    }
    let copies = read_back(&program);
    let first = |copy: &Program| Vec::from_iter(copy.variables[..6].iter().map(|x| x.name.clone()));
    let legal = ["krawtchouk(3)_2", "krawtchouk(3)", "x({1,2})", "lambda1_2", "lambda1", "DELTA"];
    assert_eq!(first(&copies[0]), legal);
    assert_eq!(first(&copies[1])[..3], names[..3]);
    for mut copy in copies {
        copy.variables.iter_mut().zip(names).for_each(|(x, name)| x.name = name.into());
        copy.rows.iter_mut().zip(names).for_each(|(row, name)| row.name = name.into());
        assert_eq!(copy, program);
    }
    assert!(verify_text(&exported(&program).unwrap()).unwrap().is_ok());
}

#[test]
fn no_name_in_an_lp_file_reads_as_an_exponent() {
    let text = lp(&program("max: 2 e + 2 e1 + 2 E12 + 2 eels + 2 edge + 2 _e; e2: 2 e <= 1;"));
    assert!(text.contains("2 _e_2 + 2 _e1 + 2 _E12 + 2 _eels + 2 edge + 2 _e\n"), "{text}");
    assert!(text.contains(" _e2: 2 _e_2 <= 1"), "{text}");
}

/// The VIPR certificate of a program that is not unbounded.
pub(crate) fn exported(program: &Program) -> Option<String> {
    match integer(program, &Effort::default()).unwrap() {
        IntegerSolution::Optimal { point, cases } => {
            Some(vipr(program, Some(&point), &cases).unwrap())
        }
        IntegerSolution::Infeasible { cases } => Some(vipr(program, None, &cases).unwrap()),
        IntegerSolution::Unbounded { .. } => None,
    }
}

#[test]
fn every_export_passes_the_checker_with_the_true_value() {
    let mut rng = rng(3);
    for round in 0..1500 {
        let mut program = boxed_program(&mut rng);
        if round % 3 == 0 {
            program = random_program(&mut rng, 5, 4);
            program.variables.iter_mut().for_each(|x| x.integer = round % 2 == 0);
        }
        let Some(text) = exported(&program) else { continue };
        let claim = verify_text(&text).unwrap().unwrap_or_else(|why| panic!("{why}\n{text}"));
        let ending = match verified(&program) {
            Status::Optimal(value) => format!("imum {}", value - &program.objective.constant),
            _ => "is infeasible".into(),
        };
        assert!(claim.to_string().ends_with(&ending), "{claim}\n{text}");
    }
}

#[test]
fn cuts_clauses_and_cutoffs_are_exported() {
    use crate::check::rules::cases::Case;
    use crate::solver::clauses::tests::{by_clauses, puzzle};
    use crate::solver::mixed::{Techniques, tests::by_cuts, tests::knapsacks};
    let (mut rng, mut seen) = (rng(4), [0; 4]);
    for round in 0..400 {
        let program = if round % 4 == 0 { puzzle(&mut rng, 15) } else { knapsacks(&mut rng) };
        let solution = if round % 4 == 0 {
            Some(by_clauses(&program))
        } else {
            by_cuts(&program, Techniques::ALL)
        };
        let (point, cases) = match solution {
            Some(IntegerSolution::Optimal { point, cases }) => (Some(point), cases),
            Some(IntegerSolution::Infeasible { cases }) => (None, cases),
            _ => continue,
        };
        let text = vipr(&program, point.as_ref(), &cases).unwrap();
        let claim = verify_text(&text).unwrap().unwrap_or_else(|why| panic!("{why}\n{text}"));
        let ending = match verified(&program) {
            Status::Optimal(value) => format!("imum {}", value - &program.objective.constant),
            _ => "is infeasible".into(),
        };
        assert!(claim.to_string().ends_with(&ending), "{claim}\n{text}");
        for case in cases {
            match case {
                Case::Derive { .. } => seen[0] += 1,
                Case::Clause { .. } => seen[1] += 1,
                Case::Tighten(_) => seen[2] += 1,
                Case::Cutoff(_) => seen[3] += 1,
                _ => {}
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn a_bound_that_is_narrowed_by_an_equation_is_exported() {
    use crate::check::rules::cases::Case;
    let sum = |sign: i32| [(0, sign.into())].into_iter().collect();
    let cases = [Case::Tighten(sum(1)), Case::Empty(sum(-1))];
    let text = vipr(&program("min: x; c: 2x = 1; x <= 1; int x;"), None, &cases).unwrap();
    assert!(verify_text(&text).unwrap().is_ok(), "{text}");
}

#[test]
fn a_changed_export_fails() {
    let text = exported(&program("max: x + y; wood: 2x + y <= 4; labour: x + 3y <= 6;")).unwrap();
    for (old, new, rule) in [
        ("2 2/5", "2 3/5", "not-dominated"),
        ("L 14/5", "L 13/5", "not-dominated"),
        ("range 14/5 14/5", "range 13/5 13/5", "beyond-point"),
        ("wood L 4  2  0 2", "wood L 4  2  0 1", "not-dominated"),
    ] {
        assert!(text.contains(old), "{text}");
        assert_eq!(verify_text(&text.replace(old, new)).unwrap().unwrap_err().rule(), rule);
    }
}

#[test]
fn a_tree_that_the_checker_rejects_is_not_exported() {
    let refusal = vipr(&program("max: x; c: x <= 1;"), None, &[]);
    assert_eq!(refusal, Err("the tree of cases ends with a case still open".into()));
}
