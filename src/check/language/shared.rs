//! The keys `params`, `define` and `data`, gathered from the model and the files that it names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::node::Content;
use super::{Diagnostic, Fields, Node, Place, read_text, sheet, yaml};

const MAX_FILES: usize = 100;
const MAX_BYTES: usize = 1 << 30;

/// The texts of the files that a model has read, each with the byte from which its places count.
#[derive(Clone, Default)]
pub(crate) struct Sources(Vec<(usize, PathBuf, String)>);

impl Sources {
    /// Finds the place in its file, unless that is the model's own.
    pub(crate) fn locate(&self, error: Diagnostic) -> Diagnostic {
        self.0.iter().fold(error, |error, (base, file, text)| error.locate_from(*base, file, text))
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.iter().map(|(_, path, _)| path.clone())
    }

    /// Reads the file at `path`, which `name` has named.
    fn read(
        &mut self,
        name: &Node,
        path: &Path,
        parse: impl FnOnce(&str) -> Result<Node, Diagnostic>,
    ) -> Result<Node<'static>, Diagnostic> {
        if !path.is_file() {
            let error = name.error(format!("there is no file {}", path.display()));
            return Err(error.help("a path is relative to the file that it stands in"));
        }
        let text = read_text(path)? + "\n";
        let base = self.0.last().map_or(Place::ELSEWHERE, |(base, _, text)| base + text.len() + 1);
        if self.0.len() == MAX_FILES || base + text.len() > Place::ELSEWHERE + MAX_BYTES {
            return Err(name.error(format!("a model may read {MAX_FILES} files, and 1 GiB in all")));
        }
        let root = parse(&text).map_err(|error| error.locate(path, &text))?.kept(base);
        self.0.push((base, path.to_owned(), text));
        Ok(root)
    }
}

type Entries<'a> = Vec<(Node<'a>, Cow<'a, Node<'a>>)>;

#[derive(Default)]
pub(crate) struct Shared<'a> {
    pub(super) params: Entries<'a>,
    pub(super) defined: Entries<'a>,
    pub(super) data: Entries<'a>,
}

impl<'a> Shared<'a> {
    const KEYS: [&'static str; 4] = ["include", "params", "define", "data"];

    /// `fields` are those of the model at `path`.
    pub(crate) fn gather(
        fields: &Fields<'a>,
        path: &Path,
        sources: &mut Sources,
    ) -> Result<Self, Diagnostic> {
        let mut shared = Self::default();
        let mut seen = Vec::from_iter(path.canonicalize());
        shared.add(
            Self::KEYS.map(|key| fields.get(key)),
            path,
            sources,
            &mut seen,
            Cow::Borrowed,
        )?;
        Ok(shared)
    }

    /// Adds the `sections` of the file at `path`. A file counts once, however often it is included.
    fn add<'n>(
        &mut self,
        [include, sections @ ..]: [Option<&'n Node<'n>>; 4],
        path: &Path,
        sources: &mut Sources,
        seen: &mut Vec<PathBuf>,
        keep: fn(&'n Node<'n>) -> Cow<'a, Node<'a>>,
    ) -> Result<(), Diagnostic> {
        let beside = |name: &Node| name.text().map(|name| path.with_file_name(name));
        let first = self.params.len();
        for name in include.map_or(&[][..], Node::one_or_many) {
            let file = beside(name)?;
            if file.canonicalize().is_ok_and(|file| seen.contains(&file)) {
                continue;
            }
            seen.extend(file.canonicalize());
            let root = sources.read(name, &file, yaml::parse)?;
            let is = |key: &Node, name| key.text().is_ok_and(|key| key.eq_ignore_ascii_case(name));
            let entries = root.entries()?;
            // Of a whole model, the other keys are its own business.
            if !entries.iter().any(|(key, _)| is(key, "kind")) {
                root.fields(&[&Self::KEYS[..], &["title", "source"]].concat())?;
            }
            let find = |name| entries.iter().find(|(key, _)| is(key, name)).map(|(_, node)| node);
            self.add(Self::KEYS.map(find), &file, sources, seen, |node| Cow::Owned(node.kept(0)))?;
        }
        let [params, defined, data] = sections.map(|node| node.map_or(Ok(&[][..]), Node::entries));
        let entry = |(key, node): &'n (Node, Node)| (keep(key).into_owned(), keep(node));
        for (key, value) in params?.iter().map(entry) {
            // A file may give a parameter of those that it includes another value.
            match self.params[first..].iter_mut().find(|(other, _)| other.text() == key.text()) {
                Some((_, included)) => *included = value,
                None => self.params.push((key, value)),
            }
        }
        self.defined.extend(defined?.iter().map(entry));
        for (mut key, mut value) in data?.iter().map(entry) {
            if let [name, from, shape] = key.text()?.split_whitespace().collect::<Vec<_>>()[..]
                && from.eq_ignore_ascii_case("from")
            {
                let shape = Node { place: key.place, content: Content::Text(shape.into()) };
                let shape = shape.choose("layout", sheet::LAYOUTS)?;
                value =
                    Cow::Owned(sources.read(&value, &beside(&value)?, |text| shape.read(text))?);
                key.content = Content::Text(name.to_owned().into());
            }
            self.data.push((key, value));
        }
        Ok(())
    }

    /// Whether the file at `path` is only there to be included.
    pub(crate) fn is_all_of(path: &Path) -> bool {
        let Ok(text) = read_text(path).map(|text| text + "\n") else { return false };
        let has_kind = text.lines().any(|line| line.starts_with("kind:"));
        let keys = [&Self::KEYS[..], &["title", "source"]].concat();
        let is_shared = |fields: Fields| Self::KEYS.iter().any(|key| fields.get(key).is_some());
        !has_kind && yaml::parse(&text).is_ok_and(|root| root.fields(&keys).is_ok_and(is_shared))
    }
}
