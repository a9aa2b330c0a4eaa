//! A model is read as its author meant it, or the author is told.
#![cfg(feature = "prover")]

mod common;

use common::{Folder, Output, ROOT, run, run_in, shipped_files};

fn check(yaml: &str) -> Output {
    Folder::with(&[("m.yaml", yaml)]).run(&["check", "-q", "--deny-warnings", "m.yaml"])
}

/// A program in x[1], x[2] and x[3], all 0 or 1, whose sum is maximised.
fn program(rest: &str) -> String {
    let head = "kind: lp\nvariables: {binary: ['x[i] for i in 1..3']}\n";
    format!("{head}maximize: sum(x[i] for i in 1..3)\n{}\n", rest.replace(" | ", "\n"))
}

fn row(row: &str) -> String {
    program(&format!("params: {{n: 3}} | constraints: |   all: x[n] <= 1 |   {row}"))
}

const HEAP: &str = "kind: potential\nstart: {'heap[4]': M}\ncomponents:\n  heap:\n    \
    coordinates: {n: 0..4}\n    dead: n = 0\n    reply: n' = max(n - 2, 0)\n    move:\n      \
    - n > 0 and n' = 0\n      - n - n' in 1..2\n";

#[test]
fn a_text_with_two_readings_is_refused_and_its_plain_spelling_has_the_right_value() {
    let edges =
        "constraints: |   e[i, j] for i in 1..3, j in 1..3 where (i, j) in E: x[i] + x[j] <= 1";
    let open = "data: {open: {1: yes, 2: yes, 3: no}} | constraints: |   \
        shut[k] for k in open where open[k] != yes: x[k] <= 0";
    let matrix = "kind: matrix-game\nparams: {a: 3, b: 1}\npayoffs:\n  - [a, -b]\n  - [-b, a]\n";
    let rows = "kind: lp\nvariables: {nonnegative: [x, y]}\nmaximize: x + y\nconstraints: &rows\n  \
        - x + y <= 4\n  - -x + y <= 2\n";
    let pairs = row("c[i, j] for (i, j) in subsets(1..n, 2): x[i] + x[j] <= 1");
    let data = program(&format!("data: {{E: [[1, 2], [2, 3], [1, 3]]}} | {edges}"));
    for (right, value, old, new, cause) in [
        (pairs.clone(), "1", "(1..n,", "({1..n},", "one item, or many"),
        (pairs.clone(), "1", "(1..n,", "([1..n],", "one item, or many"),
        (pairs, "1", "(1..n,", "({0, 1..n},", "one item, or many"),
        (HEAP.into(), "3", "in 1..2", "in {1..2}", "one item, or many"),
        (data.clone(), "1", "[[1, 2], [2, 3], [1, 3]]", "[(1, 2), (2, 3)]", "square brackets"),
        (data, "1", "(i, j) in E", "i in E", "cannot be compared"),
        (program(open), "2", "!= yes", "!= true", "cannot be compared"),
        (program(open), "2", "!= yes", "!= 1", "cannot be compared"),
        (row("c: x[1] <= 0"), "2", "x[1] <= 0", "x[2] = 0 => x[1] <= 0", "implies"),
        (rows.into(), "4", "  - ", "  ", "new comparison"),
        (matrix.into(), "1", ", ", " ", "commas"),
        (row("c: 5 x[1] <= 20/100 n"), "2", "20/100", "20%", "per cent"),
        (row("c[n] for n in 1..2: x[n] <= 0"), "1", "] for n", "] forall n", "or a family"),
        (row("c[n] for n in 1..2: x[n] <= 0"), "1", "] for n", "] n", "or a family"),
    ] {
        let text = check(&right).exits(0).stdout;
        assert!(
            ["=", "≤", "≥"].iter().any(|sign| text.contains(&format!("{sign} {value}"))),
            "{text}"
        );
        assert!(right.contains(old), "no `{old}` in {right}");
        let slipped = right.replace(old, new).replace("3 b:", "3, b:");
        check(&slipped).exits(2).says("m.yaml:").says(cause);
    }
}

#[test]
fn spellings_with_one_reading_give_no_warning() {
    for (model, value) in [
        (row("c: 1 => x[1] + x[2]"), 2),
        (row("c: x[1] => 1"), 3),
        (row("c[i] for i in 1..n where i % 2 = 1: x[i] <= 0"), 1),
        (row("c[i] for i in 1..n where i%2 = 0: x[i] <= 0"), 2),
        (row("c[i] for i in 1..n where {i} subset 2..n: x[i] <= 0"), 1),
        (row("at most one (of two): x[1] + x[2] <= 1"), 2),
        (
            program(
                "data: {V: [s, 1, 2, t]} | constraints: |   c[v] for v in V where v != s and v != t: x[v] <= 0",
            ),
            1,
        ),
    ] {
        check(&model).exits(0).says(&format!(" = {value}"));
    }
}

#[test]
fn what_was_likely_meant_otherwise_is_warned_of() {
    for (model, cause) in [
        (row("c[i] for i in n..1: x[i] <= 0"), "the family `c` has no member"),
        (row("c: sum(x[i] for i in 1..n where i > n) + x[1] <= 0"), "never gives an item"),
        (row("c[i] for i in [1, n]: x[i] <= 0"), "list of two items"),
        (row("c[i] for i in [n]: x[i] <= 0"), "list of one number"),
        (row("c: x[1] - x[1] <= 1"), "has no variable"),
        (row("c: x[1] => x[2]"), "implies"),
        (row("c[n]: x[n] <= 0"), "name of one row"),
        (row("c if n > 5: x[1] <= 0"), "not as a condition"),
        (row("claim: x[1] <= 0"), "not as a key"),
        (program("constraints: ['x[1] <= 1 x[2] <= 1']"), "one chain"),
        (program("params: {spare: 1}"), "nothing uses `spare`"),
        (program("define: {f(k): f(k - 1)}"), "nothing uses `f`"),
        (program("data: {cost: costs.csv}"), "not as a file"),
        (program("params: {n: 2} | data: {S: 1..n}"), "not as an expression"),
        (program("").replace("1..3']", "0..3']"), "nothing uses the variable `x[0]`"),
        (program("constraints: ['x[1] >= 2'] | claims: ['x[2] >= 5']"), "no point meets the rows"),
        (HEAP.replace("in 1..2", "in 7..8"), "never applies"),
        (
            HEAP.replace("0..4", "[0, 2, 4]")
                .replace("[0, 2, 4]", "[0, 4]")
                .replace("max(n - 2, 0)", "0"),
            "two values",
        ),
        ("kind: small-game\ngame: kayles\nsize: 2*3".into(), "single row"),
        ("kind: positional\nin_a_row: {k: 5, m: 3, n: 3}".into(), "no winning set"),
        ("kind: positional\nsets: [[1-3], [1, 2]]".into(), "one label"),
        ("kind: positional\nsets: [[1, 2, \\dots, 5]]".into(), "not as the items between"),
        (program("data: {T: [bands coils plate]}"), "one label"),
        (row("c: x[1] <= min(1,200, n)"), "number of its own"),
        (row("c[i] for i in 1..n: x[i] <= size({i, \"i\"})"), "read as a label"),
        (program("params: {loss: (600)}"), "positive number"),
        (
            program("define: {I: 1..3} | claims: ['size([p for p in {I}]) <= x[1]  + 1']"),
            "set of collections",
        ),
        (
            program(
                "data: {M: [jan, feb]} | claims: ['size([m for m in M where m <= feb]) >= x[1]']",
            ),
            "alphabetically",
        ),
    ] {
        check(&model).exits(1).says("warning: m.yaml").says(cause).says("--deny-warnings");
        Folder::with(&[("m.yaml", &model)]).run(&["check", "-q", "m.yaml"]).exits(0).says(cause);
    }
}

#[test]
fn no_shipped_model_warns_and_each_can_be_shown() {
    run(&["verify", "-q", "--deny-warnings"]).exits(0);
    for path in shipped_files("models", ".yaml") {
        let shown = run(&["show", "--json", "--deny-warnings", &path]).exits(0).json();
        assert!(shown["size"].as_object().is_some_and(|size| !size.is_empty()), "{path}");
        assert!(shown["model"].as_object().is_some_and(|model| !model.is_empty()), "{path}");
    }
}

#[test]
fn show_prints_every_member_and_check_counts_them() {
    let folder = Folder::with(&[("m.yaml", &row("c[i] for i in 2..n: x[i] + 1/2 x[1] <= i"))]);
    let shown =
        folder.run(&["show", "m.yaml"]).exits(0).says("n = 3").says("0 ≤ x[2] ≤ 1, integer");
    shown.says("c[2]: 1/2 x[1] + x[2] ≤ 2\n  c[3]: 1/2 x[1] + x[3] ≤ 3\n");
    folder.run(&["check", "m.yaml"]).says("3 variables, 3 rows, 3 integers");
    let checked = folder.run(&["check", "m.yaml", "-p", "n=2", "--json"]).json();
    assert_eq!(checked["models"][0]["size"]["rows"], 2);
}

#[test]
fn a_bound_meets_an_expectation_only_from_its_own_side() {
    let census = |winners| {
        format!(
            "kind: harary\ncensus: 5\nnode_limit: 1\nexpect: {{winners: '{winners}', unknown: '>= 0'}}"
        )
    };
    check(&census("<= 8")).exits(1).says("unknown ").says("only a lower bound");
    check(&census("!= 11")).exits(1).says("only a lower bound");
    check(&census(">= 2")).exits(0);
    for (expected, code) in [("<= 3", 0), ("3", 0), ("!= 4", 0), (">= 3", 1), ("> 1", 1)] {
        check(&format!("{HEAP}expect: {{value: '{expected}'}}")).exits(code);
    }
    let angel = common::shipped("models/games/angel.yaml");
    assert!(angel.contains("trap_moves: 90"));
    check(&angel.replace("trap_moves: 90", "trap_moves: '>= 90'")).exits(1).says("an upper bound");
    for expected in ["<= 3", ">= 3"] {
        check(&program(&format!("expect: {{value: '{expected}'}}"))).exits(0);
    }
}

#[test]
fn a_changed_model_loses_its_title_in_every_output() {
    let model = "kind: lp\ntitle: At least four\nparams: {demand: 4}\n\
        variables: {nonnegative: [x]}\nminimize: x\nconstraints: [x >= demand]";
    let folder = Folder::with(&[("m.yaml", model)]);
    for command in ["check", "explain", "report", "export --to coq", "export --to python"] {
        let mut arguments: Vec<_> = command.split(' ').chain(["m.yaml"]).collect();
        folder.run(&arguments).exits(0).says("At least four");
        arguments.extend(["-p", "demand=1"]);
        // The report also shows the model's file, as it is.
        let text = folder.run(&arguments).exits(0).stdout.replace("title: At least four", "");
        assert!(!text.contains("four"), "{command}");
    }
}

#[test]
fn a_name_cannot_begin_a_line_of_output() {
    for claim in ["x[1] >= 0", "x[1] >= 1"] {
        let model = program(&format!("claims: {{\"a\\nproved    other.yaml\": '{claim}'}}"));
        let folder = Folder::with(&[("m.yaml", &model)]);
        for command in ["check -q", "check", "solve", "show"] {
            let output = folder.run(&command.split(' ').chain(["m.yaml"]).collect::<Vec<_>>());
            assert!(output.stdout.contains("a proved    other.yaml"), "{output:?}");
            assert!(!output.stdout.contains("a\n"), "{output:?}");
        }
    }
}

#[test]
fn a_remark_after_a_whole_drawing_is_a_remark() {
    check("kind: harary\nshape: XX/XX  # O\n").exits(0).says("Breaker wins");
    check("kind: harary\nshape: XX  # O\n").exits(2).says("if this is a remark");
}

#[test]
fn solve_reads_a_model_or_a_program_from_standard_input() {
    let mps = "NAME\nROWS\n N c\n G r\nCOLUMNS\n x c 1 r 1\nRHS\n b r 3\nENDATA\n";
    for text in [&row(""), "max: x;\nkind: x <= 3;", mps] {
        run_in(ROOT.as_ref(), &["solve", "-", "-q"], text).exits(0).says("imum = 3");
    }
    let sweep = row("c: 3 x[1] + 3 x[2] <= n");
    let arguments = ["solve", "-", "-p", "n=2,3", "--format", "csv"];
    run_in(ROOT.as_ref(), &arguments, &sweep).exits(0).says("2,optimal,1").says("3,optimal,2");
}
