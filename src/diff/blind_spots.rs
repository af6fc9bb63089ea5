//! What may differ between two versions, though no observation shows it.

use itertools::Itertools;

use super::SIDES;
use crate::Model;
use crate::diagnostic::{Prose, Source};
use crate::ir::Event;
use crate::lang::{Term, parse_message, parse_term};

/// Each as a sentence, with its place.
pub fn blind_spots(models: &[Model; 2]) -> Vec<(String, Source)> {
    let mut found = Vec::new();
    for (own, other) in [(0, 1), (1, 0)] {
        let others = free_guards(&models[other]).map(|(text, _)| text).collect_vec();
        for (text, source) in free_guards(&models[own]).filter(|(text, _)| !others.contains(text)) {
            let why = format!("only the {} version has the guard `{text}`, which is a free choice", SIDES[own]);
            found.push((why, source.clone()));
        }
    }
    let network = &models[1].network;
    for note in network.notes.values() {
        let Event::Action { action, .. } = note.event else { continue };
        let written = &network.elements[action].name;
        let mut reads_variable = false;
        for argument in parse_message(written).parameters.into_iter().filter_map(parse_term) {
            let is_variable = |part: &Term| network.vars.values().any(|var| Some(&*var.name) == part.own_name());
            argument.walk(&mut |part| reads_variable |= is_variable(part));
        }
        if reads_variable {
            found.push((format!("`{written}` is compared by its text, and not by its values"), note.source.clone()));
        }
    }
    found.into_iter().unique_by(|(why, _)| why.clone()).collect()
}

fn free_guards(model: &Model) -> impl Iterator<Item = (&String, &Source)> {
    model.warnings().iter().filter_map(|warning| match &warning.prose {
        Some(Prose::Guard(text)) => Some((text, &warning.source)),
        _ => None,
    })
}
