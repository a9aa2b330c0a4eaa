//! Floating-point numbers with a mantissa of several words, which never allocate. Results are
//! truncated, not rounded.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use super::real::{Real, power_of_two};

/// The exponent of zero, and the bound on all others.
const LEAST_EXPONENT: i64 = -1 << 40;

/// `±0.words × 2^exponent`, with the most significant word last and its top bit set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Wide<const N: usize> {
    words: [u64; N],
    exponent: i64,
    negative: bool,
}

impl<const N: usize> Default for Wide<N> {
    fn default() -> Self {
        Self { words: [0; N], exponent: LEAST_EXPONENT, negative: false }
    }
}

/// The word that starts `shift` bits up in the pair.
#[inline]
fn funnel(high: u64, low: u64, shift: u32) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) >> (shift % 64)) as u64
}

impl<const N: usize> Wide<N> {
    #[inline]
    fn normalized(mut words: [u64; N], mut exponent: i64, negative: bool) -> Self {
        if words[N - 1] == 0 {
            let Some(empty) = words.iter().rev().position(|word| *word != 0) else {
                return Self::default();
            };
            words.rotate_right(empty);
            exponent -= 64 * empty as i64;
        }
        let zeros = words[N - 1].leading_zeros();
        if zeros > 0 {
            for i in (1..N).rev() {
                words[i] = funnel(words[i], words[i - 1], 64 - zeros);
            }
            words[0] <<= zeros;
        }
        let exponent = (exponent - i64::from(zeros)).clamp(LEAST_EXPONENT + 1, -LEAST_EXPONENT);
        Self { words, exponent, negative }
    }

    #[inline]
    fn compare_size(&self, other: &Self) -> Ordering {
        let words = || self.words.iter().rev().cmp(other.words.iter().rev());
        self.exponent.cmp(&other.exponent).then_with(words)
    }

    /// The mantissa moved down by fewer bits than it has.
    #[inline]
    fn lowered(&self, bits: usize) -> [u64; N] {
        let word = |i: usize| self.words.get(i + bits / 64).copied().unwrap_or(0);
        std::array::from_fn(|i| funnel(word(i + 1), word(i), bits as u32))
    }
}

impl<const N: usize> Add for Wide<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (large, small) =
            if self.compare_size(&other).is_ge() { (&self, &other) } else { (&other, &self) };
        let gap = large.exponent - small.exponent;
        if gap >= Self::BITS {
            return *large;
        }
        // To subtract is to add the complement and one.
        let subtract = large.negative != small.negative;
        let complement = if subtract { u64::MAX } else { 0 };
        let (mut words, mut carry) = (small.lowered(gap as usize), u128::from(subtract));
        for (word, addend) in words.iter_mut().zip(&large.words) {
            let sum = u128::from(*addend) + u128::from(*word ^ complement) + carry;
            (*word, carry) = (sum as u64, sum >> 64);
        }
        if subtract || carry == 0 {
            return Self::normalized(words, large.exponent, large.negative);
        }
        let words = std::array::from_fn(|i| funnel(*words.get(i + 1).unwrap_or(&1), words[i], 1));
        Self { words, exponent: large.exponent + 1, negative: large.negative }
    }
}

impl<const N: usize> Sub for Wide<N> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl<const N: usize> Mul for Wide<N> {
    type Output = Self;

    /// Schoolbook multiplication without the products that fall below the last word.
    fn mul(self, other: Self) -> Self {
        let mut words = [0; N];
        for (i, &a) in self.words.iter().enumerate().filter(|(_, a)| **a != 0) {
            let times = |b: u64| u128::from(a) * u128::from(b);
            let mut carry = times(other.words[N - 1 - i]) >> 64;
            for (word, &b) in words.iter_mut().zip(&other.words[N - i..]) {
                let sum = times(b).wrapping_add(u128::from(*word)).wrapping_add(carry);
                (*word, carry) = (sum as u64, sum >> 64);
            }
            words[i] = carry as u64;
        }
        Self::normalized(words, self.exponent + other.exponent, self.negative != other.negative)
    }
}

impl<const N: usize> Neg for Wide<N> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { negative: !self.negative && !self.is_zero(), ..self }
    }
}

impl<const N: usize> PartialOrd for Wide<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(match (self.negative, other.negative) {
            (false, false) => self.compare_size(other),
            (true, true) => other.compare_size(self),
            (negative, other_negative) => other_negative.cmp(&negative),
        })
    }
}

impl<const N: usize> Real for Wide<N> {
    const BITS: i64 = 64 * N as i64;

    fn of(x: f64) -> Self {
        let (bits, mut words) = (x.abs().to_bits(), [0; N]);
        if bits >> 52 == 0 {
            return Self::default();
        }
        words[N - 1] = 1 << 63 | bits << 11;
        Self { words, exponent: (bits >> 52) as i64 - 1022, negative: x < 0.0 }
    }

    #[inline]
    fn approx(self) -> f64 {
        if self.exponent < -1021 {
            return 0.0;
        }
        let mantissa = (self.words[N - 1] >> 11) as f64 * power_of_two(-53);
        let size = mantissa * power_of_two(self.exponent);
        if self.negative { -size } else { size }
    }

    /// Newton's iteration, which doubles the correct bits at each step.
    fn inverse(self) -> Self {
        if self.is_zero() {
            return Self::of(f64::MAX);
        }
        let mantissa = Self { exponent: 0, ..self };
        let (mut guess, mut correct) = (Self::of(1.0 / mantissa.approx()), 50);
        while correct < Self::BITS {
            guess = guess + guess * (Self::of(1.0) - guess * mantissa);
            correct *= 2;
        }
        guess.shifted(-self.exponent)
    }

    fn shifted(self, exponent: i64) -> Self {
        Self::normalized(self.words, self.exponent + exponent, self.negative)
    }

    #[inline]
    fn is_below(self, exponent: i64) -> bool {
        self.exponent <= exponent
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.words[N - 1] == 0
    }
}
