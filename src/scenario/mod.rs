//! Scenarios, with all that it takes to show them without the model or a checker. These types are a file format.
//!
//! A [`Recorder`] replays each trace into a [`Scenario`]. A [`ScenarioFile`] is a model's scenarios, with its diagrams and verdicts,
//! and its [`Finding`]s: what is wrong, in sentences that point at the diagrams' parts.
//!
//! Fields that the first files of format 1 lack have a default, and are not written while they have it.

mod diagrams;
mod findings;
mod html;
mod pairs;
mod places;
mod recorder;
mod statistics;
mod summaries;
mod text;

pub use findings::of_races;
pub use html::{IndexEntry, index, page};
pub use pairs::{Divergence, of_conformance, of_versions};
pub use recorder::Recorder;
pub use statistics::RecordedRun;
pub use text::{mermaid, outline, plantuml};

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;

/// Stands for a state, transition, message, operand or step wherever that is shown.
pub type Key = usize;

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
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
    /// Worst first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The parts that no run reaches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<Sentence>,
}

/// One thing to tell a reader.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    /// Its kind in a word or two, such as "Deadlock".
    pub title: String,
    /// The check that found it, and what that asks.
    pub property: String,
    pub meaning: String,
    /// The first says what is wrong.
    pub sentences: Vec<Sentence>,
    /// Parts to mark beside those that the sentences point at.
    pub marks: Vec<Mark>,
    /// The position of the scenario that ends in it.
    pub scenario: Option<usize>,
    /// The position of the scenario to compare that with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterpart: Option<usize>,
}

/// Worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Fault,
    Unknown,
    Advice,
    /// A run that shows no fault.
    Example,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Sentence {
    pub text: String,
    /// Its file and line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The part that it speaks of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    /// The step of the finding's scenario that it speaks of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// Whether it says more about the sentence before.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_detail: bool,
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Mark {
    pub key: Key,
    /// In a step of a use case: the annotation that matters, and what is to be said of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub annotation: Option<[String; 2]>,
}

/// A verdict in words, as the report lists it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct VerdictLine {
    pub property: String,
    pub meaning: String,
    pub verdict: String,
    pub checker: String,
    pub details: Vec<String>,
}

/// An object's state diagram, or a use case's automaton.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Graph {
    pub title: String,
    /// Each comes after its parent.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// A use case's text.
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Node {
    pub key: Key,
    pub label: String,
    pub shape: Shape,
    pub parent: Option<usize>,
    /// What a pseudostate or a final state is called. Its label is only a sign.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Lines such as `entry / x`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub behaviours: Vec<String>,
    /// Where its author drew it: left, top, width and height.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i32; 4]>,
}

impl Node {
    fn new(key: Key, label: &str, shape: Shape, parent: Option<usize>) -> Self {
        Self { key, label: label.into(), shape, parent, name: String::new(), behaviours: Vec::new(), bounds: None }
    }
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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Edge {
    pub key: Key,
    /// Positions of nodes.
    pub from: usize,
    pub to: usize,
    pub label: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_internal: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Line {
    pub key: Key,
    pub label: String,
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_in_branch: bool,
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
    /// The ending, with the parts that it speaks of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ending_sentences: Vec<Sentence>,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Step {
    pub lines: Vec<String>,
    /// The lines, with the parts that they speak of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<Sentence>,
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

    /// Leaves out all other scenarios, and the findings that they end in.
    pub fn keep_scenario(&mut self, position: usize) {
        self.scenarios = vec![self.scenarios.swap_remove(position)];
        self.findings.retain(|finding| finding.scenario.is_none_or(|own| own == position));
        for finding in &mut self.findings {
            (finding.scenario, finding.counterpart) = (finding.scenario.map(|_| 0), None);
        }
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
        self.findings
            .iter()
            .flat_map(|finding| [finding.scenario, finding.counterpart])
            .flatten()
            .all(|at| at < self.scenarios.len())
            && self.graphs.iter().all(is_graph)
            && steps.flat_map(|step| &step.rows).chain(&self.drawing).all(is_row)
    }
}
