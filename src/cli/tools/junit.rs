//! Outcomes as JUnit XML, which CI systems show as a list of tests.

use maud::html;

use crate::cli::layout::shown;
use crate::cli::outcome::{Outcome, Report};
use crate::cli::summary::Orphans;

/// XML 1.0 has no way to write these characters.
fn legal(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

pub(super) fn document(reports: &[Report], orphans: &Orphans) -> String {
    let orphans = if orphans.fail { &orphans.paths[..] } else { &[] };
    let count = |code| reports.iter().filter(|report| report.outcome.exit_code() == code).count();
    let (tests, failures, errors) =
        (reports.len() + orphans.len(), count(1) + orphans.len(), count(2));
    let suite = html! {
        testsuites tests=(tests) failures=(failures) errors=(errors) {
            testsuite name="boundcert" tests=(tests) failures=(failures) errors=(errors) { "\n"
                @for report in reports {
                    @let messages = legal(&report.messages.join("\n"));
                    @let first = messages.lines().next().unwrap_or_default();
                    testcase name=(legal(&report.path)) classname=(report.kind.as_deref().unwrap_or("model")) file=(legal(&report.path)) {
                        @match report.outcome {
                            Outcome::Proved => {},
                            Outcome::Error => error type="error" message=(first) { (messages) },
                            outcome => failure type=(outcome) message=(first) { (messages) },
                        }
                        system-out {
                            @for finding in &report.findings { (legal(&finding.phrase(false))) "\n" }
                            @for sentence in &report.assumes { "assumed: " (legal(sentence)) "\n" }
                        }
                    } "\n"
                }
                @for path in orphans {
                    testcase name=(legal(&shown(path))) classname="certificate" {
                        failure type="orphan" message="the certificate has no model" {}
                    } "\n"
                }
            }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n", suite.into_string())
}
