//! The system as it was put together, for `inspect`.

use super::Lowering;
use crate::arena::{Id, Table};
use crate::ir::{Element, Expr, Object, Type, Var};
use crate::lower::Summary;
use crate::model::{Machine, Transition, Vertex};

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

/// An object's machine as it runs, with its submachines written out.
#[derive(Debug)]
pub struct ObjectDiagram {
    pub object: Id<Object>,
    pub machine: Machine,
    pub active: Table<Vertex, Expr>,
    /// What events call each transition. One that the model does not have is never named.
    pub elements: Table<Transition, Option<Id<Element>>>,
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
        let diagrams = self.roster.active().filter(|_| self.config.options.keeps_diagrams).map(|me| {
            let machine = self.chart(me).machine.clone();
            let is_state = |id| id != Machine::ROOT && machine.vertices[id].is_state();
            let active =
                machine.vertices.ids().map(|id| if is_state(id) { self.active(me, id) } else { Expr::FALSE }).collect();
            let elements = machine.transitions.ids().map(|id| self.transitions.get(&(me, id)).copied()).collect();
            ObjectDiagram { object: Self::object(me), machine, active, elements }
        });
        Summary { objects: objects.collect(), diagrams: diagrams.collect(), ..Summary::default() }
    }
}
