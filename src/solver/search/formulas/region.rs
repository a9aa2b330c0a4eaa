//! The polyhedron of one node, solved as a linear or integer program.

use super::{Next, Search, Stop};
use crate::check::exact::{Dot, Rational, Vector};
use crate::check::formula::Atom;
use crate::check::program::{Interval, Objective, Program, Sense};
use crate::check::rules::cases::Case;
use crate::check::rules::linear;
use crate::solver::Unknown;
use crate::solver::search::{IntegerSolution, integer, plainly};

impl Search<'_> {
    /// Turns a value of the objective into a cost, and back.
    pub(super) fn signed(&self, value: Rational) -> Rational {
        if self.program.objective.sense == Sense::Minimize { value } else { -value }
    }

    /// The relaxation comes first, and the integer program only if its point violates no choice.
    pub(super) fn optimise(&mut self) -> Result<Next, Stop> {
        let Program { variables, rows, objective, logic } = self.program;
        let atoms = Vec::from_iter(
            (0..logic.atoms.len()).filter(|&i| self.is_asserted(logic.atoms[i].owner)),
        );
        let rows = rows.iter().chain(atoms.iter().map(|&i| &logic.atoms[i].row)).cloned().collect();
        let mut region = Program {
            variables: variables.clone(),
            rows,
            objective: objective.clone(),
            ..Program::default()
        };
        if region.has_integers() {
            region.variables.iter_mut().for_each(|x| x.integer = false);
            if let Some(next) = self.examine(&region, &atoms, false)? {
                return Ok(next);
            }
            region.variables.clone_from(variables);
        }
        Ok(self.examine(&region, &atoms, true)?.expect("the exact program decides"))
    }

    /// `region` has a row for each of `atoms`, which is not strict.
    fn examine(
        &mut self,
        region: &Program,
        atoms: &[usize],
        is_exact: bool,
    ) -> Result<Option<Next>, Stop> {
        let (mut point, cases, ray) = match integer(region, self.effort)? {
            IntegerSolution::Infeasible { cases } => return Ok(Some(self.close(cases, atoms))),
            IntegerSolution::Optimal { point, cases } => (point, cases, None),
            IntegerSolution::Unbounded { point, ray } => (point, Vec::new(), Some(ray)),
        };
        let bug = |why| Unknown::new(format!("a bug: {why}"));
        let value = linear::feasible(region, &region.objective, &point).map_err(bug)?;
        let cost = self.signed(value.clone());
        if ray.is_none() && self.best.as_ref().is_some_and(|(best, _)| *best <= cost) {
            return Ok(Some(self.close(cases, atoms)));
        }
        let (all, n) = (&self.program.logic.atoms, region.variables.len());
        let step = ray.clone().unwrap_or_default().dense_numerators(n).unwrap_or_default();
        let truths = |point: &Vector| {
            let x = point.dense_numerators(n).unwrap_or_default();
            let lasts = |atom: &Atom| !Dot::of(&atom.row.terms, &step).is_negative();
            Vec::from_iter(
                all.iter().map(|atom| linear::holds(atom, &x, point.denominator()) && lasts(atom)),
            )
        };
        let mut holds = truths(&point);
        if is_exact && self.violated(|i, _| holds[i]).is_empty() && atoms.iter().any(|&i| !holds[i])
        {
            point = match self.interior(region.clone(), atoms)? {
                Ok(point) => point,
                Err(cases) => return Ok(Some(self.close(cases, atoms))),
            };
            if ray.is_none() && !region.objective.terms.is_empty() {
                let (mut face, Objective { terms, constant, .. }) =
                    (region.clone(), &region.objective);
                face.add_row("face", terms.clone(), Interval::exactly(value - constant));
                let Ok(on_face) = self.interior(face, atoms)? else {
                    return Ok(Some(self.approach(cost, cases, atoms)));
                };
                point = on_face;
            }
            holds = truths(&point);
        }
        let violated = self.violated(|i, _| holds[i]);
        match ray {
            _ if !violated.is_empty() => Ok(Some(Next::Split(violated))),
            _ if !is_exact => Ok(None),
            Some(ray) => Err(Stop::Answer(IntegerSolution::Unbounded { point, ray })),
            None if region.objective.terms.is_empty() => Err(Stop::feasible(point)),
            None => {
                self.best = Some((cost, point));
                Ok(Some(self.close(cases, atoms)))
            }
        }
    }

    /// A point of `region` that meets its strict atoms, or the cases which show that none does.
    fn interior(
        &self,
        mut region: Program,
        atoms: &[usize],
    ) -> Result<Result<Vector, Vec<Case>>, Unknown> {
        let margin = region.add_variable("margin", Interval::at_most(Rational::ONE));
        for (row, &i) in region.rows[self.program.rows.len()..].iter_mut().zip(atoms) {
            row.terms
                .extend(self.program.logic.atoms[i].strict.then_some((margin, -Rational::ONE)));
        }
        region.set_objective(Sense::Maximize, vec![(margin, Rational::ONE)]);
        let IntegerSolution::Optimal { point, cases } = plainly(&region, self.effort)? else {
            return Err(Unknown::new("a bug: the margin of a polyhedron has no maximum"));
        };
        let point = point.to_dense(margin + 1);
        if point[margin].is_positive() {
            return Ok(Ok(Vector::from_dense(&point[..margin])));
        }
        let empty =
            |case| if let Case::Bound(dual) = case { Case::Empty(dual.negated()) } else { case };
        Ok(Err(cases.into_iter().map(empty).collect()))
    }

    /// No point of the region attains its least `cost`, though a sibling's may.
    fn approach(&mut self, cost: Rational, cases: Vec<Case>, atoms: &[usize]) -> Next {
        let open = self.violated(|_, _| false);
        let mut next = if open.is_empty() { self.close(cases, atoms) } else { Next::Split(open) };
        if let Next::Close(proof) = &mut next {
            proof.needs.extend((0..self.chosen.len()).filter(|&c| self.chosen[c].is_some()));
            self.approached = self.approached.take().into_iter().chain([cost]).min();
        }
        next
    }

    fn close(&self, cases: Vec<Case>, atoms: &[usize]) -> Next {
        let (rows, all) = (self.program.rows.len(), self.program.logic.atoms.len());
        let number = |i: usize| match i.checked_sub(rows) {
            Some(k) => rows + atoms.get(k).map_or_else(|| all + k - atoms.len(), |&atom| atom),
            None => i,
        };
        Next::Close(self.leaves(cases.iter().map(|case| case.renumbered(|j| j, number)).collect()))
    }
}
