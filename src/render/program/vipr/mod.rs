//! A program and the proof of its bound as a VIPR 1.0 certificate.

mod lines;
mod tree;

use self::lines::{Lines, vector};
use super::names::{Names, Syntax};
use crate::check::exact::{Rational, Vector};
use crate::check::program::{Program, Sense, collect_terms};
use crate::check::rules::cases::{self, Case};
use crate::check::rules::linear;

/// The certificate that `cases` bound the objective of `program` or show it infeasible, and that
/// `point` is feasible. It fails if the checker rejects either.
pub(crate) fn vipr(
    program: &Program,
    point: Option<&Vector>,
    cases: &[Case],
) -> Result<String, String> {
    let objective = &program.objective;
    let bound = cases::bound(program, objective, cases).map_err(|why| why.to_string())?;
    let value = point.map(|point| linear::feasible(program, objective, point));
    let value = value.transpose().map_err(|why| why.to_string())?;
    let [bound, value] = [bound, value].map(|end| end.map(|end| end - &objective.constant));

    let (_, variables) = Names::of(Syntax::Words, program.variables.iter().map(|x| &*x.name));
    let (mut proof, bounds) = Lines::new(program, &variables);
    let model = std::mem::take(&mut proof.lines);
    tree::derive(&mut proof, cases, bound.as_ref(), value.as_ref())?;

    let shown =
        |end: &Option<Rational>, or: &str| end.as_ref().map_or(or.into(), Rational::to_string);
    let (sense, lower, upper) = match objective.sense {
        Sense::Minimize => ("min", shown(&bound, "-inf"), shown(&value, "inf")),
        Sense::Maximize => ("max", shown(&value, "-inf"), shown(&bound, "inf")),
    };
    let integers = program.variables.iter().enumerate().filter(|(_, x)| x.integer);
    let integers: Vec<_> = integers.map(|(j, _)| j.to_string()).collect();
    let point = point.map(|x| collect_terms(x.iter().map(|(j, x)| (*j, x)).collect()));
    let mut lines = Vec::new();
    if !objective.constant.is_zero() {
        lines.push(format!(
            "% VIPR has no constant term: add {} to the objective.",
            objective.constant
        ));
    }
    lines.extend(["VER 1.0".into(), format!("VAR {}", variables.len())]);
    lines.extend(variables);
    lines.push(format!("INT {}", integers.len()));
    lines.extend(integers);
    lines.extend([format!("OBJ {sense}"), vector(&objective.terms)]);
    lines.push(format!("CON {} {bounds}", model.len()));
    lines.extend(model);
    lines.push(bound.map_or("RTP infeas".into(), |_| format!("RTP range {lower} {upper}")));
    lines.push(format!("SOL {}", point.iter().len()));
    lines.extend(point.map(|point| format!("best {}", vector(&point))));
    lines.push(format!("DER {}", proof.lines.len()));
    lines.extend(proof.lines);
    Ok(lines.join("\n") + "\n")
}
