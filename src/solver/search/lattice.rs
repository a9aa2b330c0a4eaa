//! The integer forms worth splitting on: those that no ray of the program changes.
//!
//! Splitting on a variable that a ray moves can go on for ever, as with 2x − 2y = 1. The integer
//! forms that vanish on all rays make a lattice, and each is bounded on the program. Where a
//! basis of that lattice is integral at a feasible point, the rays leave room to round the rest.

use num_bigint::BigInt;
use num_traits::One;

use crate::check::exact::{Rational, Vector, lcm};
use crate::check::program::{Interval, Program, Sense, Terms, collect_terms};
use crate::solver::{Effort, Solution, Unknown, solve};

#[derive(Default)]
pub(super) struct Lattice {
    /// A basis of the bounded forms.
    pub(super) forms: Vec<Terms>,
    /// The forms that complete `forms` to a basis of all integer forms. Each comes with a
    /// direction in the span of the rays that changes it, but no later one and no bounded one.
    loose: Vec<(Terms, Terms)>,
    /// An integral ray that moves away from every bound that any ray moves away from.
    inward: Vec<Rational>,
}

impl Lattice {
    /// The lattice for those rays of `program` along which the form `level` is constant.
    pub(super) fn new(
        program: &Program,
        level: &[(usize, Rational)],
        effort: &Effort,
    ) -> Result<Self, Unknown> {
        if program.variables.iter().all(|x| !x.integer || is_two_sided(&x.bounds)) {
            return Ok(Self::of_variables(program));
        }
        let inward = inward_ray(program, level, effort)?;
        let held = constraints(program)
            .filter(|(form, bounds)| **bounds != Interval::FREE && at(form, &inward).is_zero());
        let equations = held.map(|(form, _)| form).chain([level.to_vec()]);
        let lattice = Self::fixed_by(program, equations, effort)?;
        Ok(Self { inward, ..lattice })
    }

    /// An integer form that the equations among the integer variables fix at a fraction, if there
    /// is one. The `point` meets the equations.
    pub(super) fn obstruction(
        program: &Program,
        point: &Vector,
        effort: &Effort,
    ) -> Result<Option<Self>, Unknown> {
        let equations = constraints(program)
            .filter(|(_, bounds)| is_two_sided(bounds) && bounds.lower == bounds.upper)
            .filter(|(form, _)| form.iter().all(|(j, _)| program.variables[*j].integer));
        let fixed = Self::fixed_by(program, equations.map(|(form, _)| form), effort)?;
        let x = point.to_dense(program.variables.len());
        let fractional = fixed.forms.into_iter().find(|form| !at(form, &x).is_integer());
        Ok(fractional.map(|form| Self { forms: vec![form], ..Self::default() }))
    }

    fn of_variables(program: &Program) -> Self {
        let integers = program.variables.iter().enumerate().filter(|(_, x)| x.integer);
        Self { forms: integers.map(|(j, _)| vec![(j, Rational::ONE)]).collect(), ..Self::default() }
    }

    /// The integer forms that stay constant wherever the forms `equations` all do.
    fn fixed_by(
        program: &Program,
        equations: impl Iterator<Item = Terms>,
        effort: &Effort,
    ) -> Result<Self, Unknown> {
        let mut lattice = Self::of_variables(program);
        for direction in null_space(program.variables.len(), equations, effort)? {
            effort.check()?;
            lattice.set_aside(direction);
        }
        Ok(lattice)
    }

    /// Whether every integer variable is bounded.
    pub(super) fn is_bounded(&self) -> bool {
        self.loose.is_empty()
    }

    /// Runs Euclid's algorithm on the forms that `direction` changes, until one is left.
    fn set_aside(&mut self, direction: Terms) {
        let changes = self.forms.iter().map(|form| product(form, &direction)).enumerate();
        let mut changes: Vec<_> = changes.filter(|(_, change)| !change.is_zero()).collect();
        while changes.len() > 1 {
            changes.sort_by_key(|(_, change)| change.abs());
            let (pivot, least) = changes[0].clone();
            for (k, change) in &mut changes[1..] {
                let times = -nearest_integer(&(&*change / &least));
                *change += &times * &least;
                self.forms[*k] = plus_multiple(&self.forms[*k], &times, &self.forms[pivot]);
            }
            changes.retain(|(_, change)| !change.is_zero());
        }
        if let Some((k, _)) = changes.pop() {
            self.loose.push((self.forms.remove(k), direction));
        }
    }

    /// From a feasible `point` at which the bounded forms are integers, a feasible point of
    /// the same level at which all integer variables are.
    pub(super) fn round(&self, program: &Program, point: Vector) -> Vector {
        if self.is_bounded() {
            return point;
        }
        let mut x = point.to_dense(program.variables.len());
        for (form, direction) in self.loose.iter().rev() {
            let value = at(form, &x);
            let step = (nearest_integer(&value) - value) / product(form, direction);
            direction.iter().for_each(|(j, d)| x[*j] += &step * d);
        }
        let mut steps = Rational::ZERO;
        for (form, bounds) in constraints(program) {
            let speed = at(&form, &self.inward);
            if let Some(end) = bounds.lower.as_ref().or(bounds.upper.as_ref())
                && !speed.is_zero()
            {
                steps = steps.max(((end - at(&form, &x)) / speed).ceil());
            }
        }
        x.iter().zip(&self.inward).map(|(x, r)| x + &steps * r).enumerate().collect()
    }
}

/// The bounds of the variables, then the rows.
fn constraints(program: &Program) -> impl Iterator<Item = (Terms, &Interval)> {
    let variables = program.variables.iter().enumerate();
    let bounds = variables.map(|(j, x)| (vec![(j, Rational::ONE)], &x.bounds));
    bounds.chain(program.rows.iter().map(|row| (row.terms.clone(), &row.bounds)))
}

fn is_two_sided(bounds: &Interval) -> bool {
    bounds.lower.is_some() && bounds.upper.is_some()
}

/// Rays add up and scale, so the one that gets a distance of 1 from most bounds gets it from
/// every bound that some ray leaves.
fn inward_ray(
    program: &Program,
    level: &[(usize, Rational)],
    effort: &Effort,
) -> Result<Vec<Rational>, Unknown> {
    let through_zero = |bounds: &Interval| Interval {
        lower: bounds.lower.as_ref().map(|_| Rational::ZERO),
        upper: bounds.upper.as_ref().map(|_| Rational::ZERO),
    };
    let (mut cone, mut gains) = (Program::default(), Vec::new());
    let n = program.variables.len();
    for (j, x) in program.variables.iter().enumerate() {
        cone.add_variable(format!("r{j}"), through_zero(&x.bounds));
    }
    cone.add_row("level", level.to_vec(), Interval::exactly(Rational::ZERO));
    for (i, (mut form, bounds)) in constraints(program).enumerate() {
        if bounds.lower.is_some() != bounds.upper.is_some() {
            let unit = Interval::between(Rational::ZERO, Rational::ONE);
            let distance = cone.add_variable(format!("t{i}"), unit);
            form.push((distance, Rational::from(if bounds.lower.is_some() { -1 } else { 1 })));
            gains.push((distance, Rational::ONE));
        } else if i < n {
            continue;
        }
        cone.add_row(i.to_string(), form, through_zero(bounds));
    }
    cone.set_objective(Sense::Maximize, gains);
    let Solution::Optimal { primal, .. } = solve(&cone, effort)? else {
        return Err(Unknown::new("the rays of the program could not be found"));
    };
    let ray = primal.to_dense(n);
    let scale = Rational::from(ray.iter().fold(BigInt::one(), |d, r| lcm(&d, &r.denom())));
    Ok(ray.iter().map(|r| r * &scale).collect())
}

/// A basis of the solutions of `equations` in `n` unknowns, by Gauss–Jordan elimination.
fn null_space(
    n: usize,
    equations: impl Iterator<Item = Terms>,
    effort: &Effort,
) -> Result<Vec<Terms>, Unknown> {
    // `solved[j]` is the value of unknown `j` in terms of those that are not solved for.
    let mut solved: Vec<Option<Terms>> = vec![None; n];
    for equation in equations {
        effort.check()?;
        let mut rest = Vec::new();
        for (j, a) in equation {
            match &solved[j] {
                Some(value) => rest.extend(value.iter().map(|(k, b)| (*k, &a * b))),
                None => rest.push((j, a)),
            }
        }
        let mut rest = collect_terms(rest);
        let Some((pivot, a)) = rest.pop() else { continue };
        let value: Terms = rest.into_iter().map(|(k, b)| (k, -b / &a)).collect();
        for other in solved.iter_mut().flatten() {
            if let Ok(place) = other.binary_search_by_key(&pivot, |(k, _)| *k) {
                let (_, times) = other.remove(place);
                *other = plus_multiple(other, &times, &value);
            }
        }
        solved[pivot] = Some(value);
    }
    let mut basis: Vec<Terms> = vec![Vec::new(); n];
    for (j, value) in solved.into_iter().enumerate() {
        for (k, a) in value.unwrap_or_else(|| vec![(j, Rational::ONE)]) {
            basis[k].push((j, a));
        }
    }
    basis.retain(|direction| !direction.is_empty());
    Ok(basis)
}

fn nearest_integer(x: &Rational) -> Rational {
    (x + Rational::from(2).recip()).floor()
}

fn at(form: &Terms, x: &[Rational]) -> Rational {
    form.iter().map(|(j, a)| a * &x[*j]).sum()
}

fn product(form: &Terms, direction: &Terms) -> Rational {
    let entry = |j: &usize| direction.binary_search_by_key(j, |(k, _)| *k).ok();
    form.iter().filter_map(|(j, a)| Some(a * &direction[entry(j)?].1)).sum()
}

fn plus_multiple(form: &Terms, times: &Rational, other: &Terms) -> Terms {
    let multiple = other.iter().map(|(j, a)| (*j, times * a));
    collect_terms(form.iter().cloned().chain(multiple).collect())
}
