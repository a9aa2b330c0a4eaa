//! The point and the multipliers for a single n, as tables for instances.v.

use std::collections::HashMap;

use super::Condition;
use super::print::Printer;
use super::term::{Values, symbol, value};
use crate::check::exact::Rational;
use crate::check::kinds::for_all::ForAll;
use crate::check::kinds::lp::{Argument, Lp};
use crate::check::language::{Comparison, Diagnostic};
use crate::check::program::Sense;
use crate::check::rules::cases::Case;
use crate::render::export::assistant::Assistant::Coq;
use crate::render::export::bug;
use crate::render::export::text::{argument, numeral};

type ByName = HashMap<String, Rational>;

pub(super) struct Instance {
    n: i64,
    /// The optimum, if both parts are there.
    pub(super) value: Option<Rational>,
    point: Option<ByName>,
    /// The prices of the rows, and what they leave of each variable, as if minimising.
    prices: Option<[ByName; 2]>,
}

impl Instance {
    pub(super) fn new(
        all: &ForAll,
        n: i64,
        witness: &serde_json::Value,
    ) -> Result<Self, Diagnostic> {
        let model = all.instance(n)?;
        let verified =
            model.adopt(&witness.to_string()).map_err(|why| Diagnostic::new(bug(why)))?;
        let (lp, witness) = verified.parts::<Lp>().expect("an instance has the kind of its sample");
        let evidence = lp.evidence(witness).map_err(|why| Diagnostic::new(bug(why)))?;
        let (point, cases) = match &evidence.main {
            Argument::Optimal { point, cases } => (Some(point), &cases[..]),
            Argument::Point { point } => (Some(point), &[][..]),
            Argument::Bound { cases } => (None, &cases[..]),
            _ => (None, &[][..]),
        };
        let (program, mut prices) = (&lp.program, None);
        let name = |j: usize| program.variables[j].name.clone();
        if let [Case::Bound(dual)] = cases {
            let sign =
                Rational::from(if program.objective.sense == Sense::Minimize { 1 } else { -1 });
            let mut left = ByName::from_iter(
                program.objective.terms.iter().map(|(j, c)| (name(*j), c * &sign)),
            );
            let mut rows = ByName::new();
            for (row, y) in dual.iter().map(|(i, y)| (&program.rows[*i], y * &sign)) {
                row.terms.iter().for_each(|(j, a)| *left.entry(name(*j)).or_default() -= a * &y);
                rows.insert(row.name.clone(), y);
            }
            prices = Some([rows, left]);
        }
        let point = point.map(|point| point.iter().map(|(j, x)| (name(*j), x)).collect());
        Ok(Self { n, value: verified.number("value"), point, prices })
    }

    pub(super) fn lacks(&self, all: &ForAll) -> Diagnostic {
        Diagnostic::new(format!("at {} = {} there is no optimum", all.range.parameter, self.n))
    }

    /// The members of a family that have an entry that is not zero.
    fn entries<'a>(
        &self,
        condition: &'a Condition,
        numbers: &'a ByName,
    ) -> impl Iterator<Item = (Values, Rational)> {
        let Condition { name, members, .. } = condition;
        members.each(self.n).filter_map(move |at| {
            let indices =
                Vec::from_iter(members.indices.iter().map(|index| value(index, &at).to_string()));
            let name = if indices.is_empty() {
                name.clone()
            } else {
                format!("{name}[{}]", indices.join(","))
            };
            numbers.get(&name).filter(|number| !number.is_zero()).map(|number| (at, number.clone()))
        })
    }

    /// `declared` has a condition for each family of variables, with its number.
    pub(super) fn point(&self, declared: &[(usize, Condition)], width: usize) -> Option<String> {
        let point = self.point.as_ref()?;
        let entries = declared.iter().flat_map(|(family, condition)| {
            self.entries(condition, point).map(move |(at, x)| {
                let indices = condition.members.indices.iter().map(|index| value(index, &at));
                let mut key = Vec::from_iter([(*family).into()].into_iter().chain(indices));
                key.resize(width, Rational::ZERO);
                entry(key, &x)
            })
        });
        Some(Coq.list(entries))
    }

    pub(super) fn multipliers(
        &self,
        conditions: &[Condition],
        printer: &mut Printer,
    ) -> Option<String> {
        let prices = self.prices.as_ref()?;
        let table = |condition: &Condition| {
            let Condition { members, row: (left, how, right), is_bound, .. } = condition;
            let entries =
                self.entries(condition, &prices[usize::from(*is_bound)]).map(|(at, y)| {
                    // The checker turns a row around if only its right side has variables.
                    let is_turned = !left.has_unknown_at(&at) && right.has_unknown_at(&at);
                    let y = if *how != Comparison::Equal {
                        y.abs()
                    } else if is_turned {
                        -y
                    } else {
                        y
                    };
                    entry(at.into_iter().skip(1).map(|(_, j)| j).collect(), &y)
                });
            let key = printer.among(members, |printer| {
                Coq.list(members.loops.iter().map(|over| printer.index(&symbol(over.symbol)).data))
            });
            let shape = if *how == Comparison::Equal { "Free (Listed" } else { "Signed (Sizes" };
            format!("{shape} {} {key})", Coq.list(entries))
        };
        Some(Coq.column(conditions.iter().map(table)))
    }
}

fn entry(key: Vec<Rational>, number: &Rational) -> String {
    let key = Vec::from_iter(key.iter().map(ToString::to_string)).join("; ");
    format!("([{key}]%Z, {} # {})", argument(&number.numer()), numeral(&number.denom()))
}
