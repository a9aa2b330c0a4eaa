//! The workflow for GitHub Actions, and where it belongs.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::origin::Origin;
use crate::cli::layout;

const TEMPLATE: &str = include_str!("starter/workflow.yml");

pub(super) struct Workflow {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

impl Workflow {
    /// GitHub reads workflows only at the top of a repository. A project that is in none is taken
    /// to become one.
    pub(super) fn new(project: &Path, origin: &Origin) -> Result<Self> {
        let whole = resolved(project);
        let top = whole.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&whole);
        let within = whole.strip_prefix(top)?;
        // GitHub evaluates `${{ … }}` even in quotes, and YAML takes some spaces for line breaks.
        let odd = |c: char| c.is_control() || (c.is_whitespace() && c != ' ');
        let parts = within.iter().map(|part| part.to_str());
        let parts = parts.map(|part| part.filter(|p| !p.contains("${{") && !p.contains(odd)));
        let Some(parts) = parts.collect::<Option<Vec<_>>>() else {
            bail!("{}: a workflow cannot name this folder; rename it", layout::shown(within));
        };
        let (name, folder, top) = match &parts[..] {
            [] => ("boundcert".to_owned(), ".".to_owned(), project.to_owned()),
            _ => (name(&parts), parts.join("/"), from_here(top)),
        };
        let Origin { source, revision } = origin.clone();
        let values = [
            ("@NAME@", name.clone()),
            ("@SOURCE@", source.unwrap_or_default()),
            ("@REVISION@", revision.unwrap_or_default()),
            ("@FOLDER@", folder),
        ];
        let filled = TEMPLATE.split_inclusive('\n').map(|line| {
            let value = values.iter().find(|(place, _)| line.contains(place));
            value.map_or(line.into(), |(place, value)| {
                line.replace(place, &json!(value).to_string())
            })
        });
        Ok(Self { path: top.join(format!(".github/workflows/{name}.yml")), text: filled.collect() })
    }
}

/// Each project of a repository has a workflow of its own.
fn name(parts: &[&str]) -> String {
    let spelt = |c: char| match c.is_alphanumeric() || "-_".contains(c) {
        true => c.to_string(),
        false => format!("+{:x}", u32::from(c)),
    };
    let parts = parts.iter().map(|part| part.chars().map(spelt).collect::<String>());
    format!("boundcert-{}", Vec::from_iter(parts).join("."))
}

/// Without links, as git sees it. Its last parts need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = whole.ancestors().find_map(|existing| {
        Some(existing.canonicalize().ok()?.join(whole.strip_prefix(existing).ok()?))
    });
    layout::absolute(&real.unwrap_or(whole))
}

/// A short way to write `folder`.
fn from_here(folder: &Path) -> PathBuf {
    let here = resolved(Path::new("."));
    match here.strip_prefix(folder) {
        Ok(below) => below.iter().map(|_| "..").collect(),
        Err(_) => folder.strip_prefix(&here).unwrap_or(folder).to_owned(),
    }
}
