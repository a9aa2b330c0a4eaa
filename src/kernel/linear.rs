//! The linear rules: a feasible point, a ray, and rows added up to a bound or a contradiction.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Signed;

use super::{Rejection, require};
use crate::exact::{Dot, Rational, Vector};
use crate::model::{Interval, Objective, Program, Row, Sense};

/// The most bits in the sum of the rows.
const MAX_BITS: u64 = 1 << 33;

/// A witness for the outcome of a linear program. Points and rays are indexed by variable,
/// multipliers by row.
///
/// A `dual` entry is the row's price, the rate at which the optimum moves with the row's bound.
/// So when minimising, and in `farkas`, a positive multiplier uses the row's lower bound and a
/// negative one its upper bound; when maximising it is the other way round. The bounds of the
/// variables need no multipliers: the checker works them out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Solution {
    Optimal { primal: Vector, dual: Vector },
    Infeasible { farkas: Vector },
    Unbounded { point: Vector, ray: Vector },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Optimal(Rational),
    Infeasible,
    Unbounded,
}

/// The status that `solution` proves.
///
/// Soundness: a feasible point that attains a valid bound is optimal, and the other two cases
/// are the rules below. Points must be integral where the program says so, and bounds that hold
/// for all real points hold for those too, so the status is that of the integer program.
pub(crate) fn check(program: &Program, solution: &Solution) -> Result<Status, Rejection> {
    let objective = &program.objective;
    match solution {
        Solution::Optimal { primal, dual } => {
            let value = feasible(program, objective, primal)?;
            let bound = bound(program, &[], objective, dual)?;
            let gap = "the point has the value";
            require!(value == bound, "gap", "{gap} {value}, but the multipliers prove {bound}");
            Ok(Status::Optimal(value))
        }
        Solution::Infeasible { farkas } => {
            contradiction(program, &[], farkas)?;
            Ok(Status::Infeasible)
        }
        Solution::Unbounded { point, ray } => {
            feasible(program, objective, point)?;
            improving_ray(program, ray)?;
            Ok(Status::Unbounded)
        }
    }
}

/// Checks that `point` meets every bound, integrality condition and row, by substitution, and
/// returns the value of `objective` there.
pub(crate) fn feasible(
    program: &Program,
    objective: &Objective,
    point: &Vector,
) -> Result<Rational, Rejection> {
    let (x, scale) = (dense(program, point)?, point.denominator());
    let violation = |sum: &Dot, bounds: &Interval| {
        let low = bounds.lower.as_ref().filter(|lower| sum.compare(scale, lower).is_lt());
        let high = bounds.upper.as_ref().filter(|upper| sum.compare(scale, upper).is_gt());
        let (side, bound) = low.map(|l| ("below", l)).or(high.map(|u| ("above", u)))?;
        Some(format!("is {} at the point, {side} its bound {bound}", sum.over(scale)))
    };
    for (j, variable) in program.variables.iter().enumerate() {
        let name = &variable.name;
        if let Some(how) = violation(&Dot::of(&[(j, Rational::ONE)], &x), &variable.bounds) {
            return Err(Rejection::new("bound-violated", format!("variable `{name}` {how}")));
        }
        let integral = !variable.integer || x[j].is_multiple_of(scale);
        require!(integral, "not-integer", "variable `{name}` is no integer at the point");
    }
    for row in &program.rows {
        if let Some(how) = violation(&Dot::of(&row.terms, &x), &row.bounds) {
            return Err(Rejection::new("row-violated", format!("row `{}` {how}", row.name)));
        }
    }
    Ok(Dot::of(&objective.terms, &x).over(scale) + &objective.constant)
}

/// The bound that `dual` proves for `objective` at every point that meets the program and the
/// `extra` rows, which are numbered after the program's: a lower bound when minimising, an upper
/// one when maximising.
///
/// Soundness, when minimising: for any y, c·x = Σ y_i (a_i·x) + Σ d_j x_j with d = c − Σ y_i a_i.
/// Each term is a coefficient times a quantity confined to an interval, so it is at least the
/// coefficient times the lower end if positive, or the upper end if negative; that end must
/// exist. Maximising c·x is minimising −c·x with the multipliers −y, which swaps the ends.
pub(crate) fn bound(
    program: &Program,
    extra: &[Row],
    objective: &Objective,
    dual: &Vector,
) -> Result<Rational, Rejection> {
    let end = |bounds: &'_ Interval, positive: bool| {
        let lower = positive == (objective.sense == Sense::Minimize);
        if lower {
            bounds.lower.clone().ok_or("lower")
        } else {
            bounds.upper.clone().ok_or("upper")
        }
    };
    let longest =
        dual.numerators().iter().map(|(_, y)| y.bits()).fold(dual.denominator().bits(), u64::max);
    let fits = longest.saturating_mul(program.variables.len() as u64) <= MAX_BITS;
    require!(fits, "too-large", "the multipliers are too long for a program of this size");
    let mut total = Dot::default();
    let mut reduced = vec![Dot::default(); program.variables.len()];
    for (j, c) in &objective.terms {
        reduced[*j].add(c, dual.denominator());
    }
    for (i, y) in dual.numerators() {
        let row = program.rows.get(*i).or_else(|| extra.get(*i - program.rows.len()));
        let row = row.ok_or_else(|| Rejection::new("unknown-name", format!("no row {i}")))?;
        let end = end(&row.bounds, y.is_positive()).map_err(|side| {
            let cause = format!("has the wrong sign: the row has no {side} bound");
            Rejection::new("wrong-sign", format!("the multiplier of row `{}` {cause}", row.name))
        })?;
        total.add(&end, y);
        let minus_y = -y;
        for (j, a) in &row.terms {
            reduced[*j].add(a, &minus_y);
        }
    }
    for (variable, d) in program.variables.iter().zip(&reduced) {
        if d.is_positive() || d.is_negative() {
            let end = end(&variable.bounds, d.is_positive()).map_err(|side| {
                let (d, name) = (d.over(dual.denominator()), &variable.name);
                let left = format!("the multipliers leave {d} of variable `{name}`");
                Rejection::new("left-over", format!("{left}, which has no {side} bound"))
            })?;
            total.add_multiple(&end, d);
        }
    }
    Ok(total.over(dual.denominator()) + &objective.constant)
}

/// Checks that no point meets the program and the `extra` rows.
///
/// Soundness: `farkas` proves that the zero objective is positive at every such point. A
/// variable or row whose lower bound exceeds its upper bound needs no multipliers.
pub(crate) fn contradiction(
    program: &Program,
    extra: &[Row],
    farkas: &Vector,
) -> Result<(), Rejection> {
    let least = bound(program, extra, &Objective::default(), farkas)?;
    let crossed = || {
        program.variables.iter().any(|variable| variable.bounds.is_empty())
            || program.rows.iter().any(|row| row.bounds.is_empty())
    };
    let absurd = least.is_positive() || crossed();
    require!(absurd, "no-contradiction", "the rows add up to 0 ≥ {least}, which is true");
    Ok(())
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
        require!(free, "ray-blocked", "the ray runs into a bound of `{}`", variable.name);
    }
    for row in &program.rows {
        let free = recedes(Dot::of(&row.terms, &r), &row.bounds);
        require!(free, "ray-blocked", "the ray runs into row `{}`", row.name);
    }
    let gain = Dot::of(&program.objective.terms, &r);
    let improves = match program.objective.sense {
        Sense::Minimize => gain.is_negative(),
        Sense::Maximize => gain.is_positive(),
    };
    require!(improves, "ray-idle", "the ray does not improve the objective");
    Ok(())
}

fn dense(program: &Program, vector: &Vector) -> Result<Vec<BigInt>, Rejection> {
    let unknown = |j| Rejection::new("unknown-name", format!("no variable {j}"));
    vector.dense_numerators(program.variables.len()).map_err(unknown)
}
