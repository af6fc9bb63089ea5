//! Enterprise Architect. Its XMI 1.1 pours the states of all machines of a package into one activity model, and
//! says in tagged values where each belongs.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::arena::Id;
use crate::diagnostic::Result;
use crate::import::machine_builder::MachineBuilder;
use crate::import::xmi::element::{Element, Key};
use crate::import::xmi::quirks::enterprise_architect::owner;
use crate::import::xmi::reader::{MACHINE_KINDS, Reader};
use crate::import::xmi::uml1;
use crate::model::{Machine, Region};

/// Bounds the walk along owners, which a damaged file can make a cycle of.
const MAX_OWNERS: usize = 100;

fn is_state(vertex: Element) -> bool {
    match vertex.tagged("ea_stype") {
        Some(stereotype) => stereotype == "State",
        None => vertex.kind() == "SimpleState",
    }
}

/// Reads the states in an activity container, and says whether there were any.
pub fn read_states<'a>(reader: &mut Reader<'a>, container: Element<'a>) -> Result<bool> {
    let Some(top) = container.optional("top") else { return Ok(false) };
    let vertices = uml1::children(top)?;
    let is_tagged = vertices.iter().any(|vertex| vertex.tagged("ea_stype").is_some());
    let is_action = |vertex: &Element| ["ActionState", "CallState", "SubactivityState"].contains(&vertex.kind());
    if !vertices.iter().copied().any(is_state) || (!is_tagged && vertices.iter().any(is_action)) {
        return Ok(false);
    }
    let flows = container.found("transitions").filter(|flow| flow.tagged("ea_type").is_none_or(|ty| ty == "StateFlow"));
    let ends: FxHashSet<Key> =
        flows.flat_map(|flow| flow.found("source").chain(flow.found("target"))).map(Element::key).collect();
    let in_machine =
        |vertex: Element| owner(vertex).is_some_and(|owner| MACHINE_KINDS.contains(&owner.kind()) || is_state(owner));
    let (mut vertices, others): (Vec<_>, Vec<_>) = vertices
        .into_iter()
        .partition(|vertex| is_state(*vertex) || ends.contains(&vertex.key()) || in_machine(*vertex));
    if let Some(first) = others.first() {
        reader.warnings.note(&first.source(), format!("{} activity nodes beside the states are skipped", others.len()));
    }
    // Owners come before what they own.
    vertices.sort_by_cached_key(|vertex| {
        std::iter::successors(owner(*vertex), |outer| owner(*outer)).take(MAX_OWNERS).count()
    });
    let mut regions = IndexMap::new();
    for vertex in vertices {
        let holder = owner(vertex).unwrap_or(container);
        let (machine, region) = *regions.entry(holder.key()).or_insert_with(|| region_of(reader, holder, container));
        reader.uml1_vertex(machine, region, vertex)?;
    }
    Ok(true)
}

/// A region for the vertices that a state, a machine, a class or nothing owns.
fn region_of<'a>(reader: &mut Reader<'a>, holder: Element<'a>, container: Element<'a>) -> (Id<Machine>, Id<Region>) {
    let (machine, state) = match reader.vertices.get(&holder.key()) {
        Some(known) => *known,
        None if MACHINE_KINDS.contains(&holder.kind()) => (reader.machine_for(holder), Machine::ROOT),
        None => (implied_machine(reader, holder, container), Machine::ROOT),
    };
    (machine, reader.builder(machine).first_region(state))
}

/// The machine of the states that a class owns, or else that of the package around them.
fn implied_machine(reader: &mut Reader, holder: Element, container: Element) -> Id<Machine> {
    let named = if holder.key() == container.key() { container.ancestors().next().unwrap_or(holder) } else { holder };
    let class_of = |element: Element| reader.classes.get(&element.key()).copied();
    let class = class_of(holder).or_else(|| class_of(container.optional("context")?));
    let mut builder = MachineBuilder::new(&mut reader.model, &named.name(), holder.source());
    builder.machine().class = class;
    builder.id()
}
