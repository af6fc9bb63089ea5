//! Tells the state in which a run ends: what each object waits for in a deadlock, or the values that a property reads.

use itertools::Itertools;

use super::playback::{Playback, queued};
use super::{Line, Passage};
use crate::engine::Run;
use crate::ir::{Deadline, Footprint, Goal, Role, TimeUnit, WaitingState};

pub fn passages(playback: &Playback, goal: &Goal, run: &Run) -> Vec<Passage> {
    let headed = |headline: String| [vec![vec![Line::main(headline, None)].into()], observed(playback, goal)].concat();
    match goal {
        Goal::NoDeadlock(_) => deadlock(playback),
        Goal::State { .. } => observed(playback, goal),
        Goal::Deadline(deadline) => headed(missed(deadline, playback.interpreter.network.time_unit)),
        Goal::Tree(formula) if formula.as_recovery().is_some() => {
            headed("no run from here leads to what the formula asks for".into())
        }
        Goal::Tree(_) if run.loop_start.is_none() => headed("the formula fails here".into()),
        Goal::Tree(_) | Goal::Run { .. } | Goal::NoFailure | Goal::Passes(_) => Vec::new(),
    }
}

fn missed(deadline: &Deadline, unit: TimeUnit) -> String {
    let waited = unit.describe(deadline.millionths / unit.millionths + 1);
    let allowed = TimeUnit { millionths: deadline.millionths, ..unit }.describe(1);
    format!("the deadline of {allowed} is missed: the response has not come after {waited}")
}

/// The states and values that a goal reads.
fn observed(playback: &Playback, goal: &Goal) -> Vec<Passage> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    let reads = goal.exprs().into_iter().flat_map(|expr| Footprint::of_expr(network, expr).reads).sorted().dedup();
    let fact = |var| {
        if network.vars[var].role == Role::Data {
            return Some(playback.holding(var));
        }
        let (owner, value) = (network.vars[var].owner?, playback.state[interpreter.offset(var)]);
        (value != 0).then(|| format!("{} is in {}", network.object_name(owner), network.value_text(var, value)))
    };
    reads.filter_map(fact).map(|fact| vec![Line::main(fact, None)].into()).collect()
}

/// What each object waits for. Those that wait for nothing come first, as they are the cause.
fn deadlock(playback: &Playback) -> Vec<Passage> {
    let (interpreter, network) = (playback.interpreter, playback.interpreter.network);
    let active = network.waiting_states.iter().filter(|waiting| interpreter.holds(&waiting.active, &playback.state));
    let active = active
        .sorted_by_key(|waiting| (waiting.state.is_none(), waiting.guards.is_empty(), !waiting.events.is_empty()));
    let mut passages: Vec<Passage> = active.map(|waiting| waiting_lines(playback, waiting).into()).collect();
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

fn waiting_lines(playback: &Playback, waiting: &WaitingState) -> Vec<Line> {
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
    lines
}
