//! Transitions whose label, or a part of it, is only in their name.
//!
//! Many people type `event [guard] / effect` into the name field, and others use that field for a mere name. The other
//! transitions of the machine tell which, so this runs after all are read.

use rustc_hash::FxHashSet;

use super::reader::Reader;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::lang::{Label, loosely, parse_label};
use crate::model::{Event, Kind, Machine, Operation, Transition, Trigger};

/// A transition with its name, which may be empty.
pub struct Named {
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

/// The guard that the plain name of a branch stands for: `else`, or a comparison.
fn guard_in(name: &str, is_branch: bool) -> Option<&str> {
    if pattern!(r"^(else|otherwise)$").is_match(name) || is_branch && name.eq_ignore_ascii_case("default") {
        return Some("else");
    }
    (is_branch && pattern!(r"^!|[=<]|[^-]>|&&|\|\|").is_match(name)).then_some(name)
}

impl Reader<'_> {
    pub(super) fn read_names_as_labels(&mut self, transitions: Vec<Named>) {
        let events = self.model.machines.map(|machine| {
            let triggers = machine.transitions.values().flat_map(|transition| &transition.triggers);
            triggers.map(|trigger| trigger.event.to_string()).collect::<FxHashSet<_>>()
        });
        for named in transitions {
            if !is_filler(&named.name) {
                self.read_name(&named, &events[named.machine]);
            }
            let Transition { triggers, source, .. } =
                &mut self.model.machines[named.machine].transitions[named.transition];
            if named.has_blank_trigger && triggers.is_empty() {
                let name = format!("(unnamed event {})", named.transition.index() + 1);
                let message = format!("a trigger names no event, and is read as an input of its own, `{name}`");
                self.warnings.assume(source, message);
                triggers.push(Trigger::new(Event::Message(Operation::new(name, Vec::new())), source.clone()));
            }
        }
    }

    /// `events` are those that the machine's triggers name.
    fn read_name(&mut self, named: &Named, events: &FxHashSet<String>) {
        let machine = &self.model.machines[named.machine];
        let (transition, name) = (machine.transitions[named.transition].clone(), one_line(&named.name));
        let from = &machine.vertices[transition.from];
        let (from_state, is_branch) = (from.is_state(), matches!(from.kind, Kind::Choice | Kind::Junction));
        let mut label = parse_label(&named.name);
        if let Some(guard) = guard_in(label.trigger, is_branch).filter(|_| label.guard.is_empty()) {
            label = Label { trigger: "", guard, ..label };
        }
        let (is_plain, has_trigger) =
            (label.guard.is_empty() && label.effect.is_empty(), !transition.triggers.is_empty());
        let is_label = if has_trigger {
            label.trigger.is_empty() || loosely(label.trigger) == loosely(&transition.trigger_text())
        } else {
            // Where other transitions have triggers, a plain name is only a name.
            !is_plain || from_state && (named.has_blank_trigger || events.is_empty() || events.contains(label.trigger))
        };
        let source = &transition.source;
        if is_label && self.builder(named.machine).fill_label(named.transition, &label) {
            return self.warnings.assume(source, format!("the transition's name `{name}` is read as its label"));
        }
        let message = match (has_trigger, is_plain) {
            (true, _) if !label.guard.is_empty() && transition.guard.is_none() => {
                format!("the transition `{name}` has no guard; its name is not read as one")
            }
            (false, true) if from_state => {
                format!("the transition `{name}` has no trigger, so it waits for no event; its name is not read as one")
            }
            (false, true) if is_branch && transition.guard.is_none() => {
                format!("the branch `{name}` has no guard, so it can always be taken; for a guard, name it `[{name}]`")
            }
            (false, true) if !is_branch => {
                format!("the transition `{name}` leaves a pseudostate, so it waits for no event; its name is not read")
            }
            _ => return,
        };
        self.warnings.note(source, message);
    }
}
