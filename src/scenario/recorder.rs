//! Turns traces into scenarios: for each step, the states that hold, what fired, the arrows and the changed values.
//!
//! It plays a trace's moves again, and matches on their typed events. [`Diagrams`] says which drawn part each event touches.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::diagrams::Diagrams;
use super::statistics::{RecordedRun, Statistics};
use super::{FORMAT, Finding, Key, Row, Scenario, ScenarioFile, Sentence, Step, VerdictLine};
use crate::arena::Id;
use crate::compile::Summary;
use crate::diagnostic::Warning;
use crate::engine::Interpreter;
use crate::ir::{Element, Event, Network, OUTSIDE, Object, Role, Transfer, Valid};
use crate::model::interaction::MessageKind;
use crate::model::{Content, ElementId};
use crate::report::playback::{Occurrence, Playback, queued};
use crate::report::{self, Outcome, Trace};
use crate::{Advice, Checker};

/// Of more use cases than this, only those that a scenario or a finding touches are kept.
const MAX_USE_CASES: usize = 50;

pub struct Recorder<'a> {
    pub(super) content: &'a Content,
    pub(super) summary: &'a Summary,
    pub(super) interpreter: Interpreter<'a>,
    pub(super) diagrams: Diagrams<'a>,
    pub(super) findings: Vec<Finding>,
    pub(super) unreached: Vec<Sentence>,
}

/// What is being gathered of one trace.
struct Recording<'a, 'b> {
    content: &'a Content,
    network: &'a Network,
    diagrams: &'b mut Diagrams<'a>,
    step: Step,
    statistics: Statistics,
    /// For each use case, the step that it was last at.
    last_steps: FxHashMap<Id<Object>, Key>,
    /// For each object, the innermost states that it was last shown in.
    shown_states: FxHashMap<&'a str, String>,
    shown_values: IndexMap<String, String>,
}

impl<'a> Recorder<'a> {
    pub fn new(content: &'a Content, summary: &'a Summary, network: &'a Valid) -> Self {
        Self::beside(Diagrams::default(), content, summary, network)
    }

    /// For a model that is shown beside what is drawn already.
    pub(super) fn beside(
        mut diagrams: Diagrams<'a>,
        content: &'a Content,
        summary: &'a Summary,
        network: &'a Valid,
    ) -> Self {
        diagrams.add_model(content, summary, network);
        let interpreter = Interpreter::new(network);
        Self { content, summary, interpreter, diagrams, findings: Vec::new(), unreached: Vec::new() }
    }

    pub fn record(&mut self, title: String, trace: Trace) -> RecordedRun {
        let mut playback = Playback::new(&self.interpreter);
        let mut recording = Recording {
            content: self.content,
            network: self.interpreter.network,
            diagrams: &mut self.diagrams,
            step: Step::default(),
            statistics: Statistics::default(),
            last_steps: FxHashMap::default(),
            shown_states: FxHashMap::default(),
            shown_values: IndexMap::new(),
        };
        let mut steps = Vec::new();
        for (passage, moves) in trace.steps.iter().zip(&trace.moves) {
            let before = playback.state.clone();
            for played in moves.iter().filter_map(|taken| playback.play(taken)) {
                played.occurrences.iter().for_each(|occurrence| recording.add(occurrence));
            }
            // A failed state holds nothing to show.
            let now = if self.interpreter.has_failed(&playback.state) { &before } else { &playback.state };
            recording.add_states(&self.interpreter, now);
            recording.add_values(&playback, now);
            let sentences = recording.diagrams.places.sentences(passage, Some(&recording.step));
            let played = sentences.iter().filter_map(|sentence| sentence.key);
            recording.step.fired.extend(played.filter(|key| *key <= recording.diagrams.last_scenario_key));
            steps.push(Step { lines: passage.sentences(), sentences, ..std::mem::take(&mut recording.step) });
            if steps.len() == 1 {
                recording.statistics = Statistics::default();
            }
        }
        let statistics = Statistics { steps: steps.len().saturating_sub(1), ..recording.statistics };
        let ending = trace.ending.iter().flat_map(|fact| fact.sentences()).collect();
        let ending_sentences =
            trace.ending.iter().flat_map(|fact| self.diagrams.places.sentences(fact, steps.last())).collect();
        let scenario = Scenario { title, steps, loop_start: trace.loop_start, ending, ending_sentences };
        RecordedRun { trace, statistics, scenario }
    }

    pub fn scenario_file(
        self,
        verdicts: Vec<VerdictLine>,
        warnings: &[Warning],
        scenarios: Vec<Scenario>,
    ) -> ScenarioFile {
        let Self { diagrams: Diagrams { mut graphs, drawing, participants, .. }, findings, unreached, .. } = self;
        if graphs.len() > MAX_USE_CASES {
            let steps = scenarios.iter().flat_map(|scenario| &scenario.steps);
            let mut touched: FxHashSet<Key> = steps.flat_map(|step| step.active.iter().copied()).collect();
            for finding in &findings {
                touched.extend(finding.sentences.iter().filter_map(|sentence| sentence.key));
                touched.extend(finding.marks.iter().map(|mark| mark.key));
            }
            graphs.retain(|graph| graph.lines.is_empty() || graph.lines.iter().any(|line| touched.contains(&line.key)));
        }
        ScenarioFile {
            verdicts,
            participants: participants.into_iter().collect(),
            graphs,
            drawing,
            scenarios,
            findings,
            unreached,
            ..ScenarioFile::new(&self.interpreter.network.name, warnings)
        }
    }
}

impl ScenarioFile {
    pub(super) fn new(name: &str, warnings: &[Warning]) -> Self {
        let told = |warning: &Warning| format!("{}: {}", report::place(&warning.source), warning.message);
        Self { format: FORMAT, name: name.into(), assumptions: warnings.iter().map(told).collect(), ..Self::default() }
    }
}

impl Recording<'_, '_> {
    fn add(&mut self, Occurrence { note, call, .. }: &Occurrence) {
        let network = self.network;
        let label = call.as_ref().map(|call| call.text(network));
        match network.notes[*note].event {
            Event::Input { to, message, .. } => {
                self.statistics.add(network.object_name(to), |counts| &mut counts.receives);
                self.add_arrow([OUTSIDE, network.object_name(to)], network.elements[message].name.clone(), false);
            }
            Event::Send(transfer) => self.add_send(transfer, label),
            Event::Receipt(transfer) => self.add_receipt(transfer),
            Event::Handshake(transfer) => {
                self.add_send(transfer, label);
                self.add_receipt(transfer);
            }
            Event::Drop { by } => self.statistics.add(network.object_name(by), |counts| &mut counts.receives),
            Event::Fired { by, element, .. } => self.add_firing(by, element),
            _ => {}
        }
        let origin = network.notes[*note].event.element().and_then(|element| network.elements[element].origin);
        self.step.fired.extend(origin.and_then(|origin| self.diagrams.by_origin.get(&origin)));
    }

    fn add_arrow(&mut self, ends: [&str; 2], label: String, dashed: bool) {
        let [from, to] = ends.map(|name| self.diagrams.participant(name));
        self.step.rows.push(Row::Arrow { key: None, from, to, label, dashed });
    }

    fn add_send(&mut self, Transfer { from, to, message }: Transfer, label: Option<String>) {
        let (network, element) = (self.network, &self.network.elements[message]);
        let is_return = match (self.content.interaction(), element.origin) {
            (Some(model), Some(ElementId::Message(id))) => model.messages[id].kind == MessageKind::Return,
            _ => false,
        };
        self.statistics.add(network.object_name(from), |counts| &mut counts.sends);
        let ends = [from, to].map(|end| network.object_name(end));
        self.add_arrow(ends, label.unwrap_or_else(|| element.name.clone()), is_return);
    }

    fn add_receipt(&mut self, transfer: Transfer) {
        self.statistics.add(self.network.object_name(transfer.to), |counts| &mut counts.receives);
    }

    fn add_firing(&mut self, by: Id<Object>, element: Id<Element>) {
        let object = self.network.object_name(by);
        self.statistics.add(object, |counts| &mut counts.transitions);
        self.step.fired.extend(self.diagrams.transitions.get(&element));
        let Some(ElementId::Step(step)) = self.network.elements[element].origin else { return };
        let on = self.diagrams.participant(object);
        let Some(shown) = self.diagrams.steps.get(&step) else { return };
        let last = self.last_steps.insert(by, shown.key);
        let edge = shown.incoming.iter().find(|(from, _)| Some(*from) == last).or(shown.incoming.first());
        self.step.active.push(shown.key);
        self.step.fired.extend(edge.map(|(_, edge)| *edge));
        self.step.rows.push(Row::State { on, label: shown.label.clone() });
    }

    fn add_states(&mut self, interpreter: &Interpreter, state: &[i32]) {
        let active =
            self.diagrams.states.iter().filter(|shown| interpreter.holds(&shown.is_active, state)).collect_vec();
        self.step.active.extend(active.iter().map(|shown| shown.key));
        for (object, names) in &active.iter().filter_map(|shown| shown.name).chunk_by(|(object, _)| *object) {
            let label = names.map(|(_, name)| name).join(", ");
            if self.shown_states.insert(object, label.clone()).as_ref() != Some(&label) {
                self.step
                    .rows
                    .extend(self.diagrams.participants.get_index_of(object).map(|on| Row::State { on, label }));
            }
        }
    }

    fn add_values(&mut self, playback: &Playback, state: &[i32]) {
        let network = self.network;
        let data = network.vars.iter().filter(|(_, var)| var.role == Role::Data);
        let data = data.map(|(id, _)| (network.qualified_name(id), network.value_text(id, playback.values[id])));
        let queues = network.buffers.iter().map(|(id, buffer)| {
            let name = format!("{} {}", network.object_name(buffer.owner), buffer.name);
            (name, format!("[{}]", queued(playback.interpreter, id, state)))
        });
        for (name, value) in data.chain(queues) {
            if self.shown_values.insert(name.clone(), value.clone()).as_ref() != Some(&value) {
                self.step.values.push((name, value));
            }
        }
    }
}

impl VerdictLine {
    pub fn of_advice(advice: &Advice) -> Self {
        Self {
            property: advice.check.into(),
            meaning: crate::advice::kind(advice.check).map_or("", |kind| kind.meaning).into(),
            verdict: if advice.is_denied { "violated" } else { "advice" }.into(),
            checker: Checker::Builtin.name().into(),
            details: advice.passage.sentences(),
        }
    }

    pub fn of(outcome: &Outcome) -> Self {
        let listed = outcome
            .causes
            .iter()
            .chain(&outcome.unreachable)
            .chain(&outcome.findings)
            .flat_map(|one| one.sentences())
            .collect_vec();
        Self {
            property: outcome.property.clone(),
            meaning: outcome.formula.as_ref().unwrap_or(&outcome.meaning).clone(),
            verdict: outcome.verdict.to_string(),
            checker: outcome.checker.into(),
            details: if listed.is_empty() { Vec::from_iter(outcome.reason.clone()) } else { listed },
        }
    }
}
