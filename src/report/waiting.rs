//! Tells why objects do not move: what each waits for, who could have sent it, and where that one is.

use itertools::Itertools;

use super::playback::{Playback, queued};
use super::{Line, Passage};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::ir::{Element, Footprint, Network, Process, Role, Sender, Type, WaitingState, WayOut};

/// Of those that could send one message.
const MAX_SENDERS: usize = 3;

/// What each object waits for. Those that wait for nothing come first, as they are the cause.
pub fn deadlock(playback: &Playback) -> Vec<Passage> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    // An inner state need not have a way out, where one around it has.
    let waits_elsewhere = |waiting: &WaitingState| {
        waiting.events.is_empty() && states_of(playback, waiting.process).iter().any(|other| !other.events.is_empty())
    };
    let active = active_states(playback).sorted_by_key(|waiting| {
        (waiting.state.is_none(), waiting.guards.is_empty(), waits_elsewhere(waiting), !waiting.events.is_empty())
    });
    let stuck = interpreter.stuck_states(&playback.state).collect_vec();
    let passage = |waiting: &WaitingState| Passage {
        is_dead_end: !waiting.has_way_out() && stuck.iter().any(|one| std::ptr::eq(*one, waiting)),
        ..lines(playback, waiting).into()
    };
    let mut passages: Vec<Passage> = active.map(passage).collect();
    for (id, buffer) in network.buffers.iter() {
        let messages = queued(interpreter, id, &playback.state);
        if !messages.is_empty() {
            let text =
                format!("{} has not taken {messages} from its {}", network.object_name(buffer.owner), buffer.name);
            passages.push(vec![Line::main(text, None)].into());
        }
    }
    passages
}

/// Whether all that are stuck are so because no transition leads on.
pub fn is_dead_end(playback: &Playback) -> bool {
    let mut stuck = playback.interpreter.stuck_states(&playback.state).peekable();
    stuck.peek().is_some() && stuck.all(|waiting| !waiting.has_way_out())
}

/// The one state that is stuck, if that is for its guards in prose.
pub fn stuck_on_prose(playback: &Playback) -> Option<String> {
    let stuck = playback.interpreter.stuck_states(&playback.state).exactly_one().ok()?;
    stuck.state.clone().filter(|_| stuck.has_prose_guards)
}

pub fn active_states<'a>(playback: &'a Playback) -> impl Iterator<Item = &'a WaitingState> {
    let all = playback.interpreter.network.waiting_states.iter();
    all.filter(|waiting| playback.interpreter.holds(&waiting.active, &playback.state))
}

pub fn states_of<'a>(playback: &'a Playback, process: Id<Process>) -> Vec<&'a WaitingState> {
    active_states(playback).filter(|waiting| waiting.process == process).collect()
}

pub fn lines(playback: &Playback, waiting: &WaitingState) -> Vec<Line> {
    let object = &playback.interpreter.network.processes[waiting.process].name;
    let (barred, open): (Vec<_>, Vec<_>) = waiting
        .events
        .iter()
        .unique_by(|way| (&way.trigger, &way.guard))
        .partition(|way| is_true(playback, way) == Some(false));
    let but = |way: &WayOut| format!("for {}, but {} is false{}", way.trigger, way.guard, as_of(playback, way));
    // Where another transition would take the event, a false guard holds nothing up.
    let mut barred = barred.into_iter().filter(|way| open.iter().all(|other| other.trigger != way.trigger));
    let headline = match &waiting.state {
        None => format!("{object} has ended"),
        Some(state) if waiting.guards.iter().any(|way| way.guard.is_empty()) => {
            format!("{object} is stuck in {state}: its next step waits for room in a buffer")
        }
        Some(state) if !waiting.guards.is_empty() => {
            format!("{object} is stuck in {state}: no guard held when it completed")
        }
        Some(state) if waiting.is_finished => {
            format!("{object} is stuck in {state}, whose regions have all ended and which no transition leaves")
        }
        Some(state) if !open.is_empty() => {
            let mut events = open.iter().map(|way| format!("{} {}", way.trigger, way.guard).trim_end().to_string());
            format!("{object} waits in {state} for {}", events.join(" or "))
        }
        Some(state) => match barred.next() {
            Some(way) => format!("{object} waits in {state} {}", but(way)),
            None => format!("{object} is stuck in {state}, which no transition of its own leaves"),
        },
    };
    let mut lines = vec![Line::main(headline, Some(&waiting.source)).about(waiting.origin)];
    let reads = open.iter().flat_map(|way| &way.reads).unique();
    lines.extend(reads.map(|var| Line::detail(format!("with {}", playback.holding(*var)), None)));
    lines.extend(barred.map(|way| Line::detail(format!("it also waits {}", but(way)), Some(&way.source))));
    for way in waiting.guards.iter().filter(|way| !way.guard.is_empty()) {
        let text = match is_true(playback, way) {
            Some(false) => format!("{} is false{}", way.guard, as_of(playback, way)),
            Some(true) => format!("{} was false then, and is not tried again", way.guard),
            None => format!("{} was false then", way.guard),
        };
        lines.push(Line::detail(text, Some(&way.source)));
    }
    if waiting.has_prose_guards {
        let hint = "what is not understood may be false; if the state waits for it, write it as a trigger";
        lines.push(Line::detail(hint.into(), None));
    }
    lines.iter_mut().for_each(|line| line.object = Some(object.clone()));
    lines.extend(waiting.messages.iter().flat_map(|message| sender_lines(playback, *message)));
    lines
}

/// Whether the guards hold now. Nothing if that takes more than the model's attributes, such as a parameter or a sensor.
fn is_true(playback: &Playback, way: &WayOut) -> Option<bool> {
    let (interpreter, condition) = (playback.interpreter, way.condition.as_ref()?);
    let mut state = playback.state.clone();
    for var in Footprint::of_expr(interpreter.network, condition).reads {
        if interpreter.network.vars[var].role != Role::Data || !way.reads.contains(&var) {
            return None;
        }
        state[interpreter.offset(var)] = playback.values[var];
    }
    Some(interpreter.holds(condition, &state))
}

/// The values that decide the guards.
fn as_of(playback: &Playback, way: &WayOut) -> String {
    let values = way.reads.iter().map(|var| playback.holding(*var)).join(" and ");
    if values.is_empty() { values } else { format!(", as {values}") }
}

fn sender_lines(playback: &Playback, message: Id<Element>) -> Vec<Line> {
    let network = playback.interpreter.network;
    let line = |Sender { object, source, .. }: &Sender| {
        let name = network.object_name(*object);
        let states = active_states(playback).filter(|waiting| waiting.object == *object).collect_vec();
        let place = match states.iter().map(|waiting| waiting.state.as_deref()).collect::<Option<Vec<_>>>() {
            None => ", which has ended".into(),
            Some(states) if states.is_empty() => String::new(),
            Some(states) => format!(", which is in {}", states.iter().unique().join(" and ")),
        };
        let text = format!("{} would come from {name}{place}", network.elements[message].name);
        Line { object: Some(name.into()), ..Line::detail(text, Some(source)) }
    };
    senders(network, message).unique_by(|sender| sender.object).take(MAX_SENDERS).map(line).collect()
}

pub fn senders(network: &Network, message: Id<Element>) -> impl Iterator<Item = &Sender> {
    network.senders.iter().filter(move |sender| sender.message == message)
}

/// The outermost state of a process, for where it is in none that waits for anything.
pub fn location<'a>(end: &'a Playback, process: Id<Process>) -> (String, Option<&'a Source>) {
    let network = end.interpreter.network;
    let var = network.processes[process].location;
    let value = end.state[end.interpreter.offset(var)];
    let Type::Enum(states) = network.vars[var].ty else { return (value.to_string(), None) };
    let state = &network.enums[states].literals[value as usize];
    (state.label.clone(), state.source.as_deref())
}
