//! What a reader needs to check a result again: its files, its digest, the version and the command.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{Markup, html};

use crate::check::language::{Diagnostic, is_standard_input, read_text};
use crate::check::{Model, Verified};
use crate::cli::layout::{BESIDE, quoted, shown};
use crate::cli::terminal::tame;

pub(super) const VERSION: &str = concat!("boundcert ", env!("CARGO_PKG_VERSION"));
/// A longer file is offered as a download, and not shown.
const MAX_SHOWN: usize = 50_000;

/// The model's file and those that it reads, each with its path from the model's folder.
pub(super) struct Files(Vec<(PathBuf, Vec<u8>)>);

impl Files {
    pub(super) fn read(path: &Path, model: &Model) -> Result<Self, Diagnostic> {
        let read = |file: &Path| {
            if is_standard_input(file) {
                let text = read_text(file)?;
                let program =
                    if text.lines().any(|line| line.trim() == "ROWS") { "mps" } else { "lp" };
                let ending = if model.written().text.is_empty() { program } else { "yaml" };
                return Ok((format!("model.{ending}").into(), text.into_bytes()));
            }
            let unreadable = |error| Diagnostic::new(format!("cannot read the file: {error}"));
            let bytes = std::fs::read(file).map_err(|error| unreadable(error).locate(file, ""))?;
            let folder = path.parent().unwrap_or(Path::new(""));
            Ok((file.strip_prefix(folder).unwrap_or(file).to_owned(), bytes))
        };
        let others = model.written().files.iter().map(PathBuf::as_path);
        [path].into_iter().chain(others).map(read).collect::<Result<_, _>>().map(Self)
    }
}

/// `origin` says where the certificate comes from, and `changes` are the flags that changed the model.
pub(super) fn section(
    files: &Files,
    verified: &Verified,
    origin: &str,
    changes: &[String],
) -> Markup {
    let (model, others) = (&files.0[0].0, &files.0[1..]);
    let certificate = model.with_extension(&BESIDE[1..]);
    // A name that starts with a dash must not be taken for a flag.
    let word = |path: &Path| match shown(path).starts_with('-') {
        true => quoted(&Path::new(".").join(path)),
        false => quoted(path),
    };
    let command = format!(
        "boundcert verify {} --cert {} {}",
        word(model),
        word(&certificate),
        changes.join(" ")
    );
    html! {
        div.part.evidence {
            h3 { "Check it again" }
            dl {
                dt { "Model" }
                dd {
                    (download(model, &files.0[0].1))
                    @if !others.is_empty() {
                        ", which reads these files. Save each under the path shown: "
                        @for (k, (path, bytes)) in others.iter().enumerate() { @if k > 0 { ", " } (download(path, bytes)) }
                    }
                }
                dt { "Certificate" }
                dd { (download(&certificate, verified.certificate().as_bytes())) ", " (tame(origin)) }
                dt { "Digest" } dd { code { (verified.model().digest()) } }
                dt { "Version" } dd { (VERSION) }
                dt { "Command" } dd { code.command { (tame(command.trim_end())) } }
            }
            @for (path, bytes) in &files.0 {
                @if let (Ok(text), ..=MAX_SHOWN) = (std::str::from_utf8(bytes), bytes.len()) {
                    details { summary { "The text of " (tame(shown(path))) } pre.text { (tame(text.replace("\r\n", "\n"))) } }
                }
            }
        }
    }
}

/// A link that holds the file itself, so it needs neither a network nor a script.
fn download(path: &Path, bytes: &[u8]) -> Markup {
    let name = shown(path.file_name().unwrap_or_default().as_ref());
    let address = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    html! { a download=(name) href=(address) { (tame(shown(path))) } }
}
