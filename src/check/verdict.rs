//! Verified results, held against what the model claims and expects.

use std::cmp::Ordering::{Equal, Greater, Less};

use rustc_hash::FxHashMap;

use super::{Side, Verified};
use crate::check::exact::Rational;
use crate::check::language::{Comparison, Expectation};

/// How a claim or an expectation of the model stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// A claim fails, and the model expects it to.
    Foreseen,
    Unknown,
    Refuted,
}

impl Verified<'_> {
    /// Each claim that fails and each expectation that is not met, with a sentence on it.
    pub(crate) fn remarks(&self) -> Vec<(Standing, String)> {
        let (conclusion, expect) = (self.conclusion(), &self.model().header().expect);
        let expected: FxHashMap<_, _> = expect.iter().map(|(name, e)| (&**name, e)).collect();
        let mut remarks = Vec::new();
        for (name, why) in &conclusion.failures {
            let foreseen = expected.contains_key(&**name);
            let standing = if foreseen { Standing::Foreseen } else { Standing::Refuted };
            remarks.push((standing, why.clone()));
        }
        let results: FxHashMap<_, _> = self.results().collect();
        if let Some(name) = conclusion.remainder.filter(|name| !expected.contains_key(name)) {
            let advice = format!("to accept that, expect `{name}: {}`", results[name]);
            remarks
                .push((Standing::Unknown, format!("the counts are only lower bounds; {advice}")));
        }
        let unasked =
            |name: &String| conclusion.unfinished == Some(name) && !expected.contains_key(&**name);
        for (name, why) in conclusion.open.iter().filter(|(name, _)| unasked(name)) {
            remarks.push((Standing::Unknown, format!("{name} is undecided: {why}")));
        }
        for (name, expected) in expect.iter() {
            let open = conclusion.open.iter().find(|(open, _)| open == name);
            let wanted = format!("the model expects {name} {expected}");
            let [low, high] =
                expected.ends().map(|ref expected| match (results.get(&**name), open) {
                    (Some(found), _) => {
                        let miss = self.miss(name, expected, found);
                        miss.map(|(standing, how)| (standing, format!("{wanted}, but {how}")))
                    }
                    (None, Some((_, why))) => match self.bounds_decide(name, expected) {
                        Some(true) => None,
                        Some(false) => Some((Standing::Refuted, format!("{wanted}, but {why}"))),
                        None => Some((Standing::Unknown, format!("{name} is undecided: {why}"))),
                    },
                    (None, None) => {
                        Some((Standing::Refuted, format!("{wanted}, but there is no {name}")))
                    }
                });
            let agree = low.as_ref().map(|remark| remark.0) == high.map(|remark| remark.0);
            remarks.extend(if agree {
                low
            } else {
                Some((Standing::Unknown, format!("{wanted}, which is too close to call")))
            });
        }
        remarks
    }

    /// Whether every number from `name_at_least` to `name_at_most` is as expected, or none is.
    fn bounds_decide(&self, name: &str, expected: &Expectation) -> Option<bool> {
        let Expectation::Number(comparison, number) = expected else { return None };
        let end = |end| self.number(&format!("{name}_at_{end}")).map(|end| end.cmp(number));
        let possible = end("least").unwrap_or(Less)..=end("most").unwrap_or(Greater);
        let orders = [Less, Equal, Greater].into_iter().filter(|order| possible.contains(order));
        let mut verdicts = orders.map(|order| comparison.holds(order));
        verdicts.next().filter(|&first| verdicts.all(|other| other == first))
    }

    /// A bound says nothing of its other side: that the truth is at least 8 does not make it at
    /// most 8. An expected equality names the bound itself.
    fn miss(&self, name: &str, expected: &Expectation, found: &str) -> Option<(Standing, String)> {
        let conclusion = self.conclusion();
        if !expected.is_met_by(found) {
            // A count that is still incomplete refutes nothing.
            let is_partial = conclusion.remainder.is_some();
            let standing = if is_partial { Standing::Unknown } else { Standing::Refuted };
            let what = match conclusion.one_sided.get(name) {
                Some(Side::Lower) => "the lower bound proved",
                Some(Side::Upper) => "the upper bound proved",
                None => "it",
            };
            return Some((standing, format!("{what} is {found}")));
        }
        let side = conclusion.one_sided.get(name)?;
        let Expectation::Number(comparison, number) = expected else { return None };
        let is_above = match comparison {
            Comparison::Equal => return None,
            Comparison::AtLeast | Comparison::Greater => true,
            Comparison::AtMost | Comparison::Less => false,
            Comparison::Unequal => found.parse::<Rational>().is_ok_and(|found| found > *number),
        };
        let only = |side| Some((Standing::Unknown, format!("{found} is only {side} bound")));
        match (side, is_above) {
            (Side::Lower, false) => only("a lower"),
            (Side::Upper, true) => only("an upper"),
            _ => None,
        }
    }
}
