//! What a search of state machines has to look at, for each kind of advice that needs one.

use itertools::Itertools;

use crate::ir::{Action, Event, Network, Suspect};

pub fn stuck_objects(network: &Network) -> Vec<Suspect> {
    network.processes.ids().map(Suspect::Stuck).collect()
}

/// Each message that can be in a queue from which some step drops.
pub fn dropped_events(network: &Network) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for step in network.steps.values() {
        Action::walk(&step.body, &mut |action| {
            if let (Action::Take(buffer, _, note), Some(process)) = (action, step.process)
                && let Event::Drop { by } = network.notes[*note].event
            {
                let messages = network.buffers[*buffer].messages.iter().flatten();
                suspects.extend(messages.map(|message| Suspect::Dropped { process, by, message: *message }));
            }
        });
    }
    suspects.into_iter().unique().collect()
}

pub fn conflicts(network: &Network) -> Vec<Suspect> {
    let conflicts = network.notes.values().filter_map(|note| match &note.event {
        Event::Conflict(conflict) => Some(Suspect::Conflict(conflict.clone())),
        _ => None,
    });
    conflicts.unique().collect()
}

/// What the settings file can call a suspect: with its object first, and then in all objects.
pub fn names_of(network: &Network, suspect: &Suspect) -> Vec<String> {
    let in_object = |object, name: &str| vec![format!("{}.{name}", network.object_name(object)), name.into()];
    match suspect {
        Suspect::Stuck(process) => vec![network.processes[*process].name.clone()],
        Suspect::Dropped { by, message, .. } => in_object(*by, &network.elements[*message].name),
        Suspect::Conflict(conflict) => in_object(conflict.by, &conflict.vertex),
        Suspect::TimeLock => Vec::new(),
    }
}
