//! A page of the manual, as prose and fenced blocks.

use std::fmt::Write;

use crate::common::{shipped, shipped_files};

const FENCE: &str = "```";

pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub parts: Vec<Part>,
}

pub enum Part {
    Prose { line: usize, text: String },
    Block(Block),
}

pub struct Block {
    /// That of the opening fence.
    pub line: usize,
    indent: String,
    /// What follows the opening fence, such as `yaml file=bound.yaml`.
    pub info: String,
    pub lines: Vec<String>,
}

/// What follows `boundcert` in each code span of a line of prose.
pub fn commands(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2).filter_map(|span| span.strip_prefix("boundcert "))
}

impl Block {
    pub fn language(&self) -> &str {
        self.info.split(' ').next().unwrap_or_default()
    }

    /// The `key=value` after the language.
    pub fn mark(&self) -> Option<(&str, &str)> {
        self.info.split_once(' ')?.1.split_once('=')
    }
}

impl Page {
    pub fn all() -> Vec<Self> {
        let paths = std::iter::once("README.md".to_owned()).chain(shipped_files("docs", ".md"));
        paths.map(|path| Self::parse(&path, &shipped(&path))).collect()
    }

    pub fn parse(path: &str, text: &str) -> Self {
        let mut lines = (1..).zip(text.lines());
        let mut parts = Vec::new();
        while let Some((line, text)) = lines.next() {
            parts.push(match text.split_once(FENCE) {
                Some((indent, info)) if indent.trim().is_empty() => {
                    let within = lines.by_ref().map(|(_, text)| text);
                    let within = within.take_while(|text| text.trim() != FENCE);
                    let lines = within.map(|text| text.strip_prefix(indent).unwrap_or(text).into());
                    let (indent, info) = (indent.to_owned(), info.to_owned());
                    Part::Block(Block { line, indent, info, lines: lines.collect() })
                }
                _ => Part::Prose { line, text: text.to_owned() },
            });
        }
        Self { path: path.to_owned(), parts }
    }

    pub fn text(&self) -> String {
        let mut page = String::new();
        for part in &self.parts {
            match part {
                Part::Prose { text, .. } => writeln!(page, "{text}"),
                Part::Block(Block { indent, info, lines, .. }) => {
                    let lines: String = lines.iter().map(|l| format!("{indent}{l}\n")).collect();
                    writeln!(page, "{indent}{FENCE}{info}\n{lines}{indent}{FENCE}")
                }
            }
            .unwrap();
        }
        page
    }

    /// Each line outside the blocks, with its number.
    pub fn prose(&self) -> impl Iterator<Item = (usize, &str)> {
        self.parts.iter().filter_map(|part| match part {
            Part::Prose { line, text } => Some((*line, text.as_str())),
            Part::Block(_) => None,
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.parts.iter().filter_map(|part| match part {
            Part::Block(block) => Some(block),
            Part::Prose { .. } => None,
        })
    }
}
