//! Places in the user's files, and the errors and warnings that point at them.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;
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
    /// The element's `xmi.id`, or that of the nearest element around it. It is empty outside XMI.
    pub id: Arc<str>,
}

impl Source {
    pub(crate) fn line(file: impl Into<Arc<str>>, line: u32) -> Self {
        Self { file: file.into(), line, id: Arc::default() }
    }

    pub(crate) fn file(path: &std::path::Path) -> Self {
        Self::line(path.display().to_string(), 0)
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

/// Turns byte offsets into line numbers.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices(line_end(text)).map(|(offset, _)| offset).collect())
    }

    pub fn at(&self, offset: usize) -> u32 {
        self.0.partition_point(|&end| end < offset) as u32 + 1
    }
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
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.source, self.message)
    }
}

/// Text that a settings file can give a meaning to.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Prose {
    Guard(String),
    Action(String),
}

/// The warnings of one model, each once.
#[derive(Debug, Default, Clone)]
pub struct Warnings(IndexSet<Warning>);

impl IntoIterator for Warnings {
    type Item = Warning;
    type IntoIter = indexmap::set::IntoIter<Warning>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Warnings {
    pub fn note(&mut self, source: &Source, message: impl Into<String>) {
        self.0.insert(Warning { message: message.into(), source: source.clone(), assumption: false, prose: None });
    }

    pub fn assume(&mut self, source: &Source, message: impl Into<String>) {
        self.0.insert(Warning { message: message.into(), source: source.clone(), assumption: true, prose: None });
    }

    pub fn assume_prose(&mut self, source: &Source, message: String, prose: Prose) {
        self.0.insert(Warning { message, source: source.clone(), assumption: true, prose: Some(prose) });
    }

    pub fn extend(&mut self, others: impl IntoIterator<Item = Warning>) {
        self.0.extend(others);
    }

    /// In the order of their places.
    pub fn into_sorted(self) -> Vec<Warning> {
        let mut warnings = Vec::from_iter(self.0);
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

/// Text on one line, with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    if is_plain && !text.contains("  ") {
        return text.trim().into();
    }
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
