//! Which messages wait in a queue, and which are inputs.
//!
//! An event is an input if it triggers a transition of a class and no action sends it to that class. The settings can
//! add to these, and take from them.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Message, Object, TypedSystem};
use crate::arena::Id;
use crate::diagnostic::{Error, Prose, Result, SlipKind, Source, Warnings, did_you_mean};
use crate::model::Text;
use crate::resolve::typed::{Statement, StatementKind};

struct Sent {
    /// The first place that sends it.
    source: Source,
    is_only_to_itself: bool,
}

impl TypedSystem<'_> {
    pub(super) fn settle_inputs(&mut self, warnings: &mut Warnings) -> Result<()> {
        let settings = self.config.settings;
        let [named, ruled_out] = [&settings.inputs, &settings.no_inputs].map(|keys| self.messages_named(keys));
        let (mut named, ruled_out) = (named?, ruled_out?);
        if self.config.options.driving.as_ref().is_some_and(|driving| driving.takes_raised_events) {
            for me in self.objects.active().filter(|me| self.objects.chart(*me).machine.is_scxml) {
                named.extend(self.inboxes[me].messages.keys().map(|name| (me, name.clone())));
            }
        }
        self.messages_named(&settings.broadcast)?;
        self.messages_named(&settings.publish)?;
        let sent = self.sent_messages();
        for me in self.objects.active().collect_vec() {
            let (class, behaviour) = (&self.objects[me].class_name, &self.behaviours[me]);
            let inbox = &mut self.inboxes[me];
            let timers = behaviour.timers.iter().map(|timer| timer.trigger.event.to_string());
            let timers: rustc_hash::FxHashSet<_> = timers.collect();
            inbox.messages.retain(|name, _| !timers.contains(name));
            for ((_, name), sent) in sent.iter().filter(|((receiver, _), _)| self.objects.are_alike(*receiver, me)) {
                if !inbox.messages.contains_key(name) {
                    let hint = did_you_mean(name, inbox.messages.keys());
                    let message = format!("`{name}` is sent to `{class}`, which has no transition on it{hint}");
                    warnings.note_slip(&sent.source, message, SlipKind::UnawaitedSignal, &format!("{class}.{name}"));
                    let parameters = inbox.unawaited.get(name).cloned().unwrap_or_default();
                    inbox
                        .add(self.model, Message { is_input: false, parameters, ..Message::named(name, &sent.source) });
                }
                let message = &mut inbox.messages[name];
                let is_decided = [&named, &ruled_out].iter().any(|list| list.contains(&(me, name.clone())));
                if sent.is_only_to_itself && message.is_input && !is_decided {
                    let why = format!("`{name}` is no input, as `{class}` sends it to itself");
                    warnings.assume_prose(&sent.source, why, Prose::Input(format!("{class}.{name}")));
                }
                (message.is_queued, message.is_input) = (true, false);
            }
            for (name, message) in &mut inbox.messages {
                if behaviour.changes.contains_key(name) {
                    (message.is_queued, message.is_input) = (true, false);
                }
                let (key, is_broadcast) = ((me, name.clone()), behaviour.broadcasts.contains_key(name));
                message.is_queued |= is_broadcast && !behaviour.broadcasts[name].is_empty();
                message.is_input =
                    (message.is_input || is_broadcast || named.contains(&key)) && !ruled_out.contains(&key);
            }
            inbox.messages.retain(|_, message| message.is_input || message.is_queued);
        }
        Ok(())
    }

    /// By one receiver of each kind, and the message's name.
    fn sent_messages(&self) -> IndexMap<(Id<Object>, String), Sent> {
        let first_alike = |object| self.objects.all.ids().find(|other| self.objects.are_alike(*other, object));
        let first_alike = self.objects.all.ids().map(|object| first_alike(object).unwrap_or(object)).collect_vec();
        let mut sent = IndexMap::new();
        for me in self.objects.active() {
            for block in self.behaviours[me].blocks() {
                Statement::walk(block, &mut |statement| {
                    let (receiver, message) = match &statement.kind {
                        StatementKind::Send { receiver, message, .. } => (*receiver, message),
                        StatementKind::Raise(message) => (me, message),
                        StatementKind::Schedule(send) => (me, &self.behaviours[me].delayed_sends[*send].message),
                        _ => return,
                    };
                    let first = || Sent { source: statement.written.source.clone(), is_only_to_itself: true };
                    let entry = sent.entry((first_alike[receiver.index()], message.clone())).or_insert_with(first);
                    entry.is_only_to_itself &= receiver == me;
                });
            }
        }
        sent
    }

    /// The messages that keys of the settings name, each as `event` or `Owner.event`.
    fn messages_named(&self, keys: &[Text]) -> Result<Vec<(Id<Object>, String)>> {
        let mut found = Vec::new();
        for Text { text, source } in keys {
            let (owners, event) = self.objects.qualified(self.model, text);
            let messages =
                || owners.iter().flat_map(|owner| self.inboxes[*owner].messages.values().map(|one| (*owner, one)));
            let before = found.len();
            let named = messages().filter(|(_, message)| message.event == event || message.name == event);
            found.extend(named.map(|(owner, message)| (owner, message.name.clone())));
            if found.len() == before {
                let hint = did_you_mean(event, messages().map(|(_, message)| &message.event));
                return Err(Error::at(source, format!("no transition has the trigger `{text}`{hint}")));
            }
        }
        Ok(found)
    }
}
