//! From a file to a [`Model`] of the kind that it names.

use std::path::Path;

use super::kinds::ALL;
use super::kinds::for_all::{ForAll, Range};
use crate::check::language::{
    COMMON_KEYS, Diagnostic, Expectation, Header, Node, Shared, Sources, Written,
    is_standard_input, read_text, symbols, yaml,
};
use crate::check::{Input, Kind, Model, formats};

/// Room for the deepest recursion that the evaluator allows.
const STACK: usize = 64 << 20;

/// A kind's name, and how to read a model of it.
pub(super) struct Entry {
    name: &'static str,
    load: fn(&Node, &Path, &str, &Overrides) -> Result<Model, Diagnostic>,
}

impl Entry {
    pub(super) const fn of<K: Kind>() -> Self {
        Self { name: K::NAME, load: load::<K> }
    }
}

/// What the command line changes in a model.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    /// Names and expressions.
    pub(crate) params: Vec<(String, String)>,
    /// Flags that stand for a key of the model, such as `relax`.
    pub(crate) keys: Vec<(&'static str, String)>,
    /// Whether a model with `for_all` stands for one instance, to which `expect` applies.
    pub(crate) single: bool,
}

impl Overrides {
    /// Whether the model asks another question now, so that `expect` and the stored certificate
    /// do not apply.
    pub(crate) fn change_the_model(&self) -> bool {
        !self.params.is_empty() || self.keys.iter().any(|(key, _)| *key != "format")
    }
}

impl Model {
    /// Reads a YAML model, or an LP or MPS file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Diagnostic> {
        Self::load_with(path.as_ref(), &Overrides::default())
    }

    /// Reads a model from YAML text, with `params` (name, expression) in the place of the
    /// model's own values. A file that it names is relative to the current folder.
    pub fn parse(yaml: &str, params: &[(&str, &str)]) -> Result<Self, Diagnostic> {
        let params = params.iter().map(|&(k, v)| (k.to_owned(), v.to_owned())).collect();
        let overrides = Overrides { params, ..Overrides::default() };
        Self::read(yaml.trim_start_matches('\u{feff}').to_owned(), Path::new("model"), &overrides)
    }

    pub(crate) fn load_with(path: &Path, overrides: &Overrides) -> Result<Self, Diagnostic> {
        let has_format = overrides.keys.iter().any(|(key, _)| *key == "format");
        if !(formats::is_program_file(path) || has_format && !is_yaml(path)) {
            let text = read_text(path)?;
            if !is_standard_input(path) || names_a_kind(&text) {
                return Self::read(text, path, overrides);
            }
        }
        let root = Node::detached("").with_entry("kind", "lp").with_entry("file", "");
        build(root, path, "", overrides).map_err(|error| error.locate(path, ""))
    }

    pub(super) fn read(
        mut text: String,
        path: &Path,
        overrides: &Overrides,
    ) -> Result<Self, Diagnostic> {
        text.push('\n');
        let load = || {
            let root = yaml::parse(&text)?;
            root.entries()?;
            build(root, path, &text, overrides)
        };
        with_room(load).map_err(|error| error.locate(path, &text))
    }
}

/// Runs `work`, which evaluates expressions, on a stack that is large enough.
pub(crate) fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let ended = thread.expect("the system can start a thread").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub(crate) fn is_yaml(path: &Path) -> bool {
    formats::has_extension(path, "yaml") || formats::has_extension(path, "yml")
}

/// Whether some line reads `kind: lp` or the like, which tells a model from an LP or MPS file.
fn names_a_kind(text: &str) -> bool {
    let bare = |word: &str| word.trim_matches([' ', '\t', '"', '\'', '}']).to_lowercase();
    let mut pairs = text.split(['\n', '\r', '{', ',', '#']).filter_map(|part| part.split_once(':'));
    pairs.any(|(key, value)| bare(key) == "kind" && ALL.iter().any(|kind| kind.name == bare(value)))
}

fn build(root: Node, path: &Path, text: &str, overrides: &Overrides) -> Result<Model, Diagnostic> {
    let root = overrides.keys.iter().fold(root, |root, (key, value)| root.with_entry(key, value));
    (kind_of(&root)?.load)(&root, path, text, overrides)
}

fn kind_of(root: &Node) -> Result<&'static Entry, Diagnostic> {
    let is_kind = |key: &Node| key.text().is_ok_and(|key| key.eq_ignore_ascii_case("kind"));
    match root.entries()?.iter().find(|(key, _)| is_kind(key)) {
        Some((_, node)) => node.choose("kind", ALL.iter().map(|entry| (entry.name, entry))),
        None => {
            let names: Vec<_> = ALL.iter().map(|entry| entry.name).collect();
            Err(root
                .error("the key `kind` is missing")
                .help(format!("the kinds are: {}", names.join(", "))))
        }
    }
}

fn load<K: Kind>(
    root: &Node,
    path: &Path,
    text: &str,
    overrides: &Overrides,
) -> Result<Model, Diagnostic> {
    let fields = root.fields(&[&COMMON_KEYS, K::KEYS].concat())?;
    let mut sources = Sources::default();
    let shared = Shared::gather(&fields, path, &mut sources);
    let read = shared.and_then(|shared| Header::read(&fields, &shared, &overrides.params));
    let (mut header, scope) = read.map_err(|error| sources.locate(error))?;
    let range =
        fields.get("for_all").map(|node| Range::read(node, &scope, &header.params)).transpose();
    let range = range.map_err(|error| sources.locate(error))?;
    // `expect` holds for each value of the range, so moving within that changes nothing.
    let is_changed = range.as_ref().map_or(overrides.change_the_model(), |range| {
        let value = header.params.get(&range.parameter).and_then(|value| value.to_i64());
        let others = Overrides {
            params: overrides
                .params
                .iter()
                .filter(|(name, _)| **name != *range.parameter)
                .cloned()
                .collect(),
            ..overrides.clone()
        };
        others.change_the_model()
            || !overrides.single && !value.is_some_and(|value| range.contains(value))
    });
    let input = |scope| Input {
        fields: fields.clone(),
        scope,
        path,
        text,
        sources: &sources,
        is_changed,
        warnings: Vec::new(),
    };
    let Some(range) = range.filter(|_| !overrides.single && !overrides.change_the_model()) else {
        return load_body::<K>(header, input(scope)).map_err(|error| sources.locate(error));
    };
    let sample = load_body::<K>(header.clone(), input(scope.clone()))
        .map_err(|error| sources.locate(error))?;
    let (warnings, written) = (sample.warnings().to_vec(), sample.written().clone());
    header.params = range.fixed.clone();
    Ok(Model::new(
        ForAll::new(range, sample, &input(scope)).map_err(|error| sources.locate(error))?,
        header,
        warnings,
        written,
    ))
}

fn load_body<K: Kind>(mut header: Header, mut input: Input) -> Result<Model, Diagnostic> {
    let body = K::load(&mut input)?;
    let results: Vec<_> =
        K::RESULTS.iter().map(|&name| name.into()).chain(body.own_results()).collect();
    // `expect` is read in any case, since it may be all that uses a parameter.
    let expect = Expectation::read_all(&input.fields, &results, &mut input.scope);
    if input.is_changed {
        // A title often states the result, and that may now be another.
        header.title = None;
    } else {
        header.expect = expect?;
    }
    let program = input.fields.get("file").filter(|_| !input.text.is_empty());
    let program = program.and_then(|file| Some(input.path.with_file_name(file.text().ok()?)));
    let written = Written {
        text: input.text.to_owned(),
        files: input.sources.paths().chain(program).collect(),
        scope: input.scope.outline().into(),
        symbols: symbols::read(&input.fields)?,
    };
    let warnings = input.warnings.into_iter().chain(input.scope.into_warnings());
    let locate = |warning| input.sources.locate(warning).locate(input.path, input.text);
    Ok(Model::new(body, header, warnings.map(locate).collect(), written.into()))
}
