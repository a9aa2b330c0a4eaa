//! What the manual says between its examples: links, commands, and how a kind's page opens.

use std::collections::HashMap;
use std::path::Path;

use crate::common::{ROOT, run};
use crate::page::{Page, Part, commands};

/// Fails with all that `faults` finds in the lines of prose.
fn no_line_has(mut faults: impl FnMut(&Page, &str) -> Vec<String>) {
    let mut found = Vec::new();
    for page in Page::all() {
        for (line, text) in page.prose() {
            let faults = faults(&page, text).into_iter();
            found.extend(faults.map(|fault| format!("{}:{line}: {fault}", page.path)));
        }
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

/// As GitHub names the headings of a page.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut seen) = (Vec::new(), HashMap::new());
    for (_, heading) in Page::parse("", text).prose().filter(|(_, text)| text.starts_with('#')) {
        let mut name = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        name.retain(|c| c.is_alphanumeric() || "-_".contains(c));
        let earlier = *seen.entry(name.clone()).and_modify(|count| *count += 1).or_insert(0);
        anchors.push(if earlier == 0 { name } else { format!("{name}-{earlier}") });
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    no_line_has(|page, text| {
        let from = Path::new(ROOT).join(&page.path);
        let leads = |link: &str| {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { from.clone() } else { from.with_file_name(file) };
            std::fs::read_to_string(file)
                .is_ok_and(|text| anchor.is_empty() || anchors(&text).contains(&anchor.into()))
        };
        let outside_code: String = text.split('`').step_by(2).collect();
        let links = outside_code.split("](").skip(1).flat_map(|rest| rest.split(')').next());
        let broken = links.filter(|link| !link.contains("://") && !leads(link));
        broken.map(|link| format!("{link} leads nowhere")).collect()
    });
}

#[test]
fn every_command_in_a_sentence_exists_with_its_flags() {
    let mut helps = HashMap::new();
    no_line_has(|_, text| {
        let unknown = commands(text).filter(|command| {
            let name = command.split(' ').next().unwrap().replace("COMMAND", "check");
            let help = helps.entry(name).or_insert_with_key(|name| run(&[name, "--help"]));
            let known = |flag| help.stdout.split([' ', ',', '\n']).any(|word| word == flag);
            let mut flags = command.split(' ').filter(|word| word.starts_with('-'));
            help.code != 0 || !flags.all(known)
        });
        unknown.map(|command| format!("there is no `boundcert {command}`")).collect()
    });
}

#[test]
fn no_example_hides_from_the_tests_in_an_indented_block() {
    let mut after_gap = false;
    no_line_has(|_, text| {
        let indented =
            std::mem::replace(&mut after_gap, text.is_empty()) && text.starts_with("    ");
        Vec::from_iter(indented.then(|| "put this between fences".to_owned()))
    });
}

#[test]
fn the_page_of_a_kind_opens_with_words_and_an_example_before_any_table() {
    for page in Page::all().iter().filter(|page| page.path.starts_with("docs/kinds/")) {
        let mut opening = page.parts.iter().filter_map(|part| match part {
            Part::Prose { text, .. } if text.is_empty() || text.starts_with('#') => None,
            Part::Prose { text, .. } => Some(if text.starts_with('|') { "table" } else { "words" }),
            Part::Block(block) => {
                let printed = block.lines.iter().any(|line| !line.starts_with("$ "));
                Some(if block.info == "console" && printed { "output" } else { "block" })
            }
        });
        assert_eq!(opening.next(), Some("words"), "{}", page.path);
        let first = opening.find(|&part| part == "table" || part == "output");
        assert_eq!(first, Some("output"), "{}", page.path);
    }
}
