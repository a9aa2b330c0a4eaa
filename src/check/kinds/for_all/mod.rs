//! The key `for_all`: a model of any kind, for every value of a parameter in a range.
//!
//! Soundness: each listed value is loaded as a model of its own, checked by its kind, and held against
//! `expect`. If the range has no end, [`family`] covers all values beyond those.

pub(crate) mod family;
pub(crate) mod signs;

use std::path::PathBuf;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::lp::Lp;
use crate::check::exact::Rational;
use crate::check::language::{Diagnostic, Expectation, Name, Node, Scope, canonical};
use crate::check::program::Sense;
use crate::check::{
    Conclusion, Input, Kind, Model, Named, Overrides, Reason, Rejection, Side, Standing, Verified,
    require, with_room, words,
};

pub(crate) const MAX_INSTANCES: usize = 10_000;

pub(crate) struct Range {
    pub(crate) parameter: Name,
    /// The least value if there is no greatest, and else all values.
    pub(crate) values: Result<i64, Vec<i64>>,
    pub(crate) text: String,
    /// The other parameters, but for those that depend on this one.
    pub(in crate::check) fixed: Named<Rational>,
}

impl Range {
    pub(in crate::check) fn read(
        node: &Node,
        scope: &Scope,
        params: &Named<Rational>,
    ) -> Result<Self, Diagnostic> {
        let (parameter, values) = scope.quantifier(&scope.parse(node)?)?;
        if params.get(&parameter).is_none() {
            return Err(node.error(format!("`{parameter}` must be one of the `params`")));
        }
        let fits = |values: &Vec<i64>| (1..=MAX_INSTANCES).contains(&values.len());
        if !values.as_ref().map_or_else(fits, |first| first.unsigned_abs() <= 1_000_000_000) {
            return Err(node.error(format!(
                "a range has 1 to {MAX_INSTANCES} values, or no end and a start within ±10^9"
            )));
        }
        let mut blind = scope.knowing_nothing_of(parameter);
        let fixed = params
            .iter()
            .filter(|(name, _)| blind.number(&Node::detached(name)).is_ok())
            .cloned()
            .collect();
        Ok(Self { parameter, values, text: canonical(node.text()?), fixed })
    }

    pub(in crate::check) fn contains(&self, value: i64) -> bool {
        self.values.as_ref().map_or_else(|values| values.contains(&value), |&first| first <= value)
    }
}

pub(crate) struct ForAll {
    pub(crate) range: Range,
    /// The model at the value under `params`.
    pub(crate) sample: Model,
    /// Each result that `expect` names, with its relations as they are written.
    pub(crate) expected: Named<String>,
    /// For a range without end: the program in general, or what keeps it from being one.
    pub(crate) family: Option<Result<family::Family, Diagnostic>>,
    /// For a range with an end: the digest of each instance.
    digests: Vec<String>,
    pub(crate) origin: (PathBuf, String),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Witness {
    /// The witness for each value, in order. Without an end, they are for the first few.
    pub(crate) instances: Vec<serde_json::Value>,
    /// For each inequality of the family that is no identity, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) signs: Option<Vec<Vec<signs::Product>>>,
}

impl ForAll {
    /// `input` is as it was before `sample` was read from it.
    pub(in crate::check) fn new(
        range: Range,
        sample: Model,
        input: &Input,
    ) -> Result<Self, Diagnostic> {
        let relations = |(key, node): &(Node, Node)| {
            let texts =
                Vec::from_iter(Expectation::relations(node)?.iter().map(|text| canonical(text)));
            Ok((key.text()?.to_owned(), texts.join(" and ").trim_start_matches("= ").to_owned()))
        };
        let expected =
            input.fields.entries("expect")?.iter().map(relations).collect::<Result<_, _>>()?;
        let family =
            range.values.is_ok().then(|| family::Family::read(input, &sample, range.parameter));
        let origin = (input.path.to_owned(), input.text.to_owned());
        let mut this = Self { range, sample, expected, family, digests: Vec::new(), origin };
        let digest = |&value: &i64| this.instance(value).map(|model| model.digest().to_owned());
        let digests: Vec<_> = this.values(0).par_iter().map(digest).collect();
        this.digests = digests.into_iter().collect::<Result<_, _>>()?;
        Ok(this)
    }

    /// All values, or the first `count` of a range without end.
    pub(crate) fn values(&self, count: usize) -> Vec<i64> {
        self.range.values.as_ref().map_or_else(Vec::clone, |&first| (first..).take(count).collect())
    }

    pub(crate) fn instance(&self, value: i64) -> Result<Model, Diagnostic> {
        let (parameter, (path, text)) = (self.range.parameter, &self.origin);
        let overrides = Overrides {
            params: vec![(parameter.to_string(), value.to_string())],
            keys: Vec::new(),
            single: true,
        };
        Model::read(text.clone(), path, &overrides)
            .map_err(|error| error.within(format_args!("at {parameter} = {value}")))
    }

    fn check_instance(
        &self,
        value: i64,
        witness: &serde_json::Value,
    ) -> Result<Conclusion, Rejection> {
        let model =
            self.instance(value).map_err(|error| Rejection::new(Reason::Rules, error.message()))?;
        let verified = model.adopt(&witness.to_string())?;
        unmet(&verified).map_or(Ok(verified.conclusion().clone()), |(_, why)| {
            Err(Rejection::new(Reason::Instance, why))
        })
    }
}

/// Gives the result `key` the sides that the result `name` has in any of the `instances`.
fn inherit(mut all: Conclusion, key: &str, name: &str, instances: &[Conclusion]) -> Conclusion {
    let side = |sides: fn(&Conclusion) -> &Named<Side>| {
        instances.iter().find_map(|instance| Some((key.to_owned(), *sides(instance).get(name)?)))
    };
    all.one_sided.0.extend(side(|instance| &instance.one_sided));
    all.instance_bounds.0.extend(side(|instance| &instance.bounds));
    all
}

/// The gravest way in which an instance is not what the model says.
pub(crate) fn unmet(verified: &Verified) -> Option<(Standing, String)> {
    verified.remarks().into_iter().filter(|(standing, _)| *standing != Standing::Foreseen).max()
}

impl Kind for ForAll {
    const NAME: &'static str = "for-all";
    const KEYS: &'static [&'static str] = &[];
    const RESULTS: &'static [&'static str] = &[];

    type Witness = Witness;

    fn load(input: &mut Input) -> Result<Self, Diagnostic> {
        Err(input.fields.error("`for_all` is a key of every kind, and no kind itself"))
    }

    fn name(&self) -> &'static str {
        self.sample.any_body().name()
    }

    fn meaning(&self) -> impl Serialize {
        let written =
            self.family.as_ref().map(|family| family.as_ref().map(|family| &family.written).ok());
        (Self::NAME, &self.range.text, &self.range.values, &self.expected, &self.digests, written)
    }

    fn check(&self, Witness { instances, signs }: &Witness) -> Result<Conclusion, Rejection> {
        let (values, Range { parameter, text, .. }) =
            (self.values(instances.len().min(MAX_INSTANCES)), &self.range);
        require!(
            values.len() == instances.len(),
            Instance,
            "the witness is not for the values of the range"
        );
        let check = |(&value, witness)| {
            self.check_instance(value, witness)
                .map_err(|why| why.within(format_args!("at {parameter} = {value}")))
        };
        let found: Vec<_> = values.par_iter().zip(instances).map(check).collect();
        let found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut all = Conclusion::default().result("for_all", text);
        if let Some(lp) = self.sample.body::<Lp>() {
            let is_minimum = lp.program.objective.sense == Sense::Minimize;
            let side = if is_minimum { Side::Lower } else { Side::Upper };
            all.instance_bounds.0.push(("value".into(), side));
        }
        for (name, text) in self.expected.iter() {
            all = inherit(all.result(name, text), name, name, &found);
        }
        let mut facts =
            Vec::from_iter(all.findings(self.name())[1..].iter().map(|f| f.phrase(false)));
        match (&self.family, signs, &self.range.values) {
            (None, None, _) => {}
            (Some(Ok(family)), Some(signs), Ok(first)) => {
                with_room(|| signs::check(family, first + values.len() as i64, signs))?;
                facts.push(family.conclusion().to_owned());
            }
            _ => {
                return Err(Rejection::new(
                    Reason::Malformed,
                    "the witness does not fit the range",
                ));
            }
        }
        let is_relaxed = found.iter().any(|conclusion| conclusion.results.get("relaxed").is_some());
        if is_relaxed && self.expected.get("relaxed").is_none() {
            all = all.result("relaxed", true);
        }
        for (value, instance) in values.iter().zip(found) {
            for (name, result) in instance.results.iter().filter(|_| facts.is_empty()) {
                let key = format!("{name}[{value}]");
                all =
                    inherit(all.result(&key, result), &key, name, std::slice::from_ref(&instance));
            }
            let Conclusion { assumes, warnings, .. } = instance;
            let is_new = |text: &String| {
                !all.assumes.contains(text) && !self.sample.header().assumes.contains(text)
            };
            all.assumes.extend(Vec::from_iter(assumes.into_iter().filter(is_new)));
            all.warnings.extend(
                warnings.iter().map(|warning| format!("at {parameter} = {value}: {warning}")),
            );
        }
        all.warnings.truncate(3);
        facts.extend(facts.is_empty().then(|| "the model has a certificate".into()));
        facts.extend(is_relaxed.then(|| "integrality is dropped".into()));
        let fixed = String::from_iter(
            self.range.fixed.iter().map(|(name, value)| format!(", with {name} = {value}")),
        );
        Ok(all.states(format!(
            "For every whole {}{fixed}: {}.",
            words::signs(text),
            facts.join("; ")
        )))
    }
}
