//! Random formulas against Fourier–Motzkin elimination and enumeration, and tampered proofs.

use proptest::prelude::*;
use serde_json::json;

use crate::check::exact::{Rational, q};
use crate::tests::{model, proved, refused, seeded, tampered};

/// The coefficients of x, y and z, and a constant.
type Form = [Rational; 4];
/// Forms that are all at least 0, or above it if marked.
type Polyhedron = Vec<(Form, bool)>;

#[derive(Clone, Debug)]
enum Term {
    Plain([i64; 4]),
    Sum(Box<[Term; 2]>),
    Extreme(&'static str, Box<[Term; 2]>),
}

#[derive(Clone, Debug)]
enum Sentence {
    Compare(Term, &'static str),
    Not(Box<Sentence>),
    Join(&'static str, Box<[Sentence; 2]>),
}

fn terms() -> impl Strategy<Value = Term> {
    let plain = || prop::array::uniform4(-2..3i64).prop_map(Term::Plain);
    let extreme = |inner: BoxedStrategy<Term>| {
        (prop::sample::select(vec!["abs", "min", "max"]), inner, plain())
            .prop_map(|(name, a, b)| Term::Extreme(name, [a, b].into()))
    };
    let one = || extreme(plain().boxed());
    prop_oneof![8 => plain(), 2 => one(), 1 => extreme(one().boxed()), 1 => (one(), one()).prop_map(|(a, b)| Term::Sum([a, b].into()))]
}

fn sentences() -> impl Strategy<Value = Sentence> {
    let compare = (terms(), prop::sample::select(vec!["<", "<=", "=", "!=", ">=", ">"]));
    compare.prop_map(|(term, how)| Sentence::Compare(term, how)).prop_recursive(3, 5, 2, |inner| {
        let words = prop::sample::select(vec!["and", "and", "or", "implies"]);
        let join = (words, inner.clone(), inner.clone())
            .prop_map(|(word, a, b)| Sentence::Join(word, [a, b].into()));
        prop_oneof![1 => inner.prop_map(|a| Sentence::Not(a.into())), 4 => join]
    })
}

fn combined(s: i64, a: &Form, t: i64, b: &Form) -> Form {
    std::array::from_fn(|k| &a[k] * q(s, 1) + &b[k] * q(t, 1))
}

fn both(a: &[Polyhedron], b: &[Polyhedron]) -> Vec<Polyhedron> {
    a.iter().flat_map(|a| b.iter().map(move |b| [&a[..], b].concat())).filter(has_point).collect()
}

fn has_point(rows: &Polyhedron) -> bool {
    let eliminate = |rows: Polyhedron, k: usize| {
        let side = |sign: fn(&Rational) -> bool| rows.iter().filter(move |row| sign(&row.0[k]));
        let pairs = side(Rational::is_positive)
            .flat_map(|a| side(Rational::is_negative).map(move |b| (a, b)));
        let sums = pairs.map(|(a, b)| {
            (std::array::from_fn(|j| &a.0[j] / &a.0[k] - &b.0[j] / &b.0[k]), a.1 || b.1)
        });
        Vec::from_iter(std::collections::BTreeSet::from_iter(
            sums.chain(side(Rational::is_zero).cloned()),
        ))
    };
    (0..3)
        .fold(rows.clone(), eliminate)
        .iter()
        .all(|(form, strict)| form[3].is_positive() || form[3].is_zero() && !strict)
}

impl Term {
    fn text(&self) -> String {
        match self {
            Self::Plain([a, b, c, d]) => format!("({a} x + {b} y + {c} z + {d})"),
            Self::Sum(parts) => format!("({} + {})", parts[0].text(), parts[1].text()),
            Self::Extreme("abs", parts) => format!("abs({})", parts[0].text()),
            Self::Extreme(name, parts) => {
                format!("{name}({}, {})", parts[0].text(), parts[1].text())
            }
        }
    }

    /// Where it equals which form.
    fn pieces(&self) -> Vec<(Polyhedron, Form)> {
        let (name, parts) = match self {
            Self::Plain(numbers) => return vec![(Vec::new(), numbers.map(Rational::from))],
            Self::Sum(parts) => ("sum", parts),
            Self::Extreme(name, parts) => (*name, parts),
        };
        let mut pieces = Vec::new();
        for (here, a) in parts[0].pieces() {
            let others = if name == "abs" {
                vec![(Vec::new(), combined(-1, &a, 0, &a))]
            } else {
                parts[1].pieces()
            };
            for (there, b) in others {
                let (sign, rows) =
                    (if name == "min" { -1 } else { 1 }, [&here[..], &there].concat());
                let wins = |a: &Form, b| {
                    ([&rows[..], &[(combined(sign, a, -sign, b), false)]].concat(), a.clone())
                };
                pieces.extend(if name == "sum" {
                    vec![(rows.clone(), combined(1, &a, 1, &b))]
                } else {
                    vec![wins(&a, &b), wins(&b, &a)]
                });
            }
        }
        pieces
    }
}

impl Sentence {
    fn text(&self) -> String {
        match self {
            Self::Compare(term, how) => format!("{} {how} 0", term.text()),
            Self::Not(inner) => format!("not ({})", inner.text()),
            Self::Join(word, parts) => {
                format!("({}) {word} ({})", parts[0].text(), parts[1].text())
            }
        }
    }

    /// Where it has this `truth`.
    fn regions(&self, truth: bool) -> Vec<Polyhedron> {
        match self {
            Self::Not(inner) => inner.regions(!truth),
            Self::Join(word, parts) => {
                let (a, b) =
                    (parts[0].regions(truth != (*word == "implies")), parts[1].regions(truth));
                if (*word == "and") == truth { both(&a, &b) } else { [a, b].concat() }
            }
            Self::Compare(term, how) => {
                let signs = [("< <= !=", [-1, -1]), ("<= = >=", [-1, 1]), ("> >= !=", [1, 1])];
                let signs = signs
                    .iter()
                    .filter(|(met, _)| met.split(' ').any(|other| other == *how) == truth);
                let region = |(rows, form): &(Polyhedron, Form), [s, t]: [i64; 2]| {
                    [&rows[..], &[s, t].map(|sign| (combined(sign, form, 0, form), s == t))]
                        .concat()
                };
                let pieces = term.pieces();
                signs
                    .flat_map(|(_, signs)| pieces.iter().map(|piece| region(piece, *signs)))
                    .filter(has_point)
                    .collect()
            }
        }
    }
}

fn yaml(integers: &str, rows: &Sentence, rest: &str) -> String {
    format!(
        "kind: lp\nvariables: {{free: [x, y, z], integer: [{integers}]}}\nconstraints:\n  rows: ({0}) or ({0})\n{rest}",
        rows.text()
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn claims_agree_with_elimination(rows in sentences(), claim in sentences()) {
        let model = model(&yaml("", &rows, &format!("claims:\n  c: {}", claim.text())));
        let (verified, regions) = (proved(&model), rows.regions(true));
        prop_assert_eq!(verified.result("status") == Some("infeasible"), regions.is_empty());
        prop_assert_eq!(verified.result("c") == Some("true"), both(&regions, &claim.regions(false)).is_empty());
    }

    #[test]
    fn optima_agree_with_elimination(rows in sentences(), goal in terms()) {
        let (model, regions) = (model(&yaml("", &rows, &format!("minimize: {}", goal.text()))), rows.regions(true));
        let reaches = |value: Rational, strict| {
            let limit = [Rational::ZERO, Rational::ZERO, Rational::ZERO, value];
            let below = |(rows, form): (Polyhedron, Form)| [rows, vec![(combined(1, &limit, -1, &form), strict)]].concat();
            !both(&regions, &Vec::from_iter(goal.pieces().into_iter().map(below))).is_empty()
        };
        match model.prove().map(|verified| (verified.result("status").map(str::to_owned), verified.number("value"))) {
            Ok((_, Some(value))) => prop_assert!(reaches(value.clone(), false) && !reaches(value, true)),
            Ok((status, _)) if regions.is_empty() => prop_assert_eq!(status.as_deref(), Some("infeasible")),
            Ok((status, _)) => prop_assert!(status.as_deref() == Some("unbounded") && reaches(q(-10_000, 1), true)),
            Err(why) => {
                let why = why.to_string();
                let infimum: Rational = why.split_once("likes to ").expect(&why).1.split(',').next().unwrap().parse().unwrap();
                prop_assert!(!reaches(infimum.clone(), false) && reaches(infimum + q(1, 10_000), true));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn claims_on_two_integers_and_a_real_agree_with_enumeration(rows in sentences(), claim in sentences()) {
        let rest = format!("  box: -1 <= x <= 1 and -1 <= y <= 1\nclaims:\n  c: {}", claim.text());
        let fixed = |[x, y]: [i64; 2]| Vec::from_iter([[1, 0, 0, -x], [-1, 0, 0, x], [0, 1, 0, -y], [0, -1, 0, y]].map(|row| (row.map(Rational::from), false)));
        let lines = Vec::from_iter((0..9).map(|k| fixed([k / 3 - 1, k % 3 - 1])));
        let holds = both(&both(&lines, &rows.regions(true)), &claim.regions(false)).is_empty();
        let model = model(&yaml("x, y", &rows, &rest));
        prop_assert_eq!(proved(&model).result("c") == Some("true"), holds);
    }
}

const XY: &str = "kind: lp\nvariables: {free: [x, y]}\n";

#[test]
fn a_tree_may_use_only_what_is_asserted_and_must_take_every_option() {
    let model = model(&format!(
        "{XY}constraints:\n  a: x >= 1 or (y >= 1 and (x > 0 or x >= 2))\n  b: x <= 0"
    ));
    let good = proved(&model);
    let (split, leaf) = (
        |name: &str| json!({"either": name}),
        |k: u8| json!({"empty": {format!("atom a#{k}"): "1", "row b": "-1"}}),
    );
    let whole = json!([split("a#1"), leaf(2), split("a#4"), leaf(5), leaf(6)]);
    assert!(good.certificate().contains("a#6") && good.result("status") == Some("infeasible"));
    for (cases, rule) in [
        (json!([leaf(2)]), "not-asserted"),
        (json!([split("a#1"), leaf(2), leaf(2)]), "not-asserted"),
        (json!([split("a#4"), leaf(5), leaf(6)]), "not-asserted"),
        (json!([split("a#1"), split("a#1"), leaf(2), leaf(2)]), "not-asserted"),
        (json!([split("a#1"), leaf(2)]), "tree-shape"),
        (json!([whole[0], whole[1], whole[2], whole[3]]), "tree-shape"),
        (json!([split("a#2")]), "unknown-name"),
        (json!([{"empty": {}}]), "no-contradiction"),
    ] {
        assert_eq!(tampered(&good, |witness| witness["cases"] = cases.clone()), rule, "{cases}");
    }
}

#[test]
fn only_a_strict_atom_makes_a_sum_of_zero_a_contradiction() {
    let model = model(&format!("{XY}constraints:\n  a: x >= 0 and y > 0\n  b: x <= 0"));
    let cases = json!({"cases": [{"empty": {"atom a#1": "1", "row b": "-1"}}]});
    assert_eq!(tampered(&proved(&model), |witness| *witness = cases), "no-contradiction");
    assert_eq!(tampered(&proved(&model), |witness| witness["primal"] = json!({})), "row-violated");
}

#[test]
fn a_ray_must_stay_within_one_option() {
    let model = model(&format!("{XY}maximize: x + y\nconstraints:\n  a: x <= 0 or y <= 0"));
    let across = json!({"primal": {}, "ray": {"x": "1", "y": "1"}});
    assert_eq!(tampered(&proved(&model), |witness| *witness = across), "ray-blocked");
}

#[test]
fn implies_yields_to_a_name_and_conditions_stay_out_of_if() {
    let value = |yaml: &str| {
        proved(&model(&format!("{XY}{yaml}"))).result("value").map(str::to_owned).unwrap()
    };
    assert_eq!(value("minimize: x\nconstraints: x >= sum(2 implies for implies in 1..2)"), "6");
    assert_eq!(
        value("minimize: x\nconstraints: [y = 1, y >= 0 implies x >= 3, y > 1 ⇒ x >= 4]"),
        "3"
    );
    refused(&format!("{XY}minimize: if y > 0 then x else 0"), "cannot depend on variables");
    refused(&format!("{XY}claims: size(x >= i for i in 1..3) >= 2"), "cannot be counted");
    refused(&format!("{XY}constraints: {{not c: x != 1}}\nclaims: {{c: x != 2}}"), "is needed");
    let halves =
        "kind: lp\nvariables: {free: [x], integer: [x]}\nmaximize: x\nconstraints: not x/2 >= 1";
    assert_eq!(proved(&model(halves)).result("value"), Some("1"));
    refused(&format!("{XY}minimize: x\nconstraints: x > 0"), "with an objective");
    refused(
        &format!("{XY}params: {{t: 0}}\nvary: t = 0..1\nminimize: x\nconstraints: x != t"),
        "plain comparisons",
    );
}

/// Past a few dozen rows, the integer program of a case is solved with cuts and narrowed bounds.
#[test]
fn derived_rows_may_rest_on_the_comparisons_of_an_option() {
    use crate::check::exact::q;
    use crate::check::formula::Formula;
    use crate::check::program::Interval;
    use crate::check::rules::cases::Case;
    use crate::solver::search::IntegerSolution;
    let (mut rng, mut derived) = (crate::tests::rng(5), 0);
    for round in 0..150 {
        let mut program = crate::solver::mixed::tests::knapsacks(&mut rng);
        (0..40).for_each(|i| _ = program.add_row(format!("idle{i}"), Vec::new(), Interval::FREE));
        let last = program.variables.len() - 1;
        let above = |terms: [(usize, i64); 2], strict| {
            Formula::Above(terms.map(|(j, a)| (j, q(a, 1))).into(), q(1, 2), strict)
        };
        let options =
            vec![above([(0, 2), (1, -3)], false), above([(1, -1), (last, 2)], round % 2 == 0)];
        program.add_formula("c", Formula::Join(false, options));
        match super::solve(&program, &Default::default()) {
            Ok(solution) => {
                crate::solver::search::tests::checked(&program, &solution);
                if let IntegerSolution::Optimal { cases, .. } = solution {
                    derived += usize::from(!cases.iter().all(Case::is_plain));
                }
            }
            Err(why) => assert!(why.to_string().contains("strict comparison"), "{why}"),
        }
    }
    assert!(derived > 30, "{derived}");
}
