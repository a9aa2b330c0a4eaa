//! As much of GitHub's runner as the workflow uses. It runs the scripts as they stand, acts out the
//! four actions on local folders, and panics at any key, input or expression that it does not know.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use libyaml_safer::{Document, NodeData, Parser};
use serde_json::Value;

use crate::common::{Folder, PLAIN_GIT};

/// Runs a script that must succeed, and returns what it printed.
#[track_caller]
pub fn shell(folder: &Path, script: &str) -> String {
    let mut bash = Command::new("bash");
    let output = bash.args(["-ec", script]).current_dir(folder).envs(PLAIN_GIT).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

/// With every scalar as a string.
pub fn yaml(text: &str) -> Value {
    fn value(document: &Document, index: i32) -> Value {
        match &document.get_node(index).unwrap().data {
            NodeData::Scalar { value, .. } => value.as_str().into(),
            NodeData::Sequence { items, .. } => items.iter().map(|&i| value(document, i)).collect(),
            NodeData::Mapping { pairs, .. } => (pairs.iter())
                .map(|pair| (value(document, pair.key), value(document, pair.value)))
                .map(|(key, value)| (key.as_str().unwrap().to_owned(), value))
                .collect(),
            NodeData::NoNode => Value::Null,
        }
    }
    let (mut parser, mut bytes) = (Parser::new(), text.as_bytes());
    parser.set_input_string(&mut bytes);
    value(&Document::load(&mut parser).unwrap(), 1)
}

fn keys_are_among(map: &Value, known: &[&str]) {
    let mut keys = map.as_object().unwrap().keys();
    assert_eq!(keys.find(|key| !known.contains(&key.as_str())), None);
}

pub struct Event<'a> {
    pub name: &'a str,
    pub reference: &'a str,
    /// For a push, the old tip, or zeros. For a pull request that is updated, its old head.
    pub before: &'a str,
}

#[derive(Debug, Default)]
pub struct Job {
    /// The names of the steps that failed.
    pub failed: Vec<String>,
    pub log: String,
    pub summary: String,
    pub artifacts: BTreeMap<String, String>,
}

struct Runner<'a> {
    /// Holds the bare repository `hub`, the folder `cache`, and the runner's own `machine`.
    site: &'a Folder,
    event: &'a Event<'a>,
    workflow: Value,
    /// There are no `vars` and no `secrets`, as for a fork.
    context: BTreeMap<String, String>,
    job: Job,
}

/// Runs a workflow of the event's commit, on a fresh machine.
pub fn run(site: &Folder, file: &str, event: &Event) -> Job {
    shell(&site.path(""), "rm -rf machine; mkdir -p cache machine/{work,temp}");
    let show = format!("git show '{}:.github/workflows/{file}'", event.reference);
    let workflow = yaml(&shell(&site.path("hub"), &show));
    keys_are_among(&workflow, &["name", "on", "permissions", "env", "defaults", "jobs"]);
    keys_are_among(&workflow["jobs"]["check"], &["runs-on", "steps"]);
    assert!(workflow["on"].as_array().unwrap().contains(&event.name.into()));
    assert_eq!(workflow["defaults"]["run"]["shell"], "bash");
    let temp = site.path("machine/temp");
    let known = [
        ("runner.os", "Linux"),
        ("runner.arch", "X64"),
        ("runner.temp", temp.to_str().unwrap()),
        ("github.event.before", event.before),
        ("github.event.repository.default_branch", "main"),
    ];
    let mut context = BTreeMap::from(known.map(|(name, value)| (name.into(), value.into())));
    for (name, value) in workflow["env"].as_object().unwrap() {
        context.insert(format!("env.{name}"), value.as_str().unwrap().to_owned());
    }
    let steps = workflow["jobs"]["check"]["steps"].as_array().unwrap().clone();
    site.write("machine/summary", "");
    site.write("machine/path", "");
    let mut runner = Runner { site, event, workflow, context, job: Job::default() };
    steps.iter().for_each(|step| runner.step(step));
    Job { summary: site.read("machine/summary"), ..runner.job }
}

impl Runner<'_> {
    fn text(&self, value: &Value) -> String {
        let mut pieces = value.as_str().unwrap().split("${{");
        let first = pieces.next().unwrap().to_owned();
        pieces.fold(first, |text, piece| {
            let (name, rest) = piece.split_once("}}").unwrap();
            text + &self.context[name.trim()] + rest
        })
    }

    /// Without a status function, a condition implies `success()`.
    fn is_due(&self, step: &Value) -> bool {
        let Some(condition) = step["if"].as_str() else { return self.job.failed.is_empty() };
        let mut terms = condition.trim_matches(['$', '{', '}', ' ']).split(" && ");
        let holds = terms.all(|term| match Vec::from_iter(term.split(' '))[..] {
            ["!cancelled()"] => true,
            [name, "==", text] => self.context[name] == text.trim_matches('\''),
            [name, "!=", text] => self.context[name] != text.trim_matches('\''),
            _ => panic!("cannot evaluate {term}"),
        });
        holds && (condition.contains("!cancelled()") || self.job.failed.is_empty())
    }

    fn step(&mut self, step: &Value) {
        let keys = ["name", "id", "if", "uses", "with", "run", "env", "working-directory"];
        keys_are_among(step, &keys);
        if !self.is_due(step) {
            return;
        }
        let id = format!("steps.{}", step["id"].as_str().unwrap_or_default());
        if let Some(action) = step["uses"].as_str() {
            return self.action(action.split_once('@').unwrap().0, &step["with"], &id);
        }
        let passed = self.script(step);
        let outcome = if passed { "success" } else { "failure" };
        self.context.insert(format!("{id}.outcome"), outcome.into());
        self.job.failed.extend((!passed).then(|| self.text(&step["name"])));
    }

    fn script(&mut self, step: &Value) -> bool {
        let machine = self.site.path("machine");
        let defaults = &self.workflow["defaults"]["run"];
        let folder = step.get("working-directory").unwrap_or(&defaults["working-directory"]);
        let added = self.site.read("machine/path").replace('\n', ":");
        let path = added + &std::env::var("PATH").unwrap();
        let mut bash = Command::new("bash");
        bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", &self.text(&step["run"])]);
        // Git has no name or address to commit under.
        bash.current_dir(machine.join("work").join(self.text(folder)))
            .envs(PLAIN_GIT[..2].to_vec());
        bash.env("PATH", path).env("CARGO_HOME", machine.join("cargo"));
        bash.env_remove("CARGO_TARGET_DIR").env("RUNNER_TEMP", machine.join("temp"));
        bash.env("GITHUB_EVENT_NAME", self.event.name).env("GITHUB_REF", self.event.reference);
        bash.env("GITHUB_PATH", machine.join("path"));
        bash.env("GITHUB_STEP_SUMMARY", machine.join("summary"));
        let variables = [&self.workflow["env"], &step["env"]].map(Value::as_object);
        for (name, value) in variables.into_iter().flatten().flatten() {
            bash.env(name, self.text(value));
        }
        let output = bash.output().unwrap();
        self.job.log += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
        output.status.success()
    }

    fn action(&mut self, action: &str, with: &Value, id: &str) {
        // The inputs of an action do not follow `working-directory`.
        let work = self.site.path("machine/work");
        if action == "actions/checkout" {
            keys_are_among(with, &["fetch-depth", "persist-credentials"]);
            assert_eq!(with["fetch-depth"], "0");
            let wanted = format!("'+refs/heads/*:refs/remotes/origin/*' {}", self.event.reference);
            let fetch = format!("git fetch ../../hub {wanted}:refs/event");
            shell(&work, &format!("git init; {fetch}; git checkout refs/event"));
            return;
        }
        let path = work.join(self.text(&with["path"]));
        if action == "actions/upload-artifact" {
            keys_are_among(with, &["name", "path"]);
            let name = self.text(&with["name"]);
            return self.job.artifacts.extend(fs::read_to_string(path).map(|text| (name, text)));
        }
        keys_are_among(with, &["key", "path"]);
        let key = self.text(&with["key"]);
        let entry = self.site.path("cache").join(&key);
        let copy = |from: &Path, to: &Path| shell(&work, &format!("cp -a {from:?} {to:?}"));
        match action {
            "actions/cache/restore" => {
                let hit = entry.exists().then(|| copy(&entry, &path)).map_or("", |_| "true");
                self.context.insert(format!("{id}.outputs.cache-hit"), hit.into());
                self.context.insert(format!("{id}.outputs.cache-primary-key"), key);
            }
            "actions/cache/save" => {
                assert!(!entry.exists(), "{key} is saved twice");
                copy(&path, &entry);
            }
            _ => panic!("cannot act out {action}"),
        }
    }
}
