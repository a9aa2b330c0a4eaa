//! Documents as LaTeX, for pdfLaTeX with the packages of a basic installation.

mod formula;
mod notation;
mod symbols;

use super::Paper;
use super::paper::WIDTH;
use super::runs::numeric_columns;
use crate::present::{Block, Document, Inline, Table, Text, text};
use formula::{styled, text};
pub(crate) use notation::unused_symbols;
use symbols::escape;

/// A longer table is cut into parts, between which a page may break.
const PAGE_ROWS: usize = 34;
/// In a table that is too wide, a longer cell is broken across lines.
const CELL_LENGTH: usize = 44;

/// A whole document.
pub(crate) fn paper(paper: &Paper) -> String {
    let (preamble, title) = (include_str!("preamble.tex"), text(&paper.title));
    format!("{preamble}\n\\section*{{{title}}}\n\n{}\n\\end{{document}}\n", body(paper, false))
}

/// A theorem and its proof, for `\input` into a paper.
pub(crate) fn fragment(paper: &Paper) -> String {
    format!(
        "% A theorem from boundcert, with the label thm:{}.\n{}",
        label(paper),
        body(paper, true)
    )
}

/// Only characters that are safe in `\label`. Others are spelt out, so that no two labels fall together.
fn label(paper: &Paper) -> String {
    let safe = |byte: u8| match byte.is_ascii_alphanumeric() || b"-/._:".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("+{byte:02X}"),
    };
    paper.label.bytes().map(safe).collect()
}

/// Within another paper, the theorem has its number and its title. As the argument of `theorem`,
/// a title could not break across lines without amsthm.
fn body(paper: &Paper, is_within: bool) -> String {
    let (mut paper, label) = (paper.clone(), label(paper));
    notation::apply(&mut paper);
    let reference = |label: String| Inline::Latex(format!("\\text{{\\ref{{{label}}}}}"));
    let appendix = paper.take_appendix(|number| {
        text!["(See Table\u{a0}", reference(format!("tab:{label}:{number}")), " in the appendix.)"]
    });
    let part = |part: &Document| match part.blocks.first() {
        Some(Block::Paragraph(_) | Block::Heading(_)) => format!("\\relax\n{}", document(part)),
        _ => format!("\\leavevmode\n{}", document(part)),
    };
    let title =
        (is_within && paper.is_titled).then(|| format!("\\textbf{{({})}} ", text(&paper.title)));
    let theorem = is_within.then(|| format!("Theorem~\\ref{{thm:{label}}}"));
    let (title, theorem) = (title.unwrap_or_default(), theorem.unwrap_or("the theorem".into()));
    let assumed = match paper.assumed.blocks.is_empty() {
        true => String::new(),
        false => format!("\n\\textit{{Assumed.}} {}\\noindent", document(&paper.assumed)),
    };
    let mut out = format!(
        "{}\n\\begin{{theorem}}\\label{{thm:{label}}}\\normalfont\\sloppy{title}{assumed}{}\\end{{theorem}}\n\n\
         \\begin{{proof}}\\sloppy{}\\end{{proof}}\n\n\\noindent{{\\footnotesize\\sloppy {}\\par}}\n",
        include_str!("setup.tex"),
        part(&paper.statement),
        closed(part(&paper.proof)),
        escape(&paper.colophon),
    );
    for (number, (columns, table)) in (1..).zip(&appendix) {
        let parts: String = table.bands(WIDTH + WIDTH / 4).iter().map(placed).collect();
        out += &format!(
            "\n\\csname g@addto@macro\\endcsname\\boundcerttables{{\\par\\bigskip\\noindent\
             \\refstepcounter{{table}}\\label{{tab:{label}:{number}}}%\n\
             \\textbf{{Table~\\thetable.}} For {theorem}: {}.\n{parts}}}\n",
            text(columns)
        );
    }
    out
}

/// Puts the box that ends a proof on its last line, where that is in a list or a display.
fn closed(proof: String) -> String {
    let ending = |end: &str| Some(format!("{}\\qedhere{end}", proof.strip_suffix(end)?));
    ending("\n\\end{itemize}\n").or(ending("\\]\n")).unwrap_or(proof)
}

fn document(document: &Document) -> String {
    let mut out = String::new();
    for (k, block) in document.blocks.iter().enumerate() {
        let previous = k.checked_sub(1).map(|k| &document.blocks[k]);
        // A blank line starts a new paragraph, which a display or a run-in heading does not.
        if matches!(
            (previous, block),
            (Some(Block::Paragraph(_)), Block::Paragraph(_)) | (Some(_), Block::Heading(_))
        ) {
            out.push('\n');
        }
        out += &match block {
            Block::Heading(title) => {
                format!("\\smallskip\\noindent\\textit{{{}.}}\n", escape(title))
            }
            Block::Paragraph(paragraph) => text(paragraph) + "\n",
            Block::Display(formula) if formula.length() <= WIDTH => {
                display(&format!("\\everymath{{\\displaystyle}}{}", text(formula)))
            }
            Block::Display(formula) => {
                format!("\\begin{{center}}\n{}\n\\end{{center}}\n", text(formula))
            }
            Block::List(items) => {
                let items: String =
                    items.iter().map(|item| format!("\\item{{}} {}\n", text(item))).collect();
                match items.is_empty() {
                    true => items,
                    false => format!(
                        "\\begin{{itemize}}\\setlength{{\\itemsep}}{{0pt}}\n{items}\\end{{itemize}}\n"
                    ),
                }
            }
            Block::Table(cells) => cells.bands(WIDTH + WIDTH / 4).iter().map(placed).collect(),
            Block::Verbatim(lines) => {
                let lines: String = lines
                    .lines()
                    .map(|line| format!("{{}}{}\\\\\n", escape(line).replace(' ', "~")))
                    .collect();
                display(&format!("\\ttfamily\\begin{{tabular}}{{l}}\n{lines}\\end{{tabular}}"))
            }
        };
    }
    out
}

/// A display stays on the page of the words that lead to it.
fn display(content: &str) -> String {
    format!("\\[\\boundcertfit{{%\n{content}}}\\]\n")
}

fn placed(cells: &Table) -> String {
    let height = cells.rows.len().div_ceil(cells.rows.len().div_ceil(PAGE_ROWS).max(1));
    let part = |rows: &[Vec<Text>]| {
        let part = table(&Table { header: cells.header.clone(), rows: rows.to_vec() });
        display(part.trim_end())
    };
    cells.rows.chunks(height.max(1)).map(part).collect()
}

/// A `tabular` on its own. It needs the package booktabs.
pub(crate) fn table(table: &Table) -> String {
    let lengths =
        (0..table.header.len()).map(|k| table.column(k).map(Text::length).max().unwrap_or(0));
    let (wide, narrow): (Vec<_>, Vec<_>) = lengths.partition(|&length| length > CELL_LENGTH);
    let [all, others] =
        [&wide, &narrow].map(|lengths| lengths.iter().map(|n| n + 2).sum::<usize>());
    let is_long = |cell: &Text| all + others > WIDTH + WIDTH / 4 && cell.length() > CELL_LENGTH;
    let share = (0.95 - others as f64 / WIDTH as f64).max(0.5) / wide.len() as f64;
    // The parts of a folded table stand apart.
    let column = |(k, right): (usize, bool)| {
        let is_again = k > 0 && table.header[k] == table.header[0] && table.header[0].length() > 0;
        format!(
            "{}{}",
            if is_again { "@{\\qquad\\quad}" } else { "" },
            if right { 'r' } else { 'l' }
        )
    };
    let columns: String = numeric_columns(table).into_iter().enumerate().map(column).collect();
    let cell = |cell: &Text| match is_long(cell) {
        true => format!(
            "\\parbox[t]{{{share:.2}\\linewidth}}{{\\raggedright {}\\strut}}",
            styled(cell, false)
        ),
        false => styled(cell, false),
    };
    let row = |cells: &Vec<Text>| {
        format!("{} \\\\\n", Vec::from_iter(cells.iter().map(cell)).join(" & "))
    };
    let (header, rows) = (row(&table.header), table.rows.iter().map(row).collect::<String>());
    format!(
        "\\begin{{tabular}}{{{columns}}}\n\\toprule\n{header}\\midrule\n{rows}\\bottomrule\n\\end{{tabular}}\n"
    )
}
