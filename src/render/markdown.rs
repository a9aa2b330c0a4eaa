//! Documents as GitHub-flavoured Markdown. Formulas are Unicode, so no math plug-in is needed.

use super::Paper;
use super::runs::{Atom, Run, numeric_columns, primed, printable, runs, subscripted};
use crate::present::{Block, Document, Mark, Table, Text};

pub(crate) fn paper(paper: &Paper) -> String {
    let mut paper = paper.clone();
    let appendix = paper.take_appendix(|k| format!("(See Table {k} in the appendix.)").into());
    let mut out = format!("## {}\n\n", text(&paper.title));
    let parts =
        [("Assumed", &paper.assumed), ("Theorem", &paper.statement), ("Proof", &paper.proof)];
    for (heading, part) in parts.into_iter().filter(|(_, part)| !part.blocks.is_empty()) {
        let is_run_in = matches!(part.blocks.first(), Some(Block::Paragraph(_)));
        out += &format!("**{heading}.**{}{}", if is_run_in { " " } else { "\n\n" }, document(part));
        if heading == "Proof" {
            out += "∎\n\n";
        }
    }
    out += &format!("<sub>{}</sub>\n", escape(&paper.colophon));
    for (number, (columns, cells)) in (1..).zip(&appendix) {
        let heading = if number == 1 { "\n### Appendix\n" } else { "" };
        out += &format!("{heading}\n**Table {number}:** {}.\n\n{}", text(columns), table(cells));
    }
    out
}

pub(crate) fn document(document: &Document) -> String {
    let block = |block: &Block| match block {
        Block::Heading(title) => format!("**{}.**\n", escape(title.trim())),
        Block::Paragraph(paragraph) => line(paragraph) + "\n",
        Block::Display(formula) => format!("> {}\n", line(formula)),
        Block::List(items) => items.iter().map(|item| format!("- {}\n", line(item))).collect(),
        Block::Table(cells) => table(cells),
        Block::Verbatim(lines) => {
            let fence =
                "`".repeat(lines.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            let lines: String = lines.lines().map(|line| printable(line) + "\n").collect();
            format!("{fence}text\n{lines}{fence}\n")
        }
    };
    document.blocks.iter().map(|each| block(each) + "\n").collect()
}

/// A backslash before all that could be markup, a mention or a link.
fn escape(text: &str) -> String {
    let text = printable(text);
    let mut out = String::new();
    for (at, c) in text.char_indices() {
        let link = c == ':' && !text[at + 1..].starts_with(' ') && at + 1 < text.len()
            || c == '.' && text[..at].ends_with("www");
        match c {
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '&' => out.push_str("&amp;"),
            _ if link || "\\`*_[]#|~$@!".contains(c) => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out
}

/// A text that starts a line, where `-`, `+`, `=` and `1.` mean something.
fn line(content: &Text) -> String {
    let line = text(content).trim_start().to_owned();
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let opens_list =
        rest.starts_with(['.', ')']) && !rest[1..].starts_with(|c: char| c.is_ascii_digit());
    match digits.is_empty() && rest.starts_with(['-', '+', '=']) || !digits.is_empty() && opens_list
    {
        true => format!("{digits}\\{rest}"),
        false => line,
    }
}

fn text(text: &Text) -> String {
    let run = |run: Run| match run {
        Run::Prose(words) | Run::Name(words) => escape(words),
        Run::Formula(atoms) => formula(&atoms),
    };
    let inner: String = runs(text).into_iter().map(run).collect();
    match text.mark {
        _ if inner.trim().is_empty() => inner,
        Mark::Plain => inner,
        Mark::Strong => format!("**{}**", inner.trim()),
        Mark::Failing => format!("**\\[{inner}\\]**"),
    }
}

fn formula(atoms: &[Atom]) -> String {
    let atom = |atom: &Atom| match atom {
        Atom::Sign(sign) => escape(&sign.to_string()),
        Atom::Word(word) | Atom::Words(word) | Atom::Latex(word) => escape(word),
        Atom::Symbol(name) => match subscripted(name) {
            Some((base, index)) => format!("{}<sub>{}</sub>", escape(base), escape(index)),
            None => escape(&primed(name)),
        },
        Atom::Number(number) => number.to_string().replace('-', "−"),
        Atom::Raised(atoms) => format!("<sup>{}</sup>", tight(atoms)),
        Atom::Lowered(atoms) => format!("<sub>{}</sub>", tight(atoms)),
    };
    atoms.iter().map(atom).collect()
}

fn tight(script: &[Atom]) -> String {
    script.split(|atom| matches!(atom, Atom::Sign(' '))).map(formula).collect()
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let texts = |cells: &Vec<Text>| row(cells.iter().map(text).collect());
    let rule = numeric_columns(table)
        .into_iter()
        .map(|right| if right { "--:" } else { "---" }.to_owned());
    texts(&table.header) + &row(rule.collect()) + &table.rows.iter().map(texts).collect::<String>()
}
