//! The workflow that `init` writes, run on local repositories.

use std::fs;
use std::process::Command;

use crate::common::{Folder, run_in};
use crate::runner::{self, Event, Job, shell, yaml};

const WORKFLOW: &str = ".github/workflows/boundcert.yml";
const NO_COMMIT: &str = "0000000000000000000000000000000000000000";
const URL: &str = "https://example.org/boundcert.git";
const HASH: &str = "0123456789abcdef0123456789abcdef01234567";
const BUILT: &str = "Compiling boundcert";

/// A folder with three repositories: the `source` of boundcert, an author's `paper`, and the `hub`
/// that the paper is pushed to. To save minutes, the source only starts the binary under test.
struct Site(Folder);

impl Site {
    fn new() -> Self {
        let (version, binary) = (env!("CARGO_PKG_VERSION"), env!("CARGO_BIN_EXE_boundcert"));
        let package = format!("name = \"boundcert\"\nversion = \"{version}\"\n");
        let main = format!(
            "fn main() {{
                let status = std::process::Command::new({binary:?}).args(std::env::args().skip(1)).status();
                std::process::exit(status.unwrap().code().unwrap())
            }}"
        );
        let site = Self(Folder::with(&[
            ("source/Cargo.toml", &format!("[package]\n{package}[profile.release]\nopt-level = 0")),
            ("source/Cargo.lock", &format!("version = 3\n[[package]]\n{package}")),
            ("source/src/main.rs", &main),
        ]));
        site.shell("", "git init --bare -b main hub; git init -b main paper; git init source");
        site.shell("paper", "git remote add origin ../hub");
        // Only the first commit builds, so a workflow that is not pinned fails.
        site.shell("source", "git add .; git commit -m good; git rm -r src; git commit -m bad");
        site
    }

    fn shell(&self, folder: &str, script: &str) -> String {
        shell(&self.0.path(folder), script)
    }

    fn init(&self, folder: &str) {
        let source = format!("file://{}", self.0.path("source").display());
        let revision = self.shell("source", "git rev-parse HEAD^");
        self.0.run(&["init", folder, "--source", &source, "--revision", &revision]).exits(0);
        // Its games would take most of the time.
        self.shell(folder, "rm models/tic* proofs/tic*");
    }

    /// Edits a model, and proves it again.
    fn change(&self, model: &str, old: &str, new: &str) {
        self.0.edit(model, old, new);
        self.0.run(&["prove", model]).exits(0);
    }

    /// Commits all in `paper`, pushes it to `branch`, and runs the workflow in `file`.
    fn push(&self, branch: &str, file: &str) -> Job {
        let reference = &format!("refs/heads/{branch}");
        let tip = format!("git rev-parse -q --verify {reference} || echo {NO_COMMIT}");
        let before = &self.shell("hub", &tip);
        self.shell(
            "paper",
            &format!("git add .; git commit -m a; git push -f origin @:{reference}"),
        );
        runner::run(&self.0, file, &Event { name: "push", reference, before })
    }
}

/// The rows of the summary's table, of a job that has passed and kept its report.
#[track_caller]
fn changes(job: &Job) -> Vec<&str> {
    assert!(job.failed.is_empty(), "{:?}\n{}", job.failed, job.log);
    assert!(job.artifacts["boundcert-report"].contains("A workshop"));
    job.summary.lines().filter(|line| line.contains(".json |")).collect()
}

#[track_caller]
fn all_is_new(job: &Job) {
    let rows = changes(job);
    assert!(rows.iter().all(|row| row.ends_with("| added |")), "{rows:?}");
    assert!(rows.iter().any(|row| row.contains("workshop.json") && row.contains("14/5")));
}

#[track_caller]
fn the_one_change_is(job: &Job, change: &str) {
    assert!(matches!(changes(job)[..], [row] if row.contains(change)), "{}", job.summary);
}

#[test]
#[ignore = "needs git and bash"]
fn git_pushes_are_checked_from_the_first_on_by_one_build() {
    let (site, model) = (Site::new(), "paper/models/odd-cycle.yaml");
    site.init("paper");
    let first = site.push("main", "boundcert.yml");
    all_is_new(&first);
    assert!(first.summary.starts_with("There is no earlier commit") && first.log.contains(BUILT));

    site.change(model, "n: 5", "n: 7");
    let second = site.push("main", "boundcert.yml");
    the_one_change_is(&second, "5/2 → 7/2");
    assert!(!second.log.contains(BUILT));

    // A new branch is compared with where it left the default branch, and so is a rewritten one.
    site.change(model, "n: 7", "n: 9");
    the_one_change_is(&site.push("topic", "boundcert.yml"), "7/2 → 9/2");
    site.shell("paper", "git reset --hard @^");
    site.change(model, "n: 7", "n: 11");
    the_one_change_is(&site.push("topic", "boundcert.yml"), "7/2 → 11/2");

    // A cached binary that does not start is built again.
    site.shell("cache", "for binary in */bin/boundcert; do echo 'exit 127' >$binary; done");
    site.shell("paper", "echo >notes");
    let last = site.push("topic", "boundcert.yml");
    assert!(changes(&last).is_empty() && last.log.contains(BUILT));
}

#[test]
#[ignore = "needs git and bash"]
fn git_pull_request_from_a_fork_shows_its_own_changes_and_fails_with_a_report() {
    let site = Site::new();
    site.init("paper");
    site.shell(
        "paper",
        "git add .; git commit -m a; git push origin main; git clone ../hub ../fork",
    );
    // The base moves on while the pull request is open.
    site.change("paper/models/workshop.yaml", "<= 6", "<= 5");
    site.shell("paper", "git commit -am b; git push origin main");
    let pull_request = || {
        let before = &site.shell("fork", "git rev-parse HEAD; git commit -qam c");
        site.shell("paper", "git fetch ../fork main; git checkout --detach main");
        site.shell("paper", "git merge --no-ff FETCH_HEAD; git push -f origin @:refs/pull/1/merge");
        let event = Event { name: "pull_request", reference: "refs/pull/1/merge", before };
        runner::run(&site.0, "boundcert.yml", &event)
    };

    site.0.edit("fork/models/odd-cycle.yaml", "n: 5", "n: 7");
    let stale = pull_request();
    assert_eq!(stale.failed[0], "Check the models and their certificates", "{}", stale.log);
    assert!(stale.log.contains(BUILT) && stale.summary.contains("No difference"), "{stale:?}");
    assert!(stale.artifacts["boundcert-report"].to_lowercase().contains("stale"));

    site.0.run(&["prove", "fork/models"]).exits(0);
    let mended = pull_request();
    the_one_change_is(&mended, "5/2 → 7/2");
    assert!(!mended.log.contains(BUILT));
}

#[test]
#[ignore = "needs git and bash"]
fn git_project_in_a_subfolder_is_checked_there() {
    let site = Site::new();
    site.shell("paper", "echo >main.tex; git add .; git commit -m a; git push origin main");
    site.init("paper/code/my #1: proofs");
    let file = "boundcert-code.my+20+231+3a+20proofs.yml";
    all_is_new(&site.push("main", file));
    site.change("paper/code/my #1: proofs/models/odd-cycle.yaml", "n: 5", "n: 7");
    the_one_change_is(&site.push("main", file), "5/2 → 7/2");
}

#[test]
#[ignore = "needs git and bash"]
fn git_workflow_without_a_source_or_a_commit_stops_and_says_what_to_fill_in() {
    let site = Site::new();
    site.init("paper");
    let path = format!("paper/{WORKFLOW}");
    let good = site.0.read(&path);
    for (name, value) in [("SOURCE", ""), ("REVISION", ""), ("REVISION", "main")] {
        let old = yaml(&good)["env"][format!("BOUNDCERT_{name}")].to_string();
        site.0.write(&path, good.replace(&old, &format!("{value:?}")));
        let job = site.push("main", "boundcert.yml");
        assert_eq!(job.failed, ["Install boundcert"]);
        assert!(job.log.starts_with("::error::Set BOUNDCERT_SOURCE"), "{}", job.log);
    }
}

#[test]
#[ignore = "needs git and bash"]
fn git_install_is_found_in_cargos_record_and_a_local_source_is_left_blank() {
    let site = Site::new();
    let revision = site.shell("source", "git rev-parse HEAD^");
    let source = format!("file://{}", site.0.path("source").display());
    let install = format!("cargo install --root root --git {source} --rev {revision}");
    site.shell("", &format!("unset CARGO_TARGET_DIR; CARGO_HOME=$PWD/cargo {install}"));
    site.shell("", concat!("cp '", env!("CARGO_BIN_EXE_boundcert"), "' root/bin/boundcert"));
    let init = |folder: &str| {
        let said = site.shell("", &format!("root/bin/boundcert init --only-workflow {folder}"));
        let pins = yaml(&site.0.read(&format!("{folder}/{WORKFLOW}")))["env"].take();
        assert_eq!(pins["BOUNDCERT_REVISION"], revision);
        (said, pins["BOUNDCERT_SOURCE"].clone())
    };
    let (said, written) = init("a");
    assert!(written == "" && said.contains("you fill in\nBOUNDCERT_SOURCE in a/"), "{said}");
    site.0.edit("root/.crates.toml", &source, URL);
    let (said, written) = init("b");
    assert!(written == URL && said.contains(&format!("CI will build {URL}")), "{said}");
}

#[test]
#[ignore = "needs actionlint"]
fn actionlint_accepts_the_workflow() {
    let folder = Folder::with(&[]);
    folder.run(&["init", "--only-workflow", "--source", URL, "--revision", HASH]).exits(0);
    let output = Command::new("actionlint").arg(folder.path(WORKFLOW)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn the_flags_are_written_into_a_new_workflow_and_never_into_an_old_one() {
    let folder = Folder::with(&[]);
    let init = |hash| folder.run(&["init", "--only-workflow", "--source", URL, "--revision", hash]);
    init(HASH).exits(0).says(HASH);
    init(NO_COMMIT).exits(0).says("boundcert.yml was not changed");
    let pins = &yaml(&folder.read(WORKFLOW))["env"];
    assert_eq!([&pins["BOUNDCERT_SOURCE"], &pins["BOUNDCERT_REVISION"]], [URL, HASH]);
    assert!(!folder.path("models").exists());
}

#[test]
fn each_project_of_a_repository_gets_a_workflow_at_its_top() {
    let folder = Folder::with(&[(".git", ""), ("a/b/notes", "")]);
    run_in(&folder.path("a/b"), &["init", "--only-workflow"], "")
        .exits(0)
        .says("wrote  ../../.github/workflows/boundcert-a.b.yml");
    for project in ["a-b", "a.b", "@SOURCE@ \"ä\""] {
        folder.run(&["init", "--only-workflow", project]).exits(0).says("wrote  .github/");
    }
    let files = fs::read_dir(folder.path(".github/workflows")).unwrap();
    let workflows = files.map(|file| yaml(&fs::read_to_string(file.unwrap().path()).unwrap()));
    let mut folders = Vec::from_iter(
        workflows.map(|w| w["defaults"]["run"]["working-directory"].as_str().unwrap().to_owned()),
    );
    folders.sort();
    assert_eq!(folders, ["@SOURCE@ \"ä\"", "a-b", "a.b", "a/b"]);
}

#[test]
fn what_cannot_stand_in_a_workflow_is_refused_before_anything_is_written() {
    let folder = Folder::with(&[(".git", "")]);
    for (arguments, cause) in [
        (["--revision", "main"], "all 40 digits"),
        (["--source", "../boundcert"], "the URL of a git repository"),
        (["--source", "https://example.org/${{env.A}}"], "the URL of a git repository"),
        (["--source", "https://name:word@example.org/a"], "leave out the name and password"),
        (["--", "${{ env.A }}"], "cannot name this folder"),
        (["--", "a\nb"], "cannot name this folder"),
    ] {
        folder.run(&[&["init"], &arguments[..]].concat()).exits(2).says(cause);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}
