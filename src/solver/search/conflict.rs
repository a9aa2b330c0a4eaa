//! An irreducible set of conflicting rows, by the deletion filter.

use std::collections::BTreeSet;

use super::{IntegerSolution, integer};
use crate::check::exact::Vector;
use crate::check::program::{Interval, Program, Row, Variable};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;
use crate::solver::{Basis, Effort, Solution, Unknown, solve_from};

/// Rows of the infeasible `program` that conflict, but no longer do once any one is dropped.
///
/// The variables' bounds and integrality are always in force, so the set is empty if they
/// conflict by themselves. The checker has checked the conflict, and a point for each row dropped.
pub(crate) fn iis(program: &Program, effort: &Effort) -> Result<Vec<usize>, Unknown> {
    if program.variables.iter().any(has_no_value) {
        return Ok(Vec::new());
    }
    if let Some(crossed) = program.rows.iter().position(|row| row.bounds.is_empty()) {
        return Ok(vec![crossed]);
    }
    let quiet = Effort { progress: None, ..effort.clone() };
    let mut part = Part::new(program, (0..program.rows.len()).collect());
    let conflict = part.conflict(&quiet)?;
    let mut suspects = conflict.ok_or_else(|| Unknown::new("the rows do not conflict"))?;
    // A row that is needed once is in every smaller conflict too, so it keeps its place.
    let mut needed = 0;
    while let Some(&row) = suspects.get(needed) {
        effort.report(|| format!("{needed} of at most {} conflicting rows", suspects.len()))?;
        if 4 * suspects.len() <= 3 * part.rows.len() {
            part = Part::new(program, suspects.clone());
        }
        part.enforce(program, |i| i != row && suspects.binary_search(&i).is_ok());
        match part.conflict(&quiet)? {
            Some(smaller) => suspects = smaller,
            None => needed += 1,
        }
    }
    Ok(suspects)
}

fn has_no_value(variable: &Variable) -> bool {
    match &variable.bounds {
        Interval { lower: Some(lower), upper: Some(upper) } if variable.integer => {
            lower.ceil() > *upper
        }
        bounds => bounds.is_empty(),
    }
}

/// Some rows of a program, on just the variables that occur in them.
struct Part {
    rows: Vec<usize>,
    program: Program,
    basis: Option<Basis>,
}

impl Part {
    fn new(whole: &Program, rows: Vec<usize>) -> Self {
        let used = rows.iter().flat_map(|i| &whole.rows[*i].terms).map(|(j, _)| *j);
        let used = Vec::from_iter(used.collect::<BTreeSet<_>>());
        let renumbered = |row: &Row| {
            let terms = row.terms.iter().map(|(j, a)| (used.partition_point(|k| k < j), a.clone()));
            Row { name: row.name.clone(), terms: terms.collect(), bounds: row.bounds.clone() }
        };
        let program = Program {
            variables: used.iter().map(|j| whole.variables[*j].clone()).collect(),
            rows: rows.iter().map(|i| renumbered(&whole.rows[*i])).collect(),
            ..Program::default()
        };
        Self { rows, program, basis: None }
    }

    /// Frees the rows that are not `in_force`, which keeps the basis of use.
    fn enforce(&mut self, whole: &Program, in_force: impl Fn(usize) -> bool) {
        for (row, &i) in self.program.rows.iter_mut().zip(&self.rows) {
            row.bounds = if in_force(i) { whole.rows[i].bounds.clone() } else { Interval::FREE };
        }
    }

    /// The rows of the whole program that a proof of infeasibility uses, in rising order, or
    /// `None` if there is a feasible point.
    fn conflict(&mut self, effort: &Effort) -> Result<Option<Vec<usize>>, Unknown> {
        let (program, objective) = (&self.program, &self.program.objective);
        let (solution, basis) = solve_from(program, self.basis.as_ref(), effort)?;
        self.basis = Some(basis);
        let unchecked = |cause| Unknown::new(format!("the checker rejects a step: {cause}"));
        let feasible = |point: &Vector| linear::feasible(program, objective, point).map(|_| None);
        let cases = match solution {
            Solution::Infeasible { farkas } => vec![Case::Empty(farkas)],
            Solution::Optimal { primal, .. } if feasible(&primal).is_ok() => return Ok(None),
            _ => match integer(program, effort)? {
                IntegerSolution::Infeasible { cases } => cases,
                IntegerSolution::Optimal { point, .. }
                | IntegerSolution::Unbounded { point, .. } => {
                    return feasible(&point).map_err(unchecked);
                }
            },
        };
        if cases::bound(program, objective, &cases).map_err(unchecked)?.is_some() {
            return Err(Unknown::new("a proof of infeasibility leaves a case open"));
        }
        let used = cases.iter().flat_map(Case::cited).filter_map(|i| self.rows.get(i).copied());
        let used = BTreeSet::from_iter(used);
        Ok(Some(used.into_iter().collect()))
    }
}
