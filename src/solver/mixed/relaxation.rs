//! The linear program of a search, without its fixed variables and idle rows, both exactly and in
//! doubles. Its columns and rows have numbers of their own.

use super::domain::Domain;
use super::snap::{self, Sparse};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Objective, Program, Row, Terms, Variable};
use crate::check::rules::cases::Case;
use crate::solver::approximate;
use crate::solver::sparse::Matrix;

/// What a sum in doubles may be off by, as a share of the sizes of its terms.
const ROUNDING: f64 = 2e-14;

/// A row in doubles. A missing end is infinite.
pub(super) struct Line {
    pub(super) terms: Sparse,
    pub(super) ends: [f64; 2],
    /// Whether its form and its ends are integers.
    pub(super) is_integral: bool,
}

impl Line {
    pub(super) fn at(&self, x: &[f64]) -> f64 {
        self.terms.iter().map(|&(j, a)| a * x[j]).sum()
    }
}

pub(super) fn ends(bounds: &Interval) -> [f64; 2] {
    let Interval { lower, upper } = bounds;
    [
        lower.as_ref().map_or(-f64::INFINITY, approximate),
        upper.as_ref().map_or(f64::INFINITY, approximate),
    ]
}

pub(super) struct Relaxation {
    /// The numbers that the columns and rows have in the whole program.
    pub(super) columns: Vec<usize>,
    pub(super) rows: Vec<usize>,
    /// The constant of its objective is the cost of the fixed variables.
    pub(super) program: Program,
    /// The values of those.
    fixed: Terms,
    pub(super) lines: Vec<Line>,
    /// The entries of each column.
    pub(super) crossing: Matrix<f64>,
    pub(super) costs: Vec<f64>,
    pub(super) offset: f64,
    pub(super) integer: Vec<bool>,
    pub(super) bounds: Vec<[f64; 2]>,
    /// Bounds that the checker knows, but that are too far off to be of use to the simplex.
    pub(super) reach: Vec<[f64; 2]>,
    /// For each row, how far a change of its multiplier by 1 can move a bound.
    leverage: Vec<f64>,
}

impl Relaxation {
    /// The `rows` of `whole`, within `bounds`, which the bounds of `whole` imply or are implied by.
    pub(super) fn new(whole: &Program, bounds: &[Interval], rows: &[usize]) -> Self {
        let value =
            |j: usize| bounds[j].lower.as_ref().filter(|_| bounds[j].lower == bounds[j].upper);
        let (mut columns, mut fixed, mut numbers) = (Vec::new(), Vec::new(), Vec::new());
        for j in 0..bounds.len() {
            numbers.push(value(j).is_none().then_some(columns.len()));
            match value(j) {
                Some(value) => fixed.push((j, value.clone())),
                None => columns.push(j),
            }
        }
        let divide = |terms: &Terms| {
            let (mut free, mut constant) = (Vec::new(), Rational::ZERO);
            for (j, a) in terms {
                match (numbers[*j], &bounds[*j].lower) {
                    (Some(column), _) => free.push((column, a.clone())),
                    (None, Some(value)) if !value.is_zero() => constant += a * value,
                    (None, _) => {}
                }
            }
            (free, constant)
        };
        let variable = |&j: &usize| Variable {
            name: String::new(),
            bounds: bounds[j].clone(),
            integer: whole.variables[j].integer,
        };
        let (terms, constant) = divide(&whole.objective.terms);
        let mut program = Program {
            variables: columns.iter().map(variable).collect(),
            objective: Objective { terms, constant, ..Objective::default() },
            ..Program::default()
        };
        let own = Vec::from_iter(program.variables.iter().map(|x| ends(&x.bounds)));
        let integer = Vec::from_iter(program.variables.iter().map(|x| x.integer));
        let (mut kept, mut lines) = (Vec::new(), Vec::new());
        for &i in rows {
            let ((terms, constant), ends) = (divide(&whole.rows[i].terms), &whole.rows[i].bounds);
            let [lower, upper] =
                [&ends.lower, &ends.upper].map(|end| Some(end.as_ref()? - &constant));
            let row = Row { name: String::new(), terms, bounds: Interval { lower, upper } };
            let is_whole = |(j, a): &(usize, Rational)| integer[*j] && a.is_integer();
            let line = Line {
                terms: row.terms.iter().map(|(j, a)| (*j, approximate(a))).collect(),
                ends: self::ends(&row.bounds),
                is_integral: row.terms.iter().all(is_whole)
                    && row.bounds.lower.iter().chain(&row.bounds.upper).all(Rational::is_integer),
            };
            if !is_idle(&program, &row, &line, &own) {
                kept.push(i);
                lines.push(line);
                program.rows.push(row);
            }
        }
        let mut matrix = Matrix::default();
        lines.iter().for_each(|line| matrix.push_list(line.terms.iter().copied()));
        let mut costs = vec![0.0; columns.len()];
        program.objective.terms.iter().for_each(|(j, c)| costs[*j] = approximate(c));
        let reach = Vec::from_iter(columns.iter().map(|&j| ends(&whole.variables[j].bounds)));
        let span = |&(j, a): &(usize, f64)| a.abs() * (reach[j][1] - reach[j][0]);
        Self {
            leverage: lines.iter().map(|line| line.terms.iter().map(span).sum()).collect(),
            crossing: matrix.transposed(columns.len()),
            offset: approximate(&program.objective.constant),
            bounds: own,
            rows: kept,
            columns,
            program,
            fixed,
            lines,
            costs,
            integer,
            reach,
        }
    }

    pub(super) fn integers(&self) -> impl Iterator<Item = usize> {
        (0..self.integer.len()).filter(|&j| self.integer[j])
    }

    /// The point of the whole program that has the values `x` in these columns.
    pub(super) fn whole_point(&self, x: impl Iterator<Item = (usize, Rational)>) -> Vector {
        let entries = x.map(|(j, x)| (self.columns[j], x)).chain(self.fixed.iter().cloned());
        crate::check::program::collect_terms(entries.collect()).into_iter().collect()
    }

    /// The node `case`, by the numbers of the whole program.
    pub(super) fn whole_case(&self, case: &Case) -> Case {
        case.renumbered(|j| self.columns[j], |i| self.rows.get(i).copied().unwrap_or(i))
    }

    /// Drops the multipliers that ask for a missing end.
    pub(super) fn signed(&self, mut y: Sparse) -> Sparse {
        y.retain(|&(i, y)| y.is_finite() && self.lines[i].ends[usize::from(y < 0.0)].is_finite());
        y
    }

    /// A number below the bound that the checker gets from `y` within `domain`: for the cost if `weight`
    /// is 1, and for zero if it is 0. Leaves the reduced costs in `reduced`.
    pub(super) fn appraise(
        &self,
        domain: &Domain,
        y: &[(usize, f64)],
        weight: f64,
        reduced: &mut Vec<[f64; 2]>,
    ) -> f64 {
        reduced.clear();
        reduced.extend(self.costs.iter().map(|c| [c * weight, (c * weight).abs()]));
        let (mut total, mut size) = (self.offset * weight, (self.offset * weight).abs());
        for &(i, y) in y {
            let (line, reduced) = (&self.lines[i], &mut reduced[..]);
            let term = y * line.ends[usize::from(y < 0.0)];
            (total, size) = (total + term, size + term.abs());
            for &(j, a) in &line.terms {
                let [d, size] = &mut reduced[j];
                (*d, *size) = (*d - a * y, *size + (a * y).abs());
            }
        }
        for ((&[d, parts], bounds), reach) in reduced.iter().zip(&domain.bounds).zip(&self.reach) {
            if parts > 0.0 {
                let (lower, upper) = (bounds[0].max(reach[0]), bounds[1].min(reach[1]));
                let least = |d: f64| d * if d > 0.0 { lower } else { upper };
                let term = least(d - ROUNDING * parts).min(least(d + ROUNDING * parts));
                (total, size) = (total + term, size + term.abs());
            }
        }
        if total.is_finite() { total - ROUNDING * size } else { -f64::INFINITY }
    }

    /// Exact multipliers near `y`, with few digits, whose bound still exceeds `needed`. That of `y`
    /// is about `bound`. They have the numbers of the whole program's rows.
    pub(super) fn certify(
        &self,
        domain: &Domain,
        y: &[(usize, f64)],
        weight: f64,
        [needed, bound]: [f64; 2],
        reduced: &mut Vec<[f64; 2]>,
    ) -> Option<Vector> {
        let leverage: f64 = y.iter().map(|(i, _)| self.leverage[*i]).sum();
        let coarse = (leverage / (bound - needed)).max(1.0).log2().ceil().exp2();
        let [fine, finest] = [62, 110].map(|bits| snap::grid(y, bits));
        let grids = (coarse < fine).then_some(coarse).into_iter().chain([fine, finest]);
        for grid in grids {
            let rounded = y.iter().map(|&(i, y)| (i, (y * grid).round() / grid));
            let mut rounded = Vec::from_iter(rounded.filter(|(_, y)| *y != 0.0));
            if self.appraise(domain, &rounded, weight, reduced) > needed {
                rounded.iter_mut().for_each(|(i, _)| *i = self.rows[*i]);
                return Some(snap::over(&rounded, grid));
            }
        }
        None
    }
}

/// Whether the bounds of the variables imply `row`.
fn is_idle(program: &Program, row: &Row, line: &Line, bounds: &[[f64; 2]]) -> bool {
    let sides = [(&row.bounds.lower, 0), (&row.bounds.upper, 1)];
    sides.into_iter().filter_map(|(end, side)| Some((end.as_ref()?, side))).all(|(end, side)| {
        let worst: f64 =
            line.terms.iter().map(|&(j, a)| a * bounds[j][side ^ usize::from(a < 0.0)]).sum();
        let room = if side == 0 { worst - line.ends[0] } else { line.ends[1] - worst };
        let exactly = || {
            let terms = row.terms.iter().map(|(j, a)| {
                let Interval { lower, upper } = &program.variables[*j].bounds;
                Some(a * if (side == 0) == a.is_positive() { lower } else { upper }.as_ref()?)
            });
            let worst = terms.sum::<Option<Rational>>();
            worst.is_some_and(|worst| if side == 0 { worst >= *end } else { worst <= *end })
        };
        room > -1e-9 && exactly()
    })
}
