//! Tells why objects do not move: what each waits for, who could have sent it, and where that one is.

use itertools::Itertools;

use super::playback::{Playback, queued};
use super::{Line, Passage};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::ir::{Element, Event, Network, Object, Process, Transfer, WaitingState};

/// Of those that could send one message.
const MAX_SENDERS: usize = 3;

/// What each object waits for. Those that wait for nothing come first, as they are the cause.
pub fn deadlock(playback: &Playback) -> Vec<Passage> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    let active = active_states(playback)
        .sorted_by_key(|waiting| (waiting.state.is_none(), waiting.guards.is_empty(), !waiting.events.is_empty()));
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

fn active_states<'a>(playback: &'a Playback) -> impl Iterator<Item = &'a WaitingState> {
    let all = playback.interpreter.network.waiting_states.iter();
    all.filter(|waiting| playback.interpreter.holds(&waiting.active, &playback.state))
}

pub fn states_of<'a>(playback: &'a Playback, process: Id<Process>) -> Vec<&'a WaitingState> {
    active_states(playback).filter(|waiting| waiting.process == process).collect()
}

pub fn lines(playback: &Playback, waiting: &WaitingState) -> Vec<Line> {
    let object = &playback.interpreter.network.processes[waiting.process].name;
    let headline = match &waiting.state {
        None => format!("{object} has ended"),
        Some(state) if waiting.guards.iter().any(|(guard, _)| guard.is_empty()) => {
            format!("{object} is stuck in {state}: its next step waits for room in a buffer")
        }
        Some(state) if !waiting.guards.is_empty() => {
            format!("{object} is stuck in {state}: no guard held when it completed")
        }
        Some(state) if waiting.events.is_empty() => {
            format!("{object} is stuck in {state}, which no transition of its own leaves")
        }
        Some(state) => format!("{object} waits in {state} for {}", waiting.events.join(" or ")),
    };
    let mut lines = vec![Line::main(headline, Some(&waiting.source))];
    let guards = waiting.guards.iter().filter(|(guard, _)| !guard.is_empty());
    lines.extend(guards.map(|(guard, source)| Line::detail(guard.clone(), Some(source))));
    lines.extend(waiting.reads.iter().map(|var| Line::detail(format!("with {}", playback.holding(*var)), None)));
    lines.extend(waiting.messages.iter().flat_map(|message| sender_lines(playback, *message)));
    lines
}

fn sender_lines(playback: &Playback, message: Id<Element>) -> Vec<Line> {
    let network = playback.interpreter.network;
    let line = |(sender, source): (Id<Object>, &Source)| {
        let name = network.object_name(sender);
        let process = network.processes.iter().find(|(_, process)| process.name == name);
        let states = process.map(|(process, _)| states_of(playback, process)).unwrap_or_default();
        let place = match states.iter().map(|waiting| waiting.state.as_deref()).collect::<Option<Vec<_>>>() {
            None => ", which has ended".into(),
            Some(states) if states.is_empty() => String::new(),
            Some(states) => format!(", which is in {}", states.iter().unique().join(" and ")),
        };
        Line::detail(format!("{} would come from {name}{place}", network.elements[message].name), Some(source))
    };
    sends(network, message).unique_by(|(sender, _)| *sender).take(MAX_SENDERS).map(line).collect()
}

/// The actions that send a message, each with its object.
pub fn sends(network: &Network, message: Id<Element>) -> impl Iterator<Item = (Id<Object>, &Source)> {
    let is_sent = !network.change_events.contains(&message);
    network.notes.values().filter_map(move |note| match note.event {
        Event::Send(Transfer { from, message: own, .. }) if own == message && is_sent => Some((from?, &note.source)),
        _ => None,
    })
}
