//! Decimals to stand beside long fractions. They are rounded exactly, and never replace one.

use num_bigint::BigInt;

use crate::check::exact::Rational;

/// Whether `number` is a fraction that is too long to take in at a glance.
pub(crate) fn is_long(number: &Rational) -> bool {
    !number.is_integer() && number.abs().to_string().len() > "99/99".len()
}

/// `number` to so many significant `digits`, and whether that is all of it.
pub(crate) fn decimal(number: &Rational, digits: usize) -> (String, bool) {
    let length = |whole: BigInt| whole.magnitude().to_string().len() as i64;
    let scaled = |shift: i64| {
        let power = Rational::from(10).pow(shift.unsigned_abs() as u32);
        number.abs() * if shift < 0 { power.recip() } else { power }
    };
    let mut shift = digits as i64 - length(number.numer()) + length(number.denom());
    shift -= i64::from(length(scaled(shift).floor().numer()) > digits as i64);
    let exact = scaled(shift);
    let figures = (&exact + Rational::new(1.into(), 2.into())).floor().to_string();
    let (point, figures) = (figures.len() as i64 - shift, figures.trim_end_matches('0'));
    let split = |at: usize| format!("{}.{}", &figures[..at], &figures[at..]);
    let text = match usize::try_from(point) {
        _ if figures.is_empty() => "0".into(),
        Ok(whole @ 1..) if whole < figures.len() => split(whole),
        Ok(whole @ 1..) if whole <= digits => format!("{figures:0<whole$}"),
        _ if (-4..=0).contains(&point) => format!("0.{}{figures}", "0".repeat(-point as usize)),
        _ => format!("{}e{}", split(1).trim_end_matches('.'), point - 1),
    };
    (format!("{}{text}", if number.is_negative() { "-" } else { "" }), exact.is_integer())
}
