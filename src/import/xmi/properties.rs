//! What UML calls properties: a class's attributes, parts and ports, and the ends of its associations.
//!
//! UML 2 lets either the class or the association own an end, and UML 1 always the association. Both come out the same:
//! a [`Role`] for each named far end, and a `composite` [`Attribute`] if that end is a part.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::behavior::value_of;
use super::element::Element;
use super::node::plain_attribute;
use super::quirks::enterprise_architect::has_modifier;
use super::reader::Reader;
use super::types::split_array;
use crate::arena::Id;
use crate::model::{Attribute, Class, DataType, Role, Text};

pub fn attributes(owner: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let uml1 = owner.found("feature").filter(|feature| feature.kind() == "Attribute");
    uml1.chain(owner.found("ownedAttribute")).chain(owner.found("ownedPort")).unique_by(|one| one.key())
}

pub fn association_ends(association: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let roles = ["connection", "memberEnd", "ownedEnd"];
    roles.into_iter().flat_map(move |role| association.found(role)).unique_by(|end| end.key())
}

fn is_composite(property: Element) -> bool {
    property.has("aggregation", "composite") || property.is("isComposite")
}

fn is_static(attribute: Element) -> bool {
    attribute.is("isStatic") || attribute.has("ownerScope", "classifier") || has_modifier(attribute, "static")
}

fn is_read_only(attribute: Element) -> bool {
    let is_frozen = ["changeability", "changeable"].into_iter().any(|flag| attribute.has(flag, "frozen"));
    attribute.is("isReadOnly") || is_frozen || has_modifier(attribute, "const")
}

fn initial_value(attribute: Element) -> Option<Text> {
    let element = value_of(attribute, "initialValue").or_else(|| value_of(attribute, "defaultValue"));
    let inline =
        ["default", "defaultValue", "initialValue"].into_iter().find_map(|role| plain_attribute(attribute.node, role));
    let inline = inline.filter(|text| attribute.by_id(text).is_none());
    Text::new(element.as_deref().or(inline)?, &attribute.source())
}

impl<'a> Reader<'a> {
    pub(super) fn properties(&mut self, class: Id<Class>, element: Element<'a>) {
        for property in attributes(element) {
            let attribute = self.attribute(class, property);
            if attribute.name.is_empty() {
                continue;
            }
            let is_association_end = property.links("association").next().is_some() && !attribute.is_port;
            let class = &mut self.model.classes[class];
            if let (DataType::Reference(far), true) = (&attribute.ty, is_association_end) {
                class.roles.push(Role {
                    name: attribute.name.clone(),
                    class: *far,
                    multiplicity: attribute.multiplicity,
                });
                if !attribute.composite {
                    continue;
                }
            }
            class.attributes.push(attribute);
        }
    }

    fn attribute(&mut self, owner: Id<Class>, property: Element) -> Attribute {
        let (ty, is_port) = (self.data_type(property), property.kind() == "Port");
        let composite = is_composite(property) && !is_port && matches!(ty, DataType::Reference(_));
        let mut name = split_array(&property.name()).0.to_string();
        if name.is_empty() && (composite || is_port) {
            name = self.name_after_type(owner, property, &ty);
        }
        Attribute {
            name,
            ty,
            multiplicity: self.multiplicity(property),
            initial: initial_value(property),
            is_static: is_static(property),
            read_only: is_read_only(property),
            composite,
            is_port,
            source: property.source(),
        }
    }

    /// A diagram shows a part without a name as `:Pump`. It is called `Pump`, and the next one `Pump_2`.
    fn name_after_type(&mut self, owner: Id<Class>, property: Element, ty: &DataType) -> String {
        let stem = match ty {
            DataType::Reference(class) if property.kind() != "Port" => &self.model.classes[*class].name,
            _ => "port",
        };
        let taken: FxHashSet<&str> = self.model.classes[owner].attributes.iter().map(|other| &*other.name).collect();
        let mut name = stem.to_string();
        let mut number = 1;
        while taken.contains(&*name) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        self.given_names.insert(property.key(), name.clone());
        name
    }

    pub(super) fn class_of_end(&self, end: Element) -> Option<Id<Class>> {
        self.class_at(end, "participant").or_else(|| self.class_at(end, "type"))
    }

    pub(super) fn association(&mut self, association: Element<'a>) {
        let ends = association_ends(association).filter_map(|end| Some((end, self.class_of_end(end)?))).collect_vec();
        for ((near, owner), (far, class)) in ends.iter().copied().cartesian_product(ends.iter().copied()) {
            if near.key() == far.key() {
                continue;
            }
            let multiplicity = self.multiplicity(far);
            // UML 1 marks the end of the whole, and UML 2 that of the part.
            let is_part = is_composite(if far.kind() == "AssociationEnd" { near } else { far });
            let mut name = self.property_name(far);
            // Such an end says no more than that there is an object of the class, unless it asks for several.
            if name.is_empty() && is_part && multiplicity.lower > 1 {
                name = self.name_after_type(owner, far, &DataType::Reference(class));
            }
            let owner = &mut self.model.classes[owner];
            if name.is_empty() || owner.roles.iter().any(|role| role.name == name) {
                continue;
            }
            owner.roles.push(Role { name: name.clone(), class, multiplicity });
            if is_part && owner.attributes.iter().all(|attribute| attribute.name != name) {
                let (ty, source) = (DataType::Reference(class), far.source());
                owner.attributes.push(Attribute {
                    name,
                    ty,
                    multiplicity,
                    composite: true,
                    source,
                    ..Attribute::default()
                });
            }
        }
    }
}
