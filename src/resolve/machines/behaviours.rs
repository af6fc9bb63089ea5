//! All the typed code of one object: its guards, effects, behaviours of states, timers and change events.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::activities::Stage;
use super::binder::{Binder, Bound, Scope};
use super::conditions::Asked;
use super::statechart::{Code, Statechart};
use super::unawaited::UnawaitedSend;
use super::{DelayedSend, Object, TypedSystem};
use crate::arena::{Arena, Id, Table};
use crate::diagnostic::{Prose, Source, Warnings};
use crate::lang::{self, Duration, Operator, Term, parse_duration, parse_term};
use crate::model::{Event, Text, Transition, Trigger, Vertex};
use crate::resolve::typed::{Block, Expression, Local, Place, Type, Variable};
use crate::settings::ANY;

/// It is empty for an object without a machine.
#[derive(Default)]
pub struct Behaviour {
    /// Nothing for no guard, and for `else`.
    pub guards: Table<Transition, Option<Expression>>,
    pub effects: Table<Transition, Block>,
    /// With as much of the do behaviour as takes no time.
    pub entries: Table<Vertex, Block>,
    /// The rest of each do behaviour.
    pub activities: Table<Vertex, Vec<Stage>>,
    pub exits: Table<Vertex, Block>,
    pub timers: Vec<Timer>,
    pub delayed_sends: Vec<DelayedSend>,
    /// For each change event that is understood, by its message, the condition whose becoming true sends it.
    pub changes: IndexMap<String, Expression>,
    /// For each input that reaches every object, by its message, the sends to the others.
    pub broadcasts: IndexMap<String, Block>,
}

pub struct Timer {
    pub state: Id<Vertex>,
    pub transition: Id<Transition>,
    pub trigger: Trigger,
    pub length: Length,
}

pub enum Length {
    Fixed(Duration),
    /// So many of a unit, as read when the state is entered.
    Computed(Expression, Duration),
}

/// What one pass over all code gives.
pub struct Binding {
    pub behaviours: Table<Object, Behaviour>,
    pub locals: Arena<Local>,
    pub warnings: Warnings,
    pub given: Vec<(Id<Variable>, Expression)>,
    pub unawaited: Vec<UnawaitedSend>,
}

pub fn bind(system: &TypedSystem) -> Binding {
    let mut binder = Binder::new(system, None);
    let behaviour = |me| if system.objects.is_active(me) { binder.behaviour(me) } else { Behaviour::default() };
    let behaviours = system.objects.all.ids().map(behaviour).collect();
    let Binder { locals, warnings, given, unawaited, .. } = binder;
    Binding { behaviours, locals, warnings, given, unawaited }
}

impl Behaviour {
    /// The lengths of timers and delayed sends that are expressions, each with its place.
    pub fn computed_lengths(&self) -> impl Iterator<Item = (&Expression, &Source)> {
        let timers = self.timers.iter().map(|timer| (&timer.length, &timer.trigger.source));
        let lengths = timers.chain(self.delayed_sends.iter().map(|send| (&send.length, &send.written.source)));
        lengths.filter_map(
            |(length, source)| if let Length::Computed(amount, _) = length { Some((amount, source)) } else { None },
        )
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let of_states = self.entries.values().zip(self.activities.values());
        let of_states =
            of_states.flat_map(|(entry, stages)| std::iter::once(entry).chain(stages.iter().map(|stage| &stage.body)));
        self.effects.values().chain(of_states).chain(self.exits.values())
    }
}

impl Binder<'_> {
    fn behaviour(&mut self, me: Id<Object>) -> Behaviour {
        let chart = self.system.objects.chart(me);
        let (mut behaviour, parameters) = (Behaviour::default(), self.shadowing_parameters(me, chart));
        for (id, transition) in chart.machine.transitions.iter() {
            let bindings = parameters.get(&id).cloned().unwrap_or_default();
            self.scope = Scope { me: Some(me), vertex: Some(transition.from), bindings, ..Scope::default() };
            let guard = chart.guards[id].as_ref().zip(transition.guard.as_ref()).filter(|(term, _)| !term.is_else());
            behaviour.guards.push(guard.map(|(term, text)| {
                self.begin_anew(text);
                self.condition(term, Asked::AsGuard)
            }));
            behaviour.effects.push(self.code(&chart.effects[id]));
        }
        for vertex in chart.machine.vertices.ids() {
            self.scope = Scope { me: Some(me), vertex: Some(vertex), ..Scope::default() };
            let entry = self.code(&chart.entries[vertex]);
            let (at_once, stages) = self.activity(vertex, &chart.activities[vertex]);
            behaviour.entries.push([entry, at_once].concat());
            behaviour.activities.push(stages);
            behaviour.exits.push(self.code(&chart.exits[vertex]));
        }
        for route in chart.state_routes().unique_by(|route| (route.source, route.triggered_by)) {
            self.scope = Scope { me: Some(me), vertex: Some(route.source), ..Scope::default() };
            for trigger in chart.triggers(route) {
                let Some(length) = self.length(trigger) else { continue };
                let (state, transition) = (route.source, route.triggered_by);
                behaviour.timers.push(Timer { state, transition, trigger: trigger.clone(), length });
            }
        }
        self.scope = Scope { me: Some(me), ..Scope::default() };
        let changes = chart.all_triggers().filter(|trigger| matches!(trigger.event, Event::When(_)));
        for trigger in changes.unique_by(|trigger| trigger.event.to_string()) {
            behaviour
                .changes
                .extend(self.change(chart, trigger).map(|condition| (trigger.event.to_string(), condition)));
        }
        behaviour.broadcasts = self.broadcasts(me);
        behaviour.delayed_sends = std::mem::take(&mut self.delayed_sends);
        behaviour
    }

    fn begin_anew(&mut self, text: &Text) {
        self.begin(&text.text, &text.source);
        self.expansions_left = Self::MAX_EXPANSIONS;
    }

    /// For each transition, the parameters that hide an attribute there: those of the events that lead to it, through
    /// any pseudostates.
    fn shadowing_parameters(&self, me: Id<Object>, chart: &Statechart) -> IndexMap<Id<Transition>, Vec<Bound>> {
        let (features, machine) = (&self.system.features[me], &chart.machine);
        let mut visible: IndexMap<_, Vec<_>> = IndexMap::new();
        for (id, transition) in machine.transitions.iter().filter(|_| !features.shadowing.is_empty()) {
            let signatures = transition.triggers.iter().filter_map(|trigger| match &trigger.event {
                Event::Message(operation) => features.signatures.get(&operation.name),
                _ => None,
            });
            let parameters =
                signatures.flatten().filter_map(|name| Some((name, features.shadowing.get(name)?.cells().first()?)));
            let bound = |name, place| Bound::new(name, self.read(place), self.width_of(place));
            let parameters = parameters.map(|(name, id)| bound(name, Place::Variable(*id))).collect_vec();
            let mut reached = IndexSet::from([id]);
            for next in (0..).take_while(|_| !parameters.is_empty()) {
                let Some(&segment) = reached.get_index(next) else { break };
                visible.entry(segment).or_default().extend(parameters.iter().cloned());
                let target = machine.transitions[segment].to;
                reached.extend(chart.outgoing[target].iter().filter(|_| !chart.vertex(target).is_state()));
            }
        }
        visible
    }

    fn code(&mut self, code: &[Code]) -> Block {
        code.iter().flat_map(|code| self.statements_at(&code.statements, code)).collect()
    }

    fn statements_at(&mut self, statements: &[lang::Statement], code: &Code) -> Block {
        self.begin_anew(&Text { text: String::new(), source: code.source.clone() });
        self.labelled("returned", |this, label| {
            this.scope.return_label = Some(label);
            this.block(statements)
        })
    }

    fn activity(&mut self, state: Id<Vertex>, code: &[Code]) -> (Block, Vec<Stage>) {
        self.is_in_activity = true;
        let code = self.code(code);
        self.is_in_activity = false;
        self.split_activity(state, code)
    }

    /// How long a time event waits, if that can be known.
    fn length(&mut self, Trigger { event, source, .. }: &Trigger) -> Option<Length> {
        let Event::After(amount) = event else { return None };
        self.begin_anew(&Text { text: amount.clone(), source: source.clone() });
        let length = parse_duration(amount).map(Length::Fixed).or_else(|| self.computed_length(amount));
        match length {
            Some(_) if amount.contains('=') => {
                self.assume(format!("the clock in `{amount}` is taken to start when the state is entered"));
            }
            Some(_) => {}
            None => self
                .assume(format!("how long `{event}` waits is not known, so it is an input that may come at any time")),
        }
        length
    }

    pub(super) fn computed_length(&mut self, text: &str) -> Option<Length> {
        let with_unit = || {
            let (amount, unit) = text.rsplit_once(' ')?;
            parse_term(amount).zip(parse_duration(&format!("1 {unit}")).filter(|unit| unit.has_unit))
        };
        let (term, unit) = with_unit().or_else(|| parse_term(text).zip(parse_duration("1")))?;
        let term = match term {
            // Timed-automata users write a test of a clock that starts with the state.
            Term::Binary(Operator::AtLeast | Operator::Equal, sides) if sides[0].as_name().is_some() => {
                sides[1].clone()
            }
            term => term,
        };
        let amount = self.operand(&term, Some(Type::Int)).ok().filter(|amount| amount.value.ty() == Type::Int)?;
        let amount = self.magnitude(amount);
        let is_open =
            |id: &Id<Variable>| self.system.declarations[*id].is_unset || self.system.data.variables[*id].is_external;
        (!amount.variables().iter().any(is_open)).then_some(Length::Computed(amount, unit))
    }

    /// The condition of a change event. Nothing makes it an input.
    fn change(&mut self, chart: &Statechart, Trigger { event, source, .. }: &Trigger) -> Option<Expression> {
        let Event::When(text) = event else { return None };
        let (system, term) = (self.system, &chart.changes[text]);
        self.begin_anew(&Text { text: text.clone(), source: source.clone() });
        let reason = match self.value_as(term, Type::Bool) {
            Ok(condition) => {
                match condition.variables().into_iter().find(|id| system.data.variables[*id].is_external) {
                    Some(sensor) => format!("`{}` is set from outside", system.data.variables[sensor].name),
                    None => return Some(condition),
                }
            }
            Err(_) if matches!(term, Term::Prose(text) if system.objects.meanings.is_free(text)) => return None,
            Err(unknown) => unknown.reason,
        };
        let message = format!("`{event}` is an input that may come at any time, as {reason}");
        self.warnings.assume_prose(source, message, Prose::Guard(term.to_string()));
        None
    }

    /// The object that takes such an input first hands it on, with the same arguments.
    fn broadcasts(&mut self, me: Id<Object>) -> IndexMap<String, Block> {
        let system = self.system;
        let mut broadcasts = IndexMap::new();
        for Text { text: event, source } in &system.config.settings.broadcast {
            for message in system.inboxes[me].meant_by(event, None) {
                self.begin(event, source);
                let names = message.parameters.iter().enumerate().map(|(position, parameter)| {
                    let name = parameter.map_or(ANY.into(), |_| format!("argument {position}"));
                    (name, parameter.map(|id| self.read(Place::Variable(id))))
                });
                let names = names.collect_vec();
                let arguments = names.iter().map(|(name, _)| Term::Name(name.clone())).collect_vec();
                let bindings =
                    names.into_iter().filter_map(|(name, value)| Some(Bound::new(&name, value?, None))).collect();
                let scope = Scope { me: Some(me), bindings, ..Scope::default() };
                broadcasts
                    .insert(message.name.clone(), self.within(scope, |this| this.publish(event, &arguments, Some(me))));
            }
        }
        broadcasts
    }
}
