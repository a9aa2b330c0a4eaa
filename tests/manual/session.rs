//! A reader who follows one page from the top, in a folder of their own.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::common::{Folder, ROOT, shipped, shipped_files};
use crate::excerpt::{GAP, refit};
use crate::page::{Block, commands};

/// What a block may need. Each has an ignored test.
const PROGRAMS: [&str; 6] = ["coq", "git", "latex", "lean", "python", "z3"];

pub struct Session<'a> {
    page: &'a str,
    /// The one of [`PROGRAMS`] that may be run.
    program: Option<&'a str>,
    folder: Folder,
    here: PathBuf,
}

impl<'a> Session<'a> {
    /// It starts with the shipped folders of models that `text` names, and their proofs.
    pub fn new(page: &'a str, text: &str, program: Option<&'a str>) -> Self {
        let folder = Folder::with(&[("boundcert/.keep", "")]);
        for file in [shipped_files("models", ""), shipped_files("proofs", "")].concat() {
            let source = Path::new(ROOT).join(&file);
            let named = |subject| text.contains(&format!("models/{subject}"));
            if source.is_file() && file.split('/').nth(1).is_some_and(named) {
                folder.write(&format!("boundcert/{file}"), fs::read(source).unwrap());
            }
        }
        Self { page, program, here: folder.path("boundcert"), folder }
    }

    /// Does what the block says, and returns the lines that it should have.
    pub fn follow(&mut self, block: &Block) -> Result<Vec<String>> {
        let lines = &block.lines;
        let text = lines.join("\n") + "\n";
        match (block.language(), block.mark()) {
            ("console", None) => return self.console(lines, false),
            ("console", Some(("needs", program))) => {
                ensure!(PROGRAMS.contains(&program), "`needs` takes one of {PROGRAMS:?}");
                if self.program == Some(program) {
                    return self.console(lines, true);
                }
            }
            (_, Some(("file", name))) => self.write(name, &text)?,
            (_, Some(("append", name))) => self.write(name, &(self.read(name)? + &text))?,
            ("diff", Some(("edit", name))) => self.edit(name, lines)?,
            (_, Some(("from", name))) => return self.excerpt(name, lines),
            ("rust", None) => {
                ensure!(shipped("src/lib.rs").contains(self.page), "the page is no doc test");
            }
            ("sh", None) => ensure!(
                lines.iter().all(|line| line.split(' ').any(|word| word == "cargo")),
                "an `sh` block is for Cargo's commands; an example is a `console` block"
            ),
            ("text", None) => {}
            _ => bail!("nothing runs a block marked `{}`; see docs/architecture.md", block.info),
        }
        Ok(lines.clone())
    }

    /// Runs the commands in a line of prose that name a file which is there. Others have placeholders.
    pub fn try_out(&mut self, text: &str) -> Result<()> {
        for command in commands(text) {
            if command.split(' ').any(|word| self.here.join(word).is_file()) {
                self.enter(&format!("boundcert {command}"), false).context(command.to_owned())?;
            }
        }
        Ok(())
    }

    fn read(&self, name: &str) -> Result<String> {
        fs::read_to_string(self.here.join(name)).with_context(|| format!("cannot read {name}"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.here.join(name);
        fs::create_dir_all(path.parent().unwrap())?;
        Ok(fs::write(path, text)?)
    }

    fn edit(&self, name: &str, lines: &[String]) -> Result<()> {
        let without = |sign| -> String {
            let kept = lines.iter().filter(|line| !line.starts_with(sign));
            kept.map(|line| format!("{}\n", line.get(1..).unwrap_or_default())).collect()
        };
        let (text, old) = (self.read(name)?, without('+'));
        ensure!(text.matches(&old).count() == 1, "{name} must have these lines once:\n{old}");
        self.write(name, &text.replace(&old, &without('-')))
    }

    fn excerpt(&self, name: &str, lines: &[String]) -> Result<Vec<String>> {
        let text = self.read(name).or_else(|_| self.read(&format!("{ROOT}/{name}")))?;
        let gap = [GAP.to_owned()];
        let fitted = refit(&[&gap, lines, &gap].concat(), &text);
        let within = fitted.strip_prefix(&gap).and_then(|rest| rest.strip_suffix(&gap));
        Ok(within.unwrap_or(&fitted).to_vec())
    }

    fn console(&mut self, lines: &[String], other_programs: bool) -> Result<Vec<String>> {
        let mut fitted = Vec::new();
        for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let (typed, shown) = example.split_first().unwrap();
            let line = typed.strip_prefix("$ ").context("the block must open with `$ `")?;
            let printed = self.enter(line, other_programs).with_context(|| typed.clone())?;
            // An empty line may part one command from the next.
            let end = shown.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
            fitted.push(typed.clone());
            fitted.extend(refit(&shown[..end], &printed));
            fitted.extend_from_slice(&shown[end..]);
        }
        Ok(fitted)
    }

    /// What a terminal shows. There is no shell, so that `cargo test` needs none.
    fn enter(&mut self, line: &str, other_programs: bool) -> Result<String> {
        let (line, comment) = line.split_once(" # ").unwrap_or((line, ""));
        let expected = comment.strip_prefix("exits with ").map_or(Ok(0), str::parse)?;
        let path = self.folder.path("screen");
        let (mut screen, mut code) = (File::create(&path)?, 0);
        for command in words(line).split(|word| word == "&&") {
            match command {
                _ if code != 0 => break,
                [cd, folder] if cd == "cd" => self.here = self.here.join(folder).canonicalize()?,
                [cat, name] if cat == "cat" => screen.write_all(self.read(name)?.as_bytes())?,
                _ => code = self.start(command, &screen, other_programs)?,
            }
        }
        let printed = fs::read_to_string(path)?;
        ensure!(code == expected, "it exits with {code}, not {expected}:\n{printed}");
        Ok(printed)
    }

    fn start(&self, command: &[String], screen: &File, other_programs: bool) -> Result<i32> {
        let (command, stdout) = match command {
            [command @ .., arrow, name] if arrow == ">" => {
                (command, File::create(self.here.join(name))?)
            }
            [command @ .., arrow, name] if arrow == ">>" => {
                (command, File::options().append(true).open(self.here.join(name))?)
            }
            _ => (command, screen.try_clone()?),
        };
        let (program, arguments) = command.split_first().context("a command is empty")?;
        let program = match program.as_str() {
            "boundcert" => env!("CARGO_BIN_EXE_boundcert"),
            other if other_programs => other,
            other => bail!("`{other}` is another program: mark the block `console needs=…`"),
        };
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.here).envs(crate::common::PLAIN_GIT);
        command.stdin(Stdio::null()).stdout(stdout).stderr(screen.try_clone()?);
        command.status()?.code().context("it was ended by a signal")
    }
}

/// Parted by the spaces outside quotes.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for character in line.chars() {
        match (quote, character) {
            (None, ' ') => words.push(String::new()),
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => words.last_mut().unwrap().push(character),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}
