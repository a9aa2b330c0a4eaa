//! Coq spends seconds on the rules of an export, and little on a small certificate. So further
//! exports of kind `lp`, and changed ones, are checked against rules that are compiled once.

use crate::common::Folder;
use crate::{Coq, Target, outside};

pub(crate) type Change<'a> = &'a [(&'a str, &'a str)];

pub(crate) struct Compiled {
    target: Target,
    folder: Folder,
    /// What makes the compiled rules known to another file.
    imports: String,
}

impl Compiled {
    /// Asserts that `text` is accepted, with so many theorems.
    #[track_caller]
    pub(crate) fn new(target: Target, text: &str, theorems: usize) -> Self {
        let folder = Folder::with(&[("Rules.v", text)]);
        if target == Coq {
            let closed = "Closed under the global context\n".repeat(theorems);
            assert_eq!(outside("coqc", &["-q", "Rules.v"], &folder), (true, closed));
        } else {
            assert_eq!(target.accepts("the export", text), theorems);
        }
        let is_import = |line: &&str| line.starts_with("Import ") && line.ends_with(").");
        let imports = Vec::from_iter(text.lines().filter(is_import)).join("\n");
        Self { target, folder, imports: format!("Require Import Rules.\n{imports}\n") }
    }

    /// Runs Coq on the model, the certificate and the theorems of `text`. Returns the file too.
    fn coq(&self, text: &str) -> (bool, String, String) {
        let at = |mark| text.find(mark).unwrap_or_else(|| panic!("no `{mark}` in:\n{text}"));
        let file = [
            &text[..at("(* == Part 1")],
            &self.imports,
            &text[at("Definition feasible")..at("(* == Part 2")],
            &text[at("(* == Part 3")..at("Print Assumptions")],
        ];
        self.folder.write("Export.v", file.concat());
        let (passed, said) = outside("coqc", &["-q", "Export.v"], &self.folder);
        (passed, said, file.concat())
    }

    #[track_caller]
    pub(crate) fn accepts(&self, what: &str, text: &str) {
        let (passed, said, _) = self.coq(text);
        assert!(passed && said.is_empty() && text.contains("\nTheorem "), "{what}:\n{said}");
    }

    /// Asserts that each change makes a theorem fail.
    #[track_caller]
    pub(crate) fn rejects(&self, text: &str, changes: &[Change]) {
        if self.target != Coq {
            return self.target.rejects(text, changes);
        }
        for change in changes {
            let changed = change.iter().fold(text.to_owned(), |text, (old, new)| {
                let own = &text[text.find("(* == Part 1").unwrap()..];
                assert!(own.contains(old), "no `{old}` in:\n{own}");
                text.replace(old, new)
            });
            let (passed, said, file) = self.coq(&changed);
            assert!(!passed, "Coq accepts the change {change:?}");
            let theorems = file.lines().position(|line| line.contains("== Part 4")).unwrap();
            let line = said.split(|c: char| !c.is_ascii_digit()).find_map(|x| x.parse().ok());
            assert!(line > Some(theorems) && !said.contains("Syntax error"), "{change:?}:\n{said}");
        }
    }

    /// Each change is given in the words of Coq, Lean and Python.
    #[track_caller]
    pub(crate) fn rejects_each(&self, text: &str, changes: &[[Change; 3]]) {
        self.rejects(text, &Vec::from_iter(changes.iter().map(|all| all[self.target as usize])));
    }
}
