//! `export`: a proof for another checker, or a program for another solver.

use std::path::PathBuf;

use super::files;
use super::search::Subject;
use crate::cli::Exit;
use crate::formats::Format;
use crate::kernel::Verified;
use crate::kinds::lp::{Argument, Lp};
use crate::model::Diagnostic;
use crate::render::{export, program};

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert export models/lp/constructor.yaml --to coq -o Constructor.v
  boundcert export models/families/delsarte.yaml -p n=40 -p d=10 --to mps";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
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
}

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// The format of an LP or MPS file that is read, where it is in doubt
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

const ONLY_LP: &str = "this format is not supported for this kind of model, only for `lp`";

pub(super) fn run(Arguments { subject, to, format, output }: &Arguments) -> Exit {
    files::keep_apart(&subject.path, output.as_deref())?;
    let model = subject.load(*format)?;
    let deliver = |text: Result<String, String>| {
        let text = text.map_err(|cause| Diagnostic::new(cause).locate(&subject.path, ""))?;
        files::deliver(output.as_deref(), &text).map(|()| 0)
    };
    let proof = |write: fn(&Verified) -> Result<String, String>| {
        subject.show(&model, |verified, _| verified, |verified| deliver(write(verified)))
    };
    let lp = model.body::<Lp>().ok_or(ONLY_LP.to_owned());
    match to {
        Target::Coq => proof(export::coq),
        Target::Lean => proof(export::lean),
        Target::Python => proof(export::python),
        Target::Vipr => proof(vipr),
        Target::Lp => deliver(lp.map(|lp| program::lp(&lp.program))),
        Target::Mps => deliver(lp.map(|lp| program::mps(&lp.program))),
    }
}

fn vipr(verified: &Verified) -> Result<String, String> {
    let (lp, witness) = verified.parts::<Lp>().ok_or(ONLY_LP)?;
    match lp.evidence(witness).map_err(|rejection| rejection.to_string())?.main {
        Argument::Optimal { point, cases } => program::vipr(&lp.program, Some(&point), &cases),
        Argument::Bound { cases } => program::vipr(&lp.program, None, &cases),
        _ => {
            Err("this result is not supported: VIPR can state only an optimum or infeasibility"
                .into())
        }
    }
}
