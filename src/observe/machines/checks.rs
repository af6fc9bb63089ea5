//! The standard checks of state machines.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, PropertyKind};
use crate::diagnostic::{Error, Result, Source};
use crate::ir::{CoverageItem, Element, Expr, Goal, Process, Property};
use crate::model::{ElementId, Kind, Text};
use crate::options::DeadEnds;
use crate::resolve::machines::statechart::VertexId;

/// How a state can be seen to be reached.
#[derive(Default)]
struct Evidence {
    /// Those of the transitions that lead into it.
    goals: Vec<usize>,
    /// Whether its region starts there for want of an initial transition.
    is_first: bool,
    tests: Vec<Expr>,
}

impl Observer<'_> {
    pub(super) fn deadlock_free(&mut self) -> Property {
        let may_rest = self.network.processes.values().map(|process| process.valid_end.clone());
        let deadlock = self.lowered.stalled.clone().and(!Expr::all(may_rest));
        let goals = vec![Goal::NoDeadlock(self.network.define("system deadlocked".into(), deadlock))];
        let meaning = "the system never gets stuck before every object has ended";
        Property::new(PropertyKind::DeadlockFree, DEADLOCK_FREE, meaning, goals)
    }

    /// An object may rest where it has ended, has not started, or is in a state that the user takes as an end.
    pub(super) fn add_valid_ends(&mut self) -> Result<()> {
        let system = self.system;
        let mut may_rest = self.lowered.objects.map(|object| object.is_idle.clone());
        for Text { text, source } in &system.config.settings.valid_ends {
            let words =
                |path: &str| path.split('.').map(|name| name.trim().trim_matches('"').to_string()).collect_vec();
            let path = text
                .split_once(" in ")
                .map_or_else(|| words(text), |(owner, state)| [words(owner), words(state)].concat());
            let owners = Some(system.objects.named(system.model, &path[0]))
                .filter(|owners| path.len() > 1 && !owners.is_empty());
            let (owners, path) = owners.map_or_else(
                || (system.objects.active().collect(), words(text)),
                |owners| (owners, path[1..].to_vec()),
            );
            let (found, reasons): (Vec<_>, Vec<String>) = owners
                .into_iter()
                .map(|me| system.find_state(me, &path, None).map(|state| (me, state)))
                .partition_result();
            if let Some(reason) = reasons.iter().max_by_key(|reason| reason.ends_with('?')).filter(|_| found.is_empty())
            {
                return Err(Error::at(source, format!("in the valid end `{text}`: {reason}")));
            }
            for (me, state) in found {
                may_rest[me] = may_rest[me].clone().or(self.active(me, state));
            }
        }
        for (object, may_rest) in self.lowered.objects.values().zip(may_rest.values()) {
            if let Some(process) = object.process {
                self.network.processes[process].valid_end = may_rest.clone().or(self.in_accepted_dead_end(process));
            }
        }
        Ok(())
    }

    fn in_accepted_dead_end(&self, process: Id<Process>) -> Expr {
        if self.system.config.dead_ends(self.system.model) != DeadEnds::Ok {
            return Expr::FALSE;
        }
        let own = self.network.waiting_states.iter().filter(|state| state.process == process);
        !Expr::any(own.filter(|state| state.has_way_out()).map(|state| state.active.clone()))
    }

    /// An element counts as reached if any object reaches it, in any copy of its submachine.
    pub(super) fn all_reachable(&self) -> Property {
        let mut property = Property::new(
            PropertyKind::AllReachable,
            ALL_REACHABLE,
            "every state can be entered and every transition can fire",
            Vec::new(),
        );
        let mut transitions = IndexMap::new();
        let mut states: IndexMap<(Option<VertexId>, Source, String), Evidence> = IndexMap::new();
        for me in self.system.objects.active() {
            let chart = self.system.objects.chart(me);
            let machine = &chart.machine;
            let key = |state| {
                (
                    chart.vertex_origins[state],
                    chart.vertex(state).source.clone(),
                    format!("state {} of {}", chart.vertex(state).label(), chart.name),
                )
            };
            for state in chart.states() {
                let region = machine.region_of(state);
                let entry = states.entry(key(state)).or_default();
                entry.is_first |= machine.is_scxml
                    || chart.initial_of(region).is_none() && machine.states_in(region).next() == Some(state);
                entry.tests.push(self.active(me, state));
            }
            for (transition, element) in machine.transitions.values().zip(self.lowered.objects[me].transitions.values())
            {
                let Some(&Element { point: Some(point), ref text, origin, .. }) =
                    element.map(|id| &self.network.elements[id])
                else {
                    continue;
                };
                let goal = transitions.entry(point).index();
                let element = || CoverageItem {
                    origin,
                    text: format!("transition {text} of {}", chart.name),
                    source: transition.source.clone(),
                    goals: vec![goal],
                };
                transitions.entry(point).or_insert_with(element);
                // A bar is not in the states that it is drawn in.
                let entered = machine.ancestry(transition.to).filter(|_| chart.vertex(transition.to).kind != Kind::Bar);
                entered
                    .for_each(|state| states.get_mut(&key(state)).into_iter().for_each(|entry| entry.goals.push(goal)));
            }
        }
        property.goals.extend(transitions.keys().copied().map(Goal::Passes));
        for ((origin, source, text), Evidence { mut goals, is_first, tests }) in states {
            if goals.is_empty() || is_first {
                goals.push(property.goals.len());
                property.goals.push(Goal::State { condition: Expr::any(tests), wanted: true });
            }
            let origin = origin.map(|(machine, vertex)| ElementId::Vertex(machine, vertex));
            property.coverage.push(CoverageItem { origin, text, source, goals });
        }
        property.coverage.extend(transitions.into_values());
        property
    }
}
