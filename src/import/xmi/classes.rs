//! Classes, enumerations, signals and associations, by the names of both metamodels.
//!
//! All classes get their ids before any attribute is read, as an attribute's type may be a class that comes later.

use itertools::Itertools;

use super::behavior::value_of;
use super::element::Element;
use super::node::{plain_attribute, xmi_attribute};
use super::reader::Reader;
use crate::arena::Id;
use crate::model::{Attribute, Class, DataType, Enumeration, Operation, Parameter, Role, Text};

const CLASS_KINDS: [&str; 7] = ["Class", "AssociationClass", "Component", "Actor", "Interface", "Node", "Subsystem"];

fn attributes<'a>(owner: Element<'a>) -> impl Iterator<Item = Element<'a>> {
    owner.found("feature").filter(|feature| feature.kind() == "Attribute").chain(owner.found("ownedAttribute"))
}

impl<'a> Reader<'a> {
    pub(super) fn classifiers(&mut self) {
        for element in self.files.everywhere(&["Enumeration"]) {
            let literals = element.found("literal").chain(element.found("ownedLiteral"));
            self.add_enumeration(element, literals);
        }
        let mut classes = Vec::new();
        for element in self.files.everywhere(&CLASS_KINDS) {
            // UML 1 tools draw an enumeration as a class with a stereotype.
            let stereotypes =
                element.found("stereotype").map(Element::name).chain(element.tagged("stereotype").map(String::from));
            if stereotypes.into_iter().any(|name| name.eq_ignore_ascii_case("enumeration")) {
                self.add_enumeration(element, attributes(element));
                continue;
            }
            let class =
                self.model.classes.push(Class { name: element.name(), source: element.source(), ..Class::default() });
            self.classes.insert(element.key(), class);
            classes.push((class, element));
        }
        for (class, element) in classes {
            for shared in attributes(element).filter(|one| {
                (one.is("isStatic") || one.text("ownerScope") == Some("classifier")) && !one.is("isReadOnly")
            }) {
                self.warnings.assume(
                    &shared.source(),
                    format!("the attribute{} is static, but each object gets its own", shared.quoted_name()),
                );
            }
            self.features(class, element);
        }
        self.model.signals =
            self.files.everywhere(&["Signal"]).into_iter().map(|signal| self.operation(signal)).collect();
        for element in self.files.everywhere(&["Generalization"]) {
            let end = |roles: [&str; 2]| roles.into_iter().find_map(|role| self.class_at(element, role));
            if let Some((child, parent)) = end(["child", "subtype"]).zip(end(["parent", "supertype"])) {
                self.model.classes[child].parents.push(parent);
            }
        }
        for association in self.files.everywhere(&["Association", "AssociationClass"]) {
            self.association(association);
        }
    }

    fn add_enumeration(&mut self, element: Element, literals: impl Iterator<Item = Element<'a>>) {
        let literals: Vec<String> = literals.map(Element::name).unique().collect();
        if !literals.is_empty() {
            self.enumerations
                .insert(element.key(), self.model.enumerations.push(Enumeration { name: element.name(), literals }));
        }
    }

    pub(super) fn class_at(&self, element: Element, role: &str) -> Option<Id<Class>> {
        element.found(role).find_map(|class| self.classes.get(&class.key()).copied())
    }

    fn features(&mut self, class: Id<Class>, element: Element<'a>) {
        for attribute in attributes(element).filter(|attribute| !attribute.name().is_empty()) {
            let (name, ty, source) = (attribute.name(), self.data_type(attribute), attribute.source());
            let initial = value_of(attribute, "initialValue").or_else(|| value_of(attribute, "defaultValue"));
            let inline =
                || ["default", "defaultValue"].into_iter().find_map(|role| plain_attribute(attribute.node, role));
            let initial = initial.as_deref().or_else(inline).and_then(|text| Text::new(text, &source));
            match ty {
                DataType::Reference(far) if attribute.links("association").next().is_some() => {
                    self.model.classes[class].roles.push(Role { name, class: far });
                }
                _ => self.model.classes[class].attributes.push(Attribute { name, ty, initial, source }),
            }
        }
        let features = element.found("feature").filter(|feature| matches!(feature.kind(), "Operation" | "Reception"));
        let operations = features.chain(element.found("ownedOperation")).chain(element.found("ownedReception"));
        self.model.classes[class].operations = operations.map(|operation| self.operation(operation)).collect();
        let parents: Vec<_> =
            element.found("generalization").filter_map(|link| self.class_at(link, "general")).collect();
        self.model.classes[class].parents.extend(parents);
    }

    fn association(&mut self, association: Element<'a>) {
        let ends = ["connection", "memberEnd", "ownedEnd"].into_iter().flat_map(|role| association.found(role));
        let ends = ends.unique_by(|end| end.key()).filter_map(|end| {
            Some((end.name(), self.class_at(end, "participant").or_else(|| self.class_at(end, "type"))?))
        });
        let ends: Vec<_> = ends.collect();
        for (near, far) in (0..ends.len()).cartesian_product(0..ends.len()).filter(|(near, far)| near != far) {
            let ((name, class), roles) = (ends[far].clone(), &mut self.model.classes[ends[near].1].roles);
            if !name.is_empty() && roles.iter().all(|role| role.name != name) {
                roles.push(Role { name, class });
            }
        }
    }

    /// An operation, reception or event with its parameters, or a signal with its attributes.
    pub(super) fn operation(&self, element: Element<'a>) -> Operation {
        let parameters = element.found("parameter").chain(element.found("ownedParameter")).chain(attributes(element));
        let is_input = |parameter: &Element| {
            !matches!(
                parameter.text("kind").or_else(|| parameter.text("direction")),
                Some("return" | "out" | "pdk_return")
            )
        };
        let parameter = |parameter: Element| Parameter { name: parameter.name(), ty: self.data_type(parameter) };
        let name = element.name().trim_end_matches("()").into();
        Operation { name, parameters: parameters.filter(is_input).map(parameter).collect() }
    }

    fn data_type(&self, typed: Element) -> DataType {
        let many = typed.optional("upperValue").and_then(|upper| upper.text("value")).is_some_and(|upper| upper != "1");
        let ty = match typed.optional("type") {
            Some(ty) => {
                match (self.enumerations.get(&ty.key()), self.classes.get(&ty.key()), DataType::primitive(&ty.name())) {
                    (Some(enumeration), ..) => DataType::Enumeration(*enumeration),
                    (_, Some(class), DataType::Unsupported(_)) => DataType::Reference(*class),
                    _ => self.model.type_named(&ty.name()),
                }
            }
            None => self.model.type_named(library_type(typed).unwrap_or_default()),
        };
        if many && !matches!(ty, DataType::Reference(_)) { DataType::Unsupported("a collection".into()) } else { ty }
    }
}

/// The name of a type that is not in the file: from a library's `href`, an id like `EAJava_int`, or a tag.
fn library_type<'a>(typed: Element<'a>) -> Option<&'a str> {
    let written = typed.written("type").next().map(|ty| ty.node);
    let path = written.and_then(|ty| ty.descendants().find_map(|inner| plain_attribute(inner, "referentPath")));
    let reference = written.and_then(|ty| plain_attribute(ty, "href").or_else(|| xmi_attribute(ty, "idref")));
    let text = path.or(reference).or_else(|| typed.tagged("type")).or_else(|| plain_attribute(typed.node, "type"))?;
    text.trim_end_matches("_id").rsplit(['#', ':', '/', '_']).next()
}
