//! The steps of an SCXML machine, by the W3C's algorithm.
//!
//! Each step is a *microstep*. The machine takes an eventless transition if it has one, else the oldest event of its
//! internal queue, else one of its external queue or an input. [`selection`] says which transitions that fires, and
//! [`microstep`] fires them. The variables, code and queues are those of any other machine.

mod delayed;
mod microstep;
mod selection;

pub use delayed::PendingSend;

use indexmap::IndexMap;
use itertools::Itertools;

use self::selection::Selection;
use super::inbox::{NO_MESSAGE, Queued};
use super::steps::ObjectSteps;
use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Action, Block, Buffer, Comparison, Event, Expr, Role, Step, StepKind, Transfer, Type, Var};
use crate::model::{self, Region, Vertex};
use crate::resolve::machines::statechart::Route;
use crate::resolve::typed::Expression;

/// What only an SCXML machine has.
#[derive(Default)]
pub struct ScxmlControl {
    /// For each history, a copy of each region that it remembers.
    histories: IndexMap<Id<Vertex>, IndexMap<Id<Region>, Id<Var>>>,
    /// Where eventless transitions have conditions that are not understood: that none held when they were last asked.
    is_stable: Option<Id<Var>>,
    /// Within a step that fires several transitions: whether each is selected.
    selected: Vec<Id<Var>>,
    /// For each delayed send.
    pub pending: Vec<PendingSend>,
}

/// An occasion to select transitions.
struct Occasion<'a> {
    name: &'a str,
    kind: StepKind,
    occurred: Expr,
    accept: Block,
}

impl<'a> Lowering<'a> {
    pub(super) fn scxml_steps(&mut self, me: Id<Object>) -> Result<ObjectSteps> {
        let (chart, mut steps) = (self.chart(me), Vec::new());
        let is_running = self.has_started(me).and(!self.ended(me));
        let pending = self.eventless_steps(me, &is_running, &mut steps)?;
        let mut routes = vec![Vec::new(); self.inboxes[me].messages.len()];
        for route in chart.state_routes() {
            let taken = chart.triggers(route).iter().flat_map(|trigger| match trigger.event {
                model::Event::AnyMessage => (0..routes.len()).collect(),
                _ => self.system.inboxes[me].taken_by(self.system.model, trigger),
            });
            taken.unique().collect_vec().into_iter().for_each(|message| routes[message].push(route));
        }
        let selections: Vec<_> = routes.iter().map(|routes| self.selection(me, routes)).try_collect()?;
        let messages = self.inboxes[me].messages.values().cloned().zip(&selections).collect_vec();
        let mut busy = pending;
        // The internal queue comes first.
        for buffer in self.inboxes[me].buffers.clone() {
            let queued = messages.iter().filter_map(|(message, selection)| {
                let mut queues = message.raised.iter().chain(&message.queued);
                Some((&*message.name, queues.find(|queued| queued.buffer == buffer)?, *selection))
            });
            let has_event = self.buffer_steps(me, buffer, &queued.collect_vec(), &!busy.clone(), &mut steps)?;
            busy = busy.or(has_event);
        }
        for (message, selection) in messages.iter().filter(|(message, _)| message.is_input) {
            let event = Event::Input { to: Self::object(me), message: message.element, parameters: Vec::new() };
            let accept = vec![Action::Note(self.network.add_note(event, &message.source))];
            let input =
                Occasion { name: &message.name, kind: StepKind::Optional, occurred: is_running.clone(), accept };
            self.occasion_steps(me, &input, selection, &mut steps)?;
        }
        self.delivery_steps(me, &mut steps);
        self.activity_steps(me, &Expr::TRUE, &mut steps)?;
        Ok(ObjectSteps { steps, busy })
    }

    /// Gives the test that one is still to be tried.
    fn eventless_steps(&mut self, me: Id<Object>, is_running: &Expr, steps: &mut Vec<Step>) -> Result<Expr> {
        let (chart, name) = (self.chart(me), self.name(me));
        let routes = chart.state_routes().filter(|route| chart.triggers(route).is_empty()).collect_vec();
        let selection = self.selection(me, &routes)?;
        let eventless = |kind, occurred| Occasion { name: "no event", kind, occurred, accept: Block::new() };
        let Some(flag) = routes.iter().any(|route| self.is_open(me, route)).then(|| {
            *self.controls[me].scxml.is_stable.insert(self.network.add_var(
                Self::object(me),
                "stable",
                Type::Bool,
                Role::Control,
            ))
        }) else {
            self.occasion_steps(me, &eventless(StepKind::Eager, is_running.clone()), &selection, steps)?;
            return Ok(self.network.define(format!("{name} unstable"), is_running.clone().and(selection.reacts)));
        };
        // Such a condition may fail now, and come true at any later time.
        let pending = is_running.clone().and(!Expr::Var(flag));
        self.occasion_steps(me, &eventless(StepKind::Eager, pending.clone()), &selection, steps)?;
        self.occasion_steps(
            me,
            &eventless(StepKind::Optional, is_running.clone().and(Expr::Var(flag))),
            &selection,
            steps,
        )?;
        let remark = self.remark(me, "has no eventless transition to take".into(), &chart.machine.source);
        let guard = pending.clone().and(self.possible(&!selection.reacts)?);
        steps.push(self.step(
            me,
            "is stable".into(),
            None,
            guard,
            vec![Action::Note(remark), self.network.set(flag, 1)],
        ));
        Ok(pending)
    }

    /// Whether its condition reads a free choice or a sensor.
    fn is_open(&self, me: Id<Object>, route: &Route) -> bool {
        self.behaviour(me).guards[route.triggered_by].as_ref().is_some_and(|guard| {
            let is_sensor = |id| self.system.data.variables[id].is_external;
            guard.contains(&|part| matches!(part, Expression::Free(_))) || guard.variables().into_iter().any(is_sensor)
        })
    }

    /// The steps that take the oldest event of a queue. Gives the test that there is one.
    fn buffer_steps(
        &mut self,
        me: Id<Object>,
        buffer: Id<Buffer>,
        messages: &[(&str, &Queued, &Selection)],
        ready: &Expr,
        steps: &mut Vec<Step>,
    ) -> Result<Expr> {
        let (marker, first) = (self.network.buffers[buffer].fields[0], Expr::int(0));
        let oldest = Expr::slot(marker, first.clone());
        let mut ignored = Vec::new();
        for (name, queued, selection) in messages {
            let transfer = Transfer { from: None, to: Some(Self::object(me)), message: queued.element };
            let source = self.network.elements[queued.element].source.clone();
            let accept =
                vec![Action::Take(buffer, first.clone(), self.network.add_note(Event::Receipt(transfer), &source))];
            let is_next = oldest.clone().equals(queued.marker.clone());
            let receipt =
                Occasion { name, kind: StepKind::Eager, occurred: is_next.clone().and(ready.clone()), accept };
            self.occasion_steps(me, &receipt, selection, steps)?;
            ignored.push(is_next.and(self.possible(&!selection.reacts.clone())?));
        }
        let drop = self.network.add_note(Event::Drop { by: Self::object(me) }, &self.chart(me).machine.source);
        let body = vec![Action::Note(drop), Action::Take(buffer, first, drop)];
        steps.push(self.step(me, "drops event".into(), None, ready.clone().and(Expr::any(ignored)), body));
        Ok(oldest.compare(Comparison::Unequal, self.network.constant(marker, NO_MESSAGE)))
    }

    fn occasion_steps(
        &mut self,
        me: Id<Object>,
        occasion: &Occasion,
        selection: &Selection,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        let Occasion { name, kind, occurred, accept } = occasion;
        for group in &selection.groups {
            let fires =
                Expr::any(group.iter().map(|(_, selected)| selected.clone())).and(!selection.hazard.when.clone());
            let (title, within, decisions) = match &group[..] {
                [(only, _)] => (self.route_name(me, only), Some(only.source), self.decide_shared(&fires)?),
                _ => {
                    let choices = group.iter().flat_map(|(_, selected)| self.free.read_by(selected)).collect();
                    (format!("on {name}"), None, self.decide(&choices, &fires, false)?)
                }
            };
            let unstable = self.controls[me].scxml.is_stable.map(|flag| self.network.set(flag, 0));
            let body = [decisions, accept.clone(), Vec::from_iter(unstable), self.microstep(me, group)?].concat();
            let guard = occurred.clone().and(self.possible(&fires)?);
            steps.push(Step { kind: *kind, ..self.step(me, title, within, guard, body) });
        }
        let hazard = selection.hazard.at(occurred.clone().and(self.possible(&selection.hazard.when)?));
        let failure = self.hazard_step(me, name, hazard, &self.chart(me).machine.source);
        let input = if *kind == StepKind::Optional { &accept[..] } else { &[] };
        steps.extend(failure.map(|step| Step { kind: *kind, body: [input, &step.body].concat(), ..step }));
        Ok(())
    }
}
