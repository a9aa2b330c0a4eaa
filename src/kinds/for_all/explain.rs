//! The theorem for every value, with each sum in closed form.

use super::print;
use crate::check::algebra::{N, Ratio};
use crate::check::kinds::for_all::family::{Family, Topic};
use crate::check::kinds::for_all::signs::{Product, Square, cases, factors, margin};
use crate::check::kinds::for_all::{ForAll, Witness};
use crate::check::kinds::lp::Lp;
use crate::check::language::{Comparison, Node};
use crate::check::program::Sense;
use crate::check::{Model, with_room};
use crate::kinds::{Explanation, Proof};
use crate::present::{Document, Quoter, Text, list, math, symbol, text};

/// The most instances that a table lists.
const MAX_ROWS: usize = 48;

/// The family, if the range has no end, and the first value that the algebra covers.
fn general<'a>(all: &'a ForAll, witness: &Witness) -> Option<(&'a Family, i64)> {
    Some((
        all.family.as_ref()?.as_ref().ok()?,
        all.range.values.as_ref().ok()? + witness.instances.len() as i64,
    ))
}

/// A sentence for each case of each obligation.
fn steps(family: &Family, first: i64, signs: &[Vec<Product>]) -> Vec<(Topic, Text)> {
    let (mut steps, mut signs) = (Vec::new(), signs.iter());
    let judged = with_room(|| {
        family.oblige(first, &mut |s, about, sides, how| {
            for ([region, facts], sides) in cases(s, &sides)? {
                let (margin, line) =
                    (margin(&sides, how), print::obligation(s, about, &region, &sides, how));
                let products =
                    if margin.is_zero() || how == Comparison::Equal { None } else { signs.next() };
                let factors = factors(&facts, &margin, first);
                let product =
                    |Product { weight: [above, below], factors: numbers, square }: &Product| {
                        let parts = Vec::from_iter(
                            numbers
                                .iter()
                                .map(|&k| factors[k].clone())
                                .chain(square.iter().flat_map(Square::sides)),
                        );
                        let weight = Ratio::new(above.clone(), below.clone())
                            .filter(|w| *w != Ratio::whole(1) || parts.is_empty());
                        let parts = parts.iter().map(|part| {
                            text![math("("), print::element(part, &s.names), math(")")]
                        });
                        let all = weight
                            .map(|weight| print::ratio(&weight, s.names[N]))
                            .into_iter()
                            .chain(parts);
                        all.reduce(|all, next| text![all, math(" · "), next]).unwrap_or_default()
                    };
                let is_evident =
                    |products: &&Vec<Product>| products.len() == 1 && margin.0.len() == 1;
                let reason = products
                    .filter(|all| !is_evident(all))
                    .into_iter()
                    .flatten()
                    .map(product)
                    .reduce(|all, next| text![all, math(" + "), next]);
                steps.push((
                    about.0,
                    text![
                        line,
                        reason.map_or(text![], |sum| text![", as the difference is ", sum]),
                        "."
                    ],
                ));
            }
            Ok(())
        })
    });
    judged.map_or(Vec::new(), |()| steps)
}

pub(super) fn summary(all: &ForAll, witness: &Witness) -> Document {
    let (mut document, name, count) =
        (Document::default(), all.range.parameter, witness.instances.len());
    document.paragraph(match general(all, witness) {
        Some((_, first)) if count == 0 => format!("by algebra, from {name} = {first} on"),
        Some((_, first)) => {
            format!("by algebra from {name} = {first} on, and one by one below that")
        }
        None => format!("by one certificate for each of {count} values"),
    });
    document
}

/// A program in general, and what is expected of its optimum. Its witness goes into `proof`.
fn program(all: &ForAll, model: &Model, proof: &mut Document) -> Option<Document> {
    let lp = all.sample.body::<Lp>()?;
    // Each relation after the first starts with its sign, and an `and` within one is followed by none.
    let expected = all.expected.get("value").map(|text| {
        ["<", ">", "!", "="].iter().fold(text.clone(), |all, sign| {
            all.replace(&format!(" and {sign}"), &format!("\n{sign}"))
        })
    });
    let relations = expected.iter().flat_map(|text| text.lines());
    let signed = |text: &str| {
        if text.starts_with(['<', '>', '!', '=']) { text.into() } else { format!("= {text}") }
    };
    let relations: Vec<String> = relations.map(signed).collect();
    let relations: Vec<_> = relations.iter().map(String::as_str).collect();
    let quoted = lp.quoted(model.written(), Some(all.range.parameter), &relations)?;
    let range = Quoter::new(model.written()).expression(&Node::detached(&all.range.text))?;
    let mut statement = Document::default();
    statement.paragraph(text!["Let ", range, " be a whole number."]).append(quoted.hypotheses);
    if !quoted.claims.is_empty() {
        statement.paragraph("The claims are these.").list(quoted.claims);
    }
    let extreme = if lp.program.objective.sense == Sense::Minimize { "min" } else { "max" };
    let optimum = text![math(extreme), math(" "), quoted.objective];
    match quoted.expected.is_empty() {
        _ if !lp.has_objective => &mut statement,
        true => statement.paragraph(text!["The question is ", optimum, " over all such points."]),
        false => {
            let relations = quoted.expected.into_iter().map(|end| text![optimum.clone(), end]);
            statement.paragraph("Then, over all such points,").display(text![list(relations), "."])
        }
    };
    let [point, multipliers] = quoted.witness;
    for (opening, lines) in [
        ("Take this point, with 0 for what it leaves out.", point),
        ("Give the rows these multipliers, and 0 to any other.", multipliers),
    ] {
        if !lines.is_empty() {
            proof.paragraph(opening).list(lines);
        }
    }
    Some(statement)
}

pub(super) fn explain(all: &ForAll, proved: &Proof<ForAll>) -> Explanation {
    let Proof { witness, conclusion, model } = proved;
    let (mut proof, n) = (Document::default(), all.range.parameter);
    let (general, program) = (general(all, witness), program(all, model, &mut proof));
    let is_stated = program.is_some() && matches!(&all.expected[..], [(key, _)] if key == "value");
    let example = program.is_none().then(|| all.values(1));
    let mut statement = program.unwrap_or_default();
    if !is_stated {
        statement.paragraph(&conclusion.statements[0]);
    }
    if let (Some([value, ..]), Some(first)) = (example.as_deref(), witness.instances.first())
        && let Ok(model) = all.instance(*value)
        && let Ok(verified) = model.adopt(&first.to_string())
    {
        statement.paragraph(text![
            "For ",
            symbol(&*n),
            math(" = "),
            crate::Rational::from(*value),
            ", this is the following statement."
        ]);
        statement.append(verified.explanation().statement);
    }
    if let Some((family, first)) = general {
        let steps = steps(family, first, witness.signs.as_deref().unwrap_or_default());
        for (topics, opening) in [
            (
                &[Topic::Sign, Topic::Row][..],
                "The point is feasible. With each sum in closed form, the conditions read as follows.",
            ),
            (
                &[Topic::Multiplier, Topic::Column],
                "The multipliers are feasible, so their sum of the rows bounds the objective.",
            ),
            (&[Topic::Value], "It remains to compare the values."),
        ] {
            let lines = Vec::from_iter(
                steps
                    .iter()
                    .filter(|(topic, _)| topics.contains(topic))
                    .map(|(_, line)| line.clone()),
            );
            if !lines.is_empty() {
                proof.paragraph(opening).list(lines);
            }
        }
    }
    if !witness.instances.is_empty() {
        proof.paragraph(text![
            "For these values of ",
            symbol(&*n),
            ", the certificate has a proof of its own."
        ]);
        let row = |(value, witness): (i64, &serde_json::Value)| {
            let model = all.instance(value).ok()?;
            let statements =
                model.adopt(&witness.to_string()).ok()?.conclusion().statements.join(" ");
            Some(text![symbol(&*n), math(" = "), crate::Rational::from(value), ": ", statements])
        };
        proof.list(
            all.values(witness.instances.len())
                .into_iter()
                .zip(&witness.instances)
                .take(MAX_ROWS)
                .filter_map(row),
        );
    }
    Explanation { statement, proof }
}
