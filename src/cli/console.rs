//! Text for people. It is collected and printed later, so that inputs on several threads do not mix their lines.
//!
//! Under a format for programs, standard output belongs to the document, and only errors are kept.

use std::io::{ErrorKind, Write};

use anstyle::AnsiColor;
use indexmap::IndexMap;
use itertools::Itertools;

use super::arguments::Format;
use super::snippet;
use crate::reading::Reading;
use crate::{Error, Warning};

#[derive(Default)]
pub struct Console {
    pub format: Format,
    out: String,
    err: String,
    /// Whether `out` begins with a model's heading, which a blank line parts from what came before.
    starts_section: bool,
    has_printed: bool,
    /// Why standard output could not be written.
    pub failure: Option<std::io::Error>,
}

impl Console {
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    fn is_for_people(&self) -> bool {
        !matches!(self.format, Format::Json | Format::Junit | Format::Sarif)
    }

    pub fn error(&mut self, error: &Error) {
        let style = AnsiColor::Red.on_default().bold();
        self.err += &format!("{style}error{style:#}: {error}\n");
        self.err.extend(snippet::of(&error.source));
    }

    pub fn warn<'a>(&mut self, warnings: impl IntoIterator<Item = &'a Warning>) {
        let style = AnsiColor::Yellow.on_default();
        if self.is_for_people() {
            let mut alike = IndexMap::<_, Vec<_>>::new();
            warnings.into_iter().for_each(|one| alike.entry((&one.source.file, &one.message)).or_default().push(one));
            for same in alike.values() {
                let lines = same[1..].iter().map(|other| other.source.line).join(", ");
                let others = if same.len() > 1 { format!("  (also at line {lines})") } else { String::new() };
                self.err += &format!("{style}warning{style:#}: {}{others}\n", same[0]);
            }
        }
    }

    pub fn print(&mut self, text: impl FnOnce() -> String) {
        if self.is_for_people() {
            self.out += &text();
        }
    }

    /// Prints a line that would spoil a diagram's text.
    pub fn remark(&mut self, line: String) {
        if self.format == Format::Text {
            self.out.extend([&*line, "\n"]);
        }
    }

    /// Prints under the model's heading.
    pub fn section(&mut self, reading: &Reading, text: impl FnOnce() -> String) {
        let gap = if self.out.is_empty() { "" } else { "\n" };
        self.starts_section |= self.out.is_empty();
        self.print(|| format!("{gap}{}\n{}", reading.title(), text()));
    }

    pub fn append(&mut self, other: Self) {
        if other.starts_section && self.has_printed {
            self.print(|| "\n".into());
        }
        self.out += &other.out;
        self.err += &other.err;
    }

    pub fn flush(&mut self) {
        self.has_printed |= !self.out.is_empty();
        let _ = anstream::stderr().write_all(std::mem::take(&mut self.err).as_bytes());
        let text = std::mem::take(&mut self.out);
        self.send(anstream::stdout(), &text);
    }

    /// A reader that has gone away is no failure: it has all that it wants.
    pub fn send(&mut self, mut stdout: impl Write, text: &str) {
        let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        self.failure = self.failure.take().or(written.err().filter(|why| why.kind() != ErrorKind::BrokenPipe));
    }
}
