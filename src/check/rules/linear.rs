//! The linear rules: a feasible point, a ray, and rows added up to a bound or a contradiction.
//!
//! Points and rays are indexed by variable, multipliers by row. A multiplier is the row's price, the
//! rate at which the optimum moves with the row's bound. So when minimising, and in a contradiction,
//! a positive one uses the row's lower bound and a negative one its upper bound; when maximising it
//! is the other way round. The bounds of the variables need none: the checker works them out.

use num_bigint::BigInt;
use num_integer::Integer;

use super::facts::Facts;
use crate::check::exact::{Dot, Rational, Vector};
use crate::check::formula::Atom;
use crate::check::program::{Interval, Objective, Program, Row, Sense, Variable};
use crate::check::{Reason, Rejection, require};

/// The optimum, if `primal` attains the bound that `dual` proves.
///
/// Soundness: a feasible point that attains a valid bound is optimal. Points must be integral where
/// the program says so, and bounds that hold for all real points hold for those too.
pub(crate) fn optimal(
    program: &Program,
    primal: &Vector,
    dual: &Vector,
) -> Result<Rational, Rejection> {
    let value = feasible(program, &program.objective, primal)?;
    let bound = bound(program, &[], &program.objective, dual)?;
    let gap = "the point has the value";
    require!(value == bound, Gap, "{gap} {value}, but the multipliers prove {bound}");
    Ok(value)
}

/// Accepts only if the objective has no bound: `point` is feasible, and stays so along `ray`.
pub(crate) fn unbounded(program: &Program, point: &Vector, ray: &Vector) -> Result<(), Rejection> {
    feasible(program, &program.objective, point)?;
    let (x, r) = (dense(program, point)?, dense(program, ray)?);
    let lasts = |_, atom: &Atom| {
        holds(atom, &x, point.denominator()) && !Dot::of(&atom.row.terms, &r).is_negative()
    };
    let failing = program.logic.evaluate(lasts).1;
    require!(failing.is_none(), RayBlocked, "the ray runs into `{}`", failing.unwrap_or_default());
    improving_ray(program, ray)
}

/// Checks that `point` meets every bound, integrality condition, row and formula, by substitution, and
/// returns the value of `objective` there.
pub(crate) fn feasible(
    program: &Program,
    objective: &Objective,
    point: &Vector,
) -> Result<Rational, Rejection> {
    let (x, scale) = (dense(program, point)?, point.denominator());
    for (variable, x) in program.variables.iter().zip(&x) {
        admits(variable, x, scale)?;
    }
    for row in &program.rows {
        meets(row, &Dot::of(&row.terms, &x), scale)?;
    }
    let failing = program.logic.evaluate(|_, atom| holds(atom, &x, scale)).1;
    require!(
        failing.is_none(),
        RowViolated,
        "`{}` fails at the point",
        failing.unwrap_or_default()
    );
    Ok(Dot::of(&objective.terms, &x).over(scale) + &objective.constant)
}

/// Whether `atom` holds at `x / scale`.
pub(crate) fn holds(atom: &Atom, x: &[BigInt], scale: &BigInt) -> bool {
    let order = |bound| Dot::of(&atom.row.terms, x).compare(scale, bound);
    atom.row
        .bounds
        .lower
        .iter()
        .map(order)
        .all(|order| order.is_gt() || order.is_eq() && !atom.strict)
}

/// Checks that `variable` may be `x / scale`.
pub(crate) fn admits(variable: &Variable, x: &BigInt, scale: &BigInt) -> Result<(), Rejection> {
    let (name, value) = (&variable.name, Dot::of(&[(0, Rational::ONE)], std::slice::from_ref(x)));
    if let Some(how) = violation(&value, scale, &variable.bounds) {
        return Err(Rejection::new(Reason::BoundViolated, format!("variable `{name}` {how}")));
    }
    let integral = !variable.integer || x.is_multiple_of(scale);
    require!(integral, NotInteger, "variable `{name}` is no integer at the point");
    Ok(())
}

/// Checks that the form of `row` may be `sum / scale`.
pub(crate) fn meets(row: &Row, sum: &Dot, scale: &BigInt) -> Result<(), Rejection> {
    let violated =
        |how| Err(Rejection::new(Reason::RowViolated, format!("row `{}` {how}", row.name)));
    violation(sum, scale, &row.bounds).map_or(Ok(()), violated)
}

pub(crate) fn violation(sum: &Dot, scale: &BigInt, bounds: &Interval) -> Option<String> {
    let low = bounds.lower.as_ref().filter(|lower| sum.compare(scale, lower).is_lt());
    let high = bounds.upper.as_ref().filter(|upper| sum.compare(scale, upper).is_gt());
    let (side, bound) = low.map(|l| ("below", l)).or(high.map(|u| ("above", u)))?;
    Some(format!("is {} at the point, {side} its bound {bound}", sum.over(scale)))
}

/// The bound that `dual` proves for `objective` at every point that meets the program and the
/// `extra` rows, which are numbered after the program's. See [`Facts::bound`].
pub(crate) fn bound(
    program: &Program,
    extra: &[Row],
    objective: &Objective,
    dual: &Vector,
) -> Result<Rational, Rejection> {
    Facts::new(program, extra.to_vec()).bound(objective, dual)
}

/// Checks that no point meets the program. See [`Facts::contradiction`].
pub(crate) fn contradiction(program: &Program, farkas: &Vector) -> Result<(), Rejection> {
    Facts::new(program, Vec::new()).contradiction(farkas)
}

/// Checks that `ray` improves the objective and moves nothing toward a bound.
///
/// Soundness: from a feasible point, every multiple of the ray's numerators, which are integers,
/// leads to a feasible point, and the objective improves without end.
fn improving_ray(program: &Program, ray: &Vector) -> Result<(), Rejection> {
    let r = dense(program, ray)?;
    let recedes = |change: Dot, bounds: &Interval| {
        !(change.is_negative() && bounds.lower.is_some()
            || change.is_positive() && bounds.upper.is_some())
    };
    for (j, variable) in program.variables.iter().enumerate() {
        let free = recedes(Dot::of(&[(j, Rational::ONE)], &r), &variable.bounds);
        require!(free, RayBlocked, "the ray runs into a bound of `{}`", variable.name);
    }
    for row in &program.rows {
        let free = recedes(Dot::of(&row.terms, &r), &row.bounds);
        require!(free, RayBlocked, "the ray runs into row `{}`", row.name);
    }
    let gain = Dot::of(&program.objective.terms, &r);
    let improves = match program.objective.sense {
        Sense::Minimize => gain.is_negative(),
        Sense::Maximize => gain.is_positive(),
    };
    require!(improves, RayIdle, "the ray does not improve the objective");
    Ok(())
}

fn dense(program: &Program, vector: &Vector) -> Result<Vec<BigInt>, Rejection> {
    let unknown = |j| Rejection::new(Reason::UnknownName, format!("no variable {j}"));
    vector.dense_numerators(program.variables.len()).map_err(unknown)
}
