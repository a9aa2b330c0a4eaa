//! `init`: a starter project.

mod origin;
mod workflow;

use std::path::{Path, PathBuf};

use super::{files, schema};
use crate::check::Model;
use crate::cli::{Exit, terminal};
use origin::Origin;
use workflow::Workflow;

pub(super) const EXAMPLES: &str = "\
Examples:
  boundcert init paper              a new project in paper/
  boundcert init .                  add what is missing here; no file is overwritten
  boundcert init --only-workflow    put the models that are here under CI

In a subfolder of a git repository, the workflow goes to the top of that repository.";

const MODELS: [(&str, &str); 3] = [
    ("workshop", include_str!("starter/workshop.yaml")),
    ("odd-cycle", include_str!("starter/odd-cycle.yaml")),
    ("tic-tac-toe-4x4", include_str!("starter/tic-tac-toe-4x4.yaml")),
];
const SCHEMA: &str = "boundcert.schema.json";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// The project's folder; it is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Write the workflow, but no examples and no schema
    #[arg(long)]
    only_workflow: bool,
    #[command(flatten)]
    origin: Origin,
}

pub(super) fn run(Arguments { folder, only_workflow, origin: given }: &Arguments) -> Exit {
    let origin = given.clone().completed();
    let workflow = Workflow::new(folder, &origin)?;
    if !only_workflow {
        for (name, yaml) in MODELS {
            let text = format!("# yaml-language-server: $schema=../{SCHEMA}\n{yaml}");
            // A model of the user's own under this name gets no proof of ours.
            if add(&folder.join(format!("models/{name}.yaml")), &text)? {
                let model = Model::parse(yaml, &[])?;
                add(&folder.join(format!("proofs/{name}.json")), &model.prove()?.certificate())?;
            }
        }
        add(&folder.join(SCHEMA), &schema::text())?;
    }
    if add(&workflow.path, &workflow.text)? {
        say_what_ci_builds(&origin, &workflow.path)?;
    } else if given.source.is_some() || given.revision.is_some() {
        let advice = "edit it, or delete it and run this again";
        let path = workflow.path.display();
        terminal::complain("warning", format!("{path} was not changed: {advice}"));
    }
    let there = if folder == Path::new(".") {
        String::new()
    } else {
        format!(" in {}", terminal::tame(folder.display()))
    };
    terminal::print(&format!("\nNext, run `boundcert check`{there}.\n")).map(|()| 0)
}

/// Writes a file unless there is one. True if it now holds `text`.
fn add(path: &Path, text: &str) -> anyhow::Result<bool> {
    let written = files::write_new(path, text)?;
    let verb = if written { "wrote" } else { "kept " };
    terminal::print(&format!("{verb}  {}\n", terminal::tame(path.display())))?;
    Ok(written || std::fs::read_to_string(path).is_ok_and(|old| old == text))
}

fn say_what_ci_builds(origin: &Origin, workflow: &Path) -> anyhow::Result<()> {
    let missing = match (&origin.source, &origin.revision) {
        (Some(source), Some(revision)) => {
            return terminal::print(&format!("\nCI will build {source}\nat commit {revision}.\n"));
        }
        (None, Some(_)) => "BOUNDCERT_SOURCE",
        (Some(_), None) => "BOUNDCERT_REVISION",
        (None, None) => "BOUNDCERT_SOURCE and BOUNDCERT_REVISION",
    };
    terminal::print(&format!(
        "\nIt is not known where CI can get this very boundcert. CI will fail until you fill in\n\
         {missing} in {}.\n",
        terminal::tame(workflow.display())
    ))
}
