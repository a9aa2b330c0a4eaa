//! Where models are, and where their certificates belong.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::check::is_yaml;
use crate::check::language::{Diagnostic, Shared};

pub(super) const BESIDE: &str = ".cert.json";

#[derive(Clone)]
pub(super) struct Target {
    pub(super) model: PathBuf,
    /// Or why this is nothing that can be checked.
    pub(super) certificate: Result<PathBuf, Diagnostic>,
}

fn about(path: &Path, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::new(cause).locate(path, "")
}

/// A path for people to read. Unlike `display`, it keeps apart names that are not UTF-8.
pub(super) fn shown(path: &Path) -> String {
    escaped(path.as_os_str().as_encoded_bytes())
}

/// One word for a shell.
pub(super) fn quoted(path: &Path) -> String {
    match path.to_str() {
        Some(plain) if plain.chars().all(|c| c.is_alphanumeric() || "/._-=".contains(c)) => {
            plain.to_owned()
        }
        Some(odd) => format!("'{}'", odd.replace('\'', r"'\''")),
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

/// Text, with `\xe4` for a byte that is not UTF-8.
pub(super) fn escaped(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The files under `folder` in the order of their names, hidden ones left out.
pub(super) fn files(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Diagnostic>> {
    let visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(visible);
    entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => Some(Err(Diagnostic::new(error.to_string()))),
    })
}

/// The models that `paths` name, each once.
pub(super) fn targets(paths: &[PathBuf], proofs: Option<&Path>) -> Vec<Target> {
    let mut found = Vec::new();
    for path in paths {
        let failed = |error| Target { model: path.clone(), certificate: Err(error) };
        if !path.exists() {
            let help =
                "name a model or a folder of models, or start a project with `boundcert init DIR`";
            found.push(failed(about(path, "there is no such file or folder").help(help)));
        } else if path.is_dir() {
            let before = found.len();
            let is_model = |file: &Path| is_yaml(file) && !Shared::is_all_of(file);
            let models = files(path).filter(|file| file.as_deref().map_or(true, is_model));
            found.extend(
                models.map(|file| file.map_or_else(failed, |model| target(model, path, proofs))),
            );
            if found.len() == before {
                found.push(failed(about(path, "the folder has no models (.yaml or .yml)")));
            }
        } else {
            found.push(target(path.clone(), path.parent().unwrap_or(path), proofs));
        }
    }
    let mut owners = HashMap::new();
    found.retain_mut(|target| {
        let Ok(certificate) = &target.certificate else { return true };
        let Some(owner) = owners.insert(absolute(certificate), target.model.clone()) else {
            return true;
        };
        let clash =
            format!("it would share its certificate with {}: rename one of them", shown(&owner));
        target.certificate = Err(about(&target.model, clash));
        absolute(&owner) != absolute(&target.model)
    });
    found
}

fn target(model: PathBuf, root: &Path, proofs: Option<&Path>) -> Target {
    let certificate = match mirror(&model, root, proofs) {
        Some(mirrored) => mirrored.with_extension("json"),
        None => model.with_extension(&BESIDE[1..]),
    };
    Target { model, certificate: Ok(certificate) }
}

/// `path` with `proofs` in the place of the innermost folder `models` that it is or is in. Outside
/// any, a given `proofs` takes the place of `root`.
pub(super) fn mirror(path: &Path, root: &Path, proofs: Option<&Path>) -> Option<PathBuf> {
    let whole = absolute(path);
    let Some(models) = whole.ancestors().find(|folder| folder.ends_with("models")) else {
        return Some(proofs?.join(path.strip_prefix(root).ok()?));
    };
    let beside = from_here(&models.with_file_name("proofs"));
    let proofs = proofs.unwrap_or(&beside);
    Some(proofs.join(whole.strip_prefix(models).ok()?))
}

/// `path` from the current folder, however it was spelt, or in full if it lies elsewhere.
pub(super) fn from_here(path: &Path) -> PathBuf {
    let (whole, here) = (absolute(path), std::env::current_dir().unwrap_or_default());
    whole.strip_prefix(here).unwrap_or(&whole).to_owned()
}

/// Without `.` and `..`. Links are kept, so that a linked `models` keeps its name.
pub(super) fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => drop(plain.pop()),
            other => plain.push(other),
        }
    }
    plain
}
