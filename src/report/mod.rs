//! Results in the model's own terms. The types with `Serialize` are the JSON format. Nothing here runs a checker.

mod inspect;
mod narrate;
mod suggest;
mod text;
mod usecases;

pub use inspect::{Inspection, View};
pub use suggest::suggest_settings;
pub use text::outcomes_text;

use serde::Serialize;

use crate::checker::{Judgement, Verdict};
use crate::diagnostic::Source;
use crate::ir::Valid;
use crate::ir::interpret::Interpreter;
use crate::model::Content;

/// What one checker says of one property.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The property's name, or its text if it has none.
    pub property: String,
    /// The formula, or what a standard check means.
    pub meaning: String,
    /// Whether it holds.
    pub verdict: Verdict,
    /// The checker that was asked last.
    pub checker: &'static str,
    /// Why the verdict is unknown, or why there is no trace for a violation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// How many states the checker stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<u64>,
    /// A counterexample, or the witness of a property that asks for some run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// For `all-reachable`: the states and transitions that no run reaches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreachable: Vec<Passage>,
}

/// A run of the model.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The first is the start. Time that passes between two steps is one step.
    pub steps: Vec<Passage>,
    /// The steps from this position on repeat forever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loop_start: Option<usize>,
    /// The state at the end: what each object waits for in a deadlock, or the values that a property reads.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ending: Vec<Passage>,
}

/// Some sentences about the model, and the elements that they speak of.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The sentences, with semicolons between them.
    pub text: String,
    /// The elements.
    pub sources: Vec<Source>,
    #[serde(skip)]
    lines: Vec<Line>,
}

#[derive(Debug, Clone)]
struct Line {
    text: String,
    source: Option<Source>,
    /// Whether it says more about the line before.
    is_detail: bool,
}

impl Line {
    fn main(text: String, source: Option<&Source>) -> Self {
        Self { text, source: source.cloned(), is_detail: false }
    }

    fn detail(text: String, source: Option<&Source>) -> Self {
        Self { is_detail: true, ..Self::main(text, source) }
    }
}

impl From<Vec<Line>> for Passage {
    fn from(lines: Vec<Line>) -> Self {
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("; ");
        Self {
            text: text.replace(":;", ":"),
            sources: lines.iter().filter_map(|line| line.source.clone()).collect(),
            lines,
        }
    }
}

pub fn outcomes(content: &Content, network: &Valid, judgements: Vec<Judgement>) -> Vec<Outcome> {
    let interpreter = Interpreter::new(network);
    let outcome = |judgement: Judgement| {
        let trace = judgement.run.map(|(goal, run)| narrate::trace(&interpreter, goal, &run));
        let unreachable: Vec<Passage> = judgement
            .unreached
            .iter()
            .map(|element| vec![Line::main(element.text.clone(), Some(&element.source))].into())
            .collect();
        let unexplained =
            (judgement.verdict == Verdict::Violated && trace.is_none()).then(|| match unreachable.len() {
                0 if judgement.property.goals.iter().all(|goal| goal.wanted()) => "no run is like that".into(),
                0 => "no single run can show this".into(),
                _ => format!(
                    "no run reaches: {}",
                    unreachable.iter().map(|element| element.text.as_str()).collect::<Vec<_>>().join("; ")
                ),
            });
        Outcome {
            property: judgement.property.name.clone(),
            meaning: judgement.property.text.clone(),
            verdict: judgement.verdict,
            checker: judgement.checker.name(),
            reason: judgement.reason.or(unexplained),
            states: judgement.states,
            trace,
            unreachable,
        }
    };
    let mut outcomes: Vec<Outcome> = judgements.into_iter().map(outcome).collect();
    if let Content::UseCases(specification) = content {
        outcomes.iter_mut().for_each(|outcome| usecases::explain(specification, outcome));
    }
    outcomes
}
