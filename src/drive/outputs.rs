//! What the machines do that can be seen from outside: their sends, and their actions in prose.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::burst::{Burst, Simulator};
use super::snapshot::{json_value, plain};
use crate::diagnostic::one_line;
use crate::ir::{Event, Transfer};
use crate::resolve::machines::is_completion;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Output {
    Send { from: String, to: String, event: String, arguments: Vec<Value> },
    Action { by: String, action: String },
}

/// As `outputs` in a script has it.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Send { from, to, event, arguments } if arguments.is_empty() => {
                write!(f, "{from} sends {event} to {to}")
            }
            Self::Send { from, to, event, arguments } => {
                write!(f, "{from} sends {event}({}) to {to}", arguments.iter().map(plain).format(", "))
            }
            Self::Action { by, action } => write!(f, "{by} does {action}"),
        }
    }
}

impl Simulator<'_> {
    pub fn has_outputs(&self) -> bool {
        self.network().notes.values().any(|note| matches!(note.event, Event::Send(_) | Event::Action { .. }))
    }

    /// Of all steps of a burst that began in the state, in order if it has only one run. Where the model leaves some
    /// value open, an argument may be that one, so sends have none.
    pub fn outputs(&self, state: &[i32], burst: &Burst) -> Vec<Output> {
        let (network, mut outputs) = (self.network(), Vec::new());
        let has_arguments = !network.notes.values().any(|note| matches!(note.event, Event::Pick { .. }));
        let name = |object| network.object_name(object).to_string();
        let played =
            burst.edges.iter().filter_map(|edge| self.playback(burst.before(edge, state), 0).play(&edge.taken));
        for occurrence in played.flat_map(|played| played.occurrences) {
            match (&network.notes[occurrence.note].event, occurrence.call) {
                (&Event::Send(Transfer { from, to, message }), Some(call)) => {
                    let (event, given) =
                        (network.elements[message].name.clone(), call.arguments.iter().filter(|_| has_arguments));
                    let arguments = given.map(|(var, value)| json_value(network, *var, *value)).collect();
                    if !network.change_events.contains(&message) && !is_completion(&event) {
                        outputs.push(Output::Send { from: name(from), to: name(to), event, arguments });
                    }
                }
                (&Event::Action { by, action }, _) => {
                    outputs
                        .push(Output::Action { by: name(Some(by)), action: one_line(&network.elements[action].name) });
                }
                _ => {}
            }
        }
        outputs
    }
}
