//! StarUML's classes and objects, which are read as one diagram.

use super::element::{Element, Project};
use crate::import::diagrams::{AssociationEnd, DrawnClass, DrawnObject, Member, Structure};
use crate::model::{Link, Text};

/// Nothing if the project has neither.
pub fn read<'a>(project: &'a Project<'a>) -> Option<Structure> {
    let mut structure = Structure::default();
    for element in project.elements() {
        match element.kind() {
            "UMLClass" | "UMLInterface" | "UMLEnumeration" => {
                _ = structure.classes.insert(element.id().into(), class(element))
            }
            "UMLObject" => _ = structure.objects.insert(element.id().into(), object(element)),
            _ => {}
        }
    }
    for relation in project.elements() {
        match relation.kind() {
            "UMLGeneralization" => {
                if let Some(child) = relation.get("source").and_then(|child| structure.classes.get_mut(child.id())) {
                    child.parents.push(relation.name_in("target").into());
                }
            }
            "UMLAssociation" | "UMLLink" => {
                add_end(&mut structure, relation.get("end1"), relation.get("end2"));
                add_end(&mut structure, relation.get("end2"), relation.get("end1"));
            }
            _ => {}
        }
    }
    let places = structure.classes.values().map(|class| &class.source);
    let source = places.chain(structure.objects.values().map(|object| &object.source)).next()?.clone();
    Some(Structure { source, ..structure })
}

fn class(element: Element) -> DrawnClass {
    let attribute = |attribute: Element| {
        let size = attribute.text("multiplicity").parse().ok().filter(|size: &u32| *size > 1);
        Member {
            name: attribute.name().into(),
            ty: format!("{}{}", attribute.name_in("type"), size.map(|size| format!("[{size}]")).unwrap_or_default()),
            initial: attribute.text("defaultValue").into(),
            is_static: attribute.flag("isStatic") == Some(true),
            read_only: attribute.flag("isReadOnly") == Some(true),
            source: attribute.source(),
            ..Member::default()
        }
    };
    let operation = |operation: Element| {
        let given = operation.children("parameters").filter(|parameter| parameter.text("direction") != "return");
        let parameters = given.map(|parameter| (parameter.name().into(), parameter.name_in("type").into()));
        Member { parameters: Some(parameters.collect()), ..attribute(operation) }
    };
    let values = element.children("attributes").chain(element.children("literals")).map(attribute);
    DrawnClass {
        name: element.name().into(),
        source: element.source(),
        is_enumeration: element.kind() == "UMLEnumeration",
        members: values.chain(element.children("operations").map(operation)).collect(),
        ..DrawnClass::default()
    }
}

fn object(element: Element) -> DrawnObject {
    let slot = |slot: Element| {
        let name = slot.get("definingFeature").unwrap_or(slot).name();
        Some((name.into(), Text::new(slot.text("value"), &slot.source())?))
    };
    DrawnObject {
        name: element.name().into(),
        class: Some(element.name_in("classifier")).filter(|class| !class.is_empty()).map(String::from),
        slots: element.children("slots").filter_map(slot).collect(),
        links: Vec::new(),
        source: element.source(),
    }
}

/// Gives what is at the near end of an association or a link its far end.
fn add_end(structure: &mut Structure, near: Option<Element>, far: Option<Element>) -> Option<()> {
    let (near, far) = near.zip(far)?;
    let (owner, other) = (near.get("reference")?.id(), far.name_in("reference").to_string());
    let role = Some(far.name()).filter(|name| !name.is_empty()).map(String::from);
    if let Some(object) = structure.objects.get_mut(owner) {
        object.links.push(Link { role, object: other });
        return Some(());
    }
    let multiplicity = AssociationEnd::parse_multiplicity(far.text("multiplicity")).unwrap_or_default();
    // StarUML keeps the diamond with the end at which it is drawn.
    let is_part = near.text("aggregation") == "composite";
    structure.classes.get_mut(owner)?.ends.push(AssociationEnd { class: other, role, multiplicity, is_part });
    Some(())
}
