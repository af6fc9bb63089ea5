//! What the typed code of all objects reads and writes, and from that, which attributes are sensors.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::variables::Origin;
use super::{Behaviour, Object, TypedSystem};
use crate::arena::{Id, Table};
use crate::diagnostic::{Prose, Source, Warnings};
use crate::resolve::typed::{Expression, Place, Statement, StatementKind, Type, Variable};

/// An expression of the model, and where it is written.
pub struct Reading<'a> {
    pub expression: &'a Expression,
    pub source: &'a Source,
    /// Whether it is a guard, or the condition of a change event, an `if` or a loop.
    pub decides: bool,
}

pub struct Usage<'a> {
    pub readings: Vec<Reading<'a>>,
    /// Nested ones too.
    pub statements: Vec<&'a Statement>,
    /// By a statement, or by an event that fires a transition.
    pub written: FxHashSet<Id<Variable>>,
}

impl<'a> Usage<'a> {
    pub fn of(system: &'a TypedSystem, behaviours: &'a Table<Object, Behaviour>) -> Self {
        let (mut readings, mut statements) = (Vec::new(), Vec::new());
        for me in system.objects.active() {
            let (behaviour, machine) = (&behaviours[me], &system.objects.chart(me).machine);
            let guards = behaviour
                .guards
                .iter()
                .filter_map(|(id, guard)| Some((guard.as_ref()?, &machine.transitions[id].guard.as_ref()?.source)));
            let changes = (behaviour.changes.iter())
                .filter_map(|(name, condition)| Some((condition, &system.inboxes[me].messages.get(name)?.source)));
            readings.extend(guards.chain(changes).map(|(expression, source)| Reading {
                expression,
                source,
                decides: true,
            }));
            readings.extend(behaviour.computed_lengths().map(|(expression, source)| Reading {
                expression,
                source,
                decides: false,
            }));
            for block in behaviour.blocks().chain(behaviour.broadcasts.values()) {
                Statement::walk(block, &mut |statement| statements.push(statement));
            }
        }
        let messages = system.inboxes.values().flat_map(|inbox| inbox.messages.values());
        let mut written: FxHashSet<_> =
            messages.flat_map(|message| message.parameters.iter().flatten().copied()).collect();
        for statement in &statements {
            let (source, decides) = (&statement.written.source, matches!(statement.kind, StatementKind::If(..)));
            readings.extend(statement.expressions().into_iter().map(|expression| Reading {
                expression,
                source,
                decides,
            }));
            if let StatementKind::Assign(Place::Variable(id), _) | StatementKind::Havoc(Place::Variable(id), _) =
                statement.kind
            {
                written.insert(id);
            }
        }
        Self { readings, statements, written }
    }

    /// The variables that are read, each with whether something is decided by it.
    pub fn read(&self) -> IndexMap<Id<Variable>, bool> {
        let mut read = IndexMap::new();
        for reading in &self.readings {
            reading.expression.variables().into_iter().for_each(|id| *read.entry(id).or_default() |= reading.decides);
        }
        read
    }
}

impl TypedSystem<'_> {
    /// Marks the attributes that are read, have no value and are never set. Those that decide something are sensors.
    /// Says whether there are any, as code that reads one must be bound again.
    pub(super) fn find_unset_attributes(
        &mut self,
        behaviours: &Table<Object, Behaviour>,
        warnings: &mut Warnings,
    ) -> bool {
        let usage = Usage::of(self, behaviours);
        let is_unset = |id: &Id<Variable>| {
            let (declaration, variable) = (&self.declarations[*id], &self.data.variables[*id]);
            let is_value = declaration.origin == Origin::Attribute && variable.ty != Type::Reference;
            is_value && declaration.initial.is_none() && !variable.is_external && !usage.written.contains(id)
        };
        // One cell that is set shows that the array is the model's own.
        let arrays = self.features.values().flat_map(|features| features.by_name.values()).chain(self.statics.values());
        let own: IndexSet<_> =
            arrays.map(|feature| feature.cells()).filter(|cells| !cells.iter().all(is_unset)).flatten().collect();
        let unset: Vec<_> = usage.read().into_iter().filter(|(id, _)| is_unset(id) && !own.contains(id)).collect();
        let timed =
            behaviours.values().flat_map(Behaviour::computed_lengths).flat_map(|(amount, _)| amount.variables());
        let timed: FxHashSet<_> = timed.collect();
        for &(id, decides) in &unset {
            self.declarations[id].is_unset = true;
            self.data.variables[id].is_external = decides;
            let Variable { name, source, .. } = &self.data.variables[id];
            let name = name.split('[').next().unwrap_or_default();
            let outcome = match decides {
                true => "it is set from outside, and has any value at each step",
                false if timed.contains(&id) => continue,
                false => "it keeps its default value",
            };
            let message = format!("`{name}` has no value and nothing sets it, so {outcome}");
            warnings.assume_prose(source, message, Prose::Variable(self.settings_key(id)));
        }
        !unset.is_empty()
    }

    /// What the settings file calls a variable, for all objects of its class.
    pub fn settings_key(&self, id: Id<Variable>) -> String {
        let Variable { name, owner, .. } = &self.data.variables[id];
        let name = name.split('[').next().unwrap_or_default();
        let name = name.strip_prefix("params.").unwrap_or(name);
        owner.map_or(name.into(), |owner| format!("{}.{name}", self.objects[owner].class_name))
    }
}
