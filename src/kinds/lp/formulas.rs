//! Formulas, and proofs by their cases, in words.

use super::Lp;
use crate::check::exact::Rational;
use crate::check::formula::{Atom, Formula};
use crate::check::program::{Interval, Program, Terms};
use crate::check::rules::cases::Case;
use crate::present::{self, Document, Text, list, math, name, symbol, text};

/// The most terms and parts of a formula that a paper shows, and the most nodes of a tree.
const SHOWN: (u64, usize) = (60, 24);

pub(crate) const NO_FORMULAS: &str = "this format is not supported for a model with formulas; `coq`, `lean`, `python` and `smtlib` are";

fn comparison(program: &Program, terms: &Terms, bound: &Rational, strict: bool) -> Text {
    let turned = terms.first().is_some_and(|(_, a)| a.is_negative());
    let signed = |a: &Rational| if turned { -a } else { a.clone() };
    let named = terms.iter().map(|(j, a)| (signed(a), &program.variables[*j].name));
    let sign = [[" ≥ ", " > "], [" ≤ ", " < "]][usize::from(turned)][usize::from(strict)];
    text![present::linear(named, &Rational::ZERO), math(sign), signed(bound)]
}

pub(super) fn whole(program: &Program, formula: &Formula) -> Text {
    match formula {
        Formula::Above(terms, bound, strict) => comparison(program, terms, bound, *strict),
        Formula::Join(all, parts) => {
            let part = |part: &Formula| match part {
                Formula::Join(..) => text!["(", whole(program, part), ")"],
                _ => whole(program, part),
            };
            let word = if *all { " and " } else { " or " };
            parts
                .iter()
                .map(part)
                .reduce(|a, b| text![a, word, b])
                .unwrap_or(all.to_string().into())
        }
    }
}

/// A row that is a formula. That of a variable for a maximum is written as its definition.
pub(super) fn stated(
    program: &Program,
    label: &str,
    formula: &Formula,
    write: fn(&Program, &Formula) -> Text,
) -> Text {
    let t = label
        .starts_with("max#")
        .then(|| program.variables.iter().position(|x| x.name == label))
        .flatten();
    let (Some(t), Formula::Join(true, parts)) = (t, formula) else {
        return text![name(label), ": ", write(program, formula)];
    };
    let argument = |part: &Formula| {
        let Formula::Above(terms, bound, _) = part else { return None };
        let others =
            terms.iter().filter(|(j, _)| *j != t).map(|(j, a)| (-a, &program.variables[*j].name));
        terms.contains(&(t, Rational::ONE)).then(|| present::linear(others, bound))
    };
    let arguments =
        parts.iter().filter_map(argument).reduce(|all, next| text![all, math(", "), next]);
    text![symbol(label), math(" = max("), arguments.unwrap_or_default(), math(")")]
}

pub(super) fn brief(program: &Program, formula: &Formula) -> Text {
    match formula.extent().0 <= SHOWN.0 {
        true => whole(program, formula),
        false => "the formula that the model gives".into(),
    }
}

pub(crate) fn leaves(cases: &[Case]) -> usize {
    cases.iter().filter(|case| matches!(case, Case::Bound(_) | Case::Empty(_))).count()
}

/// The proof by `cases` about a program that has formulas.
pub(super) fn by_cases(program: &Program, cases: &[Case], proof: &mut Document) {
    let is_plain = |case: &Case| matches!(case, Case::Either(_) | Case::Bound(_) | Case::Empty(_));
    let atom = |Atom { row, strict, .. }: &Atom| {
        comparison(program, &row.terms, &row.bounds.lower.clone().unwrap_or_default(), *strict)
    };
    let is_turned = |atom: &Atom| atom.row.terms.first().is_some_and(|(_, a)| a.is_negative());
    let end = |is_empty| if is_empty { "a contradiction" } else { "the bound" };
    if cases.len() > SHOWN.1 || !cases.iter().all(is_plain) {
        proof.paragraph(text![
            "The certificate goes through the options of each “or” that it needs",
            if cases.iter().all(is_plain) { "" } else { ", and splits the ranges of integers" },
            ". This gives ",
            leaves(cases),
            " cases. In each, multiples of the comparisons that hold there add up to ",
            if cases.iter().any(|case| matches!(case, Case::Bound(_))) {
                "the bound or to "
            } else {
                ""
            },
            "a contradiction."
        ]);
        return;
    }
    // The options that lead to the next node.
    let (mut path, mut lines) = (Vec::<(usize, usize)>::new(), Vec::new());
    let mut is_new = false;
    for case in cases {
        if let Some(&option) = path.last().filter(|_| is_new) {
            let number = Vec::from_iter(path.iter().map(|(_, k)| (k + 1).to_string())).join(".");
            let (atoms, choices) = (program.logic.atoms.iter(), program.logic.choices.iter());
            let owned = atoms.filter(|atom| atom.owner == Some(option)).map(atom);
            let inner = choices
                .filter(|choice| choice.owner == Some(option))
                .map(|choice| name(&choice.name));
            lines.push(text![format!("Case {number}: "), list(owned.chain(inner)), "."]);
        }
        is_new = true;
        let line = lines.pop().map_or(text![], |line| text![line, " "]);
        match case {
            Case::Either(c) if program.logic.choices[*c].options > 0 => {
                let choice = &program.logic.choices[*c];
                lines.push(text![
                    line,
                    "Go through the ",
                    choice.options,
                    " options of ",
                    name(&choice.name),
                    "."
                ]);
                path.push((*c, 0));
                continue;
            }
            Case::Bound(multipliers) | Case::Empty(multipliers) => {
                let term = |(&i, y): (&usize, Rational)| match program.rows.get(i) {
                    Some(row) => text![y, math(" × "), name(&row.name)],
                    None => {
                        let used = &program.logic.atoms[i - program.rows.len()];
                        text![
                            if is_turned(used) { -y } else { y },
                            math(" × ("),
                            atom(used),
                            math(")")
                        ]
                    }
                };
                let is_bounded = program.variables.iter().any(|x| x.bounds != Interval::FREE);
                let terms = multipliers
                    .iter()
                    .map(term)
                    .chain(is_bounded.then(|| "the bounds of the variables".into()));
                lines.push(text![
                    line,
                    "Then ",
                    list(terms),
                    " add up to ",
                    end(matches!(case, Case::Empty(_))),
                    "."
                ]);
            }
            _ => lines.push(text![line, "This is false."]),
        }
        while let Some((c, option)) = path.pop() {
            if option + 1 < program.logic.choices[c].options {
                path.push((c, option + 1));
                break;
            }
        }
    }
    proof.list(lines);
}

impl Lp {
    pub(crate) fn require_plain(&self) -> Result<(), String> {
        if self.supplied.as_ref().is_some_and(|supplied| supplied.is_one_sided()) {
            return Err(
                "this format is not supported for a witness with only one of its parts".into()
            );
        }
        match self.program.logic.is_empty()
            && self.claims.iter().all(|claim| claim.formula.is_none())
        {
            true => Ok(()),
            false => Err(NO_FORMULAS.into()),
        }
    }
}
