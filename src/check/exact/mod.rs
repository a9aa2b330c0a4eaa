//! Exact numbers. Trusted: every verdict is computed with these types and no others.

mod dot;
mod gcd;
mod parse;
pub(crate) mod plane;
mod rational;
mod vector;

pub(crate) use dot::Dot;
pub(crate) use gcd::{gcd, lcm};
pub use parse::NumberError;
pub(crate) use parse::{MAX_DIGITS, parse_decimal};
pub use rational::Rational;
pub(crate) use vector::{Vector, reset_room};

/// The fraction `numerator / denominator`, for constants in code and tests.
pub(crate) fn q(numerator: i64, denominator: i64) -> Rational {
    Rational::from(numerator) / Rational::from(denominator)
}
