//! Plays a run on the interpreter, and gathers what each move does as data. Reports and scenarios are made from that.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::arena::{Id, Table};
use crate::engine::{Effect, Interpreter, Move, State};
use crate::ir::{Buffer, Element, Event, Network, Note, Role, StepKind, Var};

/// A value, with the variable whose type it has.
pub type Argument = (Id<Var>, i32);

/// A message with its arguments.
#[derive(Clone)]
pub struct Call {
    pub message: Id<Element>,
    pub arguments: Vec<Argument>,
}

/// An event as it happened.
pub struct Occurrence {
    pub note: Id<Note>,
    /// For an input, and for a message that enters or leaves a queue.
    pub call: Option<Call>,
    /// For a pick, the value.
    pub picked: Option<i32>,
}

pub enum Failure {
    Overflow(Id<Buffer>, Option<Call>),
    /// The note says why.
    Noted(Id<Note>),
}

pub struct PlayedMove {
    pub kind: StepKind,
    /// Whether some timer was running before it.
    pub had_timers: bool,
    pub occurrences: Vec<Occurrence>,
    /// The model's variables that it changed, each with its value before.
    pub changes: Vec<Argument>,
    pub failure: Option<Failure>,
}

pub struct Playback<'a> {
    pub interpreter: &'a Interpreter<'a>,
    pub state: State,
    /// What the model's variables hold. The state may have forgotten it.
    pub values: Table<Var, i32>,
    /// The variables, locals too, that hold a value which the model left open.
    pub picked: IndexMap<Id<Var>, i32>,
    /// Whether a send has met a full queue.
    pub has_overflowed: bool,
}

impl Call {
    fn from_record(network: &Network, buffer: Id<Buffer>, record: &[i32]) -> Option<Self> {
        let (buffer, marker) = (&network.buffers[buffer], *record.first()? as usize);
        let arguments = buffer.arguments.get(marker)?.iter().map(|field| (buffer.fields[*field], record[*field]));
        Some(Self { message: (*buffer.messages.get(marker)?)?, arguments: arguments.collect() })
    }

    pub fn argument_texts(&self, network: &Network) -> Vec<String> {
        self.arguments.iter().map(|(var, value)| network.value_text(*var, *value)).collect()
    }

    /// `name`, or `name(1, true)`.
    pub fn text(&self, network: &Network) -> String {
        let name = &network.elements[self.message].name;
        if self.arguments.is_empty() {
            name.clone()
        } else {
            format!("{name}({})", self.argument_texts(network).join(", "))
        }
    }
}

/// The messages in a buffer, oldest first.
pub fn queued(interpreter: &Interpreter, id: Id<Buffer>, state: &[i32]) -> String {
    let (network, buffer) = (interpreter.network, &interpreter.network.buffers[id]);
    let record = |slot: usize| buffer.fields.iter().map(|field| state[interpreter.offset(*field) + slot]).collect_vec();
    let slots = 0..state[interpreter.offset(buffer.length)] as usize;
    slots.filter_map(|slot| Call::from_record(network, id, &record(slot))).map(|call| call.text(network)).join(", ")
}

impl<'a> Playback<'a> {
    pub fn new(interpreter: &'a Interpreter<'a>) -> Self {
        Self {
            interpreter,
            state: interpreter.initial(),
            values: interpreter.network.vars.map(|var| var.initial),
            picked: IndexMap::new(),
            has_overflowed: false,
        }
    }

    /// Nothing if the move is not possible.
    pub fn play(&mut self, taken: &Move) -> Option<PlayedMove> {
        let (interpreter, network) = (self.interpreter, self.interpreter.network);
        let mut played = PlayedMove {
            kind: network.steps[taken.step].kind,
            had_timers: network.timers().any(|timer| self.state[interpreter.offset(timer)] > 0),
            occurrences: Vec::new(),
            changes: Vec::new(),
            failure: None,
        };
        let mut before = IndexMap::new();
        self.state = interpreter.apply(taken, &self.state, &mut |effect| {
            if let Effect::Assigned(var, value) | Effect::Picked(var, value) = effect
                && network.vars[var].role == Role::Data
            {
                before.entry(var).or_insert(self.values[var]);
                self.values[var] = value;
            }
            match effect {
                Effect::Picked(var, value) => _ = self.picked.insert(var, value),
                Effect::Assigned(var, _) => _ = self.picked.shift_remove(&var),
                _ => {}
            }
            played.observe(network, effect);
        })?;
        self.has_overflowed |= matches!(played.failure, Some(Failure::Overflow(..)));
        played.changes = before.into_iter().filter(|(var, before)| self.values[*var] != *before).collect();
        Some(played)
    }

    /// `Object.variable = value`.
    pub fn holding(&self, var: Id<Var>) -> String {
        let network = self.interpreter.network;
        format!("{} = {}", network.qualified_name(var), network.value_text(var, self.values[var]))
    }
}

impl PlayedMove {
    fn observe(&mut self, network: &Network, effect: Effect) {
        match effect {
            Effect::Note(note) => {
                let call = match network.notes[note].event {
                    Event::Input { message, .. } => Some(Call { message, arguments: Vec::new() }),
                    _ => None,
                };
                self.occurrences.push(Occurrence { note, call, picked: None });
            }
            Effect::Picked(var, value) => {
                let Some(Occurrence { note, call, picked }) = self.occurrences.last_mut() else { return };
                match (&network.notes[*note].event, call) {
                    (Event::Input { parameters, .. }, Some(call)) if parameters.contains(&var) => {
                        call.arguments.push((var, value));
                    }
                    (Event::Pick { variable, .. }, _) if *variable == var => *picked = Some(value),
                    _ => {}
                }
            }
            Effect::Put(buffer, record, note) | Effect::Took(buffer, record, note) => {
                // A drop has been noted already, for the sake of its comment.
                self.occurrences.pop_if(|last| last.note == note && last.call.is_none());
                self.occurrences.push(Occurrence {
                    note,
                    call: Call::from_record(network, buffer, record),
                    picked: None,
                });
            }
            Effect::Overflowed(buffer, record) => {
                self.failure = Some(Failure::Overflow(buffer, Call::from_record(network, buffer, record)));
            }
            Effect::Failed(note) => self.failure = Some(Failure::Noted(note)),
            Effect::Assigned(..) => {}
        }
    }
}
