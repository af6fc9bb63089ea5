//! The guards of routes, and which free choices a step reads where.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Expr, Role, Type};
use crate::lang::Term;
use crate::lower::symbols::Checked;
use crate::model::{Event, Transition, Trigger};
use crate::resolve::machines::statechart::Route;
use crate::resolve::typed::{Expression, Statement};

impl Lowering<'_> {
    pub(super) fn own_guard(&mut self, me: Id<Object>, id: Id<Transition>) -> Result<Checked> {
        match self.behaviour(me).guards[id].as_ref().zip(self.chart(me).machine.transitions[id].guard.as_ref()) {
            Some((guard, written)) => self.value(me, guard, written),
            None => Ok(Checked::safe(Expr::TRUE)),
        }
    }

    /// `else` is the negation of the other guards from the same vertex on the same trigger.
    fn transition_guard(&mut self, me: Id<Object>, id: Id<Transition>, trigger: Option<&Trigger>) -> Result<Checked> {
        let chart = self.chart(me);
        let is_else = |id: Id<Transition>| chart.guards[id].as_ref().is_some_and(Term::is_else);
        if !is_else(id) {
            return self.own_guard(me, id);
        }
        let own = &chart.machine.transitions[id];
        let is_rival = |other: &Transition| match trigger.filter(|_| !own.triggers.is_empty()) {
            Some(trigger) => other.triggers.iter().any(|rival| self.covers(me, rival, trigger)),
            None => other.triggers.is_empty(),
        };
        let rivals =
            chart.outgoing[own.from].iter().filter(|id| !is_else(**id) && is_rival(&chart.machine.transitions[**id]));
        let guards = rivals.collect_vec().into_iter().map(|rival| Ok(self.own_guard(me, *rival)?.expr));
        Ok(Checked::safe(!Expr::any(guards.collect::<Result<Vec<_>>>()?)))
    }

    /// Whether each event that fires the second trigger fires the first.
    fn covers(&self, me: Id<Object>, first: &Trigger, second: &Trigger) -> bool {
        let taken = |trigger| self.system.inboxes[me].taken_by(self.system.model, trigger);
        match (&first.event, &second.event) {
            (Event::Message(_), Event::Message(_)) => {
                taken(second).iter().all(|message| taken(first).contains(message))
            }
            (first, second) => first == second,
        }
    }

    /// All that must hold for a route to fire, beside its own source being active.
    pub(super) fn route_guard(&mut self, me: Id<Object>, route: &Route, trigger: Option<&Trigger>) -> Result<Checked> {
        let joined = route
            .joined
            .iter()
            .map(|&(state, complete)| if complete { self.is_complete(me, state) } else { self.active(me, state) });
        let mut guard = Checked::safe(Expr::all(joined));
        for id in route.transitions() {
            guard = guard.and(self.transition_guard(me, id, trigger)?);
        }
        Ok(guard)
    }

    /// Finds the free choices that are shared, and those that are held.
    pub(super) fn survey_free_choices(&mut self) -> Result<()> {
        for me in self.system.objects.active() {
            let (chart, machine) = (self.chart(me), &self.chart(me).machine);
            // The vertices that read each choice in the middle of a step, and nothing for all that read it at its start.
            let mut readers: FxHashMap<_, Vec<_>> = FxHashMap::default();
            let is_guarded = |route: &&Route| route.transitions().any(|id| chart.guards[id].is_some());
            for route in chart.routes.values().flatten().filter(is_guarded) {
                for trigger in chart.triggers(route).iter().map(Some).pad_using(1, |_| None) {
                    let guard = self.route_guard(me, route, trigger)?.expr;
                    let mut deferred = machine.ancestry(route.source).flat_map(|state| &chart.vertex(state).defers);
                    let is_deferred = trigger.is_some_and(|own| {
                        deferred.any(|other| {
                            own.event == Event::AnyMessage || self.covers(me, other, own) || self.covers(me, own, other)
                        })
                    });
                    if is_deferred {
                        self.hold_sensors(me, route);
                    }
                    for choice in self.free.read_by(&guard) {
                        readers
                            .entry(choice)
                            .or_default()
                            .push(Some(route.source).filter(|source| !chart.vertex(*source).is_state()));
                        if is_deferred {
                            let held = self.network.add_var(
                                Self::object(me),
                                &self.network.vars[choice].name.clone(),
                                Type::Bool,
                                Role::Control,
                            );
                            self.free.held.insert(choice, (me, held));
                        }
                    }
                }
            }
            self.free.shared.extend(
                readers.into_iter().filter(|(_, readers)| !readers.iter().all_equal()).map(|(choice, _)| choice),
            );
            let mut in_code = Vec::new();
            for block in self.behaviour(me).blocks() {
                Statement::walk(block, &mut |statement| in_code.extend(statement.expressions()));
            }
            for expression in in_code {
                expression.walk(&mut |part| {
                    if let Expression::Free(text) = part {
                        let choice = self.free_choice(me, text);
                        self.free.shared.extend(self.free.read_by(&choice));
                    }
                });
            }
        }
        Ok(())
    }

    fn hold_sensors(&mut self, me: Id<Object>, route: &Route) {
        let guards = route.transitions().filter_map(|id| self.behaviour(me).guards[id].as_ref());
        let sensors = guards.flat_map(Expression::variables).filter(|id| self.system.data.variables[*id].is_external);
        let held = sensors.map(|id| (self.symbols.variables[id], (me, id))).collect_vec();
        self.free.held_sensors.extend(held);
    }
}
