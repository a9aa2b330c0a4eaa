//! Exact solutions of a square integer system by p-adic lifting (Dixon, 1982): one factorisation
//! modulo a prime gives the solution's digits in that base, one solve for each.
//!
//! A first lifting follows only a random combination of the unknowns, until that is recognised
//! as a fraction. Its denominator `D` is nearly always common to all, so a second lifting, of
//! `D` times the right-hand side, yields integers and needs half as many digits.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use num_bigint::BigInt;

use super::digits::{MARGIN, Radix, digits_of, to_bigint};
use super::residue::{PRIME, Residue, divide_exactly, made_positive, split};
use crate::solver::sparse::{Lists, Matrix};
use crate::solver::{Effort, Unknown};

/// A square integer matrix with its factors `(1 − lower) D (1 − upper)` modulo the prime.
pub(super) struct System {
    /// The rows of the matrix's lowest digits.
    pub(super) rows: Matrix<i64>,
    /// The other digits.
    pub(super) higher: Vec<Digit>,
    pub(super) lower: Matrix<Residue>,
    pub(super) inverses: Vec<Residue>,
    pub(super) upper: Matrix<Residue>,
}

/// The entry at `row` and `column` includes `value × PRIME^place`.
#[derive(Clone, Copy)]
pub(super) struct Digit {
    pub(super) place: usize,
    pub(super) row: usize,
    pub(super) column: usize,
    pub(super) value: i64,
}

impl System {
    pub(super) fn transposed(&self) -> Self {
        let size = self.rows.len();
        let mirror = |digit: &Digit| Digit { row: digit.column, column: digit.row, ..*digit };
        Self {
            rows: self.rows.transposed(size),
            higher: self.higher.iter().map(mirror).collect(),
            lower: self.upper.transposed(size),
            inverses: self.inverses.clone(),
            upper: self.lower.transposed(size),
        }
    }

    /// About the nanoseconds that one digit of a solution takes.
    pub(super) fn step_cost(&self) -> usize {
        let entries = self.rows.size() + self.lower.size() + self.upper.size();
        entries + 3 * self.higher.len() + 15 * self.rows.len() + 1
    }

    /// The numerators and the common denominator of the solution, given the digits of the
    /// right-hand side.
    pub(super) fn solve(
        &self,
        right: &Lists<i64>,
        effort: &Effort,
    ) -> Result<(Vec<BigInt>, BigInt), Unknown> {
        let (numerator, denominator) = self.combination(right, effort)?;
        let right_bits = right.iter().map(bits).max().unwrap_or(0) + denominator.bit_len();
        let digit_bits = |digit: &Digit| 61 * digit.place + bits(&[digit.value]);
        let entry_bits = self.higher.iter().map(digit_bits).max().unwrap_or(61);
        let row_bits = entry_bits + bits(&[self.rows.len() as i64]);
        let mut count = (right_bits.max(numerator.bit_len() + row_bits) + MARGIN) / 61 + 1;
        let mut lifting = Lifting::new(self, right, digits_of(denominator.clone()).collect());
        loop {
            while lifting.digits.len() < count {
                lifting.step(effort)?;
            }
            let radix = Radix::new(count);
            // Both sides of each equation are congruent; below half the modulus they are equal.
            let room = radix.modulus.bit_len() - 3;
            if let Some((numerators, extra)) =
                lifting.numerators(&radix, room - row_bits, effort)?
                && right_bits + extra.bit_len() <= room
            {
                return Ok((numerators, to_bigint(&(denominator * extra).into())));
            }
            count += count / 4 + 1;
        }
    }

    /// A pseudo-random combination of the unknowns, as a fraction. It may, rarely, be wrong.
    fn combination(&self, right: &Lists<i64>, effort: &Effort) -> Result<(IBig, UBig), Unknown> {
        let weight = |j: usize| (j as u64 + 1).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
        let weights: Vec<_> = (0..self.rows.len()).map(|j| Residue(weight(j) + 1)).collect();
        let memory = self.higher.iter().map(|digit| digit.place).max().unwrap_or(0);
        let mut lifting = Lifting::new(self, right, vec![1]);
        let (mut digits, mut sum, mut attempt) = (Vec::new(), 0u128, 1);
        loop {
            lifting.step(effort)?;
            let products = lifting.digits[digits.len()].iter().zip(&weights);
            sum = products.fold(sum, |sum, (x, w)| sum.wrapping_add(x.wide_product(*w)));
            if let Some(forgotten) = digits.len().checked_sub(memory) {
                lifting.digits[forgotten] = Vec::new();
            }
            digits.push((sum % u128::from(PRIME)) as u64);
            sum /= u128::from(PRIME);
            let count = digits.len();
            if count == attempt {
                let radix = Radix::new(count);
                if let Some(fraction) = radix.fraction(&radix.join(&digits)) {
                    return Ok(fraction);
                }
                // This balances the cost of attempts against that of needless digits.
                let attempt_cost = count * (600 + 4 * count);
                attempt += (count * attempt_cost / self.step_cost()).isqrt().clamp(1, count);
            }
        }
    }
}

/// A bound on the bits of the integer with these digits.
fn bits(digits: &[i64]) -> usize {
    let top = |digit: &i64| (digit.unsigned_abs() + 1).ilog2() as usize + 1;
    digits.last().map_or(0, |last| 61 * (digits.len() - 1) + top(last))
}

/// The digits of the solution for `right` times `scale`, as far as they are known.
struct Lifting<'a> {
    system: &'a System,
    right: &'a Lists<i64>,
    scale: Vec<u64>,
    /// For each place, that digit of every unknown.
    digits: Vec<Vec<Residue>>,
    /// What each equation carries to the next place, and what it has left at this one.
    carries: Vec<i128>,
    rests: Vec<i128>,
}

impl<'a> Lifting<'a> {
    fn new(system: &'a System, right: &'a Lists<i64>, scale: Vec<u64>) -> Self {
        let zeros = vec![0; system.rows.len()];
        Self { system, right, scale, digits: Vec::new(), carries: zeros.clone(), rests: zeros }
    }

    fn step(&mut self, effort: &Effort) -> Result<(), Unknown> {
        let System { rows, lower, inverses, upper, .. } = self.system;
        if self.digits.len() % 8 == 7 {
            effort.report(|| format!("exact solve, {} bits", 61 * self.digits.len()))?;
        }
        self.gather();
        let mut x = vec![Residue(0); rows.len()];
        for (i, (row, rest)) in lower.iter().zip(&self.rests).enumerate() {
            x[i] = Residue::dot(made_positive(*rest), row, &x);
        }
        for (i, row) in upper.iter().enumerate().rev() {
            x[i] = Residue::dot(x[i].wide_product(inverses[i]), row, &x);
        }
        for ((row, rest), carry) in rows.iter().zip(&self.rests).zip(&mut self.carries) {
            let products = row.iter().map(|&(j, a)| i128::from(a) * i128::from(x[j].0 as i64));
            *carry += divide_exactly(products.fold(*rest, i128::wrapping_sub));
        }
        self.digits.push(x);
        Ok(())
    }

    /// Adds up all that is known of the next place: the carries, the right-hand side, and the
    /// higher digits of the matrix times earlier digits of the solution.
    fn gather(&mut self) {
        let place = self.digits.len();
        std::mem::swap(&mut self.rests, &mut self.carries);
        self.carries.fill(0);
        let mut add = |row: usize, digit: i64, other: u64| {
            let (quotient, rest) = split(i128::from(digit) * i128::from(other as i64));
            self.carries[row] += quotient;
            self.rests[row] += rest;
        };
        let first = (place + 1).saturating_sub(self.scale.len());
        for (row, digits) in self.right.iter().enumerate() {
            for (at, digit) in digits.iter().enumerate().take(place + 1).skip(first) {
                add(row, *digit, self.scale[place - at]);
            }
        }
        for digit in self.system.higher.iter().filter(|digit| digit.place <= place) {
            add(digit.row, -digit.value, self.digits[place - digit.place][digit.column].0);
        }
    }

    /// Integers of at most `room` bits and a common denominator, mostly one, that the digits
    /// stand for.
    fn numerators(
        &self,
        radix: &Radix,
        room: usize,
        effort: &Effort,
    ) -> Result<Option<(Vec<BigInt>, UBig)>, Unknown> {
        let (mut numerators, mut extra) = (Vec::<BigInt>::new(), UBig::ONE);
        let mut digits = Vec::new();
        for j in 0..self.system.rows.len() {
            effort.check()?;
            digits.clear();
            digits.extend(self.digits.iter().map(|place| place[j].0));
            let mut numerator = radix.balanced(radix.join(&digits) * &extra);
            if numerator.bit_len() > room {
                let Some((n, d)) = radix.fraction(&(&numerator).unsigned_abs()) else {
                    return Ok(None);
                };
                let factor = to_bigint(&d.clone().into());
                numerators.iter_mut().for_each(|earlier| *earlier *= &factor);
                (numerator, extra) = (n * numerator.signum(), extra * d);
            }
            numerators.push(to_bigint(&numerator));
        }
        Ok(numerators.iter().all(|n| n.bits() <= room as u64).then_some((numerators, extra)))
    }
}
