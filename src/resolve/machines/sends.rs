//! Sends: to one object, to each object of a many-valued reference, through a port, or to all that listen.

use itertools::Itertools;

use super::binder::{Binder, Understood};
use super::names::Receivers;
use super::unawaited::UnawaitedSend;
use super::{Message, Object};
use crate::arena::Id;
use crate::diagnostic::Prose;
use crate::lang::Term;
use crate::resolve::typed::{Block, Expression, Place, StatementKind, Type, reference_to};
use crate::settings::ANY;

/// The arguments of a send. Nothing where the statement is not understood, so that they may be anything.
type Arguments<'t> = Option<&'t [Term]>;

impl Binder<'_> {
    pub(super) fn send_or_call(&mut self, target: &Term, event: &str, arguments: &[Term]) -> Understood<Block> {
        self.send(target, event, Some(arguments))
    }

    pub(super) fn send(&mut self, target: &Term, event: &str, arguments: Arguments) -> Understood<Block> {
        let system = self.system;
        let wires = self.scope.me.into_iter().flat_map(|me| &system.objects[me].instance.wires);
        let wires = wires.filter(|wire| target.own_name() == Some(&wire.port)).collect_vec();
        if !wires.is_empty() {
            let ends = wires.iter().filter_map(|wire| Some((system.objects.find(system.model, &wire.receiver)?, wire)));
            let sends = ends.flat_map(|(to, wire)| self.send_to(to, event, wire.receiver_port.as_deref(), arguments));
            return Ok(sends.collect());
        }
        let Some(cells) = self.own_array(target).filter(|cells| cells[0].ty() == Type::Reference) else {
            let receivers = self.receivers(target)?;
            return self.send_through(receivers, target, event, arguments);
        };
        let mut block = Block::new();
        for cell in cells {
            let is_set = self.convert(cell.clone(), Type::Bool, target)?;
            let send = self.send_through(self.receivers_of(cell), target, event, arguments)?;
            block.push(self.statement(StatementKind::If(is_set, send, Block::new())));
        }
        Ok(block)
    }

    fn knows(&self, receiver: Id<Object>, event: &str) -> bool {
        !self.system.inboxes[receiver].meant_by(event, None).is_empty()
    }

    /// A reference without a class reaches those that know the event.
    fn send_through(
        &mut self,
        receivers: Receivers,
        target: &Term,
        event: &str,
        arguments: Arguments,
    ) -> Understood<Block> {
        let Receivers { reference, mut possible } = receivers;
        let understands =
            |object: &Id<Object>| self.knows(*object, event) || self.method(*object, event, None).is_some();
        if self.class_of(&reference).is_none() && possible.iter().any(understands) {
            possible.retain(understands);
        }
        let mut cases = Vec::new();
        for receiver in possible {
            // An operation that triggers a transition is an event, whether or not it has a body.
            let method =
                self.method(receiver, event, arguments.map(<[Term]>::len)).filter(|_| !self.knows(receiver, event));
            cases.push((
                reference_to(receiver),
                match (method, arguments) {
                    (Some(method), Some(arguments)) => self.inline(method, arguments, None)?,
                    (_, None) if !self.knows(receiver, event) => Block::new(),
                    _ => self.send_to(receiver, event, None, arguments),
                },
            ));
        }
        Ok(match (reference.constant(), &mut cases[..]) {
            (Some(_), [(_, only)]) => std::mem::take(only),
            _ => {
                vec![self.statement(StatementKind::Select { selector: reference, subject: target.to_string(), cases })]
            }
        })
    }

    /// Sends to each object that has a trigger on the event, but for one.
    pub(super) fn publish(&mut self, event: &str, arguments: &[Term], except: Option<Id<Object>>) -> Block {
        let listeners =
            self.system.objects.active().filter(|object| Some(*object) != except && self.knows(*object, event));
        listeners.collect_vec().into_iter().flat_map(|to| self.send_to(to, event, None, Some(arguments))).collect()
    }

    fn send_to(&mut self, receiver: Id<Object>, event: &str, port: Option<&str>, arguments: Arguments) -> Block {
        let (system, name) = (self.system, self.system.name(receiver));
        if !system.objects.is_active(receiver) {
            self.assume(format!("`{name}` has no state machine, so `{event}` is lost on it"));
            let effects = arguments.into_iter().flatten().flat_map(|term| self.effects_of_argument(term)).collect_vec();
            return [effects, vec![self.statement(StatementKind::Inert)]].concat();
        }
        match &system.inboxes[receiver].meant_by(event, port)[..] {
            [] => {
                let is_at_other_port = self.knows(receiver, event);
                let message = port.filter(|_| is_at_other_port).map_or(event.into(), |port| format!("{port}.{event}"));
                self.send_unawaited(receiver, message, arguments.unwrap_or_default())
            }
            [only] => self.send_message(receiver, only, arguments),
            several => {
                let names = several.iter().map(|message| format!("`{}`", message.name)).join(" or ");
                self.assume(format!("`{}` may send {names} to `{name}`", self.written.text));
                let sends = several.iter().map(|message| self.send_message(receiver, message, arguments)).collect();
                vec![self.statement(StatementKind::Either(sends))]
            }
        }
    }

    fn send_unawaited(&mut self, receiver: Id<Object>, message: String, arguments: &[Term]) -> Block {
        let source = self.written.source.clone();
        let parameters = self.system.inboxes[receiver].unawaited.get(&message).cloned().unwrap_or_default();
        let (mut block, mut values, mut understood) = (Block::new(), Vec::new(), Vec::new());
        for (position, term) in arguments.iter().enumerate() {
            understood.push(self.type_of_term(term).is_some());
            match parameters.get(position).copied().flatten() {
                Some(parameter) => {
                    values.push((parameter, self.argument(&self.read(Place::Variable(parameter)), term, &mut block)));
                }
                None => block.extend(self.effects_of_argument(term)),
            }
        }
        self.unawaited.push(UnawaitedSend { receiver, message: message.clone(), arguments: understood, source });
        block.push(self.statement(StatementKind::Send { receiver, message, arguments: values }));
        block
    }

    fn send_message(&mut self, receiver: Id<Object>, message: &Message, arguments: Arguments) -> Block {
        let (wanted, name, text) = (message.parameters.len(), &message.name, self.written.text.clone());
        // A special signal may have more attributes than the general one that a trigger names.
        let is_special = !self.system.features[receiver].signatures.contains_key(&message.event);
        if let Some(given) =
            arguments.map(<[Term]>::len).filter(|given| *given < wanted || *given > wanted && !is_special)
        {
            let fate = if given < wanted { "the missing ones have any value" } else { "the others are left out" };
            self.assume(format!("`{text}` gives {given} arguments where `{name}` has {wanted}; {fate}"));
        }
        let (mut block, mut values) = (Block::new(), Vec::new());
        for both in message.parameters.iter().zip_longest(arguments.unwrap_or_default()) {
            match both.left_and_right() {
                (Some(Some(parameter)), term) => {
                    let target = self.read(Place::Variable(*parameter));
                    values.push((*parameter, term.and_then(|term| self.argument(&target, term, &mut block))));
                }
                (_, term) => block.extend(term.into_iter().flat_map(|term| self.effects_of_argument(term))),
            }
        }
        block.push(self.statement(StatementKind::Send { receiver, message: name.clone(), arguments: values }));
        block
    }

    /// Adds the argument's side effects to the block. Nothing for any value.
    fn argument(&mut self, parameter: &Expression, term: &Term, block: &mut Block) -> Option<Expression> {
        match self.with_prelude(|this| this.stored(parameter, term)) {
            (effects, Ok(value)) => {
                block.extend(effects);
                Some(value)
            }
            (_, Err(_)) if term.as_name() == Some(ANY) => None,
            (_, Err(unknown)) => {
                let text = self.written.text.clone();
                let message = format!("in `{text}` the argument `{term}` has any value, as {}", unknown.reason);
                self.warnings.assume_prose(&self.written.source, message, Prose::Action(text));
                block.extend(self.effects_of_unknown(term));
                None
            }
        }
    }

    /// For an argument whose value goes nowhere.
    fn effects_of_argument(&mut self, term: &Term) -> Block {
        match self.with_prelude(|this| this.value(term, None)) {
            (effects, Ok(_)) => effects,
            (_, Err(_)) => self.effects_of_unknown(term),
        }
    }
}
