//! The program in floating point, scaled by powers of two so that its numbers are near one.

use super::real::{INFINITE, Real, leading};
use crate::check::exact::Rational;
use crate::check::program::{Program, Sense};
use crate::solver::basis::intervals;
use crate::solver::sparse::Matrix;

/// The rounds of geometric scaling, and the bits by which they must lift the average entry.
const PASSES: usize = 4;
const LEAST_GAIN: f64 = 1.0;

/// Minimise `costs · x` where `columns · x = 0`, between `lower` and `upper`. The logical
/// variables are included, each with a column that has the single entry −1.
pub(super) struct Scaled<T> {
    pub(super) rows: usize,
    pub(super) columns: Matrix<T>,
    pub(super) costs: Vec<T>,
    pub(super) lower: Vec<T>,
    pub(super) upper: Vec<T>,
    /// The exponent of the unit of each variable, and of the unit of the objective.
    pub(super) units: Vec<i64>,
    pub(super) objective_unit: i64,
}

impl<T: Real> Scaled<T> {
    /// No columns yet. It stands for no program, so it has no units.
    pub(super) fn empty(rows: usize) -> Self {
        let (costs, lower, upper, units) = Default::default();
        Self { rows, columns: Matrix::default(), costs, lower, upper, units, objective_unit: 0 }
    }

    pub(super) fn push(
        &mut self,
        entries: impl IntoIterator<Item = (usize, T)>,
        cost: T,
        [lower, upper]: [T; 2],
    ) {
        self.columns.push_list(entries);
        self.costs.push(cost);
        self.lower.push(lower);
        self.upper.push(upper);
    }

    pub(super) fn new(program: &Program) -> Self {
        let (n, m) = (program.variables.len(), program.rows.len());
        let units = units(program);
        let mut rows = Matrix::with_capacity(m, 0);
        for (i, row) in program.rows.iter().enumerate() {
            let entry = |j: usize, a| (j, T::from_exact(a, units[j] - units[n + i]));
            let entries = row.terms.iter().map(|(j, a)| entry(*j, a));
            rows.push_list(entries.chain([(n + i, T::of(-1.0))]));
        }

        let objective = &program.objective;
        let cost_unit = typical(objective.terms.iter().map(|(j, c)| (c, units[*j])));
        let mut costs = vec![T::default(); n + m];
        for (j, c) in &objective.terms {
            let cost = T::from_exact(c, units[*j] - cost_unit);
            costs[*j] = if objective.sense == Sense::Minimize { cost } else { -cost };
        }

        let bounds = || intervals(program).zip(&units);
        let ends =
            bounds().flat_map(|(b, unit)| b.lower.iter().chain(&b.upper).map(|e| (e, -*unit)));
        let value_unit = typical(ends);
        let end = |end: &Option<Rational>, unit: i64, missing: f64| {
            let end = end.as_ref().map(|end| T::from_exact(end, -unit - value_unit));
            end.filter(|end| end.is_finite()).unwrap_or(T::of(missing))
        };
        Self {
            rows: m,
            columns: rows.transposed(n + m),
            costs,
            lower: bounds().map(|(b, unit)| end(&b.lower, *unit, -INFINITE)).collect(),
            upper: bounds().map(|(b, unit)| end(&b.upper, *unit, INFINITE)).collect(),
            units: units.iter().map(|unit| unit + value_unit).collect(),
            objective_unit: cost_unit + value_unit,
        }
    }
}

/// Roughly the binary logarithm of the absolute value of a nonzero number.
fn magnitude(number: &Rational) -> f64 {
    // A double's bits, read as a fixed-point number, are its logarithm to within 0.09.
    let log = |x: f64| x.abs().to_bits() as f64 / (1u64 << 52) as f64 - 1023.0;
    if let Some((n, d)) = number.small() {
        return log(n as f64 / d as f64);
    }
    let ((n, up), (d, down)) = (leading::<f64>(&number.numer()), leading::<f64>(&number.denom()));
    log(n / d) + (up - down) as f64
}

/// The median exponent of the nonzero numbers, each times two to the power beside it.
fn typical<'a>(numbers: impl Iterator<Item = (&'a Rational, i64)>) -> i64 {
    let nonzero = numbers.filter(|(x, _)| !x.is_zero());
    let mut exponents: Vec<_> = nonzero.map(|(x, shift)| magnitude(x) as i64 + shift).collect();
    let middle = exponents.len() / 2;
    if exponents.is_empty() { 0 } else { *exponents.select_nth_unstable(middle).1 }
}

/// The exponent of the unit in which to measure each variable, structural or logical. The
/// largest entry of each row and column is brought near one. Geometric scaling comes first only
/// if it lifts the other entries markedly, since it lets a few tiny entries distort the rest.
fn units(program: &Program) -> Vec<i64> {
    let mut rows = Matrix::with_capacity(program.rows.len(), 0);
    for row in &program.rows {
        rows.push_list(row.terms.iter().map(|(j, a)| (*j, magnitude(a))));
    }
    let columns = rows.transposed(program.variables.len());
    let scaled = |passes: usize| {
        let (mut by_row, mut by_column) = (vec![0.0; rows.len()], vec![0.0; columns.len()]);
        for share in std::iter::repeat_n(0.5, passes).chain([1.0]) {
            center(&rows, &mut by_row, &by_column, share);
            center(&columns, &mut by_column, &by_row, share);
        }
        let lines = rows.iter().zip(&by_row).chain(columns.iter().zip(&by_column));
        let lift: f64 = lines.map(|(line, shift)| line.len() as f64 * shift).sum();
        let shifts = by_column.into_iter().chain(by_row.into_iter().map(|shift| -shift));
        (shifts.map(|shift| shift.round() as i64).collect(), lift / rows.size().max(1) as f64)
    };
    let ((plain, plain_lift), (geometric, lift)) = (scaled(0), scaled(PASSES));
    if lift > plain_lift + LEAST_GAIN { geometric } else { plain }
}

/// Shifts the logarithms of each line so that zero lies the given `share` of the way from the
/// least to the greatest.
fn center(lines: &Matrix<f64>, shifts: &mut [f64], crossing: &[f64], share: f64) {
    for (line, shift) in lines.iter().zip(shifts).filter(|(line, _)| !line.is_empty()) {
        let (mut least, mut most) = (f64::MAX, f64::MIN);
        for log in line.iter().map(|(k, log)| log + crossing[*k]) {
            least = if log < least { log } else { least };
            most = if log > most { log } else { most };
        }
        *shift = -(least + share * (most - least));
    }
}
