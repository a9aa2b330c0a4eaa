//! [`Prover`] for `lp`: the summary, the picture and the schema.

use serde_json::json;

use super::census::Census;
use super::explain::within;
use super::{Argument, Evidence, Inequality, Lp, Witness, curve, formulas};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Program, Row, Sense, Terms, Variable};
use crate::check::rules::cases::Case;
use crate::kinds::{Explanation, Proof, Prover};
use crate::present::{
    Document, Figure, Listing, Paint, Text, approximate, linear, math, name, symbol, text,
};
use crate::render::plain;
use crate::solver::{Effort, Unknown};

/// The most entries of a vector that the summary shows, and the most bits in each.
const GLANCE: (usize, u64) = (16, 100);

impl Lp {
    fn checked(&self, proof: &Proof<Self>) -> Evidence {
        self.evidence(proof.witness).expect("the checker resolved these names")
    }

    fn glance(&self, argument: &Argument, document: &mut Document) {
        let mut line = |label: &str, vector: &Vector, entry: &dyn Fn(usize, Rational) -> Text| {
            let count = vector.numerators().len();
            let small = count <= GLANCE.0 && vector.iter().all(|(_, x)| x.bits() <= GLANCE.1);
            let entries = vector.iter().take(GLANCE.0).map(|(index, x)| entry(*index, x));
            document.paragraph(match count {
                0 => text![label, ": all zero"],
                _ if small => text![
                    label,
                    ": ",
                    entries.reduce(|all, next| text![all, ", ", next]).unwrap_or_default()
                ],
                _ => text![label, ": ", count, " nonzero entries"],
            });
        };
        let variable = |j: usize, x| text![symbol(&self.program.variables[j].name), math(" = "), x];
        let row = |i: usize, y| text![y, math(" × "), symbol(&self.program.rows[i].name)];
        if let Argument::Optimal { point, .. }
        | Argument::Unbounded { point, .. }
        | Argument::Point { point }
        | Argument::Partial { point: Some(point), .. } = argument
        {
            line("point", point, &variable);
        }
        match argument {
            Argument::Optimal { cases, .. }
            | Argument::Bound { cases }
            | Argument::Partial { cases, .. } => match &cases[..] {
                [] => {}
                [Case::Bound(y) | Case::Empty(y)]
                    if y.iter().all(|(&i, _)| i < self.program.rows.len()) =>
                {
                    line("sum of rows", y, &row)
                }
                [_] => drop(document.paragraph("by one sum of comparisons")),
                _ => drop(document.paragraph(text!["by ", Census::of(cases).phrase()])),
            },
            Argument::Unbounded { ray, .. } => line("ray", ray, &variable),
            Argument::Point { .. } | Argument::Curve(_) => {}
        }
    }
}

impl Prover for Lp {
    fn size(&self) -> Vec<(&'static str, usize)> {
        let Program { variables, rows, .. } = &self.program;
        let integers = variables.iter().filter(|variable| variable.integer).count();
        let more = [
            ("formulas", self.program.logic.formulas.len()),
            ("integers", integers),
            ("claims", self.claims.len()),
        ];
        let always = [("variables", variables.len()), ("rows", rows.len())];
        always.into_iter().chain(more.into_iter().filter(|(_, count)| *count > 0)).collect()
    }

    fn listing(&self) -> Listing {
        let Program { variables, rows, objective, logic } = &self.program;
        let form = |terms: &Terms, constant: &Rational| {
            let named = terms.iter().map(|(j, a)| (a.clone(), &variables[*j].name));
            linear(named, constant)
        };
        let row = |row: &Row| {
            let statement = within(form(&row.terms, &Rational::ZERO), &row.bounds);
            plain::text(&text![&row.name, ": ", statement])
        };
        let variable = |variable: &Variable| {
            let integer = if variable.integer { ", integer" } else { "" };
            plain::text(&text![within(symbol(&variable.name), &variable.bounds), integer])
        };
        let claim = |Inequality { name, terms, comparison, bound }: &Inequality| {
            let form = plain::text(&form(terms, &Rational::ZERO));
            format!("{name}: {form} {} {bound}", comparison.symbol())
        };
        let formula = |label: &String, formula| {
            format!("{label}: {}", plain::text(&formulas::whole(&self.program, formula)))
        };
        let claimed = self
            .claims
            .iter()
            .filter_map(|claim| Some(formula(&claim.name, claim.formula.as_ref()?)));
        let supplied = |part: usize, name: &dyn Fn(usize) -> String| {
            let entries = self.supplied.iter().flat_map(|supplied| &supplied.0[part]).flatten();
            Vec::from_iter(entries.map(|(k, number)| format!("{} = {number}", name(*k))))
        };
        let sense = if objective.sense == Sense::Minimize { "minimize" } else { "maximize" };
        let goal = plain::text(&form(&objective.terms, &objective.constant));
        Listing::default()
            .section("variables", variables.iter().map(variable))
            .section(sense, self.has_objective.then_some(goal))
            .section(
                "constraints",
                rows.iter().map(row).chain(logic.formulas.iter().map(|(label, f)| {
                    plain::text(&formulas::stated(&self.program, label, f, formulas::whole))
                })),
            )
            .section(
                "claims",
                self.claims.iter().flat_map(|claim| &claim.parts).map(claim).chain(claimed),
            )
            .section("primal", supplied(0, &|j| variables[j].name.clone()))
            .section("dual", supplied(1, &|i| rows[i].name.clone()))
            .section("vary", self.parameter.map(|j| &variables[j].name))
            .section("relaxed", self.relaxed.then_some(true))
    }

    fn prove(&self, effort: &Effort) -> Result<Witness, Unknown> {
        Ok(self.witness(&self.search(effort)?))
    }

    fn summary(&self, proof: &Proof<Self>) -> Document {
        let (evidence, mut document) = (self.checked(proof), Document::default());
        match &evidence.main {
            Argument::Curve(curve) => self.pieces(curve, &mut document),
            Argument::Point { .. } => {}
            main => self.glance(main, &mut document),
        }
        for (claim, argument) in evidence.claims.iter().take(GLANCE.0) {
            let verdict =
                if matches!(argument, Argument::Point { .. }) { " fails" } else { " holds" };
            self.glance(argument, document.paragraph(text!["claim ", name(claim), verdict]));
        }
        document
    }

    fn explain(&self, proof: &Proof<Self>) -> Explanation {
        self.tell(&self.checked(proof), proof.model)
    }

    fn draw(&self, proof: &Proof<Self>) -> Vec<Figure> {
        let (Argument::Curve(curve), Some(t)) = (self.checked(proof).main, self.parameter) else {
            return Vec::new();
        };
        let corners = curve::check(&self.program, t, &curve).unwrap_or_default();
        let points =
            corners.iter().map(|(t, value)| (approximate(t), approximate(value))).collect();
        let name = &self.program.variables[t].name;
        vec![Figure::plot(
            format!("The optimum as a function of {name}."),
            [name, "optimum"],
            &[(Paint::First, points)],
        )]
    }

    fn shorten(&self, proof: &Proof<Self>, effort: &Effort) -> Option<Witness> {
        Some(self.witness(&self.abridge(self.checked(proof), effort)?))
    }

    fn schema() -> serde_json::Value {
        let names = |description| json!({"description": description, "type": ["array", "string"], "items": {"type": "string"}});
        let comparisons = |description| json!({"description": description, "type": ["object", "array", "string", "null"], "additionalProperties": {"type": "string"}});
        json!({
            "variables": {
                "description": "The variables, by their sign: x, or x[i] for i in 1..n.",
                "type": "object",
                "additionalProperties": false,
                "properties": {
                    "nonnegative": names("At least 0."),
                    "nonpositive": names("At most 0."),
                    "free": names("Of any sign."),
                    "binary": names("0 or 1."),
                    "integer": names("Those of the variables above that are integers."),
                },
            },
            "minimize": {"description": "The linear expression to make small.", "type": ["number", "string"]},
            "maximize": {"description": "The linear expression to make large.", "type": ["number", "string"]},
            "constraints": comparisons("Named rows or formulas, such as demand: x + y >= 4/3."),
            "claims": comparisons("Named inequalities or formulas. Each is proved from the rows, or gets a counterexample."),
            "file": {"description": "An LP or MPS file that holds the program, relative to the model.", "type": "string"},
            "format": {"description": "The format of the file, where it is in doubt.", "enum": ["lp-solve", "cplex", "mps", "fixed-mps", "free-mps"]},
            "witness": {
                "description": "Your own point and multipliers, which are checked in the place of a search.",
                "type": "object",
                "additionalProperties": false,
                "properties": {
                    "primal": {"description": "By variable or family. What is left out is 0.", "type": ["object", "null"]},
                    "dual": {"description": "By row or family, with the signs of prices.", "type": ["object", "null"]},
                },
            },
            "relax": {"description": "Drop integrality.", "type": "boolean"},
            "vary": {"description": "Trace the optimum over an interval of one parameter: B = 0..1/4.", "type": "string"},
        })
    }
}
