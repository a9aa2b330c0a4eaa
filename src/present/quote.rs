//! Quoting a model: its lines as mathematics, and the definitions that they need.

use std::collections::HashSet;

use super::expression::{Printer, joined};
use super::{Text, math, name, symbol, text};
use crate::check::kinds::lp::rows::is_family;
use crate::check::language::expr::scope::Global;
use crate::check::language::expr::syntax::Form;
use crate::check::language::{Exact, Family, Name, Node, Scope, Value, Written};

/// The longest datum that is written out, in bytes.
const MAX_DATUM: usize = 600;

/// Each method gives `None` for a text that is not what it reads.
pub(crate) struct Quoter {
    scope: Scope,
    printer: Printer,
    pub(crate) has_met_a_family: bool,
}

impl Quoter {
    pub(crate) fn new(written: &Written) -> Self {
        let scope = written.scope.lock().map(|scope| scope.clone()).unwrap_or_default();
        Self { scope, printer: Printer::default(), has_met_a_family: false }
    }

    pub(crate) fn expression(&mut self, node: &Node) -> Option<Text> {
        Some(self.printer.expression(&self.scope.parse(node).ok()?))
    }

    /// ` ≥ 1/2`, for a relation of `expect`.
    pub(crate) fn relation(&mut self, relation: &str) -> Option<Text> {
        let mut whole = self.expression(&Node::detached(&format!("0 {relation}")))?;
        whole.inlines.remove(0);
        Some(whole)
    }

    /// `v in V, w in W where …`.
    pub(crate) fn loops(&mut self, source: &str) -> Option<Text> {
        Some(self.printer.clauses(&self.scope.loops(&Node::detached(source)).ok()?))
    }

    /// `a = …, b = …`.
    pub(crate) fn assignments(&mut self, source: &str) -> Option<Text> {
        match &self.scope.parse(&Node::detached(&format!("let {source} in 0"))).ok()?.form {
            Form::Let(clauses, _) => Some(self.printer.clauses(clauses)),
            _ => None,
        }
    }

    /// A variable or a family of them: its member, and ` for …` if it has a quantifier.
    pub(crate) fn variable(&mut self, node: &Node) -> Option<[Text; 2]> {
        let family = self.scope.family(node).ok()?;
        Some([self.printer.member(&family), self.quantifier(&family)])
    }

    /// The same for the key of a row or a claim.
    pub(crate) fn row(&mut self, key: &Node) -> Option<[Text; 2]> {
        if !is_family(key.text().ok()?) {
            return Some([name(key.text().ok()?), text![]]);
        }
        let family = self.scope.family(key).ok()?;
        Some([self.printer.label(&family), self.quantifier(&family)])
    }

    fn quantifier(&mut self, family: &Family) -> Text {
        self.has_met_a_family |= !family.clauses.is_empty();
        match &family.clauses[..] {
            [] => text![],
            clauses => text![" for ", self.printer.clauses(clauses)],
        }
    }

    /// The parameters, definitions and data that the lines so far rest on, each after those that
    /// it uses. The name `unknown` is left open.
    pub(crate) fn definitions(&mut self, unknown: Option<Name>) -> Vec<Text> {
        let (mut seen, mut lines) = (HashSet::<Name>::from_iter(unknown), Vec::new());
        let names = std::mem::take(&mut self.printer.mentioned);
        let mut stack: Vec<_> = names.into_iter().rev().map(Ok).collect();
        while let Some(next) = stack.pop() {
            match next {
                Err(line) => lines.push(line),
                Ok(name) if seen.insert(name) => {
                    stack.extend(self.definition(name).map(Err));
                    stack.extend(self.printer.mentioned.drain(..).rev().map(Ok));
                }
                Ok(_) => {}
            }
        }
        lines
    }

    fn definition(&mut self, name: Name) -> Option<Text> {
        let (head, body) = match self.scope.globals.get(&name)? {
            Global::Defined(definition) => {
                let parameters = definition.parameters.iter().map(|name| symbol(&**name));
                let head = match joined(parameters, &math(", ")) {
                    none if none.inlines.is_empty() => none,
                    parameters => text![math("("), parameters, math(")")],
                };
                (head, self.printer.body(&definition.body))
            }
            Global::Constant(value) if Exact(value).to_string().len() > MAX_DATUM => {
                return Some(text![symbol(&*name), " as in the model's data"]);
            }
            Global::Constant(value) => (text![], datum(value)),
            Global::Unknowns(_) | Global::Position(_) => return None,
        };
        Some(text![symbol(&*name), head, math(" = "), body])
    }
}

fn datum(value: &Value) -> Text {
    let all =
        |open, items: Vec<Text>, close| text![math(open), joined(items, &math(", ")), math(close)];
    match value {
        Value::Number(number) => number.into(),
        Value::List(items) => all("[", items.values().iter().map(datum).collect(), "]"),
        Value::Set(items) => all("\\{", items.values().iter().map(datum).collect(), "\\}"),
        Value::Table(keys, values) => {
            let entry = |(key, value)| text![datum(key), math(" ↦ "), datum(value)];
            all("\\{", keys.values().iter().zip(values.values()).map(entry).collect(), "\\}")
        }
        other => symbol(other.to_string()),
    }
}
