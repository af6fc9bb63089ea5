//! Parses guards and actions, putting in what the settings file says that prose means.

use indexmap::IndexMap;

use crate::arena::Id;
use crate::diagnostic::{Error, Result, Warnings, one_line};
use crate::lang::{Statement, StatementKind, Term, parse_actions, parse_guard, parse_term};
use crate::model::{Class, System, Text};
use crate::settings::Settings;

/// As a guard's meaning: it really is a free choice, and needs no warning.
pub const FREE: &str = "free";

pub struct Meanings {
    guards: IndexMap<String, Meaning<Option<Term>>>,
    actions: IndexMap<String, Meaning<Vec<Statement>>>,
    /// The bodies of operations, by their class and their position in it.
    bodies: IndexMap<(Id<Class>, usize), Vec<Statement>>,
}

struct Meaning<T> {
    meaning: T,
    given: Text,
    used: bool,
}

impl Meanings {
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut meanings = Self { guards: IndexMap::new(), actions: IndexMap::new(), bodies: IndexMap::new() };
        for (prose, given) in &settings.guards {
            let not_understood =
                || Error::at(&given.source, format!("`{}` is not a condition, nor `{FREE}`", given.text));
            let meaning =
                (given.text != FREE).then(|| parse_term(&given.text).ok_or_else(not_understood)).transpose()?;
            meanings
                .guards
                .insert(parse_guard(prose).to_string(), Meaning { meaning, given: given.clone(), used: false });
        }
        for (prose, given) in &settings.actions {
            let meaning = parse_actions(&given.text);
            let is_prose = |statement: &&Statement| match &statement.kind {
                StatementKind::Call(name, _) => statement.text == *name && !settings.publishes(name),
                kind => *kind == StatementKind::Prose,
            };
            if let Some(wrong) = meaning.iter().find(is_prose) {
                return Err(Error::at(
                    &given.source,
                    format!("`{}` is not an assignment, a send, a `new` or other code", wrong.text),
                ));
            }
            meanings.actions.insert(action_key(prose), Meaning { meaning, given: given.clone(), used: false });
        }
        Ok(meanings)
    }

    pub fn guard(&mut self, text: &str) -> Term {
        let mut term = parse_guard(text);
        self.substitute(&mut term);
        term
    }

    fn substitute(&mut self, term: &mut Term) {
        if self.guards.is_empty() {
            return;
        }
        term.replace(&mut |part| {
            let entry = self.guards.get_mut(&part.to_string())?;
            entry.used = true;
            Some(entry.meaning.clone().unwrap_or_else(|| Term::Prose(part.to_string())))
        });
    }

    /// Whether the user has agreed that a text is a free choice.
    pub fn is_free(&self, text: &str) -> bool {
        self.guards.get(text).is_some_and(|entry| entry.meaning.is_none())
    }

    pub fn actions(&mut self, text: &str) -> Vec<Statement> {
        self.action_meaning(text).unwrap_or_else(|| self.substitute_all(parse_actions(text)))
    }

    pub fn parse_operations(&mut self, model: &System) {
        for (id, class) in model.classes.iter() {
            for (position, operation) in class.operations.iter().enumerate() {
                if let Some(text) = &operation.body {
                    let body = self.actions(text);
                    self.bodies.insert((id, position), body);
                }
            }
        }
    }

    pub fn body(&self, class: Id<Class>, position: usize) -> Option<&[Statement]> {
        self.bodies.get(&(class, position)).map(Vec::as_slice)
    }

    fn action_meaning(&mut self, text: &str) -> Option<Vec<Statement>> {
        if self.actions.is_empty() {
            return None;
        }
        let entry = self.actions.get_mut(&action_key(text))?;
        entry.used = true;
        let inert = || vec![Statement { text: action_key(text), kind: StatementKind::Inert, doubts: Vec::new() }];
        Some(if entry.meaning.is_empty() { inert() } else { entry.meaning.clone() })
    }

    fn substitute_all(&mut self, statements: Vec<Statement>) -> Vec<Statement> {
        let mut result = Vec::new();
        for mut statement in statements {
            if let Some(meaning) = self.action_meaning(&statement.text) {
                result.extend(meaning);
                continue;
            }
            if let StatementKind::If(condition, ..) | StatementKind::Loop { condition, .. } = &mut statement.kind {
                self.substitute(condition);
            }
            for block in statement.blocks_mut() {
                *block = self.substitute_all(std::mem::take(block));
            }
            result.push(statement);
        }
        result
    }

    pub fn warn_of_unused(&self, warnings: &mut Warnings) {
        let guards =
            self.guards.iter().filter(|(_, entry)| !entry.used).map(|(prose, entry)| ("guard", prose, &entry.given));
        let actions =
            self.actions.iter().filter(|(_, entry)| !entry.used).map(|(prose, entry)| ("action", prose, &entry.given));
        for (what, prose, given) in guards.chain(actions) {
            warnings.note(&given.source, format!("the model has no {what} `{prose}`, so this meaning is not used"));
        }
    }
}

fn action_key(text: &str) -> String {
    one_line(text.trim().trim_end_matches(';'))
}
