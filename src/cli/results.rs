//! All that a command has to show for its work: text, a document, counts, files and a status.
//!
//! Each input fills results of its own, on its own thread, and touches nothing outside. The command's results take those
//! in the inputs' order, and only then is anything printed or written. So the output does not depend on `--jobs`.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::json;

use super::arguments::Format;
use super::console::Console;
use super::document::Document;
use super::outputs::{Output, Outputs};
use super::status::Status;
use super::summary::{Lookalikes, Summary};
use crate::diagnostic::{Error, Result, Source};
use crate::reading::Reading;

/// The files of one model, which wait for their turn.
struct Pending {
    /// The position of the model in the document.
    model: Option<usize>,
    input: PathBuf,
    title: String,
    files: Vec<Output>,
}

#[derive(Default)]
pub struct Results {
    pub console: Console,
    pub document: Document,
    pub summary: Summary,
    pub outputs: Outputs,
    /// Whether the text ends with the summary.
    pub shows_summary: bool,
    lookalikes: Lookalikes,
    status: Status,
    pending: Vec<Pending>,
}

impl Results {
    pub fn new(format: Format) -> Self {
        Self { console: Console::new(format), ..Self::default() }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn count_verdict(&mut self, status: Status) {
        self.summary.count(status);
        self.raise(status);
    }

    pub fn error(&mut self, error: Error) {
        self.console.error(&error);
        self.document.errors.push(error);
        self.count_verdict(Status::BadInput);
    }

    /// With a remark, the text names it.
    pub fn pass_over(&mut self, path: &Path, remark: Option<&str>) {
        if let Some(remark) = remark {
            self.lookalikes.add(remark, path);
        }
        self.summary.passed_over += 1;
        self.document.passed_over.push(path.to_string_lossy().into());
    }

    /// Counts a model, and adds it to the JSON with the fields of `details`.
    pub fn add_model(&mut self, reading: &Reading, details: impl Serialize) {
        self.summary.models += 1;
        self.summary.assumptions += reading.warnings.iter().filter(|warning| warning.assumption).count();
        if self.console.format == Format::Json {
            self.document.add_model(reading, details);
        }
    }

    /// The files of the model that was added last, to be written or compared in their turn.
    pub fn add_files(&mut self, reading: &Reading, files: Vec<Output>) {
        let model = self.document.models.len().checked_sub(1);
        self.pending.push(Pending { model, input: reading.path.clone(), title: reading.title(), files });
    }

    /// Takes over the results of one input, writes its files and prints its text.
    pub fn append(&mut self, mut other: Self) {
        self.console.append(other.console);
        self.raise(other.status);
        self.summary.add(&other.summary);
        self.lookalikes.append(other.lookalikes);
        for pending in &other.pending {
            let model = pending.model.and_then(|position| other.document.models.get_mut(position));
            match (self.deliver(pending), model) {
                (Ok(changed), Some(model)) => {
                    model["files"] = pending.files.iter().map(Output::name).collect();
                    model["changed"] = json!(changed);
                }
                (Ok(_), None) => {}
                (Err(error), _) => self.error(error),
            }
        }
        self.document.append(other.document);
        self.console.flush();
    }

    /// Gives the names of the files that were not up to date.
    fn deliver(&mut self, Pending { input, title, files, .. }: &Pending) -> Result<Vec<String>> {
        self.outputs.claim(input, files.iter().map(|file| &*file.path))?;
        let stale: Vec<&Output> = files.iter().filter(|file| !file.is_current()).collect();
        for file in &stale {
            if self.outputs.only_compares {
                self.differs(|| file.difference());
            } else {
                self.write(file)?;
            }
        }
        self.summary.unchanged += files.len() - stale.len();
        if stale.is_empty() && !files.is_empty() {
            self.console.print(|| format!("the files of {title} are up to date\n"));
        }
        Ok(stale.into_iter().map(Output::name).collect())
    }

    pub fn differs(&mut self, how: impl FnOnce() -> String) {
        self.raise(Status::Violation);
        self.summary.differing += 1;
        self.console.print(how);
    }

    /// Writes a file that was made from the input at once, unless it is up to date.
    pub fn update(&mut self, input: &Path, file: &Output) -> Result<()> {
        self.outputs.claim(input, std::iter::once(&*file.path))?;
        if !file.is_current() {
            return self.write(file);
        }
        self.summary.unchanged += 1;
        self.console.remark(format!("{} is up to date", file.name()));
        Ok(())
    }

    fn write(&mut self, file: &Output) -> Result<()> {
        file.write()?;
        self.summary.written += 1;
        self.console.remark(format!("wrote {}", file.name()));
        Ok(())
    }

    pub fn finish(mut self) -> Status {
        if self.shows_summary {
            self.console.remark(format!("\n{}{}", self.lookalikes, self.summary));
        }
        self.console.flush();
        if let Some(document) = self.document.text(self.console.format, &self.summary) {
            self.console.send(std::io::stdout(), &document);
        }
        if let Some(why) = self.console.failure.take() {
            let stdout = Source::file(Path::new("standard output"));
            self.console.error(&Error::at(&stdout, format!("cannot be written: {why}")));
            self.console.flush();
            return Status::BadInput;
        }
        self.status
    }
}
