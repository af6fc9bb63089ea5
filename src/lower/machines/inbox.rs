//! The buffers that messages wait in: one queue for each object, or under `--semantics verics` one for each message.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Lowering, Object};
use crate::arena::Id;
use crate::config::MAX_QUEUED;
use crate::diagnostic::{Result, Source};
use crate::ir::{Action, Block, Buffer, Element, Enum, Expr, Literal, Role, Type, Values, Var};
use crate::model::Text;
use crate::resolve::machines;
use crate::resolve::typed::{Statement, StatementKind, Variable};

/// In the first field of an empty slot.
pub const NO_MESSAGE: i32 = 0;

#[derive(Default)]
pub struct Inbox {
    /// In the order of the typed inbox.
    pub messages: IndexMap<String, Message>,
    pub buffers: Vec<Id<Buffer>>,
}

#[derive(Clone)]
pub struct Message {
    pub name: String,
    pub element: Id<Element>,
    /// The variables that its arguments go into.
    pub parameters: Vec<(Id<Variable>, Id<Var>)>,
    pub is_input: bool,
    /// Nothing if no action sends it.
    pub queued: Option<Queued>,
    /// In SCXML: its place in the internal queue, if it is raised.
    pub raised: Option<Queued>,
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
    pub(super) fn declare_inboxes(&mut self) -> Result<()> {
        self.inboxes = self.system.objects.all.map(|_| Inbox::default());
        let mut markers = FxHashMap::default();
        for me in self.system.objects.active() {
            let (class, messages) = (&self.system.objects[me].class_name, &self.system.inboxes[me].messages);
            messages.values().try_for_each(|message| self.declare_message(me, message))?;
            let names = messages.values().filter(|one| one.is_queued).map(|one| one.name.clone()).collect_vec();
            let literals =
                std::iter::once(Literal::of("no", "event")).chain(names.iter().map(|name| Literal::of(class, name)));
            let markers = *markers
                .entry((class, names.clone()))
                .or_insert_with(|| self.network.enums.push(Enum { literals: literals.collect() }));
            let numbered = names.into_iter().zip(1..).collect_vec();
            let capacity = self.system.config.queue();
            match self.events_wait() {
                _ if self.chart(me).machine.is_scxml => self.add_scxml_buffers(me, markers, &numbered),
                true => numbered
                    .chunks(1)
                    .for_each(|one| self.add_buffer(me, &format!("{} buffer", one[0].0), capacity, markers, one)),
                false if numbered.is_empty() => {}
                false => self.add_buffer(me, "queue", capacity, markers, &numbered),
            }
        }
        Ok(())
    }

    fn declare_message(&mut self, me: Id<Object>, typed: &machines::Message) -> Result<()> {
        let machines::Message { name, source, .. } = typed;
        let written = Text { text: name.clone(), source: source.clone() };
        let condition = self.behaviour(me).changes.get(name).map(|condition| self.value(me, condition, &written));
        let message = Message {
            name: name.clone(),
            element: self.network.elements.push(Element::named(name, source)),
            parameters: typed.parameters.iter().flatten().map(|id| (*id, self.symbols.variables[*id])).collect(),
            is_input: typed.is_input,
            queued: None,
            raised: None,
            condition: condition.transpose()?.map(|condition| condition.unless_wrong()),
            source: written.source,
        };
        self.inboxes[me].messages.insert(name.clone(), message);
        Ok(())
    }

    /// The queues have room for every `<raise>` and every `<send>` at once.
    fn add_scxml_buffers(&mut self, me: Id<Object>, markers: Id<Enum>, messages: &[(String, i32)]) {
        let (behaviour, mut raised) = (self.behaviour(me), Vec::new());
        let mut sent = behaviour.delayed_sends.iter().map(|send| &send.message).collect_vec();
        for block in behaviour.blocks() {
            Statement::walk(block, &mut |statement| match &statement.kind {
                StatementKind::Raise(message) => raised.push(message),
                StatementKind::Send { message, .. } => sent.push(message),
                _ => {}
            });
        }
        let queue = self.system.config.queue();
        let among =
            |names: &[&String]| messages.iter().filter(|(name, _)| names.contains(&name)).cloned().collect_vec();
        if !raised.is_empty() {
            self.add_buffer(me, "internal queue", raised.len().clamp(queue, MAX_QUEUED), markers, &among(&raised));
            self.inboxes[me].messages.values_mut().for_each(|message| message.raised = message.queued.take());
        }
        if !sent.is_empty() {
            self.add_buffer(me, "queue", sent.len().clamp(queue, MAX_QUEUED), markers, &among(&sent));
        }
    }

    fn add_buffer(
        &mut self,
        me: Id<Object>,
        name: &str,
        capacity: usize,
        markers: Id<Enum>,
        messages: &[(String, i32)],
    ) {
        let family = self.events_wait().then(|| format!("{} {}", self.system.objects[me].class_name, messages[0].0));
        let (owner, network) = (Self::object(me), &mut self.network);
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
            for (_, parameter) in message.parameters.iter().unique() {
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
        (sender, source): (Id<Object>, &Source),
        receiver: Id<Object>,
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
        let put = vec![Action::Put(queued.buffer, record.collect(), note)];
        if self.system.config.options.driving.is_none() {
            return Action::when(is_alive, put);
        }
        // The send is seen, though the message vanishes.
        [put, Action::when(!is_alive, vec![Action::Clear(queued.buffer)])].concat()
    }

    pub(super) fn clear_inbox(&self, me: Id<Object>) -> Block {
        self.inboxes[me].buffers.iter().copied().map(Action::Clear).collect()
    }
}
