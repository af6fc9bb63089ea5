//! Records what each state waits for, who sends it and what guards read, so that a deadlock or an unreached
//! transition can be explained.

use itertools::Itertools;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::ir::{Element, Expr, Sender, Var, WaitingState, WayOut};
use crate::model::{Event, Kind};
use crate::resolve::machines::statechart::Route;
use crate::resolve::typed::{Expression, Statement, StatementKind};

impl Lowering<'_> {
    pub(super) fn add_waiting_states(&mut self) {
        for me in self.system.objects.active() {
            let (chart, Some(process)) = (self.chart(me), self.controls[me].process) else { continue };
            let (ended, source) = (self.ended(me), chart.machine.source.clone());
            let over = WaitingState {
                process,
                object: Self::object(me),
                origin: None,
                is_first: false,
                is_finished: false,
                has_prose_guards: false,
                active: ended.clone(),
                state: None,
                source,
                events: Vec::new(),
                messages: Vec::new(),
                guards: Vec::new(),
                reads: Vec::new(),
            };
            self.network.waiting_states.push(over.clone());
            for (state, vertex) in chart.machine.states() {
                let (completions, triggered): (Vec<_>, Vec<_>) =
                    chart.routes[state].iter().partition(|route| chart.triggers(route).is_empty());
                let events = triggered.iter().map(|route| self.way_out(me, route)).collect();
                let guards = completions.iter().map(|route| self.way_out(me, route)).collect();
                let initial = chart.initial_of(chart.machine.region_of(state));
                let mut starts = initial.iter().flat_map(|initial| &chart.outgoing[*initial]);
                let plain = WaitingState {
                    origin: chart.element_of(state),
                    is_first: starts.any(|start| chart.machine.transitions[*start].to == state),
                    state: Some(vertex.label().into()),
                    source: vertex.source.clone(),
                    ..over.clone()
                };
                let waiting = WaitingState {
                    active: self.active(me, state),
                    events,
                    messages: self.awaited(me, &triggered),
                    reads: self.reads(me, &triggered),
                    ..plain.clone()
                };
                let is_composite = !chart.machine.is_simple(state) && chart.wrapper != Some(state);
                let can_finish = is_composite && chart.routes[state].is_empty() && !chart.machine.is_scxml;
                let finished = can_finish.then(|| WaitingState {
                    active: self.is_complete(me, state),
                    is_finished: true,
                    ..plain.clone()
                });
                let stuck = WaitingState {
                    active: self.is_complete(me, state),
                    guards,
                    has_prose_guards: completions.iter().all(|route| self.has_prose_guard(me, route)),
                    reads: self.reads(me, &completions),
                    ..plain
                };
                let is_dead_end =
                    chart.machine.is_simple(state) && stuck.guards.is_empty() && vertex.kind == Kind::State;
                let states = [
                    (!stuck.guards.is_empty()).then_some(stuck),
                    (is_dead_end || !waiting.events.is_empty()).then_some(waiting),
                    finished.filter(|finished| finished.active != Expr::FALSE),
                ];
                self.network.waiting_states.extend(states.into_iter().flatten());
            }
        }
    }

    pub(super) fn add_senders(&mut self) {
        for me in self.system.objects.active() {
            let (chart, behaviour) = (self.chart(me), self.behaviour(me));
            let mut blocks =
                behaviour.effects.iter().map(|(id, block)| (chart.transition_origins[id], block)).collect_vec();
            for (state, entry) in behaviour.entries.iter() {
                let stages = behaviour.activities[state].iter().map(|stage| &stage.body);
                let own = stages.chain([entry, &behaviour.exits[state]]);
                blocks.extend(own.map(|block| (chart.element_of(state), block)));
            }
            blocks.extend(behaviour.broadcasts.values().map(|block| (None, block)));
            for (origin, block) in blocks {
                Statement::walk(block, &mut |Statement { written, kind }| {
                    let (receiver, message) = match kind {
                        StatementKind::Send { receiver, message, .. } => (*receiver, message),
                        StatementKind::Raise(message) => (me, message),
                        StatementKind::Schedule(send) => (me, &behaviour.delayed_sends[*send].message),
                        _ => return,
                    };
                    let Some(message) = self.inboxes[receiver].messages.get(message) else { return };
                    let (message, object, source) = (message.element, Self::object(me), written.source.clone());
                    self.network.senders.push(Sender { message, object, origin, source });
                });
            }
        }
    }

    pub(super) fn add_guard_reads(&mut self) {
        for me in self.system.objects.active() {
            for (id, guard) in self.behaviour(me).guards.iter() {
                let (Some(origin), Some(guard)) = (self.chart(me).transition_origins[id], guard) else { continue };
                let reads = guard.variables().into_iter().map(|variable| (origin, self.symbols.variables[variable]));
                self.network.guard_reads.extend(reads);
            }
        }
    }

    fn way_out(&mut self, me: Id<Object>, route: &Route) -> WayOut {
        let chart = self.chart(me);
        let transition = &chart.machine.transitions[route.triggered_by];
        WayOut {
            trigger: transition.trigger_text(),
            guard: self.guard_text(me, route),
            condition: self.route_guard(me, route, chart.triggers(route).first()).ok().map(|guard| guard.expr),
            reads: self.reads(me, &[route]),
            source: transition.source.clone(),
        }
    }

    fn has_prose_guard(&self, me: Id<Object>, route: &Route) -> bool {
        let mut guards = route.transitions().filter_map(|id| self.behaviour(me).guards[id].as_ref());
        guards.any(|guard| guard.contains(&|part| matches!(part, Expression::Free(_))))
    }

    fn guard_text(&self, me: Id<Object>, route: &Route) -> String {
        let chart = self.chart(me);
        let guards =
            route.transitions().map(|id| chart.machine.transitions[id].guard_text()).filter(|guard| !guard.is_empty());
        let joined = route.joined.iter().map(|(state, _)| format!("joined by {}", chart.vertex(*state).label()));
        guards.chain(joined).map(|guard| format!("[{guard}]")).join(" ")
    }

    fn awaited(&self, me: Id<Object>, routes: &[&Route]) -> Vec<Id<Element>> {
        let messages = &self.inboxes[me].messages;
        let triggers = routes.iter().flat_map(|route| self.chart(me).triggers(route));
        let positions = triggers.flat_map(|trigger| match trigger.event {
            Event::AnyMessage => messages.values().positions(|message| message.condition.is_none()).collect(),
            _ => self.system.inboxes[me].taken_by(self.system.model, trigger),
        });
        positions.unique().map(|position| messages[position].element).collect()
    }

    fn reads(&self, me: Id<Object>, routes: &[&Route]) -> Vec<Id<Var>> {
        let transitions = routes.iter().flat_map(|route| route.transitions());
        let variables =
            transitions.filter_map(|id| self.behaviour(me).guards[id].as_ref()).flat_map(Expression::variables);
        let kept = variables.unique().filter(|id| !self.system.data.variables[*id].is_external);
        kept.map(|id| self.symbols.variables[id]).collect()
    }
}
