//! Results in the model's own terms. The types with `Serialize` are the JSON format. Nothing here runs a checker.
//!
//! A checker's judgement names moves and ids. `playback` plays the moves again and gathers what they do as data, `events`
//! makes that stand alone for the library, and `narrate` and `ending` find the words. Each kind of model then adds what it
//! knows of causes. The result is an [`Outcome`], which `text` and `ci` only lay out.

mod advice;
mod assumptions;
mod chart;
mod ci;
mod ending;
mod events;
mod facts;
mod frontier;
mod inspect;
mod narrate;
pub mod playback;
mod races;
mod sarif;
mod screen;
mod sequence;
mod suggest;
mod text;
mod usecases;
pub mod waiting;

pub use advice::Advice;
pub use assumptions::assumptions_text;
pub use chart::{Matches, outcome as chart_outcome};
pub use ci::{Checked, junit};
pub use events::{Element, Event, Message};
pub use inspect::{Inspection, View};
pub use narrate::trace;
pub use races::{Race, RaceCause, Races};
pub use sarif::sarif;
pub use screen::review_text;
pub use sequence::marks;
pub use suggest::suggest_settings;
pub use text::{passage as write_passage, place, steps as write_steps};

use itertools::Itertools;
use serde::Serialize;

use crate::checker::{Judgement, Verdict};
use crate::diagnostic::Source;
use crate::engine::{Interpreter, Move};
use crate::ir::Valid;
use crate::model::{Content, ElementId};

/// What one checker says of one property.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The property's name, or its text if it has none.
    pub property: String,
    /// The formula, or what a standard check means.
    pub meaning: String,
    /// For an English sentence: the formula behind it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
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
    /// For `deadlock-free`: a run to each other deadlock, in which some object is stuck at a place of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_traces: Vec<Trace>,
    /// For `all-reachable`: the states and transitions that no run reaches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreachable: Vec<Passage>,
    /// For state machines: why those are not reached. Each cause stands for all that lies behind it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub causes: Vec<Passage>,
    /// For a check of a chart: the events or nodes that violate it. For one of advice: each fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Passage>,
}

impl Outcome {
    /// The elements that it tells of as unreached, or as where a run ends.
    pub(crate) fn elements_told(&self) -> impl Iterator<Item = ElementId> {
        let endings = self.trace.iter().chain(&self.other_traces).flat_map(|trace| &trace.ending);
        endings.chain(&self.unreachable).flat_map(|passage| &passage.lines).filter_map(|line| line.origin)
    }

    pub(crate) fn new(property: &str, meaning: &str, verdict: Verdict, checker: &'static str) -> Self {
        let (formula, reason, states, trace, other_traces, unreachable, causes, findings) = Default::default();
        Self {
            property: property.into(),
            meaning: meaning.into(),
            formula,
            verdict,
            checker,
            reason,
            states,
            trace,
            other_traces,
            unreachable,
            causes,
            findings,
        }
    }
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
    /// Whether it ends in a deadlock in which nothing is awaited, as no transition leads on.
    #[serde(skip)]
    pub(crate) is_dead_end: bool,
    /// For a deadlock that rests only on guards in prose: the state that has them.
    #[serde(skip)]
    pub(crate) stuck_on_prose: Option<String>,
    /// For each step.
    #[serde(skip)]
    pub(crate) moves: Vec<Vec<Move>>,
}

/// Some sentences about the model, and the elements that they speak of.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The sentences, with semicolons between them.
    pub text: String,
    /// The elements.
    pub sources: Vec<Source>,
    /// For a step of a run that misses a deadline: the time after it, in seconds or else in the model's own unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// For a step of a trace: what happens in it, in order.
    #[serde(skip)]
    pub events: Vec<Event>,
    #[serde(skip)]
    pub(crate) lines: Vec<Line>,
    /// For a step: whether a deadline begins to run in it.
    #[serde(skip)]
    pub(crate) begins_deadline: bool,
    /// In the ending of a deadlock: whether it tells of a state that is stuck as no transition leaves it.
    #[serde(skip)]
    is_dead_end: bool,
}

/// A sentence of a [`Passage`].
#[derive(Debug, Clone)]
pub struct Line {
    pub text: String,
    pub source: Option<Source>,
    /// Whether it says more about the line before.
    pub is_detail: bool,
    /// The element that it tells of.
    pub origin: Option<ElementId>,
    /// Of the objects that share that element, the one that is meant.
    pub object: Option<String>,
}

impl Line {
    fn placed(&self) -> String {
        format!(
            "{}{}",
            self.text,
            self.source.as_ref().map(|source| format!("  ({})", place(source))).unwrap_or_default()
        )
    }

    pub fn main(text: String, source: Option<&Source>) -> Self {
        Self { text, source: source.cloned(), is_detail: false, origin: None, object: None }
    }

    pub fn detail(text: String, source: Option<&Source>) -> Self {
        Self { is_detail: true, ..Self::main(text, source) }
    }

    pub fn indented(self) -> Self {
        Self { is_detail: true, ..self }
    }

    pub fn about(self, origin: Option<ElementId>) -> Self {
        Self { origin, ..self }
    }
}

impl Passage {
    /// Each with its place.
    pub(crate) fn sentences(&self) -> Vec<String> {
        self.lines.iter().map(Line::placed).collect()
    }
}

impl From<Vec<Line>> for Passage {
    fn from(lines: Vec<Line>) -> Self {
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("; ");
        Self {
            text: text.replace(":;", ":"),
            sources: lines.iter().filter_map(|line| line.source.clone()).collect(),
            time: None,
            events: Vec::new(),
            lines,
            begins_deadline: false,
            is_dead_end: false,
        }
    }
}

pub fn outcomes(content: &Content, network: &Valid, judgements: Vec<Judgement>) -> Vec<Outcome> {
    let interpreter = Interpreter::new(network);
    let explained = |judgement: Judgement| {
        let kind = &judgement.property.kind;
        let mut outcome = outcome(&interpreter, &judgement);
        match content {
            Content::Chart(model) | Content::Sequence(model) => sequence::explain(model, &mut outcome),
            Content::UseCases(specification) => usecases::explain(specification, kind, &mut outcome),
            Content::Machines(system) => outcome.causes = frontier::causes(system, network, &judgement),
        }
        outcome
    };
    judgements.into_iter().map(explained).collect()
}

fn outcome(interpreter: &Interpreter, judgement: &Judgement) -> Outcome {
    let property = judgement.property;
    let (mut trace, mut other_traces) = (None, Vec::new());
    let faults = advice::faults(interpreter, judgement);
    if let Some(shortest) = faults.iter().filter_map(|fault| fault.trace.as_ref()).min_by_key(|it| it.steps.len()) {
        trace = Some(shortest.clone());
    } else if let Some((goal, run)) = &judgement.run {
        trace = Some(narrate::trace(interpreter, Some(goal), run));
        other_traces.extend(judgement.other_runs.iter().map(|run| narrate::trace(interpreter, Some(goal), run)));
    }
    let unreachable = judgement.unreached.iter().map(|item| {
        Passage::from(vec![Line { origin: item.origin, ..Line::main(item.text.clone(), Some(&item.source)) }])
    });
    let unreachable: Vec<Passage> = unreachable.collect();
    let why_no_trace = (judgement.verdict == Verdict::Violated && trace.is_none()).then(|| match unreachable.len() {
        0 if !faults.is_empty() => faults.iter().map(|fault| &fault.passage.text).join("; "),
        0 if property.goals.iter().all(|goal| goal.wanted()) => "no run is like that".into(),
        0 if judgement.checker == crate::Checker::Uppaal => "UPPAAL gave no run that could be read".into(),
        0 if !property.goals.iter().any(|goal| goal.is_temporal() || goal.wanted()) => {
            "the run that shows this is too long to tell".into()
        }
        0 => "no single run can show this".into(),
        _ => format!("no run reaches: {}", unreachable.iter().map(|element| &element.text).join("; ")),
    });
    Outcome {
        formula: property.formula.clone(),
        reason: judgement.reason.as_ref().map(ToString::to_string).or(why_no_trace),
        states: judgement.states,
        trace,
        other_traces,
        unreachable,
        findings: faults.into_iter().map(|fault| fault.passage).collect(),
        ..Outcome::new(&property.name, &property.text, judgement.verdict, judgement.checker.name())
    }
}
