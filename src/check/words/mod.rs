//! Results in words, for people. Their keys are for certificates, JSON and `expect`.
//!
//! A bound is never said as an equality: its sign comes from the side that the checker gave it.

mod decimal;
mod glossary;

use rustc_hash::FxHashMap;

use super::exact::Rational;
use super::{Conclusion, Named, Side};
pub(crate) use decimal::{decimal, is_long};
use glossary::Term;

/// The significant digits of a decimal beside a result.
const DIGITS: usize = 10;
/// The results that together bound the length of a game.
const LENGTH: [&str; 5] = ["value", "per_width", "per_height", "constant_first", "constant_second"];

/// One result, in the parts that a sentence or a table needs.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) key: String,
    /// What the result is of, and the case that it is for.
    pub(crate) subject: [String; 2],
    /// `≤` or `≥` for a bound.
    pub(crate) sign: Option<&'static str>,
    /// A number, a formula, a word, `yes` or `no`.
    pub(crate) value: String,
    /// `≈ 1.541468254`, for a long fraction.
    pub(crate) near: Option<String>,
    /// What is said of a result that is no number.
    sentence: Option<String>,
}

impl Finding {
    /// `moves ≤ 9 if the constructor starts`. If `brief`, a value that would fill a line is cut.
    pub(crate) fn phrase(&self, brief: bool) -> String {
        let [noun, case] = &self.subject;
        if let Some(sentence) = &self.sentence {
            return format!("{sentence}{case}");
        }
        let value = match self.value.chars().count() {
            length if brief && length > 60 => {
                format!("{}… [{length} characters]", String::from_iter(self.value.chars().take(20)))
            }
            _ => self.value.clone(),
        };
        let near = self.near.as_ref().map_or(String::new(), |near| format!(" ({near})"));
        // Under `for_all`, a value may be a relation, with its own sign.
        match value.starts_with(['<', '>', '≤', '≥', '≠']) {
            true => format!("{noun} {value}{case}"),
            false => format!("{noun} {} {value}{near}{case}", self.sign.unwrap_or("=")),
        }
    }
}

/// `>=` as `≥`, and so on.
pub(crate) fn signs(formula: &str) -> String {
    formula.replace(">=", "≥").replace("<=", "≤").replace("!=", "≠").replace(" / ", "/")
}

impl Conclusion {
    /// Each result in words, for a model of this `kind`.
    pub(crate) fn findings(&self, kind: &str) -> Vec<Finding> {
        let stated = index(&self.bounds).chain(index(&self.instance_bounds));
        let (stated, one_sided): (FxHashMap<_, _>, FxHashMap<_, _>) =
            (stated.collect(), index(&self.one_sided).collect());
        let parameter = self.instance_parameter(kind);
        let finding = |(key, value): &(String, String)| {
            let instance = parameter.zip(without_index(key));
            let name = instance.map_or(&**key, |(_, (name, _))| name);
            let at = instance.map(|(parameter, (_, at))| format!(" for {parameter} = {at}"));
            let sides = [&stated, &one_sided].map(|sides| sides.get(&**key).copied());
            let mut finding = Finding { key: key.clone(), ..said(kind, name, value, sides) };
            finding.subject[1] += &at.unwrap_or_default();
            finding
        };
        self.results.iter().map(finding).collect()
    }

    /// The findings without those that others imply, and with the parts of a length put together.
    pub(crate) fn headlines(&self, kind: &str) -> Vec<Finding> {
        let (mut findings, has) =
            (self.findings(kind), |key: &str| self.results.get(key).is_some());
        findings.retain(|Finding { key, value, .. }| {
            let is_optimal =
                value == "optimal" && (has("value") || has("curve") || key != "status");
            !is_optimal && !end_of(key).is_some_and(|(name, _)| kind != "lp" && has(name))
        });
        if let Some(length) = self.length(&findings) {
            findings.retain(|finding| !LENGTH.contains(&&*finding.key));
            findings.splice(..0, length);
        }
        findings
    }

    /// The parameter of `for_all`, if the results are listed for each of its values.
    fn instance_parameter(&self, kind: &str) -> Option<&str> {
        let range = self.results.get("for_all")?;
        let is_known = |name| glossary::term(kind, end_of(name).map_or(name, |end| end.0), None);
        self.results.iter().find_map(|(key, _)| is_known(without_index(key)?.0))?;
        range.split(|c: char| !c.is_alphanumeric() && c != '_').next()
    }

    /// `moves ≤ 9/16 M + 5/4` whoever starts, and then the better bound for one of the players.
    fn length(&self, findings: &[Finding]) -> Option<Vec<Finding>> {
        let find = |key: &str| findings.iter().find(|finding| finding.key == key);
        let number = |key| self.results.get(key)?.parse::<Rational>().ok();
        let (slope, sign) = (number("value")?, find("value")?.sign?);
        let mut terms = match number("per_width").zip(number("per_height")) {
            Some((width, height)) => vec![(slope, " m n"), (width, " m"), (height, " n")],
            None => vec![(slope, " M")],
        };
        let constant = |key| Some((number(key)?, find(key)?));
        let mut constants = [constant("constant_first")?, constant("constant_second")?];
        constants.sort_by(|a, b| if sign == "≤" { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) });
        let [(weaker, _), (stronger, starter)] = constants;
        let mut cases = vec![("value", weaker.clone(), "")];
        cases.extend((stronger != weaker).then_some(("starter", stronger, &*starter.subject[1])));
        let bound = |(key, constant, case): (&str, Rational, &str)| {
            terms.push((constant, ""));
            let near = terms.iter().any(|(number, _)| is_long(number));
            let near = near.then(|| format!("≈ {}", sum(&terms, |x| decimal(x, DIGITS).0)));
            let (subject, value) =
                (["moves".into(), case.into()], sum(&terms, Rational::to_string));
            terms.pop();
            Finding { key: key.into(), subject, sign: Some(sign), value, near, sentence: None }
        };
        Some(cases.into_iter().map(bound).collect())
    }
}

fn index(sides: &Named<Side>) -> impl Iterator<Item = (&str, Side)> {
    sides.iter().map(|(key, side)| (&**key, *side))
}

/// `value` and `3`, of `value[3]`.
fn without_index(key: &str) -> Option<(&str, &str)> {
    key.strip_suffix(']')?.rsplit_once('[')
}

/// The result that `key` is an end of, as `men_at_most` is of `men`.
pub(crate) fn end_of(key: &str) -> Option<(&str, Side)> {
    let end = |suffix, side| Some((key.strip_suffix(suffix)?, side));
    end("_at_least", Side::Lower).or(end("_at_most", Side::Upper))
}

/// The result `name`, with the side that its certificate states and the side that it is known from.
fn said(kind: &str, name: &str, value: &str, [stated, known]: [Option<Side>; 2]) -> Finding {
    let truth = value.to_lowercase().parse::<bool>().ok();
    let end = end_of(name).filter(|_| truth.is_none());
    let term = match end {
        Some((whole, _)) => glossary::term(kind, whole, None),
        None => glossary::term(kind, name, stated.map(|side| side == Side::Upper)),
    };
    let either = |yes: String, no| Some(if truth == Some(true) { yes } else { no });
    let (noun, case, sentence) = match term {
        Some(Term::Number(noun, case)) => (noun.into(), case, None),
        Some(Term::Word(noun)) => {
            (noun.into(), "", Some(glossary::sentence(&value.to_lowercase())))
        }
        Some(Term::Truth(yes, no)) => (yes.into(), "", either(yes.into(), no.into())),
        None if truth.is_some() => {
            let holds = format!("claim {name} holds");
            (holds.clone(), "", either(holds, format!("claim {name} is false")))
        }
        None if name == "for_all" => {
            ("range".into(), "", Some(format!("for all {}", signs(value))))
        }
        None => (name.into(), "", None),
    };
    let side = end.map(|(_, side)| side).or(known);
    let near = signs(value).parse().ok().filter(is_long).map(|number| decimal(&number, DIGITS));
    Finding {
        key: name.into(),
        subject: [noun, case.into()],
        sign: side.map(|side| if side == Side::Lower { "≥" } else { "≤" }),
        value: truth.map_or_else(|| signs(value), |holds| if holds { "yes" } else { "no" }.into()),
        near: near
            .map(|(digits, is_exact)| format!("{} {digits}", if is_exact { '=' } else { '≈' })),
        sentence,
    }
}

/// `17/32 m n − 1/8 m + 2`.
fn sum(terms: &[(Rational, &str)], write: impl Fn(&Rational) -> String) -> String {
    let term = |(number, unit): &(Rational, &str)| {
        let is_bare = number.abs() == Rational::ONE && !unit.is_empty();
        let size = if is_bare { unit.trim().into() } else { write(&number.abs()) + unit };
        format!(" {} {size}", if number.is_negative() { '−' } else { '+' })
    };
    let sum: String = terms.iter().filter(|(number, _)| !number.is_zero()).map(term).collect();
    match sum.strip_prefix(" − ") {
        Some(rest) => format!("−{rest}"),
        None => sum.strip_prefix(" + ").unwrap_or("0").into(),
    }
}
