//! From a tree of cases to derivations.
//!
//! Each split becomes two assumptions, each leaf one sum of rows, and each pair of finished subtrees an
//! unsplitting. A learnt clause is a split of its own form, whose lower side is empty.

use super::lines::{Lines, Sum, vector};
use crate::check::exact::Rational;
use crate::check::program::{Objective, Sense, Terms, collect_terms};
use crate::check::rules::cases::{Case, is_integral};
use crate::check::rules::facts::clause;

/// A step's number, and the bound that it states for the goal or `None` if it is absurd.
type Step = (usize, Option<Rational>);

/// A node whose subtrees are being written.
enum Above {
    /// The first subtree of a split: its form, where it is split, and the line that assumes it.
    First(Terms, Rational, usize),
    /// The second: the last step of the first, and the lines of both assumptions.
    Second(Step, [usize; 2]),
    Derivation(Rational),
}

struct Writer<'w, 'a> {
    lines: &'w mut Lines<'a>,
    /// The program's objective, and then the forms that are being derived.
    goals: Vec<Objective>,
    above: Vec<(Above, [usize; 2])>,
}

/// Writes the steps for a tree that the checker accepts as proving `bound`. The listed point has the
/// `value`. Neither counts the objective's constant.
pub(super) fn derive(
    lines: &mut Lines,
    cases: &[Case],
    bound: Option<&Rational>,
    value: Option<&Rational>,
) -> Result<(), String> {
    let objective = lines.program.objective.clone();
    let mut writer = Writer { lines, goals: vec![objective.clone()], above: Vec::new() };
    for case in cases {
        let mark = writer.lines.mark();
        match case {
            Case::Split { form, at } => {
                let terms = collect_terms(form.clone());
                let line = writer.assume(terms.clone(), 1, at.clone());
                writer.above.push((Above::First(terms, at.clone(), line), mark));
            }
            Case::Either(_) => unreachable!("a program with formulas is refused"),
            Case::Derive { form, least } => {
                writer
                    .goals
                    .push(Objective { terms: collect_terms(form.clone()), ..Objective::default() });
                writer.above.push((Above::Derivation(least.clone()), mark));
            }
            Case::Clause { literals, hints } => writer.learn(literals, hints),
            Case::Tighten(y) => drop(writer.lines.tighten(y)),
            Case::Cutoff(cutoff) => {
                let cutoff = cutoff - &objective.constant;
                if value != Some(&cutoff) || writer.goals.len() > 1 {
                    return Err("this proof is not supported: VIPR has a cutoff only at the value of its point".into());
                }
                let side = usize::from(objective.sense == Sense::Minimize);
                let line = writer.lines.step(&format!("{} {cutoff}  OBJ", ['G', 'L'][side]), "sol");
                writer.lines.enforce(line, objective.terms.clone(), side, cutoff);
            }
            Case::Bound(dual) => {
                let Objective { terms, sense, .. } = writer.goal();
                let sum = writer.lines.sum(terms, *sense == Sense::Maximize, dual);
                let reason = writer.lines.reason(&sum);
                let leaf = writer.conclude(Some(sum.total), &reason);
                writer.ascend(leaf, bound);
            }
            Case::Empty(farkas) => {
                let sum = Some(writer.lines.sum(&[], false, farkas))
                    .filter(|sum| sum.total.is_positive());
                let sum = sum
                    .or_else(|| writer.lines.crossed())
                    .expect("the checker has found it absurd");
                let leaf = writer.absurd(&sum);
                writer.ascend(leaf, bound);
            }
        }
    }
    Ok(())
}

impl Writer<'_, '_> {
    fn goal(&self) -> &Objective {
        &self.goals[self.goals.len() - 1]
    }

    /// A step that bounds the goal.
    fn conclude(&mut self, bound: Option<Rational>, reason: &str) -> Step {
        let form = || if self.goals.len() == 1 { "OBJ".into() } else { vector(&self.goal().terms) };
        let row = match (&bound, self.goal().sense) {
            (None, _) => "G 1  0".into(),
            (Some(bound), Sense::Minimize) => format!("G {bound}  {}", form()),
            (Some(bound), Sense::Maximize) => format!("L {bound}  {}", form()),
        };
        (self.lines.step(&row, reason), bound)
    }

    fn absurd(&mut self, sum: &Sum) -> Step {
        let reason = self.lines.reason(sum);
        self.conclude(None, &reason)
    }

    fn assume(&mut self, terms: Terms, side: usize, end: Rational) -> usize {
        let line =
            self.lines.step(&format!("{} {end}  {}", ['G', 'L'][side], vector(&terms)), "asm");
        self.lines.enforce(line, terms, side, end);
        line
    }

    /// The line that gives the goal just the `bound`, which `step` implies once it is rounded.
    fn restate(&mut self, step: Step, bound: Option<&Rational>) -> usize {
        let rule = if is_integral(self.lines.program, &self.goal().terms) { "rnd" } else { "lin" };
        match step.1.as_ref() == bound {
            true => step.0,
            false => self.conclude(bound.cloned(), &format!("{rule} 1  {} 1", step.0)).0,
        }
    }

    /// Goes from the last step of a subtree to the next subtree, or to the `bound` of the whole tree.
    fn ascend(&mut self, mut done: Step, bound: Option<&Rational>) {
        while let Some((node, mark)) = self.above.pop() {
            self.lines.retract(mark);
            match node {
                Above::First(terms, at, down) => {
                    let up = self.assume(terms, 0, at + Rational::ONE);
                    return self.above.push((Above::Second(done, [down, up]), mark));
                }
                Above::Second(first, [down, up]) => {
                    let bounds = first.1.into_iter().chain(done.1);
                    let weaker = if self.goal().sense == Sense::Minimize {
                        bounds.min()
                    } else {
                        bounds.max()
                    };
                    done =
                        self.conclude(weaker, &format!("uns {} {down}  {} {up}", first.0, done.0));
                }
                Above::Derivation(least) => {
                    let line = self.restate(done, Some(&least));
                    let form = self.goals.pop().expect("a derivation has a goal");
                    return self.lines.enforce(line, form.terms, 0, least);
                }
            }
        }
        self.restate(done, bound);
    }

    fn learn(&mut self, literals: &[(usize, bool)], hints: &[usize]) {
        let (row, mark) = (clause(String::new(), literals), self.lines.mark());
        let least = row.bounds.lower.unwrap_or_default();
        let down = self.assume(row.terms.clone(), 1, &least - Rational::ONE);
        let sums = Vec::from_iter([mark[0]].iter().chain(hints).flat_map(|i| self.lines.sides(*i)));
        let conflict =
            sums.iter().map(|y| self.lines.tighten(y)).find(|sum| sum.total.is_positive());
        let (absurd, _) = self.absurd(&conflict.expect("the checker has found a conflict"));
        self.lines.retract(mark);
        let stated = format!("G {least}  {}", vector(&row.terms));
        let up = self.lines.step(&stated, "asm");
        let line = self.lines.step(&stated, &format!("uns {absurd} {down}  {up} {up}"));
        self.lines.enforce(line, row.terms, 0, least);
    }
}
