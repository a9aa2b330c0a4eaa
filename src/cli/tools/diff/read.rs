//! Certificates from files, folders and commits.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use crate::cli::layout;
use crate::kernel::Certificate;
use crate::model::{Diagnostic, read_text};

/// By their paths within the folder.
pub(super) type Collection = BTreeMap<String, Certificate>;

pub(super) fn both(old: &Path, new: &Path) -> Result<(Collection, Collection), Diagnostic> {
    let name = new.display().to_string();
    let collections = (stored(old, &name)?, stored(new, &name)?);
    match old.is_dir() == new.is_dir() {
        true => Ok(collections),
        false => Err(Diagnostic::new("compare two certificates or two folders, not one of each")),
    }
}

fn parse(text: &str, origin: &Path) -> Result<Certificate, Diagnostic> {
    Certificate::parse(text)
        .map_err(|rejection| Diagnostic::new(rejection.to_string()).locate(origin, ""))
}

/// A single file goes by `name`.
fn stored(path: &Path, name: &str) -> Result<Collection, Diagnostic> {
    if !path.is_dir() {
        return Ok([(name.to_owned(), parse(&read_text(path)?, path)?)].into());
    }
    let mut collection = Collection::new();
    for file in layout::files(path) {
        let file = file?;
        let parts: Vec<_> = file
            .strip_prefix(path)
            .unwrap_or(&file)
            .iter()
            .map(|part| part.to_string_lossy())
            .collect();
        if file.extension().is_some_and(|extension| extension == "json") {
            collection.insert(parts.join("/"), parse(&read_text(&file)?, &file)?);
        }
    }
    Ok(collection)
}

pub(super) fn commit_and_working(
    revision: &str,
    path: &Path,
) -> Result<(Collection, Collection), Diagnostic> {
    // The folder may be gone from the working tree, so git is asked from the one above it.
    let whole = path
        .canonicalize()
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned());
    let (folder, name) = match (path.is_dir(), whole.parent(), whole.file_name()) {
        (false, Some(parent), Some(name)) => (parent, name.to_string_lossy()),
        _ => (&*whole, ".".into()),
    };
    let git = |arguments: &[&str]| {
        let output = Command::new("git")
            .arg("-C")
            .arg(folder)
            .arg("--literal-pathspecs")
            .args(arguments)
            .output();
        let output = output.map_err(|error| Diagnostic::new(format!("cannot run git: {error}")))?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(Diagnostic::new(format!(
                "git cannot read `{revision}`: {}",
                String::from_utf8_lossy(&output.stderr).trim()
            ))),
        }
    };
    let commit =
        git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])?;
    let (commit, shown) = (commit.trim(), path.display().to_string());
    let mut old = Collection::new();
    let listing = git(&["ls-tree", "-r", "-z", "--name-only", commit, "--", &name])?;
    for file in listing.split('\0').filter(|file| {
        file.ends_with(".json") && !file.split('/').any(|part| part.starts_with('.'))
    }) {
        let object = format!("{commit}:./{file}");
        let key = if file == name {
            &shown
        } else {
            file.strip_prefix(&format!("{name}/")).unwrap_or(file)
        };
        old.insert(
            key.to_owned(),
            parse(&git(&["cat-file", "blob", &object])?, Path::new(&format!("{revision}:{file}")))?,
        );
    }
    match path.exists() || old.is_empty() {
        true => Ok((old, stored(path, &shown)?)),
        false => Ok((old, Collection::new())),
    }
}
