//! Scenarios, with all that it takes to show them without the model or a checker. These types are a file format.
//!
//! A [`Recorder`] replays each trace into a [`Scenario`]. A [`ScenarioFile`] is a model's scenarios, with its diagrams and verdicts.

mod diagrams;
mod html;
mod recorder;
mod statistics;
mod text;

pub use html::page;
pub use recorder::Recorder;
pub use statistics::RecordedRun;
pub use text::{mermaid, outline, plantuml};

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

/// Stands for a state, transition, message, operand or step wherever that is shown.
pub type Key = usize;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ScenarioFile {
    pub format: u32,
    pub name: String,
    pub verdicts: Vec<VerdictLine>,
    pub assumptions: Vec<String>,
    /// The lifelines of every sequence diagram.
    pub participants: Vec<String>,
    pub graphs: Vec<Graph>,
    /// The model, if it is a sequence diagram.
    pub drawing: Vec<Row>,
    pub scenarios: Vec<Scenario>,
}

/// A verdict in words, as the report lists it.
#[derive(Debug, Serialize, Deserialize)]
pub struct VerdictLine {
    pub property: String,
    pub meaning: String,
    pub verdict: String,
    pub checker: String,
    pub details: Vec<String>,
}

/// An object's state diagram, or a use case's automaton.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Graph {
    pub title: String,
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// A use case's text.
    pub lines: Vec<Line>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Node {
    pub key: Key,
    pub label: String,
    pub shape: Shape,
    pub parent: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    State,
    Region,
    Initial,
    Final,
    Choice,
    Bar,
    /// A small circle with its label inside.
    Point,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Edge {
    pub key: Key,
    /// Positions of nodes.
    pub from: usize,
    pub to: usize,
    pub label: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Line {
    pub key: Key,
    pub label: String,
    pub text: String,
}

/// Of a sequence diagram. Lifelines are positions among the participants.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", tag = "kind")]
pub enum Row {
    Arrow {
        key: Option<Key>,
        from: usize,
        to: usize,
        label: String,
        dashed: bool,
    },
    /// Where a lifeline has come to.
    State {
        on: usize,
        label: String,
    },
    Frame {
        key: Key,
        label: String,
    },
    Separator {
        key: Key,
        label: String,
    },
    End,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Scenario {
    pub title: String,
    pub steps: Vec<Step>,
    /// The steps from this position on repeat forever.
    pub loop_start: Option<usize>,
    pub ending: Vec<String>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Step {
    pub lines: Vec<String>,
    /// The states that hold after it.
    pub active: Vec<Key>,
    /// What took effect in it.
    pub fired: Vec<Key>,
    /// What it adds to the growing sequence diagram.
    pub rows: Vec<Row>,
    /// The variables and queues that it changes; in the first step, all.
    pub values: Vec<(String, String)>,
}

impl ScenarioFile {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let refused = |problem| format!("this is no scenario file: {problem}");
        let Version { format } = serde_json::from_str(text).map_err(refused)?;
        if format != FORMAT {
            return Err(format!("this umlcheck reads scenarios of format {FORMAT}, not {format}"));
        }
        Some(serde_json::from_str(text).map_err(refused)?)
            .filter(Self::is_sound)
            .ok_or_else(|| "the scenario file is damaged: a position in it leads nowhere".into())
    }

    fn is_sound(&self) -> bool {
        let is_row = |row: &Row| match row {
            Row::Arrow { from, to, .. } => *from.max(to) < self.participants.len(),
            Row::State { on, .. } => *on < self.participants.len(),
            _ => true,
        };
        let is_graph = |graph: &Graph| {
            let nests = graph.nodes.iter().enumerate().all(|(at, node)| node.parent.is_none_or(|parent| parent < at));
            nests && graph.edges.iter().all(|edge| edge.from.max(edge.to) < graph.nodes.len())
        };
        let steps = self.scenarios.iter().flat_map(|scenario| &scenario.steps);
        self.graphs.iter().all(is_graph) && steps.flat_map(|step| &step.rows).chain(&self.drawing).all(is_row)
    }
}
