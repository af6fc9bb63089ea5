//! Resolves a system of state machines.
//!
//! First come the declarations: which [`objects`] there are, each one's [`statechart`], its [`variables`], and the
//! [`messages`] that it knows. Then a [`Binder`] turns each guard and action into typed code. Some facts are only
//! known once all code has been read, such as the type of an undeclared variable or that nothing ever sets an attribute,
//! and they change how the code reads. So binding is repeated until they stand, and only its last warnings are kept.
//! What the finished code writes and sends then settles the [`inputs`] and the [`ranges`].

mod activities;
mod behaviours;
mod binder;
mod calls;
mod conditions;
mod control_flow;
mod inference;
mod initial;
mod inputs;
mod instances;
mod meanings;
mod messages;
mod names;
mod objects;
mod parameters;
mod parts;
mod ranges;
mod scxml;
mod sends;
mod starvation;
pub mod statechart;
mod statements;
mod terms;
mod unawaited;
mod unknown;
mod unsigned;
mod usage;
mod variables;

pub use activities::Stage;
pub use behaviours::{Behaviour, Length, Timer};
pub use binder::ConditionNames;
pub use messages::{Inbox, Message, OTHER_MESSAGE};
pub use objects::{Object, Objects, spelled_alike};
pub use scxml::{DelayedSend, is_completion, is_timeout, prefixes};

use indexmap::IndexMap;

use self::binder::Binder;
use self::variables::{Declaration, Feature, Features};
use super::typed::{Block, Data, Expression, Local, Type, Variable};
use crate::arena::{Arena, Id, Table};
use crate::config::Config;
use crate::diagnostic::{Result, Warnings};
use crate::ir::Values;
use crate::lang::Term;
use crate::model::{Class, System};

/// A system whose guards and actions are typed code.
pub struct TypedSystem<'a> {
    pub model: &'a System,
    pub config: &'a Config<'a>,
    pub objects: Objects,
    pub data: Data,
    pub inboxes: Table<Object, Inbox>,
    pub behaviours: Table<Object, Behaviour>,
    pub locals: Arena<Local>,
    /// What gives the variables whose initial value is not understood any value, before the objects start.
    pub startup: Block,
    /// The range of an integer that comes from outside.
    pub outside: Values,
    features: Table<Object, Features>,
    statics: IndexMap<(Id<Class>, String), Feature>,
    declarations: Table<Variable, Declaration>,
}

pub fn resolve<'a>(model: &'a System, config: &'a Config, warnings: &mut Warnings) -> Result<TypedSystem<'a>> {
    let (data, inboxes, behaviours, locals, startup, features, statics, declarations) = Default::default();
    let mut system = TypedSystem {
        model,
        config,
        objects: Objects::new(model, config, warnings)?,
        data,
        inboxes,
        behaviours,
        locals,
        startup,
        outside: Values::NONE,
        features,
        statics,
        declarations,
    };
    system.declare_variables(warnings)?;
    system.declare_messages();
    if config.options.driving.as_ref().is_some_and(|driving| driving.keeps_unawaited_arguments) {
        system.keep_unawaited_arguments();
    }
    let mut binding = system.infer_types(warnings);
    if system.find_unset_attributes(&binding.behaviours, warnings) {
        binding = behaviours::bind(&system);
    }
    (system.behaviours, system.locals) = (binding.behaviours, binding.locals);
    warnings.extend(binding.warnings);
    system.settle_inputs(warnings)?;
    system.settle_ranges(warnings)?;
    system.warn_of_starvation(warnings);
    Ok(system)
}

impl TypedSystem<'_> {
    pub fn name(&self, object: Id<Object>) -> &str {
        &self.objects[object].name
    }

    /// A condition of a property. `owner` is the object whose names need no qualifier in it.
    pub fn observation(
        &self,
        owner: Option<Id<Object>>,
        conditions: &ConditionNames,
        term: &Term,
    ) -> std::result::Result<Expression, String> {
        Binder::observing(self, owner, conditions).value_as(term, Type::Bool).map_err(|unknown| unknown.reason)
    }
}
