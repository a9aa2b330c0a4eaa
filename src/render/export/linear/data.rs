//! The rows and the witnesses of an `lp` model, as data for the rules in Coq or Lean.

use num_traits::Signed;

use super::{Linear, Proof, Relation, Statement, Step};
use crate::check::exact::{Rational, Vector};
use crate::check::language::Comparison;
use crate::check::program::Terms;
use crate::render::export::assistant::{Assistant, fixed};
use crate::render::export::text::{argument, numeral, wrap};

/// A part of a refutation that is longer than this gets a definition of its own. One deep term
/// would exhaust the stack of either assistant.
const LONGEST: usize = 10_000;

/// Terms in the order of writing. One without a variable is a constant.
pub(super) type Written<'a> = Vec<(Option<usize>, &'a Rational)>;

/// The terms, and last the constant unless it is zero.
pub(super) fn with_constant<'a>(terms: &'a Terms, constant: &'a Rational) -> Written<'a> {
    let constant = (!constant.is_zero()).then_some((None, constant));
    terms.iter().map(|(j, c)| (Some(*j), c)).chain(constant).collect()
}

impl Relation {
    pub(super) fn written(&self) -> Written<'_> {
        let mut written = with_constant(&self.terms, &self.constant);
        if let Some((j, c)) = &self.tilt {
            // An empty objective is written as 0.
            written.extend(written.is_empty().then_some((None, &self.constant)));
            written.push((Some(*j), c));
        }
        written
    }
}

/// A refutation, as rules that each lack their last subtree, innermost first, and then that.
struct Chain {
    links: Vec<String>,
    last: String,
    length: usize,
}

impl From<String> for Chain {
    fn from(last: String) -> Self {
        Self { links: Vec::new(), length: last.len(), last }
    }
}

pub(super) struct Data<'a> {
    pub(super) assistant: Assistant,
    pub(super) linear: &'a Linear,
}

impl Data<'_> {
    pub(super) fn rules(&self) -> Vec<&'static str> {
        let Self { assistant, linear } = *self;
        let any = |test: fn(&Proof) -> bool| linear.results.iter().any(|r| test(&r.proof));
        let takes = |test: fn(&Step) -> bool| linear.steps().any(test);
        let refutes = takes(|_| true);
        let learns = takes(Step::propagates);
        let ray = any(|proof| matches!(proof, Proof::Unbounded(_)));
        let segment = any(|proof| matches!(proof, Proof::Segment { .. }));
        let rules = [
            (assistant == Assistant::Coq, include_str!("../coq/exact.v")),
            (true, fixed!(assistant, "linear")),
            (refutes, fixed!(assistant, "facts")),
            (refutes, fixed!(assistant, "sum")),
            (learns || takes(|s| matches!(s, Step::Split { .. })), fixed!(assistant, "split")),
            (takes(|s| matches!(s, Step::Either { .. })), fixed!(assistant, "either")),
            (takes(|s| matches!(s, Step::Derive(_))), fixed!(assistant, "cut")),
            (learns || takes(|s| matches!(s, Step::Tighten(_))), fixed!(assistant, "tighten")),
            (learns, fixed!(assistant, "clause")),
            (any(|proof| !matches!(proof, Proof::Always(..))), fixed!(assistant, "point")),
            (ray || segment, fixed!(assistant, "line")),
            (ray, fixed!(assistant, "ray")),
            (segment, fixed!(assistant, "segment")),
        ];
        rules.into_iter().filter_map(|(needed, rule)| needed.then_some(rule)).collect()
    }

    /// Only Lean's kernel reads the data, so they need not be compiled.
    fn define(&self, head: &str, body: &str) -> String {
        self.assistant.pick("", "noncomputable ").to_owned() + &self.assistant.define(head, body)
    }

    pub(super) fn rows(&self) -> String {
        let rows = self.linear.conditions.iter().map(|(_, statement)| self.row(statement));
        let whole = self.linear.integers.iter().map(|&j| format!("Whole {}", self.index(Some(j))));
        let head = self.assistant.pick("rows : list Linear.row", "rows : List Linear.Row");
        self.define(head, &self.assistant.column(rows.chain(whole)))
    }

    /// Adds the data of the finding with this `number` to `certificate`, and applies a rule to them.
    pub(super) fn proof(
        &self,
        proof: &Proof,
        number: usize,
        certificate: &mut Vec<String>,
    ) -> String {
        let (count, witness) = (self.linear.variables.len(), format!("witness_{number}"));
        let mut claimed = |statement: &Statement| match statement {
            Statement::Compare(relation) => format!("({})", self.relation(relation)),
            Statement::Join(..) => {
                certificate.push(self.define(&format!("formula_{number}"), &self.row(statement)));
                format!("formula_{number}")
            }
        };
        let (rule, data) = match proof {
            Proof::Always(Some(claim), steps) => (
                format!("Facts.implies {count} rows {} {witness}", claimed(claim)),
                self.refutation(steps, &witness, certificate),
            ),
            Proof::Always(None, steps) => (
                format!("Facts.infeasible {count} rows {witness}"),
                self.refutation(steps, &witness, certificate),
            ),
            Proof::At(Some(claim), point) => {
                (format!("Point.meets_also rows {} {witness}", claimed(claim)), self.point(point))
            }
            Proof::At(None, point) => {
                (format!("Point.meets_rows rows {witness}"), self.point(point))
            }
            Proof::Unbounded(ends) => {
                let rule = if self.linear.minimizes() { "falls" } else { "rises" };
                let goal = self.linear.objective.clone().unwrap_or_default();
                let goal = self.form(with_constant(&goal.terms, &goal.constant));
                (format!("Ray.{rule} {witness} rows {goal}"), self.line(ends))
            }
            Proof::Segment { claim, variable, range, ends } => {
                let (claim, index) = (self.relation(claim), self.index(Some(*variable)));
                let [from, to] = range.each_ref().map(|end| self.number(end));
                (
                    format!("Segment.covers {witness} rows ({claim}) {index} {from} {to}"),
                    self.line(ends),
                )
            }
        };
        certificate.push(self.define(&witness, &data));
        rule
    }

    /// The index of a variable, or of the number 1.
    fn index(&self, variable: Option<usize>) -> usize {
        variable.map_or(0, |j| j + 1) + self.assistant.pick(1, 0)
    }

    fn number(&self, c: &Rational) -> String {
        let (n, d) = (c.numer(), c.denom());
        match self.assistant {
            Assistant::Coq if c.is_integer() => argument(&n),
            Assistant::Coq => format!("({n} # {d})"),
            Assistant::Lean => {
                format!("({} {} {d})", if n.is_negative() { 'M' } else { 'P' }, n.abs())
            }
        }
    }

    fn form(&self, terms: Written) -> String {
        let term = |(variable, c)| format!("T {} {}", self.number(c), self.index(variable));
        self.assistant.list(terms.into_iter().map(term))
    }

    fn relation(&self, relation: &Relation) -> String {
        let name = match relation.comparison {
            Comparison::Less => "Below",
            Comparison::AtMost => "AtMost",
            Comparison::AtLeast => "AtLeast",
            Comparison::Greater => "Above",
            _ => "Equals",
        };
        format!("{name} {} {}", self.form(relation.written()), self.number(&relation.bound))
    }

    fn row(&self, statement: &Statement) -> String {
        let (all, parts) = match statement {
            Statement::Compare(relation) => return self.relation(relation),
            Statement::Join(all, parts) => (usize::from(*all), parts),
        };
        let Some((last, others)) = parts.split_last() else {
            return ["Never", "Always"][all].to_owned();
        };
        let link = |part| format!("{} ({})\n    (", ["Disj", "Conj"][all], self.row(part));
        String::from_iter(others.iter().map(link)) + &self.row(last) + &")".repeat(others.len())
    }

    fn point(&self, point: &Vector) -> String {
        let numerators = point.dense_numerators(self.linear.variables.len()).unwrap_or_default();
        let (list, scope) =
            (self.assistant.list(numerators.iter().map(numeral)), self.assistant.pick("%Z", ""));
        format!("Point.over {} {list}{scope}", numeral(point.denominator()))
    }

    fn line(&self, [from, to]: &[Vector; 2]) -> String {
        let zip = self.assistant.pick("combine", "List.zip");
        format!("{zip} ({})\n  ({})", self.point(from), self.point(to))
    }

    fn term(&self, Chain { mut links, last, .. }: Chain) -> String {
        links.reverse();
        match &links[..] {
            [] => last,
            [only] => format!("{only}\n  ({last})"),
            _ => format!("Steps\n  {}\n  ({last})", self.assistant.column(links)),
        }
    }

    /// The preorder list as a nested term. Its long parts go to `certificate`, named after `name`.
    fn refutation(&self, steps: &[Step], name: &str, certificate: &mut Vec<String>) -> String {
        let (assistant, mut done, mut parts) = (self.assistant, Vec::<Chain>::new(), 0);
        let uses = |sum: &Vector| {
            assistant.list(sum.numerators().iter().map(|(k, y)| format!("Use {k} {}", argument(y))))
        };
        let indices = |all: &[usize]| assistant.list(all.iter().map(|&j| self.index(Some(j))));
        // Coq would read the bare numbers in a clause as rational ones.
        let is_scoped = assistant == Assistant::Coq && steps.iter().any(Step::propagates);
        let whole = |chain| match self.term(chain) {
            term if is_scoped => format!("({term})%positive"),
            term => term,
        };
        for step in steps.iter().rev() {
            let mut subtree = || self.term(done.pop().expect("a checked tree is complete"));
            let (text, is_link) = match step {
                Step::Sum(sum) => (format!("SumOf {}", uses(sum)), false),
                Step::Propagate(hints) => (format!("Propagate {}", assistant.list(hints)), false),
                Step::Either { fact, options } => {
                    let cases = assistant.column((0..*options).map(|_| subtree()));
                    (format!("Either {fact} {cases}"), false)
                }
                Step::Split { form, at } => {
                    let form = self.form(with_constant(form, &Rational::ZERO));
                    (format!("Split {form} {}\n    ({})", argument(&at.numer()), subtree()), true)
                }
                Step::Derive(row) => {
                    (format!("Derive ({})\n    ({})", self.relation(row), subtree()), true)
                }
                Step::Tighten(sum) => (format!("Tighten {}", uses(sum)), true),
                Step::Clause { ones, zeros, hints } => {
                    let lists = [indices(ones), indices(zeros), assistant.list(hints)];
                    (wrap("Clause ", "    ", lists), true)
                }
            };
            let mut chain = match done.pop_if(|_| is_link) {
                Some(mut chain) => {
                    chain.length += text.len();
                    chain.links.push(text);
                    chain
                }
                None => text.into(),
            };
            if chain.length > LONGEST && !std::ptr::eq(step, &steps[0]) {
                parts += 1;
                certificate.push(self.define(&format!("{name}_{parts}"), &whole(chain)));
                chain = format!("{name}_{parts}").into();
            }
            done.push(chain);
        }
        whole(done.pop().expect("a checked tree has a root"))
    }
}
