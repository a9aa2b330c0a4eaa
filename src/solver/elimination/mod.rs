//! Sparse Gaussian elimination, in floating point or modulo a prime: first the singleton rows
//! and columns, which cause no fill, then the rest by Markowitz's rule.

mod markowitz;

use std::ops::{Add, Mul, Neg, Sub};

use super::sparse::Matrix;
use super::{Effort, Unknown};

/// A number that elimination can work with. The default is zero.
pub(super) trait Scalar:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// The least `size` of a pivot.
    const LEAST_PIVOT: f64;

    fn recip(self) -> Self;

    /// Roughly the absolute value, by which pivots are compared.
    fn size(self) -> f64;

    /// Whether this is zero or mere rounding noise.
    fn is_negligible(self) -> bool;
}

/// A square matrix as `L U`, once its rows and columns are numbered by the step that pivots on
/// them. `L` has ones on its diagonal.
pub(super) struct Factors<T> {
    /// The row of each step.
    pub(super) rows: Vec<usize>,
    /// The column of each step.
    pub(super) columns: Vec<usize>,
    /// The reciprocals of the diagonal of `U`.
    pub(super) inverses: Vec<T>,
    /// The columns of `L`, below the diagonal.
    pub(super) lower: Matrix<T>,
    /// The rows of `U`, right of the diagonal.
    pub(super) upper: Matrix<T>,
    /// About how many operations the elimination took.
    pub(super) work: usize,
}

/// Pairs of a row and a column that found no pivot. The matrix without them is regular.
pub(super) struct Singular(pub(super) Vec<(usize, usize)>);

/// The step of a row or column that has not been pivoted on.
const OPEN: usize = usize::MAX;

/// Factors the square matrix with the given columns.
pub(super) fn factor<T: Scalar>(
    columns: &Matrix<T>,
    effort: &Effort,
) -> Result<Result<Factors<T>, Singular>, Unknown> {
    let (size, entries) = (columns.len(), columns.size());
    let mut elimination = Elimination {
        row_steps: vec![OPEN; size],
        column_steps: vec![OPEN; size],
        factors: Factors {
            rows: Vec::with_capacity(size),
            columns: Vec::with_capacity(size),
            inverses: Vec::with_capacity(size),
            lower: Matrix::with_capacity(size, entries),
            upper: Matrix::with_capacity(size, entries),
            work: 0,
        },
    };
    elimination.singletons(columns);
    if elimination.factors.rows.len() < size {
        markowitz::eliminate(&mut elimination, columns, effort)?;
    }
    let Elimination { row_steps, column_steps, mut factors } = elimination;
    if factors.rows.len() < size {
        return Ok(Err(Singular(open(&row_steps).zip(open(&column_steps)).collect())));
    }
    factors.lower.renumber(&row_steps);
    factors.upper.renumber(&column_steps);
    Ok(Ok(factors))
}

fn open(steps: &[usize]) -> impl Iterator<Item = usize> {
    (0..steps.len()).filter(|&i| steps[i] == OPEN)
}

struct Elimination<T> {
    row_steps: Vec<usize>,
    column_steps: Vec<usize>,
    factors: Factors<T>,
}

impl<T: Scalar> Elimination<T> {
    /// Begins a step. The caller adds its column of `L` and its row of `U`.
    fn record(&mut self, row: usize, column: usize, inverse: T) {
        self.row_steps[row] = self.factors.rows.len();
        self.column_steps[column] = self.factors.rows.len();
        self.factors.rows.push(row);
        self.factors.columns.push(column);
        self.factors.inverses.push(inverse);
    }

    /// Pivots on columns with one open entry while there are any, then on such rows.
    fn singletons(&mut self, columns: &Matrix<T>) {
        let rows = columns.transposed(columns.len());
        let mut queue = Singletons::new(columns);
        while let Some((j, i, pivot)) = queue.next(columns, &self.column_steps, &self.row_steps) {
            self.record(i, j, pivot.recip());
            let rest = rows[i].iter().filter(|(j, _)| self.column_steps[*j] == OPEN);
            self.factors.upper.push_list(rest.copied().inspect(|(j, _)| queue.shorten(*j)));
            self.factors.lower.push_list([]);
        }
        // A column that is done has no entry in an open row, so the rows are still whole.
        let mut queue = Singletons::new(&rows);
        while let Some((i, j, pivot)) = queue.next(&rows, &self.row_steps, &self.column_steps) {
            let inverse = pivot.recip();
            self.record(i, j, inverse);
            let rest = columns[j].iter().filter(|(i, _)| self.row_steps[*i] == OPEN);
            let rest = rest.inspect(|(i, _)| queue.shorten(*i));
            self.factors.lower.push_list(rest.map(|&(i, a)| (i, a * inverse)));
            self.factors.upper.push_list([]);
        }
    }
}

/// The lines, rows or columns, that have just one open entry.
struct Singletons {
    lengths: Vec<usize>,
    queue: std::collections::VecDeque<usize>,
}

impl Singletons {
    fn new<T: Scalar>(lines: &Matrix<T>) -> Self {
        let lengths: Vec<_> = lines.iter().map(<[_]>::len).collect();
        Self { queue: (0..lengths.len()).filter(|&line| lengths[line] == 1).collect(), lengths }
    }

    fn shorten(&mut self, line: usize) {
        self.lengths[line] -= 1;
        if self.lengths[line] == 1 {
            self.queue.push_back(line);
        }
    }

    /// An open line, the open line that crosses it, and their entry, which is fit for a pivot.
    fn next<T: Scalar>(
        &mut self,
        lines: &Matrix<T>,
        steps: &[usize],
        crossing_steps: &[usize],
    ) -> Option<(usize, usize, T)> {
        let open = std::iter::from_fn(|| self.queue.pop_front()).filter(|&l| steps[l] == OPEN);
        open.filter_map(|line| {
            let &(crossing, entry) = lines[line].iter().find(|e| crossing_steps[e.0] == OPEN)?;
            Some((line, crossing, entry))
        })
        .find(|(.., entry)| entry.size() >= T::LEAST_PIVOT)
    }
}
