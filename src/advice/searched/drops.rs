//! An event that is taken from a queue and fires nothing.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Account, Played, Search, monitored, names_in_object};
use crate::advice::{Finder, Kind};
use crate::ir::{Action, Branch, Element, Event, Expr, Goal, Network, Suspect};
use crate::report::{self, Line, waiting};

pub static KIND: Kind = Kind {
    name: "no-dropped-event",
    meaning: "every event that is taken from a queue fires a transition",
    finder: Finder::Search(Search { suspects, goals, tell, minor_heading: "dropped, as no state waits for them" }),
};

/// Each message that can be in a queue from which some step drops.
fn suspects(network: &Network) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for step in network.steps.values() {
        Action::walk(&step.body, &mut |action| {
            if let (Action::Take(buffer, _, note), Some(_)) = (action, step.process)
                && let Event::Drop { by } = network.notes[*note].event
            {
                suspects.extend(network.buffers[*buffer].messages.iter().flatten().map(|message| Suspect {
                    process: step.process,
                    elements: vec![*message],
                    names: names_in_object(network.object_name(by), &network.elements[*message].name),
                    // A condition often becomes true where it does not matter.
                    is_harmless: network.change_events.contains(message),
                }));
            }
        });
    }
    suspects.into_iter().unique().collect()
}

fn goals(network: &mut Network, suspects: &[Suspect]) -> Vec<Goal> {
    let numbers: FxHashMap<_, _> = suspects.iter().map(|suspect| suspect.elements[0]).zip(1..).collect();
    monitored(network, "last drop", suspects.len(), |network, monitor, action| match action {
        Action::Take(buffer, position, note) if matches!(network.notes[*note].event, Event::Drop { .. }) => {
            let (messages, kind) = (&network.buffers[*buffer].messages, network.buffers[*buffer].fields[0]);
            let cases = messages.iter().zip(0..).filter_map(|(message, marker)| {
                let is_taken = Expr::slot(kind, position.clone()).equals(network.constant(kind, marker));
                Some(Branch::new(is_taken, vec![network.set(monitor, *numbers.get(&(*message)?)?)]))
            });
            Action::case(cases.collect(), Vec::new())
        }
        _ => Vec::new(),
    })
}

fn tell(network: &Network, suspect: &Suspect, played: Option<&Played>) -> Account {
    let message = suspect.elements[0];
    let Element { name, source, .. } = &network.elements[message];
    let object = suspect.process.map_or("", |process| &network.processes[process].name);
    let (Some(process), Some((trace, end))) = (suspect.process, played) else {
        return vec![Line::main(format!("{object} can drop {name}"), Some(source))].into();
    };
    let states = waiting::states_of(end, process);
    let labels = states.iter().filter_map(|waiting| waiting.state.as_deref()).unique().join(" and ");
    let place = if labels.is_empty() { waiting::location(end, process).0 } else { labels };
    let reacting = states.iter().filter(|waiting| waiting.messages.contains(&message)).collect_vec();
    let why = if reacting.is_empty() { "no transition takes it" } else { "no guard lets it through" };
    let (source, origin) = states.last().map_or((source, None), |innermost| (&innermost.source, innermost.origin));
    let headline = Line::main(format!("{object} can drop {name} in {place}, where {why}"), Some(source));
    let mut lines = vec![headline.about(origin)];
    let reads = reacting.iter().flat_map(|waiting| &waiting.reads).unique();
    lines.extend(reads.map(|var| Line::detail(format!("with {}", end.holding(*var)), None)));
    let senders = trace.steps.iter().flat_map(|step| &step.events).filter_map(|event| match event {
        report::Event::Send(sent) if sent.element.id == message.index() => sent.from.as_deref(),
        _ => None,
    });
    if let Ok(sender) = senders.unique().exactly_one() {
        lines.push(Line::detail(format!("it comes from {sender}"), None));
    }
    let is_awaited = network.waiting_states.iter().any(|state| state.messages.contains(&message));
    Account { minor: (!is_awaited).then(|| suspect.names[0].clone()), ..lines.into() }
}
