//! The goals of the advice that needs a search.
//!
//! That an object or time can always go on is CTL over the guards of the steps. A drop and a conflict happen inside a
//! step, so a monitor keeps the number of the one that the last step had, and a goal asks for a state with that number.
//!
//! All this comes after the passes. It reads only what the steps read anyway, so it must not keep a variable alive.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::advice::{self, Finder, Policy, names_of};
use crate::arena::{Id, Table};
use crate::checks::PropertyKind;
use crate::diagnostic::{Warnings, did_you_mean};
use crate::ir::{Action, Branch, Event, Expr, Goal, Network, Process, Role, Routine, StepKind, Suspect, TIMER_OFF};
use crate::ir::{Temporal, Var};

/// Gives each check of advice its suspects, but for those that the settings allow.
pub fn add_suspects(network: &mut Network, policy: &Policy, warnings: &mut Warnings) {
    for at in 0..network.properties.len() {
        let PropertyKind::Advice(name) = network.properties[at].kind else { continue };
        let Some(kind @ advice::Kind { finder: Finder::Search(find), .. }) = advice::kind(name) else { continue };
        let mut suspects = find(network);
        let names: Vec<String> = suspects.iter().flat_map(|suspect| names_of(network, suspect)).collect();
        for exception in policy.exceptions(kind).iter().filter(|exception| !names.contains(&exception.text)) {
            let (text, hint) = (&exception.text, did_you_mean(&exception.text, &names));
            warnings.note(
                &exception.source,
                format!("`{name}` is allowed for `{text}`, which cannot have that fault{hint}"),
            );
        }
        suspects.retain(|suspect| !policy.excuses(kind, &names_of(network, suspect)));
        network.properties[at].suspects = suspects;
    }
}

/// Gives each check of advice a goal for each of its suspects.
pub fn watch_suspects(network: &mut Network) {
    for at in 0..network.properties.len() {
        if !matches!(network.properties[at].kind, PropertyKind::Advice(_)) {
            continue;
        }
        let suspects = network.properties[at].suspects.clone();
        let (mut monitor, firing) = (None, firing_guards(network));
        let mut goals = Vec::new();
        for (suspect, number) in suspects.iter().zip(1..) {
            goals.push(match suspect {
                Suspect::Stuck(process) => {
                    let may_rest = network.processes[*process].valid_end.clone();
                    let name = format!("{} goes on or may rest", network.processes[*process].name);
                    let goes_on = network.define(name, Expr::any(firing[*process].iter().cloned()).or(may_rest));
                    stays_possible(Expr::TRUE, goes_on)
                }
                Suspect::TimeLock => stays_possible(awaits_time(network), time_can_pass(network)),
                Suspect::Dropped { .. } | Suspect::Conflict(_) => {
                    let monitor = *monitor.get_or_insert_with(|| add_monitor(network, &suspects));
                    Goal::State { condition: network.is(monitor, number), wanted: false }
                }
            });
        }
        // A checker's file should say that there is nothing to find.
        if goals.is_empty() {
            goals.push(Goal::State { condition: Expr::FALSE, wanted: false });
        }
        network.properties[at].goals = goals;
    }
}

/// `AG (condition -> EF goal)`.
fn stays_possible(condition: Expr, goal: Expr) -> Goal {
    let possible = Temporal::Atom(goal).eventually().on_some_run();
    let owed = if condition == Expr::TRUE { possible } else { Temporal::Atom(!condition).or(possible) };
    Goal::Tree(owed.always().on_all_runs())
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

fn time_can_pass(network: &Network) -> Expr {
    Expr::any(network.steps.values().filter(|step| step.kind == StepKind::Delay).map(|step| step.guard.clone()))
}

/// A variable that holds the number, from 1, of the suspect that the last step confirmed.
fn add_monitor(network: &mut Network, suspects: &[Suspect]) -> Id<Var> {
    let name = if matches!(suspects.first(), Some(Suspect::Conflict(_))) { "last conflict" } else { "last drop" };
    let monitor = network.add_counter(None, name, suspects.len(), Role::Control);
    let (mut drops, mut conflicts) = (FxHashMap::default(), FxHashMap::default());
    for (suspect, number) in suspects.iter().zip(1..) {
        match suspect {
            Suspect::Dropped { by, message, .. } => drops.insert((*by, *message), number),
            Suspect::Conflict(conflict) => conflicts.insert(conflict, number),
            Suspect::Stuck(_) | Suspect::TimeLock => None,
        };
    }
    network.rewrite_bodies(|network, body| {
        let record = |number: &i32| vec![network.set(monitor, *number)];
        Action::flat_map(body, &mut |action| {
            let (Action::Note(note) | Action::Take(.., note)) = &action else { return vec![action] };
            let mut block = match (&action, &network.notes[*note].event) {
                (_, Event::Conflict(conflict)) => conflicts.get(conflict).map(record).unwrap_or_default(),
                (Action::Take(buffer, position, _), Event::Drop { by }) => {
                    let (messages, kind) = (&network.buffers[*buffer].messages, network.buffers[*buffer].fields[0]);
                    let cases = messages.iter().zip(0..).filter_map(|(message, marker)| {
                        let is_taken = Expr::slot(kind, position.clone()).equals(network.constant(kind, marker));
                        Some(Branch::new(is_taken, record(drops.get(&(*by, (*message)?))?)))
                    });
                    Action::case(cases.collect(), Vec::new())
                }
                _ => Vec::new(),
            };
            block.push(action);
            block
        })
    });
    let reset = network.set(monitor, 0);
    // UPPAAL has no step for time, so that leaves the monitor as it is.
    for step in network.steps.values_mut().filter(|step| matches!(step.kind, StepKind::Eager | StepKind::Optional)) {
        step.body.insert(0, reset.clone());
    }
    monitor
}
