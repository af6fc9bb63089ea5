//! What a step does, in the model's terms. None of it changes what the network does.
//!
//! A body holds [`Note`]s where something happens that the model's author would recognise. Each has a typed [`Event`]
//! that names objects and elements by id. Monitors, reports and scenarios match on these, and never on words;
//! [`super::Network::sentence`] makes the words, last.

use super::Var;
use crate::arena::Id;
use crate::diagnostic::Source;
use crate::model::ElementId;

/// Something that acts or owns variables: an object, a lifeline or a use case.
#[derive(Debug, Clone)]
pub struct Object {
    pub name: String,
}

/// A part of the model that events speak of. Each object, and each copy of a submachine, has elements of its own.
#[derive(Debug, Clone)]
pub struct Element {
    /// What it is called: a message's name or label, a step's id.
    pub name: String,
    /// How the model describes it.
    pub text: String,
    pub source: Source,
    /// What it was made from, where the model has an id for that. The IR only carries this.
    pub origin: Option<ElementId>,
    /// What is covered when it takes effect.
    pub point: Option<Id<Point>>,
}

impl Element {
    pub fn named(name: &str, source: &Source) -> Self {
        Self { name: name.into(), text: name.into(), source: source.clone(), origin: None, point: None }
    }
}

/// A coverage point: something that should be able to take effect, in any object or copy that has it.
#[derive(Debug, Clone)]
pub struct Point {
    pub name: String,
}

/// An event, and the place in the model that causes it.
#[derive(Debug, Clone)]
pub struct Note {
    pub event: Event,
    pub source: Source,
}

/// Time is not among these: it passes in the step of [`super::StepKind::Delay`], and nowhere else.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// The environment gives a message. The parameters are picked next.
    Input {
        to: Id<Object>,
        message: Id<Element>,
        parameters: Vec<Id<Var>>,
    },
    Send(Transfer),
    Receipt(Transfer),
    /// A send and its receipt, in one step.
    Handshake(Transfer),
    /// A message leaves a queue and fires nothing. The record that is taken tells which.
    Drop {
        by: Id<Object>,
    },
    /// An action that only names something.
    Action {
        by: Id<Object>,
        action: Id<Element>,
    },
    /// A transition fires, or a step of a use case is done. `trigger` is the message that its text names first.
    Fired {
        by: Id<Object>,
        element: Id<Element>,
        trigger: Option<Id<Element>>,
    },
    /// A variable is about to get any value, because the model does not say which.
    Pick {
        variable: Id<Var>,
        freedom: Freedom,
    },
    /// Two transitions are enabled, and only one can fire. Steps have these only where `deterministic` is asked.
    Conflict(Box<Conflict>),
    /// The lifelines enter an operand of a fragment.
    Entered {
        operand: Id<Element>,
    },
    /// A use case begins, on its own or because a step includes it.
    Begun {
        use_case: Id<Element>,
        is_included: bool,
    },
    Ended {
        use_case: Id<Element>,
        is_aborted: bool,
    },
    /// For readers only: bookkeeping such as a skipped fragment, or why a step fails.
    Remark {
        subject: String,
        text: String,
    },
}

/// Why a value is free.
#[derive(Debug, Clone, PartialEq)]
pub enum Freedom {
    /// This statement leaves it open.
    Statement(String),
    /// This initial value is not understood.
    InitialValue(String),
    /// The environment sets it.
    Sensor,
    /// A loop that writes it goes round any number of times.
    Loop,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Conflict {
    pub by: Id<Object>,
    /// The state or the choice that the first transition leaves.
    pub vertex: String,
    pub origin: Option<ElementId>,
    pub source: Source,
    pub transitions: [Id<Element>; 2],
    /// Whether neither has a guard, nor outside a sketch a trigger, which is how a choice is left open on purpose.
    pub is_open: bool,
}

/// A message on its way. An end is missing where it is outside the model, or where a queue does not record it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transfer {
    pub from: Option<Id<Object>>,
    pub to: Option<Id<Object>>,
    pub message: Id<Element>,
}

impl Event {
    /// The element that it speaks of.
    pub fn element(&self) -> Option<Id<Element>> {
        match self {
            Self::Send(transfer) | Self::Receipt(transfer) | Self::Handshake(transfer) => Some(transfer.message),
            Self::Input { message: element, .. }
            | Self::Action { action: element, .. }
            | Self::Fired { element, .. }
            | Self::Entered { operand: element }
            | Self::Begun { use_case: element, .. }
            | Self::Ended { use_case: element, .. } => Some(*element),
            Self::Drop { .. } | Self::Conflict(_) | Self::Pick { .. } | Self::Remark { .. } => None,
        }
    }
}
