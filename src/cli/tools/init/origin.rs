//! Where CI can get the boundcert that is running.

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use walkdir::WalkDir;

/// What a build reads.
const INPUTS: [&str; 3] = ["src", "Cargo.toml", "Cargo.lock"];

/// Each part is `None` where it is not known. Neither is ever guessed.
#[derive(clap::Args, Clone, Default)]
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) struct Origin {
    /// The git URL from which CI builds boundcert [default: where this one came from]
    #[arg(long, value_name = "URL", value_parser = source)]
    pub(super) source: Option<String>,
    /// The full hash of the commit that CI builds [default: that of this one]
    #[arg(long, value_name = "COMMIT", value_parser = revision)]
    pub(super) revision: Option<String>,
}

fn source(url: &str) -> Result<String, &'static str> {
    let plain = |c: char| c.is_ascii_graphic() && !"\"\\{}?#".contains(c);
    let (scheme, rest) = url.split_once("://").unwrap_or_default();
    let known = ["https", "http", "git", "ssh", "file"].contains(&scheme);
    if !known || rest.is_empty() || !url.chars().all(plain) {
        return Err("write the URL of a git repository, as in https://HOST/PATH");
    }
    let user = rest.split('/').next().and_then(|host| host.rsplit_once('@'));
    match user.is_some_and(|(user, _)| scheme != "ssh" || user.contains(':')) {
        true => Err("leave out the name and password: the workflow will be committed"),
        false => Ok(url.to_owned()),
    }
}

/// A branch or a tag can move, and the cache would not notice.
fn revision(hash: &str) -> Result<String, &'static str> {
    match hash.len() == 40 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        true => Ok(hash.to_ascii_lowercase()),
        false => Err("write all 40 digits of a commit's hash, as `git rev-parse HEAD` prints them"),
    }
}

/// The address at which a runner, who has no key or password, finds a remote.
fn public(remote: &str) -> Option<String> {
    let on_github = ["git@github.com:", "ssh://git@github.com/"];
    if let Some(path) = on_github.iter().find_map(|prefix| remote.strip_prefix(prefix)) {
        return source(&format!("https://github.com/{path}")).ok();
    }
    let (scheme @ ("https" | "http" | "git"), rest) = remote.split_once("://")? else {
        return None;
    };
    let (host, path) = rest.split_once('/')?;
    source(&format!("{scheme}://{}/{path}", host.rsplit('@').next()?)).ok()
}

impl Origin {
    /// With the missing parts taken from the running program.
    pub(super) fn completed(self) -> Self {
        if self.source.is_some() && self.revision.is_some() {
            return self;
        }
        let own = std::env::current_exe().ok().and_then(|program| {
            let clone = Path::new(env!("CARGO_MANIFEST_DIR"));
            Self::installed(&program)
                .or_else(|| Self::cloned(clone, program.metadata().ok()?.modified().ok()?))
        });
        let own = own.unwrap_or_default();
        Self { source: self.source.or(own.source), revision: self.revision.or(own.revision) }
    }

    /// From what `cargo install --git` records beside `bin/`:
    /// `"boundcert 0.1.0 (git+URL?rev=…#HASH)" = ["boundcert"]`.
    fn installed(program: &Path) -> Option<Self> {
        let record = program.parent()?.with_file_name(".crates.toml");
        let record = std::fs::read_to_string(record).ok()?;
        let opening = concat!("\"boundcert ", env!("CARGO_PKG_VERSION"), " (git+");
        let entry = record.lines().find_map(|line| line.strip_prefix(opening))?;
        let (url, hash) = entry.split_once(")\"")?.0.rsplit_once('#')?;
        Some(Self { source: public(url.split('?').next()?), revision: revision(hash).ok() })
    }

    /// From the clone in which the program was built. Its commit counts only if it has the very
    /// files that the build read.
    fn cloned(clone: &Path, built: SystemTime) -> Option<Self> {
        // Without this, git would answer for any repository that the sources were unpacked into.
        clone.join(".git").metadata().ok()?;
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            let output = git.arg("--no-optional-locks").args(arguments).current_dir(clone).output();
            let output = output.ok().filter(|output| output.status.success())?;
            Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
        };
        let status = git(&[&["status", "--porcelain", "--"], &INPUTS[..]].concat())?;
        let mut files = INPUTS.iter().flat_map(|input| WalkDir::new(clone.join(input)));
        let touched = files.any(|file| {
            let modified = file.ok().and_then(|file| file.metadata().ok()?.modified().ok());
            modified.is_none_or(|modified| modified > built)
        });
        let head = git(&["rev-parse", "HEAD"]).filter(|_| status.is_empty() && !touched);
        Some(Self {
            source: git(&["remote", "get-url", "origin"]).and_then(|remote| public(&remote)),
            revision: head.and_then(|hash| revision(&hash).ok()),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_remote_counts_only_as_a_runner_could_reach_it_and_never_with_a_password() {
        for (remote, expected) in [
            ("https://example.org/a/b.git", Some("https://example.org/a/b.git")),
            ("https://name:p@ss@example.org/a@b", Some("https://example.org/a@b")),
            ("git@github.com:OWNER/NAME.git", Some("https://github.com/OWNER/NAME.git")),
            ("git@example.org:a/b.git", None),
            ("ssh://git@example.org/a/b", None),
            ("file:///home/a/b", None),
            ("../b", None),
        ] {
            assert_eq!(public(remote).as_deref(), expected, "{remote}");
        }
    }

    #[test]
    #[ignore = "needs git"]
    fn git_names_the_commit_of_a_clone_only_while_it_is_what_was_built() {
        let folder = tempfile::tempdir().unwrap();
        let clone = folder.path();
        let git = |arguments: &str| {
            let mut git = Command::new("git");
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
            let output = git.args(arguments.split(' ')).current_dir(clone).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap().trim().to_owned()
        };
        let found = |built| Origin::cloned(clone, built).unwrap();
        INPUTS.iter().for_each(|input| fs::write(clone.join(input), "first").unwrap());
        assert_eq!(Origin::cloned(clone, SystemTime::now()), None);

        for arguments in ["init", "add .", "commit -m first"] {
            git(arguments);
        }
        let revision = Some(git("rev-parse HEAD"));
        assert_eq!(found(SystemTime::now()), Origin { source: None, revision });
        git("remote add origin https://example.org/a.git");
        let source = Some("https://example.org/a.git".to_owned());
        let unsure = Origin { source, revision: None };
        assert_eq!(found(SystemTime::UNIX_EPOCH), unsure);
        fs::write(clone.join("src"), "second").unwrap();
        assert_eq!(found(SystemTime::now()), unsure);
    }
}
