//! An object that can come to where it never fires a transition again, while others go on.

use itertools::Itertools;

use super::{Account, Played, Search};
use crate::advice::{Finder, Kind};
use crate::arena::Table;
use crate::ir::{Action, Event, Expr, Goal, Network, Process, Routine, Suspect, WaitingState};
use crate::report::playback::Playback;
use crate::report::{Line, waiting};

pub static KIND: Kind = Kind {
    name: "no-stuck-object",
    meaning: "each object can always go on, until it ends",
    finder: Finder::Search(Search { suspects, goals, tell, minor_heading: "at rest for good, which may be meant" }),
};

fn suspects(network: &Network) -> Vec<Suspect> {
    let suspect = |(id, process): (_, &Process)| Suspect {
        process: Some(id),
        names: vec![process.name.clone()],
        ..Suspect::default()
    };
    network.processes.iter().map(suspect).collect()
}

fn goals(network: &mut Network, suspects: &[Suspect]) -> Vec<Goal> {
    let firing = firing_guards(network);
    let goal = |process| {
        let Process { name, valid_end, .. } = &network.processes[process];
        let goes_on = Expr::any(firing[process].iter().cloned()).or(valid_end.clone());
        Goal::stays_possible(Expr::TRUE, network.define(format!("{name} goes on or may rest"), goes_on))
    };
    suspects.iter().filter_map(|suspect| suspect.process).map(goal).collect()
}

/// For each process, the guards of its steps that fire a transition.
fn firing_guards(network: &Network) -> Table<Process, Vec<Expr>> {
    let fires = |body: &[Action], routines: &Table<Routine, bool>| {
        Action::occurs(body, &|action| match action {
            Action::Note(note) => matches!(network.notes[*note].event, Event::Fired { .. }),
            Action::Call(routine) => routines[*routine],
            _ => false,
        })
    };
    let mut routines = Table::default();
    for routine in network.routines.values() {
        routines.push(fires(&routine.body, &routines));
    }
    let mut guards = network.processes.map(|_| Vec::new());
    for step in network.steps.values() {
        if let Some(process) = step.process.filter(|_| fires(&step.body, &routines)) {
            guards[process].push(network.located_guard(step));
        }
    }
    guards
}

fn tell(_: &Network, suspect: &Suspect, played: Option<&Played>) -> Account {
    let object = &suspect.names[0];
    let headline = Line::main(format!("{object} can get stuck for good"), None);
    let (Some(process), Some((_, end))) = (suspect.process, played) else { return vec![headline].into() };
    let states = waiting::states_of(end, process);
    let Some(innermost) = states.last() else {
        let (state, source) = waiting::location(end, process);
        return vec![headline, Line::detail(format!("nothing leads on from where it is in {state}"), source)].into();
    };
    let reasons = states.iter().flat_map(|state| waiting::lines(end, state)).map(Line::indented);
    let may_be_meant = states.iter().all(|state| !state.has_way_out() || stands_by(end, state));
    Account {
        lines: std::iter::once(headline.about(innermost.origin)).chain(reasons).collect(),
        minor: innermost.state.as_ref().filter(|_| may_be_meant).map(|state| format!("{object} in {state}")),
        echoes: innermost.origin,
    }
}

/// Whether it is where it starts and waits to be needed, by objects that do not wait for it in turn.
fn stands_by(end: &Playback, state: &WaitingState) -> bool {
    let network = end.interpreter.network;
    let senders = |state: &WaitingState| {
        let actions = state.messages.iter().flat_map(|message| waiting::senders(network, *message));
        actions.map(|sender| sender.object).collect_vec()
    };
    let needed = senders(state);
    let waits_in_turn = |other: &WaitingState| needed.contains(&other.object) && senders(other).contains(&state.object);
    state.is_first && state.guards.is_empty() && !waiting::active_states(end).any(waits_in_turn)
}
