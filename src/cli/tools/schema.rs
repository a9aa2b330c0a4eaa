//! `schema`: the JSON Schema of models, for editors.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::files;
use crate::cli::Exit;
use crate::kinds;

pub(super) const EXAMPLES: &str = "\
Example:
  boundcert schema -o boundcert.schema.json

Then start a model with the line
  # yaml-language-server: $schema=../boundcert.schema.json";

#[derive(clap::Args)]
pub(in crate::cli) struct Arguments {
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Exit {
    files::deliver(arguments.output.as_deref(), &text()).map(|()| 0)
}

pub(super) fn text() -> String {
    let table = |description: &str, value: Value| json!({"description": description, "type": ["object", "null"], "additionalProperties": value});
    let common = json!({
        "kind": {"description": "What sort of argument this is.", "enum": kinds::schemas().map(|(name, _)| name).collect::<Vec<_>>()},
        "title": {"description": "A heading for summaries and reports.", "type": ["string", "number"]},
        "source": {"description": "Where the argument comes from.", "type": "string"},
        "params": table("Numbers that -p NAME=VALUE can change.", json!({"type": ["number", "string"]})),
        "define": table("Named expressions and functions, such as f(i, j): i + j.", json!(true)),
        "data": table("Lists and tables of numbers and labels. Lists count from 1. `NAME from LAYOUT: FILE` reads a file, as a list, matrix, table, records or json.", json!(true)),
        "include": {"description": "Files whose params, define and data this model shares.", "type": ["array", "string"], "items": {"type": "string"}},
        "assumes": {"description": "What the results rest on that nothing checks.", "type": ["array", "string"], "items": {"type": ["string", "object"]}},
        "expect": table("What each result must be: a value, an interval, or relations such as \">= 1/2\".", json!({"type": ["number", "string", "boolean", "array"]})),
        "symbols": table("The LaTeX that explain writes for a name, such as F_E: '\\mathcal{F}_E'.", json!({"type": ["string", "number"]})),
        "for_all": {"description": "A whole parameter and its range: n in 2..40, or n >= 2.", "type": "string"},
    });
    let for_kind = |(name, mut keys): (&str, Value)| {
        // `additionalProperties` sees only the `properties` beside it.
        for key in common.as_object().into_iter().flat_map(|common| common.keys()) {
            keys[key] = json!(true);
        }
        json!({
            "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
            "then": {"properties": keys, "additionalProperties": false},
        })
    };
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A boundcert model",
        "type": "object",
        "required": ["kind"],
        "properties": common,
        "allOf": kinds::schemas().map(for_kind).collect::<Vec<_>>(),
    });
    format!("{schema:#}\n")
}
