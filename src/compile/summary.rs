//! What compiling has found out that is not in the network, for `inspect`, scenarios and the checks of charts.

use crate::advice::Finding;
use crate::arena::{Id, Table};
use crate::chart::Check;
use crate::ir::{Element, Expr, Object, Var};
use crate::lower::machines::Lowered;
use crate::model::interaction::{Bound, End, Interval, Span};
use crate::model::{ElementId, Machine, Transition, Vertex};
use crate::observe::Driven;
use crate::resolve::interactions::TypedDiagram;
use crate::resolve::machines::TypedSystem;
use crate::resolve::typed::{Type, Variable};

#[derive(Debug, Default)]
pub struct Summary {
    pub objects: Vec<ObjectSummary>,
    /// Only where the options ask for them.
    pub diagrams: Vec<ObjectDiagram>,
    /// The chosen checks of a chart, by name.
    pub checks: Vec<(String, Check)>,
    /// Those of a chart, and the durations in its settings.
    pub intervals: Vec<Interval>,
    /// The advice that was read off the typed model, by the name of its kind.
    pub findings: Vec<(&'static str, Finding)>,
    pub driven: Driven,
}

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
    /// What the settings file calls it.
    pub key: String,
    /// Whether a slot of one value can set it.
    pub is_slot: bool,
    /// As declared, before any pass narrows it.
    pub range: Option<(i32, i32)>,
}

/// An object's machine as it runs, with its submachines written out.
#[derive(Debug)]
pub struct ObjectDiagram {
    pub object: Id<Object>,
    pub machine: Machine,
    /// The state that was put around the whole, and that the model does not have.
    pub wrapper: Option<Id<Vertex>>,
    pub active: Table<Vertex, Expr>,
    /// The vertex of the model that each is a copy of.
    pub origins: Table<Vertex, Option<ElementId>>,
    /// What events call each transition. One that the model does not have is never named.
    pub elements: Table<Transition, Option<Id<Element>>>,
}

impl Summary {
    pub fn of_machines(system: &TypedSystem, lowered: Lowered) -> Self {
        let variable = |id: Id<Variable>| {
            let Variable { name, ty, values, is_external, .. } = &system.data.variables[id];
            let range = (*ty == Type::Int && values.single().is_none()).then(|| values.hull());
            let is_slot = !is_external && !name.contains(['.', '[']);
            VariableSummary { var: lowered.symbols.variables[id], key: system.settings_key(id), is_slot, range }
        };
        let objects = system.objects.all.iter().map(|(me, object)| {
            let inputs = system.inboxes[me].messages.values().filter(|message| message.is_input);
            ObjectSummary {
                name: object.name.clone(),
                class: object.class_name.clone(),
                machine: object.instance.machine,
                is_late: object.is_late,
                variables: system.variables_of(me).map(variable).collect(),
                inputs: inputs.map(|message| message.name.clone()).collect(),
            }
        });
        let diagrams =
            system.objects.active().filter(|_| system.config.options.keeps_diagrams).map(|me| ObjectDiagram {
                object: Id::at(me.index()),
                machine: system.objects.chart(me).machine.clone(),
                wrapper: system.objects.chart(me).wrapper,
                active: lowered.objects[me].active.clone(),
                origins: system
                    .objects
                    .chart(me)
                    .machine
                    .vertices
                    .ids()
                    .map(|id| system.objects.chart(me).element_of(id))
                    .collect(),
                elements: lowered.objects[me].transitions.clone(),
            });
        Self { objects: objects.collect(), diagrams: diagrams.collect(), ..Self::default() }
    }

    pub fn of_interaction(diagram: &TypedDiagram, checks: Vec<(String, Check)>) -> Self {
        let bound = |time: i32| Bound { millionths: i64::from(time) * 1_000_000, is_open: false };
        let timed = diagram.durations.iter().filter_map(|(id, bounds)| {
            let (least, most) = (*bounds)?;
            Some(Interval {
                from: Some((id, End::Send)),
                to: (id, End::Receive),
                span: Span { least: bound(least), most: Some(bound(most)) },
                source: diagram.model.messages[id].source.clone(),
            })
        });
        Self { checks, intervals: diagram.model.intervals.iter().cloned().chain(timed).collect(), ..Self::default() }
    }
}
