//! The words for events, which generated comments and reports share.

use super::{Conflict, Event, Freedom, Network, Note, Object, Point, Transfer};
use crate::arena::Id;
use crate::model::ElementId;

/// Stands for the missing end of a lost or a found message.
pub const OUTSIDE: &str = "(outside)";

pub struct Sentence {
    pub subject: String,
    pub predicate: String,
}

impl Freedom {
    /// A clause that can follow "as".
    pub fn reason(&self) -> String {
        match self {
            Self::Statement(text) => format!("`{text}` leaves it open"),
            Self::InitialValue(text) => format!("its initial value `{text}` is not understood"),
            Self::Sensor => "it is set from outside".into(),
            Self::Loop => "the loop goes round any number of times".into(),
        }
    }
}

impl Network {
    pub fn object_name(&self, object: impl Into<Option<Id<Object>>>) -> &str {
        object.into().map_or(OUTSIDE, |object| &self.objects[object].name)
    }

    /// The coverage point that passing the note covers. A message counts when it arrives.
    pub fn point_at(&self, note: Id<Note>) -> Option<Id<Point>> {
        match &self.notes[note].event {
            Event::Send(_) => None,
            event => self.elements[event.element()?].point,
        }
    }

    pub fn sentence(&self, note: Id<Note>) -> Sentence {
        let text = |element| &self.elements[element].text;
        let name = |element| self.elements[element].name.clone();
        let (subject, predicate) = match self.notes[note].event {
            Event::Input { to, message, .. } => {
                (self.object_name(to).into(), format!("takes the input {}", text(message)))
            }
            Event::Send(Transfer { from, to, message }) => {
                (self.object_name(from).into(), format!("sends {} to {}", text(message), self.object_name(to)))
            }
            Event::Receipt(Transfer { from, to, message }) | Event::Handshake(Transfer { from, to, message }) => {
                (format!("{} -> {}", self.object_name(from), self.object_name(to)), text(message).clone())
            }
            Event::Drop { by } => (self.object_name(by).into(), "drops the event, as it fires no transition".into()),
            Event::Action { by, action } => (self.object_name(by).into(), format!("does {}", text(action))),
            Event::Fired { element, .. } if matches!(self.elements[element].origin, Some(ElementId::Step(_))) => {
                (name(element), text(element).clone())
            }
            Event::Fired { by, element, .. } => (self.object_name(by).into(), text(element).clone()),
            Event::Pick { variable, ref freedom } => {
                (self.qualified_name(variable), format!("has any value, as {}", freedom.reason()))
            }
            Event::Conflict(ref conflict) => {
                let Conflict { by, transitions: [one, other], .. } = **conflict;
                (self.object_name(by).into(), format!("has to choose between {} and {}", text(one), text(other)))
            }
            Event::Entered { operand } => (name(operand), format!("enters {}", text(operand))),
            Event::Begun { use_case, is_included } => {
                let verb = if is_included { "is included" } else { "begins" };
                let title = text(use_case);
                (name(use_case), if title.is_empty() { verb.into() } else { format!("{verb}: {title}") })
            }
            Event::Ended { use_case, is_aborted } => {
                (name(use_case), if is_aborted { "aborts" } else { "ends" }.into())
            }
            Event::Remark { ref subject, ref text } => (subject.clone(), text.clone()),
        };
        Sentence { subject, predicate }
    }
}
