//! What stands around the state machines: classes with their parts, signals, objects and notes.
//!
//! Classes and signals are referred to by id. Attributes, ports and objects are referred to by name, as guards, actions
//! and settings files do.

use indexmap::IndexSet;

use itertools::Itertools;

use super::Width;
use super::{Machine, System, Text, Vertex};
use crate::arena::Id;
use crate::diagnostic::Source;

#[derive(Debug, Clone, Default)]
pub struct Class {
    pub name: String,
    pub source: Source,
    pub parents: Vec<Id<Class>>,
    pub attributes: Vec<Attribute>,
    pub operations: Vec<Operation>,
    pub roles: Vec<Role>,
    /// How its parts and ports are wired.
    pub connectors: Vec<Connector>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum DataType {
    Bool,
    Int,
    /// One of C's, like `uint8_t`.
    SizedInt(Width),
    Enumeration(Id<Enumeration>),
    Reference(Id<Class>),
    /// None is given, so it is told from use.
    #[default]
    Unstated,
    /// Strings, reals and the like, by name.
    Unsupported(String),
}

impl DataType {
    pub fn width(&self) -> Option<Width> {
        if let Self::SizedInt(width) = self { Some(*width) } else { None }
    }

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
        let lower = name.to_lowercase();
        let lower = lower.split_whitespace().filter(|word| !["const", "volatile"].contains(word)).join(" ");
        let stem = lower.trim_end_matches("_t").trim_end_matches(|c: char| c.is_ascii_digit());
        let is_integer = |word: &str| {
            INTEGERS.contains(&word) || word.strip_prefix(['u', 'e']).is_some_and(|rest| INTEGERS.contains(&rest))
        };
        if let Some(width) = Width::named(&lower) {
            return Self::SizedInt(width);
        }
        match stem {
            "" | "undef" | "void" | "<undefined>" => Self::Unstated,
            "bool" | "boolean" | "eboolean" | "bit" => Self::Bool,
            _ if is_integer(&lower) || stem.split(' ').all(is_integer) => Self::Int,
            _ => Self::Unsupported(name.into()),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Enumeration {
    pub name: String,
    pub literals: Vec<String>,
}

/// A value, a reference, a part or a port of a class.
#[derive(Debug, Clone, Default)]
pub struct Attribute {
    /// A part or a port that has none in the file is named after its type.
    pub name: String,
    /// Of one value, whatever the multiplicity.
    pub ty: DataType,
    pub multiplicity: Multiplicity,
    /// An empty literal in the file is `0` or `false` here.
    pub initial: Option<Text>,
    /// Whether all objects of the class share it.
    pub is_static: bool,
    pub read_only: bool,
    /// Whether it is a part: a [`DataType::Reference`] to objects that exist because their whole does.
    pub composite: bool,
    /// A port is never `composite`.
    pub is_port: bool,
    pub source: Source,
}

/// How many values an attribute or a role has. `lower` is never above `upper`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Multiplicity {
    pub lower: u32,
    /// Nothing for `*`.
    pub upper: Option<u32>,
}

impl Multiplicity {
    pub fn exactly(count: u32) -> Self {
        Self { lower: count, upper: Some(count) }
    }

    pub fn is_many(self) -> bool {
        self.upper.is_none_or(|upper| upper > 1)
    }
}

impl Default for Multiplicity {
    fn default() -> Self {
        Self::exactly(1)
    }
}

/// A link between the parts and ports of one class, made in each object of that class.
#[derive(Debug, Clone)]
pub struct Connector {
    /// At least two.
    pub ends: Vec<ConnectorEnd>,
    pub source: Source,
}

/// A part, a port of a part, or a port of the connector's own class.
#[derive(Debug, Clone, PartialEq)]
pub struct ConnectorEnd {
    /// An attribute or a role of the connector's class. Nothing for that class's own port.
    pub part: Option<String>,
    pub port: Option<String>,
    /// What the other end calls this one, if an association types the connector.
    pub role: Option<String>,
}

/// An operation or a reception. In a trigger it is only a name and parameters, and may stand for a signal.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Operation {
    pub name: String,
    /// Those that a caller gives values to.
    pub parameters: Vec<Parameter>,
    pub returns: Option<DataType>,
    /// The text of its method. It is left out if it writes to `out` parameters, which a call here cannot pass.
    pub body: Option<String>,
    /// Where the body is, if there is one.
    pub body_source: Source,
}

impl Operation {
    /// One without a result or a body.
    pub fn new(name: String, parameters: Vec<Parameter>) -> Self {
        Self { name, parameters, ..Self::default() }
    }
}

#[derive(Debug, Clone)]
pub struct Signal {
    pub name: String,
    /// The names of the packages and classes around it, such as `Plant::Pump`. Nothing at the top of the model.
    pub package: Option<String>,
    /// Its attributes, after those that it inherits.
    pub parameters: Vec<Parameter>,
    /// The signals that it specialises directly. [`System::signal_lineage`] gives all.
    pub generals: Vec<Id<Signal>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub ty: DataType,
}

/// The far end of an association. If that end is a part, the class also has a `composite` attribute of the same name.
#[derive(Debug, Clone)]
pub struct Role {
    pub name: String,
    pub class: Id<Class>,
    pub multiplicity: Multiplicity,
}

#[derive(Debug, Clone)]
pub struct Object {
    pub name: String,
    pub class: Option<Id<Class>>,
    /// Of two for one attribute, the later counts.
    pub slots: Vec<Slot>,
    pub links: Vec<Link>,
    pub source: Source,
}

/// The values that one attribute of an object starts with.
#[derive(Debug, Clone)]
pub struct Slot {
    /// The attribute's or the role's.
    pub name: String,
    /// At least one.
    pub values: Vec<SlotValue>,
}

#[derive(Debug, Clone)]
pub enum SlotValue {
    /// A literal or an expression, whose names are still to be looked up.
    Text(Text),
    /// The name of the object that the file refers to, which no attribute of the same name hides.
    Object(Text),
}

impl Slot {
    /// With one value, as a settings file gives it.
    pub fn with_text((name, text): (String, Text)) -> Self {
        Self { name, values: vec![SlotValue::Text(text)] }
    }
}

impl SlotValue {
    pub fn text(&self) -> &Text {
        let (Self::Text(text) | Self::Object(text)) = self;
        text
    }
}

/// A link to another object. Without a role it stands for any association with that object's class.
#[derive(Debug, Clone)]
pub struct Link {
    pub role: Option<String>,
    pub object: String,
}

#[derive(Debug, Clone)]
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
        with_ancestors(class, |child| &self.classes[child].parents)
    }

    /// The signal and all that it specialises, nearest first.
    pub fn signal_lineage(&self, signal: Id<Signal>) -> Vec<Id<Signal>> {
        with_ancestors(signal, |special| &self.signals[special].generals)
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

/// Breadth first, and each once, as a damaged file can make a cycle of generalisations.
fn with_ancestors<'a, T: 'a>(first: Id<T>, parents: impl Fn(Id<T>) -> &'a [Id<T>]) -> Vec<Id<T>> {
    let mut lineage = IndexSet::from([first]);
    let mut next = 0;
    while let Some(&child) = lineage.get_index(next) {
        lineage.extend(parents(child));
        next += 1;
    }
    Vec::from_iter(lineage)
}
