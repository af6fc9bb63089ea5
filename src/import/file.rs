//! An input's name and bytes, from disk or from memory.
//!
//! Opening reads only the start, which tells most formats apart, so a video in a folder of models costs little. The rest
//! is read from the same handle when it is first asked for. No byte is read twice, and a pipe serves as well as a file.
//! A zip stands for the model inside it.

use std::cell::LazyCell;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use crate::diagnostic::{Error, Lines, Result, Source, Warnings};

const MAX_BYTES: usize = 256 << 20;
/// A larger file is not searched for use cases or typed diagrams.
const MAX_DOCUMENT_BYTES: u64 = 16 << 20;
const START_BYTES: usize = 16 << 10;
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// All the bytes, or why they cannot be had.
type Contents = std::result::Result<Vec<u8>, String>;

pub struct File {
    path: PathBuf,
    start: String,
    size: u64,
    is_in_memory: bool,
    contents: LazyCell<Contents, Box<dyn FnOnce() -> Contents>>,
}

impl File {
    pub fn open(path: &Path) -> Result<Self> {
        let unreadable = |problem| Error::at(&Source::file(path), format!("cannot be read: {problem}"));
        let mut handle = std::fs::File::open(path).map_err(unreadable)?;
        let size = handle.metadata().map_err(unreadable)?.len();
        let mut head = Vec::with_capacity(START_BYTES);
        handle.by_ref().take(START_BYTES as u64).read_to_end(&mut head).map_err(unreadable)?;
        Ok(Self::new(path, size, head, handle))
    }

    /// `name` is only for messages, the model's name and the places of the files that it refers to.
    pub fn in_memory(name: &Path, bytes: &[u8]) -> Self {
        Self { is_in_memory: true, ..Self::new(name, bytes.len() as u64, bytes.into(), std::io::empty()) }
    }

    fn new(path: &Path, size: u64, head: Vec<u8>, rest: impl Read + 'static) -> Self {
        let start_of = |bytes: &[u8]| UTF_8.decode(&bytes[..bytes.len().min(START_BYTES)]).0.into_owned();
        let (mut start, is_zip) = (start_of(&head), head.starts_with(ZIP_SIGNATURE));
        let read = move || {
            let bytes = read_all(Cursor::new(head).chain(rest))?;
            if is_zip { unzip(&bytes) } else { Ok(bytes) }
        };
        let contents: LazyCell<Contents, Box<dyn FnOnce() -> Contents>> = LazyCell::new(Box::new(read));
        if is_zip {
            start = start_of(contents.as_deref().unwrap_or_default());
        }
        Self { path: path.into(), start, size, is_in_memory: false, contents }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// In lower case, or empty.
    pub fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// The whole file as a place.
    pub fn source(&self) -> Source {
        Source::file(&self.path)
    }

    /// In bytes, as far as it is known without reading.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn within_document_limit(&self) -> Result<()> {
        if self.size > MAX_DOCUMENT_BYTES {
            let limit = format!("the text is larger than {} MB, which is the limit", MAX_DOCUMENT_BYTES >> 20);
            return Err(Error::at(&self.source(), limit));
        }
        Ok(())
    }

    /// Such a file has no others beside it.
    pub fn is_in_memory(&self) -> bool {
        self.is_in_memory
    }

    /// The first characters.
    pub fn start(&self) -> &str {
        &self.start
    }

    pub fn is_xml(&self) -> bool {
        self.start.trim_start().starts_with('<')
    }

    /// Whether it has no more than the odd zero byte.
    pub fn is_text(&self) -> bool {
        self.start.matches('\0').count() <= self.start.len() / 100 + 1
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        self.contents.as_deref().map_err(|problem| Error::at(&self.source(), problem))
    }

    /// The text of a file that is in UTF-8, or has a byte-order mark.
    pub fn text(&self, warnings: &mut Warnings) -> Result<String> {
        self.text_in(UTF_8, warnings)
    }

    /// A byte-order mark overrides the encoding.
    pub fn text_in(&self, encoding: &'static Encoding, warnings: &mut Warnings) -> Result<String> {
        let (text, encoding, is_malformed) = encoding.decode(self.bytes()?);
        if is_malformed {
            let first = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let message =
                format!("some bytes are not {}, the file's encoding, and are read as `\u{fffd}`", encoding.name());
            warnings.assume(&Lines::new(&text).source(&self.source(), first), message);
        }
        Ok(text.into_owned())
    }
}

pub fn read_all(reader: impl Read) -> Contents {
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
fn unzip(bytes: &[u8]) -> Contents {
    const BEST_FIRST: [&str; 5] = ["uml_model.model", ".xmi", ".mdxml", ".uml", ".xml"];
    let broken = |problem| format!("the zip archive is damaged: {problem}");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(broken)?;
    let names: Vec<String> =
        archive.file_names().map(|name| name.map(|name| name.to_lowercase()).unwrap_or_default()).collect();
    let is_model = |name: &String, ending| name.ends_with(ending) && !name.starts_with("__macosx");
    let model = BEST_FIRST.iter().find_map(|ending| names.iter().position(|name| is_model(name, ending)));
    read_all(archive.by_index(model.ok_or("the zip archive holds no XMI file")?).map_err(broken)?)
}
