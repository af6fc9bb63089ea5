//! Warns of cycles of completion transitions. Time passes and inputs come only while no object has anything to do, so
//! an object that goes round such a cycle starves them.

use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use super::statechart::Route;
use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::Warnings;
use crate::model::{Kind, Vertex};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Moment {
    Entered(Id<Vertex>),
    Completed(Id<Vertex>),
}

impl TypedSystem<'_> {
    pub(super) fn warn_of_starvation(&self, warnings: &mut Warnings) {
        let has_timers =
            self.behaviours.values().any(|behaviour| behaviour.timers.len() + behaviour.delayed_sends.len() > 0);
        let has_inputs =
            self.inboxes.values().flat_map(|inbox| inbox.messages.values()).any(|message| message.is_input);
        let starved = match (has_timers, has_inputs) {
            (true, true) => "no time passes and no input comes",
            (true, false) => "no time passes",
            (false, true) => "no input comes",
            (false, false) => return,
        };
        for me in self.objects.active().unique_by(|me| self.objects.chart(*me).origin) {
            let chart = self.objects.chart(me);
            for cycle in self.completion_cycles(me) {
                let names = cycle.iter().map(|state| format!("`{}`", chart.vertex(*state).label())).join(", ");
                warnings.assume(
                    &chart.vertex(cycle[0]).source,
                    format!(
                        "completion transitions lead round through {names}; while `{}` follows them, {starved}",
                        chart.name
                    ),
                );
            }
        }
    }

    /// The states of each cycle, in document order.
    fn completion_cycles(&self, me: Id<Object>) -> Vec<Vec<Id<Vertex>>> {
        let (chart, machine) = (self.objects.chart(me), &self.objects.chart(me).machine);
        let takes_time = |state: Id<Vertex>| !self.behaviours[me].activities[state].is_empty();
        let mut graph = DiGraphMap::<Moment, (), rustc_hash::FxBuildHasher>::new();
        for (id, vertex) in machine.vertices.iter() {
            let mut next =
                vertex.regions.iter().filter_map(|region| chart.initial_of(*region)).map(Moment::Entered).collect_vec();
            next.extend(match vertex.kind {
                Kind::Final => machine.parent(id).filter(|owner| !takes_time(*owner)).map(Moment::Completed),
                _ => (machine.is_simple(id) && !takes_time(id)).then_some(Moment::Completed(id)),
            });
            next.into_iter().for_each(|next| _ = graph.add_edge(Moment::Entered(id), next, ()));
            // In SCXML a condition waits to come true, as a change event does.
            let waits = |route: &Route| machine.is_scxml && chart.guards[route.triggered_by].is_some();
            let moves_on = |route: &&Route| !(waits(route) || vertex.is_state() && route.stays(machine));
            for route in chart.completion_routes(id).filter(moves_on) {
                route
                    .targets()
                    .iter()
                    .for_each(|to| _ = graph.add_edge(Moment::Completed(id), Moment::Entered(*to), ()));
            }
        }
        let states = |component: Vec<Moment>| {
            let completed = component.into_iter().filter_map(|moment| match moment {
                Moment::Completed(state) if chart.vertex(state).is_state() => Some(state),
                _ => None,
            });
            completed.sorted().collect_vec()
        };
        let cycles = tarjan_scc(&graph).into_iter().filter(|component| component.len() > 1).map(states);
        cycles.filter(|states| !states.is_empty()).collect()
    }
}
