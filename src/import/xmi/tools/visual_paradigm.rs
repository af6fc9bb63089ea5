//! Visual Paradigm, which puts top-level states in a class or package and leaves the machine only their transitions.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::import::xmi::element::{Element, Key, roles};
use crate::import::xmi::{MACHINE_KINDS, Reader, transitions};
use crate::model::{Machine, Place};

fn is_stray(vertex: Element) -> bool {
    roles(vertex.node).any(|role| ["ownedMember", "packagedElement", "nestedClassifier"].contains(&role))
}

impl<'a> Reader<'a> {
    pub(in crate::import::xmi) fn visual_paradigm_strays(&mut self) -> Result<()> {
        let mut groups: IndexMap<Key, (Element, Vec<Element>)> = IndexMap::new();
        for vertex in
            self.files.own(&["State", "FinalState", "Pseudostate"]).into_iter().filter(|vertex| is_stray(*vertex))
        {
            if let Some(holder) = vertex.ancestors().next() {
                groups.entry(holder.key()).or_insert((holder, Vec::new())).1.push(vertex);
            }
        }
        if groups.is_empty() {
            return Ok(());
        }
        // A group belongs to the machine that has a transition from one of its vertices.
        let mut adopters = FxHashMap::default();
        for transition in self.files.own(&transitions::KINDS) {
            let machine = transition.ancestors().find(|outer| MACHINE_KINDS.contains(&outer.kind()));
            let holder = transition.optional("source").and_then(|source| source.ancestors().next());
            if let Some((holder, machine)) = holder.zip(machine) {
                adopters.entry(holder.key()).or_insert(machine);
            }
        }
        for (key, (holder, vertices)) in groups {
            let adopter =
                if MACHINE_KINDS.contains(&holder.kind()) { Some(holder) } else { adopters.get(&key).copied() };
            let (id, state) = self.vertices.get(&key).copied().unwrap_or_else(|| match adopter {
                Some(machine) => (self.machine_for(machine), Machine::ROOT),
                None => (self.model.machines.push(Machine::new("", holder.source())), Machine::ROOT),
            });
            let machine = &mut self.model.machines[id];
            machine.class = machine.class.or(self.classes.get(&key).copied());
            if machine.name.is_empty() {
                machine.name = holder.name();
            }
            let first = machine.vertices[state].regions.first().copied();
            let region = first.unwrap_or_else(|| machine.add_region(state, ""));
            vertices.into_iter().try_for_each(|vertex| self.uml2_vertex(id, Place::In(region), vertex))?;
        }
        Ok(())
    }
}
