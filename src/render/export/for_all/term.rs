//! The formulas of a program for every n, as family.v has them.

use crate::check::algebra::{Affine, N};
use crate::check::exact::Rational;
use crate::check::language::{Comparison, Name};

/// Each loop of a program has a symbol of its own.
#[derive(Clone)]
pub(super) struct Loop {
    pub(super) name: Name,
    pub(super) symbol: usize,
    pub(super) ends: [Affine; 2],
}

#[derive(Clone)]
pub(super) enum Test {
    /// Both sides have whole coefficients.
    Compare(Affine, Comparison, Affine),
    /// Both hold if the flag is set, and else one of them.
    Join(bool, Box<[Test; 2]>),
    Not(Box<Test>),
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone)]
pub(super) enum Term {
    Number(Rational),
    Symbol(usize),
    /// The number of a family of variables, and the indices.
    Unknown(usize, Vec<Affine>),
    Binary(Operation, Box<[Term; 2]>),
    Negated(Box<Term>),
    Power(Box<Term>, Affine),
    Sum(Loop, Box<Term>),
    If(Test, Box<[Term; 2]>),
}

/// The members of a family: one for each value of the loops at which the guard holds.
#[derive(Clone, Default)]
pub(super) struct Members {
    pub(super) loops: Vec<Loop>,
    pub(super) guard: Option<Test>,
    pub(super) indices: Vec<Affine>,
}

/// A value for n and for some loops.
pub(super) type Values = Vec<(usize, Rational)>;

pub(super) fn symbol(symbol: usize) -> Affine {
    Affine::unit(symbol, Rational::ONE)
}

pub(super) fn constant(number: impl Into<Rational>) -> Affine {
    Affine::unit(0, number.into())
}

pub(super) fn value(affine: &Affine, at: &Values) -> Rational {
    at.iter().fold(affine.get(0), |sum, (symbol, value)| sum + affine.get(*symbol) * value)
}

impl Test {
    pub(super) fn all(tests: impl IntoIterator<Item = Self>) -> Option<Self> {
        tests.into_iter().reduce(|a, b| Self::Join(true, Box::new([a, b])))
    }

    pub(super) fn size(&self) -> usize {
        match self {
            Self::Compare(..) => 1,
            Self::Join(_, parts) => parts.iter().map(Self::size).sum(),
            Self::Not(inner) => 1 + inner.size(),
        }
    }

    fn holds(&self, at: &Values) -> bool {
        match self {
            Self::Compare(a, how, b) => how.holds(value(a, at).cmp(&value(b, at))),
            Self::Join(true, parts) => parts.iter().all(|part| part.holds(at)),
            Self::Join(false, parts) => parts.iter().any(|part| part.holds(at)),
            Self::Not(inner) => !inner.holds(at),
        }
    }
}

impl Loop {
    /// `at`, with each value of this loop.
    fn values(&self, at: &Values) -> impl Iterator<Item = Values> + use<> {
        let ([low, high], symbol) = (self.ends.each_ref().map(|end| value(end, at)), self.symbol);
        let (values, at) =
            (std::iter::successors(Some(low), |j| Some(j + Rational::ONE)), at.clone());
        values.take_while(move |j| *j <= high).map(move |j| [&at[..], &[(symbol, j)]].concat())
    }
}

impl Term {
    pub(super) const ZERO: Self = Self::Number(Rational::ZERO);

    pub(super) fn with(self, operation: Operation, other: Self) -> Self {
        Self::Binary(operation, Box::new([self, other]))
    }

    pub(super) fn total(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().reduce(|sum, term| sum.with(Operation::Add, term)).unwrap_or(Self::ZERO)
    }

    /// Coq reads a minus sign before a numeral as part of it.
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Number(number) => Self::Number(-number),
            other => Self::Negated(Box::new(other)),
        }
    }

    /// It where the guard holds, and else 0.
    pub(super) fn guarded(self, guard: Option<Test>) -> Self {
        match guard {
            Some(test) => Self::If(test, Box::new([self, Self::ZERO])),
            None => self,
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Binary(_, parts) | Self::If(_, parts) => &parts[..],
            Self::Negated(a) | Self::Power(a, _) | Self::Sum(_, a) => std::slice::from_ref(a),
            Self::Number(_) | Self::Symbol(_) | Self::Unknown(..) => &[],
        }
    }

    pub(super) fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub(super) fn has_unknown(&self) -> bool {
        matches!(self, Self::Unknown(..)) || self.parts().iter().any(Self::has_unknown)
    }

    /// Whether an unknown is left once its sums and conditions are written out.
    pub(super) fn has_unknown_at(&self, at: &Values) -> bool {
        match self {
            Self::Unknown(..) => true,
            Self::Sum(over, body) => over.values(at).any(|at| body.has_unknown_at(&at)),
            Self::If(test, parts) => parts[usize::from(!test.holds(at))].has_unknown_at(at),
            _ => self.parts().iter().any(|part| part.has_unknown_at(at)),
        }
    }

    /// It, if it is written as a linear function of n and the indices.
    pub(super) fn affine(&self) -> Option<Affine> {
        let scaled = |a: Affine, factor: Rational| Affine::default().plus(&factor, &a);
        let number = |a: &Affine| (a.0.len() <= N).then(|| a.get(0));
        Some(match self {
            Self::Number(number) => constant(number.clone()),
            Self::Symbol(s) => symbol(*s),
            Self::Negated(a) => scaled(a.affine()?, -Rational::ONE),
            Self::Power(base, exponent) => {
                let (base, count) = (number(&base.affine()?)?, number(exponent)?.to_i64()?);
                let count = (0..=64).contains(&count).then_some(count)?;
                constant((0..count).fold(Rational::ONE, |power, _| power * &base))
            }
            Self::Binary(operation, parts) => {
                let (a, b) = (parts[0].affine()?, parts[1].affine()?);
                match (operation, number(&a), number(&b)) {
                    (Operation::Add, ..) => a.plus(&Rational::ONE, &b),
                    (Operation::Subtract, ..) => a.minus(&b),
                    (Operation::Multiply, Some(factor), _) => scaled(b, factor),
                    (Operation::Multiply, _, Some(factor)) => scaled(a, factor),
                    (Operation::Divide, _, Some(by)) if !by.is_zero() => scaled(a, by.recip()),
                    _ => return None,
                }
            }
            Self::Unknown(..) | Self::Sum(..) | Self::If(..) => return None,
        })
    }
}

impl Members {
    /// The sum of `body` over them.
    pub(super) fn sum(self, body: Term) -> Term {
        self.loops
            .into_iter()
            .rfold(body.guarded(self.guard), |body, over| Term::Sum(over, Box::new(body)))
    }

    /// Each of them at this n.
    pub(super) fn each(&self, n: i64) -> impl Iterator<Item = Values> {
        let all = self.loops.iter().fold(vec![vec![(N, n.into())]], |all, over| {
            all.iter().flat_map(|at| over.values(at)).collect()
        });
        all.into_iter().filter(|at| self.guard.iter().all(|guard| guard.holds(at)))
    }
}
