//! Which objects make up the system, and which machine each runs.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::meanings::Meanings;
use super::statechart::Statechart;
use crate::arena::{Arena, Id};
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::lang::StatementKind;
use crate::lower::Config;
use crate::model::{Class, Machine, Object, Slot, System, Text};

/// An object of the system.
pub struct Member {
    pub name: String,
    /// Its class and those that it inherits from, nearest first.
    pub lineage: Vec<Id<Class>>,
    /// Its class's name, or else its machine's.
    pub class_name: String,
    pub object: Object,
    /// An object without one only holds data.
    chart: Option<Id<Machine>>,
    /// Whether it waits for a `new`.
    pub is_late: bool,
}

pub struct Roster {
    pub members: Arena<Member>,
    pub meanings: Meanings,
    charts: IndexMap<Id<Machine>, Statechart>,
    by_name: FxHashMap<String, Id<Member>>,
}

impl Roster {
    pub fn new(model: &System, config: &Config, warnings: &mut Warnings) -> Result<Self> {
        let machines = Machines::new(model, config)?;
        let mut roster = Self {
            members: Arena::default(),
            meanings: Meanings::new(config.settings)?,
            charts: IndexMap::new(),
            by_name: FxHashMap::default(),
        };
        for (object, machine) in machines.objects(config, warnings)? {
            roster.add(model, config, object, machine, warnings)?;
        }
        if roster.charts.is_empty() {
            return Err(Error::at(config.file, "no object of the system has a state machine"));
        }
        if config.settings.machines.is_empty() {
            for (_, idle) in machines
                .candidates
                .iter()
                .map(|id| (id, &model.machines[*id]))
                .filter(|(id, _)| !roster.charts.contains_key(*id))
            {
                warnings.assume(
                    &idle.source,
                    format!("no object runs the state machine `{}`, so it is left out", idle.name),
                );
            }
        }
        for (_, empty) in model
            .machines
            .iter()
            .filter(|(id, machine)| machine.states().next().is_none() && !machines.used.contains(id))
        {
            warnings.note(&empty.source, format!("the state machine `{}` has no states, and is left out", empty.name));
        }
        roster.meanings.warn_of_unused(warnings);
        roster.find_late(model);
        Ok(roster)
    }

    fn add(
        &mut self,
        model: &System,
        config: &Config,
        object: Object,
        chart: Option<Id<Machine>>,
        warnings: &mut Warnings,
    ) -> Result<()> {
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
        let member =
            self.members.push(Member { name: name.clone(), lineage, class_name, object, chart, is_late: false });
        self.by_name.insert(name, member);
        Ok(())
    }

    fn find_late(&mut self, model: &System) {
        let mut late = Vec::new();
        for (statement, _) in self.charts.values().flat_map(Statechart::statements) {
            if let StatementKind::New(name) = &statement.kind {
                late.extend(self.find(model, name));
            }
        }
        late.into_iter().for_each(|member| self.members[member].is_late = true);
    }

    /// The object with that name, or the only one of the class with that name.
    pub fn find(&self, model: &System, name: &str) -> Option<Id<Member>> {
        self.by_name.get(name).copied().or_else(|| match self.named(model, name)[..] {
            [only] => Some(only),
            _ => None,
        })
    }

    /// The object with that name, or all of the class with that name. `_` may stand for a space.
    pub fn named(&self, model: &System, name: &str) -> Vec<Id<Member>> {
        let fits = |other: &str| spelled_alike(other, name);
        let by_name: Vec<_> = self.members.iter().filter(|(_, member)| fits(&member.name)).map(|(id, _)| id).collect();
        let of_class = |member: &Member| {
            fits(&member.class_name) || member.lineage.iter().any(|class| fits(&model.classes[*class].name))
        };
        if by_name.is_empty() {
            self.members.iter().filter(|(_, member)| of_class(member)).map(|(id, _)| id).collect()
        } else {
            by_name
        }
    }

    pub fn instances(&self, class: Id<Class>) -> impl Iterator<Item = Id<Member>> {
        self.members.iter().filter(move |(_, member)| member.lineage.contains(&class)).map(|(id, _)| id)
    }

    pub fn is_active(&self, member: Id<Member>) -> bool {
        self.members[member].chart.is_some()
    }

    /// The members that have a machine.
    pub fn active(&self) -> impl Iterator<Item = Id<Member>> + Clone {
        self.members.ids().filter(|member| self.is_active(*member))
    }

    /// The chart of an active member.
    pub fn chart(&self, member: Id<Member>) -> &Statechart {
        &self.charts[&self.members[member].chart.expect("only active members are asked for their chart")]
    }

    pub fn charts(&self) -> impl Iterator<Item = &Statechart> {
        self.charts.values()
    }
}

/// Whether `typed` is `name`, where `_` may stand for a character that cannot be part of a word.
pub fn spelled_alike(name: &str, typed: &str) -> bool {
    name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).eq(typed.chars()) || name == typed
}

/// The machines that objects may run.
struct Machines<'a> {
    model: &'a System,
    candidates: Vec<Id<Machine>>,
    /// Those that are submachines.
    used: FxHashSet<Id<Machine>>,
}

type Runner = (Object, Option<Id<Machine>>);

impl<'a> Machines<'a> {
    fn new(model: &'a System, config: &Config) -> Result<Self> {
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
        Ok(Self { model, candidates, used })
    }

    fn owned_by(&self, class: Id<Class>) -> Option<Id<Machine>> {
        let owned = self.candidates.iter().copied().filter(|id| self.model.machines[*id].class == Some(class));
        owned.min_by_key(|id| !self.model.machines[*id].is_classifier_behavior)
    }

    fn of(&self, object: &Object) -> Option<Id<Machine>> {
        self.model.lineage(object.class?).into_iter().find_map(|class| self.owned_by(class))
    }

    fn objects(&self, config: &Config, warnings: &mut Warnings) -> Result<Vec<Runner>> {
        let model = self.model;
        let mut objects: Vec<Runner> = model.objects.iter().map(|object| (object.clone(), self.of(object))).collect();
        let given = &config.settings.objects;
        if given.iter().any(|object| object.class.is_some()) {
            objects.retain(|(object, _)| {
                given.iter().any(|given| given.class.is_none() && given.name.text == object.name)
            });
        } else if objects.iter().all(|(_, machine)| machine.is_none()) {
            if let Some((first, _)) = objects.first() {
                warnings.assume(
                    &first.source,
                    "no object of the object diagram has a state machine, so each machine gets an object of its own",
                );
            }
            let runs =
                |id: &&Id<Machine>| model.machines[**id].class.is_none_or(|class| self.owned_by(class) == Some(**id));
            objects.extend(self.candidates.iter().filter(runs).map(|id| {
                let machine = &model.machines[*id];
                let name = machine.class.map(|class| &model.classes[class].name).filter(|name| !name.is_empty());
                (blank(name.unwrap_or(&machine.name), machine.class, &machine.source), Some(*id))
            }));
        }
        for given in given {
            let Text { text: name, source } = &given.name;
            if let Some(class) = &given.class {
                objects.push(self.instance(name, class)?);
            }
            let hint = did_you_mean(name, objects.iter().map(|(object, _)| &object.name));
            let Some((object, _)) = objects.iter_mut().rfind(|(object, _)| object.name == *name) else {
                return Err(Error::at(
                    source,
                    format!("there is no object `{name}`, and no `class` is given to make one{hint}"),
                ));
            };
            object.slots.extend(given.slots.iter().cloned().map(Slot::with_text));
        }
        Ok(objects)
    }

    /// A new object of a class, or of a machine.
    fn instance(&self, name: &str, Text { text, source }: &Text) -> Result<Runner> {
        let model = self.model;
        if let Some(class) = model.class_named(text) {
            let object = blank(name, Some(class), source);
            let machine = self.of(&object);
            return Ok((object, machine));
        }
        let found =
            model.machines.iter().find(|(_, machine)| machine.name == *text && machine.states().next().is_some());
        found.map(|(id, machine)| (blank(name, machine.class, source), Some(id))).ok_or_else(|| {
            let names = model
                .classes
                .values()
                .map(|class| &class.name)
                .chain(model.machines.values().map(|machine| &machine.name));
            Error::at(source, format!("there is no class or state machine `{text}`{}", did_you_mean(text, names)))
        })
    }
}

fn blank(name: &str, class: Option<Id<Class>>, source: &Source) -> Object {
    Object { name: name.into(), class, slots: Vec::new(), links: Vec::new(), source: source.clone() }
}
