//! The Python script.

use rand::{Rng, SeedableRng};

use crate::common::{Folder, ROOT};
use crate::formulas::FURTHER_DATA;
use crate::{LINEAR_DATA, ODD_OR_EVEN, Python, WORKSHOP, data, outside};

#[test]
#[ignore = "needs python3"]
fn python_accepts_the_shipped_models() {
    Python.accepts_shipped_models();
}

#[test]
#[ignore = "needs python3"]
fn python_accepts_integers_claims_and_edge_cases() {
    Python.accepts_data(&LINEAR_DATA);
    Python.accepts_data(&[("free-place.yaml", 1)]);
}

/// All targets get the same multipliers, so the quickest checker tests how they are worked out.
#[test]
#[ignore = "needs python3"]
fn python_accepts_random_integer_programs() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut seen = [0; 3];
    for round in 0..80 {
        let mut form = || {
            let mut term = |x| format!("({}/{}) {x}", rng.random_range(-6..7), 1 + round % 2);
            ["x", "y", "z"].map(&mut term).join(" + ")
        };
        let sense = ["minimize", "maximize"][round / 2 % 2];
        let integers = ["x, y, z", "x, y"][round / 4 % 2];
        let model = format!(
            "kind: lp\nvariables:\n  nonnegative: [x, y, z]\n  integer: [{integers}]\n\
             {sense}: {} + 1/3\nconstraints:\n  a: {} <= 9\n  b: 3 <= {} <= 9/2\n  c: x + y <= 8",
            form(),
            form(),
            form()
        );
        let text = Python.export_text("model.yaml", &model);
        Python.accepts(&model, &text);
        for (count, mark) in seen.iter_mut().zip([" Split({\"x", "No point is", "passes every"]) {
            *count += usize::from(text.contains(mark));
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

/// Neither 0 ≤ −1/2 nor 0 ≥ 1/2 holds, so this split would prove anything.
const FRACTIONAL_SPLIT: &str = r#"check_always(MODEL, Or(), Split({}, -0.5),
    Sum({len(ROWS) + 1: "-1"}), Sum({len(ROWS) + 1: "1"}))"#;

#[test]
#[ignore = "needs python3"]
fn python_rejects_changes() {
    Python.rejects(
        &Python.export_text("model.yaml", WORKSHOP),
        &[
            &[(r#""wood": "-2/5""#, r#""wood": "-3/5""#)],
            &[(r#""<=", "14/5""#, r#""<=", "13/5""#)],
            &[(r#""<=", "14/5""#, r#""<", "14/5""#)],
            &[(r#""y": "3""#, r#""y": "2""#)],
            &[(r#""<=", "4""#, r#"">=", "4""#)],
            &[(r#""x": "6/5""#, r#""x": "1""#)],
            &[(r#"{"x": "6/5", "y": "8/5"}"#, r#"{"x": "14/5"}"#)],
            &[("frozenset([])", r#"frozenset(["x"])"#)],
        ],
    );
    Python.rejects(
        &Python.export(&data("parity.yaml")),
        &[
            &[(r#"frozenset(["x", "y"])"#, r#"frozenset(["x"])"#)],
            &[("    Sum(", "    # Sum(")],
            &[("    Split(", "    # Split(")],
            &[("check_always(\n", &format!("{FRACTIONAL_SPLIT}\ncheck_always(\n"))],
        ],
    );
    Python.rejects(
        &Python.export(&data("staircase.yaml")),
        &[
            &[(r#"OBJECTIVE, ">""#, r#"OBJECTIVE, "<""#)],
            &[("ROWS: dict[str, Formula] = {", r#"ROWS = {"cap": Row({"x": "1"}, "<=", "99"),"#)],
        ],
    );
    Python.rejects(
        &Python.export_text("model.yaml", ODD_OR_EVEN),
        &[
            &[(r#""7/12", "5/12""#, r#""1/2", "1/2""#)],
            &[(r#""7/12", "5/12""#, r#""7/6", "5/6""#)],
            &[(r#""-1/12""#, r#""0""#)],
            &[(r#""-1/12""#, r#""-1""#)],
            &[(r#""4"]"#, r#""3"]"#)],
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn python_is_safe_from_hostile_names() {
    Python.accepts_hostile_names();
}

#[test]
#[ignore = "needs ruff and mypy"]
fn python_passes_ruff_and_mypy() {
    let folder = Folder::with(&[]);
    let own = LINEAR_DATA.iter().chain(&FURTHER_DATA).map(|(file, _)| Python.export(&data(file)));
    let scripts = Python
        .shipped()
        .into_iter()
        .map(|(_, script)| script)
        .chain(own)
        .chain([Python.export_of_every_step()]);
    // The long ones have only more data of the same shapes, which mypy is slow to read.
    for (number, script) in scripts.filter(|script| script.len() < 100_000).enumerate() {
        folder.write(&format!("script_{number}.py"), script);
    }
    let templates = &format!("{ROOT}/src/render/export/python");
    for (program, arguments) in [
        ("ruff", &["check", "--no-cache", ".", templates][..]),
        ("ruff", &["format", "--no-cache", "--check", templates]),
        ("mypy", &["--strict", ".", templates]),
    ] {
        let (passed, said) = outside(program, arguments, &folder);
        assert!(passed, "{program} {arguments:?}:\n{said}");
    }
}
