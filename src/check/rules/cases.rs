//! The case-split rule, for programs with integer variables or formulas.

use std::borrow::Cow;

use super::facts::{Facts, Mark};
use crate::check::exact::{Rational, Vector};
use crate::check::formula::{Atom, Logic, Owner};
use crate::check::program::{Interval, Objective, Program, Row, Sense, Terms, collect_terms};
use crate::check::{Rejection, require};

/// One node of a tree of cases. The tree is listed in preorder.
///
/// A node may use the program's rows; numbered after them, those of its atoms that are asserted
/// there; and after all atoms, the rows that the nodes above it have put in force, outermost first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    /// Two subtrees follow: the first assumes `form ≤ at`, the second `form ≥ at + 1`.
    Split { form: Terms, at: Rational },
    /// A subtree follows for each option of this choice, and asserts what that option owns.
    Either(usize),
    /// Two subtrees follow: the first has `form` as its objective and proves `form ≥ least`, and
    /// the second has that row in force.
    Derive { form: Terms, least: Rational },
    /// One subtree follows, with the row in force that one of these 0/1 variables has the value
    /// beside it. See [`Facts::learn`].
    Clause { literals: Vec<(usize, bool)>, hints: Vec<usize> },
    /// One subtree follows, within the bounds that this sum of rows leaves. See [`Facts::tighten`].
    Tighten(Vector),
    /// One subtree follows, and assumes that the objective is at least as good as this.
    Cutoff(Rational),
    /// Multipliers that bound the objective in this case.
    Bound(Vector),
    /// Multipliers that show this case to be empty.
    Empty(Vector),
}

/// A node whose subtrees are not all done.
enum Above {
    Choice(usize),
    /// The first subtree of a split, and what the second will assume.
    Split(Row),
    /// The first subtree of a derivation, and the bound that it is to prove.
    Derivation(Rational),
}

/// An objective, and the weakest bound that a leaf has proved for it so far.
struct Goal<'a> {
    objective: Cow<'a, Objective>,
    weakest: Option<Rational>,
}

impl Goal<'_> {
    fn record(&mut self, bound: Rational) {
        let is_lower = self.objective.sense == Sense::Minimize;
        if self.weakest.as_ref().is_none_or(|weakest| (bound < *weakest) == is_lower) {
            self.weakest = Some(bound);
        }
    }

    /// The bound of all leaves, rounded if the objective's form is integral.
    fn proved(&self, program: &Program) -> Option<Rational> {
        let Objective { sense, terms, constant } = &*self.objective;
        self.weakest.as_ref().map(|bound| match (is_integral(program, terms), sense) {
            (false, _) => bound.clone(),
            (true, Sense::Minimize) => (bound - constant).ceil() + constant,
            (true, Sense::Maximize) => (bound - constant).floor() + constant,
        })
    }
}

/// The state of the checker on its way through a tree.
struct Walk<'a> {
    program: &'a Program,
    facts: Facts<'a>,
    /// The option that each choice is at.
    chosen: Vec<Option<usize>>,
    /// The unfinished nodes, each with what was known at it.
    above: Vec<(Above, Mark)>,
    goal: Goal<'a>,
    /// The goals that derivations have interrupted.
    waiting: Vec<Goal<'a>>,
}

/// The bound that `cases` proves for `objective` at every feasible point of `program`, or `None`
/// if it proves that there is no such point.
///
/// Soundness, by induction on the tree: a subtree bounds its objective at every feasible point that
/// meets what is known at its root. A form with integer coefficients on integer variables has an
/// integer value, which is at most the integer `at` or at least `at + 1`; and where a choice is
/// asserted, one of its options holds. So the weakest bound of the subtrees holds for their parent.
/// A derived row holds by its first subtree, and a point beyond a cutoff has the cutoff as its
/// bound. A sum that takes a positive multiple of a strict atom is strict. If the objective's form
/// is integral, its bound is rounded.
pub(crate) fn bound(
    program: &Program,
    objective: &Objective,
    cases: &[Case],
) -> Result<Option<Rational>, Rejection> {
    let Logic { atoms, choices, .. } = &program.logic;
    let mut walk = Walk {
        program,
        facts: Facts::new(program, atoms.iter().map(|atom| atom.row.clone()).collect()),
        chosen: vec![None; choices.len()],
        above: Vec::new(),
        goal: Goal { objective: Cow::Borrowed(objective), weakest: None },
        waiting: Vec::new(),
    };
    let mut closed = false;
    for (number, case) in (1..).zip(cases) {
        require!(!closed, TreeShape, "case {number} comes after the tree is complete");
        closed = walk.step(case).map_err(|rejection| match cases.len() {
            1 => rejection,
            _ => rejection.within(format_args!("case {number}")),
        })?;
    }
    require!(closed, TreeShape, "the tree of cases ends with a case still open");
    Ok(walk.goal.proved(program))
}

impl Walk<'_> {
    /// Checks one node, and says whether it completes the tree.
    fn step(&mut self, case: &Case) -> Result<bool, Rejection> {
        let (program, mark) = (self.program, self.facts.mark());
        match case {
            Case::Split { form, at } => {
                let integral = is_integral(program, form) && at.is_integer();
                require!(integral, SplitNotInteger, "it splits on no integer");
                let row = self.row(collect_terms(form.clone()), Interval::at_most(at.clone()));
                let second = Row { bounds: Interval::at_least(at + Rational::ONE), ..row.clone() };
                self.above.push((Above::Split(second), mark));
                self.facts.assume(row);
            }
            &Case::Either(c) => {
                let choice = program.logic.choices.get(c);
                let is_open = choice.is_some_and(|choice| self.is_asserted(choice.owner));
                require!(is_open && self.chosen[c].is_none(), NotAsserted, "no such `or` is open");
                if program.logic.choices[c].options == 0 {
                    return self.ascend();
                }
                self.chosen[c] = Some(0);
                self.above.push((Above::Choice(c), mark));
            }
            Case::Derive { form, least } => {
                let form = Objective { terms: collect_terms(form.clone()), ..Objective::default() };
                let goal = Goal { objective: Cow::Owned(form), weakest: None };
                self.waiting.push(std::mem::replace(&mut self.goal, goal));
                self.above.push((Above::Derivation(least.clone()), mark));
            }
            Case::Clause { literals, hints } => {
                self.cites(hints.iter())?;
                self.facts.learn(self.name(), literals, hints)?;
            }
            Case::Tighten(multipliers) => {
                self.cites(multipliers.numerators().iter().map(|(i, _)| i))?;
                self.facts.tighten(multipliers)?;
            }
            Case::Cutoff(value) => {
                let Objective { sense, terms, constant } = &*self.goal.objective;
                let bounds = match sense {
                    Sense::Minimize => Interval::at_most(value - constant),
                    Sense::Maximize => Interval::at_least(value - constant),
                };
                self.facts.assume(self.row(terms.clone(), bounds));
                self.goal.record(value.clone());
            }
            Case::Bound(dual) => {
                self.cites(dual.numerators().iter().map(|(i, _)| i))?;
                let bound = self.facts.bound(&self.goal.objective, dual)?;
                self.goal.record(bound);
                return self.ascend();
            }
            Case::Empty(farkas) => {
                let is_strict = self.cites(farkas.numerators().iter().map(|(i, _)| i))?;
                if !(is_strict && self.facts.bound(&Objective::default(), farkas)?.is_zero()) {
                    self.facts.contradiction(farkas)?;
                }
                return self.ascend();
            }
        }
        Ok(false)
    }

    /// Goes from a leaf to the next subtree, and says whether there is none.
    fn ascend(&mut self) -> Result<bool, Rejection> {
        while let Some((node, mark)) = self.above.pop() {
            self.facts.retract(mark);
            match node {
                Above::Choice(c) => {
                    let options = self.program.logic.choices[c].options;
                    self.chosen[c] = self.chosen[c].map(|k| k + 1).filter(|&k| k < options);
                    if self.chosen[c].is_none() {
                        continue;
                    }
                    self.above.push((node, mark));
                }
                Above::Split(second) => self.facts.assume(second),
                Above::Derivation(least) => {
                    let outer = self.waiting.pop().expect("a derivation has interrupted a goal");
                    let goal = std::mem::replace(&mut self.goal, outer);
                    if let Some(proved) = goal.proved(self.program) {
                        let short = "the derived row claims the bound";
                        require!(proved >= least, NotDerived, "{short} {least}, but has {proved}");
                    }
                    let terms = goal.objective.into_owned().terms;
                    self.facts.assume(self.row(terms, Interval::at_least(least)));
                }
            }
            return Ok(false);
        }
        Ok(true)
    }

    fn is_asserted(&self, owner: Owner) -> bool {
        owner.is_none_or(|(c, option)| self.chosen[c] == Some(option))
    }

    /// Checks that the atoms among `rows` are asserted, and says whether any is strict.
    fn cites<'i>(&self, rows: impl Iterator<Item = &'i usize>) -> Result<bool, Rejection> {
        let Program { rows: own, logic, .. } = self.program;
        let mut is_strict = false;
        for Atom { row, strict, owner } in
            rows.filter_map(|i| logic.atoms.get(i.checked_sub(own.len())?))
        {
            require!(self.is_asserted(*owner), NotAsserted, "it cannot use `{}`", row.name);
            is_strict |= strict;
        }
        Ok(is_strict)
    }

    /// The name of the next row that is put in force.
    fn name(&self) -> String {
        format!("fact {}", self.facts.rows.len() - self.program.logic.atoms.len() + 1)
    }

    fn row(&self, terms: Terms, bounds: Interval) -> Row {
        Row { name: self.name(), terms, bounds }
    }
}

/// Checks that `program` has no feasible point.
pub(crate) fn refute(program: &Program, cases: &[Case]) -> Result<(), Rejection> {
    let bound = bound(program, &program.objective, cases)?;
    require!(bound.is_none(), Gap, "the witness has a bound, and no point that attains it");
    Ok(())
}

/// Whether `form` is an integer at every feasible point.
pub(crate) fn is_integral(program: &Program, form: &[(usize, Rational)]) -> bool {
    let integer = |j: usize| program.variables.get(j).is_some_and(|variable| variable.integer);
    form.iter().all(|(j, a)| integer(*j) && a.is_integer())
}
