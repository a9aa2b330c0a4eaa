//! The reports of a run, as text or JSON, and its exit code.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use super::Exit;
use super::options::Reporting;
use super::outcome::{Outcome, Report};
use super::terminal::{self, BAD, BOLD, DOUBTFUL, GOOD, paint, tame};
use crate::check::Named;
use crate::check::language::one_line;
use crate::check::words::end_of;

/// Certificates without a model, and whether they fail the run.
#[derive(Default)]
pub(super) struct Orphans {
    pub(super) paths: Vec<PathBuf>,
    pub(super) fail: bool,
}

pub(super) fn finish(reports: &mut [Report], orphans: &Orphans, reporting: &Reporting) -> Exit {
    if reporting.deny_warnings {
        reports.iter_mut().for_each(Report::deny_warnings);
    }
    let code = reports.iter().map(|report| report.outcome.exit_code()).max().unwrap_or(0);
    let code = code.max(u8::from(orphans.fail && !orphans.paths.is_empty()));
    let orphaned: Vec<_> = orphans.paths.iter().map(|path| super::layout::shown(path)).collect();
    if reporting.json {
        terminal::print_json(
            &json!({"format": 1, "ok": code == 0, "models": reports, "orphans": orphaned}),
        )?;
    } else {
        terminal::print(&text(reports, &orphaned, reporting.quiet))?;
    }
    for report in reports {
        report.warnings.iter().for_each(|warning| terminal::complain("warning", warning));
        if report.outcome == Outcome::Error {
            report.messages.iter().for_each(|message| terminal::complain("error", message));
        }
    }
    Ok(code)
}

/// Each model at length, and last, where the eye lands, each in one line.
fn text(reports: &[Report], orphans: &[String], quiet: bool) -> String {
    let mut out = String::new();
    if let ([only], false) = (reports, quiet) {
        out += &headline(only, 0, false);
        out += &body(only);
    } else {
        for report in reports.iter().filter(|report| !quiet && report.outcome != Outcome::Error) {
            out += &format!("{}\n{}\n", paint(BOLD, one_line(&report.path)), body(report));
        }
        let width = reports.iter().map(|report| report.path.chars().count()).max().unwrap_or(0);
        for report in reports {
            out += &headline(report, width.min(60), true);
            if !matches!(report.outcome, Outcome::Proved | Outcome::Error) {
                out.extend(
                    report
                        .messages
                        .iter()
                        .map(|message| format!("          {}\n", one_line(message))),
                );
            }
        }
    }
    for path in orphans {
        out += &format!(
            "{}  {} has no model: delete it, or restore the model\n",
            paint(DOUBTFUL, "orphan  "),
            one_line(path)
        );
    }
    if reports.len() != 1 {
        out += &totals(reports);
    }
    out
}

fn headline(report: &Report, width: usize, brief: bool) -> String {
    let style = match report.outcome {
        Outcome::Proved => GOOD,
        Outcome::Stale | Outcome::Unknown => DOUBTFUL,
        _ => BAD,
    };
    let given = match report.assumes.len() {
        _ if report.results.is_empty() => String::new(),
        0 => String::new(),
        count => format!("  (given {})", counted(count as u64, "assumption")),
    };
    let line = format!("{:<width$}  {}{given}", report.path, results(report, brief).join(", "));
    format!("{}  {}\n", paint(style, format!("{:<8}", report.outcome)), one_line(line.trim_end()))
}

/// The first few results, in words. If `brief`, long values are cut, and a model that is as it
/// expects shows only what it expects.
pub(super) fn results(report: &Report, brief: bool) -> Vec<String> {
    let expects = |key: &str| report.expected.iter().any(|expected| expected == key);
    let is_expected = |key: &str| expects(key) || end_of(key).is_some_and(|end| expects(end.0));
    let all = !brief
        || report.outcome != Outcome::Proved
        || !report.findings.iter().any(|finding| is_expected(&finding.key));
    let is_shown = |key: &str| all || ["relaxed", "for_all"].contains(&key) || is_expected(key);
    let shown: Vec<_> = report.findings.iter().filter(|finding| is_shown(&finding.key)).collect();
    let more = (shown.len() > 8).then(|| format!("and {} more", shown.len() - 8));
    shown.iter().take(8).map(|finding| finding.phrase(brief)).chain(more).collect()
}

fn body(report: &Report) -> String {
    let mut out =
        report.title.iter().map(|title| format!("  {}\n", tame(title))).collect::<String>();
    let mut labelled = |label: &str, text: &str| {
        for (k, line) in tame(text).lines().enumerate() {
            out += &format!("  {:<10} {line}\n", if k == 0 { label } else { "" });
        }
    };
    labelled("read", &size(&report.size));
    report.statements.iter().for_each(|sentence| labelled("proved", &folded(sentence)));
    labelled("", &report.details);
    report.assumes.iter().for_each(|sentence| labelled("assumed", &folded(sentence)));
    if report.play.games > 0 {
        let headline =
            report.play.headline.as_ref().map_or(String::new(), |line| format!("; {line}"));
        let (games, violations) = (
            counted(report.play.games, "game"),
            counted(report.play.violations as u64, "violation"),
        );
        labelled("simulated", &folded(&format!("{games}, {violations}{headline}")));
    } else if let Some(why) = &report.play.headline {
        labelled("note", &folded(why));
    }
    if report.outcome != Outcome::Error {
        report.messages.iter().for_each(|message| labelled("note", message));
    }
    out
}

/// `2 variables, 1 row`.
pub(super) fn size(size: &Named<usize>) -> String {
    let part = |(things, count): &(String, usize)| match (count, things.as_str()) {
        (1, "vertices") => "1 vertex".into(),
        (1, "revolutionaries") => "1 revolutionary".into(),
        (1, _) => format!("1 {}", things.strip_suffix('s').unwrap_or(things)),
        _ => format!("{count} {things}"),
    };
    size.iter().map(part).collect::<Vec<_>>().join(", ")
}

fn folded(sentence: &str) -> String {
    let options = textwrap::Options::new(86).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&one_line(sentence), options.break_words(false))
}

fn totals(reports: &[Report]) -> String {
    let mut counts = BTreeMap::new();
    for report in reports {
        *counts.entry(report.outcome).or_insert(0) += 1;
    }
    let mut parts: Vec<_> =
        counts.iter().map(|(outcome, count)| format!("{count} {outcome}")).collect();
    let games = reports.iter().map(|report| report.play.games).sum();
    if games > 0 {
        let violations = reports.iter().map(|report| report.play.violations as u64).sum();
        parts.push(format!("{} in {}", counted(violations, "violation"), counted(games, "game")));
    }
    let line = format!("{}: {}", counted(reports.len() as u64, "model"), parts.join(", "));
    format!("\n{}\n", paint(BOLD, line.trim_end_matches([':', ' '])))
}

pub(super) fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
