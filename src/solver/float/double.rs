//! Double-double numbers: about twice the precision of a double, as the sum of two
//! (Dekker, *A floating-point technique for extending the available precision*, 1971).

use std::ops::{Add, Mul, Neg, Sub};

use super::real::Real;

/// The sum of a double and a correction below its last place.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Double(f64, f64);

impl Double {
    /// The exact sum, if `small` is no larger than `large`.
    #[inline]
    fn ordered_sum(large: f64, small: f64) -> Self {
        let sum = large + small;
        Self(sum, small - (sum - large))
    }
}

/// Two halves, short enough that products of halves are exact.
#[inline]
fn split(x: f64) -> (f64, f64) {
    let spread = x * 134_217_729.0;
    let high = spread - (spread - x);
    (high, x - high)
}

impl Add for Double {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let taken = sum - self.0;
        let error = (self.0 - (sum - taken)) + (other.0 - taken);
        Self::ordered_sum(sum, error + (self.1 + other.1))
    }
}

impl Sub for Double {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Mul for Double {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = self.0 * other.0;
        let ((a, b), (c, d)) = (split(self.0), split(other.0));
        let error = ((a * c - product) + a * d + b * c) + b * d;
        Self::ordered_sum(product, error + (self.0 * other.1 + self.1 * other.0))
    }
}

impl Neg for Double {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Real for Double {
    const BITS: i64 = 104;

    #[inline]
    fn of(x: f64) -> Self {
        Self(x, 0.0)
    }

    #[inline]
    fn approx(self) -> f64 {
        self.0
    }

    fn inverse(self) -> Self {
        let guess = 1.0 / self.0;
        Self::ordered_sum(guess, guess * (Self::of(1.0) - self * Self::of(guess)).0)
    }

    #[inline]
    fn shifted(self, exponent: i64) -> Self {
        Self(self.0.shifted(exponent), self.1.shifted(exponent))
    }

    #[inline]
    fn is_below(self, exponent: i64) -> bool {
        self.0.is_below(exponent)
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.0.is_zero()
    }
}
