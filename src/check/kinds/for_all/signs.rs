//! The rule of identities: a formula is ≥ 0 on a region if it is identically a sum of products of things
//! that are (Handelman's form).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::check::algebra::{Affine, Element, Fallible, Pieces, Ratio, Region};
use crate::check::exact::Rational;
use crate::check::language::{Comparison, Symbolic};
use crate::check::{Reason, Rejection, require};

const MAX_LENGTH: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Product {
    /// A positive function of the parameter, by the coefficients above and below its bar.
    pub(crate) weight: [Vec<Rational>; 2],
    /// The numbers of some [`factors`].
    pub(crate) factors: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) square: Option<Square>,
}

/// a², or if the flag is set a (a + 1), where a has these coefficients. As a is whole, neither is negative.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Square(pub(crate) Vec<i16>, pub(crate) bool);

impl Square {
    pub(crate) fn sides(&self) -> [Element; 2] {
        let a = Affine(self.0.iter().map(|&a| i64::from(a).into()).collect());
        [0, i64::from(self.1)].map(|shift| (&a.shifted(shift)).into())
    }
}

/// Regions that cover the context. Each comes again without the indices that it pins, and with both sides
/// in the other symbols.
pub(crate) fn cases(
    s: &Symbolic,
    [left, right]: &[Pieces; 2],
) -> Fallible<Vec<([Region; 2], [Element; 2])>> {
    let mut cases = Vec::new();
    for (outer, left) in left.cases(&s.context)? {
        for (region, right) in right.cases(&outer)? {
            let (mut facts, mut sides) = (region.clone(), [left.clone(), right]);
            while let Some((symbol, value)) = facts.pinned() {
                facts = facts.substitute(symbol, &value);
                sides = [
                    sides[0].substitute(symbol, &value, s.first)?,
                    sides[1].substitute(symbol, &value, s.first)?,
                ];
            }
            cases.push(([region, facts], sides));
        }
    }
    Ok(cases)
}

/// The greater side less the smaller.
pub(crate) fn margin([left, right]: &[Element; 2], how: Comparison) -> Element {
    if how == Comparison::AtMost {
        right.clone().plus(&left.negated())
    } else {
        left.clone().plus(&right.negated())
    }
}

/// What is ≥ 0 on `facts`, from `first` on: each fact c; each product of powers in `margin` whose bases are
/// positive; and for each quotient b of two such bases or 1, ±(bᶜ − 1) with the sign of b − 1, and
/// bᶜ − 1 − c (b − 1). The last is Bernoulli's inequality, since c is whole.
pub(crate) fn factors(facts: &Region, margin: &Element, first: i64) -> Vec<Element> {
    let (one, is_positive) = (Ratio::whole(1), |base: &Ratio| base.sign(first) == Some(1));
    let positive =
        || margin.0.keys().filter(|monomial| monomial.values().all(|(_, base)| is_positive(base)));
    let powers = positive().map(|monomial| {
        monomial.iter().map(|(symbol, (_, base))| (*symbol, (0, base.clone()))).collect()
    });
    let powers = BTreeSet::from_iter(powers.map(|monomial| Element::term(monomial, one.clone())));
    let bases = BTreeSet::from_iter(
        positive().flat_map(|monomial| monomial.values().map(|(_, base)| base)).chain([&one]),
    );
    let quotients =
        bases.iter().flat_map(|a| bases.iter().filter_map(|b| Some(a.times(&b.inverse(first)?))));
    let growth = |base: &Ratio, fact: &Affine| {
        let (step, power) =
            (base.plus(&Ratio::whole(-1)), Element::from(base.clone()).power(fact, first).ok()?);
        let (sign, gain) = (Element::whole(step.sign(first)?), power.plus(&Element::whole(-1)));
        Some([
            gain.times(&sign).ok()?,
            gain.plus(&Element::from(fact).times(&step.into()).ok()?.negated()),
        ])
    };
    let quotients = BTreeSet::from_iter(quotients.filter(is_positive).take(MAX_LENGTH));
    let growths = quotients
        .iter()
        .flat_map(|base| facts.0.iter().filter_map(|fact| growth(base, fact)))
        .flatten();
    facts.0.iter().map(Element::from).chain(powers).chain(growths).collect()
}

fn sum(s: &Symbolic, products: &[Product], factors: &[Element]) -> Fallible<Element> {
    products.iter().try_fold(
        Element::default(),
        |sum, Product { weight: [above, below], factors: numbers, square }| {
            let fits = above.len().max(below.len()).max(numbers.len()) <= MAX_LENGTH
                && square.iter().all(|square| square.0.len() <= s.names.len());
            let weight = fits.then(|| Ratio::new(above.clone(), below.clone())).flatten();
            let weight = weight
                .filter(|weight| weight.sign(s.first) == Some(1))
                .ok_or("a weight is not positive")?;
            let times = |product: Element, k: &usize| {
                product.times(factors.get(*k).ok_or("there is no such factor")?)
            };
            let product = numbers.iter().try_fold(weight.into(), times)?;
            Ok(sum.plus(
                &square
                    .iter()
                    .flat_map(Square::sides)
                    .try_fold(product, |product, side| product.times(&side))?,
            ))
        },
    )
}

pub(super) fn check(family: &Family, first: i64, signs: &[Vec<Product>]) -> Result<(), Rejection> {
    let mut signs = signs.iter();
    let judged = family.oblige(first, &mut |s, (_, name, _), sides, how| {
        for ([_, facts], sides) in cases(s, &sides)? {
            let margin = margin(&sides, how);
            let products =
                if margin.is_zero() || how == Comparison::Equal { None } else { signs.next() };
            let proved =
                products.map(|products| sum(s, products, &factors(&facts, &margin, first)));
            if proved.transpose()?.unwrap_or_default() != margin {
                return Err(format!("an identity for `{name}` does not hold"));
            }
        }
        Ok(())
    });
    judged.map_err(|error| Rejection::new(Reason::Identity, error.message()))?;
    require!(signs.next().is_none(), Malformed, "the witness has a sign that nothing needs");
    Ok(())
}
