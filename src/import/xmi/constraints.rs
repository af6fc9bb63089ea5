//! Constraints around the machines that are no guards, such as postconditions. None is checked, and each is named.

use rustc_hash::FxHashSet;

use super::behavior::guard_text;
use super::element::Element;
use super::reader::{MACHINE_KINDS, Reader};
use super::{quirks, transitions};
use crate::diagnostic::one_line;

impl Reader<'_> {
    pub(super) fn warn_of_constraints(&mut self) {
        let owners = self.files.own(&[&transitions::KINDS[..], &["State", "Operation"]].concat());
        let under = |roles: &'static [&str]| {
            owners.iter().flat_map(move |owner| roles.iter().flat_map(|role| owner.found(role)))
        };
        // By id as well, as StarUML writes a guard twice.
        let known = Vec::from_iter(under(&["guard", "preCondition", "stateInvariant"]));
        let known_keys: FxHashSet<_> = known.iter().map(|one| one.key()).collect();
        let known_ids: FxHashSet<_> = known.iter().map(|one| one.id()).filter(|id| !id.is_empty()).collect();
        let postconditions: FxHashSet<_> = under(&["postCondition", "postcondition"]).map(Element::key).collect();
        let active: FxHashSet<_> = self.model.machines.values().filter_map(|machine| machine.class).collect();
        let is_active = |outer: Element| {
            MACHINE_KINDS.contains(&outer.kind())
                || self.classes.get(&outer.key()).is_some_and(|class| active.contains(class))
        };
        let mut unchecked = Vec::new();
        for constraint in self.files.own(&["Constraint"]) {
            let is_known = known_keys.contains(&constraint.key()) || known_ids.contains(constraint.id());
            let constrains_a_state =
                || constraint.found("constrainedElement").any(|one| one.ancestors().any(is_active));
            if !is_known && (constraint.ancestors().any(is_active) || constrains_a_state()) {
                let word = if postconditions.contains(&constraint.key()) { "postcondition" } else { "constraint" };
                unchecked.extend(guard_text(constraint).map(|text| (text.source, word, text.text)));
            }
        }
        for owner in owners.iter().filter(|owner| owner.ancestors().any(is_active)) {
            for word in ["precondition", "postcondition"] {
                let text = quirks::modelio::annotated(*owner, word).or_else(|| owner.tagged(word).map(String::from));
                unchecked.extend(text.map(|text| (owner.source(), word, text)));
            }
        }
        for (source, word, text) in unchecked {
            self.warnings.note(&source, format!("the {word} `{}` is not checked", one_line(&text)));
        }
    }
}
