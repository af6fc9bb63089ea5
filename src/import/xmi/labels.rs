//! Transitions whose label is only in their name.

use rustc_hash::FxHashSet;

use super::Reader;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::lang::{Label, parse_label};
use crate::model::{Event, Machine, Operation, Text, Transition, Trigger};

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
        for Unlabelled { machine, transition: id, name, has_blank_trigger } in unlabelled {
            let mut transition = self.model.machines[machine].transitions[id].clone();
            let from_state = self.model.machines[machine].vertices[transition.from].is_state();
            let label = if is_filler(&name) { Label::default() } else { parse_label(&name) };
            let is_plain = label.guard.is_empty() && label.effect.is_empty();
            // Where other transitions have triggers, a plain name is only a name.
            let names_event =
                has_blank_trigger || events[machine].is_empty() || events[machine].contains(label.trigger);
            let label = if !is_plain || (from_state && names_event) { label } else { Label::default() };
            if self.apply_label(&mut transition, &label) {
                self.warnings.assume(
                    &transition.source,
                    format!("the transition's name `{}` is read as its label", one_line(&name)),
                );
            } else if from_state && is_plain && !is_filler(&name) {
                let message = format!(
                    "the transition `{}` has no trigger, so it waits for no event; its name is not read as one",
                    one_line(&name)
                );
                self.warnings.note(&transition.source, message);
            }
            if has_blank_trigger && transition.triggers.is_empty() {
                let name = format!("(unnamed event {})", id.index() + 1);
                self.warnings.assume(
                    &transition.source,
                    format!("a trigger names no event, and is read as an input of its own, `{name}`"),
                );
                let event = Event::Message(Operation { name, parameters: Vec::new() });
                transition.triggers.push(Trigger { event, source: transition.source.clone() });
            }
            self.model.machines[machine].transitions[id] = transition;
        }
    }

    /// Fills in the parts that the transition lacks, and says whether there were any.
    pub(super) fn apply_label(&self, transition: &mut Transition, label: &Label) -> bool {
        let parts =
            |transition: &Transition| (transition.triggers.len(), transition.guard.is_some(), transition.effect.len());
        let before = parts(transition);
        if transition.triggers.is_empty() {
            transition.triggers = self.triggers_in(label.trigger, &transition.source);
        }
        transition.guard = transition.guard.take().or_else(|| Text::new(label.guard, &transition.source));
        if transition.effect.is_empty() {
            transition.effect.extend(Text::new(label.effect, &transition.source));
        }
        parts(transition) != before
    }
}
