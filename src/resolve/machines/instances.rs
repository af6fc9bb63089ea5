//! Where the objects come from: the settings file, else the object diagram, else the classes and their parts.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::parts;
use crate::arena::Id;
use crate::config::Config;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::model::{Class, Machine, Object, Slot, System, Text};

/// An object as it is given, before its name is made unique.
pub struct Instance {
    pub specification: Object,
    /// An object without one only holds data.
    pub machine: Option<Id<Machine>>,
    /// Whether it comes from a structure of parts, whose connectors stand for links.
    pub is_wired: bool,
    pub wires: Vec<Wire>,
}

/// Where that which is sent through a port arrives.
pub struct Wire {
    pub port: String,
    pub receiver: String,
    pub receiver_port: Option<String>,
}

impl Instance {
    pub fn new(name: &str, class: Option<Id<Class>>, machine: Option<Id<Machine>>, source: &Source) -> Self {
        let (name, source) = (name.into(), source.clone());
        Self::of(Object { name, class, slots: Vec::new(), links: Vec::new(), source }, machine)
    }

    fn of(specification: Object, machine: Option<Id<Machine>>) -> Self {
        Self { specification, machine, is_wired: false, wires: Vec::new() }
    }
}

/// The machines that objects may run.
pub struct Candidates<'a> {
    pub model: &'a System,
    pub machines: Vec<Id<Machine>>,
    /// Those that are submachines.
    pub used: FxHashSet<Id<Machine>>,
}

impl<'a> Candidates<'a> {
    pub fn new(model: &'a System, config: &Config) -> Result<Self> {
        let states = model.machines.values().flat_map(|machine| machine.vertices.values());
        let used: FxHashSet<_> = states.filter_map(|state| state.submachine).collect();
        let own =
            model.machines.iter().filter(|(_, machine)| !machine.is_imported && machine.states().next().is_some());
        let mut candidates: Vec<_> = own
            .clone()
            .filter(|(id, machine)| machine.is_classifier_behavior || !used.contains(id))
            .map(|(id, _)| id)
            .collect();
        if candidates.is_empty() {
            // Each is inside another. Expanding one names the cycle.
            candidates.extend(own.clone().map(|(id, _)| id));
        }
        if !config.settings.machines.is_empty() {
            let names = |machine: &'a Machine| {
                machine.class.map(|class| &model.classes[class].name).into_iter().chain([&machine.name])
            };
            candidates.clear();
            for Text { text, source } in &config.settings.machines {
                let before = candidates.len();
                candidates.extend(
                    own.clone()
                        .filter(|(id, machine)| {
                            machine.name == *text || (!used.contains(id) && names(machine).any(|name| name == text))
                        })
                        .map(|(id, _)| id),
                );
                if candidates.len() == before {
                    let hint = did_you_mean(text, own.clone().flat_map(|(_, machine)| names(machine)));
                    return Err(Error::at(
                        source,
                        format!("there is no state machine `{text}`, nor a class of that name with one{hint}"),
                    ));
                }
            }
            candidates.sort();
            candidates.dedup();
        }
        Ok(Self { model, machines: candidates, used })
    }

    fn owned_by(&self, class: Id<Class>) -> Option<Id<Machine>> {
        let owned = self.machines.iter().copied().filter(|id| self.model.machines[*id].class == Some(class));
        owned.min_by_key(|id| !self.model.machines[*id].is_classifier_behavior)
    }

    /// The machine that a class owns or inherits.
    pub fn of(&self, class: Id<Class>) -> Option<Id<Machine>> {
        self.model.lineage(class).into_iter().find_map(|class| self.owned_by(class))
    }

    pub fn instances(&self, config: &Config, warnings: &mut Warnings) -> Result<Vec<Instance>> {
        let drawn = |object: &Object| Instance::of(object.clone(), object.class.and_then(|class| self.of(class)));
        let mut instances: Vec<Instance> = self.model.objects.iter().map(drawn).collect();
        let given = &config.settings.objects;
        if given.iter().any(|object| object.class.is_some()) {
            instances.retain(|instance| {
                given.iter().any(|given| given.class.is_none() && given.name.text == instance.specification.name)
            });
        } else if instances.iter().all(|instance| instance.machine.is_none()) {
            if let Some(first) = instances.first() {
                warnings.assume(
                    &first.specification.source,
                    "no object of the object diagram has a state machine, so each machine gets an object of its own",
                );
            }
            instances.extend(parts::instances(self, warnings)?);
            let rest = self.one_for_each_idle_machine(&instances);
            instances.extend(rest);
        }
        for given in given {
            if let Some(class) = &given.class {
                instances.push(self.instance(&given.name.text, class)?);
            }
            for position in self.positions_of(&instances, &given.name)? {
                instances[position].specification.slots.extend(given.slots.iter().cloned().map(Slot::with_text));
            }
        }
        Ok(instances)
    }

    fn one_for_each_idle_machine(&self, instances: &[Instance]) -> Vec<Instance> {
        let running: FxHashSet<_> = instances.iter().filter_map(|instance| instance.machine).collect();
        let idle = self.machines.iter().filter(|id| !running.contains(id)).map(|id| (*id, &self.model.machines[*id]));
        idle.filter(|(id, machine)| machine.class.is_none_or(|class| self.owned_by(class) == Some(*id)))
            .map(|(id, machine)| {
                let name = machine.class.map(|class| &self.model.classes[class].name).filter(|name| !name.is_empty());
                Instance::new(name.unwrap_or(&machine.name), machine.class, Some(id), &machine.source)
            })
            .collect()
    }

    /// The last instance with the name, else all of the class with that name.
    fn positions_of(&self, instances: &[Instance], Text { text: name, source }: &Text) -> Result<Vec<usize>> {
        let objects = || instances.iter().map(|instance| &instance.specification);
        if let Some(last) = objects().rposition(|object| object.name == *name) {
            return Ok(vec![last]);
        }
        let is_of_class = |object: &Object| object.class.is_some_and(|class| self.model.classes[class].name == *name);
        let of_class: Vec<_> = objects().positions(is_of_class).collect();
        if of_class.is_empty() {
            let hint = did_you_mean(name, objects().map(|object| &object.name));
            let message = format!("there is no object `{name}`, and no `class` is given to make one{hint}");
            return Err(Error::at(source, message));
        }
        Ok(of_class)
    }

    /// A new object of a class, or of a machine.
    fn instance(&self, name: &str, Text { text, source }: &Text) -> Result<Instance> {
        let model = self.model;
        if let Some(class) = model.class_named(text) {
            return Ok(Instance::new(name, Some(class), self.of(class), source));
        }
        let found =
            model.machines.iter().find(|(_, machine)| machine.name == *text && machine.states().next().is_some());
        found.map(|(id, machine)| Instance::new(name, machine.class, Some(id), source)).ok_or_else(|| {
            let names = model
                .classes
                .values()
                .map(|class| &class.name)
                .chain(model.machines.values().map(|machine| &machine.name));
            Error::at(source, format!("there is no class or state machine `{text}`{}", did_you_mean(text, names)))
        })
    }
}
