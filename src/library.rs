//! What `check` and `solve` do, for Rust programs.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use num_bigint::BigInt;
use rayon::prelude::*;

use crate::check::exact::{Rational, Vector};
use crate::check::kinds::lp::Lp;
use crate::check::{Model, Named, Standing, Verified, with_room};
use crate::play::{Arena, PlayOptions};
use crate::solver::{Cause, Effort, Unknown};

/// Why a model is not proved as it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The method is inconclusive, or a limit was reached.
    #[error("{0}")]
    Unknown(#[from] Unknown),
    /// A result differs from `expect`, a claim is false, or the strategy was beaten in play.
    #[error("{0}")]
    Refuted(String),
}

impl Model {
    /// Proves the model, holds the results against its `expect` and its claims, and plays, as the
    /// command `check` does. The search and the games stop at the `time_limit`; the checker does not.
    pub fn check(&self, time_limit: Option<Duration>) -> Result<Verified<'_>, Failure> {
        let effort =
            Effort { limit: time_limit.map(|limit| (Instant::now(), limit)), ..Effort::default() };
        effort.check()?;
        let verified = self.prove_with(&effort).map_err(|unknown| match unknown.1 {
            Cause::Refuted => Failure::Refuted(unknown.to_string()),
            _ => unknown.into(),
        })?;
        verified.as_expected()?;
        if verified.conclusion().unfinished.is_some() {
            return Ok(verified);
        }
        let played = with_room(|| {
            let mut arena = Arena::new(PlayOptions::default(), None).within(&effort);
            verified.play(&mut arena).map(|()| arena.record.violations.pop())
        });
        effort.check()?;
        played.map_err(Unknown::input)?.map_or(Ok(verified), |why| Err(Failure::Refuted(why)))
    }
}

impl Verified<'_> {
    /// Fails unless the results meet the model's `expect`, and each of its claims holds or is
    /// expected not to.
    pub fn as_expected(&self) -> Result<(), Failure> {
        match self.remarks().into_iter().rev().max_by_key(|(standing, _)| *standing) {
            Some((Standing::Refuted, why)) => Err(Failure::Refuted(why)),
            Some((Standing::Unknown, why)) => Err(Unknown::new(why).into()),
            Some((Standing::Foreseen, _)) | None => Ok(()),
        }
    }

    /// For a program, each variable with its value at the optimum, or at a feasible point.
    pub fn point(&self) -> Option<Vec<(String, Rational)>> {
        let (Lp { program, .. }, witness) = self.parts::<Lp>()?;
        Some(dense(program.variables.iter().map(|x| &x.name), witness.primal.as_ref()?).0)
    }

    /// For a program that one sum of rows proves optimal, each row with its price: the rate at
    /// which the optimum moves with the row's bound.
    pub fn prices(&self) -> Option<Vec<(String, Rational)>> {
        let (Lp { program, .. }, witness) = self.parts::<Lp>()?;
        Some(dense(program.rows.iter().map(|row| &row.name), witness.dual.as_ref()?).0)
    }
}

/// Every name with its entry, zero or not.
pub(crate) fn dense<'a>(
    names: impl Iterator<Item = &'a String>,
    vector: &Vector<String>,
) -> Named<Rational> {
    // Reducing thousands of huge fractions can take longer than the solve.
    let reduce = |n: &BigInt| Rational::new(n.clone(), vector.denominator().clone());
    let mut entries: HashMap<_, _> =
        vector.numerators().par_iter().map(|(name, n)| (name, reduce(n))).collect();
    names.map(|name| (name.clone(), entries.remove(name).unwrap_or_default())).collect()
}
