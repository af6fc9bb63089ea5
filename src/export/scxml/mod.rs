//! Writes a system of state machines as one SCXML document, in the ECMAScript data model, that a runtime can run.
//!
//! Each object is a state, and several are the children of a `<parallel>`, with their names before those of their events.
//! What SCXML lacks is built from what it has:
//!
//! | UML | SCXML |
//! |---|---|
//! | A junction, a fork or a join | One transition for each way through it |
//! | A choice | A state that is left at once |
//! | Completion of a simple state | No event; or, with guards, which are read just once, a raised `done.state.ID` |
//! | `after` | A delayed `<send>` on entry, and a `<cancel>` on exit |
//! | A guard in prose | A variable for the host to set |
//! | An action in prose | `<log label="action">` |

mod content;
mod names;

use itertools::Itertools;
use quick_xml::escape::escape;

use self::names::Names;
use crate::arena::Id;
use crate::diagnostic::{Source, Warnings};
use crate::lang::Term;
use crate::model::{Event, Kind, Machine, Region, Transition, TransitionKind, Trigger, Vertex};
use crate::resolve::machines::statechart::{Route, Statechart};
use crate::resolve::machines::{Length, Object, TypedSystem};
use crate::resolve::typed::Variable;

struct Writer<'a> {
    system: &'a TypedSystem<'a>,
    names: Names,
    /// The object that is being written.
    me: Id<Object>,
    /// While a guard is written: the parameters of its event, which are not stored yet.
    parameters: Vec<Id<Variable>>,
    lines: Vec<String>,
    depth: usize,
    warnings: &'a mut Warnings,
}

pub fn write(system: &TypedSystem, warnings: &mut Warnings) -> String {
    let (names, objects) = (Names::new(system), system.objects.active().collect_vec());
    let mut writer =
        Writer { system, names, me: Id::at(0), parameters: Vec::new(), lines: Vec::new(), depth: 1, warnings };
    let name = if let [only] = objects[..] { system.name(only) } else { system.config.name };
    if objects.len() > 1 {
        writer.warn(
            system.config.file,
            "runs one document, so the objects share one queue, and each input begins with its object's name",
        );
        let id = writer.names.fresh("system");
        writer.element("parallel", &[("id", &id)], |writer| objects.iter().for_each(|object| writer.object(*object)));
    } else {
        objects.iter().for_each(|object| writer.object(*object));
    }
    let states = std::mem::take(&mut writer.lines);
    writer.datamodel();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" version=\"1.0\" datamodel=\"ecmascript\" name=\"{}\">\n{}\n</scxml>\n",
        escape(name),
        writer.lines.iter().chain(&states).join("\n")
    )
}

impl<'a> Writer<'a> {
    fn chart(&self) -> &'a Statechart {
        self.system.objects.chart(self.me)
    }

    fn id(&self, vertex: Id<Vertex>) -> String {
        self.names.state(self.me, vertex).into()
    }

    fn warn(&mut self, source: &Source, what: &str) {
        self.warnings.note(source, format!("SCXML {what}"));
    }

    /// An attribute without a value is left out, and so is an element with neither attributes nor content.
    fn element(&mut self, tag: &str, attributes: &[(&str, &str)], inside: impl FnOnce(&mut Self)) {
        let given = attributes.iter().filter(|(_, value)| !value.is_empty());
        let attributes =
            given.map(|(name, value)| format!(" {name}=\"{}\"", escape(*value).replace("&apos;", "'"))).join("");
        let (indent, start) = ("  ".repeat(self.depth), self.lines.len());
        self.lines.push(format!("{indent}<{tag}{attributes}>"));
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        if self.lines.len() > start + 1 {
            self.lines.push(format!("{indent}</{tag}>"));
        } else if attributes.is_empty() && tag != "else" {
            self.lines.pop();
        } else {
            self.lines[start] = format!("{indent}<{tag}{attributes}/>");
        }
    }

    fn empty(&mut self, tag: &str, attributes: &[(&str, &str)]) {
        self.element(tag, attributes, |_| {});
    }

    fn object(&mut self, me: Id<Object>) {
        self.me = me;
        let (chart, object) = (self.chart(), &self.system.objects[me]);
        if object.is_late {
            self.warn(&chart.machine.source, &format!("starts `{}` with the others, and not by `new`", object.name));
        }
        if !self.system.behaviours[me].broadcasts.is_empty() {
            self.warn(&chart.machine.source, "gives an input to one object, so none is broadcast");
        }
        self.element("state", &[("id", &self.id(Machine::ROOT))], |writer| writer.region(chart.top()));
    }

    fn region(&mut self, region: Id<Region>) {
        let (chart, machine) = (self.chart(), &self.chart().machine);
        let start = chart.initial_of(region);
        let is_inside = |route: &Route| route.targets().iter().all(|to| machine.child_towards(region, *to).is_some());
        let is_plain = |route: &&Route| route.transitions().all(|id| chart.guards[id].is_none()) && is_inside(route);
        let only_way = start.and_then(|start| chart.routes[start].iter().exactly_one().ok()).filter(is_plain);
        let first = start.or_else(|| machine.states_in(region).next());
        self.element("initial", &[], |writer| match (only_way, first) {
            (Some(route), _) => writer.transition(route, None, ""),
            (None, Some(first)) => writer.empty("transition", &[("target", &writer.id(first))]),
            (None, None) => {}
        });
        let is_target =
            |vertex: Id<Vertex>| chart.routes.values().flatten().any(|route| route.targets().contains(&vertex));
        for &vertex in &machine.regions[region].vertices {
            let id = self.id(vertex);
            match machine.vertices[vertex].kind {
                Kind::State => self.state(vertex),
                Kind::Final => self.element("final", &[("id", &id)], |writer| writer.on_entry(vertex)),
                // It is written at the top, where it ends the object.
                Kind::Terminate => {}
                Kind::History { deep } => self.history(vertex, deep, only_way, first),
                Kind::Initial if only_way.is_some() && !is_target(vertex) => {}
                _ if chart.routes[vertex].is_empty() && !is_target(vertex) => {}
                _ => self.element("state", &[("id", &id)], |writer| writer.transitions(vertex)),
            }
        }
        for (end, _) in
            machine.vertices.iter().filter(|(_, vertex)| vertex.kind == Kind::Terminate && region == chart.top())
        {
            self.empty("final", &[("id", &self.id(end))]);
        }
    }

    fn history(&mut self, vertex: Id<Vertex>, deep: bool, start: Option<&Route>, first: Option<Id<Vertex>>) {
        let own = self.chart().routes[vertex].first();
        let default = own.or(start.filter(|route| !route.targets().contains(&vertex)));
        let first = first.filter(|_| start.is_none()).or_else(|| {
            let machine = &self.chart().machine;
            machine.states_in(machine.region_of(vertex)).next()
        });
        self.element(
            "history",
            &[("id", &self.id(vertex)), ("type", if deep { "deep" } else { "shallow" })],
            |writer| match (default, first) {
                (Some(route), _) => writer.transition(route, None, ""),
                (None, Some(first)) => writer.empty("transition", &[("target", &writer.id(first))]),
                (None, None) => {}
            },
        );
    }

    fn state(&mut self, state: Id<Vertex>) {
        let (machine, id, behaviour) = (&self.chart().machine, self.id(state), &self.system.behaviours[self.me]);
        let regions = machine.inhabited_regions(state).collect_vec();
        if let Some(deferred) = machine.vertices[state].defers.first() {
            self.warn(&deferred.source, &format!("defers no events, so `{}` is dropped here", deferred.event));
        }
        self.element(if regions.len() > 1 { "parallel" } else { "state" }, &[("id", &id)], |writer| {
            writer.on_entry(state);
            writer.element("onexit", &[], |writer| {
                for timer in behaviour.timers.iter().positions(|timer| timer.state == state) {
                    writer.empty("cancel", &[("sendid", &writer.names.timer(writer.me, timer))]);
                }
                writer.block(&behaviour.exits[state]);
            });
            writer.transitions(state);
            if let [only] = regions[..] {
                return writer.region(only);
            }
            for (region, number) in regions.iter().zip(1..) {
                let name = writer.names.fresh(&format!("{id}_region{number}"));
                writer.element("state", &[("id", &name)], |writer| writer.region(*region));
            }
        });
    }

    fn on_entry(&mut self, state: Id<Vertex>) {
        let behaviour = &self.system.behaviours[self.me];
        self.element("onentry", &[], |writer| {
            writer.block(&behaviour.entries[state]);
            for stage in &behaviour.activities[state] {
                writer.warn(
                    &stage.written.source,
                    "has no do behaviours, so this one runs on entry, once, and takes no time",
                );
                writer.block(&stage.body);
            }
            for (number, timer) in behaviour.timers.iter().enumerate().filter(|(_, timer)| timer.state == state) {
                let (Length::Fixed(unit) | Length::Computed(_, unit)) = &timer.length;
                let (name, milliseconds) = (writer.names.timer(writer.me, number), unit.millionths as f64 / 1e3);
                let delay = match &timer.length {
                    Length::Fixed(_) if milliseconds % 1e3 == 0.0 => ("delay", format!("{}s", milliseconds / 1e3)),
                    Length::Fixed(_) => ("delay", format!("{milliseconds}ms")),
                    Length::Computed(count, _) => {
                        ("delayexpr", format!("{} * {milliseconds} + 'ms'", writer.operand(count)))
                    }
                };
                writer.empty("send", &[("event", &name), ("id", &name), (delay.0, &delay.1)]);
            }
            if writer.raises_completion(state) {
                writer.empty("raise", &[("event", &format!("done.state.{}", writer.id(state)))]);
            }
        });
    }

    /// A transition without an event would be tried again after every step, and an internal one for ever.
    fn raises_completion(&self, state: Id<Vertex>) -> bool {
        let chart = self.chart();
        let is_tried_once = |route: &Route| {
            route.joined.is_empty()
                && (route.stays(&chart.machine) || route.transitions().any(|id| chart.guards[id].is_some()))
        };
        chart.machine.is_simple(state) && chart.completion_routes(state).any(is_tried_once)
    }

    fn transitions(&mut self, from: Id<Vertex>) {
        let chart = self.chart();
        let ways = chart.routes[from].iter().flat_map(|route| {
            chart.triggers(route).iter().map(Some).pad_using(1, |_| None).map(move |trigger| (route, trigger))
        });
        let takes_all =
            |(_, trigger): &(&Route, Option<&Trigger>)| trigger.is_some_and(|one| one.event == Event::AnyMessage);
        let mut unconditional = Vec::new();
        for (route, trigger) in ways.sorted_by_key(takes_all) {
            let Some(events) = self.events(route, trigger) else { continue };
            if unconditional.contains(&events) {
                let source = &chart.machine.transitions[route.triggered_by].source;
                self.warn(source, "always takes the first enabled transition, so this one never fires");
            }
            if route.transitions().all(|id| chart.guards[id].is_none())
                && trigger.is_none_or(|one| !matches!(one.event, Event::When(_)))
            {
                unconditional.push(events.clone());
            }
            self.transition(route, trigger, &events);
        }
    }

    /// Nothing where no event can fire it.
    fn events(&mut self, route: &Route, trigger: Option<&Trigger>) -> Option<String> {
        let (system, me, machine) = (self.system, self.me, &self.chart().machine);
        let Some(trigger) = trigger else {
            let is_composite = !machine.is_simple(route.source) && route.joined.is_empty();
            let waits = machine.vertices[route.source].is_state()
                && (is_composite || self.raises_completion(route.source) && route.joined.is_empty());
            return Some(if waits { format!("done.state.{}", self.id(route.source)) } else { String::new() });
        };
        let mut timers = system.behaviours[me].timers.iter();
        if let Some(timer) = timers.position(|one| {
            (one.state, one.transition) == (route.source, route.triggered_by) && one.trigger == *trigger
        }) {
            return Some(self.names.timer(me, timer));
        }
        if system.behaviours[me].changes.contains_key(&trigger.event.to_string()) {
            self.warn(&trigger.source, "has no change events, so this one fires whenever its condition holds");
            return Some(String::new());
        }
        let inbox = &system.inboxes[me];
        let positions = match trigger.event {
            Event::AnyMessage => (0..inbox.messages.len()).collect(),
            _ => inbox.taken_by(system.model, trigger),
        };
        let events =
            positions.into_iter().map(|position| self.names.event(me, &inbox.messages[position].name)).join(" ");
        (!events.is_empty()).then_some(events)
    }

    fn transition(&mut self, route: &Route, trigger: Option<&Trigger>, events: &str) {
        let (system, chart) = (self.system, self.chart());
        let is_own_history = |to: &Id<Vertex>| {
            matches!(chart.vertex(*to).kind, Kind::History { .. }) && route.scope == chart.machine.region_of(*to)
        };
        if chart.vertex(route.source).is_state() && route.targets().iter().any(is_own_history) {
            let source = &chart.machine.transitions[route.triggered_by].source;
            self.warn(
                source,
                "only remembers a state when the one around it is left, which this transition does not do",
            );
        }
        let (behaviour, inbox) = (&system.behaviours[self.me], &system.inboxes[self.me]);
        let message = trigger.and_then(|trigger| inbox.taken_by(system.model, trigger).first().copied());
        self.parameters =
            message.into_iter().flat_map(|at| inbox.messages[at].parameters.iter().flatten().copied()).collect();
        let mut conditions = route.transitions().filter_map(|id| self.guard(id)).collect_vec();
        let change = trigger.and_then(|trigger| behaviour.changes.get(&trigger.event.to_string()));
        conditions.extend(change.map(|condition| self.expression(condition)));
        let own = (!route.joined.is_empty() && trigger.is_none() && !chart.machine.is_simple(route.source))
            .then_some((route.source, true));
        conditions.extend(
            route.joined.iter().copied().chain(own).map(|(state, is_complete)| self.has_reached(state, is_complete)),
        );
        let parameters = std::mem::take(&mut self.parameters);
        let condition = if conditions.len() == 1 {
            conditions.concat()
        } else {
            conditions.iter().map(|one| format!("({one})")).join(" && ")
        };
        let kind = chart.machine.transitions[route.legs[0].transitions[0]].kind;
        let targets =
            route.targets().iter().filter(|_| kind != TransitionKind::Internal).map(|to| self.id(*to)).join(" ");
        let ty = if kind == TransitionKind::Local { "internal" } else { "" };
        self.element(
            "transition",
            &[("event", events), ("cond", &condition), ("type", ty), ("target", &targets)],
            |writer| {
                for parameter in parameters {
                    let (location, value) = (writer.names.variable(parameter).to_string(), writer.argument(parameter));
                    writer.empty("assign", &[("location", &location), ("expr", &value)]);
                }
                route.transitions().for_each(|id| writer.block(&behaviour.effects[id]));
            },
        );
    }

    fn guard(&mut self, id: Id<Transition>) -> Option<String> {
        let (chart, guards) = (self.chart(), &self.system.behaviours[self.me].guards);
        if !chart.guards[id].as_ref().is_some_and(Term::is_else) {
            return guards[id].as_ref().map(|guard| self.expression(guard));
        }
        let own = &chart.machine.transitions[id];
        let is_rival =
            |other: &&Id<Transition>| chart.machine.transitions[**other].trigger_text() == own.trigger_text();
        let rivals = chart.outgoing[own.from].iter().filter(is_rival).filter_map(|other| guards[*other].as_ref());
        Some(rivals.map(|guard| format!("!{}", self.operand(guard))).join(" && ")).filter(|text| !text.is_empty())
    }

    fn has_reached(&self, state: Id<Vertex>, is_complete: bool) -> String {
        let (machine, test) = (&self.chart().machine, |state| format!("In('{}')", self.id(state)));
        let has_ended = |region| {
            let finals = machine.states_in(region).filter(|inner| machine.vertices[*inner].kind == Kind::Final);
            format!("({})", finals.map(test).pad_using(1, |_| "false".into()).join(" || "))
        };
        let regions = machine.inhabited_regions(state).filter(|_| is_complete);
        [test(state)].into_iter().chain(regions.map(has_ended)).join(" && ")
    }
}
