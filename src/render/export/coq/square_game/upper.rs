//! The destructor's bound: the lemmas' trees of cases and the table, for the rules in `upper/`.

use super::{Coq, Development, formula, theorem};
use crate::check::exact::{Rational, Vector};
use crate::check::kinds::potential::check::{h, p};
use crate::check::kinds::square_game::upper::{Witness, components, lemmas};
use crate::check::rules::linear::feasible;
use crate::render::export::bug;
use crate::render::export::linear::{self, Linear};

/// In order of dependence.
const RULES: [&str; 8] = [
    include_str!("upper/squares.v"),
    include_str!("upper/capacity.v"),
    include_str!("upper/lemmas.v"),
    include_str!("upper/replies.v"),
    include_str!("upper/targets.v"),
    include_str!("upper/components.v"),
    include_str!("upper/spills.v"),
    include_str!("upper/strategy.v"),
];

/// The types that are not cold, and their fields in `Components.table`.
const HOT: [(&str, &str); 4] = [
    ("intact", "intact"),
    ("cluster[3]", "cluster"),
    ("cradle[5]", "cradle5"),
    ("cradle[6]", "cradle6"),
];

/// `result` gives the verified results by name.
pub(super) fn development(
    cradles: bool,
    witness: &Witness,
    result: impl Fn(&str) -> Rational,
) -> Result<Development, String> {
    let mut certificate = formulas(witness)?;
    certificate.extend([include_str!("upper/translation.v").to_owned(), table(cradles, witness)?]);
    let theorem = |(first, constant): (&str, &str)| {
        let [area, constant] = ["value", constant].map(&result);
        let rule = format!(
            "Strategy.upper_bound table {first} ({area}) ({constant}) Translation.lemmas_hold"
        );
        let bound = formula([(&area, " * m * n"), (&constant, "")]);
        theorem(2, first, ("ends_within", "the destructor can end the game within"), &bound, &rule)
    };
    let starts = [("Destructor", "constant_first"), ("Constructor", "constant_second")];
    let theorems = starts.map(theorem).into();
    Ok(Development { model: Vec::new(), rules: RULES.to_vec(), certificate, theorems })
}

/// The export of the lemmas as a model of kind `lp`, in a module. `Targets` proves `line` itself.
fn formulas(witness: &Witness) -> Result<Vec<String>, String> {
    let mut linear = Linear::new(lemmas(), &witness.lemmas)?;
    linear
        .results
        .retain(|result| result.name.starts_with("claim_") && result.name != "claim_line");
    let Development { model, rules, certificate, theorems } = linear::development(Coq, &linear);
    let heading = Coq.comment(["The lemmas as formulas, each refuted by a tree of cases."]);
    let mut paragraphs = vec![heading + "\nModule Formulas."];
    paragraphs.extend(model.into_iter().chain(rules.into_iter().map(str::to_owned)));
    paragraphs.extend(certificate.into_iter().chain(theorems.iter().map(|t| Coq.theorem(t))));
    paragraphs.push("End Formulas.".into());
    Ok(paragraphs)
}

/// The rules take every other type to be cold: it has no heat, and its capacity for a potential.
fn table(cradles: bool, witness: &Witness) -> Result<String, String> {
    let (system, table) = (components(cradles), witness.components.table.as_ref());
    let mut point = system.point(table.expect("a verified witness has a table")).map_err(bug)?;
    let mut entries = HOT.map(|_| "(0, 0)".to_owned());
    for (t, this) in system.types.iter().enumerate() {
        match HOT.iter().position(|(name, _)| *name == this.name) {
            Some(k) => entries[k] = format!("({}, {})", point[p(t)], point[h(t)]),
            // It can become each type of a smaller capacity.
            None => (point[p(t)], point[h(t)]) = (this.moves.len().into(), Rational::ZERO),
        }
    }
    let program = system.program();
    feasible(&program, &program.objective, &Vector::from_dense(&point)).map_err(|why| {
        format!(
            "export to Coq is not supported for this certificate's table, which fails once its \
             small clusters and cradles are cold ({why}); `prove` finds one that holds"
        )
    })?;
    let fields = HOT.iter().zip(entries).map(|((_, field), entry)| (*field, entry));
    let fields = [("cradles", cradles.to_string())].into_iter().chain(fields);
    let fields = Vec::from_iter(fields.map(|(field, x)| format!("Components.{field} := {x}")));
    Ok(Coq.define("table", &format!("{{| {} |}}", fields.join(";\n     "))))
}
