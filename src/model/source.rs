//! Reading a file as text, within the size limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Diagnostic, Place};

/// The most bytes of any input file, after unpacking.
const MAX_BYTES: u64 = 256 << 20;

/// The UTF-8 text of `path`, without a byte-order mark. A name ending in `.gz` is unpacked.
pub(crate) fn read_text(path: &Path) -> Result<String, Diagnostic> {
    let failed = |cause: String| Diagnostic::new(cause).locate(path, "");
    let unreadable = |error| failed(format!("cannot read the file: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let reader: Box<dyn Read> = match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("gz") => {
            Box::new(flate2::read::MultiGzDecoder::new(file))
        }
        _ => Box::new(file),
    };
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(failed(format!("the file is past the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let mut text = String::from_utf8(bytes).map_err(|error| {
        Place::byte(error.utf8_error().valid_up_to())
            .error("the file is not UTF-8 text")
            .help("save it with the encoding UTF-8")
            .locate(path, &String::from_utf8_lossy(error.as_bytes()).replace('\0', ""))
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}
