//! The conditions `sent(event)` and `received(event)`, which are true from such a step until the next one.

use itertools::Itertools;

use super::Observer;
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::ir::{Action, Element, Event, Expr, Network, Role, StepKind, Type, Var};
use crate::lang::Term;
use crate::resolve::machines::spelled_alike;

pub struct Monitor {
    flag: Id<Var>,
    is_send: bool,
    messages: Vec<Id<Element>>,
}

impl Observer<'_> {
    /// Gives each of these in the term the name of a condition.
    pub(super) fn name_monitors(&mut self, term: &Term) -> Result<Term, String> {
        let (mut named, mut outcome) = (term.clone(), Ok(()));
        named.replace(&mut |part| {
            let Term::Call(callee, arguments) = part else { return None };
            let verb = callee.as_name().filter(|verb| ["sent", "received"].contains(verb))?;
            outcome = outcome.clone().and_then(|()| self.declare_monitor(part.to_string(), verb == "sent", arguments));
            Some(Term::Name(part.to_string()))
        });
        outcome.map(|()| named)
    }

    fn declare_monitor(&mut self, name: String, is_send: bool, arguments: &[Term]) -> Result<(), String> {
        let system = self.system;
        let (receivers, event) = match arguments {
            _ if self.names.contains(&(None, name.clone())) => return Ok(()),
            [Term::Name(event)] => (system.objects.active().collect_vec(), event),
            [Term::Member(object, event)] => (system.objects.named(system.model, &object.to_string()), event),
            _ => return Err(format!("`{name}` names no event; write `sent(event)` or `received(receiver.event)`")),
        };
        let known = receivers
            .iter()
            .flat_map(|me| system.inboxes[*me].messages.values().zip(&self.lowered.objects[*me].messages));
        let meant = known.clone().filter(|(message, _)| spelled_alike(&message.name, event) || message.event == *event);
        let messages = meant.map(|(_, element)| *element).collect_vec();
        if messages.is_empty() {
            let hint = did_you_mean(event, known.map(|(message, _)| &message.name));
            return Err(format!("in `{name}`, no such object reacts to `{event}`{hint}"));
        }
        let flag = self.network.add_var(None, &name, Type::Bool, Role::Control);
        *self.named_condition(None, name) = Expr::Var(flag);
        self.monitors.push(Monitor { flag, is_send, messages });
        Ok(())
    }

    pub(super) fn add_monitors(&mut self) {
        for monitor in &self.monitors {
            self.network.rewrite_bodies(|network, body| {
                Action::flat_map(body, &mut |action| {
                    let set = vec![Action::Assign(monitor.flag, Expr::TRUE)];
                    [Action::when(monitor.sees(network, &action), set), vec![action]].concat()
                })
            });
            // UPPAAL has no step for time, so that leaves the flag as it is.
            let steps = self.network.steps.values_mut();
            for step in steps.filter(|step| ![StepKind::Delay, StepKind::Start].contains(&step.kind)) {
                step.body.insert(0, Action::Assign(monitor.flag, Expr::FALSE));
            }
        }
    }
}

impl Monitor {
    /// When the action is one that the monitor waits for. An input counts as both sent and received.
    fn sees(&self, network: &Network, action: &Action) -> Expr {
        let (Action::Put(.., note) | Action::Take(.., note) | Action::Note(note)) = action else { return Expr::FALSE };
        match (&network.notes[*note].event, action) {
            (Event::Input { message, .. }, _) => Expr::bool(self.messages.contains(message)),
            (Event::Send(transfer), _) => Expr::bool(self.is_send && self.messages.contains(&transfer.message)),
            (Event::Receipt(transfer), _) => Expr::bool(!self.is_send && self.messages.contains(&transfer.message)),
            (Event::Drop { .. }, Action::Take(buffer, position, _)) if !self.is_send => {
                let buffer = &network.buffers[*buffer];
                let markers =
                    buffer.messages.iter().positions(|one| one.is_some_and(|one| self.messages.contains(&one)));
                let dropped = Expr::slot(buffer.fields[0], position.clone());
                Expr::any(
                    markers.map(|marker| dropped.clone().equals(network.constant(buffer.fields[0], marker as i32))),
                )
            }
            _ => Expr::FALSE,
        }
    }
}
