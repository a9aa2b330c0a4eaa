//! Sums of products, kept unreduced, and in machine words for as long as they fit.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Rational;

/// A running sum of products `coefficient × integer`.
#[derive(Clone, Debug)]
pub(crate) struct Dot(Repr);

/// A numerator, and a denominator that is a positive integer.
#[derive(Clone, Debug)]
enum Repr {
    Small(i128, i64),
    Big(Box<(BigInt, Rational)>),
}
use Repr::{Big, Small};

impl Default for Dot {
    fn default() -> Self {
        Self(Small(0, 1))
    }
}

impl Dot {
    /// `Σ a·x[j]` over the terms `(j, a)`, whose indices lie within `x`.
    pub(crate) fn of(terms: &[(usize, Rational)], x: &[BigInt]) -> Self {
        let mut sum = Self::default();
        for (j, a) in terms {
            sum.add(a, &x[*j]);
        }
        sum
    }

    #[inline]
    pub(crate) fn add(&mut self, coefficient: &Rational, x: &BigInt) {
        let small = coefficient.small().zip(x.to_i64());
        if small.and_then(|((p, q), x)| self.add_small(p as i128 * x as i128, q)).is_none() {
            self.add_big(coefficient, x);
        }
    }

    /// Adds `coefficient × other`.
    pub(crate) fn add_multiple(&mut self, coefficient: &Rational, other: &Self) {
        if let (Some((p, q)), Small(n, d)) = (coefficient.small(), &other.0)
            && let Some((n, d)) = n.checked_mul(p.into()).zip(d.checked_mul(q))
            && self.add_small(n, d).is_some()
        {
            return;
        }
        let (numerator, denominator) = other.parts();
        self.add_big(&(coefficient / denominator), &numerator);
    }

    /// Adds `p / q`, for a positive `q`. If that takes more than words, it changes nothing.
    #[inline]
    fn add_small(&mut self, p: i128, q: i64) -> Option<()> {
        let Small(n, d) = &mut self.0 else { return None };
        if q == *d || p == 0 {
            *n = n.checked_add(p)?;
            return Some(());
        }
        let common = if *d % q == 0 { *d } else { (*d / d.gcd(&q)).checked_mul(q)? };
        let (old, new) =
            (n.checked_mul((common / *d).into())?, p.checked_mul((common / q).into())?);
        (*n, *d) = (old.checked_add(new)?, common);
        Some(())
    }

    fn add_big(&mut self, coefficient: &Rational, x: &BigInt) {
        if x.is_zero() || coefficient.is_zero() {
            return;
        }
        if let Small(..) = self.0 {
            self.0 = Big(Box::new(self.parts()));
        }
        let Big(parts) = &mut self.0 else { return };
        let (numerator, denominator) = &mut **parts;
        // With `scaled` = p/q, the sum is (numerator·q + p·x) / (denominator·q).
        let scaled = coefficient * &*denominator;
        if !scaled.is_integer() {
            *numerator *= scaled.denom();
            *denominator *= Rational::from(scaled.denom());
        }
        match scaled.small() {
            Some((1, _)) => *numerator += x,
            Some((p, _)) => *numerator += x * p,
            None => *numerator += x * scaled.numer(),
        }
    }

    fn parts(&self) -> (BigInt, Rational) {
        match &self.0 {
            Small(n, d) => ((*n).into(), (*d).into()),
            Big(parts) => (**parts).clone(),
        }
    }

    pub(crate) fn is_positive(&self) -> bool {
        match &self.0 {
            Small(n, _) => *n > 0,
            Big(parts) => parts.0.is_positive(),
        }
    }

    pub(crate) fn is_negative(&self) -> bool {
        match &self.0 {
            Small(n, _) => *n < 0,
            Big(parts) => parts.0.is_negative(),
        }
    }

    /// The sum divided by the positive `denominator`, in lowest terms.
    pub(crate) fn over(&self, denominator: &BigInt) -> Rational {
        if let (Small(n, d), Some(by)) = (&self.0, denominator.to_i64()) {
            return Rational::from_wide(*n, *d as i128 * by as i128);
        }
        let (numerator, own) = self.parts();
        Rational::new(numerator, own.numer() * denominator)
    }

    /// How the sum divided by the positive `denominator` compares with `other`.
    pub(crate) fn compare(&self, denominator: &BigInt, other: &Rational) -> Ordering {
        let mut difference = self.clone();
        difference.add(&-other, denominator);
        difference.is_positive().cmp(&difference.is_negative())
    }
}
