//! The reading of a *sketch*: a system in which nothing assigns, sends or waits.
//!
//! Its author draws what can follow what. An arrow without a label then means "at some time", and not "at once", and a
//! state with no way out is where the story ends. By UML's rules, nearly every sketch would loop for ever or deadlock.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::mentions;
use crate::diagnostic::{Source, Warnings};
use crate::model::{Event, Kind, Machine, Operation, System, Transition, TransitionKind, Trigger};

pub fn waits(system: &System) -> bool {
    let transitions = system.machines.values().flat_map(|machine| machine.transitions.values());
    transitions.flat_map(|transition| &transition.triggers).any(|trigger| matches!(trigger.event, Event::After(_)))
}

pub fn read_as_sketch(system: &mut System, warnings: &mut Warnings) {
    system.is_sketch = true;
    let (mut unlabelled, mut dead_end) = (None, None);
    for machine in system.machines.values_mut() {
        tell_events_by_arguments(machine);
        warn_of_bare_guards(machine, warnings);
        unlabelled = unlabelled.or(give_inputs(machine));
        dead_end = dead_end.or(machine.dead_ends().first().map(|state| machine.vertices[*state].source.clone()));
    }
    let readings = [
        unlabelled.as_ref().map(|_| "an arrow without a label is an input of its own"),
        dead_end.as_ref().map(|_| "a state with no way out is a valid end"),
    ];
    if let Some(first) = unlabelled.or(dead_end) {
        let readings = readings.iter().flatten().join(", and ");
        warnings.assume(&first, format!("nothing assigns, sends or waits, so this is a sketch: {readings}"));
    }
}

/// Authors often mean that the state waits until the guard holds, and are then surprised by a deadlock.
fn warn_of_bare_guards(machine: &Machine, warnings: &mut Warnings) {
    let ways_out = machine.transitions.values().into_group_map_by(|transition| transition.from);
    let is_bare = |one: &&Transition| one.triggers.is_empty() && one.guard.is_some() && one.guard_text() != "else";
    let mut states = machine.states().filter_map(|(id, _)| ways_out.get(&id));
    if let Some([first, ..]) =
        states.find(|all| all.iter().all(|one| is_bare(one) && one.guard_text() != "true")).map(Vec::as_slice)
    {
        let guard = first.guard_text();
        let fix = format!("to wait for it, write `when({guard})`, or leave out the brackets");
        warnings
            .note(&first.source, format!("an arrow with only a guard, like `[{guard}]`, is tried just once; {fix}"));
    }
}

/// Gives the place of the first arrow that got one.
fn give_inputs(machine: &mut Machine) -> Option<Source> {
    // Where a bar or a junction has an event on any of its arrows, all wait for that one.
    let triggered = machine.transitions.values().filter(|transition| !transition.triggers.is_empty());
    let is_connector = |vertex: &_| matches!(machine.vertices[*vertex].kind, Kind::Junction | Kind::Bar);
    let served: FxHashSet<_> = triggered.flat_map(|one| [one.from, one.to]).filter(is_connector).collect();
    let (mut first, mut counts) = (None, FxHashMap::<String, usize>::default());
    for id in machine.transitions.ids() {
        let transition = &machine.transitions[id];
        let (from, to) = (&machine.vertices[transition.from], &machine.vertices[transition.to]);
        let is_bare = transition.triggers.is_empty() && transition.guard.is_none() && transition.effect.is_empty();
        let is_simple = from.kind == Kind::State && from.regions.is_empty() && from.submachine.is_none();
        if !is_bare || !is_simple || served.contains(&transition.to) || transition.kind == TransitionKind::Internal {
            continue;
        }
        let [from, end] = [from, to].map(|vertex| vertex.label().trim_matches(['(', ')']));
        let name = if to.kind == Kind::Bar {
            // The arrows into a join fire together.
            format!("(on to {end})")
        } else {
            let count = counts.entry(format!("{from} to {end}")).or_default();
            *count += 1;
            if *count == 1 { format!("({from} to {end})") } else { format!("({from} to {end}, {count})") }
        };
        let trigger = Trigger::new(Event::Message(Operation::new(name, Vec::new())), transition.source.clone());
        first.get_or_insert(transition.source.clone());
        machine.transitions[id].triggers.push(Trigger { is_implied: true, ..trigger });
    }
    first
}

/// `done(ok)` and `done(failed)` are two events, where nothing reads `ok` or `failed`.
fn tell_events_by_arguments(machine: &mut Machine) {
    let transitions = || machine.transitions.values();
    let code = transitions().flat_map(|one| one.guard.iter().chain(&one.effect)).map(|code| &code.text).join(" ");
    let operations =
        transitions().flat_map(|transition| &transition.triggers).filter_map(|trigger| match &trigger.event {
            Event::Message(operation) if !operation.parameters.is_empty() => Some((operation.name.clone(), operation)),
            _ => None,
        });
    let are_constants = |all: &[&Operation]| {
        let mut parameters = all.iter().flat_map(|operation| &operation.parameters);
        !all.iter().all_equal() && !parameters.any(|parameter| mentions(&code, &parameter.name))
    };
    let namesakes = operations.into_group_map().into_iter();
    let told_apart: FxHashSet<_> = namesakes.filter(|(_, all)| are_constants(all)).map(|(name, _)| name).collect();
    for Trigger { event, .. } in machine.transitions.values_mut().flat_map(|transition| &mut transition.triggers) {
        if matches!(event, Event::Message(operation) if told_apart.contains(&operation.name)) {
            *event = Event::Message(Operation::new(event.to_string(), Vec::new()));
        }
    }
}
