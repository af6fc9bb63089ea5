//! Classes, objects and notes.

use super::{Machine, System, Text, Vertex};
use crate::arena::Id;
use crate::diagnostic::Source;

#[derive(Debug, Default)]
pub struct Class {
    pub name: String,
    pub source: Source,
    pub parents: Vec<Id<Class>>,
    pub attributes: Vec<Attribute>,
    pub operations: Vec<Operation>,
    pub roles: Vec<Role>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum DataType {
    Bool,
    Int,
    Enumeration(Id<Enumeration>),
    Reference(Id<Class>),
    /// None is given, so it is told from use.
    Unstated,
    /// Strings, reals and the like, by name.
    Unsupported(String),
}

impl DataType {
    /// The primitive type of that name in UML, C or Java.
    pub fn primitive(name: &str) -> Self {
        const INTEGERS: [&str; 11] = [
            "int",
            "integer",
            "short",
            "long",
            "byte",
            "unsigned",
            "signed",
            "natural",
            "unlimitednatural",
            "size_t",
            "sint",
        ];
        let lower = name.trim().to_lowercase();
        let stem = lower.trim_end_matches("_t").trim_end_matches(|c: char| c.is_ascii_digit());
        let is_integer = |word: &str| {
            INTEGERS.contains(&word) || word.strip_prefix(['u', 'e']).is_some_and(|rest| INTEGERS.contains(&rest))
        };
        match stem {
            "" | "undef" | "void" | "<undefined>" => Self::Unstated,
            "bool" | "boolean" | "eboolean" | "bit" => Self::Bool,
            _ if is_integer(&lower) || stem.split(' ').all(is_integer) => Self::Int,
            _ => Self::Unsupported(name.into()),
        }
    }
}

#[derive(Debug)]
pub struct Enumeration {
    pub name: String,
    pub literals: Vec<String>,
}

#[derive(Debug)]
pub struct Attribute {
    pub name: String,
    pub ty: DataType,
    pub initial: Option<Text>,
    pub source: Source,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Operation {
    pub name: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub ty: DataType,
}

/// The far end of an association.
#[derive(Debug)]
pub struct Role {
    pub name: String,
    pub class: Id<Class>,
}

#[derive(Debug, Clone)]
pub struct Object {
    pub name: String,
    pub class: Option<Id<Class>>,
    /// Attributes' names and their values. A reference's value is an object's name.
    pub slots: Vec<(String, Text)>,
    pub links: Vec<Link>,
    pub source: Source,
}

/// A link to another object. Without a role it stands for any association with that object's class.
#[derive(Debug, Clone)]
pub struct Link {
    pub role: Option<String>,
    pub object: String,
}

#[derive(Debug)]
pub struct Note {
    pub text: Text,
    pub subjects: Vec<Subject>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    Class(Id<Class>),
    Machine(Id<Machine>),
    State(Id<Machine>, Id<Vertex>),
    /// By its position among the model's objects.
    Object(usize),
}

impl System {
    /// The class and all that it inherits from, nearest first.
    pub fn lineage(&self, class: Id<Class>) -> Vec<Id<Class>> {
        let mut lineage = vec![class];
        let mut next = 0;
        while let Some(&child) = lineage.get(next) {
            for parent in &self.classes[child].parents {
                if !lineage.contains(parent) {
                    lineage.push(*parent);
                }
            }
            next += 1;
        }
        lineage
    }

    pub fn class_named(&self, name: &str) -> Option<Id<Class>> {
        self.classes.iter().find(|(_, class)| class.name == name).map(|(id, _)| id)
    }

    pub fn type_named(&self, name: &str) -> DataType {
        match DataType::primitive(name) {
            unknown @ DataType::Unsupported(_) => {
                let enumeration = self.enumerations.iter().find(|(_, enumeration)| enumeration.name == name);
                let enumeration = enumeration.map(|(id, _)| DataType::Enumeration(id));
                enumeration.or_else(|| self.class_named(name).map(DataType::Reference)).unwrap_or(unknown)
            }
            primitive => primitive,
        }
    }
}
