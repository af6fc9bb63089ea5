//! The standard checks, and the properties that were asked for.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Lowering;
use super::roster::Member;
use crate::arena::Id;
use crate::checks::{ALL_REACHABLE, DEADLOCK_FREE, PropertyKind};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{CoverageItem, Expr, Goal, Property};
use crate::lower::properties::{self, Stated};
use crate::model::Text;

/// How a state can be seen to be reached.
#[derive(Default)]
struct WaysIn {
    /// Those of the transitions that lead into it.
    goals: Vec<usize>,
    /// Whether its region starts there for want of an initial transition.
    is_first: bool,
    tests: Vec<Expr>,
}

impl Lowering<'_> {
    pub(super) fn add_properties(&mut self, stalled: Expr, stated: Vec<Stated<Id<Member>>>) -> Result<()> {
        let deadlock = self.network.define("system deadlocked".into(), self.deadlock(stalled)?);
        let standard = vec![
            Property::new(
                PropertyKind::DeadlockFree,
                DEADLOCK_FREE,
                "the system never gets stuck before every object has ended",
                vec![Goal::NoDeadlock(deadlock)],
            ),
            self.all_reachable(),
        ];
        let mut warnings = Warnings::default();
        self.network.properties = properties::select(self.config, standard, stated, &mut warnings, |owner, term| {
            self.observation(owner, term)
        })?;
        self.warnings.extend(warnings);
        Ok(())
    }

    fn deadlock(&self, stalled: Expr) -> Result<Expr> {
        let mut may_rest = self.roster.members.ids().map(|me| self.ended(me).or(!self.has_started(me))).collect_vec();
        for Text { text, source } in &self.config.settings.valid_ends {
            let words =
                |path: &str| path.split('.').map(|name| name.trim().trim_matches('"').to_string()).collect_vec();
            let path = text
                .split_once(" in ")
                .map_or_else(|| words(text), |(owner, state)| [words(owner), words(state)].concat());
            let owners =
                Some(self.roster.named(self.model, &path[0])).filter(|owners| path.len() > 1 && !owners.is_empty());
            let (owners, path) = owners
                .map_or_else(|| (self.roster.active().collect(), words(text)), |owners| (owners, path[1..].to_vec()));
            let (found, reasons): (Vec<_>, Vec<String>) =
                owners.into_iter().map(|me| self.find_state(me, &path).map(|state| (me, state))).partition_result();
            if let Some(reason) = reasons.iter().max_by_key(|reason| reason.ends_with('?')).filter(|_| found.is_empty())
            {
                return Err(Error::at(source, format!("in the valid end `{text}`: {reason}")));
            }
            for (me, state) in found {
                may_rest[me.index()] = may_rest[me.index()].clone().or(self.active(me, state));
            }
        }
        Ok(stalled.and(!Expr::all(self.roster.active().map(|me| may_rest[me.index()].clone()))))
    }

    /// An element counts as reached if any object reaches it, in any copy of its submachine.
    fn all_reachable(&mut self) -> Property {
        let mut property = Property::new(
            PropertyKind::AllReachable,
            ALL_REACHABLE,
            "every state can be entered and every transition can fire",
            Vec::new(),
        );
        let mut transitions = IndexMap::new();
        let mut states: IndexMap<(Option<super::statechart::VertexId>, Source, String), WaysIn> = IndexMap::new();
        for me in self.roster.active() {
            let (chart, machine) = (self.chart(me), &self.chart(me).machine);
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
                entry.is_first |= chart.initial_of(region).is_none() && machine.states_in(region).next() == Some(state);
                entry.tests.push(self.active(me, state));
            }
            for (id, transition) in machine.transitions.iter().filter(|(id, _)| !chart.is_added(*id)) {
                let element = self.transition_element(me, id);
                let crate::ir::Element { point: Some(point), text, origin, .. } =
                    self.network.elements[element].clone()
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
                let entered = machine
                    .ancestry(transition.to)
                    .filter(|_| chart.vertex(transition.to).kind != crate::model::Kind::Bar);
                entered
                    .for_each(|state| states.get_mut(&key(state)).into_iter().for_each(|entry| entry.goals.push(goal)));
            }
        }
        property.goals.extend(transitions.keys().copied().map(Goal::Passes));
        for ((_, source, text), WaysIn { mut goals, is_first, tests }) in states {
            if goals.is_empty() || is_first {
                goals.push(property.goals.len());
                property.goals.push(Goal::State { condition: Expr::any(tests), wanted: true });
            }
            property.coverage.push(CoverageItem { origin: None, text, source, goals });
        }
        property.coverage.extend(transitions.into_values());
        property
    }
}
