//! What a command prints and writes, and the status that it exits with.
//!
//! Each input fills a console of its own, on its own thread. The command's console absorbs those in order.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstyle::AnsiColor;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::arguments::Format;
use super::outputs::{File, Outputs};
use super::showing::Shown;
use super::tally::Tally;
use crate::export::drawio::Mark;
use crate::reading::Reading;
use crate::report::{self, Checked};
use crate::{Error, Verdict, Warning};

const JSON_FORMAT: u32 = 1;

/// Where several apply, the greatest counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine,
    NoAnswer,
    Violation,
    BadInput,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Holds => Self::Fine,
            Verdict::Violated => Self::Violation,
            Verdict::Unknown => Self::NoAnswer,
        }
    }
}

struct Saving {
    /// The position of its model among those in the JSON.
    model: Option<usize>,
    input: PathBuf,
    title: String,
    files: Vec<File>,
}

#[derive(Default)]
pub struct Console {
    pub format: Format,
    pub outputs: Outputs,
    pub tally: Tally,
    pub is_batch: bool,
    pub marks: Vec<Mark>,
    pub checked: Vec<Checked>,
    pub shown: Vec<Shown>,
    status: Status,
    out: String,
    err: String,
    starts_section: bool,
    has_printed: bool,
    savings: Vec<Saving>,
    models: Vec<Value>,
    errors: Vec<Error>,
    passed_over: Vec<String>,
    extra: Map<String, Value>,
}

impl Console {
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    fn is_for_people(&self) -> bool {
        !matches!(self.format, Format::Json | Format::Junit | Format::Sarif)
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Counts a verdict.
    pub fn judge(&mut self, status: Status) {
        self.tally.count(status);
        self.raise(status);
    }

    pub fn error(&mut self, error: Error) {
        let style = AnsiColor::Red.on_default().bold();
        self.err += &format!("{style}error{style:#}: {error}\n");
        self.errors.push(error);
        self.judge(Status::BadInput);
    }

    pub fn pass_over(&mut self, path: &Path) {
        self.tally.passed_over += 1;
        self.passed_over.push(path.to_string_lossy().into());
    }

    pub fn warn<'a>(&mut self, warnings: impl IntoIterator<Item = &'a Warning>) {
        let style = AnsiColor::Yellow.on_default();
        if self.is_for_people() {
            self.err.extend(warnings.into_iter().map(|warning| format!("{style}warning{style:#}: {warning}\n")));
        }
    }

    pub fn print(&mut self, text: impl FnOnce() -> String) {
        if self.is_for_people() {
            self.out += &text();
        }
    }

    /// Prints under the model's heading.
    pub fn section(&mut self, reading: &Reading, text: impl FnOnce() -> String) {
        let gap = if self.out.is_empty() { "" } else { "\n" };
        self.starts_section |= self.out.is_empty();
        self.print(|| format!("{gap}{}\n{}", reading.title(), text()));
    }

    /// Counts a model, and adds it to the JSON with the fields of `details`.
    pub fn record(&mut self, reading: &Reading, details: impl Serialize) {
        self.tally.models += 1;
        self.tally.assumptions += reading.warnings.iter().filter(|warning| warning.assumption).count();
        if self.format == Format::Json {
            let Reading { path, name, content, warnings, .. } = reading;
            let mut entry =
                json!({ "input": path.to_string_lossy(), "name": name, "kind": content.kind(), "warnings": warnings });
            if let (Some(entry), Value::Object(details)) = (entry.as_object_mut(), json!(details)) {
                entry.extend(details);
            }
            self.models.push(entry);
        }
    }

    /// Adds a field to the top of the JSON.
    pub fn record_beside(&mut self, key: &str, value: impl Serialize) {
        self.extra.insert(key.into(), json!(value));
    }

    /// Has the files of the model that was recorded last written, or compared.
    pub fn save(&mut self, reading: &Reading, files: Vec<File>) {
        self.savings.push(Saving {
            model: self.models.len().checked_sub(1),
            input: reading.path.clone(),
            title: reading.title(),
            files,
        });
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.out.extend([
            if other.starts_section && self.has_printed && self.is_for_people() { "\n" } else { "" },
            &other.out,
        ]);
        self.err += &other.err;
        self.raise(other.status);
        self.tally.add(&other.tally);
        for saving in other.savings {
            let all: Vec<_> = saving.files.iter().map(|file| file.path.to_string_lossy()).collect();
            match (self.deliver(&saving), saving.model.and_then(|at| other.models.get_mut(at))) {
                (Ok(changed), Some(model)) => (model["files"], model["changed"]) = (json!(all), json!(changed)),
                (Ok(_), None) => {}
                (Err(error), _) => self.error(error),
            }
        }
        self.models.append(&mut other.models);
        self.errors.append(&mut other.errors);
        self.passed_over.append(&mut other.passed_over);
        self.marks.append(&mut other.marks);
        self.shown.append(&mut other.shown);
        self.checked.append(&mut other.checked);
        self.flush();
    }

    /// Gives the files that were not up to date.
    fn deliver(&mut self, Saving { input, title, files, .. }: &Saving) -> Result<Vec<String>, Error> {
        self.outputs.claim(input, files.iter().map(|file| &*file.path))?;
        let stale: Vec<&File> = files.iter().filter(|file| !file.is_current()).collect();
        for file in &stale {
            if self.outputs.only_compares {
                self.differs(|| file.difference());
            } else {
                self.write(file)?;
            }
        }
        self.tally.unchanged += files.len() - stale.len();
        if stale.is_empty() {
            self.print(|| format!("the files of {title} are up to date\n"));
        }
        Ok(stale.iter().map(|file| file.path.to_string_lossy().into()).collect())
    }

    pub fn differs(&mut self, how: impl FnOnce() -> String) {
        self.raise(Status::Violation);
        self.tally.differing += 1;
        self.print(how);
    }

    /// Writes a file that was made from the input, unless it is up to date.
    pub fn update(&mut self, input: &Path, file: &File) -> Result<(), Error> {
        self.outputs.claim(input, std::iter::once(&*file.path))?;
        if !file.is_current() {
            return self.write(file);
        }
        self.tally.unchanged += 1;
        if self.format == Format::Text {
            self.print(|| format!("{} is up to date\n", file.path.display()));
        }
        Ok(())
    }

    fn write(&mut self, file: &File) -> Result<(), Error> {
        file.write()?;
        self.tally.written += 1;
        if self.format == Format::Text {
            self.print(|| format!("wrote {}\n", file.path.display()));
        }
        Ok(())
    }

    /// A reader that has gone away is no reason to stop, or to change the status.
    fn flush(&mut self) {
        self.has_printed |= !self.out.is_empty();
        let _ = anstream::stderr().write_all(std::mem::take(&mut self.err).as_bytes());
        let _ = anstream::stdout().write_all(std::mem::take(&mut self.out).as_bytes());
    }

    pub fn finish(mut self) -> ExitCode {
        self.flush();
        let document = match self.format {
            Format::Json => {
                let mut document = json!({ "format": JSON_FORMAT, "errors": self.errors, "summary": self.tally });
                document["passed_over"] = json!(self.passed_over);
                document["models"] = Value::Array(self.models);
                document.as_object_mut().into_iter().for_each(|fields| fields.append(&mut self.extra));
                format!("{document:#}\n")
            }
            Format::Junit => report::junit(&self.checked, &self.errors),
            Format::Sarif => report::sarif(&self.checked, &self.errors),
            Format::Text if self.is_batch => format!("\n{}\n", self.tally),
            _ => String::new(),
        };
        let _ = std::io::stdout().write_all(document.as_bytes());
        ExitCode::from(match self.status {
            Status::Fine => 0,
            Status::Violation => 1,
            Status::BadInput => 2,
            Status::NoAnswer => 3,
        })
    }
}
