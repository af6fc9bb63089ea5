//! What was read from a file, as plain data. Guards and actions are still text.

mod ids;
pub mod interaction;
mod machine;
mod structure;
pub mod usecases;
mod width;

pub use ids::{ElementId, OperandIds};
pub use machine::{Bounds, Event, Kind, Machine, Place, Region, Transition, TransitionKind, Trigger, Vertex};
pub use structure::{
    Attribute, Class, Connector, ConnectorEnd, DataType, Enumeration, Link, Multiplicity, Note, Object, Operation,
    Parameter, Role, Signal, Slot, SlotValue, Subject,
};
pub use width::{Rank, Width};

use crate::arena::Arena;
use crate::diagnostic::Source;

/// One model, of any kind.
#[derive(Debug)]
pub enum Content {
    Chart(interaction::Interaction),
    Sequence(interaction::Interaction),
    Machines(System),
    UseCases(usecases::Specification),
}

impl Content {
    /// Empties a diagram that has been lowered and is not needed again. A long one takes as much memory as its translation.
    pub fn free_messages(&mut self) {
        if let Self::Chart(diagram) | Self::Sequence(diagram) = self {
            (diagram.messages, diagram.body, diagram.orderings, diagram.intervals) = Default::default();
        }
    }

    pub fn interaction(&self) -> Option<&interaction::Interaction> {
        if let Self::Chart(model) | Self::Sequence(model) = self { Some(model) } else { None }
    }

    pub fn system(&self) -> Option<&System> {
        match self {
            Self::Machines(system) => Some(system),
            _ => None,
        }
    }

    /// As JSON names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Chart(_) => "chart",
            Self::Sequence(_) => "sequence",
            Self::Machines(_) => "state-machines",
            Self::UseCases(_) => "use-cases",
        }
    }
}

/// Classes, objects and their state machines.
#[derive(Debug, Clone, Default)]
pub struct System {
    pub classes: Arena<Class>,
    pub enumerations: Arena<Enumeration>,
    pub signals: Arena<Signal>,
    pub machines: Arena<Machine>,
    pub objects: Vec<Object>,
    pub notes: Vec<Note>,
    /// Whether it is a diagram in which nothing assigns, sends or waits. A state with no way out is then a valid end.
    pub is_sketch: bool,
}

/// Text that a user wrote, and where.
#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub text: String,
    pub source: Source,
}

impl Text {
    /// Nothing, if the text is blank.
    pub fn new(text: &str, source: &Source) -> Option<Self> {
        let text = text.trim();
        (!text.is_empty()).then(|| Self { text: text.into(), source: source.clone() })
    }
}
