//! The names in an SCXML document. States and data share one space of ids.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::arena::{Id, Table};
use crate::export::identifiers::Identifiers;
use crate::model::{Machine, Vertex};
use crate::resolve::machines::{Object, TypedSystem};
use crate::resolve::typed::Variable;

/// ECMAScript's, and those that umlcheck reads as operators.
const KEYWORDS: &[&str] = &[
    "and",
    "any",
    "arguments",
    "array",
    "await",
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "debugger",
    "default",
    "delete",
    "div",
    "do",
    "else",
    "enum",
    "eval",
    "export",
    "extends",
    "false",
    "finally",
    "for",
    "function",
    "if",
    "implements",
    "import",
    "in",
    "instanceof",
    "interface",
    "let",
    "mod",
    "new",
    "not",
    "null",
    "or",
    "package",
    "private",
    "protected",
    "public",
    "return",
    "self",
    "static",
    "super",
    "switch",
    "this",
    "throw",
    "true",
    "try",
    "typeof",
    "undefined",
    "var",
    "void",
    "while",
    "with",
    "yield",
];

/// What needs a variable that the model does not have.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Extra {
    /// A literal or an object, with its number.
    Constant(String, i32),
    Local(usize),
    /// A guard in prose.
    Free(Id<Object>, String),
}

pub struct Names {
    identifiers: Identifiers,
    states: Table<Object, Table<Vertex, String>>,
    variables: Table<Variable, String>,
    events: Table<Object, FxHashMap<String, String>>,
    /// Empty where there is only one object.
    prefixes: Table<Object, String>,
    pub extras: IndexMap<Extra, String>,
}

impl Names {
    pub fn new(system: &TypedSystem) -> Self {
        let (objects, mut identifiers) = (&system.objects, Identifiers::avoiding(KEYWORDS));
        let (is_alone, mut object_names) = (objects.all.len() == 1, Identifiers::avoiding(&["done", "error"]));
        let prefixes =
            objects.all.map(|object| if is_alone { String::new() } else { object_names.fresh(&object.name) + "." });
        let variables = system.data.variables.map(|variable| {
            identifiers.fresh(&format!("{}{}", variable.owner.map_or("", |owner| &prefixes[owner]), variable.name))
        });
        let mut states_of = |me: Id<Object>| {
            let vertices = objects.is_active(me).then(|| objects.chart(me).machine.vertices.iter());
            let name = |(id, vertex): (_, &Vertex)| match id == Machine::ROOT {
                true => identifiers.fresh(&objects[me].name),
                false => identifiers.fresh(&format!("{}{}", prefixes[me], vertex.label())),
            };
            vertices.into_iter().flatten().map(name).collect()
        };
        let states = objects.all.ids().map(&mut states_of).collect();
        let events_of = |me: Id<Object>| {
            // A transition on `done` would take each `done.state.ID` too.
            let mut own = Identifiers::avoiding(if is_alone { &["done", "error"] } else { &[] });
            let names = system.inboxes[me].messages.keys();
            names.map(|name| (name.clone(), format!("{}{}", prefixes[me], own.fresh(name)))).collect()
        };
        let events = objects.all.ids().map(events_of).collect();
        Self { identifiers, states, variables, events, prefixes, extras: IndexMap::new() }
    }

    pub fn fresh(&mut self, name: &str) -> String {
        self.identifiers.fresh(name)
    }

    pub fn state(&self, object: Id<Object>, vertex: Id<Vertex>) -> &str {
        &self.states[object][vertex]
    }

    pub fn variable(&self, variable: Id<Variable>) -> &str {
        &self.variables[variable]
    }

    pub fn event<'a>(&'a self, object: Id<Object>, message: &'a str) -> &'a str {
        self.events[object].get(message).map_or(message, String::as_str)
    }

    /// No event of the model has a dash.
    pub fn timer(&self, object: Id<Object>, number: usize) -> String {
        format!("{}timer-{}", self.prefixes[object], number + 1)
    }

    pub fn extra(&mut self, extra: Extra, name: &str) -> String {
        self.extras.entry(extra).or_insert_with(|| self.identifiers.fresh(name)).clone()
    }
}
