//! Transitions whose label is only in their name.
//!
//! Many people type `event [guard] / effect` into the name field, and others use that field for a mere name. The other
//! transitions of the machine tell which, so this runs after all are read.

use rustc_hash::FxHashSet;

use super::reader::Reader;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::lang::{Label, parse_label};
use crate::model::{Event, Machine, Operation, Transition, Trigger};

/// A transition without a trigger.
pub struct Unlabelled {
    pub machine: Id<Machine>,
    pub transition: Id<Transition>,
    pub name: String,
    /// It has a trigger element, but that names no event.
    pub has_blank_trigger: bool,
}

/// Whether a tool made the name up: `3`, `T12`, `Transition1`.
fn is_filler(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = stem.len() < name.len();
    let stem = stem.trim_end_matches(['_', ' ']).to_lowercase();
    ["", "transition", "new transition"].contains(&&*stem) || (is_numbered && stem == "t")
}

impl Reader<'_> {
    pub(super) fn read_names_as_labels(&mut self, unlabelled: Vec<Unlabelled>) {
        let events = self.model.machines.map(|machine| {
            let triggers = machine.transitions.values().flat_map(|transition| &transition.triggers);
            triggers.map(|trigger| trigger.event.to_string()).collect::<FxHashSet<_>>()
        });
        for Unlabelled { machine, transition, name, has_blank_trigger } in unlabelled {
            let Transition { from, source, .. } = self.model.machines[machine].transitions[transition].clone();
            let from_state = self.model.machines[machine].vertices[from].is_state();
            let label = if is_filler(&name) { Label::default() } else { parse_label(&name) };
            let is_plain = label.guard.is_empty() && label.effect.is_empty();
            // Where other transitions have triggers, a plain name is only a name.
            let names_event =
                has_blank_trigger || events[machine].is_empty() || events[machine].contains(label.trigger);
            let is_label = !is_plain || (from_state && names_event);
            if is_label && self.builder(machine).fill_label(transition, &label) {
                let message = format!("the transition's name `{}` is read as its label", one_line(&name));
                self.warnings.assume(&source, message);
            } else if from_state && is_plain && !is_filler(&name) {
                let message = format!(
                    "the transition `{}` has no trigger, so it waits for no event; its name is not read as one",
                    one_line(&name)
                );
                self.warnings.note(&source, message);
            }
            let triggers = &mut self.model.machines[machine].transitions[transition].triggers;
            if has_blank_trigger && triggers.is_empty() {
                let name = format!("(unnamed event {})", transition.index() + 1);
                let message = format!("a trigger names no event, and is read as an input of its own, `{name}`");
                self.warnings.assume(&source, message);
                triggers.push(Trigger::new(Event::Message(Operation::new(name, Vec::new())), source));
            }
        }
    }
}
