//! The report in Chromium: its games, a phone's screen, and paper.

use std::process::Command;

use serde_json::Value;

use crate::common::{Folder, ROOT, run};
use crate::report::between;

/// Opens `report.html`, and gives what the browser prints.
fn chromium(folder: &Folder, arguments: &[&str]) -> String {
    let mut chromium = Command::new("chromium");
    let quiet = "--headless --disable-gpu --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync";
    chromium.args(quiet.split_whitespace()).args(arguments).current_dir(folder.path(""));
    chromium.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    // Chromium refuses to start its sandbox as root.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        chromium.arg("--no-sandbox");
    }
    String::from_utf8(chromium.arg(folder.path("report.html")).output().unwrap().stdout).unwrap()
}

/// What `probe.js` sees of a page in a frame 390 pixels wide. A headless window is never so narrow.
fn on_a_phone(html: &str) -> Value {
    let page =
        html.replace("</body>", concat!("<script>", include_str!("probe.js"), "</script></body>"));
    let page = page.replace('&', "&amp;").replace('"', "&quot;");
    let frame = format!(
        "<meta charset=utf-8><script>onmessage = (e) => document.body.textContent = e.data</script>\
         <iframe style='width:390px;height:800px;border:0' srcdoc=\"{page}\"></iframe>"
    );
    let folder = Folder::with(&[("report.html", &frame)]);
    let dump =
        chromium(&folder, &["--dump-dom", "--hide-scrollbars", "--virtual-time-budget=5000"]);
    serde_json::from_str(between(&dump, "<body>", "</body>")[0]).expect(&dump)
}

#[test]
#[ignore = "needs chromium"]
fn browser_on_a_phone_steps_through_a_game_and_hides_nothing() {
    let models = [
        "square/constructor",
        "games/hackenbush-petersen",
        "families/delsarte",
        "positional/3x3x3",
    ];
    let models = models.map(|model| format!("models/{model}.yaml"));
    let arguments: Vec<_> =
        ["report"].into_iter().chain(models.iter().map(String::as_str)).collect();
    let seen = on_a_phone(&run(&arguments).exits(0).stdout);

    let steps = seen["steps"].as_array().unwrap();
    let told =
        ["The empty board", "Move 1, ", "Move 2, ", "Move 1, ", "The empty board", "Move 5, "];
    for (step, (told, squares)) in steps.iter().zip(told.into_iter().zip([0, 1, 2, 1, 0, 5])) {
        assert!(step["told"].as_str().unwrap().starts_with(told), "{step}");
        assert_eq!(
            (&step["squares"], &step["marks"]),
            (&squares.into(), &squares.min(1).into()),
            "{step}"
        );
    }
    assert_ne!(steps[1]["by"], steps[2]["by"]);
    assert_eq!(seen["axes"], "012345678012345678xy");

    assert_eq!(seen["width"], 390);
    assert!(seen["cued"].as_u64() > Some(0) && seen["uncued"] == 0, "{seen}");
    assert!(seen["smallest"].as_f64() >= Some(10.9), "{seen}");
    assert_eq!(seen["collisions"], 0);
}

/// The letters, digits, signs and slashes of HTML or of a PDF's text: what both have in the same order.
fn bare(text: &str) -> String {
    let ligatures = [("ﬁ", "fi"), ("ﬂ", "fl"), ("ﬀ", "ff"), ("ﬃ", "ffi"), ("ﬄ", "ffl")];
    let text = ligatures.iter().fold(text.to_owned(), |text, (one, two)| text.replace(one, two));
    text.replace(|c: char| !c.is_ascii_alphanumeric() && !"/−".contains(c), "")
}

fn without_tags(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |p| p.1)).collect();
    ["&amp;", "&lt;", "&gt;", "&quot;"].iter().fold(text, |text, entity| text.replace(entity, ""))
}

#[test]
#[ignore = "needs chromium and pdftotext"]
fn browser_prints_every_proof_and_every_number_of_its_tables() {
    let entry =
        |i: u32, j: u32| format!("{}/{}", 1_000_003 * (i + 2) + j * j, 999_983 + 7 * i * j + j);
    let rows = (0..3)
        .map(|i| format!("  - [{}]\n", Vec::from_iter((0..10).map(|j| entry(i, j))).join(", ")));
    let wide = format!("kind: matrix-game\npayoffs:\n{}", String::from_iter(rows));
    let long = "kind: lp\nvariables:\n  free: x[i] for i in 1..14\nminimize: sum(x[i] for i in 1..14)\n\
        constraints:\n  low[i] for i in 1..14: (3^70 + i) x[i] >= 2^100";
    let folder = Folder::with(&[("wide.yaml", &wide), ("long.yaml", long)]);
    let html = folder
        .run(&["report", &format!("{ROOT}/models"), "wide.yaml", "long.yaml"])
        .exits(0)
        .stdout;
    folder.write("report.html", html.replace("<style>", "<style>@page { size: A4 }"));
    chromium(&folder, &["--print-to-pdf=report.pdf", "--no-pdf-header-footer"]);
    let printed = bare(&crate::text_of_pdf(&folder.path("report.pdf")));

    // Each paragraph, item and row must follow the one before, so a repeated one counts each time.
    let (mut rest, mut rows) = (&*printed, 0);
    for section in between(&html, "<section", "</section>") {
        assert!(
            section.contains("<summary>Proof") && section.contains("Written from a certificate")
        );
        let marked = ["<p>", "<p ", "<li>", "<tr>"]
            .iter()
            .fold(section.to_owned(), |all, tag| all.replace(tag, &format!("\0{tag}")));
        for part in marked.split('\0').skip(2) {
            let end = ["</p>", "</li>", "</tr>"].iter().filter_map(|tag| part.find(tag)).min();
            let wanted = bare(&without_tags(&part[..end.unwrap()]));
            let at = rest
                .find(&wanted)
                .unwrap_or_else(|| panic!("the PDF lacks {}", &part[..end.unwrap()]));
            (rest, rows) =
                (&rest[at + wanted.len()..], rows + usize::from(part.starts_with("<tr>")));
        }
    }
    assert!(rows > 1_000, "{rows}");
    assert!(printed.contains(&bare("−95127/1859278")) && printed.contains(&entry(2, 9)));
}
