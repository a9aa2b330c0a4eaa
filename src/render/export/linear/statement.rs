//! Comparisons of linear forms, joined by and and or, as the exports state them.

use crate::check::exact::Rational;
use crate::check::formula::Formula;
use crate::check::language::Comparison::{self, *};
use crate::check::program::{Objective, Terms, collect_terms};

/// `terms + constant + tilt` compared with `bound`.
#[derive(Clone)]
pub(crate) struct Relation {
    pub(crate) terms: Terms,
    pub(crate) constant: Rational,
    /// Whether the terms and the constant are the objective, and are written as that.
    pub(crate) is_objective: bool,
    /// One more term.
    pub(crate) tilt: Option<(usize, Rational)>,
    pub(crate) comparison: Comparison,
    pub(crate) bound: Rational,
}

#[derive(Clone)]
pub(crate) enum Statement {
    Compare(Relation),
    /// All of the parts hold if the flag is set, and else any of them.
    Join(bool, Vec<Statement>),
}

impl Relation {
    pub(super) fn new(terms: &Terms, comparison: Comparison, bound: &Rational) -> Self {
        let (terms, constant, bound) = (terms.clone(), Rational::ZERO, bound.clone());
        Self { terms, constant, is_objective: false, tilt: None, comparison, bound }
    }

    pub(super) fn objective(objective: &Objective, how: Comparison, bound: &Rational) -> Self {
        let constant = objective.constant.clone();
        Self { constant, is_objective: true, ..Self::new(&objective.terms, how, bound) }
    }

    /// Its terms with the tilt.
    pub(crate) fn form(&self) -> Terms {
        collect_terms(self.terms.iter().chain(&self.tilt).cloned().collect())
    }
}

/// Whether a formula's comparison of `terms` is written the other way round, so that it does not
/// start with a minus sign.
pub(super) fn is_turned(terms: &Terms) -> bool {
    terms.first().is_some_and(|(_, a)| a.is_negative())
}

pub(super) fn scaled(terms: &Terms, factor: &Rational) -> Terms {
    terms.iter().map(|(j, a)| (*j, a * factor)).collect()
}

impl From<Relation> for Statement {
    fn from(relation: Relation) -> Self {
        Self::Compare(relation)
    }
}

impl From<&Formula> for Statement {
    fn from(formula: &Formula) -> Self {
        match formula {
            Formula::Above(terms, bound, strict) => {
                let how = if *strict { Greater } else { AtLeast };
                Self::Compare(match is_turned(terms) {
                    true => Relation::new(&scaled(terms, &-Rational::ONE), how.reversed(), &-bound),
                    false => Relation::new(terms, how, bound),
                })
            }
            Formula::Join(all, parts) => Self::Join(*all, parts.iter().map(Self::from).collect()),
        }
    }
}

impl Statement {
    /// It has no equation.
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Compare(relation) => {
                let comparison = match relation.comparison {
                    Less => AtLeast,
                    AtMost => Greater,
                    AtLeast => Less,
                    Greater => AtMost,
                    Equal | Unequal => unreachable!("a claim is made of inequalities"),
                };
                Self::Compare(Relation { comparison, ..relation })
            }
            Self::Join(all, parts) => {
                Self::Join(!all, parts.into_iter().map(Self::negated).collect())
            }
        }
    }
}
