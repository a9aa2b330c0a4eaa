//! Which way a result gets better.

use std::collections::HashMap;

use super::read::Entry;
use crate::check::kinds::lp::Lp;
use crate::check::language::Comparison::{AtLeast, AtMost, Greater, Less};
use crate::check::language::Expectation;
use crate::check::{Certificate, Kind, Model, Side};

/// The results that bound the truth from one side only. An `lp` certificate gives a side for its
/// optimum too, but that is exact: the side tells a minimum from a maximum.
pub(super) fn by_kind(certificate: &Certificate, name: &str) -> Option<Side> {
    certificate
        .bounds
        .get(name)
        .copied()
        .filter(|_| certificate.kind != Lp::NAME || name != "value")
}

/// The results that the model of `entry` expects on one side of a number, if that model is found.
/// Who expects `<= 2` wants an upper bound.
pub(super) fn by_model(entry: &Entry) -> Option<HashMap<String, Side>> {
    let mut models = crate::cli::tools::stored::models_of(entry.file.as_ref()?)
        .into_iter()
        .flat_map(Model::load);
    let model = models.find(|model| model.digest() == entry.certificate.digest)?;
    let side = |(name, expected): &(String, Expectation)| match expected {
        Expectation::Number(AtLeast | Greater, _) => Some((name.clone(), Side::Lower)),
        Expectation::Number(AtMost | Less, _) => Some((name.clone(), Side::Upper)),
        _ => None,
    };
    Some(model.header().expect.iter().filter_map(side).collect())
}
