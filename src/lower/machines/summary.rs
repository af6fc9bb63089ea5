//! The system as it was put together, for `inspect`.

use super::Lowering;
use crate::arena::Id;
use crate::ir::{Type, Var};
use crate::lower::Summary;
use crate::model::Machine;

#[derive(Debug)]
pub struct ObjectSummary {
    pub name: String,
    pub class: String,
    pub machine: Option<Id<Machine>>,
    pub is_late: bool,
    pub variables: Vec<VariableSummary>,
    /// The events that come from the environment.
    pub inputs: Vec<String>,
}

#[derive(Debug)]
pub struct VariableSummary {
    pub var: Id<Var>,
    /// As declared, before any pass narrows it.
    pub range: Option<(i32, i32)>,
}

impl Lowering<'_> {
    pub(super) fn summary(&self) -> Summary {
        let variable = |var: Id<Var>| {
            let declared = &self.network.vars[var];
            VariableSummary {
                var,
                range: (declared.ty == Type::Int && !self.network.is_constant(var)).then(|| declared.values.hull()),
            }
        };
        let objects = self.roster.members.iter().map(|(me, member)| ObjectSummary {
            name: member.name.clone(),
            class: member.class_name.clone(),
            machine: self.roster.is_active(me).then(|| self.chart(me).origin),
            is_late: member.is_late,
            variables: self.data[me].variables.values().map(|declared| variable(declared.var)).collect(),
            inputs: self.inboxes[me]
                .messages
                .values()
                .filter(|message| message.queued.is_none())
                .map(|message| message.name.clone())
                .collect(),
        });
        Summary { objects: objects.collect(), ..Summary::default() }
    }
}
