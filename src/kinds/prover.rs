//! The untrusted half of a kind: finding a witness, and showing it.

use super::ALL;
use crate::Failure;
use crate::check::language::Diagnostic;
use crate::check::{Conclusion, Kind, Model, Named, Verified};
use crate::play::Arena;
use crate::present::{Document, Figure, Listing};
use crate::solver::{Effort, Unknown};

/// A witness that the checker has accepted, and what it concluded.
pub(crate) struct Proof<'a, K: Kind> {
    pub(crate) witness: &'a K::Witness,
    pub(crate) conclusion: &'a Conclusion,
    /// The model that it is for, or is a part of.
    pub(crate) model: &'a Model,
}

/// All but `prove` must cope with any witness that the checker accepts, not only the prover's own.
pub(crate) trait Prover: Kind {
    /// How many of each thing the model has. The names are plurals.
    fn size(&self) -> Vec<(&'static str, usize)>;

    /// All that the checker takes the model to say, for `show`.
    fn listing(&self) -> Listing;

    fn prove(&self, effort: &Effort) -> Result<Self::Witness, Unknown>;

    /// What `check` prints under the statement: a few lines or one small table.
    fn summary(&self, _proof: &Proof<Self>) -> Document {
        Document::default()
    }

    /// The text for a paper. The title and the assumptions are added by the caller.
    fn explain(&self, proof: &Proof<Self>) -> Explanation;

    /// Gives the certified strategy's games to `arena`. An error is a bad option.
    fn play(&self, _proof: &Proof<Self>, _arena: &mut Arena) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Pictures of the proof. Pictures of games come from `play`.
    fn draw(&self, _proof: &Proof<Self>) -> Vec<Figure> {
        Vec::new()
    }

    /// A witness for the same results with fewer or smaller numbers, if one is found.
    fn shorten(&self, _proof: &Proof<Self>, _effort: &Effort) -> Option<Self::Witness> {
        None
    }

    /// An object with the JSON Schema (draft 7) of each of [`Kind::KEYS`], each with a
    /// `description`. Where an expression may stand, the type is `["number", "string"]`.
    fn schema() -> serde_json::Value;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    /// The theorem, with the definitions that it needs.
    pub(crate) statement: Document,
    pub(crate) proof: Document,
}

/// [`Prover`] without its types.
pub(super) struct AnyProver {
    name: &'static str,
    serves: fn(&Model) -> bool,
    size: fn(&Model) -> Vec<(&'static str, usize)>,
    listing: fn(&Model) -> Listing,
    prove: for<'m> fn(&'m Model, &Effort) -> Result<Verified<'m>, Unknown>,
    shorten: for<'m> fn(&Verified<'m>, &Effort) -> Option<Verified<'m>>,
    summary: fn(&Verified) -> Document,
    explain: fn(&Verified) -> Explanation,
    play: fn(&Verified, &mut Arena) -> Result<(), Diagnostic>,
    draw: fn(&Verified) -> Vec<Figure>,
    schema: fn() -> serde_json::Value,
}

fn body<K: Kind>(model: &Model) -> &K {
    model.body().expect("the registry matches kinds by type")
}

fn typed<K: Kind, T>(verified: &Verified, work: impl FnOnce(&K, &Proof<K>) -> T) -> T {
    let (body, witness) = verified.parts::<K>().expect("the registry matches kinds by type");
    work(body, &Proof { witness, conclusion: verified.conclusion(), model: verified.model() })
}

impl AnyProver {
    pub(super) const fn of<K: Prover>() -> Self {
        Self {
            name: K::NAME,
            serves: |model| model.body::<K>().is_some(),
            size: |model| body::<K>(model).size(),
            listing: |model| body::<K>(model).listing(),
            prove: |model, effort| {
                model.accept(Box::new(body::<K>(model).prove(effort)?)).map_err(|rejection| {
                    Unknown::new(format!(
                        "a bug: the checker rejected the prover's answer: {rejection}"
                    ))
                })
            },
            shorten: |verified, effort| {
                let witness = typed(verified, |body: &K, proof| body.shorten(proof, effort))?;
                let short = verified.model().accept(Box::new(witness)).ok()?;
                short.has_results_of(verified).then_some(short)
            },
            summary: |verified| typed(verified, K::summary),
            explain: |verified| typed(verified, K::explain),
            play: |verified, arena| typed(verified, |body: &K, proof| body.play(proof, arena)),
            draw: |verified| typed(verified, K::draw),
            schema: K::schema,
        }
    }
}

/// Each kind's name, with the schema of its own keys.
pub(crate) fn schemas() -> impl Iterator<Item = (&'static str, serde_json::Value)> {
    ALL.iter()
        .map(|prover| (prover.name, (prover.schema)()))
        .filter(|(_, schema)| !schema.is_null())
}

impl Model {
    fn prover(&self) -> &'static AnyProver {
        ALL.iter().find(|prover| (prover.serves)(self)).expect("each kind has a prover")
    }

    /// Finds a certificate and checks it. Its results may go against the model's `expect` or its
    /// claims: [`Self::check`] fails then.
    pub fn prove(&self) -> Result<Verified<'_>, Unknown> {
        self.prove_with(&Effort::default())
    }

    pub(crate) fn size(&self) -> Named<usize> {
        let counts = (self.prover().size)(self).into_iter();
        counts.map(|(things, count)| (things.to_owned(), count)).collect()
    }

    pub(crate) fn listing(&self) -> Listing {
        (self.prover().listing)(self)
    }

    /// The bounds of a search that reached a limit count as a proof only if they decide what is expected.
    pub(crate) fn prove_with(&self, effort: &Effort) -> Result<Verified<'_>, Unknown> {
        let verified = self.attempt_with(effort)?;
        match verified.conclusion().unfinished.map(|_| verified.as_expected()) {
            Some(Err(Failure::Unknown(open))) => {
                Err(effort.exhausted().having(Some(open.to_string())))
            }
            _ => Ok(verified),
        }
    }

    /// As [`Self::prove_with`], with whatever a search had reached at its limit.
    pub(crate) fn attempt_with(&self, effort: &Effort) -> Result<Verified<'_>, Unknown> {
        (self.prover().prove)(self, effort)
    }
}

impl<'m> Verified<'m> {
    /// Another witness for the same results and assumptions makes no difference.
    pub(crate) fn has_results_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.conclusion(), other.conclusion());
        (&ours.results, &ours.assumes) == (&theirs.results, &theirs.assumes)
    }

    /// The model's own part and its checked witness, if the model is of kind `K`.
    pub(crate) fn parts<K: Kind>(&self) -> Option<(&'m K, &K::Witness)> {
        self.model().body().zip(self.any_witness().downcast_ref())
    }

    fn prover(&self) -> &'static AnyProver {
        self.model().prover()
    }

    /// The same results by a shorter witness if one is found, verified like any other.
    pub(crate) fn shortened(self, effort: &Effort) -> Self {
        (self.prover().shorten)(&self, effort).unwrap_or(self)
    }

    pub(crate) fn summary(&self) -> Document {
        (self.prover().summary)(self)
    }

    pub(crate) fn explanation(&self) -> Explanation {
        (self.prover().explain)(self)
    }

    pub(crate) fn play(&self, arena: &mut Arena) -> Result<(), Diagnostic> {
        self.add_games(arena).map(|()| arena.record.finish())
    }

    pub(super) fn add_games(&self, arena: &mut Arena) -> Result<(), Diagnostic> {
        (self.prover().play)(self, arena)
    }

    pub(crate) fn draw(&self) -> Vec<Figure> {
        (self.prover().draw)(self)
    }
}
