//! The markup of the report: what fails, an index, and a section for each model.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::evidence::VERSION;
use crate::cli::layout::from_here;
use crate::cli::outcome::{Outcome, Play, Report};
use crate::cli::summary::{counted, results};
use crate::cli::terminal::tame;
use crate::play::Record;
use crate::present::{Figure, prose};
use crate::render::html::{document, text};
use crate::render::{Paper, svg, visible};

type Entry = (Report, Option<Markup>);

/// `changes` are the flags that have changed every model.
pub(super) fn page(title: &str, changes: &[String], entries: &[Entry]) -> Markup {
    let failures: Vec<_> = entries.iter().map(|entry| &entry.0).filter(|r| fails(r)).collect();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) (PreEscaped(svg::style())) }
            }
            body { main {
                h1 #top { (title) }
                @if !failures.is_empty() {
                    div.notice.failures {
                        h2 { (failures.len()) " of " (counted(entries.len() as u64, "model")) " not proved" }
                        ul { @for report in &failures { li {
                            (link(report)) (badge(report)) " "
                            (tame(report.messages.first().and_then(|why| why.lines().next()).unwrap_or_default()))
                        } } }
                    }
                }
                (changed(changes))
                p.lead {
                    (entries.len() - failures.len()) " of " (counted(entries.len() as u64, "model")) " proved. What is "
                    b.proved { "proved" } " was checked in exact arithmetic by " (VERSION)
                    ", from a certificate that this page holds. What is "
                    b.assumed { "assumed" } " is taken from a paper, and nothing here checks it. What is "
                    b.simulated { "simulated" } " is evidence from play, and never proof."
                }
                (index(entries))
                @for (report, exhibit) in entries { "\n" (section(report, changes, exhibit.as_ref())) }
                script { (PreEscaped(include_str!("page.js"))) }
            } }
        }
    }
}

fn fails(report: &Report) -> bool {
    report.outcome != Outcome::Proved
}

fn changed(changes: &[String]) -> Markup {
    html! { @if !changes.is_empty() { p.notice.changed {
        b { "Changed on the command line: " code { (tame(changes.join(" "))) } "." }
        " The results are for this change, and not for the model as its file has it."
    } } }
}

/// The model's path from the current folder. Other characters are spelt out, so no two models share it.
fn anchor(report: &Report) -> String {
    let safe = |byte: &u8| match byte.is_ascii_alphanumeric() || b"-/._".contains(byte) {
        true => char::from(*byte).to_string(),
        false => format!("~{byte:02x}"),
    };
    from_here(report.path.as_ref()).as_os_str().as_encoded_bytes().iter().map(safe).collect()
}

fn heading(report: &Report) -> Markup {
    match visible(report.title.as_deref()) {
        Some(title) => text(&prose(title)),
        None => html! { (tame(&report.path)) },
    }
}

fn link(report: &Report) -> Markup {
    html! { a href={ "#" (anchor(report)) } { (heading(report)) } }
}

fn badge(report: &Report) -> Markup {
    html! { @if fails(report) { " " span.badge { (report.outcome) } } }
}

fn played(report: &Report) -> String {
    let Play { games, violations, .. } = report.play;
    format!("{}, {}", counted(games, "game"), counted(violations as u64, "violation"))
}

fn index(entries: &[Entry]) -> Markup {
    let folder = |k: usize| {
        Path::new(&entries[k].0.path).parent().unwrap_or(Path::new("")).display().to_string()
    };
    let grouped = (0..entries.len()).any(|k| folder(k) != folder(0));
    html! {
        table.index {
            thead { tr { th { "Model" } th.proved { "Proved" } th.assumed { "Assumed" } th.simulated { "Simulated" } } }
            tbody { @for (number, (report, _)) in entries.iter().enumerate() {
              @if grouped && (number == 0 || folder(number - 1) != folder(number)) {
                tr.folder { th colspan="4" { (folder(number)) } }
              }
              tr {
                td { (link(report)) (badge(report)) }
                td.proved { @if !fails(report) { @for result in results(report, true) { span.result { (text(&prose(&result))) } } } }
                td.assumed { @if !report.assumes.is_empty() { (counted(report.assumes.len() as u64, "assumption")) } }
                td.simulated { @if report.play.games > 0 { (played(report)) } }
            } } }
        }
    }
}

fn section(report: &Report, changes: &[String], exhibit: Option<&Markup>) -> Markup {
    html! {
        section id=(anchor(report)) {
            h2 { (heading(report)) (badge(report)) }
            p.origin { code { (tame(&report.path)) } span.screen { " · " a href="#top" { "index" } } }
            (changed(changes))
            @for message in &report.messages { pre.message { (tame(message)) } }
            @if let Some(exhibit) = exhibit { (exhibit) }
        }
    }
}

/// The heading of a theorem whose model does not pass, and what the theorem is then.
fn caveat(outcome: Outcome) -> (&'static str, &'static str) {
    let afresh = "The stored certificate proves nothing about this model. \
        What follows was found afresh for this page.";
    match outcome {
        Outcome::Stale => ("Stale certificate", afresh),
        Outcome::Rejected => ("Rejected certificate", afresh),
        Outcome::Refuted => (
            "Refuted",
            "The model fails, as is said above. What follows is only what its certificate gives.",
        ),
        _ => (
            "Undecided",
            "The model's question is left open. What follows is only a part of the answer.",
        ),
    }
}

/// What the page shows of a model that has a verified proof.
pub(super) fn exhibit(
    report: &Report,
    paper: &Paper,
    figures: &[Figure],
    record: &Record,
) -> Markup {
    let Record { document: games, figures: game_figures, .. } = record;
    html! {
        div.part.proved[!fails(report)].unproved[fails(report)] {
            @if fails(report) {
                @let (heading, why) = caveat(report.outcome);
                h3 { (heading) } p.caveat { (why) }
            } @else {
                h3 { @if report.assumes.is_empty() { "Proved" } @else { "Proved, given what is assumed" } }
            }
            (document(&paper.statement))
            (gallery(figures))
            details.proof { summary { "Proof" } (document(&paper.proof)) }
            p.origin { (paper.colophon) }
        }
        @if !report.assumes.is_empty() {
            div.part.assumed { h3 { "Assumed" } ul { @for sentence in &report.assumes { li { (text(&prose(sentence))) } } } }
        }
        @if report.play.games > 0 {
            div.part.simulated {
                h3 { "Simulated" }
                p { (played(report)) @if let Some(line) = &report.play.headline { "; " (line) } "." }
                (gallery(game_figures))
                @if !games.blocks.is_empty() { details { summary { "The games" } (document(games)) } }
            }
        }
    }
}

fn gallery(figures: &[Figure]) -> Markup {
    html! {
        @if !figures.is_empty() { div.gallery { @for figure in figures {
            @let steps = Vec::from_iter(figure.steps.iter().map(|step| [&*step.text, step.by.map_or("", svg::class)]));
            figure tabindex=[(steps.len() > 1).then_some(0)] {
                div.frame { div.scroll { (svg::inline(figure)) } }
                @if let [_, .., [told, by]] = steps[..] {
                    @let end = steps.len() - 1;
                    div.controls.screen {
                        button type="button" title="Previous step (←)" { "‹ Previous" }
                        input type="range" min="0" max=(end) value=(end) aria-label="Step" autocomplete="off"
                            data-steps=(serde_json::json!(steps));
                        button type="button" title="Next step (→)" aria-disabled="true" { "Next ›" }
                    }
                    output class=(by) { (told) }
                }
                figcaption {
                    (figure.caption)
                    @if figure.steps.iter().any(|step| step.by.is_some()) { " A heavy ring marks the last move." }
                }
            }
        } } }
    }
}
