//! Points and sums of rows in a paper: short ones in a sentence, and long ones as tables.

use super::Lp;
use super::explain::{BITS, SENTENCE, toward};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Objective, Row, Sense, collect_terms};
use crate::check::rules::linear;
use crate::present::{Document, combination, list, math, name, symbol, text};

/// More multipliers than this get a table.
const TOLD: usize = 4;
/// The most entries of a table.
const TABLE: usize = 600;

fn readable(vector: &Vector) -> bool {
    vector.numerators().len() <= TABLE && vector.iter().all(|(_, x)| x.bits() <= BITS)
}

impl Lp {
    pub(super) fn point(&self, opening: &str, point: &Vector, proof: &mut Document) {
        let entry = |(j, x): (&usize, Rational)| {
            text![symbol(&self.program.variables[*j].name), math(" = "), x]
        };
        let count = point.numerators().len();
        if count > SENTENCE && readable(point) {
            let line = |(j, x): (&usize, Rational)| {
                vec![symbol(&self.program.variables[*j].name), x.into()]
            };
            let others =
                if count < self.program.variables.len() { ", and 0 for all others" } else { "" };
            proof.paragraph(text![opening, " with these entries", others, "."]);
            proof.table(["variable", "entry"], point.iter().map(line));
            return;
        }
        proof.paragraph(match count {
            0 => text![opening, " where every variable is ", 0, "."],
            _ if !readable(point) => text![opening, " given in the certificate."],
            _ if count == self.program.variables.len() => {
                text![opening, " ", list(point.iter().map(entry)), "."]
            }
            _ => text![
                opening,
                " ",
                list(point.iter().map(entry)),
                ", with all other variables ",
                0,
                "."
            ],
        });
    }

    /// Adds up rows to a bound on `goal`, or without one to a contradiction.
    pub(super) fn sum_of_rows(
        &self,
        goal: Option<&Objective>,
        path: &[Row],
        multipliers: &Vector,
        proof: &mut Document,
    ) {
        let zero = Objective::default();
        let objective = goal.unwrap_or(&zero);
        let bound = linear::bound(&self.program, path, objective, multipliers).unwrap_or_default();
        let result = match objective.terms.len() {
            0..=SENTENCE => text![self.goal(objective), toward(objective.sense), &bound],
            _ => text!["the bound ", &bound],
        };
        let ending = if goal.is_some() { "." } else { ", which is false." };
        if goal.is_none() && !bound.is_positive() {
            proof.paragraph("A row or variable has a lower bound above its upper bound.");
            return;
        }
        let count = multipliers.numerators().len();
        if !readable(multipliers) {
            proof.paragraph(text![
                "The certificate has multiples of ",
                count,
                " rows. With the bounds of the variables, they add up to ",
                result,
                ending
            ]);
            return;
        }
        let row = |i: usize| {
            self.program.rows.get(i).unwrap_or_else(|| &path[i - self.program.rows.len()])
        };
        let used: Vec<_> = multipliers.iter().map(|(i, y)| (row(*i), y)).collect();
        let from_below = objective.sense == Sense::Minimize;
        let end = |(row, y): &(&Row, Rational)| {
            let end =
                if y.is_positive() == from_below { &row.bounds.lower } else { &row.bounds.upper };
            y * end.clone().unwrap_or_default()
        };
        let terms = collect_terms(
            used.iter()
                .flat_map(|(row, y)| row.terms.iter().map(move |(j, a)| (*j, a * y)))
                .collect(),
        );
        let (total, side) = (used.iter().map(end).sum::<Rational>(), || toward(objective.sense));
        let left_over = collect_terms(
            objective.terms.iter().cloned().chain(terms.iter().map(|(j, a)| (*j, -a))).collect(),
        );
        let is_told = count <= TOLD
            || count <= SENTENCE && used.iter().all(|(row, _)| !row.name.contains('['));
        if count > TOLD {
            let lines = used.iter().map(|(row, y)| vec![name(&row.name), y.into()]);
            proof.paragraph("The rows get these multipliers.").table(["row", "multiplier"], lines);
        }
        let adding = match is_told {
            true => text![
                "Take ",
                combination(used.iter().map(|(row, y)| (y.clone(), name(&row.name)))),
                ". The sum"
            ],
            false => "The sum of these multiples".into(),
        };
        let rest = &bound - &objective.constant - &total;
        if terms.len().max(left_over.len()) > SENTENCE {
            // A long sum is told by how it differs from the goal.
            let what =
                if objective.terms.is_empty() { "0" } else { "the expression to be bounded" };
            let what = text![
                what,
                if objective.constant.is_zero() { "" } else { ", without its constant," }
            ];
            let opening = if count == 0 { "With no row at all, the sum".into() } else { adding };
            proof.paragraph(text![opening, " has the right side ", &total, "."]);
            if left_over.is_empty() {
                proof.paragraph(text![
                    "Its left side is ",
                    what,
                    " itself. This gives ",
                    result,
                    ending
                ]);
                return;
            }
            proof.paragraph(text![
                "Its left side is ",
                what,
                " minus a remainder",
                if left_over.len() > TABLE { "." } else { " with these coefficients." }
            ]);
            if left_over.len() <= TABLE {
                let line = |(j, a): &(usize, Rational)| {
                    vec![symbol(&self.program.variables[*j].name), a.into()]
                };
                proof.table(["variable", "coefficient"], left_over.iter().map(line));
            }
            let end = if from_below { "at least " } else { "at most " };
            proof.paragraph(text![
                "By the bounds of the variables, the remainder is ",
                end,
                rest,
                ". Adding it gives ",
                result,
                ending
            ]);
            return;
        }
        if count > 0 {
            let sum = text![self.form(&terms, &Rational::ZERO), side(), total, math(".")];
            proof.paragraph(text![adding, " is"]).display(sum);
        }
        if left_over.is_empty() {
            if goal.is_none() {
                proof.paragraph("This is false.");
            } else if count == 0 || !objective.constant.is_zero() {
                proof.paragraph(text!["This gives ", result, ending]);
            }
            return;
        }
        let rest = text![self.form(&left_over, &Rational::ZERO), side(), rest];
        let joined = if count > 0 { ". Adding the two gives " } else { ". This gives " };
        proof.paragraph(text!["The bounds of the variables give ", rest, joined, result, ending]);
    }
}
