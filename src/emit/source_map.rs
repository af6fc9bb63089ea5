//! The source map: where each generated name came from. Ids and lines are only here, so that saving a model again
//! leaves the checkers' files as they are.

use std::io::{self, Write};
use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Emitter;
use super::text::Stream;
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
    states: Entries<'a, Element>,
    transitions: Entries<'a, Element>,
    /// For each step, the transitions that it can fire.
    steps: Entries<'a, Vec<&'a str>>,
    /// For each property, its claims and specifications.
    properties: IndexMap<&'a str, &'a [String]>,
}

struct Entries<'a, T>(Stream<'a, (&'a str, T)>);

impl<T: Serialize> Serialize for Entries<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(&self.0)
    }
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

pub fn write(emitter: &Emitter, folder: &Path, out: &mut dyn Write) -> io::Result<()> {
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
    let states = literals.filter_map(|(literal, name)| Some((&**name, &literal.label, literal.source.as_ref()?)));
    let notes: IndexMap<&str, _> = network.notes.ids().filter_map(|id| Some((point(id)?, id))).collect();
    let map = SourceMap {
        format: FORMAT,
        model: &network.name,
        time_unit: network.time_unit.describe(1),
        variables: data
            .map(|(id, var)| (&*names.vars[id], Variable { object: network.owner_name(var), name: &var.name }))
            .collect(),
        states: Entries(Stream::of(
            states.unique_by(|(name, ..)| *name).map(|(name, label, source)| (name, element(label.clone(), source))),
        )),
        transitions: Entries(Stream::of(
            notes
                .into_iter()
                .map(|(name, id)| (name, element(network.sentence(id).predicate, &network.notes[id].source))),
        )),
        steps: Entries(Stream::of(network.steps.iter().map(|(id, step)| (&*names.steps[id], fired_by(&step.body))))),
        properties: network
            .properties
            .iter()
            .zip(&names.goals)
            .map(|(property, goals)| (&*property.name, &goals[..]))
            .collect(),
    };
    serde_json::to_writer_pretty(&mut *out, &map)?;
    out.write_all(b"\n")
}
