//! Class and object diagrams, which give the state diagrams of their file attributes, operations and objects.
//!
//! Everything is known by name until all diagrams are read, as a class may be described in several, or after its use.

use indexmap::IndexMap;

use crate::arena::Id;
use crate::diagnostic::{Source, Warnings};
use crate::model::{
    Attribute, Class, DataType, Enumeration, Link, Multiplicity, Object, Operation, Parameter, Role, Slot, System, Text,
};

#[derive(Default)]
pub struct Structure {
    pub source: Source,
    pub classes: IndexMap<String, DrawnClass>,
    pub objects: IndexMap<String, DrawnObject>,
    pub warnings: Warnings,
}

#[derive(Default)]
pub struct DrawnClass {
    pub name: String,
    pub source: Source,
    /// Its members are then its literals.
    pub is_enumeration: bool,
    pub parents: Vec<String>,
    pub members: Vec<Member>,
    pub ends: Vec<AssociationEnd>,
}

/// An attribute, or an operation if it has a list of parameters.
#[derive(Default)]
pub struct Member {
    pub name: String,
    pub ty: String,
    /// Each with its type.
    pub parameters: Option<Vec<(String, String)>>,
    pub initial: String,
    /// Of an operation.
    pub body: Option<String>,
    pub is_static: bool,
    pub read_only: bool,
    pub source: Source,
}

/// The far end of an association.
pub struct AssociationEnd {
    pub class: String,
    pub role: Option<String>,
    pub multiplicity: Multiplicity,
    pub is_part: bool,
}

#[derive(Default)]
pub struct DrawnObject {
    pub name: String,
    /// If it is not given, the object's own name may be that of its class.
    pub class: Option<String>,
    pub slots: Vec<(String, Text)>,
    pub links: Vec<Link>,
    pub source: Source,
}

impl DrawnObject {
    pub fn class_name(&self) -> &str {
        self.class.as_ref().unwrap_or(&self.name)
    }
}

impl AssociationEnd {
    /// `1`, `0..*` or `*`.
    pub fn parse_multiplicity(text: &str) -> Option<Multiplicity> {
        let (lower, upper) = text.split_once("..").unwrap_or((text, text));
        match (lower.trim().parse().ok(), upper.trim()) {
            (lower, "*" | "n" | "N" | "many") => Some(Multiplicity { lower: lower.unwrap_or(0), upper: None }),
            (lower, upper) => {
                let (lower, upper) = lower.zip(upper.parse().ok()).filter(|(lower, upper)| lower <= upper)?;
                Some(Multiplicity { lower, upper: Some(upper) })
            }
        }
    }
}

impl Structure {
    pub fn kind(&self) -> &'static str {
        if self.objects.is_empty() { "a class diagram" } else { "an object diagram" }
    }

    pub fn class_names(&self) -> impl Iterator<Item = &str> {
        self.classes.values().map(|class| &*class.name).chain(self.objects.values().map(DrawnObject::class_name))
    }
}

/// A system's classes by name.
#[derive(Default)]
pub struct Classes(IndexMap<String, Id<Class>>);

impl Classes {
    pub fn declare(&mut self, system: &mut System, name: &str, source: &Source) -> Id<Class> {
        let class = || Class { name: name.into(), source: source.clone(), ..Class::default() };
        *self.0.entry(name.into()).or_insert_with(|| system.classes.push(class()))
    }

    /// Only a class among `active` is worth making parts of.
    pub fn add(&mut self, system: &mut System, structures: &[Structure], active: &[&str]) {
        let all = || structures.iter().flat_map(|structure| structure.classes.values());
        for class in all().filter(|class| class.is_enumeration && !class.members.is_empty()) {
            let literals = class.members.iter().filter(|member| member.ty.is_empty()).map(|one| one.name.clone());
            system.enumerations.push(Enumeration { name: class.name.clone(), literals: literals.collect() });
        }
        let classes = all().filter(|class| !class.is_enumeration);
        let classes = Vec::from_iter(classes.map(|class| (self.declare(system, &class.name, &class.source), class)));
        for (id, drawn) in classes {
            system.classes[id].parents.extend(drawn.parents.iter().filter_map(|parent| self.0.get(parent)));
            drawn.members.iter().for_each(|member| add_member(system, id, member));
            for end in &drawn.ends {
                let Some(&class) = self.0.get(&end.class) else { continue };
                add_end(&mut system.classes[id], end, class, active.contains(&&*end.class));
            }
        }
    }

    pub fn add_objects(&mut self, system: &mut System, structure: &Structure) {
        for drawn in structure.objects.values() {
            let class = Some(self.declare(system, drawn.class_name(), &drawn.source));
            let slots = drawn.slots.iter().cloned().map(Slot::with_text).collect();
            let (name, links, source) = (drawn.name.clone(), drawn.links.clone(), drawn.source.clone());
            system.objects.push(Object { name, class, slots, links, source });
        }
    }
}

fn add_member(system: &mut System, class: Id<Class>, member: &Member) {
    let Member { name, ty, source, .. } = member;
    if let Some(parameters) = &member.parameters {
        let typed = |(name, ty): &(String, String)| Parameter { name: name.clone(), ty: system.type_named(ty) };
        let operation = Operation::new(name.clone(), parameters.iter().map(typed).collect());
        let returns = Some(system.type_named(ty)).filter(|ty| *ty != DataType::Unstated);
        let (body, body_source) = (member.body.clone(), source.clone());
        return system.classes[class].operations.push(Operation { returns, body, body_source, ..operation });
    }
    let attribute = Attribute {
        name: name.clone(),
        ty: system.type_named(ty),
        initial: Text::new(&member.initial, source),
        is_static: member.is_static,
        read_only: member.read_only,
        source: source.clone(),
        ..Attribute::default()
    };
    system.classes[class].attributes.push(attribute);
}

fn add_end(owner: &mut Class, end: &AssociationEnd, class: Id<Class>, is_active: bool) {
    let (is_part, multiplicity) = (end.is_part && is_active, end.multiplicity);
    let ty = DataType::Reference(class);
    // An attribute of that type is the same end, written in the box.
    let written = owner.attributes.iter().find(|attribute| attribute.ty == ty).map(|attribute| &attribute.name);
    let Some(name) = end.role.as_ref().or(written).or(is_part.then_some(&end.class)).cloned() else { return };
    if is_part {
        owner.attributes.retain(|attribute| attribute.name != name);
        let (name, source) = (name.clone(), owner.source.clone());
        owner.attributes.push(Attribute { name, ty, multiplicity, composite: true, source, ..Attribute::default() });
    }
    owner.roles.push(Role { name, class, multiplicity });
}
