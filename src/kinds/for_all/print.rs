//! Formulas in the parameter and the indices, as mathematics.

use crate::check::algebra::{Affine, Element, N, Ratio, Region};
use crate::check::exact::{Rational, lcm};
use crate::check::kinds::for_all::family::{About, Topic};
use crate::check::language::{Comparison, Name, Symbolic};
use crate::present::{self, Text, list, math, name, symbol, text};

fn raised(base: Text, exponent: impl Into<Text>) -> Text {
    text![base, math("^{"), exponent, math("}")]
}

fn bracketed(inner: Text) -> Text {
    text![math("("), inner, math(")")]
}

fn spaced(factors: impl IntoIterator<Item = Text>) -> Option<Text> {
    factors.into_iter().reduce(|all, next| text![all, math(" "), next])
}

/// The terms, each with whether it is taken away.
fn sum(terms: impl Iterator<Item = (bool, Text)>) -> Text {
    let signs = [["", "−"], [" + ", " − "]];
    let signed = terms
        .enumerate()
        .map(|(k, (minus, term))| text![math(signs[k.min(1)][usize::from(minus)]), term]);
    signed.reduce(Text::then).unwrap_or(0.into())
}

/// A constant, and factors with whole coefficients, each with whether it is a sum. Small roots are split off.
fn factored(polynomial: &[Rational], n: Name) -> (Rational, Vec<(Text, bool)>) {
    let (mut rest, mut factors) = (Ratio::polynomial(polynomial.to_vec()), Vec::new());
    for root in [0, 1, -1, 2, -2, 3, -3] {
        let divided = |p: &Ratio| {
            Ratio::new(p.above.clone(), vec![(-root).into(), Rational::ONE])
                .filter(|p| p.below.len() == 1)
        };
        let mut count = 0usize;
        while let Some(quotient) = divided(&rest).filter(|_| rest.degree() > 0) {
            (rest, count) = (quotient, count + 1);
        }
        let factor = present::linear([(Rational::ONE, &*n)], &(-root).into());
        factors.extend(match count {
            0 => None,
            1 => Some((factor, root != 0)),
            _ => Some((raised(if root == 0 { factor } else { bracketed(factor) }, count), false)),
        });
    }
    let lead = rest.above.last().cloned().unwrap_or(Rational::ONE);
    let unit = &lead
        / Rational::from(
            rest.above.iter().fold(1.into(), |all, a| lcm(&all, &(a / &lead).denom())),
        );
    let term = |(power, a): (usize, &Rational)| {
        let size = (a / &unit).abs();
        let variable =
            [None, Some(symbol(&*n)), Some(raised(symbol(&*n), power))][power.min(2)].clone();
        let number = (size != Rational::ONE || power == 0).then(|| size.into());
        ((a / &unit).is_negative(), spaced(number.into_iter().chain(variable)).unwrap_or_default())
    };
    let terms = rest.above.iter().enumerate().rev().filter(|(_, a)| !a.is_zero()).map(term);
    factors.extend((rest.degree() > 0).then(|| (sum(terms), true)));
    (unit, factors)
}

/// Whether it has a minus sign, and its size times the `others`.
fn product(ratio: &Ratio, n: Name, others: Vec<Text>) -> (bool, Text) {
    let ((a, mut above), (b, below)) = (factored(&ratio.above, n), factored(&ratio.below, n));
    let constant = a / b;
    above.extend(others.into_iter().map(|other| (other, false)));
    let whole = |number: num_bigint::BigInt| {
        Some(Rational::from(number)).filter(|x| *x != Rational::ONE).map(|x| (x.into(), false))
    };
    let [above, below] = [(constant.abs().numer(), above), (constant.denom(), below)]
        .map(|(x, all)| Vec::from_iter(whole(x).into_iter().chain(all)));
    let (is_many, enclosed) =
        (below.len() > 1, |(factor, is_sum)| if is_sum { bracketed(factor) } else { factor });
    let top = spaced(above.into_iter().map(enclosed)).unwrap_or(1.into());
    let size = match spaced(below.into_iter().map(enclosed)) {
        Some(bottom) => text![top, math("/"), if is_many { bracketed(bottom) } else { bottom }],
        None => top,
    };
    (constant.is_negative(), size)
}

pub(super) fn ratio(ratio: &Ratio, n: Name) -> Text {
    element(&ratio.clone().into(), &[n, n])
}

pub(super) fn element(element: &Element, names: &[Name]) -> Text {
    let term = |(monomial, a): (&std::collections::BTreeMap<usize, (usize, Ratio)>, &Ratio)| {
        let mut factors = Vec::new();
        for (&s, (degree, base)) in monomial {
            let index = || symbol(&*names[s]);
            factors.extend(
                [None, Some(index()), Some(raised(index(), *degree))][(*degree).min(2)].clone(),
            );
            let is_simple =
                base.degree() == 0 && base.above.iter().all(|a| a.is_integer() && a.is_positive());
            let shown =
                if is_simple { ratio(base, names[N]) } else { bracketed(ratio(base, names[N])) };
            factors.extend((*base != Ratio::whole(1)).then(|| raised(shown, index())));
        }
        product(a, names[N], factors)
    };
    let mut terms = Vec::from_iter(element.0.iter().rev().map(term));
    terms.sort_by_key(|(minus, _)| *minus);
    sum(terms.into_iter())
}

/// `fact` ≥ 0, solved for its last symbol.
fn bound(fact: &Affine, is_equation: bool, names: &[Name]) -> Text {
    let (last, lead) = (fact.0.len() - 1, &fact.0[fact.0.len() - 1]);
    let turned = |a: Rational| if lead.is_positive() { -a } else { a };
    let others =
        present::linear((N..last).map(|s| (turned(fact.get(s)), &*names[s])), &turned(fact.get(0)));
    text![
        present::linear([(lead.abs(), &*names[last])], &Rational::ZERO),
        math(if is_equation {
            " = "
        } else if lead.is_positive() {
            " ≥ "
        } else {
            " ≤ "
        }),
        others
    ]
}

pub(super) fn obligation(
    s: &Symbolic,
    (topic, label, _): About,
    region: &Region,
    [left, right]: &[Element; 2],
    how: Comparison,
) -> Text {
    let mut kept = region.clone();
    for fact in &region.0 {
        kept.0.remove(fact);
        kept.0.extend((!kept.implies(fact)).then(|| fact.clone()));
    }
    let mut facts = Vec::from_iter(&kept.0);
    facts.sort_by_key(|fact| (fact.0.len(), fact.0.last().is_some_and(Rational::is_negative)));
    let subject = match (topic, label) {
        (Topic::Declared, _) => text![
            "the number of times that this member of ",
            name(label),
            " is declared, or is given,"
        ],
        (Topic::Sign, _) => text!["the sign of ", name(label)],
        (Topic::Row, _) => text!["row ", name(label), " at the point"],
        (Topic::Multiplier, _) => text!["the multiplier of ", name(label)],
        (Topic::Column, _) => text!["the cost of ", name(label), " against its sum over the rows"],
        (Topic::Value, "gap") => "the point's value against the multipliers' bound".into(),
        (Topic::Value, _) => "the value against the expected one".into(),
    };
    let is_equation = |fact: &Affine| kept.0.contains(&Affine::default().minus(fact));
    facts.retain(|fact| {
        fact.0.len() > N && !(is_equation(fact) && fact.0[fact.0.len() - 1].is_negative())
    });
    let place = list(facts.into_iter().map(|fact| bound(fact, is_equation(fact), &s.names)));
    text![
        subject,
        ", for ",
        place,
        ": ",
        element(left, &s.names),
        math(" "),
        math(how.symbol()),
        math(" "),
        element(right, &s.names)
    ]
}
