//! The witness of an `lp` certificate, by names, and the same thing by indices.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Lp;
use super::curve::Curve;
use crate::check::exact::{Rational, Vector};
use crate::check::program::Program;
use crate::check::rules::cases::Case;
use crate::check::{Named, Names, Reason, Rejection, require};

/// Which fields are present says what is proved; see [`Argument`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Witness {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) primal: Option<Vector<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) dual: Option<Vector<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) farkas: Option<Vector<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ray: Option<Vector<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cases: Option<Vec<NamedCase>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) curve: Option<Curve<String>>,
    /// Whether `primal` and `cases` need not meet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) partial: bool,
    /// A counterexample under a claim's name, or a proof under the name of each of its parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) claims: Option<Named<Witness>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum NamedCase {
    Split {
        form: Named<Rational>,
        at: Rational,
    },
    /// With the name of a choice.
    Either(String),
    Derive {
        form: Named<Rational>,
        least: Rational,
    },
    /// One of the variables under `ones` is 1, or one of those under `zeros` is 0.
    Clause {
        ones: Vec<String>,
        zeros: Vec<String>,
        hints: Vec<String>,
    },
    Tighten(Vector<String>),
    Cutoff(Rational),
    /// Rows are called `row NAME`, `atom NAME`, and `fact N` or `split N` for the N-th that the
    /// nodes above have put in force.
    Bound(Vector<String>),
    Empty(Vector<String>),
}

/// A point, a tree of cases, or both. A program without integers needs a tree of one leaf,
/// which a certificate stores as `dual` or `farkas`.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Optimal {
        point: Vector,
        cases: Vec<Case>,
    },
    /// Proves infeasibility, or a part of a claim.
    Bound {
        cases: Vec<Case>,
    },
    Unbounded {
        point: Vector,
        ray: Vector,
    },
    /// Proves feasibility, or refutes a claim.
    Point {
        point: Vector,
    },
    Curve(Curve<usize>),
    /// What a search had at its limit. Without any cases there is no bound.
    Partial {
        point: Option<Vector>,
        cases: Vec<Case>,
    },
}

/// A [`Witness`] by indices.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub(crate) main: Argument,
    pub(crate) claims: Named<Argument>,
}

pub(crate) struct Index<'m> {
    variables: Names<'m>,
    rows: Names<'m>,
    atoms: Names<'m>,
    choices: Names<'m>,
    program: &'m Program,
}

impl Lp {
    /// Resolves the names in `witness`. It checks nothing else.
    pub(crate) fn evidence(&self, witness: &Witness) -> Result<Evidence, Rejection> {
        let index = Index::new(&self.program);
        let formulas = self.claims.iter().filter(|claim| claim.formula.is_some());
        let formulas: HashMap<_, _> = formulas.map(|claim| (&claim.name, claim)).collect();
        let claim = |(name, part): &(String, Witness)| {
            require!(part.claims.is_none(), Malformed, "claim `{name}` has claims of its own");
            let denial = formulas.get(name).and_then(|claim| claim.denial(&self.program));
            Ok((
                name.clone(),
                denial.as_ref().map(Index::new).as_ref().unwrap_or(&index).argument(part)?,
            ))
        };
        let claims = witness.claims.iter().flat_map(|claims| claims.iter()).map(claim);
        Ok(Evidence { main: index.argument(witness)?, claims: claims.collect::<Result<_, _>>()? })
    }
}

impl<'m> Index<'m> {
    pub(crate) fn new(program: &'m Program) -> Self {
        Self {
            variables: Names::new("variable", program.variables.iter().map(|v| &v.name)),
            rows: Names::new("row", program.rows.iter().map(|row| &row.name)),
            atoms: Names::new("atom", program.logic.atoms.iter().map(|atom| &atom.row.name)),
            choices: Names::new("`or`", program.logic.choices.iter().map(|choice| &choice.name)),
            program,
        }
    }

    fn argument(&self, witness: &Witness) -> Result<Argument, Rejection> {
        let malformed =
            || Rejection::new(Reason::Malformed, "the fields of the witness do not go together");
        let cases = match (&witness.dual, &witness.farkas, &witness.cases) {
            (None, None, None) => None,
            (Some(dual), None, None) => Some(vec![Case::Bound(self.rows.vector(dual)?)]),
            (None, Some(farkas), None) => Some(vec![Case::Empty(self.rows.vector(farkas)?)]),
            (None, None, Some(cases)) => {
                Some(cases.iter().map(|c| self.case(c)).collect::<Result<_, _>>()?)
            }
            _ => return Err(malformed()),
        };
        let point =
            witness.primal.as_ref().map(|point| self.variables.vector(point)).transpose()?;
        Ok(match (point, cases, &witness.ray, &witness.curve) {
            (point, cases, None, None) if witness.partial => {
                Argument::Partial { point, cases: cases.unwrap_or_default() }
            }
            _ if witness.partial => return Err(malformed()),
            (Some(point), Some(cases), None, None) => Argument::Optimal { point, cases },
            (None, Some(cases), None, None) => Argument::Bound { cases },
            (Some(point), None, Some(ray), None) => {
                Argument::Unbounded { point, ray: self.variables.vector(ray)? }
            }
            (Some(point), None, None, None) => Argument::Point { point },
            (None, None, None, Some(curve)) => {
                Argument::Curve(curve.rekey(|x| self.variables.vector(x), |y| self.rows.vector(y))?)
            }
            _ => return Err(malformed()),
        })
    }

    pub(crate) fn case(&self, case: &NamedCase) -> Result<Case, Rejection> {
        let (rows, atoms) = (self.program.rows.len(), self.program.logic.atoms.len());
        let index = |key: &String| match key
            .split_once(' ')
            .map(|(what, name)| (what, name, name.parse::<u32>()))
        {
            Some(("row", name, _)) => self.rows.index(name),
            Some(("atom", name, _)) => Ok(rows + self.atoms.index(name)?),
            Some(("fact" | "split", _, Ok(depth @ 1..))) => Ok(rows + atoms + depth as usize - 1),
            _ => {
                Err(Rejection::new(Reason::UnknownName, format!("`{key}` is no row, atom or fact")))
            }
        };
        let terms = |form: &Named<Rational>| -> Result<_, Rejection> {
            form.iter().map(|(name, a)| Ok((self.variables.index(name)?, a.clone()))).collect()
        };
        Ok(match case {
            NamedCase::Split { form, at } => Case::Split { form: terms(form)?, at: at.clone() },
            NamedCase::Derive { form, least } => {
                Case::Derive { form: terms(form)?, least: least.clone() }
            }
            NamedCase::Clause { ones, zeros, hints } => {
                let literals =
                    ones.iter().map(|x| (x, true)).chain(zeros.iter().map(|x| (x, false)));
                let literals = literals.map(|(x, value)| Ok((self.variables.index(x)?, value)));
                Case::Clause {
                    literals: literals.collect::<Result<_, Rejection>>()?,
                    hints: hints.iter().map(index).collect::<Result<_, _>>()?,
                }
            }
            NamedCase::Tighten(multipliers) => Case::Tighten(multipliers.try_rekey(index)?),
            NamedCase::Cutoff(value) => Case::Cutoff(value.clone()),
            NamedCase::Either(name) => Case::Either(self.choices.index(name)?),
            NamedCase::Bound(dual) => Case::Bound(dual.try_rekey(index)?),
            NamedCase::Empty(farkas) => Case::Empty(farkas.try_rekey(index)?),
        })
    }
}
