//! What a user sees of an outcome: its states and values, and what waits in its queues and timers.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::burst::Simulator;
use super::simulation::Outcome;
use crate::arena::Id;
use crate::compile::ObjectDiagram;
use crate::ir::{Network, Role, Type, Var};
use crate::model::Vertex;
use crate::report::playback::queued;

#[derive(Debug, Serialize)]
pub struct Snapshot {
    /// By object, all that are active.
    pub states: IndexMap<String, Vec<String>>,
    /// The innermost of those.
    pub leaves: IndexMap<String, Vec<String>>,
    pub values: IndexMap<String, Value>,
}

impl Snapshot {
    /// On one line.
    pub fn states_text(&self) -> String {
        self.leaves.iter().map(|(object, leaves)| where_it_is(object, leaves)).join(", ")
    }
}

fn where_it_is(object: &str, leaves: &[String]) -> String {
    if leaves.is_empty() { format!("{object} is not running") } else { format!("{object} in {}", leaves.join(" and ")) }
}

pub fn json_value(network: &Network, var: Id<Var>, value: i32) -> Value {
    match network.vars[var].ty {
        Type::Bool => (value != 0).into(),
        Type::Int => value.into(),
        Type::Enum(_) => network.value_text(var, value).into(),
    }
}

/// A literal without its quotes.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

impl Simulator<'_> {
    pub fn active(&self, diagram: &ObjectDiagram, state: &[i32]) -> Vec<Id<Vertex>> {
        let states = diagram.machine.states().map(|(id, _)| id).filter(|id| Some(*id) != diagram.wrapper);
        states.filter(|id| self.interpreter.holds(&diagram.active[*id], state)).collect()
    }

    pub fn leaves(&self, diagram: &ObjectDiagram, state: &[i32]) -> Vec<Id<Vertex>> {
        let active = self.active(diagram, state);
        let is_leaf = |id: &Id<Vertex>| active.iter().all(|other| diagram.machine.parent(*other) != Some(*id));
        active.iter().copied().filter(is_leaf).collect()
    }

    pub fn snapshot(&self, outcome: &Outcome) -> Snapshot {
        let network = self.network();
        let by_object = |states: &dyn Fn(&ObjectDiagram) -> Vec<Id<Vertex>>| {
            let names = |diagram: &ObjectDiagram| {
                let labels = states(diagram).into_iter().map(|id| diagram.machine.vertices[id].label().into());
                (network.object_name(diagram.object).into(), labels.collect())
            };
            self.model.summary.diagrams.iter().map(names).collect()
        };
        let data = network.vars.ids().filter(|id| network.vars[*id].role == Role::Data);
        Snapshot {
            states: by_object(&|diagram| self.active(diagram, &outcome.state)),
            leaves: by_object(&|diagram| self.leaves(diagram, &outcome.state)),
            values: data.map(|id| (network.qualified_name(id), json_value(network, id, outcome.values[id]))).collect(),
        }
    }

    /// Outcomes that differ only in what a snapshot lacks are one.
    pub fn snapshots(&self, outcomes: &[Outcome]) -> Vec<Snapshot> {
        outcomes.iter().map(|outcome| self.snapshot(outcome)).unique_by(|snapshot| format!("{snapshot:?}")).collect()
    }

    /// For each object, the line that says where it is, and lines on its values, queues and timers.
    pub fn describe(&self, outcome: &Outcome) -> Vec<(String, Vec<String>)> {
        let (network, leaves) = (self.network(), self.snapshot(outcome).leaves);
        let mut described = Vec::new();
        for owner in network.objects.ids().map(Some).chain([None]) {
            let own = |role: Role| network.vars.iter().filter(move |(_, var)| var.owner == owner && var.role == role);
            let value = |(id, var): (_, &Var)| format!("{} = {}", var.name, network.value_text(id, outcome.values[id]));
            let mut details = vec![own(Role::Data).map(value).join(", ")];
            for (id, buffer) in network.buffers.iter().filter(|(_, buffer)| Some(buffer.owner) == owner) {
                let messages = queued(&self.interpreter, id, &outcome.state);
                details.extend((!messages.is_empty()).then(|| format!("{}: {messages}", buffer.name)));
            }
            for (id, timer) in own(Role::Timer) {
                let left = u64::try_from(outcome.state[self.interpreter.offset(id)]).ok();
                details
                    .extend(left.map(|left| format!("{} is due in {}", timer.name, network.time_unit.describe(left))));
            }
            details.retain(|line| !line.is_empty());
            let name = owner.map_or("shared", |owner| network.object_name(owner));
            match leaves.get(name) {
                Some(leaves) => described.push((where_it_is(name, leaves), details)),
                None if details.is_empty() => {}
                None => described.push((name.into(), details)),
            }
        }
        described
    }
}
