//! The model and the certificate of an `lp` result, as data for linear.py.

use std::collections::HashSet;

use super::{comment, fraction, script};
use crate::check::Verified;
use crate::check::exact::{Rational, Vector};
use crate::check::language::Comparison;
use crate::check::program::Terms;
use crate::render::export::linear::{Linear, Proof, Relation, Statement, Step};
use crate::render::export::text::{distinct, listed, quoted, wrap};

pub(in crate::render::export) fn linear(verified: &Verified, linear: &Linear) -> String {
    let names = Vec::from_iter(linear.conditions.iter().map(|(name, _)| name.clone()));
    let named = linear.conditions.iter().take_while(|(_, x)| matches!(x, Statement::Compare(_)));
    let writer = Writer { linear, rows: distinct(&names, HashSet::new()), named: named.count() };
    let mut data = comment(&linear.notes) + &writer.model();
    for finding in &linear.results {
        data += &format!("\n{}{}\n", comment([&finding.meaning]), writer.check(&finding.proof));
    }
    let needs = |test: fn(&Proof) -> bool| linear.results.iter().any(|r| test(&r.proof));
    let takes = |test: fn(&Step) -> bool| linear.steps().any(test);
    let learns = takes(Step::propagates);
    let parts: [(bool, &[&str]); 8] = [
        (takes(|_| true), &["class Sum", "def check_always"]),
        (learns || takes(|step| matches!(step, Step::Split { .. })), &["class Split"]),
        (takes(|step| matches!(step, Step::Either { .. })), &["class Either"]),
        (takes(|step| matches!(step, Step::Derive(_))), &["class Derive"]),
        (learns || takes(|step| matches!(step, Step::Tighten(_))), &["class Tighten"]),
        (learns, &["class Propagate", "class Clause"]),
        (needs(|proof| matches!(proof, Proof::Unbounded(_))), &["def check_unbounded"]),
        (needs(|proof| matches!(proof, Proof::Segment { .. })), &["def check_segment"]),
    ];
    let unused = parts.into_iter().filter(|(needed, _)| !needed).flat_map(|(_, names)| names);
    script(include_str!("linear.py"), &Vec::from_iter(unused.copied()), verified, &data)
}

fn list(brackets: [&str; 2], items: impl IntoIterator<Item = impl ToString>) -> String {
    wrap("", "        ", listed([brackets[0], ",", brackets[1]], items))
}

struct Writer<'a> {
    linear: &'a Linear,
    /// Distinct names for the conditions.
    rows: Vec<String>,
    /// So many of the first conditions are single facts.
    named: usize,
}

impl Writer<'_> {
    fn model(&self) -> String {
        let Linear { conditions, integers, objective, .. } = self.linear;
        let row = |(name, (_, statement)): (&String, &(String, Statement))| {
            format!("    {}: {},\n", quoted(name), self.formula(statement, 2))
        };
        let rows: String = self.rows.iter().zip(conditions).map(row).collect();
        let objective =
            objective.iter().map(|o| format!("OBJECTIVE: Numbers = {}\n", self.form(&o.terms)));
        let model = format!("MODEL = Model(ROWS, integers=frozenset({}))", self.names(integers));
        format!(
            "ROWS: dict[str, Formula] = {{\n{rows}}}\n{model}\n{}",
            String::from_iter(objective)
        )
    }

    fn check(&self, proof: &Proof) -> String {
        let (rule, arguments) = match proof {
            Proof::Always(claim, steps) => {
                let claim =
                    claim.as_ref().map_or("Or()".to_owned(), |claim| self.formula(claim, 2));
                let steps = steps.iter().map(|step| self.step(step));
                ("check_always", [claim].into_iter().chain(steps).collect())
            }
            Proof::At(claim, point) => {
                let claim = claim.iter().map(|claim| self.formula(claim, 2));
                ("check_point", [self.point(point)].into_iter().chain(claim).collect())
            }
            Proof::Unbounded([start, end]) => {
                let beyond = if self.linear.minimizes() { '<' } else { '>' };
                let goal = format!(r#"Row(OBJECTIVE, "{beyond}", "0")"#);
                ("check_unbounded", vec![goal, self.point(start), self.point(end)])
            }
            Proof::Segment { claim, variable, ends: [start, end], .. } => {
                let name = quoted(&self.linear.variables[*variable]);
                ("check_segment", vec![self.row(claim), name, self.point(start), self.point(end)])
            }
        };
        format!("{rule}(\n    MODEL,\n    {},\n)", arguments.join(",\n    "))
    }

    fn names(&self, variables: &[usize]) -> String {
        list(["[", "]"], variables.iter().map(|&j| quoted(&self.linear.variables[j])))
    }

    fn form(&self, terms: &Terms) -> String {
        let entry = |(j, a): &(usize, Rational)| {
            format!("{}: {}", quoted(&self.linear.variables[*j]), fraction(a))
        };
        list(["{", "}"], terms.iter().map(entry))
    }

    fn point(&self, point: &Vector) -> String {
        let values = point.to_dense(self.linear.variables.len()).into_iter().enumerate();
        self.form(&values.filter(|(_, x)| !x.is_zero()).collect())
    }

    fn row(&self, relation: &Relation) -> String {
        let Relation { constant, bound, is_objective, tilt, .. } = relation;
        let terms = match *is_objective && tilt.is_none() {
            true => "OBJECTIVE".to_owned(),
            false => self.form(&relation.form()),
        };
        let symbol = match relation.comparison {
            Comparison::AtMost => "<=",
            Comparison::AtLeast => ">=",
            Comparison::Equal => "==",
            strict => strict.symbol(),
        };
        let constant = (!constant.is_zero()).then(|| format!(", constant={}", fraction(constant)));
        format!("Row({terms}, \"{symbol}\", {}{})", fraction(bound), constant.unwrap_or_default())
    }

    /// Its parts are indented `depth` times.
    fn formula(&self, statement: &Statement, depth: usize) -> String {
        match statement {
            Statement::Compare(relation) => self.row(relation),
            Statement::Join(all, parts) => {
                let line =
                    |part| format!("\n{}{}", "    ".repeat(depth), self.formula(part, depth + 1));
                let parts = Vec::from_iter(parts.iter().map(line)).join(",");
                format!("{}({parts})", if *all { "And" } else { "Or" })
            }
        }
    }

    /// A row of the model goes by its name, and any other fact by its number.
    fn fact(&self, number: usize) -> String {
        if number <= self.named { quoted(&self.rows[number - 1]) } else { number.to_string() }
    }

    fn step(&self, step: &Step) -> String {
        let sum = |sum: &Vector| {
            list(
                ["{", "}"],
                sum.iter().map(|(k, y)| format!("{}: {}", self.fact(*k), fraction(&y))),
            )
        };
        let facts = |hints: &[usize]| list(["[", "]"], hints.iter().map(|&k| self.fact(k)));
        match step {
            Step::Sum(multipliers) => format!("Sum({})", sum(multipliers)),
            Step::Split { form, at } => format!("Split({}, {at})", self.form(form)),
            Step::Either { fact, .. } => format!("Either({fact})"),
            Step::Derive(row) => format!("Derive({})", self.row(row)),
            Step::Tighten(multipliers) => format!("Tighten({})", sum(multipliers)),
            Step::Propagate(hints) => format!("Propagate({})", facts(hints)),
            Step::Clause { ones, zeros, hints } => {
                format!("Clause({}, {}, {})", self.names(ones), self.names(zeros), facts(hints))
            }
        }
    }
}
