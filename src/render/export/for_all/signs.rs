//! The certificate's sums of products, as terms of evident.v.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::print::Printer;
use super::term::{Members, Test, constant, symbol};
use crate::check::algebra::{Affine, Element, N, Ratio, Region};
use crate::check::exact::{Rational, lcm};
use crate::check::kinds::for_all::family::{Family, Topic};
use crate::check::kinds::for_all::signs::{Product, Square, cases, factors, margin};
use crate::check::language::{Comparison, Diagnostic, Place};

/// A case of an obligation, in which the greater side less the smaller is a sum of products.
struct Case<'w> {
    region: Region,
    /// The region without the indices that it pins.
    facts: Region,
    margin: Element,
    products: &'w [Product],
}

pub(super) struct Signs<'w> {
    first: i64,
    /// In the order in which the checker meets them.
    obligations: Vec<(Topic, Place, Vec<Case<'w>>)>,
}

impl<'w> Signs<'w> {
    pub(super) fn new(
        family: &Family,
        first: i64,
        signs: &'w [Vec<Product>],
    ) -> Result<Self, Diagnostic> {
        let (mut signs, mut obligations) = (signs.iter(), Vec::new());
        family.oblige(first, &mut |s, (topic, _, place), sides, how| {
            let mut own = Vec::new();
            for ([region, facts], sides) in cases(s, &sides)? {
                let margin = margin(&sides, how);
                if !margin.is_zero() && how != Comparison::Equal {
                    own.extend(signs.next().map(|products| Case {
                        region,
                        facts,
                        margin,
                        products,
                    }));
                }
            }
            obligations.push((topic, place, own));
            Ok(())
        })?;
        Ok(Self { first, obligations })
    }

    /// The margin of what is written at `place`, for each of its members.
    pub(super) fn of(
        &self,
        topic: Topic,
        place: Place,
        members: &Members,
        printer: &mut Printer,
    ) -> String {
        let own = self.obligations.iter().filter(|(about, at, _)| (*about, *at) == (topic, place));
        printer.among(members, |printer| {
            let writer = Writer { first: self.first, members, printer };
            writer.total(own.flat_map(|(.., cases)| cases))
        })
    }

    /// The margin of an expectation, counted from the last. Those are the last obligations.
    pub(super) fn expected(&self, from_last: usize, printer: &Printer) -> String {
        let writer = Writer { first: self.first, members: &Members::default(), printer };
        writer.total(&self.obligations[self.obligations.len() - 1 - from_last].2)
    }
}

struct Writer<'a> {
    first: i64,
    members: &'a Members,
    printer: &'a Printer,
}

fn joined(name: &str, parts: impl IntoIterator<Item = String>) -> Option<String> {
    parts.into_iter().reduce(|a, b| format!("({name} {a} {b})"))
}

impl Writer<'_> {
    fn total<'c>(&self, cases: impl IntoIterator<Item = &'c Case<'c>>) -> String {
        let case = |case: &Case| {
            let all = factors(&case.facts, &case.margin, self.first);
            let products = case.products.iter().map(|product| self.product(case, &all, product));
            let fact = |fact| Test::Compare(constant(0), Comparison::AtMost, self.renamed(fact));
            let test = self.printer.test(&Test::all(case.region.0.iter().map(fact))?).data;
            Some(format!("(Where {test} {})", joined("Total", products)?))
        };
        joined("Total", cases.into_iter().filter_map(case)).unwrap_or("Zero".into())
    }

    /// The checker numbers the loops of each family from the symbol after n.
    fn renamed(&self, affine: &Affine) -> Affine {
        let outer = Affine(affine.0.iter().take(N + 1).cloned().collect());
        let loops = self.members.loops.iter().zip(N + 1..);
        loops
            .fold(outer.shifted(0), |sum, (over, k)| sum.plus(&affine.get(k), &symbol(over.symbol)))
    }

    fn index(&self, affine: &Affine) -> String {
        self.printer.index(&self.renamed(affine)).data
    }

    /// The size of a function that has been seen to keep its sign.
    fn size(&self, Ratio { above, below }: &Ratio) -> String {
        let step = Ratio::polynomial(vec![self.first.into(), Rational::ONE]);
        let shifted = |p: &Vec<Rational>| {
            let term = |a: &Rational| Ratio::polynomial(vec![a.clone()]);
            p.iter().rfold(Ratio::whole(0), |sum, a| sum.times(&step).plus(&term(a))).above
        };
        let both = [above, below].map(shifted);
        let scale = both.iter().flatten().fold(BigInt::one(), |all, a| lcm(&all, &a.denom()));
        let whole = |a: &Rational| (a * Rational::from(scale.clone())).numer().abs().to_string();
        let [above, below] = both.map(|p| Vec::from_iter(p.iter().map(whole)).join("; "));
        format!("(Quotient [{above}]%N [{below}]%N)")
    }

    fn product(&self, case: &Case, all: &[Element], product: &Product) -> String {
        let Product { weight: [above, below], factors, square } = product;
        let weight = Ratio::new(above.clone(), below.clone()).map(|weight| self.size(&weight));
        let square = square.iter().map(|Square(form, is_shifted)| {
            let form = Affine(form.iter().map(|&a| i64::from(a).into()).collect());
            format!("({} {})", if *is_shifted { "Pronic" } else { "Square" }, self.index(&form))
        });
        let factors = factors.iter().map(|&k| self.factor(case, &all[k]));
        joined("Product", weight.into_iter().chain(factors).chain(square)).unwrap_or_default()
    }

    /// One of the checker's [`factors`], which is known here by its value.
    fn factor(&self, Case { facts, margin, .. }: &Case, factor: &Element) -> String {
        if let Some(fact) = facts.0.iter().find(|&fact| Element::from(fact) == *factor) {
            return format!("(Fact {})", self.index(fact));
        }
        let (first, one) = (self.first, Ratio::whole(1));
        let bases = margin.0.keys().flat_map(|monomial| monomial.values().map(|(_, base)| base));
        let bases = BTreeSet::from_iter(bases.chain([&one]));
        let quotients = bases
            .iter()
            .flat_map(|a| bases.iter().filter_map(|b| Some(a.times(&b.inverse(first)?))));
        let growth = |(base, fact): (Ratio, &Affine)| {
            let step = base.plus(&Ratio::whole(-1));
            let gain =
                Element::from(base.clone()).power(fact, first).ok()?.plus(&Element::whole(-1));
            let line = Element::from(fact).times(&step.clone().into()).ok()?;
            let arguments = format!("{} {}", self.size(&base), self.index(fact));
            if gain.times(&Element::whole(step.sign(first)?)).ok()? == *factor {
                return Some(format!(
                    "(Product {} (Growth {arguments}))",
                    self.size(&step.inverse(first)?)
                ));
            }
            (gain.plus(&line.negated()) == *factor).then(|| format!("(Bernoulli {arguments})"))
        };
        let positive = quotients.filter(|base| base.sign(first) == Some(1));
        let mut pairs =
            positive.flat_map(|base| facts.0.iter().map(move |fact| (base.clone(), fact)));
        pairs.find_map(growth).unwrap_or_else(|| {
            let power = |(&k, (_, base)): (&usize, &(usize, Ratio))| {
                format!("(Power {} {})", self.size(base), self.index(&symbol(k)))
            };
            joined("Product", factor.0.keys().flatten().map(power))
                .unwrap_or_else(|| self.size(&one))
        })
    }
}
