//! From a file to a [`Model`] of the kind that it names.

use std::path::Path;

use super::{Entry, entries};
use crate::kernel::{Input, Kind, Model};
use crate::model::{COMMON_KEYS, Diagnostic, Expectation, Header, Node, read_text, yaml};

/// Room for the deepest recursion that the evaluator allows.
const STACK: usize = 64 << 20;

pub(super) type Loader = fn(&Node, &Path, &[(String, String)]) -> Result<Model, Diagnostic>;

impl Model {
    /// Reads the YAML model at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::load_with(path.as_ref(), &[])
    }

    /// Reads a model from YAML text, with `params` (name, expression) in the place of the
    /// model's own values. A file that it names is relative to the current folder.
    pub fn parse(yaml: &str, params: &[(&str, &str)]) -> Result<Self, Diagnostic> {
        let params: Vec<_> = params.iter().map(|&(k, v)| (k.to_owned(), v.to_owned())).collect();
        Self::read(yaml.trim_start_matches('\u{feff}').to_owned(), Path::new("model"), &params)
    }

    pub(crate) fn load_with(
        path: &Path,
        overrides: &[(String, String)],
    ) -> Result<Self, Diagnostic> {
        Self::read(read_text(path)?, path, overrides)
    }

    fn read(
        mut text: String,
        path: &Path,
        overrides: &[(String, String)],
    ) -> Result<Self, Diagnostic> {
        text.push('\n');
        let load = || {
            let root = yaml::parse(&text)?;
            (kind_of(&root)?.load)(&root, path, overrides)
        };
        let loaded = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, load);
            let thread = thread
                .map_err(|error| Diagnostic::new(format!("no thread to read it: {error}")))?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        loaded.map_err(|error| error.locate(path, &text))
    }
}

fn kind_of(root: &Node) -> Result<&'static Entry, Diagnostic> {
    let is_kind = |key: &Node| key.text().is_ok_and(|key| key.eq_ignore_ascii_case("kind"));
    match root.entries()?.iter().find(|(key, _)| is_kind(key)) {
        Some((_, node)) => node.choose("kind", entries().map(|entry| (entry.name, entry))),
        None => {
            let names: Vec<_> = entries().map(|entry| entry.name).collect();
            Err(root
                .error("the key `kind` is missing")
                .help(format!("the kinds are: {}", names.join(", "))))
        }
    }
}

pub(super) fn load<K: Kind>(
    root: &Node,
    path: &Path,
    overrides: &[(String, String)],
) -> Result<Model, Diagnostic> {
    let fields = root.fields(&[&COMMON_KEYS, K::KEYS].concat())?;
    let (mut header, scope) = Header::read(&fields, overrides)?;
    let mut input = Input { fields, scope, path, warnings: Vec::new() };
    let body = K::load(&mut input)?;
    let results: Vec<_> =
        K::RESULTS.iter().map(|&name| name.into()).chain(body.own_results()).collect();
    if overrides.is_empty() {
        header.expect = Expectation::read_all(&input.fields, &results, &mut input.scope)?;
    }
    Ok(Model::new(body, header, input.warnings))
}
