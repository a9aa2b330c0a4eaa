//! The tree of an expression.

use std::cmp::Ordering;
use std::sync::Arc;

use super::name::Name;
use crate::check::exact::Rational;
use crate::check::language::Place;

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) place: Place,
    pub(crate) form: Form,
}

impl Expr {
    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self.form, Form::Name(_))
    }

    /// Whether this is a chain of comparisons with more than a name between two of them.
    pub(crate) fn has_compound_middle(&self) -> bool {
        let compound = |(_, side): &(_, Self)| matches!(side.form, Form::Chain(..));
        matches!(&self.form, Form::Compare(_, rest) if rest[..rest.len() - 1].iter().any(compound))
    }
}

#[derive(Debug)]
pub(crate) enum Form {
    /// With the name that `2e1` or `2e-1` could also be read as holding.
    Number(Rational, Option<Name>),
    Word(Arc<str>),
    Name(Name),
    /// Of a definition or a position.
    Call(Name, Vec<Expr>),
    Builtin(&'static str, Vec<Expr>),
    /// Its clauses are all `Let`.
    Let(Vec<Clause>, Box<Expr>),
    Index(Box<Expr>, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, applied from the left. A long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    If(Box<[Expr; 3]>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    /// `body for … where …`, which stands for several items of a list, set or call.
    Each(Box<Expr>, Vec<Clause>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Union,
    Intersect,
    Without,
    Range,
    Add,
    Subtract,
    Multiply,
    /// A factor written hard against a divisor or an exponent, as in `1/2x`.
    Abut,
    Divide,
    Quotient,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Order(Comparison),
    /// `=>`, which is ≥.
    Arrow,
    In,
    NotIn,
    Subset,
}

impl Relation {
    pub(super) fn is_membership(self) -> bool {
        matches!(self, Self::In | Self::NotIn)
    }

    pub(crate) fn comparison(self) -> Option<Comparison> {
        match self {
            Self::Order(comparison) => Some(comparison),
            Self::Arrow => Some(Comparison::AtLeast),
            Self::In | Self::NotIn | Self::Subset => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    /// Whether it holds between two things that are ordered so.
    pub(crate) fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
        }
    }

    /// The same statement with its sides swapped.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::AtLeast => "≥",
            Self::Greater => ">",
        }
    }
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Pattern, Expr),
    Let(Pattern, Expr),
    Where(Expr),
}

#[derive(Debug)]
pub(crate) enum Pattern {
    Name(Name),
    Tuple(Place, Vec<Pattern>),
}

/// A name for one thing, or for many: `x`, or `x[i, j] for i in 1..n, j in 1..i where …`.
#[derive(Debug)]
pub(crate) struct Family {
    pub(super) place: Place,
    pub(crate) name: Name,
    pub(crate) indices: Vec<Expr>,
    pub(crate) clauses: Vec<Clause>,
}
