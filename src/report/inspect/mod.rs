//! What was read from a model. Each kind of model has a file here.

mod graph;
mod machines;
mod sequence;
mod usecases;

use std::fmt::Write;

use serde_json::{Value, json};

use super::text::place;
use crate::compile::Summary;
use crate::diagnostic::Warning;
use crate::ir::Network;
use crate::model::Content;

/// A language for pictures.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum View {
    Dot,
    Mermaid,
    Z120,
}

trait Inspect {
    /// An object, with the fields that this kind adds.
    fn json(&self) -> Value;

    fn outline(&self) -> String;

    /// Those that properties can use, beside the named ones.
    fn conditions(&self, _network: &Network) -> Vec<String> {
        Vec::new()
    }

    fn picture(&self, _view: View) -> Option<String> {
        None
    }
}

pub struct Inspection<'a> {
    own: Box<dyn Inspect + 'a>,
    conditions: Vec<String>,
    properties: Vec<String>,
}

impl<'a> Inspection<'a> {
    pub fn new(content: &'a Content, summary: &Summary, network: &'a Network) -> Self {
        let own: Box<dyn Inspect> = match content {
            Content::Chart(model) | Content::Sequence(model) => Box::new(sequence::Inspection(model)),
            Content::Machines(system) => Box::new(machines::Inspection::new(system, summary, network)),
            Content::UseCases(specification) => Box::new(usecases::Inspection(specification)),
        };
        let conditions = network.conditions.iter().map(|condition| match condition.process {
            Some(process) => format!("{}.{}", network.processes[process].name, condition.name),
            None => condition.name.clone(),
        });
        let properties = network
            .properties
            .iter()
            .map(|property| &property.name)
            .chain(summary.checks.iter().map(|(name, _)| name))
            .cloned();
        Self { conditions: conditions.chain(own.conditions(network)).collect(), properties: properties.collect(), own }
    }

    pub fn json(&self) -> Value {
        let mut fields = self.own.json();
        fields["conditions"] = json!(self.conditions);
        fields["properties"] = json!(self.properties);
        fields
    }

    pub fn text(&self, warnings: &[Warning]) -> String {
        let mut out = self.own.outline();
        let told = |assumption| {
            let warnings = warnings.iter().filter(|warning| warning.assumption == assumption);
            warnings.map(|warning| format!("{}: {}", place(&warning.source), warning.message)).collect()
        };
        let lists = [
            ("Conditions", &self.conditions),
            ("Properties", &self.properties),
            ("Assumptions", &told(true)),
            ("Warnings", &told(false)),
        ];
        for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            let _ = writeln!(out, "\n{title}\n  {}", names.join("\n  "));
        }
        out
    }

    /// Nothing, if this kind of model has no such picture.
    pub fn picture(&self, view: View) -> Option<String> {
        self.own.picture(view)
    }
}
