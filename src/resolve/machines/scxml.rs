//! The events of an SCXML machine: `raise`, `post` and `cancel`, as its reader writes them, and names that match by prefix.

use super::behaviours::Length;
use super::binder::{Binder, Understood};
use super::statechart::Statechart;
use super::{Inbox, Message, TypedSystem};
use crate::lang::{StatementKind as Syntax, Term, parse_duration};
use crate::model::{Event, Text};
use crate::resolve::typed::{Block, StatementKind};

/// An event that the machine sends to itself after a time.
pub struct DelayedSend {
    pub message: String,
    pub length: Length,
    /// What `cancel` calls it.
    pub id: String,
    pub written: Text,
}

/// `a`, `a.b` and `a.b.c` for `a.b.c`.
pub fn prefixes(event: &str) -> impl Iterator<Item = &str> {
    event.match_indices('.').map(|(end, _)| &event[..end]).chain([event])
}

/// Such an event comes from a final state, and never from outside.
pub fn is_completion(event: &str) -> bool {
    event.starts_with("done.state")
}

/// Such an event is how SCXML says `after`, in the files that `translate` writes.
pub fn is_timeout(event: &str) -> bool {
    event.rsplit_once("timer-").is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

fn unquoted(term: &Term) -> Option<&str> {
    if let Term::Prose(text) = term { text.strip_prefix('"')?.strip_suffix('"') } else { None }
}

impl TypedSystem<'_> {
    /// Adds the events that the machine gives itself under a longer name than its transitions have.
    pub(super) fn add_scxml_events(&self, chart: &Statechart, inbox: &mut Inbox) {
        let takes_all = chart.all_triggers().any(|trigger| trigger.event == Event::AnyMessage);
        for (statement, source) in chart.statements() {
            if let Syntax::Call(verb, arguments) = &statement.kind
                && let ("raise" | "post", Some(event)) = (verb.as_str(), arguments.first().and_then(unquoted))
                && (takes_all || prefixes(event).any(|prefix| inbox.messages.contains_key(prefix)))
            {
                inbox.add(self.model, Message { is_input: false, ..Message::named(event, source) });
            }
        }
        inbox.messages.values_mut().for_each(|message| message.is_input &= !is_completion(&message.name));
        inbox.match_by_prefix();
    }
}

impl Binder<'_> {
    /// Nothing if it is none of these calls.
    pub(super) fn scxml_call(&mut self, name: &str, arguments: &[Term]) -> Option<Understood<Block>> {
        let me = self
            .scope
            .me
            .filter(|me| self.system.objects.is_active(*me) && self.system.objects.chart(*me).machine.is_scxml)?;
        let texts: Vec<&str> = arguments.iter().map(unquoted).collect::<Option<_>>()?;
        let is_heeded = |event: &str| self.system.inboxes[me].messages.contains_key(event);
        let kind = match (name, &texts[..]) {
            // No transition takes it, or it leaves the machine.
            ("raise" | "post", [event, ..]) if !is_heeded(event) => StatementKind::Prose,
            ("emit", [_, _]) => StatementKind::Prose,
            ("raise", [event]) => StatementKind::Raise(event.to_string()),
            ("post", [event]) => {
                StatementKind::Send { receiver: me, message: event.to_string(), arguments: Vec::new() }
            }
            ("post", [event, delay, id]) => {
                let Some(length) = parse_duration(delay).map(Length::Fixed).or_else(|| self.computed_length(delay))
                else {
                    return Some(Err(format!("how long it waits is not known; `{event}` is an input").into()));
                };
                let written = (*self.written).clone();
                self.delayed_sends.push(DelayedSend {
                    message: event.to_string(),
                    length,
                    id: id.to_string(),
                    written,
                });
                StatementKind::Schedule(self.delayed_sends.len() - 1)
            }
            ("cancel", [id]) => StatementKind::Cancel(Some(id.to_string())),
            ("cancel", []) => {
                self.assume("which send this cancels is not known, so it may be any, or none".into());
                StatementKind::Cancel(None)
            }
            _ => return None,
        };
        Some(Ok(vec![self.statement(kind)]))
    }
}
