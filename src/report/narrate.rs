//! Tells a run step by step, by watching the interpreter take it.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Line, Passage, Trace};
use crate::arena::{Id, Table};
use crate::engine::{Effect, Interpreter, Run, State};
use crate::ir::{Buffer, Footprint, Goal, Network, NoteKind, Rest, Role, StepKind, Var};
use crate::model::interaction::End;

pub fn trace(interpreter: &Interpreter, goal: Option<&Goal>, run: &Run) -> Trace {
    let network = interpreter.network;
    let mut teller = Teller {
        network,
        values: network.vars.map(|var| var.initial),
        lines: Vec::new(),
        cause: None,
        before: IndexMap::new(),
    };
    let mut trace = Trace { steps: Vec::new(), loop_start: None, ending: Vec::new(), moves: Vec::new() };
    let (mut state, mut delays) = (interpreter.initial(), 0);
    for (position, taken) in run.moves.iter().enumerate() {
        if run.loop_start == Some(position) {
            (trace.loop_start, delays) = (Some(trace.steps.len()), 0);
        }
        let kind = network.steps[taken.step].kind;
        let timers_run = network.timers().any(|timer| state[interpreter.offset(timer)] > 0);
        let Some(after) = interpreter.apply(taken, &state, &mut |event| teller.observe(event)) else { break };
        state = after;
        let mut lines = teller.finish_step();
        if kind == StepKind::Delay {
            trace.steps.truncate(trace.steps.len() - usize::from(delays > 0));
            let passed = || format!("time passes: {}", network.time_unit.describe(delays + 1));
            lines = vec![Line::main(if timers_run { passed() } else { "nothing happens".into() }, None)];
        } else if kind == StepKind::Start {
            lines.insert(0, Line::main("the system starts".into(), None));
        }
        delays = if kind == StepKind::Delay { delays + 1 } else { 0 };
        trace.steps.push(lines.into());
        trace.moves.resize(trace.steps.len(), Vec::new());
        trace.moves[trace.steps.len() - 1].push(taken.clone());
    }
    trace.ending = match goal {
        Some(Goal::NoDeadlock(_)) => teller.deadlock(interpreter, &state),
        Some(goal @ Goal::State { .. }) => teller.observed(interpreter, goal, &state),
        _ => Vec::new(),
    };
    trace
}

struct Teller<'a> {
    network: &'a Network,
    /// What the model's variables hold. The state may have forgotten it.
    values: Table<Var, i32>,
    lines: Vec<Line>,
    cause: Option<Cause>,
    /// The variables that this step has written, with their values before.
    before: IndexMap<Id<Var>, i32>,
}

/// The event that a step handles.
struct Cause {
    name: String,
    arguments: Vec<String>,
    is_input: bool,
}

fn call(name: &str, arguments: &[String]) -> String {
    if arguments.is_empty() { name.into() } else { format!("{name}({})", arguments.join(", ")) }
}

fn message(network: &Network, buffer: Id<Buffer>, record: &[i32]) -> (String, Vec<String>) {
    let buffer = &network.buffers[buffer];
    let value = |field: usize| network.value_text(buffer.fields[field], record[field]);
    (value(0), buffer.arguments[record[0] as usize].iter().copied().map(value).collect())
}

pub fn event_text(network: &Network, buffer: Id<Buffer>, record: &[i32]) -> String {
    let (name, arguments) = message(network, buffer, record);
    call(&name, &arguments)
}

/// The events in a buffer, oldest first.
pub fn queued(interpreter: &Interpreter, id: Id<Buffer>, state: &[i32]) -> String {
    let buffer = &interpreter.network.buffers[id];
    let record = |slot: usize| buffer.fields.iter().map(|field| state[interpreter.offset(*field) + slot]).collect_vec();
    (0..state[interpreter.offset(buffer.length)] as usize)
        .map(|slot| event_text(interpreter.network, id, &record(slot)))
        .join(", ")
}

impl Teller<'_> {
    fn sent(&self, buffer: Id<Buffer>, record: &[i32]) -> String {
        format!("{} to {}", event_text(self.network, buffer, record), self.network.buffers[buffer].owner)
    }

    fn observe(&mut self, event: Effect) {
        let network = self.network;
        match event {
            Effect::Note(note) => {
                let note = &network.notes[note];
                match note.kind {
                    NoteKind::Input => {
                        self.cause = Some(Cause { name: note.text.clone(), arguments: Vec::new(), is_input: true })
                    }
                    NoteKind::Passes(_) => self.lines.push(Line {
                        end: Some(End::Receive),
                        ..Line::main(format!("{}: {}", note.subject, note.text), Some(&note.source))
                    }),
                    NoteKind::Remark | NoteKind::Departure => self.lines.push(Line {
                        end: (note.kind == NoteKind::Departure).then_some(End::Send),
                        ..Line::main(format!("{} {}", note.subject, note.text), Some(&note.source))
                    }),
                }
            }
            Effect::Assigned(var, value) | Effect::Picked(var, value) if network.vars[var].role == Role::Data => {
                if let (Effect::Picked(..), Some(cause)) = (event, &mut self.cause) {
                    cause.arguments.push(network.value_text(var, value));
                }
                self.before.entry(var).or_insert(self.values[var]);
                self.values[var] = value;
            }
            Effect::Assigned(..) | Effect::Picked(..) => {}
            Effect::Took(buffer, record) => {
                let (name, arguments) = message(network, buffer, record);
                self.cause = Some(Cause { name, arguments, is_input: false });
            }
            Effect::Put(buffer, record) => {
                self.lines.push(Line::detail(format!("sends {}", self.sent(buffer, record)), None))
            }
            Effect::Overflowed(buffer, record) => {
                let Buffer { name, capacity, .. } = &network.buffers[buffer];
                let text = format!(
                    "FAILS: cannot send {}, whose {name} is full with {capacity} events (see --queue)",
                    self.sent(buffer, record)
                );
                self.lines.push(Line::detail(text, None));
            }
            Effect::Failed(note) => {
                let note = &network.notes[note];
                self.lines.push(Line::main(format!("FAILS in {}: {}", note.subject, note.text), Some(&note.source)));
            }
        }
    }

    fn finish_step(&mut self) -> Vec<Line> {
        let mut lines = std::mem::take(&mut self.lines);
        if let Some(Cause { name, arguments, is_input }) = self.cause.take() {
            // A transition's own line names its trigger.
            let is_named =
                arguments.is_empty() && lines.first().is_some_and(|line| line.text.contains(&format!(" on {name}")));
            if is_input || !is_named {
                let text = format!(
                    "{} {}",
                    if is_input { "the environment sent" } else { "the event is" },
                    call(&name, &arguments)
                );
                lines.insert(lines.len().min(1), Line::detail(text, None));
            }
        }
        let changed = std::mem::take(&mut self.before).into_iter().filter(|(var, before)| self.values[*var] != *before);
        let changes = changed.map(|(var, before)| {
            Line::detail(format!("{} (was {})", self.holding(var), self.network.value_text(var, before)), None)
        });
        let failure = lines.pop_if(|line| line.text.starts_with("FAILS"));
        lines.into_iter().chain(changes).chain(failure).collect()
    }

    fn holding(&self, var: Id<Var>) -> String {
        format!("{} = {}", self.network.vars[var].qualified_name(), self.network.value_text(var, self.values[var]))
    }

    /// The states and values that a goal reads.
    fn observed(&self, interpreter: &Interpreter, goal: &Goal, state: &State) -> Vec<Passage> {
        let reads = goal.exprs().into_iter().flat_map(|expr| Footprint::of_expr(self.network, expr).reads).sorted();
        let facts = reads.filter_map(|var| match (&self.network.vars[var], state[interpreter.offset(var)]) {
            (Var { role: Role::Data, .. }, _) => Some(self.holding(var)),
            (Var { owner, .. }, value) => (value != 0 && !owner.is_empty())
                .then(|| format!("{owner} is in {}", self.network.value_text(var, value))),
        });
        facts.map(|fact| vec![Line::main(fact, None)].into()).collect()
    }

    /// What each object waits for. Those that wait for nothing come first, as they are the cause.
    fn deadlock(&self, interpreter: &Interpreter, state: &State) -> Vec<Passage> {
        let rests = self.network.rests.iter().filter(|rest| interpreter.holds(&rest.active, state));
        let rests = rests.sorted_by_key(|rest| (rest.state.is_none(), rest.guards.is_empty(), !rest.events.is_empty()));
        let mut passages: Vec<Passage> = rests.map(|rest| self.rest(rest).into()).collect();
        for (id, buffer) in self.network.buffers.iter() {
            let waiting = queued(interpreter, id, state);
            if !waiting.is_empty() {
                passages.push(
                    vec![Line::main(
                        format!("{} has not taken {waiting} from its {}", buffer.owner, buffer.name),
                        None,
                    )]
                    .into(),
                );
            }
        }
        passages
    }

    fn rest(&self, rest: &Rest) -> Vec<Line> {
        let object = &self.network.processes[rest.process].name;
        let headline = match &rest.state {
            None => format!("{object} has ended"),
            Some(state) if rest.guards.iter().any(|(guard, _)| guard.is_empty()) => {
                format!("{object} is stuck in {state}: its next step waits for room in a buffer")
            }
            Some(state) if !rest.guards.is_empty() => {
                format!("{object} is stuck in {state}: no guard held when it completed")
            }
            Some(state) if rest.events.is_empty() => {
                format!("{object} is stuck in {state}, which no transition of its own leaves")
            }
            Some(state) => format!("{object} waits in {state} for {}", rest.events.join(" or ")),
        };
        let guards = rest
            .guards
            .iter()
            .filter(|(guard, _)| !guard.is_empty())
            .map(|(guard, source)| Line::detail(guard.clone(), Some(source)));
        let values = rest.reads.iter().map(|var| Line::detail(format!("with {}", self.holding(*var)), None));
        std::iter::once(Line::main(headline, Some(&rest.source))).chain(guards).chain(values).collect()
    }
}
