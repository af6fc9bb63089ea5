//! Places in the user's files, and the errors and warnings that point at them.
//!
//! A reader gives each element a [`Source`], and every later stage hands it on, so that a message can name the line that
//! it is about. An [`Error`] ends the work on one model. A [`Warning`] does not: it is a note, or an *assumption* on
//! which the verdicts rest. Both are plain data, which the command line and the reports put into words and colour.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

pub type Result<T> = std::result::Result<T, Error>;

/// A place in an input file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// The file, as the user named it.
    pub file: Arc<str>,
    /// Counted from 1. It is 0 where the whole file is meant.
    pub line: u32,
    /// Counted in characters, from 1. It is 0 where it is not known.
    #[serde(skip)]
    pub column: u32,
    /// The element's `xmi.id`, or that of the nearest element around it. It is empty outside XMI.
    pub id: Arc<str>,
}

impl Source {
    pub(crate) fn line(file: impl Into<Arc<str>>, line: u32) -> Self {
        Self { file: file.into(), line, column: 0, id: Arc::default() }
    }

    pub(crate) fn file(path: &std::path::Path) -> Self {
        Self::line(path.display().to_string(), 0)
    }

    /// The place in the file of a line and column of a text that begins here.
    pub(crate) fn advanced(&self, line: u32, column: u32) -> Self {
        let column = if line > 1 { column } else { (self.column + column).saturating_sub(1) };
        Self { line: (self.line + line).saturating_sub(1), column, ..self.clone() }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

/// The character that lines are counted by. Classic Mac OS wrote a lone carriage return.
pub fn line_end(text: &str) -> char {
    if text.contains('\n') { '\n' } else { '\r' }
}

/// Turns byte offsets into lines and columns.
pub struct Lines<'a> {
    text: &'a str,
    /// The offset of each line's end.
    ends: Vec<usize>,
    /// The characters before each block. A file may be one line, so a column cannot be counted from its line's start.
    characters_before_block: Vec<usize>,
}

impl<'a> Lines<'a> {
    const BLOCK_BYTES: usize = 128;

    pub fn new(text: &'a str) -> Self {
        let ends = text.match_indices(line_end(text)).map(|(offset, _)| offset).collect();
        let (mut characters_before_block, mut total) = (vec![0], 0);
        for block in text.as_bytes().chunks(Self::BLOCK_BYTES) {
            total += count_characters(block);
            characters_before_block.push(total);
        }
        Self { text, ends, characters_before_block }
    }

    /// The line that an offset is in.
    pub fn at(&self, offset: usize) -> u32 {
        self.ends.partition_point(|&end| end < offset) as u32 + 1
    }

    /// The line and column of an offset, with the file and id of `file`.
    pub fn source(&self, file: &Source, offset: usize) -> Source {
        let offset = offset.min(self.text.len());
        let line = self.at(offset);
        let line_start = if line == 1 { 0 } else { self.ends[line as usize - 2] + 1 };
        let column = self.characters_before(offset) - self.characters_before(line_start) + 1;
        Source { line, column: column as u32, ..file.clone() }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let block = offset / Self::BLOCK_BYTES;
        self.characters_before_block[block] + count_characters(&self.text.as_bytes()[block * Self::BLOCK_BYTES..offset])
    }
}

/// The characters that begin in a piece of UTF-8.
fn count_characters(bytes: &[u8]) -> usize {
    let is_continuation = |byte: u8| byte & 0b1100_0000 == 0b1000_0000;
    if bytes.is_ascii() { bytes.len() } else { bytes.iter().filter(|byte| !is_continuation(**byte)).count() }
}

/// Why an input cannot be used.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// Where.
    pub source: Source,
    /// Whether the file is sound, and only holds nothing for us.
    #[serde(skip)]
    pub(crate) is_no_model: bool,
}

impl Error {
    pub(crate) fn no_model(source: &Source, message: impl Into<String>) -> Self {
        Self { is_no_model: true, ..Self::at(source, message) }
    }

    pub(crate) fn at(source: &Source, message: impl Into<String>) -> Self {
        Self { message: message.into(), source: source.clone(), is_no_model: false }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.message)?;
        if self.source.id.is_empty() { Ok(()) } else { write!(f, " (element {})", self.source.id) }
    }
}

impl std::error::Error for Error {}

/// Something that was left out or guessed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// What was done, and why.
    pub message: String,
    /// Where.
    pub source: Source,
    /// Whether the verdicts rest on it. `--strict` refuses these.
    pub assumption: bool,
    #[serde(skip)]
    pub(crate) prose: Option<Prose>,
    #[serde(skip)]
    pub(crate) slip: Option<Slip>,
    #[serde(skip)]
    pub(crate) kind: WarningKind,
}

impl Warning {
    #[track_caller]
    pub(crate) fn new(source: &Source, message: impl Into<String>, assumption: bool) -> Self {
        let kind = WarningKind(Some(Location::caller()));
        Self { message: message.into(), source: source.clone(), assumption, prose: None, slip: None, kind }
    }

    pub(crate) fn of_slip(self, kind: SlipKind, element: impl Into<String>) -> Self {
        Self { slip: Some(Slip { kind, element: element.into() }), ..self }
    }
}

/// What warnings share that differ only in the elements that they speak of: the line of this program that gives them.
/// A function that warns on behalf of its callers is therefore `#[track_caller]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct WarningKind(Option<&'static Location<'static>>);

/// A mistake of the author's that a warning has met. `check` tells it as advice.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Slip {
    pub kind: SlipKind,
    /// What the settings file can call it.
    pub element: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SlipKind {
    UnawaitedSignal,
    MessageAfterEnd,
    WrongLabel,
    MisspeltUseCase,
    UnmetPrecondition,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.message)
    }
}

/// What a settings file can give a meaning to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Prose {
    Guard(String),
    Action(String),
    /// A variable that lacks a value, as `Class.name`.
    Variable(String),
    /// A variable that lacks a range.
    Range(String),
    /// An event that may be an input, as `Class.event`.
    Input(String),
}

/// The warnings of one model. Those that would read the same, as they differ only in their column, count as one.
#[derive(Debug, Default, Clone)]
pub struct Warnings {
    /// Each without its column and kind, and those that it was first given with.
    columns: IndexMap<Warning, (u32, WarningKind)>,
}

impl IntoIterator for Warnings {
    type Item = Warning;
    type IntoIter = std::vec::IntoIter<Warning>;

    fn into_iter(self) -> Self::IntoIter {
        let with_column = |(mut warning, first): (Warning, (u32, WarningKind))| {
            (warning.source.column, warning.kind) = first;
            warning
        };
        self.columns.into_iter().map(with_column).collect::<Vec<_>>().into_iter()
    }
}

impl Warnings {
    #[track_caller]
    pub fn note(&mut self, source: &Source, message: impl Into<String>) {
        self.add(Warning::new(source, message, false));
    }

    #[track_caller]
    pub fn assume(&mut self, source: &Source, message: impl Into<String>) {
        self.add(Warning::new(source, message, true));
    }

    #[track_caller]
    pub fn assume_prose(&mut self, source: &Source, message: String, prose: Prose) {
        self.add(Warning { prose: Some(prose), ..Warning::new(source, message, true) });
    }

    #[track_caller]
    pub fn note_slip(&mut self, source: &Source, message: String, kind: SlipKind, element: &str) {
        self.add(Warning::new(source, message, false).of_slip(kind, element));
    }

    #[track_caller]
    pub fn assume_slip(&mut self, source: &Source, message: String, kind: SlipKind, element: &str) {
        self.add(Warning::new(source, message, true).of_slip(kind, element));
    }

    pub fn extend(&mut self, others: impl IntoIterator<Item = Warning>) {
        others.into_iter().for_each(|warning| self.add(warning));
    }

    pub fn add(&mut self, mut warning: Warning) {
        let first = (std::mem::take(&mut warning.source.column), std::mem::take(&mut warning.kind));
        self.columns.entry(warning).or_insert(first);
    }

    /// In the order of their files and lines.
    pub fn into_sorted(self) -> Vec<Warning> {
        let mut warnings = Vec::from_iter(self);
        warnings.sort_by(|a, b| (&a.source.file, a.source.line).cmp(&(&b.source.file, b.source.line)));
        warnings
    }
}

/// The end of a message about an unknown name: the nearest known one, or nothing.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name = name.to_lowercase();
    let distance = |candidate: &S| strsim::osa_distance(&name, &candidate.as_ref().to_lowercase());
    let allowed = name.chars().count().div_ceil(3);
    let nearest = known.into_iter().min_by_key(distance).filter(|candidate| distance(candidate) <= allowed);
    nearest.map(|nearest| format!("; did you mean `{}`?", nearest.as_ref())).unwrap_or_default()
}

/// Whether one name is likely the other with a slip of the finger. `item1` and `item2` differ on purpose, and so do short
/// names.
pub fn is_near_spelling(name: &str, other: &str) -> bool {
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let length = name.chars().count().min(other.chars().count());
    let allowed = match length {
        0..4 | 100.. => return false,
        4..9 => 1,
        _ => 2,
    };
    name.len().abs_diff(other.len()) <= 2 * allowed
        && letters(name) != letters(other)
        && strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= allowed
}

/// Text on one line, with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if is_plain && !text.contains("  ") {
        return text.trim().into();
    }
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_counts_characters() {
        let text = format!("first\n{}x", "é".repeat(300));
        let source = Lines::new(&text).source(&Source::default(), text.len() - 1);
        assert_eq!((source.line, source.column), (2, 301));
    }

    #[test]
    fn warnings_that_read_the_same_are_one() {
        let mut warnings = Warnings::default();
        for column in [7, 9] {
            warnings.note(&Source { column, ..Source::line("a.mpr", 3) }, "the same");
        }
        assert_eq!(warnings.into_iter().map(|warning| warning.source.column).collect::<Vec<_>>(), [7]);
    }
}
