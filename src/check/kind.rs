//! What a kind of model must provide, and a loaded [`Model`] of any kind.

use std::any::Any;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::certificate::to_lines;
use super::{Conclusion, Rejection};
use crate::check::Reason;
use crate::check::language::{Diagnostic, Fields, Header, Scope, Sources, Written};

/// The trusted half of a kind of model: what it says, and what proves it.
pub(crate) trait Kind: Any + Send + Sync + Sized {
    /// The value of `kind`.
    const NAME: &'static str;
    /// The kind's own keys.
    const KEYS: &'static [&'static str];
    /// The results that `expect` may name.
    const RESULTS: &'static [&'static str];

    /// The `witness` of a certificate, keyed by the model's own names. It denies unknown fields.
    type Witness: Any + Send + Sync + Serialize + DeserializeOwned;

    fn load(input: &mut Input) -> Result<Self, Diagnostic>;

    fn name(&self) -> &'static str {
        Self::NAME
    }

    /// What the model says, for its digest: equal for two spellings of one model, and free of
    /// hints to the prover. Stored certificates hold the digest, so its JSON is fixed once released.
    fn meaning(&self) -> impl Serialize;

    /// What the model tells the prover and the players. No verdict depends on it.
    fn hints(&self) -> Value {
        json!({})
    }

    /// Decides what `witness` proves, believing nothing in it.
    fn check(&self, witness: &Self::Witness) -> Result<Conclusion, Rejection>;

    /// Results beyond [`Self::RESULTS`] that this model names itself.
    fn own_results(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What [`Kind::load`] reads from.
pub(crate) struct Input<'a> {
    /// The top-level keys. All are known to be common keys or the kind's.
    pub(crate) fields: Fields<'a>,
    pub(crate) scope: Scope,
    /// The model's file, to which other paths are relative.
    pub(crate) path: &'a Path,
    /// The model as typed, for what YAML drops without a word.
    pub(crate) text: &'a str,
    pub(crate) sources: &'a Sources,
    /// Whether the command line has changed the model, so that `expect` does not apply.
    pub(crate) is_changed: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

pub(crate) type AnyWitness = Box<dyn Any + Send + Sync>;

/// [`Kind`] without its types.
pub(crate) trait AnyKind: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn any_hints(&self) -> Value;
    fn write_meaning(&self, out: &mut dyn Write) -> serde_json::Result<()>;
    fn read_witness(&self, json: &str) -> serde_json::Result<AnyWitness>;
    fn write_witness(&self, witness: &AnyWitness) -> Option<String>;
    fn check_any(&self, witness: &AnyWitness) -> Result<Conclusion, Rejection>;
}

impl<K: Kind> AnyKind for K {
    fn name(&self) -> &'static str {
        Kind::name(self)
    }

    fn any_hints(&self) -> Value {
        self.hints()
    }

    fn write_meaning(&self, out: &mut dyn Write) -> serde_json::Result<()> {
        serde_json::to_writer(BufWriter::new(out), &self.meaning())
    }

    fn read_witness(&self, json: &str) -> serde_json::Result<AnyWitness> {
        crate::check::exact::reset_room();
        Ok(Box::new(serde_json::from_str::<K::Witness>(json)?))
    }

    fn write_witness(&self, witness: &AnyWitness) -> Option<String> {
        Some(to_lines(witness.downcast_ref::<K::Witness>()?, 1))
    }

    fn check_any(&self, witness: &AnyWitness) -> Result<Conclusion, Rejection> {
        let foreign = || Rejection::new(Reason::Kind, "the witness is for another kind of model");
        self.check(witness.downcast_ref().ok_or_else(foreign)?)
    }
}

/// A model of any kind, read and found well formed. Nothing about it is proved yet.
pub struct Model {
    body: Box<dyn AnyKind>,
    header: Header,
    warnings: Vec<Diagnostic>,
    digest: OnceLock<String>,
    written: Arc<Written>,
}

impl Model {
    pub(super) fn new(
        body: impl Kind,
        header: Header,
        warnings: Vec<Diagnostic>,
        written: Arc<Written>,
    ) -> Self {
        Self { body: Box::new(body), header, warnings, digest: OnceLock::new(), written }
    }

    /// The value of the key `kind`.
    pub fn kind(&self) -> &str {
        self.body.name()
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn written(&self) -> &Arc<Written> {
        &self.written
    }

    /// What was read in one way, and may have been meant in another.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    pub(crate) fn any_body(&self) -> &dyn AnyKind {
        &*self.body
    }

    /// The model's own part, if it is of kind `K`.
    pub(crate) fn body<K: Kind>(&self) -> Option<&K> {
        (self.any_body() as &dyn Any).downcast_ref()
    }

    /// A hash of the kind, the assumptions and the meaning. It tells a stale certificate from a
    /// wrong one; soundness never rests on it.
    pub(crate) fn digest(&self) -> &str {
        self.digest.get_or_init(|| {
            let mut assumes: Vec<_> = self.header.assumes.iter().collect();
            assumes.sort();
            let mut hasher = Sha256::new();
            serde_json::to_writer(&mut hasher, &(self.kind(), assumes))
                .and_then(|()| self.body.write_meaning(&mut hasher))
                .expect("a meaning is plain JSON");
            format!("sha256:{:x}", hasher.finalize())
        })
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Model").field("kind", &self.kind()).finish_non_exhaustive()
    }
}
