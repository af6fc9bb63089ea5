//! Tells a run step by step: the events of each move as data, and then as sentences.

use super::events::{self, Event};
use super::playback::{Call, Failure, Occurrence, Playback, PlayedMove};
use super::{Line, Passage, Trace, ending, waiting};
use crate::engine::{Interpreter, Run};
use crate::ir::{self, Buffer, Goal, Network, Sentence, StepKind, TIMER_OFF, TimeUnit};

pub fn trace(interpreter: &Interpreter, goal: Option<&Goal>, run: &Run) -> Trace {
    let (mut trace, playback) = steps(interpreter, goal, run);
    if let Some(goal) = goal {
        trace.ending = ending::passages(&playback, goal, run);
        if let Goal::NoDeadlock(_) = goal {
            trace.is_dead_end = waiting::is_dead_end(&playback);
            trace.stuck_on_prose = waiting::stuck_on_prose(&playback);
        }
    }
    trace
}

/// The trace without its ending, and the playback at its end.
pub fn steps<'a>(interpreter: &'a Interpreter, goal: Option<&Goal>, run: &Run) -> (Trace, Playback<'a>) {
    let (network, mut playback) = (interpreter.network, Playback::new(interpreter));
    let mut trace = Trace {
        steps: Vec::new(),
        loop_start: None,
        ending: Vec::new(),
        is_dead_end: false,
        stuck_on_prose: None,
        moves: Vec::new(),
    };
    let deadline_timer = if let Some(Goal::Deadline(deadline)) = goal { deadline.timer } else { None };
    // Delays in a row are told as one step.
    let (mut delays, mut now, mut was_awaited) = (0, 0, false);
    for (position, taken) in run.moves.iter().enumerate() {
        if run.loop_start == Some(position) {
            (trace.loop_start, delays) = (Some(trace.steps.len()), 0);
        }
        let Some(played) = playback.play(taken) else { break };
        let mut step = if played.kind == StepKind::Delay {
            if delays > 0 {
                trace.steps.pop();
            }
            (delays, now) = (delays + 1, now + 1);
            delay(network, &played, delays)
        } else {
            delays = 0;
            Passage { events: events::of_move(network, &played), ..lines(&playback, &played).into() }
        };
        if let Some(timer) = deadline_timer {
            let is_awaited = playback.state[interpreter.offset(timer)] != TIMER_OFF;
            let change = if is_awaited { "the deadline begins" } else { "the deadline is met" };
            step.lines.extend((is_awaited != was_awaited).then(|| Line::detail(change.into(), None)));
            step = Passage { begins_deadline: is_awaited && !was_awaited, ..with_time(step, network.time_unit, now) };
            was_awaited = is_awaited;
        }
        trace.steps.push(step);
        trace.moves.resize(trace.steps.len(), Vec::new());
        trace.moves[trace.steps.len() - 1].push(taken.clone());
    }
    (trace, playback)
}

/// Begins a step with the time, which is `now` delays after the start.
fn with_time(mut step: Passage, unit: TimeUnit, now: u64) -> Passage {
    let time = unit.amount(now);
    if let Some(first) = step.lines.first_mut() {
        first.text = format!("[t = {time}{}] {}", if unit.seconds { " s" } else { "" }, first.text);
    }
    Passage { time: Some(time), events: step.events, ..step.lines.into() }
}

fn delay(network: &Network, played: &PlayedMove, delays: u64) -> Passage {
    if !played.had_timers {
        return vec![Line::main("nothing happens".into(), None)].into();
    }
    let line = Line::main(format!("time passes: {}", network.time_unit.describe(delays)), None);
    Passage { events: vec![Event::Time(network.time_unit.amount(delays))], ..vec![line].into() }
}

fn lines(playback: &Playback, played: &PlayedMove) -> Vec<Line> {
    let network = playback.interpreter.network;
    // Sensors are read before all else, but the line that heads the step comes first.
    let read_first = played.occurrences.iter().take_while(|occurrence| occurrence.picked.is_some()).count();
    let (sensors, rest) = played.occurrences.split_at(if played.kind == StepKind::Start { 0 } else { read_first });
    let mut lines: Vec<Line> = rest.iter().filter_map(|occurrence| line(network, occurrence)).collect();
    let head = lines.len().min(1);
    lines.splice(head..head, sensors.iter().filter_map(|occurrence| line(network, occurrence)));
    if let Some(cause) = cause(network, played) {
        lines.insert(lines.len().min(1), Line::detail(cause, None));
    }
    let is_told = |var| {
        let is_pick = |one: &&Occurrence| matches!(network.notes[one.note].event, ir::Event::Pick { variable, .. } if variable == var);
        played.occurrences.iter().rfind(is_pick).is_some_and(|last| last.picked == Some(playback.values[var]))
    };
    for (var, before) in played.changes.iter().filter(|(var, _)| !is_told(*var)) {
        lines.push(Line::detail(
            format!("{} (was {})", playback.holding(*var), network.value_text(*var, *before)),
            None,
        ));
    }
    lines.extend(played.failure.as_ref().map(|failure| failure_line(network, failure)));
    if played.kind == StepKind::Start {
        lines.insert(0, Line::main("the system starts".into(), None));
    }
    lines
}

/// Nothing for the message that causes the step, which [`cause`] tells, or for a conflict, which advice does.
fn line(network: &Network, occurrence: &Occurrence) -> Option<Line> {
    let note = &network.notes[occurrence.note];
    match (&note.event, &occurrence.call) {
        (ir::Event::Input { .. } | ir::Event::Receipt(_), Some(_)) | (ir::Event::Conflict(_), _) => None,
        (ir::Event::Send(transfer), Some(call)) => {
            Some(Line::detail(format!("sends {} to {}", call.text(network), network.object_name(transfer.to)), None))
        }
        (ir::Event::Pick { variable, freedom }, _) => {
            let (name, value) = (network.qualified_name(*variable), network.value_text(*variable, occurrence.picked?));
            Some(Line::detail(format!("{name} = {value} is picked, as {}", freedom.reason()), Some(&note.source)))
        }
        (event, _) => {
            let Sentence { subject, predicate } = network.sentence(occurrence.note);
            let separator = if network.point_at(occurrence.note).is_some() { ": " } else { " " };
            let origin = event.element().and_then(|element| network.elements[element].origin);
            Some(Line { origin, ..Line::main([&subject, separator, &predicate].concat(), Some(&note.source)) })
        }
    }
}

/// The message that the step handles, unless the first transition's own line says all there is to say of it.
fn cause(network: &Network, played: &PlayedMove) -> Option<String> {
    let events =
        || played.occurrences.iter().map(|occurrence| (&network.notes[occurrence.note].event, &occurrence.call));
    let first_trigger = events().find_map(|(event, _)| match event {
        ir::Event::Fired { trigger, .. } => Some(*trigger),
        _ => None,
    });
    let is_told = |call: &Call| call.arguments.is_empty() && first_trigger == Some(Some(call.message));
    events().find_map(|pair| match pair {
        (ir::Event::Input { .. }, Some(call)) => Some(format!("the environment sent {}", call.text(network))),
        (ir::Event::Receipt(_) | ir::Event::Drop { .. }, Some(call)) if !is_told(call) => {
            Some(format!("the event is {}", call.text(network)))
        }
        _ => None,
    })
}

fn failure_line(network: &Network, failure: &Failure) -> Line {
    match failure {
        Failure::Overflow(buffer, call) => {
            let Buffer { name, capacity, owner, .. } = &network.buffers[*buffer];
            let (message, owner) = (call.as_ref().map(|call| call.text(network)), network.object_name(*owner));
            let text = format!(
                "FAILS: cannot send {} to {owner}, whose {name} is full with {capacity} events (see --queue)",
                message.unwrap_or_default()
            );
            Line::detail(text, None)
        }
        Failure::Noted(note) => {
            let Sentence { subject, predicate } = network.sentence(*note);
            Line::main(format!("FAILS in {subject}: {predicate}"), Some(&network.notes[*note].source))
        }
    }
}
