//! The messages that each object knows.
//!
//! Events are told apart as the model tells them apart: by signal, and by port. A trigger can therefore take several
//! messages, as one on a general signal takes each special one.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::scxml::prefixes;
use super::variables::Feature;
use super::{Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::model::{Event, Signal, System, Trigger};
use crate::resolve::typed::Variable;

/// The input that fires `all` where no other message would.
pub const OTHER_MESSAGE: &str = "(any other event)";

#[derive(Default)]
pub struct Inbox {
    pub messages: IndexMap<String, Message>,
    /// The parameters of messages that no trigger names, where those are kept.
    pub(super) unawaited: FxHashMap<String, Vec<Option<Id<Variable>>>>,
    /// For the name that a trigger has, the messages that it may take.
    by_event: FxHashMap<String, Vec<String>>,
}

#[derive(Clone)]
pub struct Message {
    /// The event's name, with its port or package where the object has others like it.
    pub name: String,
    /// The name by which actions send it.
    pub event: String,
    pub signal: Option<Id<Signal>>,
    pub port: Option<String>,
    /// The variables that its arguments go into; none for an argument of an unsupported type.
    pub parameters: Vec<Option<Id<Variable>>>,
    /// Whether the environment can give it.
    pub is_input: bool,
    /// Whether something sends it, so that it needs a queue.
    pub is_queued: bool,
    pub source: Source,
}

impl Message {
    /// Until [`TypedSystem::settle_inputs`] knows what is sent, each message that a trigger names is an input.
    pub(super) fn named(name: &str, source: &Source) -> Self {
        let (name, event, source) = (name.into(), name.into(), source.clone());
        Self { name, event, signal: None, port: None, parameters: Vec::new(), is_input: true, is_queued: false, source }
    }
}

fn event_name(event: &Event) -> String {
    match event {
        Event::Message(operation) => operation.name.clone(),
        Event::After(_) | Event::When(_) => event.to_string(),
        Event::AnyMessage => OTHER_MESSAGE.into(),
    }
}

/// Tools copy a signal for each use, so only a package tells two of one name apart.
fn identity(model: &System, signal: Id<Signal>) -> (&str, Option<&str>) {
    (&model.signals[signal].name, model.signals[signal].package.as_deref())
}

impl Inbox {
    /// The positions of the messages that a trigger takes. A timer takes none.
    pub fn taken_by(&self, model: &System, trigger: &Trigger) -> Vec<usize> {
        let is_of_signal = |message: &Message| {
            let Some((own, wanted)) = message.signal.zip(trigger.signal).filter(|(own, wanted)| own != wanted) else {
                return true;
            };
            model.signal_lineage(own).into_iter().any(|general| identity(model, general) == identity(model, wanted))
        };
        let is_at_port = |message: &Message| {
            trigger.ports.is_empty() || message.port.as_ref().is_some_and(|port| trigger.ports.contains(port))
        };
        let names = self.by_event.get(&event_name(&trigger.event)).into_iter().flatten();
        let messages = names.filter_map(|name| self.messages.get_full(name));
        messages.filter(|(.., message)| is_of_signal(message) && is_at_port(message)).map(|(at, ..)| at).collect()
    }

    /// What a send of the event may mean, where it arrives at the port or at none.
    pub(super) fn meant_by(&self, event: &str, port: Option<&str>) -> Vec<&Message> {
        let names = self.by_event.get(event).into_iter().flatten();
        let all = names.filter_map(|name| self.messages.get(name)).filter(|one| one.event == event).collect_vec();
        let at = |port: Option<&str>| {
            let found = all.iter().copied().filter(|message| message.port.as_deref() == port).collect_vec();
            Some(found).filter(|found| !found.is_empty())
        };
        at(port).or_else(|| at(None)).unwrap_or(if port.is_none() { all.clone() } else { Vec::new() })
    }

    /// As in SCXML: a trigger `door` takes `door.open` too.
    pub(super) fn match_by_prefix(&mut self) {
        for name in self.messages.keys() {
            for prefix in prefixes(name).filter(|prefix| prefix != name) {
                self.by_event.entry(prefix.into()).or_default().push(name.clone());
            }
        }
    }

    pub(super) fn add(&mut self, model: &System, message: Message) {
        if self.messages.contains_key(&message.name) {
            return;
        }
        let generals = message.signal.into_iter().flat_map(|signal| model.signal_lineage(signal));
        let events = generals.map(|general| &model.signals[general].name).chain([&message.event]).unique();
        events.for_each(|event| self.by_event.entry(event.clone()).or_default().push(message.name.clone()));
        self.messages.insert(message.name.clone(), message);
    }
}

impl TypedSystem<'_> {
    pub(super) fn declare_messages(&mut self) {
        let inbox = |me| if self.objects.is_active(me) { self.inbox_of(me) } else { Inbox::default() };
        self.inboxes = self.objects.all.ids().map(inbox).collect();
    }

    fn inbox_of(&self, me: Id<Object>) -> Inbox {
        let (model, chart, mut inbox) = (self.model, self.objects.chart(me), Inbox::default());
        let ports = |trigger: &Trigger| trigger.ports.iter().cloned().map(Some).pad_using(1, |_| None).collect_vec();
        let package = |trigger: &Trigger| trigger.signal.map(|signal| identity(model, signal).1);
        let namesakes = chart.all_triggers().into_group_map_by(|trigger| event_name(&trigger.event));
        let has_several = namesakes.into_iter().map(|(event, triggers)| {
            let has_ports = !triggers.iter().flat_map(|trigger| ports(trigger)).all_equal();
            (event, (has_ports, !triggers.iter().filter_map(|trigger| package(trigger)).all_equal()))
        });
        let has_several: FxHashMap<_, _> = has_several.collect();
        let signals: FxHashMap<&str, _> = model.signals.iter().rev().map(|(id, signal)| (&*signal.name, id)).collect();
        for trigger in chart.all_triggers() {
            let event = event_name(&trigger.event);
            let (has_ports, has_packages) = has_several[&event];
            let signal = trigger.signal.or(signals.get(&*event).copied());
            let name = match package(trigger) {
                None if has_packages => continue,
                Some(Some(package)) if has_packages => format!("{package}::{event}"),
                _ => event.clone(),
            };
            for port in ports(trigger) {
                let name = port.as_ref().filter(|_| has_ports).map_or(name.clone(), |port| format!("{port}.{name}"));
                let parameters = self.parameters_of(me, &event);
                inbox.add(model, Message { name, signal, port, parameters, ..Message::named(&event, &trigger.source) });
            }
        }
        self.add_special_signals(&mut inbox);
        if chart.machine.is_scxml {
            self.add_scxml_events(chart, &mut inbox);
        }
        inbox
    }

    fn parameters_of(&self, me: Id<Object>, event: &str) -> Vec<Option<Id<Variable>>> {
        let features = &self.features[me];
        let variable = |name: &String| match features.parameter(name) {
            Some(Feature::Scalar(variable)) => Some(*variable),
            _ => None,
        };
        features.signatures.get(event).into_iter().flatten().map(variable).collect()
    }

    /// Adds each signal that no trigger names, but whose general one does. It is no input, as the general one is.
    fn add_special_signals(&self, inbox: &mut Inbox) {
        let model = self.model;
        for (id, signal) in model.signals.iter().filter(|(_, signal)| !signal.generals.is_empty()) {
            if !inbox.meant_by(&signal.name, None).is_empty() {
                continue;
            }
            let mut generals = model.signal_lineage(id).into_iter().map(|general| &model.signals[general].name);
            let nearest = generals.find_map(|general| inbox.meant_by(general, None).first().copied().cloned());
            if let Some(general) = nearest {
                let (name, event) = (signal.name.clone(), signal.name.clone());
                inbox.add(model, Message { name, event, signal: Some(id), is_input: false, ..general });
            }
        }
    }
}
