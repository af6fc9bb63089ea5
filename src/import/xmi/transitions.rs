//! Transitions. Tools store them in many places, so each goes to the machine that its source is in.

use super::element::Element;
use super::labels::Unlabelled;
use super::{ACTIVITY_KINDS, MACHINE_KINDS, Reader, behavior, tools};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::model::{Kind, Machine, Place, Transition, TransitionKind, Vertex};

pub const KINDS: [&str; 2] = ["Transition", "ProtocolTransition"];

type End = (Id<Machine>, Id<Vertex>);

impl<'a> Reader<'a> {
    pub(super) fn transitions(&mut self) -> Result<()> {
        let mut unlabelled = Vec::new();
        for element in self.files.everywhere(&KINDS) {
            let around = element.ancestors().find(|outer| MACHINE_KINDS.contains(&outer.kind()));
            if element.is_imported() && around.is_none_or(|machine| !self.machines.contains_key(&machine.key())) {
                continue;
            }
            if !self.enterprise_architect_behavior(element)?
                && let Some((machine, transition)) = self.ends(element)?
            {
                unlabelled.extend(self.transition(machine, transition, element)?);
            }
        }
        self.read_names_as_labels(unlabelled);
        Ok(())
    }

    fn ends(&mut self, element: Element<'a>) -> Result<Option<(Id<Machine>, Transition)>> {
        let source = element.source();
        if super::element::roles(element.node).any(|role| role == "internalTransition")
            && let Some(&(machine, state)) =
                element.ancestors().next().and_then(|state| self.vertices.get(&state.key()))
        {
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
        let machine = &mut self.model.machines[outer];
        let users: Vec<_> =
            machine.vertices.ids().filter(|state| machine.vertices[*state].submachine == Some(inner)).collect();
        let [state] = users[..] else { return None };
        let kind = Kind::Reference(point.source.id.to_string());
        Some(machine.add_vertex(Vertex::new(&point.name, kind, Place::On(state), point.source)))
    }

    fn transition(
        &mut self,
        machine: Id<Machine>,
        mut transition: Transition,
        element: Element<'a>,
    ) -> Result<Option<Unlabelled>> {
        match element.text("kind") {
            Some("internal") if transition.from == transition.to => transition.kind = TransitionKind::Internal,
            Some("internal" | "local") if !tools::enterprise_architect::wrote(element) => {
                transition.kind = TransitionKind::Local
            }
            _ => {}
        }
        let mut has_blank_trigger = false;
        for trigger in element.all("trigger")? {
            let triggers = self.triggers(trigger)?;
            has_blank_trigger |= triggers.is_empty();
            for trigger in triggers {
                if transition.triggers.iter().all(|other| other.event != trigger.event) {
                    transition.triggers.push(trigger);
                }
            }
        }
        let guard = element.one("guard")?.or_else(|| element.optional("preCondition"));
        transition.guard = guard.and_then(behavior::guard_text);
        transition.effect = behavior::texts(element, "effect")?;
        self.enterprise_architect_label(&mut transition, element);
        if guard.is_some() && transition.guard.is_none() {
            self.warnings.note(&transition.source, "the transition's guard is empty, so it always holds");
        }
        if element.optional("postCondition").is_some() {
            self.warnings.note(&transition.source, "the transition's postcondition is not checked");
        }
        let needs_trigger = transition.triggers.is_empty();
        let transition = self.model.machines[machine].transitions.push(transition);
        let name = tools::rhapsody::label(element)
            .map(String::from)
            .or_else(|| behavior::real_name(element))
            .unwrap_or_default();
        Ok(needs_trigger.then_some(Unlabelled { machine, transition, name, has_blank_trigger }))
    }
}
