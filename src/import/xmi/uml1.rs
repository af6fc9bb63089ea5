//! The states of UML 1.x, where a region is a composite state inside a concurrent one.

use super::element::Element;
use super::quirks;
use super::reader::Reader;
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::model::{Kind, Machine, Place, Region, Vertex};

/// The vertices right inside a state. Enterprise Architect calls them substates.
pub fn children(state: Element<'_>) -> Result<Vec<Element<'_>>> {
    Ok([state.all("subvertex")?, state.all("substate")?].concat())
}

impl<'a> Reader<'a> {
    /// Reads what `element` has and holds into `state`.
    pub(super) fn uml1_state(&mut self, machine: Id<Machine>, state: Id<Vertex>, element: Element<'a>) -> Result<()> {
        self.vertices.insert(element.key(), (machine, state));
        self.state_features(machine, state, element)?;
        let (stubs, children): (Vec<_>, Vec<_>) =
            children(element)?.into_iter().partition(|child| child.kind() == "StubState");
        for stub in stubs {
            let name = stub.text("referenceState").map_or_else(|| stub.name(), String::from);
            self.add_vertex(machine, stub, Kind::Reference(name), Place::On(state));
        }
        let (parts, loose): (Vec<Element>, Vec<Element>) =
            children.iter().partition(|child| child.kind() == "CompositeState");
        let mut concurrent = element.is(quirks::astah::concurrency_flag(element)) && !parts.is_empty();
        if concurrent && loose.iter().any(|child| child.kind().ends_with("State") && child.kind() != "SynchState") {
            let message = format!(
                "the state{} is marked concurrent but holds plain states, so it is read as one region",
                element.quoted_name()
            );
            self.warnings.assume(&element.source(), message);
            concurrent = false;
        }
        let mut regions = Vec::new();
        for part in parts {
            if !concurrent || self.vertices.contains_key(&part.key()) {
                continue;
            }
            // A region's own behaviours and transitions count as those of the concurrent state.
            self.vertices.insert(part.key(), (machine, state));
            self.state_features(machine, state, part)?;
            let region = self.builder(machine).add_region(state, &part.name());
            regions.push(region);
            self::children(part)?.into_iter().try_for_each(|child| self.uml1_vertex(machine, region, child))?;
        }
        let rest = if concurrent { loose } else { children };
        if !rest.is_empty() {
            let region = regions.first().copied().unwrap_or_else(|| self.builder(machine).add_region(state, ""));
            rest.into_iter().try_for_each(|child| self.uml1_vertex(machine, region, child))?;
        }
        Ok(())
    }

    pub(super) fn uml1_vertex(&mut self, machine: Id<Machine>, region: Id<Region>, element: Element<'a>) -> Result<()> {
        if self.vertices.contains_key(&element.key()) {
            return Ok(());
        }
        let kind = match element.kind() {
            "Pseudostate" | "PseudoState" => self.pseudostate_kind(element),
            "FinalState" => Kind::Final,
            "SynchState" => {
                self.warnings.assume(&element.source(), "a synch state is read as a junction, which does not wait");
                Kind::Junction
            }
            _ => Kind::State,
        };
        let vertex = self.add_vertex(machine, element, kind, Place::In(region));
        if self.model.machines[machine].vertices[vertex].is_state() {
            self.uml1_state(machine, vertex, element)
        } else {
            Ok(())
        }
    }
}
