//! Writes each submachine out inside the state that uses it.

use std::rc::Rc;

use crate::arena::{Id, Table};
use crate::diagnostic::{Error, Result, did_you_mean};
use crate::model::{ElementId, Kind, Machine, Place, Region, System, Transition, Vertex};

const MAX_VERTICES: usize = 20_000;
const MAX_DEPTH: usize = 100;

/// A vertex of the model, by its machine.
pub type VertexId = (Id<Machine>, Id<Vertex>);

/// A machine, and what each of its parts is a copy of. Parts that are added later are copies of nothing.
pub struct Expanded {
    pub machine: Machine,
    pub vertex_origins: Table<Vertex, Option<VertexId>>,
    pub transition_origins: Table<Transition, Option<ElementId>>,
}

pub fn expand(model: &System, origin: Id<Machine>) -> Result<Expanded> {
    let mut machine = model.machines[origin].clone();
    let mut vertex_origins = Vec::from_iter(machine.vertices.ids().map(|id| (origin, id)));
    let mut transition_origins = Vec::from_iter(machine.transitions.ids().map(|id| ElementId::Transition(origin, id)));
    // For each vertex, the machines that it is a copy from, outermost first.
    let mut chains: Table<Vertex, Rc<[Id<Machine>]>> = machine.vertices.map(|_| [origin].into());
    let mut next = 0;
    while next < machine.vertices.len() {
        let state = Id::at(next);
        next += 1;
        let source = &machine.vertices[state].source;
        if machine.ancestry(state).nth(MAX_DEPTH).is_some() {
            return Err(Error::at(source, format!("states nest more than {MAX_DEPTH} deep, which is the limit")));
        }
        // The first vertex stands for the machine itself.
        if machine.vertices.len() - 1 > MAX_VERTICES {
            let message =
                format!("with any submachines, the machine has more than {MAX_VERTICES} states, which is the limit");
            return Err(Error::at(source, message));
        }
        let Some(used) = machine.vertices[state].submachine else { continue };
        let inner = &model.machines[used];
        if chains[state].contains(&used) {
            return Err(Error::at(
                source,
                format!("the submachine `{}` contains itself, so it has no end", inner.name),
            ));
        }
        let chain: Rc<[_]> = chains[state].iter().copied().chain([used]).collect();
        copy_into(&mut machine, state, inner);
        vertex_origins.extend(inner.vertices.ids().filter(|id| *id != Machine::ROOT).map(|id| (used, id)));
        transition_origins.extend(inner.transitions.ids().map(|id| ElementId::Transition(used, id)));
        while chains.len() < machine.vertices.len() {
            chains.push(chain.clone());
        }
    }
    resolve_references(&mut machine)?;
    Ok(Expanded {
        machine,
        vertex_origins: vertex_origins.into_iter().map(Some).collect(),
        transition_origins: transition_origins.into_iter().map(Some).collect(),
    })
}

fn copy_into(machine: &mut Machine, state: Id<Vertex>, inner: &Machine) {
    let (vertices_before, regions_before) = (machine.vertices.len(), machine.regions.len());
    let vertex = |old: Id<Vertex>| if old == Machine::ROOT { state } else { Id::at(vertices_before + old.index() - 1) };
    let region = |old: Id<Region>| Id::at(regions_before + old.index());
    for old in inner.regions.values() {
        let vertices = old.vertices.iter().copied().map(vertex).collect();
        machine.regions.push(Region { name: old.name.clone(), owner: vertex(old.owner), vertices });
    }
    for old in inner.vertices.values() {
        let regions = old.regions.iter().copied().map(region);
        let place = match old.place {
            Place::In(outer) => Place::In(region(outer)),
            Place::On(outer) => Place::On(vertex(outer)),
            Place::Root => {
                let state = &mut machine.vertices[state];
                state.regions.extend(regions);
                state.entry.extend(old.entry.iter().cloned());
                state.activity.extend(old.activity.iter().cloned());
                state.exit.splice(0..0, old.exit.iter().cloned());
                state.defers.extend(old.defers.iter().cloned());
                continue;
            }
        };
        machine.vertices.push(Vertex { place, regions: regions.collect(), ..old.clone() });
    }
    for old in inner.transitions.values() {
        machine.transitions.push(Transition { from: vertex(old.from), to: vertex(old.to), ..old.clone() });
    }
}

/// Moves the transitions of each connection point reference to the copy of the vertex that it stands for.
fn resolve_references(machine: &mut Machine) -> Result<()> {
    let mut meant: Table<Vertex, Id<Vertex>> = machine.vertices.ids().collect();
    let mut used = machine.vertices.map(|_| false);
    for transition in machine.transitions.values() {
        (used[transition.from], used[transition.to]) = (true, true);
    }
    for (reference, vertex) in machine.vertices.iter().filter(|(reference, _)| used[*reference]) {
        let (Kind::Reference(wanted), Some(state)) = (&vertex.kind, machine.parent(reference)) else { continue };
        let inside = machine.vertices.iter().filter(|(id, other)| {
            *id != state
                && !matches!(other.kind, Kind::Reference(_))
                && (state == Machine::ROOT || machine.contains(state, *id))
        });
        let name = wanted.rsplit("::").next().unwrap_or(wanted);
        let found = inside.clone().find(|(_, other)| *other.source.id == **wanted);
        let Some((found, _)) =
            found.or_else(|| inside.clone().find(|(_, other)| !name.is_empty() && other.name == name))
        else {
            let hint = did_you_mean(name, inside.map(|(_, other)| &other.name));
            let state = machine.vertices[state].label();
            return Err(Error::at(
                &vertex.source,
                format!("this connection point of `{state}` stands for `{wanted}`, which its submachine lacks{hint}"),
            ));
        };
        meant[reference] = found;
    }
    for transition in machine.transitions.values_mut() {
        (transition.from, transition.to) = (meant[transition.from], meant[transition.to]);
    }
    Ok(())
}
