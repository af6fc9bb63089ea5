//! The events of a trace as the library offers them: with names in place of the IR's ids, so that they stand alone.

use super::playback::{Occurrence, PlayedMove};
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::ir::{self, Network, Transfer};
use crate::model::ElementId;

/// Something that happens in a step of a run.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The environment gives an object a message.
    Input(Message),
    /// A message is sent.
    Send(Message),
    /// A message arrives on a lifeline, or leaves a queue and fires a transition.
    Receipt(Message),
    /// A message leaves a queue and fires nothing.
    Drop(Message),
    /// An action that only names something is done. Traces have these under [`crate::Options::trace_actions`].
    Action(Element),
    /// A transition fires, an operand of a fragment is entered, or a step of a use case is done.
    Fired(Element),
    /// A use case begins, on its own or because a step includes it.
    Begun(Element),
    /// A use case ends or aborts.
    Ended(Element),
    /// A variable gets a value that the model leaves open.
    #[non_exhaustive]
    Pick {
        /// As `Object.variable`.
        variable: String,
        /// As the model would write it.
        value: String,
        /// The statement or declaration that leaves it open.
        source: Source,
    },
    /// So much time passes: seconds where the model's times have units, and else its own unit.
    Time(f64),
}

/// A part of the model.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Element {
    /// No other element of the same [`crate::Model`] has it, even where their names and places are the same.
    pub id: usize,
    /// A message's name or label, `Source -> Target` for a transition, or the id of a use case or its step.
    pub name: String,
    /// The object that it takes effect in, if there is one.
    pub object: Option<String>,
    /// Where it is written.
    pub source: Source,
    pub(crate) origin: Option<ElementId>,
}

/// A signal, a call, or an arrow of a diagram.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// Which message it is.
    pub element: Element,
    /// Nothing for the environment, and for a message that leaves a queue, which does not record it.
    pub from: Option<String>,
    /// Nothing for the environment.
    pub to: Option<String>,
    /// As the model would write them.
    pub arguments: Vec<String>,
}

pub fn of_move(network: &Network, played: &PlayedMove) -> Vec<Event> {
    played.occurrences.iter().flat_map(|occurrence| of_occurrence(network, occurrence)).collect()
}

fn of_occurrence(network: &Network, Occurrence { note, call, picked }: &Occurrence) -> Vec<Event> {
    let name = |object: Option<Id<ir::Object>>| object.map(|object| network.objects[object].name.clone());
    let element = |id: Id<ir::Element>, object| {
        let ir::Element { name: own, source, origin, .. } = &network.elements[id];
        Element { id: id.index(), name: own.clone(), object: name(object), source: source.clone(), origin: *origin }
    };
    let message = |Transfer { from, to, message }| Message {
        element: element(message, to),
        from: name(from),
        to: name(to),
        arguments: call.as_ref().map(|call| call.argument_texts(network)).unwrap_or_default(),
    };
    let arriving = |at, own| message(Transfer { from: None, to: Some(at), message: own });
    match network.notes[*note].event {
        ir::Event::Input { to, message, .. } => vec![Event::Input(arriving(to, message))],
        ir::Event::Send(transfer) => vec![Event::Send(message(transfer))],
        ir::Event::Receipt(transfer) => vec![Event::Receipt(message(transfer))],
        ir::Event::Handshake(transfer) => vec![Event::Send(message(transfer)), Event::Receipt(message(transfer))],
        ir::Event::Drop { by } => call.iter().map(|call| Event::Drop(arriving(by, call.message))).collect(),
        ir::Event::Action { by, action } => vec![Event::Action(element(action, Some(by)))],
        ir::Event::Fired { by, element: fired, .. } => vec![Event::Fired(element(fired, Some(by)))],
        ir::Event::Pick { variable, .. } => Vec::from_iter(picked.map(|value| Event::Pick {
            variable: network.qualified_name(variable),
            value: network.value_text(variable, value),
            source: network.notes[*note].source.clone(),
        })),
        ir::Event::Entered { operand } => vec![Event::Fired(element(operand, None))],
        ir::Event::Begun { use_case, .. } => vec![Event::Begun(element(use_case, None))],
        ir::Event::Ended { use_case, .. } => vec![Event::Ended(element(use_case, None))],
        ir::Event::Conflict(_) | ir::Event::Remark { .. } => Vec::new(),
    }
}
