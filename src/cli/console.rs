//! What a command prints, and the status that it exits with.

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::arguments::Format;
use crate::{Error, Model, Warning};

const JSON_FORMAT: u32 = 1;

/// Where several apply, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    NoAnswer,
    Violation,
    BadInput,
}

/// Text is printed as it comes, and JSON as one document at the end. Errors always go to standard error too.
pub struct Console {
    format: Format,
    status: Status,
    models: Vec<Value>,
    errors: Vec<Error>,
    extra: Map<String, Value>,
    has_printed: bool,
}

impl Console {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            status: Status::Fine,
            models: Vec::new(),
            errors: Vec::new(),
            extra: Map::new(),
            has_printed: false,
        }
    }

    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    pub fn error(&mut self, error: Error) {
        let _ = writeln!(std::io::stderr(), "error: {error}");
        self.errors.push(error);
        self.raise(Status::BadInput);
    }

    pub fn warn<'a>(&self, warnings: impl IntoIterator<Item = &'a Warning>) {
        if self.format != Format::Json {
            let text: String = warnings.into_iter().map(|warning| format!("warning: {warning}\n")).collect();
            let _ = std::io::stderr().write_all(text.as_bytes());
        }
    }

    /// A reader that has gone away is no reason to stop, or to change the status.
    pub fn print(&mut self, text: impl FnOnce() -> String) {
        if self.format != Format::Json {
            let _ = std::io::stdout().write_all(text().as_bytes());
            self.has_printed = true;
        }
    }

    /// Prints under the model's heading.
    pub fn section(&mut self, model: &Model, text: impl FnOnce() -> String) {
        let gap = if self.has_printed { "\n" } else { "" };
        self.print(|| format!("{gap}{}\n{}", model.title(), text()));
    }

    /// Adds a model to the JSON, with the fields of `details`.
    pub fn record(&mut self, model: &Model, more_warnings: &[Warning], details: impl Serialize) {
        if self.format == Format::Json {
            let warnings = [model.warnings(), more_warnings].concat();
            let mut entry = json!({ "input": model.path().to_string_lossy(), "name": model.name(), "kind": model.kind(), "warnings": warnings });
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

    pub fn finish(self) -> ExitCode {
        if self.format == Format::Json {
            let mut document = Map::from_iter([
                ("format".into(), json!(JSON_FORMAT)),
                ("models".into(), Value::Array(self.models)),
                ("errors".into(), json!(self.errors)),
            ]);
            document.extend(self.extra);
            let _ = writeln!(std::io::stdout(), "{:#}", Value::Object(document));
        }
        ExitCode::from(match self.status {
            Status::Fine => 0,
            Status::Violation => 1,
            Status::BadInput => 2,
            Status::NoAnswer => 3,
        })
    }
}
