//! The messages that each object knows, which of them are inputs, and the buffers that the others wait in.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Lowering;
use super::roster::Member;
use super::terms::Scope;
use crate::arena::Id;
use crate::diagnostic::{Prose, Result, Source, did_you_mean};
use crate::ir::{Action, Block, Buffer, Element, Enum, Expr, Literal, Role, Type, Values, Var};
use crate::lang::{StatementKind, Term};
use crate::model::{Class, Event, Machine, Trigger};

/// In the first field of an empty slot.
pub const NO_MESSAGE: i32 = 0;
/// The input that fires `all` where no other message would.
const OTHER_MESSAGE: &str = "(any other event)";

/// Objects with the same key have the same inputs.
type ClassKey = (Option<Id<Class>>, Id<Machine>);

#[derive(Default)]
pub struct Inbox {
    pub messages: IndexMap<String, Message>,
    pub buffers: Vec<Id<Buffer>>,
}

#[derive(Clone)]
pub struct Message {
    pub name: String,
    pub element: Id<Element>,
    /// The variables that its arguments go into; none for an argument of an unsupported type.
    pub parameters: Vec<Option<Id<Var>>>,
    /// Nothing for an input.
    pub queued: Option<Queued>,
    /// For a change event, the condition whose becoming true sends it.
    pub condition: Option<Expr>,
    pub source: Source,
}

#[derive(Clone)]
pub struct Queued {
    pub element: Id<Element>,
    pub buffer: Id<Buffer>,
    pub marker: Expr,
    /// Each parameter's variable, and the field that carries it.
    pub fields: Vec<(Id<Var>, Id<Var>)>,
}

impl Lowering<'_> {
    /// The name of the message that an event is for this object. A time that can be waited for is none.
    pub(super) fn message_name(&self, me: Id<Member>, event: &Event) -> Option<String> {
        match event {
            Event::Message(operation) => Some(operation.name.clone()),
            Event::After(amount) if self.duration(me, amount).is_some() => None,
            Event::After(_) | Event::When(_) => Some(event.to_string()),
            Event::AnyMessage => Some(OTHER_MESSAGE.into()),
        }
    }

    pub(super) fn declare_inboxes(&mut self) -> Result<()> {
        self.inboxes = self.roster.members.map(|_| Inbox::default());
        for me in self.roster.active() {
            self.chart(me).all_triggers().try_for_each(|trigger| self.declare_message(me, trigger))?;
        }
        let sent = self.sent_messages();
        let mut markers = FxHashMap::default();
        for me in self.roster.active() {
            let class = &self.roster.members[me].class_name;
            for (name, source) in sent.get(&self.class_key(me)).into_iter().flatten() {
                if !self.inboxes[me].messages.contains_key(name) {
                    let hint = did_you_mean(name, self.inboxes[me].messages.keys());
                    self.warnings
                        .note(source, format!("`{name}` is sent to `{class}`, which has no transition on it{hint}"));
                    let unheeded = Message {
                        element: self.network.elements.push(Element::named(name, source)),
                        name: name.clone(),
                        parameters: Vec::new(),
                        queued: None,
                        condition: None,
                        source: source.clone(),
                    };
                    self.inboxes[me].messages.insert(name.clone(), unheeded);
                }
            }
            let is_sent = |message: &&Message| {
                message.condition.is_some()
                    || sent.get(&self.class_key(me)).is_some_and(|sent| sent.contains_key(&message.name))
            };
            let names =
                self.inboxes[me].messages.values().filter(is_sent).map(|message| message.name.clone()).collect_vec();
            let literals =
                std::iter::once(Literal::of("no", "event")).chain(names.iter().map(|name| Literal::of(class, name)));
            let markers = *markers
                .entry((class, names.clone()))
                .or_insert_with(|| self.network.enums.push(Enum { literals: literals.collect() }));
            let numbered = names.into_iter().zip(1..).collect_vec();
            match self.events_wait() {
                true => numbered
                    .chunks(1)
                    .for_each(|one| self.add_buffer(me, &format!("{} buffer", one[0].0), markers, one)),
                false if numbered.is_empty() => {}
                false => self.add_buffer(me, "queue", markers, &numbered),
            }
        }
        Ok(())
    }

    fn declare_message(&mut self, me: Id<Member>, Trigger { event, source, .. }: &Trigger) -> Result<()> {
        let Some(name) = self.message_name(me, event).filter(|name| !self.inboxes[me].messages.contains_key(name))
        else {
            return Ok(());
        };
        let mut condition = None;
        match event {
            Event::After(_) => self.warnings.assume(
                source,
                format!("how long `{event}` waits is not known, so it is an input that may come at any time"),
            ),
            Event::When(text) => {
                let term = self.chart(me).changes[text].clone();
                match self.value_as(Scope::of(me), &term, Type::Bool) {
                    Ok(value) => {
                        condition = Some(
                            self.within_32_bits(value, &term, source).map(|value| (!value.hazard).and(value.expr))?,
                        )
                    }
                    Err(_) if matches!(&term, Term::Prose(text) if self.roster.meanings.is_free(text)) => {}
                    Err(reason) => {
                        let message = format!("`{event}` is an input that may come at any time, as {reason}");
                        self.warnings.assume_prose(source, message, Prose::Guard(term.to_string()));
                    }
                }
            }
            Event::Message(_) | Event::AnyMessage => {}
        }
        let data = &self.data[me];
        let parameters = data
            .parameters
            .get(&name)
            .into_iter()
            .flatten()
            .map(|name| data.variables.get(name).map(|variable| variable.var));
        let message = Message {
            element: self.network.elements.push(Element::named(&name, source)),
            name: name.clone(),
            parameters: parameters.collect(),
            queued: None,
            condition,
            source: source.clone(),
        };
        self.inboxes[me].messages.insert(name, message);
        Ok(())
    }

    fn class_key(&self, member: Id<Member>) -> ClassKey {
        (self.roster.members[member].object.class, self.chart(member).origin)
    }

    fn sent_messages(&self) -> FxHashMap<ClassKey, IndexMap<String, Source>> {
        let mut sent: FxHashMap<_, IndexMap<_, _>> = FxHashMap::default();
        for me in self.roster.active() {
            for (statement, source) in self.chart(me).statements() {
                let StatementKind::Send { target, event, .. } = &statement.kind else { continue };
                for receiver in self.addressees(me, target, event).map(|found| found.possible).unwrap_or_default() {
                    if self.roster.is_active(receiver) {
                        sent.entry(self.class_key(receiver))
                            .or_default()
                            .entry(event.clone())
                            .or_insert_with(|| source.clone());
                    }
                }
            }
        }
        sent
    }

    fn add_buffer(&mut self, me: Id<Member>, name: &str, markers: Id<Enum>, messages: &[(String, i32)]) {
        let family = self.events_wait().then(|| format!("{} {}", self.roster.members[me].class_name, messages[0].0));
        let (owner, capacity, network) = (Self::object(me), self.config.queue(), &mut self.network);
        let buffer = Id::at(network.buffers.len());
        let length = network.add_counter(owner, &format!("{name} length"), capacity, Role::Length(buffer));
        let marker = network.add_var(owner, &format!("{name} event"), Type::Enum(markers), Role::Field(buffer));
        let mut fields = IndexMap::new();
        let mut arguments = vec![Vec::new(); network.enums[markers].literals.len()];
        let mut elements = vec![None; arguments.len()];
        for (message, number) in messages {
            let message = &mut self.inboxes[me].messages[message];
            elements[*number as usize] = Some(message.element);
            let mut queued = Queued {
                element: message.element,
                buffer,
                marker: network.constant(marker, *number),
                fields: Vec::new(),
            };
            for parameter in message.parameters.iter().flatten().unique() {
                let entry = fields.entry(*parameter);
                arguments[*number as usize].push(entry.index() + 1);
                let field = entry.or_insert_with(|| {
                    let like = network.vars[*parameter].clone();
                    let (name, values) = (format!("{name} {}", like.name), like.values.union(&Values::one(0)));
                    network.vars.push(Var { name, values, initial: 0, role: Role::Field(buffer), ..like })
                });
                queued.fields.push((*parameter, *field));
            }
            message.queued = Some(queued);
        }
        let fields = std::iter::once(marker).chain(fields.into_values()).collect();
        network.buffers.push(Buffer {
            owner,
            name: name.into(),
            capacity,
            length,
            fields,
            messages: elements,
            arguments,
            family,
        });
        self.inboxes[me].buffers.push(buffer);
    }

    /// Puts a message into an object's buffer, unless the object has ended. Arguments are by parameter.
    pub(super) fn deliver(
        &mut self,
        (sender, source): (Id<Member>, &Source),
        receiver: Id<Member>,
        queued: &Queued,
        arguments: &[(Id<Var>, Expr)],
        may_have_ended: bool,
    ) -> Block {
        let transfer = crate::ir::Transfer {
            from: Some(Self::object(sender)),
            to: Some(Self::object(receiver)),
            message: queued.element,
        };
        let note = self.network.add_note(crate::ir::Event::Send(transfer), source);
        let argument = |field: &Id<Var>| {
            let parameter = queued.fields.iter().find(|(_, other)| other == field).map(|(parameter, _)| parameter);
            let given = arguments.iter().find(|(other, _)| Some(other) == parameter);
            given.map_or_else(|| self.network.constant(*field, 0), |(_, value)| value.clone())
        };
        let record = std::iter::once(queued.marker.clone())
            .chain(self.network.buffers[queued.buffer].fields[1..].iter().map(argument));
        let is_alive = if may_have_ended { !self.ended(receiver) } else { Expr::TRUE };
        Action::when(is_alive, vec![Action::Put(queued.buffer, record.collect(), note)])
    }

    pub(super) fn clear_inbox(&self, me: Id<Member>) -> Block {
        self.inboxes[me].buffers.iter().copied().map(Action::Clear).collect()
    }
}
