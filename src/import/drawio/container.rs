//! From a draw.io file, or a picture with one inside, to the XML of its pages.
//!
//! A page is plain XML, or XML that is percent-encoded, deflated and in Base64. An SVG has the whole file in its `content`
//! attribute, and a PNG in a text chunk. Only plain pages have lines that a message can point at.

use base64::Engine;
use flate2::read::{DeflateDecoder, ZlibDecoder};
use percent_encoding::percent_decode;

use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import::file::{self, File};
use crate::import::xml::{self, Xml};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct Page {
    pub name: String,
    pub id: String,
    /// An `mxGraphModel`, or nothing for a blank page.
    pub xml: String,
    pub source: Source,
    /// Whether its lines are lines of the file, from that of `source` on.
    pub is_plain: bool,
}

impl Page {
    pub fn error(&self, why: &str) -> Error {
        Error::at(&self.source, format!("on the page `{}`: {why}", self.name))
    }
}

pub fn recognises(file: &File) -> bool {
    // As text, the first byte of the signature is a replacement character, three bytes long.
    if file.start().get(3..).is_some_and(|rest| rest.starts_with("PNG")) {
        return file.bytes().is_ok_and(|bytes| text_chunks(bytes).next().is_some());
    }
    file.is_xml() && ["<mxfile", "<mxGraphModel", "&lt;mxfile"].iter().any(|sign| file.start().contains(sign))
}

pub fn pages(file: &File, warnings: &mut Warnings) -> Result<Vec<Page>> {
    let (bytes, source) = (file.bytes()?, file.source());
    if !bytes.starts_with(PNG_SIGNATURE) {
        return pages_of(&xml::text(file, warnings)?, &source, true);
    }
    let chunk = text_chunks(bytes).next().ok_or("the picture holds no drawing".into());
    let text = chunk.and_then(|(is_packed, data)| match data.get(1..).filter(|_| is_packed) {
        // draw.io has written both kinds of compression.
        Some(packed) => {
            file::read_all(ZlibDecoder::new(packed)).or_else(|_| file::read_all(DeflateDecoder::new(packed)))
        }
        None => Ok(data.into()),
    });
    pages_of(&unescaped(&text.map_err(|why| Error::at(&source, why))?), &source, false)
}

/// The chunks that hold a drawing, and whether each is compressed. draw.io's checksums can be wrong, so none is read.
fn text_chunks(png: &[u8]) -> impl Iterator<Item = (bool, &[u8])> {
    let mut rest = png.get(PNG_SIGNATURE.len()..).unwrap_or_default();
    let chunks = std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk::<4>()?;
        let (chunk, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize + 4)?;
        rest = after.get(4..).unwrap_or_default();
        chunk.split_at_checked(4)
    });
    chunks.filter(|(kind, _)| matches!(*kind, b"tEXt" | b"zTXt")).filter_map(|(kind, data)| {
        Some((kind == b"zTXt", data.strip_prefix(b"mxfile\0").or_else(|| data.strip_prefix(b"mxGraphModel\0"))?))
    })
}

fn unescaped(bytes: &[u8]) -> String {
    if bytes.starts_with(b"%") { percent_decode(bytes).decode_utf8_lossy() } else { String::from_utf8_lossy(bytes) }
        .into()
}

fn pages_of(text: &str, file: &Source, is_plain: bool) -> Result<Vec<Page>> {
    let xml = Xml::parse(text, file).map_err(|error| name_the_page(text, error))?;
    let root = xml.document.root_element();
    if let Some(content) = root.attribute("content").filter(|_| is_plain && root.has_tag_name("svg")) {
        return pages_of(content, file, false);
    }
    let mut unpacked = 0;
    let page = |(position, diagram): (usize, roxmltree::Node)| {
        let model = diagram.descendants().find(|node| node.has_tag_name("mxGraphModel"));
        let mut page = Page {
            name: diagram
                .attribute("name")
                .map_or_else(|| format!("Page-{}", position + 1), crate::diagnostic::one_line),
            id: diagram.attribute("id").unwrap_or_default().into(),
            xml: model.map(|model| xml.document.input_text()[model.range()].into()).unwrap_or_default(),
            source: if is_plain { xml.source(model.unwrap_or(diagram)) } else { file.clone() },
            is_plain: is_plain && model.is_some(),
        };
        if let Some(packed) = diagram.text().filter(|text| model.is_none() && !text.trim().is_empty()) {
            page.xml =
                unpack(packed).map_err(|why| page.error(&format!("its compressed text cannot be unpacked: {why}")))?;
        }
        unpacked += page.xml.len();
        file::within_limit(unpacked).map_err(|why| page.error(&why))?;
        Ok(page)
    };
    let is_page =
        |node: &roxmltree::Node| node.has_tag_name("diagram") || (*node == root && root.has_tag_name("mxGraphModel"));
    root.descendants().filter(is_page).enumerate().map(page).collect()
}

fn unpack(text: &str) -> std::result::Result<String, String> {
    let text: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|problem| problem.to_string())?;
    Ok(unescaped(&file::read_all(DeflateDecoder::new(&packed[..]))?))
}

/// Adds the page that was open where the XML broke.
fn name_the_page(text: &str, error: Error) -> Error {
    let read: usize = text.split_inclusive('\n').take(error.source.line as usize).map(str::len).sum();
    let tag = text[..read].rsplit_once("<diagram").map(|(_, rest)| rest.split('>').next().unwrap_or(rest));
    match tag.and_then(|tag| tag.split_once(" name=\"")?.1.split_once('"')) {
        Some((name, _)) => Error::at(&error.source, format!("on the page `{name}`: {}", error.message)),
        None => error,
    }
}
