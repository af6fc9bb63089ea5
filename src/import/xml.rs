//! From a file, or the model inside a zip, to an XML tree.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use roxmltree::{Document, ParsingOptions};

use crate::diagnostic::{Error, Lines, Result, Source, Warnings};

const MOST_MEGABYTES: u64 = 256;
const MOST_NESTING: usize = 512;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

pub struct Xml<'a> {
    pub document: Document<'a>,
    lines: Lines,
    /// The blank lines before the declaration, which XML forbids but editors leave.
    lines_skipped: u32,
}

impl<'a> Xml<'a> {
    pub fn parse(text: &'a str, file: &Source) -> Result<Self> {
        let trimmed = text.trim_start();
        let lines_skipped = text[..text.len() - trimmed.len()].matches('\n').count() as u32;
        let lines = Lines::new(trimmed);
        let error = |line, message| Error::at(&Source::line(file.file.clone(), line + lines_skipped), message);
        if !trimmed.starts_with('<') {
            let what = if trimmed.is_empty() { "the file is empty" } else { "this is not XML" };
            return Err(error(1, format!("{what}; export the model from your tool as XMI")));
        }
        if let Some(offset) = too_deep(trimmed) {
            return Err(error(
                lines.at(offset),
                format!("elements nest more than {MOST_NESTING} deep, which is the limit"),
            ));
        }
        match Document::parse_with_options(trimmed, ParsingOptions { allow_dtd: true, ..Default::default() }) {
            Ok(document) => Ok(Self { document, lines, lines_skipped }),
            Err(roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode) => {
                Err(error(lines.at(trimmed.trim_end().len()), "the XML ends too early; was the file cut off?".into()))
            }
            Err(problem) => Err(error(problem.pos().row, format!("this is not well-formed XML: {problem}"))),
        }
    }

    pub fn line(&self, node: roxmltree::Node) -> u32 {
        self.lines.at(node.range().start) + self.lines_skipped
    }
}

/// The tree parser recurses, so depth is measured first with one that does not.
fn too_deep(text: &str) -> Option<usize> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    let mut depth = 0_usize;
    while depth <= MOST_NESTING {
        match reader.read_event().ok()? {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return None,
            _ => {}
        }
    }
    Some(reader.buffer_position() as usize)
}

/// The text of a file, in the encoding that it declares.
pub fn load(path: &Path, warnings: &mut Warnings) -> Result<String> {
    let source = Source::file(path);
    let bytes = contents(path).map_err(|problem| Error::at(&source, problem))?;
    let (text, encoding, malformed) = declared_encoding(&bytes).decode(&bytes);
    if malformed {
        let line = Lines::new(&text).at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        let message =
            format!("some bytes are not {}, the file's encoding, and are read as `\u{fffd}`", encoding.name());
        warnings.assume(&Source { line, ..source }, message);
    }
    Ok(text.into_owned())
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

fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let (head, ..) = UTF_8.decode(&bytes[..bytes.len().min(512)]);
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_str(head.trim_start()).read_event() else {
        return UTF_8;
    };
    let label = declaration.encoding().and_then(|label| label.ok());
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    label.and_then(|label| Encoding::for_label(label.as_bytes())).map_or(UTF_8, Encoding::output_encoding)
}

fn contents(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let bytes = read_all(File::open(path).map_err(|problem| format!("cannot be read: {problem}"))?)?;
    if bytes.starts_with(ZIP_SIGNATURE) { unzip(&bytes) } else { Ok(bytes) }
}

fn read_all(reader: impl Read) -> std::result::Result<Vec<u8>, String> {
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|problem| format!("cannot be read: {problem}"))?;
    if bytes.len() as u64 > limit {
        Err(format!("the model is larger than {MOST_MEGABYTES} MB, which is the limit"))
    } else {
        Ok(bytes)
    }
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
