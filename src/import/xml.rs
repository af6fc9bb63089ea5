//! From a file to an XML tree whose nodes know their places.
//!
//! The tree parser recurses and expands entities without bound, so a streaming parser measures the text first, and a file
//! past a limit is refused before any tree is built.

use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;
use quick_xml::events::Event;
use roxmltree::{Document, ParsingOptions};

use super::file::File;
use crate::diagnostic::{Error, Lines, Result, Source, Warnings};

const MAX_NESTING: usize = 512;
const MAX_MARKUP: usize = 5_000_000;
/// Each element that declares a namespace gets its own list of all that are in scope.
const MAX_NAMESPACE_USES: usize = 1_000_000;
const MAX_ENTITY_BYTES: usize = 500_000;

pub struct Xml<'a> {
    pub document: Document<'a>,
    file: Source,
    lines: Lines<'a>,
    /// The blank bytes before the declaration, which XML forbids but editors leave.
    skipped: usize,
}

impl<'a> Xml<'a> {
    pub fn parse(text: &'a str, file: &Source) -> Result<Self> {
        let (trimmed, lines, file) = (text.trim_start(), Lines::new(text), Source::line(file.file.clone(), 0));
        let skipped = text.len() - trimmed.len();
        let error = |offset: usize, message: &str| Error::at(&lines.source(&file, skipped + offset), message);
        if trimmed.is_empty() {
            return Err(error(0, "the file is empty"));
        }
        if !trimmed.starts_with('<') {
            return Err(error(0, "this is not XML; export the model from your tool as XMI"));
        }
        if let Some((offset, excess)) = first_excess(trimmed) {
            return Err(error(offset, &format!("{excess}, which is the limit")));
        }
        match Document::parse_with_options(trimmed, ParsingOptions { allow_dtd: true, ..Default::default() }) {
            Ok(document) => Ok(Self { document, file, lines, skipped }),
            Err(roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode) => {
                Err(error(trimmed.trim_end().len(), "the XML ends too early; was the file cut off?"))
            }
            Err(problem) => {
                let place = lines.source(&file, skipped).advanced(problem.pos().row, problem.pos().col);
                Err(Error::at(&place, format!("this is not well-formed XML: {problem}")))
            }
        }
    }

    /// Where a node begins. It has no id.
    pub fn source(&self, node: roxmltree::Node) -> Source {
        self.lines.source(&self.file, self.skipped + node.range().start)
    }
}

/// The tree parser recurses and has no limits, so the text is first measured with one that does not.
fn first_excess(text: &str) -> Option<(usize, String)> {
    if text.len() > MAX_MARKUP && text.bytes().filter(|byte| b"<=".contains(byte)).count() > MAX_MARKUP {
        return Some((0, format!("there are more than {MAX_MARKUP} tags and attributes")));
    }
    let prefixes = text.split("xmlns").skip(1).map(|after| after.split('=').next()).counts();
    if prefixes.values().sum::<usize>().saturating_mul(prefixes.len()) > MAX_NAMESPACE_USES {
        return Some((0, format!("namespace declarations times prefixes come to more than {MAX_NAMESPACE_USES}")));
    }
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    let mut depth = 0_usize;
    let excess = loop {
        match reader.read_event().ok()? {
            Event::Start(_) if depth == MAX_NESTING => break format!("elements nest more than {MAX_NESTING} deep"),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::DocType(_) => {
                let (prolog, body) = text.split_at_checked(reader.buffer_position() as usize)?;
                if entity_growth(prolog, body) > MAX_ENTITY_BYTES {
                    break format!("its entities may stand for more than {MAX_ENTITY_BYTES} bytes");
                }
            }
            Event::Eof => return None,
            _ => {}
        }
    };
    Some((reader.buffer_position() as usize, excess))
}

/// At least the bytes that the entities declared in `prolog` add to `body`.
fn entity_growth(prolog: &str, body: &str) -> usize {
    /// The tree parser follows no more references than this within one entity.
    const MAX_INNER_USES: usize = 255;
    let is_own =
        |after: &&str| !["#", "lt;", "gt;", "amp;", "quot;", "apos;"].iter().any(|known| after.starts_with(known));
    let uses = |text: &str| text.split('&').skip(1).filter(is_own).count();
    let Some(first) = prolog.find("<!ENTITY") else { return 0 };
    (prolog.len() - first).saturating_mul(uses(body)).saturating_mul(if uses(prolog) > 0 { MAX_INNER_USES } else { 1 })
}

/// The text with a declaration, on its root, of each prefix that has none; nothing if all have one. ArgoUML and older
/// tools use prefixes without declaring them. Lines keep their numbers.
pub fn with_prefixes_declared(text: &str) -> Option<String> {
    const MAX_PREFIXES: usize = 100;
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut end_of_root_name, mut declared, mut used) = (None, BTreeSet::from(["xml".to_string()]), BTreeSet::new());
    while used.len() < MAX_PREFIXES {
        let start = reader.buffer_position() as usize;
        let tag = match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => break,
            _ => continue,
        };
        let is_root = end_of_root_name.is_none();
        end_of_root_name.get_or_insert(start + "<".len() + tag.name().as_ref().len());
        let mut attributes = tag.attributes();
        for name in attributes.with_checks(false).flatten().map(|attribute| attribute.key).chain([tag.name()]) {
            match name.as_ref().split_once(':') {
                Some(("xmlns", prefix)) if is_root => drop(declared.insert(prefix.into())),
                Some(("xmlns", _)) | None => {}
                Some((prefix, _)) => drop(used.insert(prefix.to_string())),
            }
        }
    }
    let declarations = used.difference(&declared).map(|prefix| format!(" xmlns:{prefix}='{prefix}'")).join("");
    let (before, after) = text.split_at_checked(end_of_root_name?)?;
    (!declarations.is_empty()).then(|| [before, &declarations, after].concat())
}

/// The text of a file, in the encoding that it declares.
pub fn text(file: &File, warnings: &mut Warnings) -> Result<String> {
    file.text_in(declared_encoding(file.bytes()?), warnings)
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
