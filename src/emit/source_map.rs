//! The source map: where each generated name came from. Ids and lines are only here, so that saving a model again
//! leaves the checkers' files as they are.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::Emitter;
use crate::diagnostic::Source;
use crate::ir::{Action, Footprint, Role};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct SourceMap<'a> {
    format: u32,
    model: &'a str,
    /// What one unit of the generated times stands for.
    time_unit: String,
    variables: IndexMap<&'a str, Variable<'a>>,
    states: IndexMap<&'a str, Element>,
    transitions: IndexMap<&'a str, Element>,
    /// For each step, the transitions that it can fire.
    steps: IndexMap<&'a str, Vec<&'a str>>,
    /// For each property, its claims and specifications.
    properties: IndexMap<&'a str, &'a [String]>,
}

#[derive(Serialize)]
struct Variable<'a> {
    object: &'a str,
    name: &'a str,
}

#[derive(Serialize)]
struct Element {
    text: String,
    source: Source,
}

pub fn write(emitter: &Emitter, folder: &Path) -> serde_json::Result<String> {
    let (network, names) = (emitter.network, &emitter.names);
    let element = |text, source: &Source| {
        let path = Path::new(&*source.file);
        let file = path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy()).join("/");
        Element { text, source: Source { file: file.into(), ..source.clone() } }
    };
    let data = network.vars.iter().filter(|(id, var)| var.role == Role::Data && emitter.used.touches(*id));
    let literals =
        network.enums.iter().flat_map(|(id, enumeration)| enumeration.literals.iter().zip(&names.literals[id]));
    let point = |note| network.point_at(note).map(|point| &*names.points[point]);
    let fired_by = |body: &[Action]| {
        let called = Footprint::of_block(network, body)
            .routines
            .into_iter()
            .sorted()
            .map(|routine| &network.routines[routine].body[..]);
        let mut points = Vec::new();
        for block in std::iter::once(body).chain(called) {
            Action::walk(block, &mut |action| {
                if let Action::Note(note) = action {
                    points.extend(point(*note));
                }
            });
        }
        points.into_iter().unique().collect()
    };
    let map = SourceMap {
        format: FORMAT,
        model: &network.name,
        time_unit: network.time_unit.describe(1),
        variables: data
            .map(|(id, var)| (&*names.vars[id], Variable { object: network.owner_name(var), name: &var.name }))
            .collect(),
        states: literals
            .filter_map(|(literal, name)| Some((&**name, element(literal.label.clone(), literal.source.as_ref()?))))
            .collect(),
        transitions: network
            .notes
            .iter()
            .filter_map(|(id, note)| Some((point(id)?, element(network.sentence(id).predicate, &note.source))))
            .collect(),
        steps: network.steps.iter().map(|(id, step)| (&*names.steps[id], fired_by(&step.body))).collect(),
        properties: network
            .properties
            .iter()
            .zip(&names.goals)
            .map(|(property, goals)| (&*property.name, &goals[..]))
            .collect(),
    };
    Ok(serde_json::to_string_pretty(&map)? + "\n")
}
