//! An exact, verified solver for [good_lp](https://docs.rs/good_lp).
//!
//! A program that uses good_lp changes only its `.using(...)`. Each answer, *infeasible* and
//! *unbounded* included, has passed boundcert's checker.
//!
//! ```
//! use good_lp::{Solution, SolverModel, constraint, variables};
//!
//! variables! { vars: 0 <= x; 0 <= y <= 0.1; }
//! let solution = vars
//!     .maximise(x + y)
//!     .using(boundcert::backend::exact)
//!     .with(constraint!(3 * x + y / 3 <= 1))
//!     .solve()?;
//! assert_eq!(solution.value(y), 0.1);
//! assert_eq!(solution.exact_value(x + y).unwrap().to_string(), "19/45");
//! # Ok::<(), good_lp::ResolutionError>(())
//! ```
//!
//! # How an `f64` is read
//!
//! As the first of these that rounds to it:
//!
//! 1. a fraction whose numerator and denominator are at most 100,000, so `1.0 / 3.0` is 1/3;
//! 2. a decimal of at most 15 significant digits, so `1.234567e-9` is what it says;
//! 3. the binary number itself.
//!
//! good_lp collects terms in floating point before any solver sees them: `0.1 * x + 0.2 * x` has
//! the coefficient 0.30000000000000004, and that is not 3/10. An infinite bound is no bound. NaN,
//! and any other infinity, makes `solve` fail.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::time::{Duration, Instant};

use dashu_ratio::RBig;
use good_lp::constraint::ConstraintReference;
use good_lp::solvers::lp_solvers::{LpSolver, SolverTrait};
use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::solvers::{MipGapError, SolutionStatus};
use good_lp::variable::UnsolvedProblem;
use good_lp::{
    Constraint, DualValues, Expression, IntoAffineExpression, ProblemVariables, ResolutionError,
    Solution, SolutionWithDual, SolverModel, Variable, WithInitialSolution, WithMipGap,
    WithTimeLimit, constraint, microlp, variable,
};
use lp_solvers::lp_format::{AsVariable, LpObjective, LpProblem, WriteToLpFileFormat};

use crate::check::exact::{Rational, Vector};
use crate::check::program::{Interval, Program, Sense, Terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;
use crate::solver::Effort;
use crate::solver::search::{IntegerSolution, Interrupted, attempt};

/// The solver to give to `.using(...)`.
pub fn exact(problem: UnsolvedProblem) -> ExactModel {
    // good_lp shows a problem's variables and objective to other crates in one way only: it hands
    // them to an external solver. This one copies them, and solves nothing.
    let copy = RefCell::new(Err("good_lp did not hand over the problem".into()));
    problem.using(LpSolver(Copier(&copy))).solve().ok();
    ExactModel {
        program: copy.into_inner(),
        constraints: Vec::new(),
        references: blank_model(),
        time_limit: None,
        keeps_best: false,
    }
}

/// A problem that [`exact`] is to solve.
///
/// It looks for the optimum, so it accepts an initial solution and a gap and uses neither. Past a
/// time limit, `solve` fails, unless [`Self::with_best_at_time_limit`] says otherwise.
pub struct ExactModel {
    /// Without its rows.
    program: Result<Program, String>,
    constraints: Vec<(ConstraintReference, Constraint)>,
    /// Only good_lp's own models can make references.
    references: MicroLpProblem,
    time_limit: Option<Duration>,
    keeps_best: bool,
}

impl ExactModel {
    /// At the time limit, lets `solve` return the best point so far, if there is one. That point is
    /// verified to be feasible, and its `status()` is `TimeLimit`. The same goes for the limit on the
    /// size of a proof.
    pub fn with_best_at_time_limit(self) -> Self {
        Self { keeps_best: true, ..self }
    }
}

/// A verified optimum, or on request a verified point. good_lp's methods give the nearest `f64` to each exact number.
pub struct ExactSolution {
    status: SolutionStatus,
    values: HashMap<Variable, Rational>,
    /// Each constraint and its price in the form `expression <= 0`, by [`key`].
    prices: HashMap<String, (Constraint, Rational)>,
}

impl ExactSolution {
    /// The value of a variable or an expression. It is `None` if that holds a number that is not
    /// finite, or a variable that the problem does not have.
    pub fn exact_value(&self, expression: impl IntoAffineExpression) -> Option<Rational> {
        let constant = read(expression.constant()).ok();
        let terms = expression.linear_coefficients().into_iter();
        terms.map(|(x, a)| Some(read(a).ok()? * self.values.get(&x)?)).chain([constant]).sum()
    }

    /// The rate at which the optimum moves with the constraint's right-hand side. It is `None`
    /// if the problem has integer variables.
    pub fn exact_dual(&self, constraint: &ConstraintReference) -> Option<Rational> {
        let (constraint, price) = self.prices.get(&key(constraint))?;
        let is_reversed = !price.is_zero() && !constraint.is_equality() && is_at_least(constraint)?;
        Some(if is_reversed { -price } else { price.clone() })
    }
}

impl SolverModel for ExactModel {
    type Solution = ExactSolution;
    type Error = ResolutionError;

    fn solve(self) -> Result<ExactSolution, ResolutionError> {
        let limit = self.time_limit.map(|limit| (Instant::now(), limit));
        let mut program = self.program?;
        // A variable is no more than its index, so these equal the caller's.
        let variables = ProblemVariables::new().add_vector(variable(), program.variables.len());
        let indices: HashMap<_, _> = variables.iter().copied().zip(0..).collect();
        for (i, (_, constraint)) in self.constraints.iter().enumerate() {
            let (terms, bounds) = row(constraint, &indices)?;
            program.add_row(i.to_string(), terms, bounds);
        }
        let (status, (point, dual)) =
            match attempt(&program, usize::MAX, &Effort { limit, ..Effort::default() }) {
                Ok(solution) => (SolutionStatus::Optimal, optimum(&program, solution)?),
                Err(Interrupted { point: Some(point), .. }) if self.keeps_best => {
                    linear::feasible(&program, &program.objective, &point).map_err(text)?;
                    (SolutionStatus::TimeLimit, (point, None))
                }
                Err(Interrupted { why, .. }) => return Err(text(why).into()),
            };
        let prices = dual.map_or_else(Vec::new, |dual| dual.to_dense(program.rows.len()));
        let prices = self.constraints.into_iter().zip(prices);
        Ok(ExactSolution {
            status,
            values: variables.into_iter().zip(point.to_dense(indices.len())).collect(),
            prices: prices.map(|((reference, it), price)| (key(&reference), (it, price))).collect(),
        })
    }

    fn add_constraint(&mut self, constraint: Constraint) -> ConstraintReference {
        let reference = self.references.add_constraint(constraint::leq(Expression::from(0), 0));
        self.constraints.push((reference.clone(), constraint));
        reference
    }

    fn name() -> &'static str {
        "boundcert"
    }
}

impl WithTimeLimit for ExactModel {
    fn with_time_limit<T: Into<f64>>(self, seconds: T) -> Self {
        Self { time_limit: Duration::try_from_secs_f64(seconds.into().max(0.0)).ok(), ..self }
    }
}

impl WithInitialSolution for ExactModel {
    fn with_initial_solution(self, _: impl IntoIterator<Item = (Variable, f64)>) -> Self {
        self
    }
}

impl WithMipGap for ExactModel {
    fn mip_gap(&self) -> Option<f32> {
        self.references.mip_gap()
    }

    fn with_mip_gap(self, gap: f32) -> Result<Self, MipGapError> {
        Ok(Self { references: self.references.with_mip_gap(gap)?, ..self })
    }
}

impl Solution for ExactSolution {
    fn status(&self) -> SolutionStatus {
        self.status
    }

    fn value(&self, variable: Variable) -> f64 {
        nearest(self.values.get(&variable))
    }

    fn eval<E: IntoAffineExpression>(&self, expression: E) -> f64 {
        nearest(self.exact_value(expression).as_ref())
    }
}

impl<'a> SolutionWithDual<'a> for ExactSolution {
    type Dual = &'a Self;

    fn compute_dual(&'a mut self) -> &'a Self {
        self
    }
}

impl DualValues for &ExactSolution {
    fn dual(&self, constraint: ConstraintReference) -> f64 {
        nearest(self.exact_dual(&constraint).as_ref())
    }
}

/// An optimal point, and the prices if the program has no integer variables, both checked.
fn optimum(
    program: &Program,
    solution: IntegerSolution,
) -> Result<(Vector, Option<Vector>), ResolutionError> {
    let objective = &program.objective;
    let bound = |cases: &[Case]| cases::bound(program, objective, cases).map_err(text);
    match solution {
        IntegerSolution::Optimal { point, mut cases } => {
            if bound(&cases)? == Some(linear::feasible(program, objective, &point).map_err(text)?) {
                return Ok(match cases.pop() {
                    Some(Case::Bound(dual)) if !program.has_integers() => (point, Some(dual)),
                    _ => (point, None),
                });
            }
        }
        IntegerSolution::Infeasible { cases } => {
            if bound(&cases)?.is_none() {
                return Err(ResolutionError::Infeasible);
            }
        }
        IntegerSolution::Unbounded { point, ray } => {
            crate::solver::status(program, &crate::solver::Solution::Unbounded { point, ray })
                .map_err(text)?;
            return Err(ResolutionError::Unbounded);
        }
    }
    Err(ResolutionError::Other("the checker does not confirm the answer"))
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn row(
    constraint: &Constraint,
    indices: &HashMap<Variable, usize>,
) -> Result<(Terms, Interval), String> {
    let expression = constraint.expression();
    let terms = expression.linear_coefficients().map(|(x, a)| {
        Ok((*indices.get(&x).ok_or("a constraint has a variable of another problem")?, read(a)?))
    });
    let rhs = -expression.constant();
    let bounds = match constraint.is_equality() {
        true => Interval::exactly(read(rhs)?),
        false => interval(f64::NEG_INFINITY, rhs)?,
    };
    Ok((terms.collect::<Result<_, String>>()?, bounds))
}

fn interval(lower: f64, upper: f64) -> Result<Interval, String> {
    let end = |end: f64, none: f64| (end != none).then(|| read(end)).transpose();
    Ok(Interval { lower: end(lower, f64::NEG_INFINITY)?, upper: end(upper, f64::INFINITY)? })
}

/// The number that `x` stands for, by the rules in this module's documentation.
fn read(x: f64) -> Result<Rational, String> {
    if x.fract() == 0.0 && x.abs() < 1e15 {
        return Ok((x as i64).into());
    }
    let exactly = |x: RBig| x.to_string().parse::<Rational>().map_err(text);
    let simplest =
        RBig::simplest_from_f64(x).ok_or_else(|| format!("{x} is not a finite number"))?;
    let simplest = exactly(simplest)?;
    let decimal = format!("{x:.14e}");
    match simplest.small() {
        Some((p, q)) if p.unsigned_abs() <= 100_000 && q <= 100_000 => Ok(simplest),
        _ if decimal.parse() == Ok(x) => decimal.parse().map_err(text),
        _ => exactly(RBig::try_from(x).map_err(text)?),
    }
}

fn nearest(x: Option<&Rational>) -> f64 {
    x.map_or(f64::NAN, crate::solver::approximate)
}

/// A reference has neither a hash nor a public index.
fn key(reference: &ConstraintReference) -> String {
    format!("{reference:?}")
}

fn blank_model() -> MicroLpProblem {
    ProblemVariables::new().minimise(0).using(microlp)
}

/// Whether the user wrote `>=`. good_lp turns every inequality into `expression <= 0`, and shows
/// the original direction only in the sign of its own solvers' prices. So this maximises the
/// expression under that one constraint, which has the price 1 as `<=` and -1 as `>=`.
fn is_at_least(constraint: &Constraint) -> Option<bool> {
    let mut unseen: HashMap<_, _> = constraint.expression().linear_coefficients().collect();
    let mut variables = ProblemVariables::new();
    while !unseen.is_empty() {
        unseen.remove(&variables.add_variable());
    }
    let mut probe = variables.maximise(constraint.expression()).using(microlp).set_presolve(false);
    let reference = probe.add_constraint(constraint.clone());
    let price = probe.solve().ok()?.compute_dual().dual(reference);
    (price.abs() > 0.5).then_some(price < 0.0)
}

/// An external solver, to good_lp, that copies the problem into a [`Program`].
#[derive(Clone)]
struct Copier<'c>(&'c RefCell<Result<Program, String>>);

impl SolverTrait for Copier<'_> {
    fn run<'a, P: LpProblem<'a>>(
        &self,
        problem: &'a P,
    ) -> Result<lp_solvers::solvers::Solution, String> {
        *self.0.borrow_mut() = copy(problem);
        Err(String::new())
    }
}

fn copy<'a>(problem: &'a impl LpProblem<'a>) -> Result<Program, String> {
    let (mut program, mut indices) = (Program::default(), HashMap::new());
    for x in problem.variables() {
        let j = program.add_variable(x.name(), interval(x.lower_bound(), x.upper_bound())?);
        program.variables[j].integer = x.is_integer();
        indices.insert(x.name().to_owned(), j);
    }
    // The objective comes as the text `+2 x -0.5 y`, with all the digits of each `f64`.
    let objective = Written(problem.objective()).to_string();
    let words: Vec<_> = objective.split_whitespace().collect();
    let terms = words.chunks(2).map(|term| {
        let j =
            term.get(1).and_then(|name| indices.get(*name)).ok_or("the objective is unreadable")?;
        Ok((*j, read(term[0].parse().map_err(text)?)?))
    });
    let sense =
        if problem.sense() == LpObjective::Minimize { Sense::Minimize } else { Sense::Maximize };
    program.set_objective(sense, terms.collect::<Result<_, String>>()?);
    Ok(program)
}

struct Written<T>(T);

impl<T: WriteToLpFileFormat> fmt::Display for Written<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_lp_file_format(f)
    }
}
