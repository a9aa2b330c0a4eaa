//! A tree of cases, as a refutation for the outside checkers.
//!
//! Those know one thing to prove, that some facts contradict each other. So a bound becomes a
//! refutation of its negation, and rounding becomes a split, one side of which is refuted at once.
//! They number the facts from 1 as these become known on the way from the root, and this file
//! keeps the same count. They narrow the variables' bounds wherever the checker does, and in more
//! places, which only makes their sums stronger.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::System;
use super::statement::{Relation, is_turned, scaled};
use crate::check::exact::{Rational, Vector, lcm};
use crate::check::formula::Formula;
use crate::check::language::Comparison::{AtLeast, AtMost, Greater, Less};
use crate::check::program::{Program, Terms, collect_terms};
use crate::check::rules::cases::{Case, is_integral};
use crate::check::rules::facts::clause;

/// One node of a refutation, which is listed in preorder. Facts go by their numbers.
pub(crate) enum Step {
    /// These multiples add up to something false. A positive one goes with `≥`.
    Sum(Vector),
    /// Two subtrees follow: one knows `form ≤ at`, and one `form ≥ at + 1`.
    Split { form: Terms, at: Rational },
    /// A subtree follows for each option of this fact.
    Either { fact: usize, options: usize },
    /// Two subtrees follow: one knows the negation of this, and one knows it.
    Derive(Relation),
    /// One subtree follows, within the bounds that this sum leaves.
    Tighten(Vector),
    /// The newest fact and then these tighten the bounds, until one cannot be met.
    Propagate(Vec<usize>),
    /// Short for a split whose first subtree propagates, and whose second knows that some variable
    /// among `ones` is 1 or some among `zeros` is 0.
    Clause { ones: Vec<usize>, zeros: Vec<usize>, hints: Vec<usize> },
}

impl Step {
    pub(crate) fn propagates(&self) -> bool {
        matches!(self, Self::Clause { .. } | Self::Propagate(_))
    }
}

/// A fact, and the multiple of it that is wanted.
type Multiple = (usize, Rational);

/// What a formula asserts directly.
#[derive(Clone, Copy)]
enum Part<'a> {
    /// With its bound as it is written, if the checker has rounded that.
    Atom(usize, Option<&'a Rational>),
    Choice(usize),
}

/// What remains to do at a node once its current subtree is done.
enum Next {
    /// The option of a choice.
    Option(usize, usize),
    /// The second subtree of a split.
    High,
    /// The second subtree of a derivation, which returns to this goal.
    Derived(Option<Goal>),
}

/// What the leaves that have a bound refute.
#[derive(Clone)]
struct Goal {
    /// The form is to be shown large, if this is 1, and small if it is −1.
    sign: Rational,
    form: Terms,
    constant: Rational,
    /// It bounds `−sign × form` from below.
    denial: Multiple,
}

struct Walk<'a> {
    system: &'a System<'a>,
    program: &'a Program,
    steps: Vec<Step>,
    /// How many facts are known.
    count: usize,
    /// What each option of each choice asserts.
    options: Vec<Vec<Vec<Part<'a>>>>,
    /// The rows that some node uses, by the checker's numbers.
    cited: HashSet<usize>,
    /// The fact that each atom and each choice was, when it was last asserted.
    atoms: Vec<Multiple>,
    choices: Vec<usize>,
    /// The facts for the rows that the nodes above have put in force.
    in_force: Vec<usize>,
    /// The unfinished nodes, each with the count of facts and of rows in force at it.
    above: Vec<(Next, usize, usize)>,
    goal: Option<Goal>,
}

impl System<'_> {
    /// Refutes `program` and the negation of `claim`. The program is the system's own, perhaps with
    /// one more formula, and the checker has accepted `cases` as a proof of that.
    pub(super) fn refute(
        &self,
        program: &Program,
        claim: Option<&Relation>,
        cases: &[Case],
    ) -> Vec<Step> {
        let mut walk = Walk {
            system: self,
            program,
            steps: Vec::new(),
            count: self.relations.len(),
            options: Vec::new(),
            cited: cases.iter().flat_map(cited).collect(),
            atoms: Vec::new(),
            choices: vec![0; program.logic.choices.len()],
            in_force: Vec::new(),
            above: Vec::new(),
            goal: None,
        };
        let mut outright = Vec::new();
        for (_, formula) in &program.logic.formulas {
            walk.read(formula, &mut outright);
        }
        walk.number(&outright);
        claim.into_iter().for_each(|claim| walk.deny(claim));
        walk.round_atoms(&outright);
        cases.iter().for_each(|case| walk.step(case));
        walk.steps
    }
}

fn cited(case: &Case) -> Vec<usize> {
    match case {
        Case::Bound(sum) | Case::Empty(sum) | Case::Tighten(sum) => {
            sum.numerators().iter().map(|(i, _)| *i).collect()
        }
        Case::Clause { hints, .. } => hints.clone(),
        _ => Vec::new(),
    }
}

impl<'a> Walk<'a> {
    /// Adds to `parts` what `formula` asserts. It meets atoms and choices in the checker's order.
    fn read(&mut self, formula: &'a Formula, parts: &mut Vec<Part<'a>>) {
        match formula {
            Formula::Above(_, bound, strict) => {
                let is_rounded = *strict && !self.program.logic.atoms[self.atoms.len()].strict;
                parts.push(Part::Atom(self.atoms.len(), is_rounded.then_some(bound)));
                self.atoms.push((0, Rational::ZERO));
            }
            Formula::Join(true, inner) => inner.iter().for_each(|part| self.read(part, parts)),
            Formula::Join(false, inner) => {
                let choice = self.options.len();
                parts.push(Part::Choice(choice));
                self.options.push(Vec::new());
                for option in inner {
                    let mut owned = Vec::new();
                    self.read(option, &mut owned);
                    self.options[choice].push(owned);
                }
            }
        }
    }

    /// The number of a fact that has just become known.
    fn fresh(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    fn number(&mut self, parts: &[Part]) {
        for &part in parts {
            let fact = self.fresh();
            match part {
                Part::Choice(choice) => self.choices[choice] = fact,
                Part::Atom(atom, _) => {
                    let is_turned = is_turned(&self.program.logic.atoms[atom].row.terms);
                    self.atoms[atom] = (fact, if is_turned { -1 } else { 1 }.into());
                }
            }
        }
    }

    /// From a multiple that says that the integer `form` exceeds `at`, the fact `form ≥ at + 1`.
    fn round(&mut self, exceeds: Multiple, form: Terms, at: Rational) -> usize {
        let fact = self.fresh();
        let sum = [exceeds, (fact, -Rational::ONE)].into_iter().collect();
        self.steps.extend([Step::Split { form, at }, Step::Sum(sum)]);
        fact
    }

    fn round_atoms(&mut self, parts: &[Part]) {
        let Program { rows, logic, .. } = self.program;
        for &part in parts {
            if let Part::Atom(atom, Some(bound)) = part
                && self.cited.contains(&(rows.len() + atom))
            {
                let (terms, (fact, sign)) =
                    (&logic.atoms[atom].row.terms, self.atoms[atom].clone());
                let scale = terms.iter().fold(BigInt::one(), |all, (_, a)| lcm(&all, &a.denom()));
                let scale = Rational::from(scale);
                let (form, at) = (scaled(terms, &scale), (bound * &scale).floor());
                self.atoms[atom] = (self.round((fact, sign * &scale), form, at), scale.recip());
            }
        }
    }

    /// Makes the negation of `claim`, which is the next fact, the goal.
    fn deny(&mut self, claim: &Relation) {
        let sign =
            Rational::from(if matches!(claim.comparison, AtLeast | Greater) { 1 } else { -1 });
        let (form, mut denial) = (claim.form(), (self.fresh(), -&sign));
        if is_integral(self.program, &form) {
            let bound = (&claim.constant - &claim.bound) * &sign;
            let is_strict = matches!(claim.comparison, Less | Greater);
            let at = if is_strict { bound.ceil() - Rational::ONE } else { bound.floor() };
            denial = (self.round(denial, scaled(&form, &-&sign), at), Rational::ONE);
        }
        self.goal = Some(Goal { sign, form, constant: claim.constant.clone(), denial });
    }

    /// The facts for the lower and the upper end of the checker's row `i`, each with the multiple
    /// of it that is that row.
    fn row(&self, i: usize) -> Option<([usize; 2], Rational)> {
        let Some(i) = i.checked_sub(self.program.rows.len()) else {
            return Some((self.system.ends[i]?, Rational::ONE));
        };
        Some(match self.atoms.get(i) {
            Some((fact, factor)) => ([*fact; 2], factor.clone()),
            None => ([self.in_force[i - self.atoms.len()]; 2], Rational::ONE),
        })
    }

    /// The checker's `multipliers`, on facts. Those of a large program are long, and stay whole.
    fn sum(&self, multipliers: &Vector) -> Vector {
        let (mut same, mut rescaled) = (Vec::new(), Vec::new());
        for (i, y) in multipliers.numerators() {
            let (ends, factor) = self.row(*i).expect("a checked multiplier has a bound to use");
            let fact = ends[usize::from(y.is_negative())];
            match factor == Rational::ONE {
                true => same.push((fact, y.clone())),
                false => rescaled.push((
                    fact,
                    Rational::new(y.clone(), multipliers.denominator().clone()) * factor,
                )),
            }
        }
        Vector::new(same, multipliers.denominator().clone()).plus(&rescaled.into_iter().collect())
    }

    fn goal(&self) -> Goal {
        self.goal.clone().expect("a checked refutation has no bound")
    }

    fn put_in_force(&mut self) {
        let fact = self.fresh();
        self.in_force.push(fact);
    }

    fn defer(&mut self, next: Next) {
        self.above.push((next, self.count, self.in_force.len()));
    }

    fn step(&mut self, case: &Case) {
        match case {
            Case::Split { form, at } => {
                self.steps.push(Step::Split { form: collect_terms(form.clone()), at: at.clone() });
                self.defer(Next::High);
                self.put_in_force();
            }
            &Case::Either(choice) => {
                let (fact, options) = (self.choices[choice], self.options[choice].len());
                self.steps.push(Step::Either { fact, options });
                self.defer(Next::Option(choice, 0));
                self.ascend();
            }
            Case::Derive { form, least } => {
                let form = collect_terms(form.clone());
                self.steps.push(match is_integral(self.program, &form) {
                    true => Step::Split { form: form.clone(), at: least.ceil() - Rational::ONE },
                    false => Step::Derive(Relation::new(&form, AtLeast, least)),
                });
                let outer = self.goal.take();
                self.defer(Next::Derived(outer));
                let (sign, denial) = (Rational::ONE, (self.fresh(), -Rational::ONE));
                self.goal = Some(Goal { sign, form, constant: Rational::ZERO, denial });
            }
            Case::Clause { literals, hints } => self.learn(literals, hints),
            Case::Tighten(multipliers) => self.steps.push(Step::Tighten(self.sum(multipliers))),
            Case::Cutoff(value) => {
                let Goal { sign, form, constant, denial } = self.goal();
                let how = if sign.is_positive() { AtMost } else { AtLeast };
                self.steps.push(Step::Derive(Relation::new(&form, how, &(value - constant))));
                self.put_in_force();
                self.steps.push(Step::Sum([denial, (self.count, sign)].into_iter().collect()));
            }
            Case::Bound(dual) => {
                let Goal { sign, denial, .. } = self.goal.as_ref().expect("a bound has a goal");
                let dual = if sign.is_positive() { dual.clone() } else { dual.clone().negated() };
                let sum = self.sum(&dual).plus(&[denial.clone()].into_iter().collect());
                self.steps.push(Step::Sum(sum));
                self.ascend();
            }
            Case::Empty(farkas) => {
                let crossed = self.program.rows.iter().position(|row| row.bounds.is_empty());
                let both = |i| Vector::new([1, -1].map(|y| (i, BigInt::from(y))), BigInt::one());
                self.steps.push(Step::Sum(self.sum(crossed.map(both).as_ref().unwrap_or(farkas))));
                self.ascend();
            }
        }
    }

    fn learn(&mut self, literals: &[(usize, bool)], hints: &[usize]) {
        let sides = |([lower, upper], _): ([usize; 2], _)| {
            [Some(lower), (lower != upper).then_some(upper)].into_iter().flatten()
        };
        let hints = hints.iter().filter_map(|&i| self.row(i)).flat_map(sides).collect();
        let row = clause(String::new(), literals);
        if row.terms.len() == literals.len() {
            let with = |value| literals.iter().filter(|x| x.1 == value).map(|x| x.0).collect();
            self.steps.push(Step::Clause { ones: with(true), zeros: with(false), hints });
        } else {
            let at = row.bounds.lower.unwrap_or_default() - Rational::ONE;
            self.steps.extend([Step::Split { form: row.terms, at }, Step::Propagate(hints)]);
        }
        self.put_in_force();
    }

    /// Goes on to the next subtree, if there is one.
    fn ascend(&mut self) {
        while let Some((next, count, in_force)) = self.above.pop() {
            self.count = count;
            self.in_force.truncate(in_force);
            match next {
                Next::Option(choice, option) => {
                    let Some(parts) = self.options[choice].get(option).cloned() else { continue };
                    self.defer(Next::Option(choice, option + 1));
                    self.number(&parts);
                    self.round_atoms(&parts);
                }
                Next::High => self.put_in_force(),
                Next::Derived(goal) => {
                    self.goal = goal;
                    self.put_in_force();
                }
            }
            return;
        }
    }
}
