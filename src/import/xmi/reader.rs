//! The model that is being read, and which element became which part of it.
//!
//! Elements refer to each other by id, forwards as well as back. So each is recorded here when it is read, and the other
//! modules, which add their methods to [`Reader`], look references up in these tables.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{Element, Key};
use super::files::Files;
use super::quirks;
use crate::arena::Id;
use crate::diagnostic::Warnings;
use crate::import::machine_builder::MachineBuilder;
use crate::model::{Class, Enumeration, Kind, Machine, Place, Signal, System, Vertex};

pub const MACHINE_KINDS: [&str; 2] = ["StateMachine", "ProtocolStateMachine"];
pub const ACTIVITY_KINDS: [&str; 2] = ["ActivityGraph", "ActivityModel"];

pub struct Reader<'a> {
    pub files: &'a Files<'a>,
    pub warnings: Warnings,
    pub model: System,
    pub classes: FxHashMap<Key, Id<Class>>,
    pub enumerations: FxHashMap<Key, Id<Enumeration>>,
    pub signals: FxHashMap<Key, Id<Signal>>,
    /// The signals and operations that say nothing of the triggers that have them.
    pub placeholders: FxHashSet<Key>,
    /// The names that were made up for parts and ports.
    pub given_names: FxHashMap<Key, String>,
    pub machines: FxHashMap<Key, Id<Machine>>,
    pub vertices: FxHashMap<Key, (Id<Machine>, Id<Vertex>)>,
    pub objects: FxHashMap<Key, usize>,
    /// Machines that have an id, but whose states are not read yet.
    pub unread: Vec<(Id<Machine>, Element<'a>)>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files<'a>, warnings: Warnings) -> Self {
        let (model, classes, enumerations, signals, given_names, machines, vertices, objects, unread) =
            Default::default();
        Self {
            files,
            warnings,
            model,
            classes,
            enumerations,
            signals,
            placeholders: FxHashSet::default(),
            given_names,
            machines,
            vertices,
            objects,
            unread,
        }
    }

    pub fn class_at(&self, element: Element, role: &str) -> Option<Id<Class>> {
        element.found(role).find_map(|class| self.classes.get(&class.key()).copied())
    }

    /// The name that an attribute, a part or a port has in the model.
    pub fn property_name(&self, property: Element) -> String {
        self.given_names.get(&property.key()).cloned().unwrap_or_else(|| property.name())
    }

    /// Each special element of the table with its general one.
    pub fn generalisations<T>(&self, table: &FxHashMap<Key, Id<T>>) -> Vec<(Id<T>, Id<T>)> {
        let pair = |link: Element| {
            let end = |roles: [&str; 3]| roles.into_iter().find_map(|role| link.optional(role));
            // In UML 2 the special element owns the link.
            let special = end(["child", "subtype", "specific"]).or_else(|| link.ancestors().next())?;
            let general = end(["parent", "supertype", "general"])?;
            Some((*table.get(&special.key())?, *table.get(&general.key())?))
        };
        self.files.everywhere(&["Generalization"]).into_iter().filter_map(pair).unique().collect()
    }

    pub fn builder(&mut self, machine: Id<Machine>) -> MachineBuilder<'_> {
        MachineBuilder::resume(&mut self.model, machine)
    }

    /// The machine that an element defines. Its states are read later, so that machines can refer to each other.
    pub fn machine_for(&mut self, element: Element<'a>) -> Id<Machine> {
        if let Some(known) = self.machines.get(&element.key()) {
            return *known;
        }
        let named = [element.optional("context"), quirks::enterprise_architect::owner(element)];
        let mut owners = named.into_iter().flatten().chain(element.ancestors());
        let owner = owners.find(|owner| self.classes.contains_key(&owner.key()));
        let chosen = owner.and_then(|class| class.optional("classifierBehavior"));

        let mut builder = MachineBuilder::new(&mut self.model, &element.name(), element.source());
        let (id, machine) = (builder.id(), builder.machine());
        machine.class = owner.map(|class| self.classes[&class.key()]);
        machine.is_classifier_behavior = chosen.is_some_and(|chosen| chosen.key() == element.key());
        machine.is_imported = element.is_imported();
        self.machines.insert(element.key(), id);
        self.unread.push((id, element));
        id
    }

    pub fn add_vertex(&mut self, machine: Id<Machine>, element: Element, kind: Kind, place: Place) -> Id<Vertex> {
        let vertex = self.builder(machine).add_vertex(&element.name(), kind, place, element.source());
        self.vertices.insert(element.key(), (machine, vertex));
        vertex
    }
}
