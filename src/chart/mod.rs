//! Analyses of the order of events in charts and sequence diagrams. Nothing here knows the IR.
//!
//! A chart becomes a [`flow`] graph. Each path through that is a plain chart with an [`order`], on which [`races`],
//! [`timing`] and [`matching`] work. Guards are not read: every operand is taken to be possible.

mod causes;
mod checks;
mod flow;
mod graph;
mod matching;
mod order;
mod paths;
mod races;
mod timing;

pub use causes::{Cause, Remedy};
pub use checks::{Check, Finding};
pub use graph::Shape;
pub use matching::Match;
pub use races::{Race, Races};

use self::flow::Flow;
use crate::diagnostic::{Result, Source};
use crate::model::interaction::{End, Interaction, Occurrence};
use crate::options::Queues;

/// How often a path may take one edge, unless the user says otherwise.
pub const DEFAULT_ROUNDS: u8 = 2;

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub queues: Queues,
    pub handshakes: bool,
    pub rounds: u8,
}

pub struct Chart<'a> {
    pub model: &'a Interaction,
    flow: Flow<'a>,
    rules: Rules,
}

/// Why a search that found nothing proves nothing.
pub type Incompleteness = Option<String>;

/// A sentence, and the place that it speaks of.
pub type Fact = (String, Source);

impl<'a> Chart<'a> {
    pub fn new(model: &'a Interaction, rules: Rules) -> Result<Self> {
        Ok(Self { model, flow: Flow::new(model)?, rules })
    }

    /// `B receives message 2 from A`.
    pub fn describe(&self, (id, end): Occurrence) -> Fact {
        let (model, message) = (self.model, &self.model.messages[id]);
        let (from, to, title) = (model.name_of(message.from), model.name_of(message.to), model.title_of(id));
        let text = if end == End::Send {
            format!("{from} sends {title} to {to}")
        } else {
            format!("{to} receives {title} from {from}")
        };
        (text, message.source_of(end).clone())
    }
}
