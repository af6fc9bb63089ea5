//! Transitions. Tools store them in many places, so each goes to the machine that its source is in.

use super::element::Element;
use super::labels::Named;
use super::node::roles;
use super::reader::{ACTIVITY_KINDS, MACHINE_KINDS, Reader};
use super::{behavior, quirks};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::model::{Kind, Machine, Place, Transition, TransitionKind, Vertex};

pub const KINDS: [&str; 2] = ["Transition", "ProtocolTransition"];

type End = (Id<Machine>, Id<Vertex>);

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self) -> Result<()> {
        let mut named = Vec::new();
        for element in self.files.everywhere(&KINDS) {
            let around = element.ancestors().find(|outer| MACHINE_KINDS.contains(&outer.kind()));
            if element.is_imported() && around.is_none_or(|machine| !self.machines.contains_key(&machine.key())) {
                continue;
            }
            if !self.state_behavior(element)?
                && let Some((machine, transition)) = self.ends(element)?
            {
                named.push(self.transition(machine, transition, element)?);
            }
        }
        self.read_names_as_labels(named);
        Ok(())
    }

    /// The state that a UML 1 internal transition belongs to.
    fn state_of_internal(&self, element: Element) -> Option<End> {
        let is_internal = roles(element.node).any(|role| role == "internalTransition");
        let state = element.ancestors().next().filter(|_| is_internal)?;
        self.vertices.get(&state.key()).copied()
    }

    /// Reads an internal transition that stands for a state's entry, do or exit behaviour, and says whether it is one.
    fn state_behavior(&mut self, element: Element<'a>) -> Result<bool> {
        let Some((machine, state)) = self.state_of_internal(element) else { return Ok(false) };
        let state = &mut self.model.machines[machine].vertices[state];
        let behaviors = match quirks::enterprise_architect::behavior_kind(element).map(str::to_lowercase).as_deref() {
            Some("do") => &mut state.activity,
            Some("entry") => &mut state.entry,
            Some("exit") => &mut state.exit,
            _ => return Ok(false),
        };
        behaviors.extend(behavior::texts(element, "effect")?);
        Ok(true)
    }

    fn ends(&mut self, element: Element<'a>) -> Result<Option<(Id<Machine>, Transition)>> {
        let source = element.source();
        if let Some((machine, state)) = self.state_of_internal(element) {
            return Ok(Some((
                machine,
                Transition { kind: TransitionKind::Internal, ..Transition::new(state, state, source) },
            )));
        }
        let in_activity = element.ancestors().any(|outer| ACTIVITY_KINDS.contains(&outer.kind()));
        let is_read = |role| element.optional(role).is_some_and(|end| self.vertices.contains_key(&end.key()));
        if in_activity && !is_read("source") && !is_read("target") {
            return Ok(None);
        }
        let (from, to) = (element.one("source")?, element.one("target")?);
        let ends = [from, to].map(|end| end.and_then(|end| self.vertices.get(&end.key()).copied()));
        let problem = match (from, to, ends) {
            (_, _, [Some(from), Some(to)]) => match self.in_one_machine(from, to) {
                Some((machine, from, to)) => return Ok(Some((machine, Transition::new(from, to, source)))),
                None => "leads from one state machine into another",
            },
            (None, None, _) => "has no source and no target",
            (None, ..) => "has no source",
            (_, None, _) => "has no target",
            _ => "has an end that is not a state",
        };
        self.warnings.assume(&source, format!("the transition{} {problem}, and is left out", element.quoted_name()));
        Ok(None)
    }

    /// Some tools draw straight to a submachine's connection point, with no reference to it on the state.
    fn in_one_machine(&mut self, from: End, to: End) -> Option<(Id<Machine>, Id<Vertex>, Id<Vertex>)> {
        if from.0 == to.0 {
            return Some((from.0, from.1, to.1));
        }
        let entry = self.reference(from.0, to).map(|reference| (from.0, from.1, reference));
        entry.or_else(|| self.reference(to.0, from).map(|reference| (to.0, reference, to.1)))
    }

    fn reference(&mut self, outer: Id<Machine>, (inner, point): End) -> Option<Id<Vertex>> {
        let point = self.model.machines[inner].vertices[point].clone();
        let machine = &self.model.machines[outer];
        let users: Vec<_> =
            machine.vertices.ids().filter(|state| machine.vertices[*state].submachine == Some(inner)).collect();
        let [state] = users[..] else { return None };
        let kind = Kind::Reference(point.source.id.to_string());
        Some(self.builder(outer).add_vertex(&point.name, kind, Place::On(state), point.source))
    }

    fn transition(&mut self, machine: Id<Machine>, mut transition: Transition, element: Element<'a>) -> Result<Named> {
        match element.keyword("kind").as_deref() {
            Some("internal") if transition.from == transition.to => transition.kind = TransitionKind::Internal,
            Some("internal" | "local") if !quirks::enterprise_architect::wrote(element) => {
                transition.kind = TransitionKind::Local
            }
            _ => {}
        }
        let mut has_blank_trigger = false;
        for trigger in element.all("trigger")? {
            let triggers = self.triggers(trigger)?;
            has_blank_trigger |= triggers.is_empty();
            for trigger in triggers {
                if transition.triggers.iter().all(|other| !other.is_like(&trigger)) {
                    transition.triggers.push(trigger);
                }
            }
        }
        let guard = element.one("guard")?.or_else(|| element.optional("preCondition"));
        transition.guard = guard.and_then(behavior::guard_text);
        transition.effect = behavior::texts(element, "effect")?;
        let id = self.model.machines[machine].transitions.push(transition);
        self.builder(machine).fill_label(id, &quirks::enterprise_architect::label(element));
        let transition = &self.model.machines[machine].transitions[id];
        if guard.is_some() && transition.guard.is_none() {
            self.warnings.note(&transition.source, "the transition's guard is empty, so it always holds");
        }
        let name = quirks::rhapsody::label(element)
            .map(String::from)
            .or_else(|| behavior::real_name(element))
            .unwrap_or_default();
        Ok(Named { machine, transition: id, name, has_blank_trigger })
    }
}
