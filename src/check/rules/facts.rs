//! What is known at one place in a tree of cases: rows beyond the program's, and narrower bounds.
//!
//! Each method that adds something keeps this true: every feasible point that met what was known
//! before, and the new assumption if there is one, meets what is known after.

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use crate::check::exact::{Dot, Rational, Vector};
use crate::check::program::{Interval, Objective, Program, Row, Sense, collect_terms};
use crate::check::{Reason, Rejection, require};

/// The most bits in the sum of the rows.
const MAX_BITS: u64 = 1 << 33;

pub(crate) struct Facts<'p> {
    program: &'p Program,
    /// These are numbered after the program's rows.
    pub(crate) rows: Vec<Row>,
    /// The bounds of all variables, once any has been narrowed.
    bounds: Vec<Interval>,
    /// Each narrowed variable, with the bounds that it had before.
    replaced: Vec<(usize, Interval)>,
}

/// How much was known at some time.
#[derive(Clone, Copy)]
pub(crate) struct Mark(usize, usize);

/// An objective less a sum of rows, times the denominator of the multipliers.
struct Sum {
    /// What is left of each variable.
    left: FxHashMap<usize, Dot>,
    /// The bound on the objective, without its constant.
    total: Dot,
}

impl<'p> Facts<'p> {
    pub(crate) fn new(program: &'p Program, rows: Vec<Row>) -> Self {
        Self { program, rows, bounds: Vec::new(), replaced: Vec::new() }
    }

    pub(crate) fn row(&self, i: usize) -> Result<&Row, Rejection> {
        let own = &self.program.rows;
        let row = own.get(i).or_else(|| self.rows.get(i - own.len()));
        row.ok_or_else(|| Rejection::new(Reason::UnknownName, format!("no row {i}")))
    }

    pub(crate) fn bounds(&self, j: usize) -> &Interval {
        self.bounds.get(j).unwrap_or_else(|| &self.program.variables[j].bounds)
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.rows.len(), self.replaced.len())
    }

    /// Forgets all that came after `mark`.
    pub(crate) fn retract(&mut self, Mark(rows, replaced): Mark) {
        self.rows.truncate(rows);
        for (j, bounds) in self.replaced.drain(replaced..).rev() {
            self.bounds[j] = bounds;
        }
    }

    /// Puts `row` in force. A row with one variable also narrows the bounds of that variable.
    pub(crate) fn assume(&mut self, row: Row) {
        if let [(j, a)] = &row.terms[..] {
            for (end, is_lower) in [(&row.bounds.lower, true), (&row.bounds.upper, false)] {
                if let Some(end) = end {
                    self.narrow(*j, is_lower == a.is_positive(), end / a);
                }
            }
        }
        self.rows.push(row);
    }

    /// Makes `end` the lower or the upper bound of variable `j`, unless that is as tight already.
    fn narrow(&mut self, j: usize, is_lower: bool, end: Rational) {
        if self.bounds.is_empty() {
            self.bounds.extend(self.program.variables.iter().map(|x| x.bounds.clone()));
        }
        let bounds = &mut self.bounds[j];
        self.replaced.push((j, bounds.clone()));
        let old = if is_lower { &mut bounds.lower } else { &mut bounds.upper };
        if old.as_ref().is_none_or(|old| (*old < end) == is_lower) {
            *old = Some(end);
        }
    }

    /// The bound that `dual` proves for `objective`: a lower one when minimising, else an upper one.
    ///
    /// Soundness, when minimising: for any y, c·x = Σ y_i (a_i·x) + Σ d_j x_j with d = c − Σ y_i a_i.
    /// Each term is a coefficient times a quantity confined to an interval, so it is at least the
    /// coefficient times the lower end if positive, or the upper end if negative; that end must
    /// exist. Maximising c·x is minimising −c·x with the multipliers −y, which swaps the ends.
    pub(crate) fn bound(
        &self,
        objective: &Objective,
        dual: &Vector,
    ) -> Result<Rational, Rejection> {
        Ok(self.sum(objective, dual)?.total.over(dual.denominator()) + &objective.constant)
    }

    fn sum(&self, objective: &Objective, dual: &Vector) -> Result<Sum, Rejection> {
        let (scale, variables) = (dual.denominator(), &self.program.variables);
        let longest = dual.numerators().iter().map(|(_, y)| y.bits()).fold(scale.bits(), u64::max);
        let fits = longest.saturating_mul(variables.len() as u64) <= MAX_BITS;
        require!(fits, TooLarge, "the multipliers are too long for a program of this size");
        let side = |positive: bool| positive == (objective.sense == Sense::Minimize);
        let mut room = objective.terms.len();
        for (i, _) in dual.numerators() {
            room += self.row(*i)?.terms.len();
        }
        let (mut left, mut total) = (FxHashMap::<_, Dot>::default(), Dot::default());
        left.reserve(room.min(variables.len()));
        objective.terms.iter().for_each(|(j, c)| left.entry(*j).or_default().add(c, scale));
        for (i, y) in dual.numerators() {
            let (row, minus_y) = (self.row(*i)?, -y);
            let end = end(&row.bounds, side(y.is_positive())).map_err(|side| {
                let (name, y) = (&row.name, Rational::new(y.clone(), scale.clone()));
                let cause = format!("the row has no {side} bound, and it is {y}");
                let wrong = format!("the multiplier of row `{name}` has the wrong sign: {cause}");
                Rejection::new(Reason::WrongSign, wrong)
            })?;
            total.add(end, y);
            row.terms.iter().for_each(|(j, a)| left.entry(*j).or_default().add(a, &minus_y));
        }
        left.retain(|_, d| d.is_positive() || d.is_negative());
        for (j, d) in &left {
            let end = end(self.bounds(*j), side(d.is_positive())).map_err(|side| {
                let (d, name) = (d.over(scale), &variables[*j].name);
                let left = format!("the multipliers leave {d} of variable `{name}`");
                Rejection::new(Reason::LeftOver, format!("{left}, which has no {side} bound"))
            })?;
            total.add_multiple(end, d);
        }
        Ok(Sum { left, total })
    }

    /// Checks that no point meets what is known.
    ///
    /// Soundness: `farkas` proves that the zero objective is positive at every such point. A
    /// variable or row whose lower bound exceeds its upper bound needs no multipliers.
    pub(crate) fn contradiction(&self, farkas: &Vector) -> Result<(), Rejection> {
        let least = self.bound(&Objective::default(), farkas)?;
        let crossed = || {
            (0..self.program.variables.len()).any(|j| self.bounds(j).is_empty())
                || self.program.rows.iter().any(|row| row.bounds.is_empty())
        };
        let absurd = least.is_positive() || crossed();
        require!(absurd, NoContradiction, "the rows add up to 0 ≥ {least}, which is true");
        Ok(())
    }

    /// Narrows the bounds of the integer variables by a sum of rows, and says whether that sum is a
    /// contradiction.
    ///
    /// Soundness: the sum for the zero objective reads 0 ≥ total + Σ d_j (x_j − e_j), where e_j is
    /// the end that makes the term nonnegative. So each term is at most −total by itself, which
    /// bounds x_j on the other side, and the bound of an integer may be rounded.
    pub(crate) fn tighten(&mut self, multipliers: &Vector) -> Result<bool, Rejection> {
        let (Sum { left, total }, one) = (self.sum(&Objective::default(), multipliers)?, 1.into());
        for (&j, d) in left.iter().filter(|(j, _)| self.program.variables[**j].integer) {
            let [near, far] =
                [true, false].map(|near| end(self.bounds(j), near == d.is_positive()));
            let Ok(near) = near else { continue };
            let excludes = |far: &Rational| {
                let mut at_far = total.clone();
                at_far.add_multiple(&(far - near), d);
                at_far.is_positive()
            };
            if far.map_or(true, excludes) {
                let limit = near - total.over(&one) / d.over(&one);
                let limit = if d.is_positive() { limit.floor() } else { limit.ceil() };
                self.narrow(j, d.is_negative(), limit);
            }
        }
        Ok(total.is_positive())
    }

    /// Puts in force that some of the 0/1 variables has the value beside it. The rows `hints` must
    /// lead to a contradiction if none has, each by its lower end and then by its upper one.
    ///
    /// Soundness: the row counts the literals that hold. If it failed at a point, each variable
    /// would have its other value there, and tightening shows that there is no such point.
    pub(crate) fn learn(
        &mut self,
        name: String,
        literals: &[(usize, bool)],
        hints: &[usize],
    ) -> Result<(), Rejection> {
        let unit = Rational::ZERO..=Rational::ONE;
        for &(j, _) in literals {
            let (x, Interval { lower, upper }) = (&self.program.variables[j], self.bounds(j));
            let is_boxed = lower.as_ref().is_some_and(|lower| lower >= unit.start())
                && upper.as_ref().is_some_and(|upper| upper <= unit.end());
            require!(x.integer && is_boxed, NotBinary, "`{}` is no 0/1 variable", x.name);
        }
        let (mark, mut is_refuted) = (self.mark(), false);
        for &(j, value) in literals {
            self.narrow(j, !value, i32::from(!value).into());
        }
        for &i in hints {
            let Interval { lower, upper } = &self.row(i)?.bounds;
            for sign in
                [lower.as_ref().map(|_| 1), upper.as_ref().map(|_| -1)].into_iter().flatten()
            {
                is_refuted |= self.tighten(&Vector::new([(i, BigInt::from(sign))], 1.into()))?;
            }
        }
        require!(is_refuted, NoConflict, "the hints of the clause lead to no conflict");
        self.retract(mark);
        self.assume(clause(name, literals));
        Ok(())
    }
}

/// The row that says that at least one of the `literals` holds.
pub(crate) fn clause(name: String, literals: &[(usize, bool)]) -> Row {
    let terms = literals.iter().map(|&(j, value)| (j, Rational::from(if value { 1 } else { -1 })));
    let negated = Rational::from(literals.iter().filter(|(_, value)| !value).count());
    let bounds = Interval::at_least(Rational::ONE - negated);
    Row { name, terms: collect_terms(terms.collect()), bounds }
}

/// The lower or else the upper end, or the word for it if it is missing.
fn end(bounds: &Interval, is_lower: bool) -> Result<&Rational, &'static str> {
    if is_lower {
        bounds.lower.as_ref().ok_or("lower")
    } else {
        bounds.upper.as_ref().ok_or("upper")
    }
}
