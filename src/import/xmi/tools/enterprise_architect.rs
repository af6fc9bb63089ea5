//! Enterprise Architect. Its XMI 1.1 pours the states of all machines of a package into one activity model, and
//! says in tagged values where each belongs.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::arena::Id;
use crate::diagnostic::Result;
use crate::import::xmi::element::{Element, Key, plain_attribute, roles, xmi_attribute};
use crate::import::xmi::{MACHINE_KINDS, Reader, behavior, uml1};
use crate::lang::Label;
use crate::model::{Machine, Region, Transition, Vertex};

/// Bounds the walk along owners, which a damaged file can make a cycle of.
const MAX_OWNERS: usize = 100;

/// In its XMI 2 every transition says that it is local.
pub fn wrote(element: Element) -> bool {
    element.exporter().contains("Enterprise Architect") || element.id().starts_with("EAID_")
}

pub fn owner(element: Element<'_>) -> Option<Element<'_>> {
    element.by_id(element.tagged("owner")?)
}

/// A pseudostate may have only a number for its kind.
pub fn pseudostate_kind(pseudostate: Element) -> Option<&'static str> {
    if pseudostate.tagged("ea_stype") == Some("Synchronization") {
        return Some("fork");
    }
    if pseudostate.tagged("ea_stype") == Some("Decision") {
        return Some("choice");
    }
    Some(match pseudostate.tagged("ea_ntype")? {
        "3" | "100" => "initial",
        "4" | "101" => "final",
        "5" => "shallowHistory",
        "10" => "junction",
        "11" => "choice",
        "12" => "terminate",
        "13" => "entryPoint",
        "14" => "exitPoint",
        "15" => "deepHistory",
        _ => "unnumbered",
    })
}

fn is_state(vertex: Element) -> bool {
    match vertex.tagged("ea_stype") {
        Some(stereotype) => stereotype == "State",
        None => vertex.kind() == "SimpleState",
    }
}

impl<'a> Reader<'a> {
    /// Reads the states in an activity container, and says whether there were any.
    pub(in crate::import::xmi) fn enterprise_architect_states(&mut self, container: Element<'a>) -> Result<bool> {
        let Some(top) = container.optional("top") else { return Ok(false) };
        let vertices = uml1::children(top)?;
        let is_tagged = vertices.iter().any(|vertex| vertex.tagged("ea_stype").is_some());
        let is_action = |vertex: &Element| ["ActionState", "CallState", "SubactivityState"].contains(&vertex.kind());
        if !vertices.iter().copied().any(is_state) || (!is_tagged && vertices.iter().any(is_action)) {
            return Ok(false);
        }
        let flows =
            container.found("transitions").filter(|flow| flow.tagged("ea_type").is_none_or(|ty| ty == "StateFlow"));
        let ends: FxHashSet<Key> =
            flows.flat_map(|flow| flow.found("source").chain(flow.found("target"))).map(Element::key).collect();
        let in_machine = |vertex: Element| {
            owner(vertex).is_some_and(|owner| MACHINE_KINDS.contains(&owner.kind()) || is_state(owner))
        };
        let (mut vertices, others): (Vec<_>, Vec<_>) = vertices
            .into_iter()
            .partition(|vertex| is_state(*vertex) || ends.contains(&vertex.key()) || in_machine(*vertex));
        if let Some(first) = others.first() {
            self.warnings
                .note(&first.source(), format!("{} activity nodes beside the states are skipped", others.len()));
        }
        // Owners come before what they own.
        vertices.sort_by_cached_key(|vertex| {
            std::iter::successors(owner(*vertex), |outer| owner(*outer)).take(MAX_OWNERS).count()
        });
        let mut regions = IndexMap::new();
        for vertex in vertices {
            let holder = owner(vertex).unwrap_or(container);
            let (machine, region) = *regions.entry(holder.key()).or_insert_with(|| self.region_of(holder, container));
            self.uml1_vertex(machine, region, vertex)?;
        }
        Ok(true)
    }

    /// A region for the vertices that a state, a machine, a class or nothing owns.
    fn region_of(&mut self, holder: Element<'a>, container: Element<'a>) -> (Id<Machine>, Id<Region>) {
        let known = self.vertices.get(&holder.key()).copied();
        let (machine, state): (Id<Machine>, Id<Vertex>) = known.unwrap_or_else(|| {
            if MACHINE_KINDS.contains(&holder.kind()) {
                return (self.machine_for(holder), Machine::ROOT);
            }
            let named =
                if holder.key() == container.key() { container.ancestors().next().unwrap_or(holder) } else { holder };
            let class = [Some(holder), container.optional("context")]
                .into_iter()
                .flatten()
                .find_map(|class| self.classes.get(&class.key()));
            (
                self.model
                    .machines
                    .push(Machine { class: class.copied(), ..Machine::new(&named.name(), holder.source()) }),
                Machine::ROOT,
            )
        });
        let first = self.model.machines[machine].vertices[state].regions.first().copied();
        (machine, first.unwrap_or_else(|| self.model.machines[machine].add_region(state, "")))
    }

    /// Reads an internal transition that stands for a state's entry, do or exit behaviour, if it is one.
    pub(in crate::import::xmi) fn enterprise_architect_behavior(&mut self, transition: Element<'a>) -> Result<bool> {
        let state = transition.ancestors().next().and_then(|state| self.vertices.get(&state.key()));
        let Some(&(machine, state)) = state.filter(|_| roles(transition.node).any(|role| role == "internalTransition"))
        else {
            return Ok(false);
        };
        let ty = transition.node.descendants().find_map(|node| transition.at(node).tagged("type"));
        let state = &mut self.model.machines[machine].vertices[state];
        let behaviors = match ty {
            Some("do") => &mut state.activity,
            Some("entry") => &mut state.entry,
            Some("exit") => &mut state.exit,
            _ => return Ok(false),
        };
        behaviors.extend(behavior::texts(transition, "effect")?);
        Ok(true)
    }

    /// The trigger, guard and effect are repeated as private data, and sometimes only there.
    pub(in crate::import::xmi) fn enterprise_architect_label(
        &mut self,
        transition: &mut Transition,
        element: Element<'a>,
    ) {
        let connector = element.connector();
        let properties = connector.and_then(|connector| connector.written("extendedProperties").next());
        let [trigger, guard, effect] = ["privatedata1", "privatedata2", "privatedata3"]
            .map(|tag| element.tagged(tag).or_else(|| plain_attribute(properties?.node, tag)).unwrap_or_default());
        self.apply_label(transition, &Label { trigger, guard, effect });
    }
}

/// The id of the transition that a node of the XMI 2 extension tells more about.
pub fn connector_of<'a>(node: roxmltree::Node<'a, '_>) -> Option<&'a str> {
    xmi_attribute(node, "idref").filter(|_| node.tag_name().name() == "connector")
}
