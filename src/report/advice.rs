//! Advice as the user gets it, and the words for the suspects that a search has confirmed.

use std::ops::ControlFlow;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use super::playback::Playback;
use super::{Event, Line, Passage, Trace, narrate, waiting};
use crate::advice::{Finding, Kind, names_of};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::engine::{Effect, Interpreter, Run};
use crate::ir::{self, Conflict, Element, Process, Suspect};

/// How far a run is followed to find the loop that keeps time from passing.
const MAX_LOOP_SEARCH: usize = 10_000;
const MAX_LISTED: usize = 4;

/// A likely fault. It is no violation, unless its kind is denied.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The name of its kind, such as `no-dropped-event`.
    pub check: &'static str,
    /// What is wrong.
    pub text: String,
    /// The elements that it speaks of. The first is the one to look at.
    pub sources: Vec<Source>,
    /// What the settings file calls that element, to allow this for it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    /// A shortest run that shows it, where it takes a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// Whether the user has made its kind a violation.
    #[serde(rename = "denied")]
    pub is_denied: bool,
    #[serde(skip)]
    pub(crate) passage: Passage,
}

impl Advice {
    fn new(kind: &Kind, is_denied: bool, Fault { passage, element, trace }: Fault) -> Self {
        let (text, sources) = (passage.text.clone(), passage.sources.clone());
        Self { check: kind.name, text, sources, element, trace, is_denied, passage }
    }
}

pub(super) struct Fault {
    pub passage: Passage,
    element: Option<String>,
    pub trace: Option<Trace>,
}

pub fn of_finding(kind: &Kind, is_denied: bool, Finding { headline, hint, names }: Finding) -> Advice {
    let mut lines = vec![Line::main(headline.text, Some(&headline.source))];
    lines.extend(hint.map(|hint| Line::detail(hint, None)));
    let fault = Fault { passage: lines.into(), element: names.into_iter().next(), trace: None };
    Advice::new(kind, is_denied, fault)
}

pub fn of_suspects(
    interpreter: &Interpreter,
    kind: &Kind,
    is_denied: bool,
    confirmed: &[(&Suspect, Option<Run>)],
) -> Vec<Advice> {
    faults(interpreter, confirmed).into_iter().map(|fault| Advice::new(kind, is_denied, fault)).collect()
}

/// Faults of one kind at one place are told as one, with the shortest of their runs. So are those of the objects of a
/// class, and all the conflicts of one state.
pub(super) fn faults(interpreter: &Interpreter, confirmed: &[(&Suspect, Option<Run>)]) -> Vec<Fault> {
    let mut alike: IndexMap<_, Vec<Fault>> = IndexMap::new();
    for (suspect, run) in confirmed {
        let fault = fault(interpreter, suspect, run.as_ref());
        let place = fault.passage.sources.first().cloned();
        let name = match suspect {
            Suspect::Stuck(_) if place.is_some() => None,
            _ => names_of(interpreter.network, suspect).pop(),
        };
        alike.entry((place, name)).or_default().push(fault);
    }
    alike.into_values().filter_map(merged).collect()
}

fn merged(faults: Vec<Fault>) -> Option<Fault> {
    let mut faults = faults.into_iter().sorted_by_key(|fault| fault.trace.as_ref().map(|trace| trace.steps.len()));
    let Fault { passage: Passage { mut lines, .. }, element, trace } = faults.next()?;
    let mut others = IndexSet::new();
    for fault in faults {
        if fault.element == element {
            lines.extend(fault.passage.lines);
        } else {
            others.extend(fault.element);
        }
    }
    let mut lines = lines.into_iter().unique_by(Line::placed).collect_vec();
    if !others.is_empty() {
        lines.push(Line::detail(format!("the same goes for {}", listed(&Vec::from_iter(others))), None));
    }
    let passage = Passage::from(lines);
    Some(Fault { trace: trace.map(|trace| Trace { ending: vec![passage.clone()], ..trace }), passage, element })
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_LISTED) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

fn fault(interpreter: &Interpreter, suspect: &Suspect, run: Option<&Run>) -> Fault {
    let network = interpreter.network;
    let played = run.map(|run| narrate::steps(interpreter, None, run));
    let end = played.as_ref().map(|(_, playback)| playback);
    let lines = match suspect {
        Suspect::Stuck(process) => stuck(&network.processes[*process].name, *process, end),
        Suspect::Dropped { process, message, .. } => dropped(interpreter, *process, *message, played.as_ref()),
        Suspect::Conflict(Conflict { by, vertex, source, transitions }) => {
            let options = transitions.map(|transition| &network.elements[transition]);
            let headline = format!("at {vertex}, {} has to choose between transitions", network.object_name(*by));
            let options = options.map(|option| Line::detail(option.text.clone(), Some(&option.source)));
            [&[Line::main(headline, Some(source))], &options[..]].concat()
        }
        Suspect::TimeLock => time_lock(end),
    };
    let element = names_of(network, suspect).into_iter().next();
    Fault { passage: lines.into(), element, trace: played.map(|(trace, _)| trace) }
}

fn stuck(object: &str, process: Id<Process>, end: Option<&Playback>) -> Vec<Line> {
    let mut lines = vec![Line::main(format!("{object} can get stuck for good"), None)];
    if let Some(end) = end {
        let reasons = waiting::states_of(end, process).into_iter().flat_map(|state| waiting::lines(end, state));
        lines.extend(reasons.map(|line| Line { is_detail: true, ..line }));
        if lines.len() == 1 {
            let (state, source) = location(end, process);
            lines.push(Line::detail(format!("nothing leads on from where it is in {state}"), source));
        }
    }
    lines
}

/// The outermost state of a process, for where it is in none that waits for anything.
fn location<'a>(end: &'a Playback, process: Id<Process>) -> (String, Option<&'a Source>) {
    let network = end.interpreter.network;
    let var = network.processes[process].location;
    let value = end.state[end.interpreter.offset(var)];
    let ir::Type::Enum(states) = network.vars[var].ty else { return (value.to_string(), None) };
    let state = &network.enums[states].literals[value as usize];
    (state.label.clone(), state.source.as_ref())
}

fn dropped(
    interpreter: &Interpreter,
    process: Id<Process>,
    message: Id<Element>,
    played: Option<&(Trace, Playback)>,
) -> Vec<Line> {
    let network = interpreter.network;
    let (object, Element { name, source, .. }) = (&network.processes[process].name, &network.elements[message]);
    let Some((trace, end)) = played else { return vec![Line::main(format!("{object} can drop {name}"), Some(source))] };
    let states = waiting::states_of(end, process);
    let labels = states.iter().filter_map(|waiting| waiting.state.as_deref()).unique().join(" and ");
    let place = if labels.is_empty() { location(end, process).0 } else { labels };
    let reacting = states.iter().filter(|waiting| waiting.messages.contains(&message)).collect_vec();
    let why = if reacting.is_empty() { "no transition takes it" } else { "no guard lets it through" };
    let source = states.last().map_or(source, |innermost| &innermost.source);
    let mut lines = vec![Line::main(format!("{object} can drop {name} in {place}, where {why}"), Some(source))];
    let reads = reacting.iter().flat_map(|waiting| &waiting.reads).unique();
    lines.extend(reads.map(|var| Line::detail(format!("with {}", end.holding(*var)), None)));
    let senders = trace.steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        Event::Send(sent) if sent.element.id == message.index() => sent.from.as_deref(),
        _ => None,
    });
    if let Ok(sender) = senders.unique().exactly_one() {
        lines.push(Line::detail(format!("it comes from {sender}"), None));
    }
    lines
}

fn time_lock(end: Option<&Playback>) -> Vec<Line> {
    let mut lines = vec![Line::main("time can stop for good, as the system never comes to rest".into(), None)];
    if let Some(end) = end {
        let network = end.interpreter.network;
        for note in fired_forever(end).into_iter().take(MAX_LISTED) {
            let ir::Sentence { subject, predicate } = network.sentence(note);
            lines.push(Line::detail(format!("{subject} keeps firing {predicate}"), Some(&network.notes[note].source)));
        }
    }
    lines
}

/// The transitions of one loop that the run can go on to. Time passes in none, so any will do.
fn fired_forever(end: &Playback) -> Vec<Id<ir::Note>> {
    let (interpreter, network) = (end.interpreter, end.interpreter.network);
    let (mut states, mut fired) = (IndexSet::from([end.state.clone()]), Vec::new());
    while let Some(state) = states.last().filter(|_| states.len() < MAX_LOOP_SEARCH) {
        let first = interpreter.successors(state, &mut |_| {}, |taken, _| ControlFlow::Break(taken.clone()));
        let mut notes = Vec::new();
        let mut observer = |effect: Effect| {
            if let Effect::Note(note) = effect
                && matches!(network.notes[note].event, ir::Event::Fired { .. })
            {
                notes.push(note);
            }
        };
        let Some(after) = first.break_value().and_then(|taken| interpreter.apply(&taken, state, &mut observer)) else {
            break;
        };
        fired.push(notes);
        if let (loop_start, false) = states.insert_full(after) {
            let notes = fired.drain(loop_start..).flatten();
            return notes.unique_by(|note| network.notes[*note].event.element()).collect();
        }
    }
    Vec::new()
}
