//! The proof of an `lp` model, as text for a paper.

use super::census::Census;
use super::curve::{self, Curve};
use super::{Argument, Evidence, Inequality, Lp, formulas};
use crate::check::Model;
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Objective, Row, Sense, Terms, Variable, collect_terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;
use crate::kinds::Explanation;
use crate::present::{self, Document, Text, list, math, name, parameters, symbol, text};

/// The most rows, terms or entries that are written out, and the most multipliers in a sentence.
const PAGE: usize = 48;
pub(super) const SENTENCE: usize = 12;
/// Longer numbers do not fit a line.
pub(super) const BITS: u64 = 130;

pub(super) fn within(form: Text, bounds: &Interval) -> Text {
    match (&bounds.lower, &bounds.upper) {
        (Some(lower), Some(upper)) if lower == upper => text![form, math(" = "), lower],
        (Some(lower), Some(upper)) => text![lower, math(" ≤ "), form, math(" ≤ "), upper],
        (Some(lower), None) => text![form, math(" ≥ "), lower],
        (None, Some(upper)) => text![form, math(" ≤ "), upper],
        (None, None) => text![form, " of any sign"],
    }
}

/// `x, y, z`, with the middle of a long list left out.
fn names(variables: &[&Variable]) -> Text {
    let mut shown: Vec<_> = variables.iter().map(|variable| symbol(&variable.name)).collect();
    if shown.len() > PAGE / 2 {
        shown.splice(2..shown.len() - 1, [math("…")]);
    }
    shown.into_iter().reduce(|all, next| text![all, ", ", next]).unwrap_or_default()
}

pub(super) fn toward(sense: Sense) -> Text {
    math(if sense == Sense::Minimize { " ≥ " } else { " ≤ " })
}

/// Whether a proof shows each case of `tree`.
fn is_written_out(tree: &[Case]) -> bool {
    tree.len() <= 2 * SENTENCE && tree.iter().all(Case::is_plain)
}

impl Lp {
    pub(super) fn form(&self, terms: &Terms, constant: &Rational) -> Text {
        let named =
            |(j, a): &(usize, Rational)| (a.clone(), self.program.variables[*j].name.clone());
        match terms.len() {
            0..=PAGE => present::linear(terms.iter().map(named), constant),
            _ => {
                text![present::linear(terms[..8].iter().map(named), &Rational::ZERO), math(" + ⋯")]
            }
        }
    }

    pub(super) fn goal(&self, objective: &Objective) -> Text {
        self.form(&objective.terms, &objective.constant)
    }

    fn inequality(&self, part: &Inequality) -> Text {
        text![
            self.form(&part.terms, &Rational::ZERO),
            math(" "),
            math(part.comparison.symbol()),
            math(" "),
            &part.bound
        ]
    }

    pub(super) fn tell(&self, evidence: &Evidence, model: &Model) -> Explanation {
        let (program, objective) = (&self.program, &self.program.objective);
        let quoted = self.quoted(model.written(), None, &[]).filter(|quoted| quoted.has_families);
        let (mut statement, mut proof) = (Document::default(), Document::default());
        let goal = quoted.as_ref().map_or_else(|| self.goal(objective), |q| q.objective.clone());
        match &quoted {
            Some(quoted) => {
                statement.append(quoted.hypotheses.clone());
                self.conventions(evidence, &mut proof);
            }
            None if self.parameter.is_some() => statement = self.hypotheses(),
            None => {
                _ = statement.append(parameters(&model.header().params)).append(self.hypotheses())
            }
        }
        let (extreme, large) = match objective.sense {
            Sense::Minimize => ("minimum", "small"),
            Sense::Maximize => ("maximum", "large"),
        };
        match &evidence.main {
            Argument::Optimal { point, cases } => {
                let value = linear::feasible(program, objective, point).unwrap_or_default();
                statement.paragraph("Then").display(text![
                    goal,
                    toward(objective.sense),
                    value,
                    math(",")
                ]);
                statement.paragraph("and equality is attained.");
                self.by_cases(objective, cases, &mut proof);
                self.point("Equality holds at the feasible point", point, &mut proof);
            }
            Argument::Bound { cases } if self.supplied.is_some() => {
                self.tell_between(goal, None, cases, &mut statement, &mut proof)
            }
            Argument::Point { point } if self.supplied.is_some() => {
                self.tell_between(goal, Some(point), &[], &mut statement, &mut proof)
            }
            Argument::Partial { point, cases } => {
                self.tell_between(goal, point.as_ref(), cases, &mut statement, &mut proof)
            }
            Argument::Bound { cases } => {
                statement.paragraph(
                    "Then there is a contradiction: no point meets all these conditions.",
                );
                self.by_cases(objective, cases, &mut proof);
            }
            Argument::Unbounded { point, ray } => {
                statement.paragraph(text!["Then ", goal, " can be arbitrarily ", large, "."]);
                self.point("Start at the feasible point", point, &mut proof);
                self.point("Move in the direction", ray, &mut proof);
                let step = ray.to_dense(program.variables.len());
                let gain: Rational = objective.terms.iter().map(|(j, c)| c * &step[*j]).sum();
                proof.paragraph(text!["No row or variable moves toward a bound, and each unit step changes the objective by ", gain, "."]);
            }
            Argument::Point { point } => {
                statement.paragraph("Such points exist.");
                self.point("The conditions are met at the point", point, &mut proof);
            }
            Argument::Curve(curve) => {
                statement.paragraph(text![
                    "Then the ",
                    extreme,
                    " of ",
                    goal,
                    " is as follows, and other values of the parameter admit no feasible point."
                ]);
                self.pieces(curve, &mut statement);
                self.along_curve(curve, &mut proof);
            }
        }
        // Claims that are quoted are stated all at once.
        let mut one_by_one = Document::default();
        for claim in self.claims.iter().take(PAGE) {
            let parts = match &claim.formula {
                Some(formula) => formulas::brief(program, formula),
                None => list(claim.parts.iter().map(|part| self.inequality(part))),
            };
            proof.heading(format!("Claim {}", claim.name));
            if let Some(Argument::Point { point }) = evidence.claims.get(&claim.name) {
                one_by_one.paragraph(text![
                    "Claim ",
                    name(&claim.name),
                    " is false: it does not follow that ",
                    parts,
                    "."
                ]);
                self.point("It fails at the feasible point", point, &mut proof);
                continue;
            }
            one_by_one.paragraph(text!["Claim ", name(&claim.name), " holds: ", parts, "."]);
            if let (Some(denial), Some(Argument::Bound { cases })) =
                (claim.denial(program), evidence.claims.get(&claim.name))
            {
                formulas::by_cases(&denial, cases, proof.paragraph("Suppose that it fails."));
            }
            for part in &claim.parts {
                if let Some(Argument::Bound { cases }) = evidence.claims.get(&part.name) {
                    self.by_cases(&part.objective(), cases, &mut proof);
                }
            }
        }
        match quoted.filter(|quoted| !quoted.claims.is_empty()) {
            Some(quoted) => statement.paragraph(self.verdicts(evidence)).list(quoted.claims),
            None => statement.append(one_by_one),
        };
        if self.claims.len() > PAGE {
            let more = self.claims.len() - PAGE;
            proof.paragraph(text!["The certificate decides ", more, " more claims."]);
        }
        Explanation { statement, proof }
    }

    /// The sentence that leads to the list of claims.
    fn verdicts(&self, evidence: &Evidence) -> Text {
        let fails =
            |(_, argument): &&(String, Argument)| matches!(argument, Argument::Point { .. });
        match Vec::from_iter(evidence.claims.iter().filter(fails).map(|(claim, _)| name(claim))) {
            none if none.is_empty() => "These claims follow.".into(),
            failing => {
                let (count, shown) = (failing.len(), list(failing.into_iter().take(PAGE)));
                let more =
                    if count > PAGE { text![", and ", count - PAGE, " more"] } else { text![] };
                text!["These claims follow, except for the false ", shown, more, "."]
            }
        }
    }

    /// What a reader needs to get from the rows as they are written to those that are added up.
    fn conventions(&self, evidence: &Evidence, proof: &mut Document) {
        let arguments =
            evidence.claims.iter().map(|(_, argument)| argument).chain([&evidence.main]);
        let adds = |argument: &Argument| match argument {
            Argument::Optimal { cases, .. }
            | Argument::Bound { cases }
            | Argument::Partial { cases, .. } => !cases.is_empty() && is_written_out(cases),
            Argument::Curve(_) => true,
            Argument::Point { .. } | Argument::Unbounded { .. } => false,
        };
        let is_plain = self.claims.iter().all(|claim| claim.formula.is_none());
        if is_plain && self.program.logic.is_empty() && arguments.into_iter().any(adds) {
            proof.paragraph(
                "In each row, move the variables to the left and the constants to the right, after \
                 swapping the sides if the left has no variable.",
            );
        }
        let maxima =
            self.program.logic.formulas.iter().filter(|(label, _)| label.starts_with("max#"));
        let define =
            |(label, f): &(String, _)| formulas::stated(&self.program, label, f, formulas::brief);
        let maxima: Vec<_> = maxima.take(PAGE).map(define).collect();
        if !maxima.is_empty() {
            proof
                .paragraph("Each maximum, minimum and absolute value is a further variable.")
                .list(maxima);
        }
    }

    /// "Let x, y ≥ 0 satisfy these rows."
    fn hypotheses(&self) -> Document {
        let all = &self.program.variables;
        let mut groups: Vec<(&Interval, Vec<&Variable>)> = Vec::new();
        for variable in all {
            match groups.iter_mut().take(SENTENCE + 1).find(|group| *group.0 == variable.bounds) {
                Some(group) => group.1.push(variable),
                None => groups.push((&variable.bounds, vec![variable])),
            }
        }
        let mut variables = match groups.len() {
            1..=SENTENCE => list(groups.iter().map(|(bounds, group)| within(names(group), bounds))),
            _ => text!["the ", all.len(), " variables within their bounds"],
        };
        let integers: Vec<_> = all.iter().filter(|variable| variable.integer).collect();
        match integers.len() {
            0 => {}
            count if count == all.len() => variables = text![variables, " (all integers)"],
            count if count <= PAGE / 2 => {
                variables = text![variables, " (with ", names(&integers), " integral)"]
            }
            count => {
                variables =
                    text![variables, " (with the ", count, " that the model names integral)"]
            }
        }
        let (rows, mut document) = (&self.program.rows, Document::default());
        let short =
            |row: &Row| row.terms.len() <= PAGE && row.terms.iter().all(|(_, a)| a.bits() <= BITS);
        if rows.is_empty() {
            document.paragraph(text!["Take ", variables, "."]);
        } else if rows.len() <= PAGE && rows.iter().all(short) {
            let row = |row: &Row| {
                text![
                    name(&row.name),
                    ": ",
                    within(self.form(&row.terms, &Rational::ZERO), &row.bounds)
                ]
            };
            document
                .paragraph(text!["Let ", variables, " satisfy the rows"])
                .list(rows.iter().map(row));
        } else {
            document.paragraph(text![
                "Let ",
                variables,
                " satisfy the ",
                rows.len(),
                " rows of the model."
            ]);
        }
        let all = &self.program.logic.formulas;
        if all.len() > PAGE {
            document.paragraph(text![
                "Suppose that the ",
                all.len(),
                " formulas of the model hold."
            ]);
        } else if !all.is_empty() {
            let line = |(label, formula): &(String, _)| {
                formulas::stated(&self.program, label, formula, formulas::brief)
            };
            document.paragraph("Suppose that these hold.").list(all.iter().map(line));
        }
        document
    }

    /// A bound, the value of a point, or both, which need not meet.
    fn tell_between(
        &self,
        goal: Text,
        point: Option<&Vector>,
        cases: &[Case],
        statement: &mut Document,
        proof: &mut Document,
    ) {
        let (program, objective) = (&self.program, &self.program.objective);
        if let Ok(Some(bound)) = cases::bound(program, objective, cases) {
            let claim = text![goal.clone(), toward(objective.sense), bound, math(".")];
            statement.paragraph("Then").display(claim);
            self.by_cases(objective, cases, proof);
        }
        if let Some(point) = point {
            let value = linear::feasible(program, objective, point).unwrap_or_default();
            let opening = if cases.is_empty() { "Then some" } else { "Some" };
            statement.paragraph(text![
                opening,
                " feasible point has ",
                goal,
                math(" = "),
                &value,
                "."
            ]);
            self.point("That value is taken at the feasible point", point, proof);
        }
    }

    fn by_cases(&self, objective: &Objective, tree: &[Case], proof: &mut Document) {
        if !self.program.logic.is_empty() {
            formulas::by_cases(&self.program, tree, proof);
        } else if !is_written_out(tree) {
            Census::of(tree).tell(proof);
        } else {
            let mut path = Vec::new();
            for case in tree {
                let (goal, multipliers) = match case {
                    Case::Split { form, at } => {
                        let name = format!("assumption {}", path.len() + 1);
                        path.push(Row {
                            name,
                            terms: collect_terms(form.clone()),
                            bounds: Interval::at_most(at.clone()),
                        });
                        continue;
                    }
                    Case::Bound(dual) => (Some(objective), dual),
                    Case::Empty(farkas) => (None, farkas),
                    _ => continue,
                };
                if !path.is_empty() {
                    let assumed = path
                        .iter()
                        .map(|row| within(self.form(&row.terms, &Rational::ZERO), &row.bounds));
                    proof.heading("Case").paragraph(text!["Assume ", list(assumed), "."]);
                }
                self.sum_of_rows(goal, &path, multipliers, proof);
                while let Some(row) = path.pop() {
                    if let Some(at) = &row.bounds.upper {
                        path.push(Row { bounds: Interval::at_least(at + Rational::ONE), ..row });
                        break;
                    }
                }
            }
        }
        if !objective.terms.is_empty() && cases::is_integral(&self.program, &objective.terms) {
            proof.paragraph(text![
                "As ",
                self.form(&objective.terms, &Rational::ZERO),
                " is an integer, each bound on it may be rounded."
            ]);
        }
    }

    /// The table of a curve: where each piece holds, and its formula.
    pub(super) fn pieces(&self, curve: &Curve<usize>, document: &mut Document) {
        let Some(parameter) = self.parameter else { return };
        let t = &self.program.variables[parameter].name;
        let corners = curve::check(&self.program, parameter, curve).unwrap_or_default();
        let piece = |k: usize| {
            let (left, right) = (&corners[k], corners.get(k + 1).unwrap_or(&corners[k]));
            let slope = curve::slope(left, right);
            let formula = present::linear([(slope.clone(), t)], &(&left.1 - slope * &left.0));
            vec![within(symbol(t), &Interval::between(left.0.clone(), right.0.clone())), formula]
        };
        document.table(
            ["parameter", "optimum"],
            (0..corners.len()).take(corners.len().max(2) - 1).map(piece),
        );
    }

    fn along_curve(&self, curve: &Curve<usize>, proof: &mut Document) {
        let Some(parameter) = self.parameter else { return };
        proof.paragraph("Treat the parameter as one more variable. On each piece, a sum of rows gives the bound. \
            It is attained at both ends by feasible points, and so, by convexity, in between.");
        let corner = |k: usize| {
            curve::corner(&self.program, parameter, &curve.points[k.min(curve.points.len() - 1)])
                .unwrap_or_default()
        };
        for (k, dual) in curve.pieces.iter().enumerate().take(SENTENCE) {
            let objective =
                curve::tilted(&self.program, parameter, &curve::slope(&corner(k), &corner(k + 1)));
            self.sum_of_rows(
                Some(&objective),
                &[],
                dual,
                proof.heading(format!("Piece {}", k + 1)),
            );
        }
        proof.paragraph("The certificate holds the multiples for every piece, the points, and sums of rows that confine the parameter.");
    }
}
