//! Time that can stop for good while something waits for it.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Account, Played, Search};
use crate::advice::{Finder, Kind};
use crate::arena::Id;
use crate::engine::Effect;
use crate::ir::{Event, Expr, Goal, Network, Note, Sentence, StepKind, Suspect, TIMER_OFF};
use crate::report::Line;
use crate::report::playback::Playback;

/// How far a run is followed to find the loop that keeps time from passing.
const MAX_LOOP_SEARCH: usize = 10_000;
const MAX_TRANSITIONS_TOLD: usize = 4;

pub static KIND: Kind = Kind {
    name: "time-passes",
    meaning: "time can always pass again while a timer runs or an input is awaited",
    finder: Finder::Search(Search { suspects: |_| vec![Suspect::default()], goals, tell, minor_heading: "" }),
};

fn goals(network: &mut Network, _: &[Suspect]) -> Vec<Goal> {
    let idle = network.steps[network.only_step(StepKind::Delay)].guard.clone();
    vec![Goal::stays_possible(awaits_time(network), idle)]
}

/// Whether a timer of the model runs, or an active state has a transition on an input.
fn awaits_time(network: &Network) -> Expr {
    let is_monitor = |timer| network.goals().any(|goal| matches!(goal, Goal::Deadline(it) if it.timer == Some(timer)));
    let running = network.timers().filter(|timer| !is_monitor(*timer)).map(|timer| !network.is(timer, TIMER_OFF));
    let inputs = network.notes.values().filter_map(|note| match note.event {
        Event::Input { message, .. } => Some(message),
        _ => None,
    });
    let inputs: FxHashSet<_> = inputs.collect();
    let open = network.waiting_states.iter().filter(|state| state.messages.iter().any(|one| inputs.contains(one)));
    Expr::any(running.chain(open.map(|state| state.active.clone())))
}

fn tell(network: &Network, _: &Suspect, played: Option<&Played>) -> Account {
    let mut lines = vec![Line::main("time can stop for good, as the system never comes to rest".into(), None)];
    for note in played.iter().flat_map(|(_, end)| fired_forever(end)).take(MAX_TRANSITIONS_TOLD) {
        let Sentence { subject, predicate } = network.sentence(note);
        lines.push(Line::detail(format!("{subject} keeps firing {predicate}"), Some(&network.notes[note].source)));
    }
    lines.into()
}

/// The transitions of one loop that the run can go on to. Time passes in none, so any will do.
fn fired_forever(end: &Playback) -> Vec<Id<Note>> {
    let (interpreter, network) = (end.interpreter, end.interpreter.network);
    let (mut states, mut fired) = (IndexSet::from([end.state.clone()]), Vec::new());
    while let Some(state) = states.last().filter(|_| states.len() < MAX_LOOP_SEARCH) {
        let first = interpreter.successors(state, &mut |_| {}, |taken, _| ControlFlow::Break(taken.clone()));
        let mut notes = Vec::new();
        let mut observer = |effect: Effect| {
            if let Effect::Note(note) = effect
                && matches!(network.notes[note].event, Event::Fired { .. })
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
