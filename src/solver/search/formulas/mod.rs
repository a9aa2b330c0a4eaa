//! The search for a point or a tree of cases in a program with formulas.
//!
//! It splits the `or` with the fewest options left, among those that the current point violates,
//! so one with a single option propagates. A split is dropped if some option's proof does not use
//! that option, which both backjumps and trims the tree.

mod region;
mod tableau;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::rc::Rc;

use tableau::{Conflict, Tableau};

use super::IntegerSolution;
use crate::check::exact::{Rational, Vector, q};
use crate::check::formula::Atom;
use crate::check::program::Program;
use crate::check::rules::cases::Case;
use crate::check::rules::linear;
use crate::check::with_room;
use crate::solver::{Effort, Unknown};

const MAX_LEAVES: usize = 1_000_000;
/// The most choices whose options are tried before a split.
const MAX_WEIGHED: usize = 64;

/// A subtree: `cases`, and then the `children`.
struct Proof {
    cases: Vec<Case>,
    children: Vec<Rc<Proof>>,
    /// The choices above it whose options it relies on.
    needs: BTreeSet<usize>,
    leaves: usize,
}

/// What ends the whole search.
enum Stop {
    Answer(IntegerSolution),
    Unknown(Unknown),
}

impl From<Unknown> for Stop {
    fn from(why: Unknown) -> Self {
        Self::Unknown(why)
    }
}

/// What is to be done at a node.
enum Next {
    Close(Proof),
    /// Split one of these.
    Split(Vec<usize>),
}

struct Search<'p> {
    program: &'p Program,
    effort: &'p Effort,
    tableau: Option<Tableau>,
    /// For each option of each choice, the atoms that it owns.
    owned: Vec<Vec<Vec<usize>>>,
    chosen: Vec<Option<usize>>,
    /// The options that are known to be impossible here, and the order in which that was found.
    impossible: Vec<Vec<Option<Rc<Proof>>>>,
    trail: Vec<(usize, usize)>,
    /// How much each choice has served lately, and what the next service counts.
    activity: (Vec<f64>, f64),
    /// The best point so far, and the best value that points only approach. Less is better.
    best: Option<(Rational, Vector)>,
    approached: Option<Rational>,
    nodes: usize,
}

pub(crate) fn solve(program: &Program, effort: &Effort) -> Result<IntegerSolution, Unknown> {
    with_room(|| {
        let mut search = Search::new(program, effort);
        let atoms = program.logic.atoms.iter().enumerate();
        let outright =
            Vec::from_iter(atoms.filter(|(_, atom)| atom.owner.is_none()).map(|(i, _)| i));
        let proof = match search.assert(&outright).map_or_else(|| search.node(), Ok) {
            Ok(proof) => proof,
            Err(Stop::Answer(answer)) => return Ok(answer),
            Err(Stop::Unknown(why)) => return Err(why),
        };
        let (mut cases, mut waiting) = (Vec::new(), vec![&proof]);
        while let Some(proof) = waiting.pop() {
            cases.extend(proof.cases.iter().cloned());
            waiting.extend(proof.children.iter().rev());
        }
        let is_better = |cost: &Rational| search.best.as_ref().is_none_or(|(best, _)| cost < best);
        match (search.approached.clone().filter(is_better), &search.best) {
            (Some(cost), _) if program.has_integers() => Err(Unknown::new(format!(
                "no point is better than {}, but a strict comparison keeps all from attaining that",
                search.signed(cost)
            ))),
            (Some(cost), _) => Err(Unknown::new(format!(
                "the objective comes as near as one likes to {}, but a strict comparison keeps it away",
                search.signed(cost)
            ))),
            (None, Some((_, point))) => {
                Ok(IntegerSolution::Optimal { point: point.clone(), cases })
            }
            (None, None) => Ok(IntegerSolution::Infeasible { cases }),
        }
    })
}

impl<'p> Search<'p> {
    fn new(program: &'p Program, effort: &'p Effort) -> Self {
        let choices = &program.logic.choices;
        let mut owned =
            Vec::from_iter(choices.iter().map(|choice| vec![Vec::new(); choice.options]));
        for (i, atom) in program.logic.atoms.iter().enumerate() {
            atom.owner.inspect(|&(c, option)| owned[c][option].push(i));
        }
        Self {
            program,
            effort,
            tableau: Tableau::new(program),
            owned,
            chosen: vec![None; choices.len()],
            impossible: choices.iter().map(|choice| vec![None; choice.options]).collect(),
            trail: Vec::new(),
            activity: (vec![0.0; choices.len()], 1.0),
            best: None,
            approached: None,
            nodes: 0,
        }
    }

    fn is_asserted(&self, owner: Option<(usize, usize)>) -> bool {
        owner.is_none_or(|(c, option)| self.chosen[c] == Some(option))
    }

    /// The choices that may be split here, and that fail where the atoms hold as `holds` says.
    fn violated(&self, holds: impl Fn(usize, &Atom) -> bool) -> Vec<usize> {
        let (logic, options) = (&self.program.logic, self.program.logic.evaluate(holds).0);
        let is_open =
            |&c: &usize| self.chosen[c].is_none() && self.is_asserted(logic.choices[c].owner);
        (0..options.len()).filter(is_open).filter(|&c| !options[c].contains(&true)).collect()
    }

    /// A tree with no choice in it.
    fn leaves(&self, cases: Vec<Case>) -> Proof {
        let Program { rows, logic, .. } = self.program;
        let owner = |i: usize| logic.atoms.get(i.checked_sub(rows.len())?)?.owner;
        let needs = cases.iter().flat_map(Case::cited).filter_map(owner).map(|(c, _)| c).collect();
        Proof { leaves: cases.len().div_ceil(2), cases, children: Vec::new(), needs }
    }

    /// Puts `atoms` in force, and gives a proof if the tableau then has no point.
    fn assert(&mut self, atoms: &[usize]) -> Option<Rc<Proof>> {
        let tableau = self.tableau.as_mut()?;
        let outcome =
            atoms.iter().try_for_each(|&atom| tableau.assert(atom)).and_then(|()| tableau.check());
        let conflict: Conflict = outcome.err()?;
        Some(self.leaves(vec![Case::Empty(conflict.into_iter().collect())]).into())
    }

    /// Runs `inside` while `option` of `choice` is asserted, unless that is found to be impossible.
    fn within<T>(
        &mut self,
        (choice, option): (usize, usize),
        inside: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Rc<Proof>> {
        if let Some(proof) = &self.impossible[choice][option] {
            return Err(proof.clone());
        }
        let (mark, known) = (self.tableau.as_ref().map(Tableau::mark), self.trail.len());
        self.chosen[choice] = Some(option);
        let outcome =
            self.assert(&self.owned[choice][option].clone()).map_or_else(|| Ok(inside(self)), Err);
        self.chosen[choice] = None;
        self.tableau.iter_mut().zip(mark).for_each(|(tableau, mark)| tableau.undo(mark));
        self.trail.drain(known..).for_each(|(c, option)| self.impossible[c][option] = None);
        outcome.inspect_err(|proof| {
            self.impossible[choice][option] = Some(proof.clone());
            self.trail.push((choice, option));
        })
    }

    fn node(&mut self) -> Result<Rc<Proof>, Stop> {
        self.nodes += 1;
        self.effort.report(|| format!("{} cases", self.nodes))?;
        let candidates = match self.next()? {
            Next::Close(proof) => return Ok(proof.into()),
            Next::Split(candidates) => candidates,
        };
        let choice = self.narrowest(candidates);
        let (mut children, mut needs) = (Vec::new(), BTreeSet::new());
        for option in 0..self.owned[choice].len() {
            let child = self.within((choice, option), Self::node).unwrap_or_else(Ok)?;
            if !child.needs.contains(&choice) {
                return Ok(child);
            }
            needs.extend(child.needs.iter().copied().filter(|&c| c != choice));
            children.push(child);
        }
        needs.extend(self.program.logic.choices[choice].owner.map(|(c, _)| c));
        self.reward(needs.iter().copied().chain([choice]));
        let leaves = children.iter().map(|child| child.leaves).sum();
        if leaves > MAX_LEAVES {
            return Err(Unknown::new(format!(
                "a proof needs more than {MAX_LEAVES} cases, which is the limit"
            ))
            .into());
        }
        Ok(Proof { cases: vec![Case::Either(choice)], children, needs, leaves }.into())
    }

    fn reward(&mut self, choices: impl Iterator<Item = usize>) {
        let (scores, unit) = &mut self.activity;
        choices.for_each(|c| scores[c] += *unit);
        *unit *= 1.01;
        if *unit > 1e100 {
            scores.iter_mut().for_each(|score| *score /= *unit);
            *unit = 1.0;
        }
    }

    /// Without an objective, the tableau's own point shows what to split.
    fn next(&mut self) -> Result<Next, Stop> {
        let program = self.program;
        if let Some(tableau) = self.tableau.as_ref().filter(|_| program.objective.terms.is_empty())
        {
            let violated = self.violated(|atom, _| tableau.meets(atom));
            if !violated.is_empty() {
                return Ok(Next::Split(violated));
            }
            let sizes =
                std::iter::successors(Some(Rational::ONE), |epsilon| Some(epsilon * q(1, 2)));
            let mut points =
                sizes.take(8).map(|epsilon| Vector::from_dense(&tableau.point(&epsilon)));
            if let Some(point) =
                points.find(|point| linear::feasible(program, &program.objective, point).is_ok())
            {
                return Err(Stop::feasible(point));
            }
        }
        self.optimise()
    }

    /// The candidate with the fewest possible options, and then the most active.
    fn narrowest(&mut self, mut candidates: Vec<usize>) -> usize {
        candidates.sort_by(|a, b| self.activity.0[*b].total_cmp(&self.activity.0[*a]));
        let mut best = (usize::MAX, candidates[0]);
        for choice in candidates.into_iter().take(MAX_WEIGHED) {
            let options = 0..self.owned[choice].len();
            let possible = options.filter(|&option| self.within((choice, option), |_| ()).is_ok());
            let count = possible.take(best.0).count();
            best = if count < best.0 { (count, choice) } else { best };
            if best.0 == 0 {
                break;
            }
        }
        best.1
    }
}

impl Stop {
    /// For a constant objective.
    fn feasible(point: Vector) -> Self {
        Self::Answer(IntegerSolution::Optimal {
            point,
            cases: vec![Case::Bound(Vector::default())],
        })
    }
}
