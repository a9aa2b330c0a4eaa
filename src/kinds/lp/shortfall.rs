//! By how much the rows of an infeasible program conflict.

use serde::Serialize;

use crate::check::Named;
use crate::check::exact::Rational;
use crate::check::program::{Interval, Program, Sense};
use crate::check::rules::{cases, linear};
use crate::solver::search::{self, IntegerSolution};
use crate::solver::{Effort, Unknown};

/// The least total by which the bounds of rows must move for the program to be feasible, and one way
/// to do it. A lower bound moves down, by a negative amount.
#[derive(Serialize)]
pub(crate) struct Shortfall {
    pub(crate) total: Rational,
    pub(crate) rows: Named<Rational>,
}

/// The checker has confirmed both the way and that none takes less. It is `None` if the variables'
/// own bounds conflict. A search over integers gives up at about so many `cases`.
pub(crate) fn least(
    program: &Program,
    cases: usize,
    effort: &Effort,
) -> Result<Option<Shortfall>, Unknown> {
    let mut elastic = Program { variables: program.variables.clone(), ..Program::default() };
    let mut moves = Vec::new();
    for row in &program.rows {
        let (Interval { lower, upper }, mut terms) = (row.bounds.clone(), row.terms.clone());
        // Crossed ends are two conditions, and both may have to move.
        let parts = match row.bounds.is_empty() {
            true => vec![Interval { lower, upper: None }, Interval { lower: None, upper }],
            false => vec![row.bounds.clone()],
        };
        for bounds in parts {
            terms.truncate(row.terms.len());
            for (end, direction) in [(&bounds.lower, -1), (&bounds.upper, 1)] {
                let Some(end) = end else { continue };
                let slack = elastic.add_variable("", Interval::NONNEGATIVE);
                elastic.variables[slack].integer =
                    end.is_integer() && cases::is_integral(program, &row.terms);
                terms.push((slack, Rational::from(-direction)));
                let side = if direction < 0 { ".lower" } else { ".upper" };
                let name = [&*row.name, if row.bounds.is_empty() { side } else { "" }].concat();
                moves.push((slack, name, Rational::from(direction)));
            }
            elastic.add_row("", terms.clone(), bounds);
        }
    }
    elastic.set_objective(
        Sense::Minimize,
        moves.iter().map(|(slack, ..)| (*slack, Rational::ONE)).collect(),
    );
    let found = search::attempt(&elastic, cases, effort).map_err(|interrupted| interrupted.why)?;
    let IntegerSolution::Optimal { point, cases } = found else { return Ok(None) };
    let total = linear::feasible(&elastic, &elastic.objective, &point).ok();
    let bound = cases::bound(&elastic, &elastic.objective, &cases).ok().flatten();
    let total = total.filter(|total| bound.as_ref() == Some(total));
    let total =
        total.ok_or_else(|| Unknown::new("a bug: the checker rejects the least relaxation"))?;
    let x = point.to_dense(elastic.variables.len());
    let moved = moves.into_iter().filter(|(slack, ..)| !x[*slack].is_zero());
    Ok(Some(Shortfall {
        total,
        rows: moved.map(|(slack, name, way)| (name, way * &x[slack])).collect(),
    }))
}
