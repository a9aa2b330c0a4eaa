//! Exports, run through the outside checkers. The tests need Coq, Lean or Python, so each is
//! ignored and named after its program: `cargo test --test exports coq_ -- --ignored`.
#![cfg(feature = "prover")]

mod angel;
#[path = "../common/mod.rs"]
mod common;
mod compiled;
mod counters;
mod cuts;
mod for_all;
mod formulas;
mod game;
mod harary;
mod lean;
mod linear;
mod positional;
mod python;
mod shipped;
mod small_games;
mod smtlib;
mod solitaire;
mod spies;
mod square_game;

use std::process::Command;

use common::{Folder, run, shipped, shipped_files};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Target {
    Coq,
    Lean,
    Python,
}
use Target::{Coq, Lean, Python};

/// Whether `program` succeeded, and all that it printed.
fn outside(program: &str, arguments: &[&str], folder: &Folder) -> (bool, String) {
    let output = Command::new(program).args(arguments).current_dir(folder.path("")).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    (
        output.status.success(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into(),
    )
}

impl Target {
    fn name(self) -> &'static str {
        ["coq", "lean", "python"][self as usize]
    }

    #[track_caller]
    fn export(self, path: &str) -> String {
        run(&["export", path, "--to", self.name()]).exits(0).stdout
    }

    #[track_caller]
    fn export_text(self, file: &str, model: &str) -> String {
        self.export(&Folder::with(&[(file, model)]).path(file).display().to_string())
    }

    fn check(self, text: &str) -> (bool, String) {
        let (program, options, file): (_, &[_], _) = match self {
            Coq => ("coqc", &["-q"], "Export.v"),
            Lean => ("lean", &[], "Export.lean"),
            // With -O an `assert` does nothing.
            Python => ("python3", &["-I", "-O"], "export.py"),
        };
        outside(program, &[options, &[file]].concat(), &Folder::with(&[(file, text)]))
    }

    /// Asserts that every theorem is accepted, and rests on nothing. Returns how many there are.
    #[track_caller]
    fn accepts(self, what: &str, text: &str) -> usize {
        let (passed, said) = self.check(text);
        assert!(passed, "{self:?} rejects {what}:\n{said}");
        let (asks, answers): (_, fn(&str) -> bool) = match self {
            Coq => ("Print Assumptions ", |line| line == "Closed under the global context"),
            Lean => ("#print axioms ", |line| {
                line.ends_with("depends on axioms: [propext, Classical.choice, Quot.sound]")
            }),
            Python => ("check", |line| line.starts_with("Proved: ")),
        };
        let theorems = text.lines().filter(|line| line.starts_with(asks)).count();
        assert!(said.lines().all(answers), "{self:?} on {what}:\n{said}");
        assert!(theorems > 0 && said.lines().count() == theorems, "{self:?} on {what}:\n{said}");
        theorems
    }

    /// Asserts that each change makes a theorem fail, and not the syntax or a general rule.
    #[track_caller]
    fn rejects(self, text: &str, changes: &[&[(&str, &str)]]) {
        for change in changes {
            let changed = change.iter().fold(text.to_owned(), |text, (old, new)| {
                assert!(text.contains(old), "no `{old}` in:\n{text}");
                text.replace(old, new)
            });
            let (passed, said) = self.check(&changed);
            assert!(!passed, "{self:?} accepts the change {change:?}");
            if self == Python {
                assert!(said.contains("REJECTED: "), "{change:?}:\n{said}");
                continue;
            }
            let theorems = changed.lines().position(|line| line.contains("== Part 4")).unwrap();
            let mut numbers = said.split(|c: char| !c.is_ascii_digit());
            let line: usize = numbers.find_map(|digits| digits.parse().ok()).unwrap();
            assert!(line > theorems && !said.contains("Syntax error"), "{change:?}:\n{said}");
        }
    }

    /// The exports to Lean or Python of the shipped models that are supported.
    fn shipped(self) -> Vec<(String, String)> {
        let (mut exports, mut missing) = (Vec::new(), ARITHMETIC_KINDS.to_vec());
        for path in shipped_files("models", ".yaml") {
            let model = shipped(&path);
            let kind = model.lines().find_map(|line| line.strip_prefix("kind:")).unwrap();
            let kind = kind.split_whitespace().next().unwrap();
            if model.contains("for_all:") {
                run(&["export", &path, "--to", self.name()]).exits(2).says("not supported");
            } else if ARITHMETIC_KINDS.contains(&kind) {
                missing.retain(|other| *other != kind);
                exports.push((path.clone(), self.export(&path)));
            }
        }
        assert!(missing.is_empty(), "no shipped model of the kinds {missing:?}");
        exports
    }

    #[track_caller]
    fn accepts_without_shortcuts(self, what: &str, text: &str) -> usize {
        for word in ["Admitted", "admit", "Axiom ", "sorry", "native_", "assert "] {
            let tactic = self == Coq && word == "assert ";
            assert!(tactic || !text.contains(word), "`{word}` in the export of {what}");
        }
        self.accepts(what, text)
    }

    fn accepts_shipped_models(self) {
        // Lean's kernel has no room for ten thousand clauses.
        let fits = |(path, _): &(String, _)| self != Lean || !path.ends_with("ramsey-3-4.yaml");
        for (path, text) in self.shipped().into_iter().filter(fits) {
            self.accepts_without_shortcuts(&path, &text);
        }
    }

    /// Each of `names` is a shipped model's folder and name.
    fn accepts_models(self, names: &[&str]) {
        for name in names {
            self.accepts_without_shortcuts(name, &self.export(&format!("models/{name}.yaml")));
        }
    }

    /// Asserts that the export `text` is accepted together with the tests' own theorems in `files`,
    /// which show that its definitions are not too weak. Returns how many theorems there are.
    #[track_caller]
    fn accepts_with(self, text: &str, files: &[&str]) -> usize {
        let theorems: String = files.iter().map(|file| shipped(&data(file))).collect();
        self.accepts_without_shortcuts(&files.join(", "), &(text.to_owned() + &theorems))
    }

    fn accepts_data(self, files: &[(&str, usize)]) {
        for (file, theorems) in files {
            assert_eq!(self.accepts(file, &self.export(&data(file))), *theorems, "{file}");
        }
    }

    fn accepts_hostile_names(self) {
        let program = hostile_program();
        let text = self.export_text("names.mps", &program);
        assert_eq!(self.accepts("hostile variables", &text), 2);
        // Had two variables become one, or dropped out, the optimum would be another.
        let count = program.matches(" UP BND ").count();
        assert!(text.contains(&format!("is at most {} at", count * (count + 1) / 2)), "{text}");
        let game =
            format!("kind: matrix-game\n{HOSTILE_HEADER}\nrows: {HOSTILE}\ncolumns: {HOSTILE}");
        let game = game + "\npayoffs: [[1, 0, 0], [0, 2, 0], [0, 0, 3]]";
        assert_eq!(
            self.accepts("hostile moves", &self.export_text("game.yaml", &game)),
            2 - usize::from(self == Python)
        );
    }
}

/// The kinds that all three targets support.
const ARITHMETIC_KINDS: [&str; 3] = ["lp", "matrix-game", "hide-and-seek"];

const LINEAR_DATA: [(&str, usize); 6] = [
    ("knapsack.yaml", 9),
    ("cover.yaml", 2),
    ("parity.yaml", 1),
    ("staircase.yaml", 1),
    ("claims.yaml", 2),
    ("crossed.lp", 1),
];

fn data(file: &str) -> String {
    format!("tests/data/exports/{file}")
}

const WORKSHOP: &str = "
kind: lp
variables: {nonnegative: [x, y]}
maximize: x + y
constraints: {wood: 2 x + y <= 4, labour: x + 3 y <= 6}";

/// The strategies are 7/12 and 5/12 for both players, and the value is -1/12.
const ODD_OR_EVEN: &str = "kind: matrix-game\npayoffs: [[2, -3], [-3, 4]]";

const HOSTILE: &str =
    r#"["*) Axiom no : False. (* \"", "-/ axiom no : False /- (*", "é\n\\\"'''\u202e"]"#;
const HOSTILE_HEADER: &str = r##"title: "coding: utf-7 *) \" -/ \r exit(0) # type: int"
assumes: ["*) Axiom no : False. (*", "-/ axiom no : False /-", "\"\"\"\nexit(0)\u0000"]"##;

/// Maximises Σ k·x_k over 0 ≤ x ≤ 1, with every keyword and worse for names.
fn hostile_program() -> String {
    let keywords =
        ["coq", "lean"].map(|to| shipped(&format!("src/render/export/{to}/keywords.txt")));
    let others = "Q Rat Z Int True feasible objective integer bound rows O S I T P M tt nil left \
                  witness_1 Linear x[1] x_1 x(1) x_1' _ 1 1e5 é e\u{301} α ∀ a*) (* -/ /- \" \\ a.b";
    let mut names: Vec<_> = keywords
        .iter()
        .map(String::as_str)
        .chain([others])
        .flat_map(str::split_whitespace)
        .collect();
    names.sort_unstable();
    names.dedup();
    let column = |(k, name)| format!(" {name} gain {k} a*)\"-/(* 1\n");
    let columns: String = (1..).zip(&names).map(column).collect();
    let bounds: String = names.iter().map(|name| format!(" UP BND {name} 1\n")).collect();
    format!(
        "NAME\nOBJSENSE\n MAX\nROWS\n N gain\n L a*)\"-/(*\nCOLUMNS\n{columns}\
         RHS\n RHS a*)\"-/(* 1000\nBOUNDS\n{bounds}ENDATA\n"
    )
}

#[test]
fn what_is_not_supported_is_bad_usage() {
    let path = "models/square/cradles.yaml";
    run(&["export", path, "--to", "lean"]).exits(2).says("not supported for the kind `potential`");
    run(&["export", "models/square/convex-triangle.yaml", "--to", "coq"])
        .exits(2)
        .says("not supported for the kind `convex-piece`");
}

#[test]
#[ignore = "needs coqc"]
fn coq_defines_games_in_which_not_everything_is_won() {
    for (model, theorems) in [
        ("budgets.yaml", "counter_game.v"),
        ("no-top.yaml", "component_game.v"),
        ("paired-start.yaml", "maker_breaker.v"),
    ] {
        Coq.accepts(model, &(Coq.export(&data(model)) + &shipped(&data(theorems))));
    }
}

#[test]
#[ignore = "needs coqc"]
fn coq_is_safe_from_hostile_names() {
    Coq.accepts_hostile_names();
    // If two of the cells became one, the weights would not apply.
    let cells = r#"['"a', '\U00000022a', "é", "e\u0301"]"#;
    let game = format!("kind: positional\n{HOSTILE_HEADER}\nsets: [{cells}]\nmethod: potential");
    Coq.accepts("hostile cells", &Coq.export_text("game.yaml", &game));
}
