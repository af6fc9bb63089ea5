//! The steps of one object: completion events, timers, queued messages and inputs.

use itertools::Itertools;

use super::conflicts::Candidate;
use super::dispatch::{Firing, Reaction};
use super::inbox::{Message, NO_MESSAGE, Queued};
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source};
use crate::ir::{Action, Block, Comparison, Expr, Role, Step, StepKind, TIMER_OFF, Var, quantify};
use crate::lower::hazard::Hazard;
use crate::model::{Trigger, Vertex};
use crate::resolve::machines::statechart::Route;

pub struct ObjectSteps {
    /// The inputs' guards still lack the test that the system is quiet.
    pub steps: Vec<Step>,
    /// Whether it has a completion event or a message to handle.
    pub busy: Expr,
}

/// An event that is no message: a completion or a timer.
struct Occurrence<'a> {
    name: String,
    state: Id<Vertex>,
    trigger: Option<&'a Trigger>,
    routes: Vec<&'a Route>,
    occurred: Expr,
    /// Uses it up without leaving the state. Where it cannot be lost, there is no such action.
    spend: Option<Action>,
}

/// How a message reaches the object.
struct Arrival {
    occurred: Expr,
    /// Where guards read the arguments before they are stored.
    arguments: Vec<(Id<Var>, Expr)>,
    /// Stores the arguments and removes the message.
    accept: Block,
    is_input: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn object_steps(&mut self, me: Id<Object>) -> Result<ObjectSteps> {
        let (chart, name) = (self.chart(me), self.name(me));
        if chart.machine.is_scxml {
            return self.scxml_steps(me);
        }
        let completing = chart
            .machine
            .states()
            .map(|(state, _)| state)
            .filter(|state| chart.completion_routes(*state).next().is_some())
            .collect_vec();
        let pending = Expr::any(completing.iter().map(|state| self.completion_pending(me, *state)));
        let pending = self.network.define(format!("{name} completing"), pending);
        let ready = !pending.clone();
        let mut steps = Vec::new();
        for state in completing {
            let spend =
                self.controls[me].flagged[state].then(|| self.network.set(self.vars_around(me, state).completed, 0));
            let (routes, occurred) = (chart.completion_routes(state).collect(), self.completion_pending(me, state));
            self.occurrence_steps(
                me,
                Occurrence { name: "completion".into(), state, trigger: None, routes, occurred, spend },
                &mut steps,
            )?;
        }
        for state in chart.machine.vertices.ids() {
            for timer in self.controls[me].timers[state].clone() {
                let routes =
                    chart.routes[state].iter().filter(|route| route.triggered_by == timer.transition).collect();
                let occurred = Expr::all([self.active(me, state), self.network.is(timer.var, 0), ready.clone()]);
                let spend = Some(self.network.set(timer.var, TIMER_OFF));
                self.occurrence_steps(
                    me,
                    Occurrence {
                        name: timer.trigger.event.to_string(),
                        state,
                        trigger: Some(&timer.trigger),
                        routes,
                        occurred,
                        spend,
                    },
                    &mut steps,
                )?;
            }
        }
        let reactions = self.reactions(me)?;
        let mut busy = pending;
        let queued = reactions
            .iter()
            .filter_map(|(message, reaction)| Some((message, message.queued.as_ref()?, reaction)))
            .collect_vec();
        match self.events_wait() {
            false => busy = busy.or(self.queue_steps(me, &queued, &ready, &mut steps)?),
            true => queued.iter().try_for_each(|(message, queued, reaction)| {
                let length = Expr::Var(self.network.buffers[queued.buffer].length);
                let occurred = length.compare(Comparison::Greater, Expr::int(0)).and(ready.clone());
                let arrival = self.arrival(queued, occurred, Expr::int(0), None);
                self.message_steps(me, message, reaction, &arrival, &mut steps).map(drop)
            })?,
        }
        // Under UML semantics, quiet already says that no completion is pending.
        let may_take_input = if self.events_wait() { ready } else { Expr::TRUE };
        for (message, reaction) in reactions.iter().filter(|(message, _)| message.is_input) {
            let parameters = message.parameters.iter().map(|(_, var)| *var).collect();
            let event = crate::ir::Event::Input { to: Self::object(me), message: message.element, parameters };
            let accept = vec![Action::Note(self.network.add_note(event, &message.source))];
            self.message_steps(
                me,
                message,
                reaction,
                &Arrival { occurred: may_take_input.clone(), arguments: Vec::new(), accept, is_input: true },
                &mut steps,
            )?;
        }
        self.activity_steps(me, &may_take_input, &mut steps)?;
        Ok(ObjectSteps { steps, busy })
    }

    pub(super) fn step(
        &self,
        me: Id<Object>,
        name: String,
        within: Option<Id<Vertex>>,
        guard: Expr,
        body: Block,
    ) -> Step {
        let chart = self.chart(me);
        let top_state = within.and_then(|state| chart.machine.child_towards(chart.top(), state));
        Step {
            name: format!("{} {name}", self.name(me)),
            comment: String::new(),
            kind: StepKind::Eager,
            process: self.controls[me].process,
            from: top_state.map(|state| self.controls[me].values[state]),
            partners: Vec::new(),
            guard,
            body,
        }
    }

    pub(super) fn route_name(&self, me: Id<Object>, route: &Route) -> String {
        let label = |vertex| self.chart(me).vertex(vertex).label();
        format!("{} to {}", label(route.source), label(route.targets()[0]))
    }

    /// A step that ends the run because reading a guard goes wrong.
    pub(super) fn hazard_step(&mut self, me: Id<Object>, event: &str, hazard: Hazard, source: &Source) -> Option<Step> {
        hazard.is_possible().then(|| {
            let body = self.unless(me, Expr::TRUE, || format!("a guard on {event} {hazard}"), source, Block::new());
            self.step(me, format!("fails on {event}"), None, hazard.when, body)
        })
    }

    /// Decides the choices of a guard that the rest of the step may read again.
    pub(super) fn decide_shared(&self, guard: &Expr) -> Result<Block> {
        self.decide(
            &self.free.read_by(guard).into_iter().filter(|choice| self.free.shared.contains(choice)).collect(),
            guard,
            false,
        )
    }

    fn occurrence_steps(&mut self, me: Id<Object>, occurrence: Occurrence, steps: &mut Vec<Step>) -> Result<()> {
        let chart = self.chart(me);
        let (label, source) = (chart.vertex(occurrence.state).label(), &chart.vertex(occurrence.state).source);
        let guards: Vec<_> =
            occurrence.routes.iter().map(|route| self.route_guard(me, route, occurrence.trigger)).try_collect()?;
        // Where one guard goes wrong, the step fails and fires nothing.
        let hazard = Hazard::any(guards.iter().map(|guard| guard.hazard.clone()));
        let candidates = Candidate::siblings(&occurrence.routes, guards.iter().map(|guard| &guard.expr));
        let conflicts = self.note_conflicts(me, &candidates)?;
        for ((route, guard), conflicts) in occurrence.routes.iter().zip(&guards).zip(conflicts) {
            let guard = guard.expr.clone().and(!hazard.when.clone());
            let spend = occurrence.spend.clone().filter(|_| route.stays(&chart.machine));
            let body =
                [conflicts, self.decide_shared(&guard)?, Vec::from_iter(spend), self.fire(me, &route.legs)?].concat();
            let enabled = occurrence.occurred.clone().and(self.possible(&guard)?);
            steps.push(self.step(me, self.route_name(me, route), Some(occurrence.state), enabled, body));
        }
        let lost =
            self.possible(&(!Expr::any(guards.into_iter().map(|guard| guard.expr))).and(!hazard.when.clone()))?;
        if let Some(spend) = occurrence.spend.filter(|_| lost != Expr::FALSE) {
            let why = if occurrence.routes.iter().all(|route| !route.joined.is_empty()) {
                "the join is not ready"
            } else {
                "no guard holds"
            };
            let remark = self.remark(me, format!("stays in {label} on {}, as {why}", occurrence.name), source);
            steps.push(self.step(
                me,
                format!("stays in {label}"),
                Some(occurrence.state),
                occurrence.occurred.clone().and(lost),
                vec![Action::Note(remark), spend],
            ));
        }
        let hazard = hazard.at(occurrence.occurred.and(self.possible(&hazard.when)?));
        steps.extend(self.hazard_step(me, &format!("{} of {label}", occurrence.name), hazard, source));
        Ok(())
    }

    fn arguments_at(queued: &Queued, position: &Expr) -> Vec<(Id<Var>, Expr)> {
        queued.fields.iter().map(|(parameter, field)| (*parameter, Expr::slot(*field, position.clone()))).collect()
    }

    /// Storing an argument can change which event is next, so `remembered` keeps the position meanwhile.
    fn arrival(&mut self, queued: &Queued, occurred: Expr, position: Expr, remembered: Option<Id<Var>>) -> Arrival {
        let transfer = crate::ir::Transfer {
            from: None,
            to: Some(self.network.buffers[queued.buffer].owner),
            message: queued.element,
        };
        let source = self.network.elements[queued.element].source.clone();
        let note = self.network.add_note(crate::ir::Event::Receipt(transfer), &source);
        let remembered = remembered.filter(|_| !queued.fields.is_empty());
        let fixed = remembered.map_or_else(|| position.clone(), Expr::Var);
        let stores =
            Self::arguments_at(queued, &fixed).into_iter().map(|(parameter, value)| Action::Assign(parameter, value));
        let accept = remembered
            .map(|var| Action::Assign(var, position.clone()))
            .into_iter()
            .chain(stores)
            .chain([Action::Take(queued.buffer, fixed, note)]);
        Arrival {
            occurred,
            arguments: Self::arguments_at(queued, &position),
            accept: accept.collect(),
            is_input: false,
        }
    }

    /// The steps that take the oldest message that is not deferred. Gives the test that there is one.
    fn queue_steps(
        &mut self,
        me: Id<Object>,
        messages: &[(&Message, &Queued, &Reaction)],
        ready: &Expr,
        steps: &mut Vec<Step>,
    ) -> Result<Expr> {
        let (name, Some(&id)) = (self.name(me), self.inboxes[me].buffers.first()) else { return Ok(Expr::FALSE) };
        let buffer = self.network.buffers[id].clone();
        let event_at = |position: usize| Expr::slot(buffer.fields[0], Expr::int(position as i32));
        let none = self.network.constant(buffer.fields[0], NO_MESSAGE);
        let (mut next, mut position, mut remembered) = (event_at(0), Expr::int(0), None);
        if messages.iter().any(|(.., reaction)| !reaction.deferring.is_empty()) {
            (next, position) = (none.clone(), Expr::int(buffer.capacity as i32 - 1));
            for at in (0..buffer.capacity).rev() {
                let mut cases = Vec::new();
                for (message, queued, reaction) in
                    messages.iter().filter(|(.., reaction)| !reaction.deferring.is_empty())
                {
                    let deferred =
                        self.offer(me, reaction, message, &Self::arguments_at(queued, &Expr::int(at as i32))).deferred;
                    cases.push(event_at(at).equals(queued.marker.clone()).and(deferred));
                }
                let deferred = self.network.define(format!("{name} defers slot{at}"), Expr::any(cases));
                let is_free = !deferred;
                (next, position) =
                    (is_free.clone().select(event_at(at), next), is_free.select(Expr::int(at as i32), position));
            }
            next = self.network.define(format!("{name} next event"), next);
            position = self.network.define(format!("{name} next slot"), position);
            remembered =
                Some(self.network.add_counter(Self::object(me), "taken slot", buffer.capacity - 1, Role::Scratch));
        }
        let mut handled = Vec::new();
        for (message, queued, reaction) in messages {
            let is_next = next.clone().equals(queued.marker.clone());
            let arrival = self.arrival(queued, is_next.clone().and(ready.clone()), position.clone(), remembered);
            handled.push(is_next.and(self.message_steps(me, message, reaction, &arrival, steps)?));
        }
        let has_next = next.compare(Comparison::Unequal, none).and(self.has_started(me));
        let handled = self.network.define(format!("{name} reacts"), Expr::any(handled));
        let remark =
            self.network.add_note(crate::ir::Event::Drop { by: Self::object(me) }, &self.chart(me).machine.source);
        let drops = Expr::all([has_next.clone(), ready.clone(), !handled]);
        steps.push(self.step(
            me,
            "drops event".into(),
            None,
            drops,
            vec![Action::Note(remark), Action::Take(id, position, remark)],
        ));
        Ok(has_next)
    }

    /// The steps in which a message fires something. Gives the test that it is sure to.
    fn message_steps(
        &mut self,
        me: Id<Object>,
        message: &Message,
        reaction: &Reaction,
        arrival: &Arrival,
        steps: &mut Vec<Step>,
    ) -> Result<Expr> {
        let is_input = arrival.is_input;
        let offer = self.offer(me, reaction, message, &arrival.arguments);
        // The queue only offers what is not deferred.
        let is_filtered = !is_input && !self.events_wait();
        let occurred = arrival.occurred.clone().and(if is_filtered { Expr::TRUE } else { !offer.deferred.clone() });
        let mut stored = None;
        let candidates = (reaction.routes.iter().zip(&offer.unhidden)).map(|((route, guard), is_enabled)| Candidate {
            route,
            guard: &guard.expr,
            is_enabled,
        });
        let conflicts = self.note_conflicts(me, &candidates.collect_vec())?;
        for firing in self.firings(me, reaction) {
            let fires = Expr::any(firing.routes().iter().map(|route| offer.unhidden[*route].clone()));
            let fires = fires.and(!offer.hazard.when.clone());
            let conflicts = firing.routes().iter().flat_map(|route| conflicts[*route].clone()).collect();
            let (name, state, decisions, firing) = match &firing {
                Firing::Alone(position) => {
                    let route = reaction.routes[*position].0;
                    (self.route_name(me, route), route.source, self.decide_shared(&fires)?, self.fire(me, &route.legs)?)
                }
                Firing::Together(state, members) => {
                    if stored.is_none() && !arrival.arguments.is_empty() {
                        stored = Some(self.offer(me, reaction, message, &[]));
                    }
                    let unhidden = &stored.as_ref().unwrap_or(&offer).unhidden;
                    let choices = members.iter().flat_map(|member| self.free.read_by(&unhidden[*member])).collect();
                    let name = format!("{} on {}", self.chart(me).vertex(*state).label(), message.name);
                    (
                        name,
                        *state,
                        self.decide(&choices, &fires, false)?,
                        self.fire_together(me, *state, members, reaction, unhidden)?,
                    )
                }
            };
            let (guard, picks) = self.pick_arguments(message, arrival, occurred.clone().and(self.possible(&fires)?))?;
            let body = if is_input {
                let to_others = self.behaviour(me).broadcasts.get(&message.name).map_or(&[][..], Vec::as_slice);
                [arrival.accept.clone(), picks, conflicts, decisions, self.code(me, to_others)?, firing].concat()
            } else {
                [conflicts, decisions, arrival.accept.clone(), firing].concat()
            };
            let step = self.step(me, name, Some(state), guard, body);
            steps.push(Step { kind: if is_input { StepKind::Optional } else { StepKind::Eager }, ..step });
        }
        let (fails, picks) = self.pick_arguments(message, arrival, occurred.and(self.possible(&offer.hazard.when)?))?;
        if let Some(mut failure) = self.hazard_step(me, &message.name, offer.hazard.at(fails), &message.source) {
            if is_input {
                (failure.kind, failure.body) =
                    (StepKind::Optional, [arrival.accept.clone(), picks, failure.body].concat());
            }
            steps.push(failure);
        }
        Ok(!self.possible(&(!Expr::any(offer.enabled)).and(!offer.hazard.when))?)
    }

    /// For an input: whether some arguments meet the condition, and the actions that pick such.
    fn pick_arguments(&self, message: &Message, arrival: &Arrival, mut condition: Expr) -> Result<(Expr, Block)> {
        let mut picks = Block::new();
        for (id, parameter) in message.parameters.iter().unique().rev().filter(|_| arrival.is_input) {
            condition = condition.and(self.may_hold(*id, *parameter));
            let own = Expr::all(condition.conjuncts().iter().filter(|part| part.mentions(*parameter)).cloned());
            picks.insert(0, Action::Pick(*parameter, own));
            condition = quantify::exists(&self.network, *parameter, &condition).ok_or_else(|| {
                let name = &self.network.vars[*parameter].name;
                Error::at(
                    &message.source,
                    format!(
                        "the input `{}` has too many values to try; give `{name}` a range in the settings file",
                        message.name
                    ),
                )
            })?;
        }
        Ok((condition, picks))
    }
}
