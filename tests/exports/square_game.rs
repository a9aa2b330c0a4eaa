//! The bounds on the real square game. Each shipped file is compiled whole, once. Other
//! certificates then take the rules from that compiled file.

use serde_json::{Value, json};

use crate::common::{Folder, run, shipped};
use crate::{Coq, data, outside};

const UPPER: &str = "models/square/upper-bound.yaml";
const LOWER: &str = "models/square/lower-bound.yaml";
const RULES: &str = "(* == Part 2";
const CERTIFICATE: &str = "(* == Part 3";
const TABLE: &str = "Definition table :=";

/// An export that Coq has accepted.
struct Compiled {
    text: String,
    folder: Folder,
}

impl Compiled {
    fn new(path: &str) -> Self {
        let text = Coq.export(path);
        let folder = Folder::with(&[("Shipped.v", &text)]);
        let (passed, said) = outside("coqc", &["-q", "Shipped.v"], &folder);
        assert!(passed && said == "Closed under the global context\n".repeat(2), "{said}");
        Self { text, folder }
    }

    /// Runs Coq on `text` from `start` on. All before that must be as in the compiled file, but for
    /// the comment at the top.
    #[track_caller]
    fn check(&self, text: &str, start: &str) -> (bool, String) {
        let between = |text: &str, from: &str, to: &str| {
            text[text.find(from).unwrap()..text.find(to).unwrap()].to_owned()
        };
        assert!(between(text, "From Coq", start) == between(&self.text, "From Coq", start));
        let imports = between(text, "From Coq", "(* == Part 1");
        let rest =
            format!("Require Import Shipped.\n{imports}{}", &text[text.find(start).unwrap()..]);
        self.folder.write("Rest.v", rest);
        outside("coqc", &["-q", "Rest.v"], &self.folder)
    }

    #[track_caller]
    fn accepts(&self, text: &str, start: &str, bound: &str) {
        assert!(
            text.contains(&format!(" m n {bound}")),
            "{}",
            text.rsplit("Part 4").next().unwrap()
        );
        let (passed, said) = self.check(text, start);
        assert!(passed && said == "Closed under the global context\n".repeat(2), "{said}");
    }

    /// The changes leave a well-formed file, in which a test that Coq runs gives `false`.
    #[track_caller]
    fn rejects(&self, start: &str, changes: &[(&str, &str)]) {
        let (before, rest) = self.text.split_at(self.text.find(start).unwrap());
        let changed = changes.iter().fold(rest.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "no `{old}`");
            text.replace(old, new)
        });
        let (passed, said) = self.check(&format!("{before}{changed}"), start);
        assert!(!passed && said.contains("\"true = true\""), "{changes:?}:\n{said}");
    }

    /// The text from `from` up to the next `to`.
    fn excerpt(&self, from: &str, to: &str) -> &str {
        let rest = &self.text[self.text.find(from).unwrap()..];
        &rest[..rest.find(to).unwrap()]
    }
}

fn definitions(export: &str) -> &str {
    &export[export.find("From Coq").unwrap()..export.find(RULES).unwrap()]
}

#[test]
fn both_bounds_are_about_one_short_definition_of_the_square_game() {
    let [upper, lower] = [UPPER, LOWER].map(|path| Coq.export(path));
    assert_eq!(definitions(&upper), definitions(&lower));
    let game = definitions(&upper).split_once("Part 1").unwrap().1;
    assert!(game.lines().filter(|line| !line.is_empty()).count() <= 40, "{game}");
    assert!(["tile", "target", "potential"].iter().all(|word| !game.contains(word)));
    assert!(!upper.contains("Module Tiles") && !lower.contains("Module Targets"));
    for (text, statement) in [
        (&upper, "multiple 2 n ->\n  ends_within m n Destructor (9/16 * m * n)."),
        (&upper, "multiple 2 n ->\n  ends_within m n Constructor (9/16 * m * n + 5/4)."),
        (
            &lower,
            "multiple 4 n ->\n  lasts m n Constructor (17/32 * m * n - 1/8 * m - 1/8 * n - 1/2).",
        ),
        (
            &lower,
            "multiple 4 n ->\n  lasts m n Destructor (17/32 * m * n - 1/8 * m - 1/8 * n - 13/8).",
        ),
    ] {
        assert!(text.contains(statement), "{statement}");
    }
}

#[test]
fn a_valid_table_that_cannot_be_cooled_is_refused() {
    let mut certificate: Value = shipped("proofs/square/upper-bound.json").parse().unwrap();
    certificate["results"] = json!({"value": "5", "constant_first": "0", "constant_second": "5"});
    // Two diagonal targets exceed their allowance by 4, which a move in a cold type cannot pay.
    certificate["witness"]["destructor"]["components"]["table"] = json!({
        "potential": {
            "intact": "20", "cluster[1]": "4", "cluster[2]": "8", "cluster[3]": "24",
            "cradle[1]": "4", "cradle[2]": "8", "cradle[3]": "12", "cradle[4]": "16",
            "cradle[5]": "28", "cradle[6]": "32",
        },
        "temperature": {"intact": "10"},
    });
    let folder = Folder::with(&[
        ("models/bound.yaml", "kind: square-game\ndestructor: {cradles: true}"),
        ("proofs/bound.json", &certificate.to_string()),
    ]);
    folder.run(&["verify", "models/bound.yaml"]).exits(0);
    let export = folder.run(&["export", "models/bound.yaml", "--to", "coq"]);
    export.exits(2).says("not supported for this certificate's table").says("F 2 intact");
}

#[test]
#[ignore = "needs coqc"]
fn coq_gives_tiny_boards_their_values_and_no_board_two() {
    let checks = shipped(&data("square_game.v"));
    Coq.accepts("the definition", &(definitions(&Coq.export(LOWER)).to_owned() + &checks));
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_upper_bound_and_no_better() {
    let upper = Compiled::new(UPPER);
    let clusters = run(&["export", UPPER, "--to", "coq", "-p", "pairing=0"]).exits(0).stdout;
    upper.accepts(&clusters, TABLE, "Constructor (3/5 * m * n + 7/5)");

    upper.rejects(TABLE, &[("9/16", "35/64")]);
    upper.rejects(TABLE, &[("+ 5/4", "+ 9/8"), ("(5/4)", "(9/8)")]);
    upper.rejects(TABLE, &[("9/16", "35/64"), ("(9/4, 5/4)", "(35/16, 19/16)")]);
    upper.rejects(TABLE, &[("cradles := true", "cradles := false")]);
    upper.rejects(TABLE, &[("(17/4, 3/4)", "(9/2, 3/4)")]);
    upper.rejects(CERTIFICATE, &[(upper.excerpt("SumOf [Use ", "]"), "SumOf [")]);
}

#[test]
#[ignore = "needs coqc"]
fn coq_proves_the_lower_bound_of_each_plan_and_no_better() {
    let lower = Compiled::new(LOWER);
    for (path, bound) in [
        ("models/square/lower-bound-fields.yaml".into(), "Destructor (33/64 * m * n - 9/8)"),
        (data("square-no-pairs.yaml"), "Constructor (1/2 * m * n)"),
        (data("square-period-3.yaml"), "Constructor (737/1440 * m * n - "),
    ] {
        lower.accepts(&Coq.export(&path), CERTIFICATE, bound);
    }

    let theorems = "(* == Part 4";
    lower.rejects(theorems, &[("17/32", "35/64")]);
    lower.rejects(theorems, &[("- 1/8 * m", "- 1/9 * m"), ("(17/32) (-1/8)", "(17/32) (-1/9)")]);
    lower.rejects(theorems, &[("13/8", "3/2")]);
    lower.rejects(theorems, &[("multiple 4", "multiple 2"), ("Constructor 4", "Constructor 2")]);
    let first_cluster = lower.excerpt("([((0, 0), (false, false))],", "\n   (");
    for change in [
        ("(7, 1, -4, 8, 1)", "(7, 1, -4, 7, 1)"),
        ("hottest := 9", "hottest := 7"),
        ("per_node := -4", "per_node := -3"),
        ("; ((2, 1), (1, 2))]", "]"),
        ("(-4) (0, 0) (0, 0)", "(-3) (0, 0) (0, 0)"),
        ("(-4) (0, 0) (1, 1)", "(-4) (0, 0) (0, 0)"),
        (first_cluster, ""),
    ] {
        lower.rejects(CERTIFICATE, &[change]);
    }
}
