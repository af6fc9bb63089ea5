//! Classes and enumerations, by the names of both metamodels, and the order in which their features are read.
//!
//! All classes get their ids before any attribute is read, as an attribute's type may be a class that comes later.

use itertools::Itertools;

use super::element::Element;
use super::properties::attributes;
use super::reader::Reader;
use crate::arena::Id;
use crate::model::{Class, Enumeration};

const CLASS_KINDS: [&str; 7] = ["Class", "AssociationClass", "Component", "Actor", "Interface", "Node", "Subsystem"];

impl<'a> Reader<'a> {
    pub(super) fn classifiers(&mut self) {
        for element in self.files.everywhere(&["Enumeration"]) {
            let literals = element.found("literal").chain(element.found("ownedLiteral"));
            self.add_enumeration(element, literals);
        }
        let classes = self.declare_classes();
        let methods = self.methods();
        for (class, element) in &classes {
            self.properties(*class, *element);
            self.model.classes[*class].operations = self.operations(*element, &methods);
        }
        for (child, parent) in self.generalisations(&self.classes) {
            self.model.classes[child].parents.push(parent);
        }
        for association in self.files.everywhere(&["Association", "AssociationClass"]) {
            self.association(association);
        }
        for (class, element) in classes {
            self.connectors(class, element);
        }
        self.signals();
    }

    fn declare_classes(&mut self) -> Vec<(Id<Class>, Element<'a>)> {
        let mut classes = Vec::new();
        for element in self.files.everywhere(&CLASS_KINDS) {
            // UML 1 tools draw an enumeration as a class with a stereotype.
            let mut stereotypes =
                element.found("stereotype").map(Element::name).chain(element.tagged("stereotype").map(String::from));
            if stereotypes.any(|name| name.eq_ignore_ascii_case("enumeration")) {
                self.add_enumeration(element, attributes(element));
                continue;
            }
            let class = Class { name: element.name(), source: element.source(), ..Class::default() };
            let class = self.model.classes.push(class);
            self.classes.insert(element.key(), class);
            classes.push((class, element));
        }
        classes
    }

    fn add_enumeration(&mut self, element: Element, literals: impl Iterator<Item = Element<'a>>) {
        let literals: Vec<String> = literals.map(Element::name).unique().collect();
        if !literals.is_empty() {
            let enumeration = self.model.enumerations.push(Enumeration { name: element.name(), literals });
            self.enumerations.insert(element.key(), enumeration);
        }
    }
}
