//! The formats that a proof or a program can be written in, and which writer serves each.

use super::{Paper, export, latex, markdown, program};
use crate::check::exact::Rational;
use crate::check::kinds::for_all::ForAll;
use crate::check::kinds::lp::{Argument, Lp};
use crate::check::language::Diagnostic;
use crate::check::{Model, Verified};
use crate::kinds::lp::formulas::NO_FORMULAS;

/// How a proof is written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Markup {
    /// Markdown, with formulas in Unicode
    #[value(alias = "md")]
    Markdown,
    /// A whole document, for pdfLaTeX
    #[value(alias = "tex")]
    Latex,
    /// A theorem and its proof, for \input into a paper
    Fragment,
}

/// How a proof is written for another checker, or a program for another solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Export {
    /// A proof for Coq, with its standard library alone
    #[value(alias = "rocq")]
    Coq,
    /// A proof for Lean 4, without Mathlib
    Lean,
    /// A script that checks the certificate with Python's `fractions`
    Python,
    /// A VIPR 1.0 certificate
    Vipr,
    /// The program in CPLEX LP format
    Lp,
    /// The program in free MPS format
    Mps,
    /// Questions for an SMT solver such as z3, in SMT-LIB
    #[value(alias = "smt2")]
    Smtlib,
}

const ONLY_LP: &str = "this format is not supported for this kind of model, only for `lp`";

impl Markup {
    pub(crate) fn write(self, paper: &Paper) -> String {
        match self {
            Self::Markdown => markdown::paper(paper),
            Self::Latex => latex::paper(paper),
            Self::Fragment => latex::fragment(paper),
        }
    }
}

impl Export {
    /// The program alone, which needs no proof. SMT-LIB also asks whether `value` is its optimum.
    pub(crate) fn program(
        self,
        model: &Model,
        value: Option<Rational>,
    ) -> Result<String, Diagnostic> {
        let lp = model.body::<Lp>().ok_or_else(|| Diagnostic::new(ONLY_LP))?;
        match self {
            _ if lp.parameter.is_some() => Err(Diagnostic::new(
                "a model with `vary` is not supported: it is no single program",
            )),
            Self::Smtlib => Ok(program::smtlib(lp, value)),
            _ if !lp.program.logic.is_empty() => Err(Diagnostic::new(NO_FORMULAS)),
            Self::Mps => Ok(notes('*', model, lp) + &program::mps(&lp.program)),
            _ => Ok(notes('\\', model, lp) + &program::lp(&lp.program)),
        }
    }
}

impl Verified<'_> {
    /// The theorem and its proof, as text for a paper. Its labels are made from the model's digest.
    pub fn explain(&self, markup: Markup) -> String {
        let label = self.model().digest().trim_start_matches("sha256:")[..8].to_owned();
        let mut paper = Paper::of(self, "Theorem");
        paper.label = label;
        markup.write(&paper)
    }

    /// The text of a file for another program. It fails if the format cannot state the result.
    pub fn export(&self, to: Export) -> Result<String, Diagnostic> {
        if let Some((all, witness)) = self.parts::<ForAll>() {
            let exported = match to {
                Export::Coq => export::for_all(self, all, witness),
                _ => Err(Diagnostic::new("this format is not supported for `for_all`; `coq` is")),
            };
            let one = format!("`-p {}=…` exports one instance", all.range.parameter);
            return exported.map_err(|error| error.help(one));
        }
        match to {
            Export::Coq => export::coq(self),
            Export::Lean => export::lean(self),
            Export::Python => export::python(self),
            Export::Vipr => vipr(self),
            Export::Lp | Export::Mps | Export::Smtlib => {
                return to.program(self.model(), self.number("value"));
            }
        }
        .map_err(Diagnostic::new)
    }
}

fn vipr(verified: &Verified) -> Result<String, String> {
    let (lp, witness) = verified.parts::<Lp>().ok_or(ONLY_LP)?;
    lp.require_plain()?;
    let text = match lp.evidence(witness).map_err(|rejection| rejection.to_string())?.main {
        Argument::Optimal { point, cases } => program::vipr(&lp.program, Some(&point), &cases),
        Argument::Partial { point, cases } if !cases.is_empty() => {
            program::vipr(&lp.program, point.as_ref(), &cases)
        }
        Argument::Bound { cases } if lp.parameter.is_none() => {
            program::vipr(&lp.program, None, &cases)
        }
        _ => {
            Err("this result is not supported: VIPR can state only a bound or infeasibility".into())
        }
    };
    Ok(notes('%', verified.model(), lp) + &text?)
}

/// Comment lines on what the program alone does not show.
fn notes(mark: char, model: &Model, lp: &Lp) -> String {
    let params = model
        .header()
        .params
        .iter()
        .map(|(name, value)| format!("{} = {value}", name.escape_default()));
    let omissions = [
        (lp.relaxed, "This is the relaxation: integrality is dropped."),
        (!lp.claims.is_empty(), "The model's claims are not included."),
    ];
    let omissions =
        omissions.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned());
    omissions.chain(params).map(|note| format!("{mark} {note}\n")).collect()
}
