//! Which objects make up the system, and which machine each runs.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::instances::{Candidates, Instance};
use super::meanings::Meanings;
use super::statechart::Statechart;
use crate::arena::{Arena, Id};
use crate::config::Config;
use crate::diagnostic::{Error, Result, Warnings};
use crate::lang::StatementKind;
use crate::model::{Class, Machine, System};

/// An object of the system.
pub struct Object {
    pub name: String,
    /// Its class and those that it inherits from, nearest first.
    pub lineage: Vec<Id<Class>>,
    /// Its class's name, or else its machine's.
    pub class_name: String,
    pub instance: Instance,
    /// Whether it waits for a `new`.
    pub is_late: bool,
}

pub struct Objects {
    pub all: Arena<Object>,
    pub meanings: Meanings,
    charts: IndexMap<Id<Machine>, Statechart>,
    by_name: FxHashMap<String, Id<Object>>,
}

impl Objects {
    pub fn new(model: &System, config: &Config, warnings: &mut Warnings) -> Result<Self> {
        let machines = Candidates::new(model, config)?;
        let mut objects = Self {
            all: Arena::default(),
            meanings: Meanings::new(config.settings)?,
            charts: IndexMap::new(),
            by_name: FxHashMap::default(),
        };
        for instance in machines.instances(config, warnings)? {
            objects.add(model, config, instance, warnings)?;
        }
        if objects.charts.is_empty() {
            return Err(Error::at(config.file, "no object of the system has a state machine"));
        }
        if config.settings.machines.is_empty() {
            for (_, idle) in machines
                .machines
                .iter()
                .map(|id| (id, &model.machines[*id]))
                .filter(|(id, _)| !objects.charts.contains_key(*id))
            {
                let name = if idle.name.is_empty() { "here".into() } else { format!("`{}`", idle.name) };
                warnings.assume(&idle.source, format!("no object runs the state machine {name}, so it is left out"));
            }
        }
        for (_, empty) in model
            .machines
            .iter()
            .filter(|(id, machine)| machine.states().next().is_none() && !machines.used.contains(id))
        {
            warnings.note(&empty.source, format!("the state machine `{}` has no states, and is left out", empty.name));
        }
        objects.meanings.parse_operations(model);
        objects.meanings.warn_of_unused(warnings);
        objects.find_late(model);
        Ok(objects)
    }

    fn add(&mut self, model: &System, config: &Config, instance: Instance, warnings: &mut Warnings) -> Result<()> {
        let (object, chart) = (&instance.specification, instance.machine);
        let stem = if object.name.is_empty() { config.name } else { &object.name };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let name = std::iter::once(stem.to_string())
            .chain(numbered)
            .find(|name| !self.by_name.contains_key(name))
            .unwrap_or_default();
        if name != stem {
            warnings
                .note(&object.source, format!("there is already an object `{stem}`, so this one is called `{name}`"));
        }
        let class_name =
            object.class.map(|class| &model.classes[class].name).or(chart.map(|machine| &model.machines[machine].name));
        let class_name = class_name.filter(|name| !name.is_empty()).unwrap_or(&name).clone();
        if let Some(machine) = chart.filter(|machine| !self.charts.contains_key(machine)) {
            let owner = model.machines[machine].class.filter(|_| name != model.machines[machine].name);
            let chart_name = owner.map_or_else(|| class_name.clone(), |class| model.classes[class].name.clone());
            self.charts.insert(machine, Statechart::new(model, machine, chart_name, &mut self.meanings, warnings)?);
        }
        let lineage = object.class.map(|class| model.lineage(class)).unwrap_or_default();
        let id = self.all.push(Object { name: name.clone(), lineage, class_name, instance, is_late: false });
        self.by_name.insert(name, id);
        Ok(())
    }

    fn find_late(&mut self, model: &System) {
        let mut late = Vec::new();
        for (statement, _) in self.charts.values().flat_map(Statechart::statements) {
            if let StatementKind::New(name) = &statement.kind {
                late.extend(self.find(model, name));
            }
        }
        late.into_iter().for_each(|object| self.all[object].is_late = true);
    }

    /// The object with that name, or the only one of the class with that name.
    pub fn find(&self, model: &System, name: &str) -> Option<Id<Object>> {
        self.by_name.get(name).copied().or_else(|| match self.named(model, name)[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    /// The object with that name, or all of the class with that name. `_` may stand for a space.
    pub fn named(&self, model: &System, name: &str) -> Vec<Id<Object>> {
        let fits = |other: &str| spelled_alike(other, name);
        let by_name: Vec<_> = self.all.iter().filter(|(_, object)| fits(&object.name)).map(|(id, _)| id).collect();
        let of_class = |object: &Object| {
            fits(&object.class_name) || object.lineage.iter().any(|class| fits(&model.classes[*class].name))
        };
        if by_name.is_empty() {
            self.all.iter().filter(|(_, object)| of_class(object)).map(|(id, _)| id).collect()
        } else {
            by_name
        }
    }

    pub fn instances(&self, class: Id<Class>) -> impl Iterator<Item = Id<Object>> {
        self.all.iter().filter(move |(_, object)| object.lineage.contains(&class)).map(|(id, _)| id)
    }

    pub fn is_active(&self, object: Id<Object>) -> bool {
        self.all[object].instance.machine.is_some()
    }

    /// The objects that have a machine.
    pub fn active(&self) -> impl Iterator<Item = Id<Object>> + Clone {
        self.all.ids().filter(|object| self.is_active(*object))
    }

    /// The chart of an active object.
    pub fn chart(&self, object: Id<Object>) -> &Statechart {
        &self.charts[&self.all[object].instance.machine.expect("only active objects are asked for their chart")]
    }

    /// Whether the two have the same class and machine, and so the same inputs.
    pub fn are_alike(&self, a: Id<Object>, b: Id<Object>) -> bool {
        let kind = |id: Id<Object>| (self.all[id].instance.specification.class, self.all[id].instance.machine);
        kind(a) == kind(b)
    }

    /// The objects that a setting's `Owner.name` or `name` speaks of, and the name.
    pub fn qualified<'t>(&self, model: &System, key: &'t str) -> (Vec<Id<Object>>, &'t str) {
        match key.split_once('.').map(|(owner, name)| (self.named(model, owner), name)) {
            Some((owners, name)) if !owners.is_empty() => (owners, name),
            _ => (self.all.ids().collect(), key),
        }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Statechart> {
        self.charts.values()
    }
}

/// Whether `typed` is `name`, where `_` may stand for a character that cannot be part of a word.
pub fn spelled_alike(name: &str, typed: &str) -> bool {
    name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).eq(typed.chars()) || name == typed
}

impl std::ops::Index<Id<Object>> for Objects {
    type Output = Object;

    fn index(&self, id: Id<Object>) -> &Object {
        &self.all[id]
    }
}
