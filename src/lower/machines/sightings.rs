//! The conditions `sent(event)` and `received(event)`, which are true from such a step until the next one.

use itertools::Itertools;

use super::Lowering;
use super::roster::{Member, spelled_alike};
use super::terms::Meant;
use crate::arena::Id;
use crate::diagnostic::did_you_mean;
use crate::ir::{Action, Event, Expr, Role, StepKind, Type, Var};
use crate::lang::Term;

pub struct Sighting {
    flag: Id<Var>,
    is_send: bool,
    /// Each receiver, and its name for the event.
    events: Vec<(Id<Member>, String)>,
}

impl Lowering<'_> {
    /// Gives each of these in the term the name of a condition.
    pub(super) fn name_sightings(&mut self, term: &Term) -> Meant<Term> {
        let (mut named, mut outcome) = (term.clone(), Ok(()));
        named.replace(&mut |part| {
            let Term::Call(callee, arguments) = part else { return None };
            let verb = callee.as_name().filter(|verb| ["sent", "received"].contains(verb))?;
            outcome = outcome.clone().and_then(|()| self.add_sighting(part.to_string(), verb == "sent", arguments));
            Some(Term::Name(part.to_string()))
        });
        outcome.map(|()| named)
    }

    fn add_sighting(&mut self, name: String, is_send: bool, arguments: &[Term]) -> Meant<()> {
        let (receivers, event) = match arguments {
            _ if self.conditions.contains_key(&(None, name.clone())) => return Ok(()),
            [Term::Name(event)] => (self.roster.active().collect_vec(), event),
            [Term::Member(object, event)] => (self.roster.named(self.model, &object.to_string()), event),
            _ => return Err(format!("`{name}` names no event; write `sent(event)` or `received(receiver.event)`")),
        };
        let known =
            || receivers.iter().flat_map(|me| self.inboxes[*me].messages.keys().map(|event| (*me, event.clone())));
        let events = known().filter(|(_, own)| spelled_alike(own, event)).collect_vec();
        if events.is_empty() {
            return Err(format!(
                "in `{name}`, no such object reacts to `{event}`{}",
                did_you_mean(event, known().map(|(_, own)| own))
            ));
        }
        let flag = self.network.add_var(None, &name, Type::Bool, Role::Control);
        self.conditions.insert((None, name), Expr::Var(flag));
        self.sightings.push(Sighting { flag, is_send, events });
        Ok(())
    }

    pub(super) fn record_sightings(&mut self) {
        for Sighting { flag, is_send, events } in std::mem::take(&mut self.sightings) {
            let queued =
                events.iter().filter_map(|(me, event)| self.inboxes[*me].messages[event].queued.clone()).collect_vec();
            let inputs = events.iter().map(|(me, event)| self.inboxes[*me].messages[event].element).collect_vec();
            self.network.rewrite_bodies(|network, body| {
                Action::flat_map(body, &mut |action| {
                    let markers =
                        |buffer| queued.iter().filter(move |one| one.buffer == buffer).map(|one| one.marker.clone());
                    let is_seen = match &action {
                        Action::Put(buffer, values, _) if is_send => {
                            Expr::any(markers(*buffer).map(|marker| values[0].clone().equals(marker)))
                        }
                        Action::Take(buffer, at, _) if !is_send => {
                            Expr::any(markers(*buffer).map(|marker| {
                                Expr::slot(network.buffers[*buffer].fields[0], at.clone()).equals(marker)
                            }))
                        }
                        Action::Note(note) => {
                            Expr::bool(matches!(network.notes[*note].event, Event::Input { message, .. } if inputs.contains(&message)))
                        }
                        _ => Expr::FALSE,
                    };
                    [Action::when(is_seen, vec![Action::Assign(flag, Expr::TRUE)]), vec![action]].concat()
                })
            });
            // UPPAAL has no step for time, so that leaves the flag as it is.
            for step in
                self.network.steps.values_mut().filter(|step| ![StepKind::Delay, StepKind::Start].contains(&step.kind))
            {
                step.body.insert(0, Action::Assign(flag, Expr::FALSE));
            }
        }
    }
}
