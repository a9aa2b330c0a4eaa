//! Sparse vectors over one common denominator, so that checking them takes no gcd per entry.

use std::cell::Cell;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::parse::parse_fraction;
use super::{MAX_DIGITS, Rational, lcm};
use crate::check::Named;

/// The most bits that the vectors of one certificate may fill over their common denominators.
const MAX_BITS: u64 = 1 << 32;

thread_local! {
    /// What is left of `MAX_BITS`. serde has no way to pass this along.
    static ROOM: Cell<u64> = const { Cell::new(MAX_BITS) };
}

/// Starts the reading of another certificate on this thread.
pub(crate) fn reset_room() {
    ROOM.set(MAX_BITS);
}

/// A sparse vector of rationals. A missing key is zero; entries with one key add up.
///
/// Keys are indices in memory and names in a certificate, where `Vector<String>` is an object
/// of fractions in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vector<K = usize> {
    numerators: Vec<(K, BigInt)>,
    denominator: BigInt,
}

impl<K> Default for Vector<K> {
    fn default() -> Self {
        Self::new([], BigInt::one())
    }
}

impl<K> Vector<K> {
    pub(crate) fn new(
        numerators: impl IntoIterator<Item = (K, BigInt)>,
        denominator: BigInt,
    ) -> Self {
        assert!(denominator.is_positive(), "a denominator is positive");
        let numerators = numerators.into_iter().filter(|(_, n)| !n.is_zero()).collect();
        Self { numerators, denominator }
    }

    /// The nonzero entries, each times `denominator()`.
    pub(crate) fn numerators(&self) -> &[(K, BigInt)] {
        &self.numerators
    }

    /// Always positive.
    pub(crate) fn denominator(&self) -> &BigInt {
        &self.denominator
    }

    /// The nonzero entries, in lowest terms.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, Rational)> {
        let reduce = |n: &BigInt| Rational::new(n.clone(), self.denominator.clone());
        self.numerators.iter().map(move |(key, n)| (key, reduce(n)))
    }

    /// The same entries under other keys.
    pub(crate) fn rekey<L>(&self, mut key: impl FnMut(&K) -> L) -> Vector<L> {
        let entries = self.numerators.iter().map(|(k, n)| (key(k), n.clone()));
        Vector::new(entries, self.denominator.clone())
    }

    pub(crate) fn try_rekey<L, E>(
        &self,
        mut key: impl FnMut(&K) -> Result<L, E>,
    ) -> Result<Vector<L>, E> {
        let entries = self.numerators.iter().map(|(k, n)| Ok((key(k)?, n.clone())));
        let entries = entries.collect::<Result<Vec<_>, E>>()?;
        Ok(Vector::new(entries, self.denominator.clone()))
    }

    /// The sum. A key that both have comes twice.
    pub(crate) fn plus(&self, other: &Self) -> Self
    where
        K: Clone,
    {
        let common = lcm(&self.denominator, &other.denominator);
        let entries = [self, other].into_iter().flat_map(|vector| {
            let factor = &common / &vector.denominator;
            vector.numerators.iter().map(move |(key, n)| (key.clone(), n * &factor))
        });
        Self::new(entries, common.clone())
    }

    fn over(fractions: Vec<(K, (BigInt, BigInt))>, denominator: BigInt) -> Self {
        let scaled = fractions.into_iter().map(|(key, (n, d))| (key, n * (&denominator / d)));
        Self::new(scaled, denominator.clone())
    }
}

impl Vector {
    pub(crate) fn from_dense(values: &[Rational]) -> Self {
        values.iter().cloned().enumerate().collect()
    }

    /// All `len` numerators, or the first index that is out of range.
    pub(crate) fn dense_numerators(&self, len: usize) -> Result<Vec<BigInt>, usize> {
        let mut dense = vec![BigInt::ZERO; len];
        for (index, n) in &self.numerators {
            *dense.get_mut(*index).ok_or(*index)? += n;
        }
        Ok(dense)
    }

    /// The first `len` entries, in lowest terms.
    pub(crate) fn to_dense(&self, len: usize) -> Vec<Rational> {
        let mut dense = vec![Rational::ZERO; len];
        for (&index, value) in self.iter().filter(|(index, _)| **index < len) {
            dense[index] += value;
        }
        dense
    }
}

impl<K> FromIterator<(K, Rational)> for Vector<K> {
    fn from_iter<I: IntoIterator<Item = (K, Rational)>>(entries: I) -> Self {
        let nonzero = entries.into_iter().filter(|(_, x)| !x.is_zero());
        let fractions: Vec<_> = nonzero.map(|(key, x)| (key, (x.numer(), x.denom()))).collect();
        let common = fractions.iter().fold(BigInt::one(), |common, (_, (_, d))| lcm(&common, d));
        Self::over(fractions, common)
    }
}

impl Serialize for Vector<String> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de> Deserialize<'de> for Vector<String> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = Named::<String>::deserialize(deserializer)?;
        let count = texts.len() as u64 + 1;
        let most_bits = (4 * MAX_DIGITS as u64).min(ROOM.get() / count);
        let (mut fractions, mut common) = (Vec::new(), BigInt::one());
        for (name, text) in texts {
            let fraction = parse_fraction(&text)
                .map_err(|error| de::Error::custom(format!("`{name}`: {error}")))?;
            common = lcm(&common, &fraction.1);
            if common.bits() > most_bits {
                let cause = "the common denominators of the vectors are past the limit";
                return Err(de::Error::custom(cause));
            }
            fractions.push((name, fraction));
        }
        ROOM.set(ROOM.get().saturating_sub(count * common.bits()));
        Ok(Self::over(fractions, common))
    }
}
