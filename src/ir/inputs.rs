//! What the environment can do to a network of state machines, gathered from its optional steps.

use indexmap::IndexMap;

use super::{Action, Event, Network, Object, Step, StepKind, Type, Var};
use crate::arena::Id;

/// A message from outside, or something else that comes when it likes, such as the end of a do behaviour.
#[derive(Debug, Clone)]
pub struct Input {
    pub to: Id<Object>,
    pub name: String,
    pub parameters: Vec<Id<Var>>,
    /// The steps that take it.
    pub steps: Vec<Id<Step>>,
}

impl Network {
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = IndexMap::new();
        for note in self.notes.values() {
            if let Event::Input { to, message, ref parameters } = note.event {
                let name = self.elements[message].name.clone();
                let input = Input { to, name, parameters: parameters.clone(), steps: vec![] };
                inputs.insert((to, input.name.clone()), input);
            }
        }
        for (id, step) in self.steps.iter().filter(|(_, step)| step.kind == StepKind::Optional) {
            let Some((to, name)) = self.input_of(step) else { continue };
            let other = || Input { to, name: name.into(), parameters: Vec::new(), steps: Vec::new() };
            inputs.entry((to, name.into())).or_insert_with(other).steps.push(id);
        }
        inputs.into_values().collect()
    }

    /// The value of the variable's type that a user means by a text.
    pub fn value_named(&self, var: Id<Var>, text: &str) -> Option<i32> {
        match self.vars[var].ty {
            Type::Int => text.parse().ok(),
            Type::Bool => ["false", "true", "0", "1"]
                .iter()
                .position(|word| text.eq_ignore_ascii_case(word))
                .map(|at| at as i32 % 2),
            Type::Enum(id) => {
                let (literals, name) = (&self.enums[id].literals, text.rsplit(['.', ':']).next()?);
                let exact = literals.iter().position(|literal| literal.label == text);
                let alike = || literals.iter().position(|literal| literal.label.eq_ignore_ascii_case(name));
                exact.or_else(alike).map(|position| position as i32)
            }
        }
    }

    /// The object that takes a step.
    pub fn object_of(&self, step: &Step) -> Option<Id<Object>> {
        self.vars[self.processes[step.process?].location].owner
    }

    /// One without a message has the name of its step.
    fn input_of<'a>(&'a self, step: &'a Step) -> Option<(Id<Object>, &'a str)> {
        let to = self.object_of(step)?;
        let message = step.body.iter().find_map(|action| match action {
            Action::Note(note) if let Event::Input { message, .. } = self.notes[*note].event => Some(message),
            _ => None,
        });
        let own_name = step.name.strip_prefix(self.object_name(to)).unwrap_or(&step.name).trim();
        Some((to, message.map_or(own_name, |message| &self.elements[message].name)))
    }
}
