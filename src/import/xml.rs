//! From a file to an XML tree.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;
use roxmltree::{Document, ParsingOptions};

use super::file;
use crate::diagnostic::{Error, Lines, Result, Source, Warnings};

const MOST_NESTING: usize = 512;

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
    Ok(decode(&file::bytes(path)?, &Source::file(path), warnings))
}

pub fn decode(bytes: &[u8], source: &Source, warnings: &mut Warnings) -> String {
    file::decode(bytes, declared_encoding(bytes), source, warnings)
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
