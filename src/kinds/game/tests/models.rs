use super::{game, results};
use crate::play::{Opponent, PlayOptions};
use crate::tests::{model, played, proved, refused};
use crate::{Failure, Model};

const MOVE_TO_FRONT: &str = include_str!("../../../../models/own/move-to-front.yaml");
const NIM: &str = "heap(n):\n  player: max\n  moves: {for: k in 1..2 where k <= n, name: take, to: other(n - k), pays: 1}\nother(n):\n  player: min\n  moves: {for: k in 1..2 where k <= n, to: heap(n - k), pays: 1}";

#[test]
fn the_shipped_games_have_the_published_values_at_other_sizes() {
    let value = |text, params: &[(&str, &str)]| {
        proved(&Model::parse(text, params).unwrap()).results().next().unwrap().1.to_owned()
    };
    for (n, ratio) in [("2", "4/3"), ("3", "3/2"), ("5", "5/3")] {
        assert_eq!(value(MOVE_TO_FRONT, &[("n", n)]), ratio);
    }
    let domination = include_str!("../../../../models/own/domination.yaml");
    assert_eq!(value(domination, &[("n", "11")]), "5");
    assert_eq!(value(domination, &[("n", "11"), ("staller_starts", "1")]), "6");
    assert_eq!(value(include_str!("../../../../models/own/cops.yaml"), &[("cops", "2")]), "min");
    assert_eq!(
        value(include_str!("../../../../models/own/identifying-code.yaml"), &[("h", "1")]),
        "1/2"
    );
    assert_eq!(
        value(include_str!("../../../../models/own/bin-stretching.yaml"), &[("target", "9")]),
        "min"
    );
}

#[test]
fn a_potential_proves_its_side_or_fails_at_a_move_by_an_amount() {
    let with = |factor: &str, expect: &str| {
        let potential = format!(
            "    player: max\n    potential: {factor} count(L[i] > L[j] for (i, j) in subsets(1..n, 2))\n"
        );
        MOVE_TO_FRONT.replace("    player: max\n", &potential).replace("{value: 8/5}", expect)
    };
    let good = with("", "{value: '<= 2'}");
    assert_eq!(results(&good), "value_at_most = 2");
    assert!(model(&good).check(None).is_ok());
    assert_eq!(results(&with("", "{}")), "value_at_least = 1, value_at_most = 7/4");
    let Err(Failure::Refuted(why)) = model(&with("3", "{value: '<= 2'}")).check(None) else {
        panic!()
    };
    insta::assert_snapshot!(why, @"the potential does not prove a ratio of at most 2: at lists([1,2,3,4]), where it is 0, the move `access place = 4, forward = 4` pays 4 and takes 4, leads to lists([2,3,4,1]), where it is 9, and misses by 5");
    let exact = game("total", "heap(7)", &NIM.replace("max", "max\n  potential: n"))
        .replace("player: min", "player: min\n    potential: n");
    assert_eq!(results(&exact), "value_at_most = 7");
    assert!(model(&format!("{exact}expect: {{value: 7}}")).check(None).is_err());
}

#[test]
fn a_bound_meets_an_expectation_only_from_its_own_side() {
    let yaml = game("total", "a", "a: {player: min, potential: 3, moves: [{to: b, pays: 1}]}\nb:");
    let certificate = proved(&model(&yaml)).certificate();
    for (expect, outcome) in [
        ("<= 3", "met"),
        ("!= 4", "met"),
        ("3", "unknown"),
        ("< 3", "unknown"),
        (">= 1", "unknown"),
        ("> 3", "refuted"),
        ("4", "refuted"),
    ] {
        let model = model(&format!("{yaml}expect: {{value: '{expect}'}}"));
        let found = match model.verify(&certificate).unwrap().as_expected() {
            Ok(()) => "met",
            Err(Failure::Refuted(_)) => "refuted",
            Err(_) => "unknown",
        };
        assert_eq!(found, outcome, "{expect}");
    }
}

#[test]
fn a_game_without_end_names_the_argument_that_grows() {
    for objective in ["total", "reach", "mean"] {
        let goal = if objective == "reach" { "goal: n < 0, " } else { "" };
        let rules =
            format!("p(side, n): {{player: max, {goal}moves: {{to: 'p(1 - side, n + 1)'}}}}");
        let why = model(&(game(objective, "p(0, 0)", &rules) + "max_positions: 5000"))
            .prove()
            .unwrap_err()
            .to_string();
        assert!(
            why.contains("5000 positions")
                && why.ends_with("the argument `n` of `p` keeps growing"),
            "{why}"
        );
    }
    let near = "p(n): {player: max, goal: n = -3, moves: [{to: p(n + 1)}, {to: p(n - 1)}]}";
    assert_eq!(results(&(game("reach", "p(0)", near) + "max_positions: 5000")), "winner = max");
}

#[test]
fn chance_between_two_ratios_is_unknown_and_never_one_of_them() {
    let rules = "a: {player: chance, moves: [{to: b(1)}, {to: b(3)}]}\nb(x): {player: max, moves: {to: b(x), pays: x}}";
    let why = model(&game("mean", "a", rules)).prove().unwrap_err().to_string();
    assert!(why.starts_with("chance decides") && why.ends_with("at least 1"), "{why}");
    assert_eq!(results(&game("mean", "a", &rules.replace("pays: x", "pays: 2"))), "value = 2");
}

#[test]
fn slips_in_the_rules_are_refused_or_warned_of() {
    for (objective, rules, cause) in [
        ("total", "a: {player: max, moves: {to: 3}}", "expected a position, found 3"),
        ("total", "a: {player: max, moves: {to: a(1)}}", "takes 0 arguments, not 1"),
        ("total", "a: {moves: {to: a}}", "`player` is missing"),
        ("total", "a: {player: max, moves: {to: a, takes: 2}}", "only under `mean`"),
        ("total", "a: {player: max, moves: {to: a, weight: 2}}", "only for chance"),
        ("total", "a: {goal: true}", "only under `reach`"),
        ("reach", "a: {player: max}", "needs a `goal`"),
        ("reach", "a: {goal: 1}", "expected a condition"),
        ("reach", "a: {player: chance, goal: true}", "no chance"),
        ("mean", "a: {player: max, moves: {to: a, takes: -1}}", "must not be negative"),
        ("mean", "a: {player: chance, moves: {to: a, weight: 0}}", "must be positive"),
        ("mean", "a: {player: chance}", "chance has no move"),
        ("mean", "a: {player: max, moves: {to: a, pays: 1/0}}", "at a: division by zero"),
    ] {
        refused(&game(objective, "a", rules), cause);
    }
    let model = model(&game("total", "a", "a: {player: max, moves: {to: b, if: 1 = 2}}\nb:"));
    let warnings = Vec::from_iter(model.warnings().iter().map(|warning| warning.message()));
    assert_eq!(warnings, ["this move is never legal", "no play comes to this position"]);
}

#[test]
fn the_digest_follows_the_rules_and_not_their_spelling() {
    let yaml = game("total", "heap(top)", NIM) + "define: {top: 5}";
    let certificate = proved(&model(&yaml)).certificate();
    let holds = |from, to| model(&yaml.replace(from, to)).verify(&certificate).is_ok();
    assert!(holds("k <= n", "k≤n") && holds("name: take", "name: remove") && holds("max", "MAX"));
    assert!(!holds("k <= n", "k < n + 1") && !holds("top: 5", "top: 6"));
}

#[test]
fn a_human_moves_by_number_by_words_or_by_values() {
    let model = model(&game("total", "heap(9)", NIM));
    let options =
        PlayOptions { against: Some(Opponent::Human), watched: true, ..PlayOptions::default() };
    let ends = |answers: &[&str], worth: &str| {
        let text = crate::render::plain::document(
            &played(&proved(&model), options.clone(), answers).document,
        );
        assert!(text.contains(&format!("It is worth {worth}.")), "{text}");
    };
    ends(&["max", "#1", "3", "take k = 1", "1"], "6");
    ends(&["max", "1", "undo", "2", "k=2", "#1"], "6");
}

#[test]
fn a_definition_may_build_a_position_and_a_move_may_bear_a_functions_name() {
    let rules =
        "p(L): {player: max, moves: {name: reverse, if: 'L[1] < L[2]', to: turned(L), pays: 1}}";
    let yaml = game("total", "p([1, 2])", rules) + "define: {turned(L): p(reverse(L))}";
    assert_eq!(results(&yaml), "value = 1");
}
