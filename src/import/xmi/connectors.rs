//! The connectors of a composite structure diagram, or of SysML's internal block diagram.

use itertools::Itertools;

use super::element::Element;
use super::properties::association_ends;
use super::reader::Reader;
use crate::arena::Id;
use crate::model::{Class, Connector, ConnectorEnd, DataType};

impl<'a> Reader<'a> {
    pub(super) fn connectors(&mut self, class: Id<Class>, element: Element<'a>) {
        for connector in element.found("ownedConnector") {
            let ends = connector.found("end").collect_vec();
            let roles = self.association_roles(connector, &ends);
            let read: Option<Vec<_>> =
                ends.iter().zip(roles).map(|(end, role)| self.connector_end(class, *end, role)).collect();
            let source = connector.source();
            match read.filter(|ends| ends.len() >= 2) {
                Some(ends) => self.model.classes[class].connectors.push(Connector { ends, source }),
                None => {
                    let (name, class) = (connector.quoted_name(), &self.model.classes[class].name);
                    let message =
                        format!("the connector{name} does not join parts or ports of `{class}`, and is left out");
                    self.warnings.note(&source, message);
                }
            }
        }
    }

    fn connector_end(&self, class: Id<Class>, end: Element, role: Option<String>) -> Option<ConnectorEnd> {
        let joined = end.optional("role")?;
        if joined.kind() != "Port" {
            return Some(ConnectorEnd { part: Some(self.part_of(class, joined)?), port: None, role });
        }
        // Enterprise Architect leaves out the part, and puts the port inside that part or inside the part's class.
        let holder = end.optional("partWithPort").or_else(|| joined.ancestors().next())?;
        let part = match self.classes.get(&holder.key()) {
            Some(owner) if self.model.lineage(class).contains(owner) => None,
            Some(owner) => Some(self.only_part(class, *owner)?),
            None => Some(self.part_of(class, holder)?),
        };
        Some(ConnectorEnd { part, port: Some(self.property_name(joined)), role })
    }

    /// The property's name, if it is one of the class's own, and not one inside a part.
    fn part_of(&self, class: Id<Class>, property: Element) -> Option<String> {
        let (name, lineage) = (self.property_name(property), self.model.lineage(class));
        let owner = property.ancestors().next().and_then(|owner| self.classes.get(&owner.key()));
        let has_it = |class: &Class| {
            class.attributes.iter().any(|own| own.name == name) || class.roles.iter().any(|own| own.name == name)
        };
        let is_own = owner.is_none_or(|owner| lineage.contains(owner));
        (is_own && lineage.iter().any(|class| has_it(&self.model.classes[*class]))).then_some(name)
    }

    fn only_part(&self, whole: Id<Class>, ty: Id<Class>) -> Option<String> {
        let attributes = self.model.lineage(whole).into_iter().flat_map(|class| &self.model.classes[class].attributes);
        let parts = attributes.filter(|attribute| attribute.composite && attribute.ty == DataType::Reference(ty));
        parts.exactly_one().ok().map(|part| part.name.clone())
    }

    /// For each end, the name of its end in the association that types the connector.
    fn association_roles(&self, connector: Element, ends: &[Element]) -> Vec<Option<String>> {
        let mut members = connector.found("type").flat_map(association_ends).collect_vec();
        // UML pairs the two lists by position, but tools keep the order in which the connector was drawn.
        let fits = |(end, member): (&Element, &Element)| {
            let joined = end.optional("role").and_then(|role| self.class_at(role, "type"));
            let classes = joined.zip(self.class_of_end(*member));
            classes.is_none_or(|(joined, wanted)| self.model.lineage(joined).contains(&wanted))
        };
        if !ends.iter().zip(&members).all(fits) {
            members.reverse();
        }
        let role = |(position, end): (usize, &Element)| {
            let member = end.optional("definingEnd").or(members.get(position).copied())?;
            Some(self.property_name(member)).filter(|name| !name.is_empty())
        };
        ends.iter().enumerate().map(role).collect()
    }
}
