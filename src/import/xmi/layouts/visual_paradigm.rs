//! Visual Paradigm, which puts top-level states in a class or package and leaves the machine only their transitions.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::import::machine_builder::MachineBuilder;
use crate::import::xmi::element::{Element, Key};
use crate::import::xmi::node::roles;
use crate::import::xmi::reader::{MACHINE_KINDS, Reader};
use crate::import::xmi::transitions;
use crate::model::{Machine, Place};

fn is_outside_a_region(vertex: Element) -> bool {
    roles(vertex.node).any(|role| ["ownedMember", "packagedElement", "nestedClassifier"].contains(&role))
}

pub fn read_states(reader: &mut Reader) -> Result<()> {
    let mut groups: IndexMap<Key, (Element, Vec<Element>)> = IndexMap::new();
    for vertex in reader
        .files
        .own(&["State", "FinalState", "Pseudostate"])
        .into_iter()
        .filter(|vertex| is_outside_a_region(*vertex))
    {
        if let Some(holder) = vertex.ancestors().next() {
            groups.entry(holder.key()).or_insert((holder, Vec::new())).1.push(vertex);
        }
    }
    if groups.is_empty() {
        return Ok(());
    }
    // A group belongs to the machine that has a transition from one of its vertices.
    let mut machines = FxHashMap::default();
    for transition in reader.files.own(&transitions::KINDS) {
        let machine = transition.ancestors().find(|outer| MACHINE_KINDS.contains(&outer.kind()));
        let holder = transition.optional("source").and_then(|source| source.ancestors().next());
        if let Some((holder, machine)) = holder.zip(machine) {
            machines.entry(holder.key()).or_insert(machine);
        }
    }
    for (key, (holder, vertices)) in groups {
        let owner = if MACHINE_KINDS.contains(&holder.kind()) { Some(holder) } else { machines.get(&key).copied() };
        let (id, state) = reader.vertices.get(&key).copied().unwrap_or_else(|| match owner {
            Some(machine) => (reader.machine_for(machine), Machine::ROOT),
            None => (MachineBuilder::new(&mut reader.model, "", holder.source()).id(), Machine::ROOT),
        });
        let machine = &mut reader.model.machines[id];
        machine.class = machine.class.or(reader.classes.get(&key).copied());
        if machine.name.is_empty() {
            machine.name = holder.name();
        }
        let region = reader.builder(id).first_region(state);
        vertices.into_iter().try_for_each(|vertex| reader.uml2_vertex(id, Place::In(region), vertex))?;
    }
    Ok(())
}
