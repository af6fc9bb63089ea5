//! A step that has to choose between transitions. Lowering notes each such choice, where this kind is wanted.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Account, Played, Search, monitored, names_in_object};
use crate::advice::{Finder, Kind};
use crate::ir::{Action, Conflict, Event, Goal, Network, Suspect};
use crate::report::Line;

pub static KIND: Kind = Kind {
    name: "deterministic",
    meaning: "no step has to choose between transitions whose guards both hold",
    finder: Finder::Search(Search {
        suspects,
        goals,
        tell,
        minor_heading: "choices without a guard, which may be left open on purpose",
    }),
};

fn conflicts(network: &Network) -> impl Iterator<Item = &Conflict> {
    network.notes.values().filter_map(|note| if let Event::Conflict(it) = &note.event { Some(&**it) } else { None })
}

fn suspects(network: &Network) -> Vec<Suspect> {
    let suspect = |conflict: &Conflict| Suspect {
        elements: conflict.transitions.into(),
        names: names_in_object(network.object_name(conflict.by), &conflict.vertex),
        ..Suspect::default()
    };
    conflicts(network).map(suspect).unique().collect()
}

fn goals(network: &mut Network, suspects: &[Suspect]) -> Vec<Goal> {
    let numbers: FxHashMap<_, _> = suspects.iter().map(|suspect| &suspect.elements[..]).zip(1..).collect();
    monitored(network, "last conflict", suspects.len(), |network, monitor, action| {
        let Action::Note(note) = action else { return Vec::new() };
        let Event::Conflict(conflict) = &network.notes[*note].event else { return Vec::new() };
        Vec::from_iter(numbers.get(&conflict.transitions[..]).map(|number| network.set(monitor, *number)))
    })
}

fn tell(network: &Network, suspect: &Suspect, _: Option<&Played>) -> Account {
    let conflict = conflicts(network).find(|conflict| conflict.transitions[..] == suspect.elements);
    let Some(Conflict { by, vertex, origin, source, transitions, is_open }) = conflict else {
        return Vec::new().into();
    };
    let headline = format!("at {vertex}, {} has to choose between transitions", network.object_name(*by));
    let mut lines = vec![Line::main(headline, Some(source)).about(*origin)];
    let options = transitions.map(|transition| &network.elements[transition]);
    lines.extend(options.map(|option| Line::detail(option.text.clone(), Some(&option.source))));
    Account { minor: is_open.then(|| suspect.names[0].clone()), ..lines.into() }
}
