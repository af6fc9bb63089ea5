//! What is printed for programs: one JSON, JUnit or SARIF document, when all inputs are done.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::arguments::Format;
use super::summary::Summary;
use crate::Error;
use crate::reading::Reading;
use crate::report::{self, Checked};

const JSON_FORMAT: u32 = 1;

#[derive(Default)]
pub struct Document {
    pub models: Vec<Value>,
    /// The outcomes, for JUnit and SARIF.
    pub checked: Vec<Checked>,
    pub errors: Vec<Error>,
    pub passed_over: Vec<String>,
    top_fields: Map<String, Value>,
}

impl Document {
    /// Adds a model, with the fields of `details` after those that all have.
    pub fn add_model(&mut self, reading: &Reading, details: impl Serialize) {
        let Reading { path, name, kind, warnings, .. } = reading;
        let mut model = json!({ "input": path.to_string_lossy(), "name": name, "kind": kind, "warnings": warnings });
        if let (Value::Object(model), Value::Object(details)) = (&mut model, json!(details)) {
            model.extend(details);
        }
        self.models.push(model);
    }

    pub fn add_top_field(&mut self, key: &str, value: impl Serialize) {
        self.top_fields.insert(key.into(), json!(value));
    }

    pub fn append(&mut self, other: Self) {
        self.models.extend(other.models);
        self.checked.extend(other.checked);
        self.errors.extend(other.errors);
        self.passed_over.extend(other.passed_over);
        self.top_fields.extend(other.top_fields);
    }

    /// Nothing, under a format for people.
    pub fn text(self, format: Format, summary: &Summary) -> Option<String> {
        match format {
            Format::Json => Some(format!("{:#}\n", self.json(summary))),
            Format::Junit => Some(report::junit(&self.checked, &self.errors)),
            Format::Sarif => Some(report::sarif(&self.checked, &self.errors)),
            _ => None,
        }
    }

    fn json(self, summary: &Summary) -> Value {
        let fields = [
            ("format", json!(JSON_FORMAT)),
            ("errors", json!(self.errors)),
            ("summary", json!(summary)),
            ("passed_over", json!(self.passed_over)),
            ("models", Value::Array(self.models)),
        ];
        fields.into_iter().map(|(key, value)| (key.to_string(), value)).chain(self.top_fields).collect()
    }
}
