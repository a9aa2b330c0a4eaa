//! From doubles to exact numbers: the simple fractions that they stand for, or else a grid.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use crate::check::exact::{Rational, Vector};
use crate::solver::approximate;
use crate::solver::float::power_of_two;

/// The nonzero entries of a vector of doubles.
pub(super) type Sparse = Vec<(usize, f64)>;

/// The integer nearest to the finite number `x`.
pub(super) fn whole(x: f64) -> Rational {
    if x.abs() < 1e18 { (x.round() as i64).into() } else { big(x).into() }
}

fn big(x: f64) -> BigInt {
    if x.abs() < 1e18 { (x.round() as i64).into() } else { BigInt::from_f64(x).unwrap_or_default() }
}

pub(super) fn largest(entries: &[(usize, f64)]) -> f64 {
    entries.iter().fold(0.0, |most, (_, x)| x.abs().max(most))
}

/// A number up to `most` that makes all `values` nearly whole, found by continued fractions.
pub(super) fn denominator(values: impl Iterator<Item = f64>, most: f64) -> Option<f64> {
    let mut common = 1.0;
    for value in values {
        let x = (value * common).abs();
        let (mut rest, mut before, mut last) = (x.fract(), 0.0, 1.0);
        while (x * last - (x * last).round()).abs() > 1e-11 * (x + common) * last {
            (before, last) = (last, before + rest.recip().floor() * last);
            rest = rest.recip().fract();
            if last.is_nan() || common * last > most {
                return None;
            }
        }
        common *= last;
    }
    Some(common)
}

/// `entries`, each rounded to a multiple of `1 / denominator`, which is whole.
pub(super) fn over(entries: &[(usize, f64)], denominator: f64) -> Vector {
    Vector::new(entries.iter().map(|&(i, x)| (i, big(x * denominator))), big(denominator))
}

/// The power of two over which the largest of `entries` has at most so many `bits`.
pub(super) fn grid(entries: &[(usize, f64)], bits: i64) -> f64 {
    power_of_two((bits - 1 - largest(entries).max(0.5).log2().floor() as i64).max(0))
}

/// The simple fractions that `entries` seem to be, or else the entries as they are.
pub(super) fn vector(entries: &[(usize, f64)]) -> Vector {
    let simple = denominator(entries.iter().map(|(_, x)| *x), 1e5);
    over(entries, simple.unwrap_or_else(|| grid(entries, 62)))
}

/// `number` if it is simple, and else a decimal of about ten digits just below it.
pub(super) fn shortened(number: Rational) -> Rational {
    if number.small().is_some_and(|(_, denominator)| denominator <= 100_000) {
        return number;
    }
    let digits = (9.0 - approximate(&number).abs().log10()).clamp(0.0, 12.0);
    let scale = Rational::from(10).pow(digits as u32);
    (number * &scale).floor() / scale
}
