//! The bytes of a file, or of the model inside a zip.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Error, Lines, Result, Source, Warnings};

const MAX_BYTES: usize = 256 << 20;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    contents(path).map_err(|problem| Error::at(&Source::file(path), problem))
}

/// The text of a file that is in UTF-8, or has a byte-order mark.
pub fn text(path: &Path, warnings: &mut Warnings) -> Result<String> {
    Ok(decode(&bytes(path)?, UTF_8, &Source::file(path), warnings))
}

pub fn decode(bytes: &[u8], encoding: &'static Encoding, file: &Source, warnings: &mut Warnings) -> String {
    let (text, encoding, malformed) = encoding.decode(bytes);
    if malformed {
        let place = Lines::new(&text).source(file, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let message =
            format!("some bytes are not {}, the file's encoding, and are read as `\u{fffd}`", encoding.name());
        warnings.assume(&place, message);
    }
    text.into_owned()
}

/// The first characters of a file or of the model in it, or nothing if it cannot be opened.
pub fn start(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(16_384).read_to_end(&mut bytes).ok()?;
    if bytes.starts_with(ZIP_SIGNATURE) {
        bytes = contents(path).unwrap_or_default();
        bytes.truncate(16_384);
    }
    Some(UTF_8.decode(&bytes).0.into_owned())
}

fn contents(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let bytes = read_all(File::open(path).map_err(|problem| format!("cannot be read: {problem}"))?)?;
    if bytes.starts_with(ZIP_SIGNATURE) { unzip(&bytes) } else { Ok(bytes) }
}

pub fn read_all(reader: impl Read) -> std::result::Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let mut limited = reader.take(MAX_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|problem| format!("cannot be read: {problem}"))?;
    within_limit(bytes.len()).map(|()| bytes)
}

pub fn within_limit(bytes: usize) -> std::result::Result<(), String> {
    if bytes > MAX_BYTES {
        return Err(format!("the model is larger than {} MB, which is the limit", MAX_BYTES >> 20));
    }
    Ok(())
}

/// The model in an ArgoUML, Poseidon or MagicDraw project.
fn unzip(bytes: &[u8]) -> std::result::Result<Vec<u8>, String> {
    const BEST_FIRST: [&str; 5] = ["uml_model.model", ".xmi", ".mdxml", ".uml", ".xml"];
    let broken = |problem| format!("the zip archive is damaged: {problem}");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let names: Vec<String> =
        archive.file_names().map(|name| name.map(|name| name.to_lowercase()).unwrap_or_default()).collect();
    let is_model = |name: &String, ending| name.ends_with(ending) && !name.starts_with("__macosx");
    let model = BEST_FIRST.iter().find_map(|ending| names.iter().position(|name| is_model(name, ending)));
    read_all(archive.by_index(model.ok_or("the zip archive holds no XMI file")?).map_err(broken)?)
}
