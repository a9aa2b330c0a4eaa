//! The theorems of an `lp` model in Coq or Lean.
//!
//! Each row stands twice: here as ordinary arithmetic, and in [`super::data`] for the rules. The
//! assistant itself checks that the data unfold to the statement, so [`Writer::sum`] must keep the
//! shape of `written` in linear.v and linear.lean.

use super::data::{Data, Written, with_constant};
use super::{Linear, Proof, Relation, Statement};
use crate::check::exact::Rational;
use crate::check::language::Comparison;
use crate::render::export::assistant::{Assistant, Development, Theorem};
use crate::render::export::text::{identifiers, wrap};

/// The names that a statement uses while the variables are in scope.
const USED: [&str; 9] =
    ["Q", "Rat", "True", "False", "feasible", "objective", "integer", "bound", "wanted"];

pub(in crate::render::export) fn development(assistant: Assistant, linear: &Linear) -> Development {
    let names = identifiers(&linear.variables, assistant.keywords().chain(USED));
    let (writer, data) = (Writer { assistant, linear, names }, Data { assistant, linear });
    let (mut certificate, mut theorems) = (vec![data.rows()], Vec::new());
    let titles: Vec<_> = linear.results.iter().map(|finding| finding.name.clone()).collect();
    for (number, (finding, name)) in (1..).zip(linear.results.iter().zip(identifiers(&titles, [])))
    {
        let rule = data.proof(&finding.proof, number, &mut certificate);
        theorems.push(Theorem {
            name,
            meaning: finding.meaning.clone(),
            statement: writer.theorem(&finding.proof),
            proof: match assistant {
                Assistant::Coq => format!("Linear.by_rule ({rule})."),
                Assistant::Lean => format!("{rule}\n    (by decide +kernel)"),
            },
        });
    }
    Development { model: writer.model(), rules: data.rules(), certificate, theorems }
}

struct Writer<'a> {
    assistant: Assistant,
    linear: &'a Linear,
    names: Vec<String>,
}

impl Writer<'_> {
    fn model(&self) -> Vec<String> {
        let Self { assistant, linear, names } = self;
        let mut paragraphs = vec![assistant.pick(
            "Definition integer (q : Q) : Prop := exists z : Z, q == inject_Z z.".to_owned(),
            "def integer (q : Rat) : Prop := ∃ z : Int, q = z".to_owned(),
        )];
        let renamed = names.iter().zip(&linear.variables).filter(|(new, old)| new != old);
        let renamed: Vec<_> = renamed.map(|(new, old)| format!("{new} is {old}")).collect();
        if !renamed.is_empty() {
            paragraphs.push(assistant.comment([format!("Names: {}.", renamed.join("; "))]));
        }
        paragraphs.extend(linear.notes.iter().map(|note| assistant.comment([note])));
        let condition = |(name, statement): &(String, Statement)| {
            wrap("", "    ", [assistant.label(name)].into_iter().chain(self.enclosed(statement)))
        };
        let whole = linear.integers.iter().map(|&j| format!("integer {}", names[j]));
        let conditions: Vec<_> = linear.conditions.iter().map(condition).chain(whole).collect();
        let all = conditions.join(assistant.pick(" /\\\n  ", " ∧\n  "));
        let all = if all.is_empty() { "True" } else { &all };
        paragraphs.push(assistant.define(&self.head("feasible", "Prop"), all));
        if let Some(objective) = &linear.objective {
            let sum =
                wrap("", "  ", self.sum(with_constant(&objective.terms, &objective.constant)));
            paragraphs.push(assistant.define(&self.head("objective", assistant.rationals()), &sum));
        }
        paragraphs
    }

    fn theorem(&self, proof: &Proof) -> String {
        let (pick, rationals) =
            (|coq, lean| self.assistant.pick(coq, lean), self.assistant.rationals());
        let (all, some, and) = (pick("forall", "∀"), pick("exists", "∃"), pick("/\\", "∧"));
        let feasible = |link: &str, pieces: Vec<String>| {
            [self.applied("feasible"), vec![link.to_owned()], pieces].concat()
        };
        let (mut lead, quantifier, body) = match proof {
            Proof::Always(Some(claim), _) => {
                (vec![], all, feasible(pick("->", "→"), self.enclosed(claim)))
            }
            Proof::Always(None, _) => (vec![], all, self.applied(pick("~ feasible", "¬ feasible"))),
            Proof::At(Some(claim), _) => (vec![], some, feasible(and, self.enclosed(claim))),
            Proof::At(None, _) => (vec![], some, self.applied("feasible")),
            Proof::Unbounded(_) => {
                let beyond = if self.linear.minimizes() { "< bound" } else { "> bound" };
                let body = [self.applied("objective"), vec![beyond.to_owned()]].concat();
                (vec![format!("{all} bound : {rationals},")], some, feasible(and, body))
            }
            Proof::Segment { claim, variable, range: [from, to], .. } => {
                let range = match self.assistant {
                    Assistant::Coq => format!("{from} <= wanted <= {to} ->"),
                    Assistant::Lean => format!("{from} ≤ wanted ∧ wanted ≤ {to} →"),
                };
                let there = format!("{and} {} {} wanted", self.names[*variable], pick("==", "="));
                let body = feasible(and, [self.relation(claim), vec![there]].concat());
                (vec![format!("{all} wanted : {rationals},"), range], some, body)
            }
        };
        if !self.names.is_empty() {
            lead.extend(self.applied(quantifier));
            lead.push(format!(": {rationals},"));
        }
        wrap("", "    ", lead.into_iter().chain(body))
    }

    /// `name`, and then all the variables.
    fn applied(&self, name: &str) -> Vec<String> {
        [&[name.to_owned()], &self.names[..]].concat()
    }

    /// The head of a definition that takes all the variables.
    fn head(&self, name: &str, result: &str) -> String {
        if self.names.is_empty() {
            return format!("{name} : {result}");
        }
        let end = format!(": {}) : {result}", self.assistant.rationals());
        wrap(&format!("{name} ("), "    ", self.names.iter().chain([&end]))
    }

    /// The pieces of a statement, in brackets if it has parts.
    fn enclosed(&self, statement: &Statement) -> Vec<String> {
        let (all, parts) = match statement {
            Statement::Compare(relation) => return self.relation(relation),
            Statement::Join(all, parts) => (*all, parts),
        };
        let link = self.assistant.pick(["\\/", "/\\"], ["∨", "∧"])[usize::from(all)];
        let parts = Vec::from_iter(parts.iter().map(|part| self.enclosed(part)));
        let mut pieces = parts.join(&link.to_owned());
        let Some(last) = pieces.last_mut() else {
            return vec![if all { "True" } else { "False" }.to_owned()];
        };
        last.push(')');
        pieces[0].insert(0, '(');
        pieces
    }

    fn relation(&self, relation: &Relation) -> Vec<String> {
        let symbol = match (self.assistant, relation.comparison) {
            (Assistant::Coq, Comparison::AtMost) => "<=",
            (Assistant::Coq, Comparison::AtLeast) => ">=",
            (Assistant::Coq, Comparison::Equal) => "==",
            (_, comparison) => comparison.symbol(),
        };
        let mut pieces = self.sum(relation.written());
        if relation.is_objective {
            let tilt = pieces.pop().filter(|_| relation.tilt.is_some());
            pieces = self.applied("objective").into_iter().chain(tilt).collect();
        }
        pieces.push(format!("{symbol} {}", relation.bound));
        // A short comparison stays on one line.
        if pieces.len() <= 4 { vec![pieces.join(" ")] } else { pieces }
    }

    /// The pieces of `2 * x - y + 1/3 * z + 5`.
    fn sum(&self, terms: Written) -> Vec<String> {
        let product = |c: &Rational, variable: Option<usize>| match variable.map(|j| &self.names[j])
        {
            None => c.to_string(),
            Some(name) if *c == Rational::ONE => name.clone(),
            Some(name) if *c == -Rational::ONE => format!("-{name}"),
            Some(name) => format!("{c} * {name}"),
        };
        let piece = |(place, (variable, c)): (usize, (Option<usize>, &Rational))| match place {
            0 => product(c, variable),
            _ => format!(
                "{} {}",
                if c.is_negative() { '-' } else { '+' },
                product(&c.abs(), variable)
            ),
        };
        let pieces: Vec<_> = terms.into_iter().enumerate().map(piece).collect();
        // Lean would read a comparison of bare numerals as one of natural numbers.
        if pieces.is_empty() { vec![self.assistant.pick("0", "(0 : Rat)").into()] } else { pieces }
    }
}
