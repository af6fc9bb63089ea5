//! Turns traces into scenarios, by watching the interpreter take them again.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stage::{OUTSIDE, ShownStep, Stage};
use super::statistics::{RecordedRun, Statistics};
use super::{FORMAT, Key, Row, Scenario, ScenarioFile, Step, VerdictLine};
use crate::diagnostic::Warning;
use crate::engine::{Effect, Interpreter};
use crate::ir::{Note, NoteKind, Role, Valid};
use crate::lower::Summary;
use crate::model::Content;
use crate::model::interaction::MessageKind;
use crate::report::{self, Outcome, Trace};

pub struct Recorder<'a> {
    interpreter: Interpreter<'a>,
    stage: Stage<'a>,
}

/// What is being gathered of one trace.
#[derive(Default)]
struct Take<'a> {
    step: Step,
    statistics: Statistics,
    /// The object whose transition was passed last.
    subject: &'a str,
    passed: Vec<&'a Note>,
    under_way: FxHashSet<&'a crate::Source>,
    /// For each use case, the step that it was last at.
    last_steps: FxHashMap<usize, Key>,
    values: IndexMap<String, String>,
}

impl<'a> Recorder<'a> {
    pub fn new(content: &'a Content, summary: &'a Summary, network: &'a Valid) -> Self {
        Self { interpreter: Interpreter::new(network), stage: Stage::new(content, summary) }
    }

    pub fn record(&mut self, title: String, trace: Trace) -> RecordedRun {
        let (network, mut take) = (self.interpreter.network, Take::default());
        let (mut state, mut steps, mut shown, mut resting) =
            (self.interpreter.initial(), Vec::new(), IndexMap::new(), FxHashMap::default());
        let data = network.vars.iter().filter(|(_, var)| var.role == Role::Data);
        take.values.extend(data.map(|(id, var)| (var.qualified_name(), network.value_text(id, var.initial))));
        for (passage, moves) in trace.steps.iter().zip(&trace.moves) {
            let before = state.clone();
            for taken in moves {
                let Self { interpreter, stage } = self;
                state = interpreter
                    .apply(taken, &state, &mut |event| take.observe(interpreter, stage, event))
                    .unwrap_or(state);
            }
            let has_failed = self.interpreter.has_failed(&state);
            let now = if has_failed { &before } else { &state };
            for note in take.passed.drain(..) {
                let effects = self
                    .stage
                    .effects
                    .get(&note.source)
                    .into_iter()
                    .flatten()
                    .filter(|effect| effect.subject.as_ref().is_none_or(|subject| *subject == note.subject));
                take.step.fired.extend(
                    effects
                        .filter(|effect| {
                            [&before, now].iter().any(|state| self.interpreter.holds(&effect.within, state))
                        })
                        .map(|effect| effect.key),
                );
            }
            let active =
                self.stage.states.iter().filter(|state| self.interpreter.holds(&state.is_active, now)).collect_vec();
            take.step.active.extend(active.iter().map(|state| state.key));
            for (object, names) in &active.iter().filter_map(|state| state.name).chunk_by(|(object, _)| *object) {
                let label = names.map(|(_, name)| name).join(", ");
                if resting.insert(object, label.clone()).as_ref() != Some(&label) {
                    take.step
                        .rows
                        .extend(self.stage.participants.get_index_of(object).map(|on| Row::State { on, label }));
                }
            }
            for (id, buffer) in network.buffers.iter() {
                take.values.insert(
                    format!("{} {}", buffer.owner, buffer.name),
                    format!("[{}]", report::queued(&self.interpreter, id, now)),
                );
            }
            let changed = take
                .values
                .iter()
                .filter(|(name, value)| shown.insert((*name).clone(), (*value).clone()).as_ref() != Some(value));
            take.step.values = changed.map(|(name, value)| (name.clone(), value.clone())).collect();
            steps.push(Step { lines: passage.sentences(), ..std::mem::take(&mut take.step) });
            if steps.len() == 1 {
                take.statistics = Statistics::default();
            }
        }
        let statistics = Statistics { steps: steps.len().saturating_sub(1), ..take.statistics };
        let scenario = Scenario {
            title,
            steps,
            loop_start: trace.loop_start,
            ending: trace.ending.iter().flat_map(|fact| fact.sentences()).collect(),
        };
        RecordedRun { trace, statistics, scenario }
    }

    pub fn scenario_file(
        self,
        verdicts: Vec<VerdictLine>,
        warnings: &[Warning],
        scenarios: Vec<Scenario>,
    ) -> ScenarioFile {
        let Stage { mut graphs, drawing, participants, .. } = self.stage;
        // Of hundreds of use cases, a scenario passes a few.
        let seen: FxHashSet<Key> = scenarios
            .iter()
            .flat_map(|scenario| &scenario.steps)
            .flat_map(|step| step.active.iter().copied())
            .collect();
        graphs.retain(|graph| graph.lines.is_empty() || graph.lines.iter().any(|line| seen.contains(&line.key)));
        let assumptions =
            warnings.iter().map(|warning| format!("{}: {}", report::place(&warning.source), warning.message)).collect();
        let (name, participants) = (self.interpreter.network.name.clone(), participants.into_iter().collect());
        ScenarioFile { format: FORMAT, name, verdicts, assumptions, participants, graphs, drawing, scenarios }
    }
}

impl<'a> Take<'a> {
    fn arrow(&mut self, stage: &mut Stage, ends: [&str; 2], label: String, dashed: bool) {
        let [from, to] = ends.map(|name| stage.participant(name));
        self.step.rows.push(Row::Arrow { key: None, from, to, label, dashed });
    }

    fn observe(&mut self, interpreter: &Interpreter<'a>, stage: &mut Stage<'a>, event: Effect) {
        let network = interpreter.network;
        match event {
            Effect::Note(note) => self.note(stage, &network.notes[note]),
            Effect::Assigned(var, value) | Effect::Picked(var, value) if network.vars[var].role == Role::Data => {
                self.values.insert(network.vars[var].qualified_name(), network.value_text(var, value));
            }
            Effect::Put(buffer, record) => {
                let receiver = &network.buffers[buffer].owner;
                let sender = if self.subject.is_empty() { receiver } else { self.subject };
                self.statistics.add(sender, |counts| &mut counts.sends);
                self.arrow(stage, [sender, receiver], report::event_text(network, buffer, record), false);
            }
            Effect::Took(buffer, _) => {
                self.statistics.add(&network.buffers[buffer].owner, |counts| &mut counts.receives)
            }
            _ => {}
        }
    }

    fn note(&mut self, stage: &mut Stage<'a>, note: &'a Note) {
        let is_point = matches!(note.kind, NoteKind::Passes(_));
        self.passed.extend((is_point || note.kind == NoteKind::Departure).then_some(note));
        if let Some(&(model, message)) = stage.messages.get(&note.source).filter(|_| note.kind != NoteKind::Remark) {
            let ends = [message.from, message.to].map(|end| model.name_of(end));
            if if is_point { !self.under_way.remove(&note.source) } else { self.under_way.insert(&note.source) } {
                self.statistics.add(ends[0], |counts| &mut counts.sends);
                self.arrow(stage, ends, message.label.clone(), message.kind == MessageKind::Return);
            }
            is_point.then(|| self.statistics.add(ends[1], |counts| &mut counts.receives));
        } else if let Some(ShownStep { key, ways_in, model, step }) = stage.steps.get(&note.source).filter(|_| is_point)
        {
            let (last, use_case) =
                (self.last_steps.insert(step.use_case.index(), *key), model.use_cases[step.use_case].id.clone());
            self.step.active.push(*key);
            self.step.fired.extend(
                ways_in.iter().find(|(from, _)| Some(*from) == last).or(ways_in.first()).map(|(_, edge)| *edge),
            );
            self.statistics.add(&use_case, |counts| &mut counts.transitions);
            let label = step.label.clone();
            self.step.rows.push(Row::State { on: stage.participant(&use_case), label });
        } else if note.kind == NoteKind::Input {
            self.statistics.add(&note.subject, |counts| &mut counts.receives);
            self.arrow(stage, [OUTSIDE, &note.subject], note.text.clone(), false);
        } else if is_point && stage.drawing.is_empty() {
            self.subject = &note.subject;
            self.statistics.add(&note.subject, |counts| &mut counts.transitions);
        }
    }
}

impl VerdictLine {
    pub fn of(outcome: &Outcome) -> Self {
        let listed = outcome.unreachable.iter().chain(&outcome.findings).flat_map(|one| one.sentences()).collect_vec();
        Self {
            property: outcome.property.clone(),
            meaning: outcome.formula.as_ref().unwrap_or(&outcome.meaning).clone(),
            verdict: outcome.verdict.to_string(),
            checker: outcome.checker.into(),
            details: if listed.is_empty() { Vec::from_iter(outcome.reason.clone()) } else { listed },
        }
    }
}
