//! The regions and states of UML 2.

use super::element::Element;
use super::reader::Reader;
use crate::arena::Id;
use crate::diagnostic::{Error, Result};
use crate::model::{Kind, Machine, Place, Vertex};

impl<'a> Reader<'a> {
    /// Reads what `element`, a state or a machine, has and holds into `state`.
    pub(super) fn uml2_state(&mut self, machine: Id<Machine>, state: Id<Vertex>, element: Element<'a>) -> Result<()> {
        self.state_features(machine, state, element)?;
        for point in element.all("connectionPoint")? {
            self.uml2_vertex(machine, Place::On(state), point)?;
        }
        for reference in element.all("connection")? {
            self.uml2_vertex(machine, Place::On(state), reference)?;
        }
        if element.links("extendedStateMachine").chain(element.links("redefinedState")).next().is_some() {
            self.warnings.assume(
                &element.source(),
                "redefinition is not supported: only what this element itself holds is read",
            );
        }
        for part in element.all("region")? {
            let region = self.builder(machine).add_region(state, &part.name());
            part.all("subvertex")?
                .into_iter()
                .try_for_each(|child| self.uml2_vertex(machine, Place::In(region), child))?;
        }
        Ok(())
    }

    pub(super) fn uml2_vertex(&mut self, machine: Id<Machine>, place: Place, element: Element<'a>) -> Result<()> {
        if self.vertices.contains_key(&element.key()) {
            return Ok(());
        }
        let kind = match element.kind() {
            "Pseudostate" => self.pseudostate_kind(element),
            "FinalState" => Kind::Final,
            "ConnectionPointReference" | "connection" => {
                let point = element.one("entry")?.or(element.one("exit")?);
                Kind::Reference(point.map_or_else(|| element.name(), |point| point.id().into()))
            }
            _ if matches!(place, Place::On(_)) => {
                return Err(Error::at(
                    &element.source(),
                    format!("a `{}` cannot be a connection point", element.kind()),
                ));
            }
            _ => Kind::State,
        };
        let vertex = self.add_vertex(machine, element, kind, place);
        if self.model.machines[machine].vertices[vertex].is_state() {
            self.uml2_state(machine, vertex, element)
        } else {
            Ok(())
        }
    }
}
