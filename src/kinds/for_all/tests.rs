use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::tests::{model, proved, refused, rng, tampered};
use crate::{Failure, Model};

const BALANCE: &str = include_str!("../../../models/for-all/balance.yaml");
const STAIRS: &str = include_str!("../../../models/for-all/staircase.yaml");

/// The outcome, with the message if there is one.
fn outcome(yaml: &str) -> String {
    match model(yaml).check(None) {
        Ok(verified) => {
            verified.model().verify(&verified.certificate()).map(|_| "proved".into()).unwrap()
        }
        Err(Failure::Refuted(why)) => format!("refuted: {why}"),
        Err(why) => format!("unknown: {why}"),
    }
}

#[track_caller]
fn comes_to(yaml: &str, changes: &[(&str, &str)], parts: &[&str]) {
    let changed = changes.iter().fold(yaml.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}`");
        text.replace(old, new)
    });
    let found = outcome(&changed);
    assert!(
        found.starts_with(parts[0]) && parts.iter().all(|part| found.contains(part)),
        "{changes:?}: {found}"
    );
}

#[test]
fn no_number_of_good_instances_proves_a_family() {
    let late = [">= i^2", ">= i^2 + (if n > 1000000 then 1 else 0)"];
    comes_to(STAIRS, &[late.into()], &["unknown", "row height at the point, for n ≥ 1000001"]);
    comes_to(
        STAIRS,
        &[("value: n^2", "value: <= n^2 + 1 - n/1000000")],
        &["unknown", "stays open"],
    );
    comes_to(
        STAIRS,
        &[("height[n]: 1", "height[n]: (n - 5000000)/(n - 5000000)")],
        &["unknown", "may be zero"],
    );
    comes_to(
        STAIRS,
        &[("2 i - 1", "(2 i - 1) (n - 77)^(i - 1) (n - 77)^(1 - i)")],
        &["unknown", "may be zero"],
    );
    comes_to(
        STAIRS,
        &[("height[n]: 1", "height[n]: 1 + 0 sum((n - 499)^j for j in 1..n)")],
        &["unknown"],
    );
    comes_to(STAIRS, &[("1..n)\n", "1..n) + 0 x[if n = 90 then 91 else 1]\n")], &["unknown"]);
    comes_to(
        STAIRS,
        &[("1..n)\n", "1..n) + (if n = 90 then 0 x[91] else 0)\n")],
        &["unknown", "is declared"],
    );
    comes_to(
        STAIRS,
        &[("    height[n]: 1", "    height[n]: 1\n    height[k] for k in 80..n: 0")],
        &["unknown", "is given"],
    );
}

#[test]
fn empty_ranges_and_the_first_value_are_not_passed_over() {
    comes_to(
        STAIRS,
        &[("n >= 1", "n >= -1"), ("height[n]: 1", "height[k] for k in n..n where n > 0: 1")],
        &["refuted: at n = -1"],
    );
    comes_to(
        STAIRS,
        &[("value: n^2", "value: n^2 + sum(1 for j in 90..n) - (if n > 70 then n - 89 else 0)")],
        &["unknown", "n ≤ 89"],
    );
    comes_to(
        STAIRS,
        &[("value: n^2", "value: n^2 + (if n = 1 then 1 else 0)")],
        &["refuted: at n = 1"],
    );
    comes_to(
        STAIRS,
        &[("value: n^2", "value: sum(2 j - 1 for j in 3..n) + 4")],
        &["refuted: at n = 1"],
    );
    comes_to(
        STAIRS,
        &[("value: n^2", "value: sum(2 j - 1 for j in 3..n) + (if n = 1 then 1 else 4)")],
        &["proved"],
    );
}

#[test]
fn the_algebra_refuses_what_some_instance_would_read_otherwise() {
    let base = "kind: lp\nparams: {n: 3}\nfor_all: n >= 1\nvariables: {free: [x]}\nminimize: x\nconstraints: {r: x >= n}
witness: {primal: {x: n}, dual: {r: 1}}\nexpect: {value: n}";
    comes_to(base, &[("x >= n}", "n <= sum(x/n for j in 1..n)}")], &["proved"]);
    let fading = [("x >= n}", "n + sum(0 x for j in n..86) <= x}"), ("r: 1}", "r: -1}")];
    comes_to(base, &fading, &["unknown", "may have no variable"]);
    comes_to(base, &[("[x]", "[x, 'n[i] for i in 87..n']")], &["unknown", "another meaning"]);
    comes_to(base, &[("[x]", "[x, sum]")], &["unknown", "another meaning"]);
    for late in [
        "0/2(if n = 87 then 0 else x)",
        "(if n = 87 then 0e1 else 0)",
        "(if n = 87 then 0 (((3^60)^60)^60)^60 else 0)",
    ] {
        comes_to(base, &[("minimize: x", &format!("minimize: x + {late}"))], &["unknown"]);
    }
    for hidden in ["if Y >= 2 then -9 else y", "y + sum(0 for j in 1..Y)", "y + 0*2^Y"] {
        let hidden = hidden.replace('Y', "sum(y for k in 1..1)");
        let late = format!("define: {{f(y): 'if n < 87 then y else ({hidden})'}}\nminimize: f(x)");
        comes_to(
            base,
            &[
                ("minimize: x", &late),
                ("x >= n", "x >= 1"),
                ("x: n", "x: 1"),
                ("value: n", "value: 1"),
            ],
            &["unknown", "no variable"],
        );
    }
    refused(&base.replace("n >= 1", "n >= n - 2"), "expected a number");
    refused(&base.replace("value: n", "value: '! >= n + 1'"), "expected");
    refused(&base.replace("value: n", "value: <= ((sqrt(2)^100)^100)^100"), "too long");
    let said = |yaml: &str| proved(&model(yaml)).conclusion().statements.concat();
    assert!(
        said(&base.replace("{n: 3}", "{n: 3, a: 5, m: 2 n}"))
            .starts_with("For every whole n ≥ 1, with a = 5: minimum = n;")
    );
    let relaxed =
        base.replace("n >= 1", "n in 1..2").replace("[x]}", "[x], integer: [x]}\nrelax: true");
    assert!(said(&relaxed).contains("integrality is dropped"));
    let bound = include_str!("../../../models/square/constructor.yaml")
        .replace("params:", "for_all: z in 1..2\nparams:\n  z: 1");
    assert!(said(&bound).contains("moves per unit of M ≥ 33/64"));
}

const MIXED: &str = "kind: lp
params: {n: 5}
for_all: n >= 2
define: {q: 1 - 1/n}
variables:
  free: [z]
  nonpositive: [w]
  nonnegative:
    - x[i] for i in 0..n
minimize: z - w
constraints:
  start: x[0] = 1
  decay[i] for i in 1..n - 1: x[i] >= q x[i - 1]
  last: 1/2 <= x[n]
  cap[i, j] for i in 0..n - 1, j in i + 1..n where j != n: x[i] + x[j] <= 2
  total: z = sum(x[i] for i in 0..n)/n
witness:
  primal:
    x[i] for i in 0..n: if i < n then q^i else 1/2
    z: 1 - q^n + 1/(2 n)
  dual:
    decay[i] for i in 1..n - 1: 1 - q^(n - i)
    last: 1/n
    start: 1 - q^n
    total: 1
expect: {value: 1 - q^n + 1/(2 n), status: optimal}
";

#[test]
fn real_models_have_equations_free_variables_rows_apart_and_one_sided_bounds() {
    comes_to(MIXED, &[], &["proved"]);
    let dual_alone = ("  primal:\n    x[i] for i in 1..n: 2 i - 1\n", "");
    comes_to(STAIRS, &[dual_alone, ("value: n^2", "value: '>= 2 n - 1'")], &["proved"]);
    comes_to(STAIRS, &[dual_alone], &["unknown", "lacks the part"]);
    comes_to(
        STAIRS,
        &[dual_alone, ("value: n^2", "value: <= n^2")],
        &["unknown", "lacks the part"],
    );
    comes_to(STAIRS, &[("value: n^2", "value: n..n^3")], &["proved"]);
    comes_to(
        STAIRS,
        &[("value: n^2", "value: n^2 + 0 sum(1/j for j in 1..n)")],
        &["unknown", "a divisor"],
    );
    comes_to(STAIRS, &[("2 i - 1", "max(2 i - 1, 0)")], &["unknown", "no polynomial", "max(2 i"]);
}

#[test]
fn inequalities_with_squares_and_powers_are_proved_where_they_hold() {
    for (difference, outcome) in [
        ("(i - j)^2", "proved"),
        ("(i + j - n) (i + j - n - 1)", "proved"),
        ("(i + j - n) (i + j - n - 2)", "refuted"),
        ("5^i - 4^i", "proved"),
        ("2^n - n", "proved"),
        ("1/2 - (n/(n + 1))^n", "proved"),
        ("(n/(n + 1))^n - 1/2 + 0 i", "refuted"),
        ("2^n - n^2/100 + 1000 - 2^j", "unknown"),
    ] {
        let row = format!(
            "constraints:\n  more[i, j] for i in 1..n, j in 1..n: x[1] >= 1 - ({difference})\n"
        );
        comes_to(STAIRS, &[("constraints:\n", &row)], &[outcome]);
    }
    let ranking = include_str!("../../../models/for-all/ranking.yaml");
    comes_to(ranking, &[("1 - q^n}", "'>= 1/2'}")], &["proved"]);
    comes_to(ranking, &[("1 - q^n}", "< 1}")], &["unknown", "a comparison has"]);
}

#[test]
fn a_witness_is_checked_as_it_stands() {
    let one = STAIRS.replace("for_all: n >= 1\n", "");
    comes_to(&one, &[], &["proved"]);
    comes_to(
        &one,
        &[("2 i - 1", "i")],
        &["refuted", "row `height[2]` is 3 at the point, below its bound 4"],
    );
    comes_to(
        &one,
        &[("height[n]: 1", "height[n]: 3/2")],
        &["refuted", "leave -1/2 of variable `x[1]`"],
    );
    comes_to(
        &one,
        &[("height[n]: 1", "height[n]: -1")],
        &["refuted", "`height[10]` has the wrong sign", "-1"],
    );
    comes_to(
        &one,
        &[("height[n]", "height[n - 1]")],
        &["refuted", "value 100, but the multipliers prove 81"],
    );
    refused(&one.replace("height[n]", "height[n + 1]"), "no row `height[11]`");
    let late = json!({"x[1]": "100"});
    assert_eq!(
        tampered(&proved(&model(&one)), |witness| witness["primal"] = late),
        "formula-unused"
    );
    let point =
        one.replace("  dual:\n    height[n]: 1\n", "").replace("value: n^2", "value: <= 100");
    assert_eq!(Vec::from_iter(proved(&model(&point)).results()), [("value_at_most", "100")]);
}

#[test]
fn a_range_with_an_end_serves_every_kind_and_names_the_first_failure() {
    let game = "kind: matrix-game\nparams: {n: 2}\nfor_all: n in 1..9\npayoffs: [[n, 0], [0, 1]]\nexpect: {value: n/(n + 1)}";
    comes_to(game, &[], &["proved"]);
    comes_to(
        game,
        &[("n/(n + 1)", "<= 4/5")],
        &["refuted: at n = 5: the model expects value ≤ 4/5, but it is 5/6"],
    );
    let model = model(game);
    let good = proved(&model);
    assert_eq!(
        tampered(&good, |witness| _ = witness["instances"].as_array_mut().unwrap().pop()),
        "instance"
    );
    let weaker = self::model(&game.replace("n/(n + 1)", "<= 4/5"));
    assert_eq!(weaker.verify(&good.certificate()).unwrap_err().rule(), "stale");
    let witness =
        &serde_json::from_str::<serde_json::Value>(&good.certificate()).unwrap()["witness"];
    assert_eq!(weaker.adopt(&witness.to_string()).unwrap_err().rule(), "instance");
    refused(&game.replace("n in 1..9", "m in 1..9"), "one of the `params`");
    refused(&game.replace("n in 1..9", "n <= 9"), "expected `n >= 2`");
}

#[test]
fn a_sign_needs_positive_weights_and_an_identity() {
    let model = model(STAIRS);
    let good = proved(&model);
    let sign = |products| tampered(&good, |witness| witness["signs"][0] = products);
    let term =
        |above, below, factors: &[u8]| json!({"weight": [[above], [below]], "factors": factors});
    for products in [json!([]), json!([term("1", "1", &[99])]), json!([term("1", "0", &[])])] {
        assert_eq!(sign(products), "identity");
    }
    let padded = |weights: [&'static str; 2]| {
        tampered(&good, |witness| {
            witness["signs"][0].as_array_mut().unwrap().extend(weights.map(|w| term(w, "1", &[])))
        })
    };
    assert_eq!(padded(["1", "-1"]), "identity");
    assert_eq!(
        tampered(&good, |witness| witness["signs"].as_array_mut().unwrap().push(json!([]))),
        "malformed"
    );
    assert_eq!(tampered(&good, |witness| witness["signs"] = json!(null)), "malformed");
}

#[test]
fn expect_takes_intervals_roots_and_e() {
    let one = BALANCE.replace("for_all: k >= 2\n", "");
    for (expect, outcome) in [
        ("1/3..1/2", "proved"),
        ("[0.34, 0.35]", "proved"),
        ("['> 1/3', '< 1/e']", "proved"),
        ("0.35..1", "refuted"),
        ("'>= 1/e'", "refuted"),
        ("'>= sqrt(2)/5'", "proved"),
        ("'< 2 (5 - sqrt(7))/9 - 0.1744'", "proved"),
        ("'< 2 (5 - sqrt(7))/9 - 0.1745'", "refuted"),
        ("'>= q^k sqrt(2)^2/2'", "unknown"),
        ("'>= sqrt(q^(2 k))'", "proved"),
    ] {
        comes_to(&one, &[("value: q^k", &format!("value: {expect}"))], &[outcome]);
    }
    comes_to(BALANCE, &[("k >= 2", "k in 2..12"), ("value: q^k", "value: < 1/e")], &["proved"]);
    refused(&one.replace("<= i/k", "<= sqrt(2)"), "not rational");
}

/// A family whose witness is optimal by construction, unless a slip is made in it.
fn random_family(rng: &mut impl Rng) -> String {
    let mut pick = |all: &[&'static str]| *all.choose(rng).unwrap();
    let formulas = [
        "1",
        "i",
        "n - i + 1",
        "q^i",
        "i q^(n - i)",
        "2^i/n",
        "if i = n then 2 else 1",
        "n + 3 - 2 i",
        "i - 3 + n/9",
    ];
    let (x, y, a) = (
        pick(&formulas),
        pick(&formulas),
        pick(&["1", "i - j", "n", "q^j", "1 + i j", "if j = 1 then 2 else 1"]),
    );
    let [within, across] = *[
        ["1..i", "j..n"],
        ["i + 1..n", "1..j - 1"],
        ["2..i - 1", "j + 1..n where j > 1"],
        ["i..i", "j..j"],
    ]
    .choose(rng)
    .unwrap();
    let mut pick = |all: &[&'static str]| *all.choose(rng).unwrap();
    let [sense, how] =
        [["minimize", ">="], ["maximize", "<="], ["minimize", "="]][pick(&["", "a", "aa"]).len()];
    let yaml = format!(
        "kind: lp\nparams: {{n: 4}}\nfor_all: n >= {}\ndefine:\n  q: n/(n + 1)\n  X(i): {x}\n  Y(i): {y}\n  a(i, j): {a}
variables:\n  {}:\n    - x[i] for i in 1..n
{sense}: sum(sum(a(i, j) Y(i) for i in {across}) x[j] for j in 1..n)
constraints:\n  r[i] for i in 1..n: sum(a(i, j) x[j] for j in {within}) {how} sum(a(i, j) X(j) for j in {within})
witness:\n  primal:\n    x[k] for k in 1..n: X(k)\n  dual:\n    r[k] for k in 1..n: Y(k)
expect:\n  value: sum(a(i, j) Y(i) X(j) for i in 1..n, j in {within})",
        pick(&["1", "2", "3"]),
        pick(&["nonnegative", "nonnegative", "free"]),
    );
    let slips = [
        ("1..n: X(k)", "1..n where k != 9: X(k)"),
        (": X(k)", ": X(k) + sum(1 for j in 8..n)"),
        (": Y(k)", ": Y(k) + (if k + n = 15 then 1 else 0)"),
        ("1..n: Y(k)", "1..n where k < 7 or k = n: Y(k)"),
        ("value: ", "value: (if n = 28 then 1 else 0) + "),
    ];
    slips.get(rng.random_range(0..12)).map_or(yaml.clone(), |(old, new)| yaml.replace(old, new))
}

#[test]
fn whatever_is_proved_for_all_n_passes_the_plain_checker_up_to_30() {
    let mut count = 0;
    for seed in 0..28 {
        let yaml = random_family(&mut rng(seed));
        let first: i64 = yaml.split("n >= ").nth(1).unwrap()[..1].parse().unwrap();
        if model(&yaml).prove().is_ok() {
            count += 1;
            for n in first..=30 {
                let instance = Model::parse(&yaml, &[("n", &n.to_string())]).unwrap();
                assert_eq!(
                    (instance.header().expect.len(), instance.check(None).err()),
                    (1, None),
                    "n = {n}:\n{yaml}"
                );
            }
        }
    }
    assert!((6..26).contains(&count), "{count}");
}

#[test]
fn a_forged_square_breaks_the_identity() {
    fn forge(part: &mut serde_json::Value) {
        if part.get("factors").is_some() {
            part["square"] = json!([[2], false]);
        } else if let Some(fields) = part.as_object_mut() {
            fields.values_mut().for_each(forge);
        } else if let Some(items) = part.as_array_mut() {
            items.iter_mut().for_each(forge);
        }
    }
    assert_eq!(tampered(&proved(&model(STAIRS)), forge), "identity");
}
