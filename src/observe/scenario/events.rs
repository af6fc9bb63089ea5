//! The events that a scenario expects, each with the events of the machines that play it.

use itertools::Itertools;

use crate::arena::{Arena, Id};
use crate::diagnostic::{Source, Warnings, did_you_mean};
use crate::ir::{self, Element, Event, Expr, Network, Transfer};
use crate::lang::{Term, action_name, loosely, parse_message, parse_term};
use crate::lower::machines::Lowered;
use crate::resolve::machines::{Message, Object, TypedSystem};
use crate::settings::Settings;

/// What happens, but for its arguments. Each object has messages of its own, so a message tells its receiver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Input(Id<Element>),
    Send(Id<ir::Object>, Id<Element>),
    Receipt(Id<Element>),
    Drop(Id<Element>),
    Action(Id<Element>),
}

impl Kind {
    /// A drop has none of its own, as the queue tells what is dropped.
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Input { message, .. } => Some(Self::Input(message)),
            Event::Send(Transfer { from, message, .. }) => Some(Self::Send(from?, message)),
            Event::Receipt(transfer) => Some(Self::Receipt(transfer.message)),
            Event::Action { action, .. } => Some(Self::Action(action)),
            _ => None,
        }
    }
}

/// The position of a parameter among those that a message stores, and the value that it must have.
pub type Argument = (usize, i32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Test {
    /// With no kinds, nothing plays it.
    Event { kinds: Vec<Kind>, arguments: Vec<Argument> },
    /// It holds between two steps.
    Condition(Expr),
    /// The environment's side of a message, which only orders other events.
    Unseen,
}

impl Test {
    /// Whether all that plays the other plays this too.
    pub fn takes_in(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Event { kinds, arguments }, Self::Event { kinds: other_kinds, arguments: others }) => {
                kinds == other_kinds && arguments.iter().all(|argument| others.contains(argument))
            }
            _ => self == other,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Expected {
    /// What the scenario calls it.
    pub title: String,
    /// What must happen, as a sentence.
    pub text: String,
    pub source: Source,
    /// The object that must do it.
    pub object: Option<Id<ir::Object>>,
    pub test: Test,
    /// The kinds that are always out of turn, in a scenario that has it.
    pub rivals: Vec<Kind>,
    /// Why nothing plays it.
    pub obstacle: Option<String>,
}

impl Expected {
    pub fn new(call: &Call, text: String, object: Option<Id<Object>>, test: Test) -> Self {
        let (title, source, object) = (call.title.clone(), call.source.clone(), object.map(in_network));
        Self { title, text, source, object, test, rivals: Vec::new(), obstacle: None }
    }

    pub fn kinds(&self) -> &[Kind] {
        if let Test::Event { kinds, .. } = &self.test { kinds } else { &[] }
    }
}

/// A message as the scenario writes it.
pub struct Call {
    pub title: String,
    pub name: String,
    pub arguments: Vec<String>,
    pub source: Source,
}

impl Call {
    fn text(&self) -> String {
        if self.arguments.is_empty() {
            self.name.clone()
        } else {
            format!("{}({})", self.name, self.arguments.join(", "))
        }
    }
}

pub struct Matcher<'a> {
    pub network: &'a Network,
    pub system: &'a TypedSystem<'a>,
    pub lowered: &'a Lowered,
    /// The scenario's, and then the machines'.
    pub settings: [&'a Settings; 2],
    pub events: Arena<Expected>,
    pub warnings: &'a mut Warnings,
}

fn in_network(object: Id<Object>) -> Id<ir::Object> {
    Id::at(object.index())
}

impl<'a> Matcher<'a> {
    /// The settings can give a label another name, and arguments too.
    pub fn call(&self, title: String, label: &str, source: &Source) -> Call {
        let mut label = parse_message(label);
        let entries = || self.settings.iter().flat_map(|settings| &settings.events);
        let mapped = |text: &str| entries().find(|(key, _)| loosely(key) == loosely(text));
        if let Some(mapped) = mapped(label.text).or(mapped(label.name)).map(|(_, value)| parse_message(&value.text)) {
            label.name = mapped.name;
            if !mapped.parameters.is_empty() {
                label.parameters = mapped.parameters;
            }
        }
        let arguments = label.parameters.iter().map(|text| argument_value(text).into());
        Call { title, name: label.name.into(), arguments: arguments.collect(), source: source.clone() }
    }

    fn inbox(&self, to: Id<Object>) -> impl Iterator<Item = (&'a Message, Id<Element>)> + Clone + use<'a> {
        self.system.inboxes[to].messages.values().zip(self.lowered.objects[to].messages.iter().copied())
    }

    /// Case and spaces count only where they tell two messages apart.
    pub fn messages(&self, to: Id<Object>, name: &str) -> Vec<(&'a Message, Id<Element>)> {
        let exact = self.inbox(to).filter(|(message, _)| message.name == name || message.event == name).collect_vec();
        let is_alike = |own: &String| loosely(own) == loosely(name) && !loosely(name).is_empty();
        let alike = self.inbox(to).filter(|(message, _)| is_alike(&message.name) || is_alike(&message.event));
        if exact.is_empty() { alike.collect() } else { exact }
    }

    pub fn nearest_message(&self, to: Id<Object>, name: &str) -> String {
        did_you_mean(name, self.inbox(to).map(|(message, _)| &message.name))
    }

    fn senders(&self, message: Id<Element>) -> impl Iterator<Item = Id<ir::Object>> {
        let kinds = self.network.notes.values().filter_map(|note| Kind::of(&note.event));
        kinds
            .filter_map(move |kind| {
                if let Kind::Send(from, own) = kind
                    && own == message
                {
                    Some(from)
                } else {
                    None
                }
            })
            .unique()
    }

    /// Why the message does not come from where the scenario says.
    fn obstacle(&self, to: Id<Object>, call: &Call) -> String {
        let (receiver, name) = (self.system.name(to), &call.name);
        let Some((_, message)) = self.messages(to, name).into_iter().next() else {
            return format!("{receiver} has no event `{name}`{}", self.nearest_message(to, name));
        };
        match self.senders(message).map(|sender| self.network.object_name(sender)).join(" and ") {
            senders if senders.is_empty() => format!("no machine sends `{name}` to {receiver}; it is an input"),
            senders => format!("{receiver} gets `{name}` only from {senders}"),
        }
    }

    /// A name that is no value of its parameter's type stands for any value.
    fn arguments(&mut self, message: Option<&Message>, call: &Call) -> Vec<Argument> {
        let parameters = message.map_or(&[][..], |message| &message.parameters);
        let mut arguments = Vec::new();
        for (position, text) in call.arguments.iter().enumerate().filter(|_| message.is_some()) {
            let argument = parameters.get(position).copied().flatten().and_then(|parameter| {
                let var = self.lowered.symbols.variables[parameter];
                let name = constant(text).map_or_else(|| text.clone(), |constant| constant.to_string());
                let value = self.network.value_named(var, name.trim_matches(['"', '\'']))?;
                Some((parameters.iter().flatten().unique().position(|own| *own == parameter)?, value))
            });
            if argument.is_none() && (constant(text).is_some() || text.starts_with(|c: char| c.is_ascii_digit())) {
                let why = format!("`{text}` fits no parameter of `{}`, and is not compared", call.name);
                self.warnings.assume(&call.source, why);
            }
            arguments.extend(argument);
        }
        arguments
    }

    pub fn input(&mut self, to: Id<Object>, call: &Call) -> Expected {
        let messages = self.messages(to, &call.name).into_iter().filter(|(message, _)| message.is_input).collect_vec();
        let kinds = messages.iter().map(|(_, element)| Kind::Input(*element)).collect();
        let test =
            Test::Event { kinds, arguments: self.arguments(messages.first().map(|(message, _)| *message), call) };
        let text = format!("{} takes the input {}", self.system.name(to), call.text());
        Expected {
            obstacle: messages.is_empty().then(|| self.obstacle(to, call)),
            ..Expected::new(call, text, Some(to), test)
        }
    }

    pub fn receipt(&self, to: Id<Object>, call: &Call) -> Expected {
        let messages = self.messages(to, &call.name);
        let kinds = messages.iter().map(|(_, element)| Kind::Receipt(*element)).collect();
        let text = format!("{} takes {} and fires a transition", self.system.name(to), call.name);
        Expected {
            rivals: messages.iter().map(|(_, element)| Kind::Drop(*element)).collect(),
            ..Expected::new(call, text, Some(to), Test::Event { kinds, arguments: Vec::new() })
        }
    }

    /// The sends of that name to any of the receivers.
    fn sends(&mut self, from: Id<Object>, receivers: &[Id<Object>], call: &Call) -> (Vec<Kind>, Vec<Argument>) {
        let messages = receivers.iter().flat_map(|to| self.messages(*to, &call.name));
        let sent = messages.filter(|(_, element)| self.senders(*element).contains(&in_network(from))).collect_vec();
        let kinds = sent.iter().map(|(_, element)| Kind::Send(in_network(from), *element)).collect();
        (kinds, self.arguments(sent.first().map(|(message, _)| *message), call))
    }

    pub fn send(&mut self, from: Id<Object>, to: Id<Object>, call: &Call) -> Expected {
        let (kinds, arguments) = self.sends(from, &[to], call);
        let text = format!("{} sends {} to {}", self.system.name(from), call.text(), self.system.name(to));
        let obstacle = kinds.is_empty().then(|| self.obstacle(to, call));
        Expected { obstacle, ..Expected::new(call, text, Some(from), Test::Event { kinds, arguments }) }
    }

    /// A send to any of the receivers, or an action of that name.
    pub fn output(&mut self, from: Id<Object>, receivers: &[Id<Object>], call: &Call) -> Expected {
        let ((mut kinds, arguments), mut rivals, mut names) =
            (self.sends(from, receivers, call), Vec::new(), Vec::new());
        for note in self.network.notes.values() {
            let Event::Action { by, action } = note.event else { continue };
            let written = &self.network.elements[action].name;
            if by != in_network(from) {
                continue;
            }
            names.push(action_name(written));
            if [action_name(written), written].iter().any(|name| loosely(name) == loosely(&call.name)) {
                let pairs = parse_message(written).parameters.into_iter().zip(&call.arguments).collect_vec();
                let agrees =
                    pairs.iter().all(|(own, drawn)| constant(own).zip(constant(drawn)).is_none_or(|(a, b)| a == b));
                for (own, drawn) in
                    pairs.iter().filter(|(own, drawn)| agrees && constant(own).is_none() && constant(drawn).is_some())
                {
                    let why =
                        format!("`{drawn}` is not compared with `{own}`, as `{written}` is an action and no send");
                    self.warnings.assume(&call.source, why);
                }
                if agrees { &mut kinds } else { &mut rivals }.push(Kind::Action(action));
            }
        }
        let (sender, hint) = (self.system.name(from), did_you_mean(&call.name, names));
        let obstacle = match (kinds.is_empty(), rivals.is_empty()) {
            (false, _) => None,
            (true, false) => Some(format!("{sender} does `{}` only with other arguments", call.name)),
            (true, true) => Some(format!("{sender} has no send or action `{}`{hint}", call.name)),
        };
        let text = format!("{sender} does {}", call.text());
        Expected { obstacle, rivals, ..Expected::new(call, text, Some(from), Test::Event { kinds, arguments }) }
    }
}

/// The value in `n = 2` and `n: 2`. In `n: int` there is none.
fn argument_value(text: &str) -> &str {
    let value = text.rsplit('=').next().unwrap_or(text).trim();
    value.split_once(':').map(|(_, rest)| rest.trim()).filter(|rest| constant(rest).is_some()).unwrap_or(value)
}

fn constant(text: &str) -> Option<Term> {
    parse_term(text).filter(|term| matches!(term, Term::Int(..) | Term::Bool(_) | Term::Null | Term::Prose(_)))
}
