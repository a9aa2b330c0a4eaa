//! Arithmetic modulo one word-sized prime.

use std::ops::{Add, Mul, Neg, Sub};

use crate::solver::elimination::Scalar;

/// The prime is this much below 2^61: little enough for quick reduction, and otherwise without
/// meaning, so that no program is likely to have the prime as a factor of a determinant.
const GAP: u64 = 1_234_575;
pub(in crate::solver) const PRIME: u64 = (1 << 61) - GAP;
const LOW_BITS: u64 = (1 << 61) - 1;

/// A number below the prime.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Residue(pub(super) u64);

/// `n` as `quotient × PRIME + rest`, where the rest has at most 90 bits.
#[inline]
pub(super) fn split(n: i128) -> (i128, i128) {
    let quotient = n >> 61;
    (quotient, quotient.wrapping_mul(GAP.into()).wrapping_add((n as u64 & LOW_BITS).into()))
}

/// The quotient of a multiple of the prime, of which only the low 128 bits need be known.
#[inline]
pub(super) fn divide_exactly(multiple: i128) -> i128 {
    const INVERSE: i128 = {
        // Each step of Newton's iteration doubles the correct low bits.
        let mut inverse: i128 = 1;
        while inverse.wrapping_mul(PRIME as i128) != 1 {
            let error = inverse.wrapping_mul(PRIME as i128);
            inverse = inverse.wrapping_mul(2i128.wrapping_sub(error));
        }
        inverse
    };
    multiple.wrapping_mul(INVERSE)
}

/// A non-negative number of at most 113 bits that is congruent to `n`, which has at most 110.
#[inline]
pub(super) fn made_positive(n: i128) -> u128 {
    n.wrapping_add(i128::from(PRIME) << 50) as u128
}

impl Residue {
    #[inline]
    pub(super) fn of(n: u128) -> Self {
        let n =
            (u128::from((n >> 64) as u64) * u128::from(8 * GAP)).wrapping_add((n as u64).into());
        Self::folded(((n >> 61) as u64).wrapping_mul(GAP).wrapping_add(n as u64 & LOW_BITS))
    }

    /// The residue of a number below twice the prime.
    #[inline]
    fn folded(n: u64) -> Self {
        Self(n.min(n.wrapping_sub(PRIME)))
    }

    #[inline]
    pub(super) fn wide_product(self, other: Self) -> u128 {
        u128::from(self.0) * u128::from(other.0)
    }

    /// `start + Σ a·x[j]` over the entries `(j, a)`, where `start` has at most 122 bits.
    #[inline]
    pub(super) fn dot(start: u128, entries: &[(usize, Self)], x: &[Self]) -> Self {
        let add = |sum: u128, &(j, a): &(usize, Self)| sum.wrapping_add(a.wide_product(x[j]));
        // 64 numbers of 122 bits add up without overflow.
        let (blocks, rest) = entries.as_chunks::<63>();
        let reduce = |sum, block: &[_; 63]| Self::of(block.iter().fold(sum, add)).0.into();
        Self::of(rest.iter().fold(blocks.iter().fold(start, reduce), add))
    }
}

impl Add for Residue {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::folded(self.0.wrapping_add(other.0))
    }
}

impl Sub for Residue {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::folded(self.0.wrapping_add(PRIME).wrapping_sub(other.0))
    }
}

impl Mul for Residue {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::of(self.wide_product(other))
    }
}

impl Neg for Residue {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(0) - self
    }
}

impl Scalar for Residue {
    const LEAST_PIVOT: f64 = 1.0;

    /// By the extended Euclidean algorithm.
    fn recip(self) -> Self {
        let ((mut a, mut s), (mut b, mut t)) = ((PRIME, 0i64), (self.0, 1i64));
        while b > 1 {
            (a, s, b, t) = (b, t, a % b, s - (a / b) as i64 * t);
        }
        Self::folded(PRIME.wrapping_add_signed(t))
    }

    #[inline]
    fn size(self) -> f64 {
        f64::from(self.0 != 0)
    }

    #[inline]
    fn is_negligible(self) -> bool {
        self.0 == 0
    }
}
