//! Comments and indented lines.

use std::cell::Cell;

use indexmap::IndexMap;
use itertools::Itertools;

use super::Emitter;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::ir::{Enum, Goal, Note, Property, Role, Sentence, Type, Var};

const MAX_COMMENT_CHARACTERS: usize = 240;

/// Users' text as one line that cannot end a comment, or open one, in any target.
pub fn comment(text: &str) -> String {
    let mut text = one_line(text);
    if text.len() > MAX_COMMENT_CHARACTERS
        && let Some((end, _)) = text.char_indices().nth(MAX_COMMENT_CHARACTERS)
    {
        text.replace_range(end.., " ...");
    }
    let parted = [("*/", "* /"), ("/*", "/ *"), ("--/", "-- /"), ("/--", "/ --"), ("??", "? ?")];
    parted.iter().fold(text, |text, (sign, apart)| if text.contains(sign) { text.replace(sign, apart) } else { text })
}

#[derive(Default)]
pub struct Lines {
    text: String,
    depth: usize,
}

impl Lines {
    pub fn indented(depth: usize) -> Self {
        Self { text: String::new(), depth }
    }

    pub fn add(&mut self, line: impl AsRef<str>) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.extend(std::iter::repeat_n(' ', self.depth));
        self.text.push_str(line.as_ref());
    }

    pub fn nest(&mut self, by: usize, inside: impl FnOnce(&mut Self)) {
        self.depth += by;
        inside(self);
        self.depth -= by;
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// A list whose items are made as a template asks for them. It can be gone through once.
pub struct Stream<'a, T>(Cell<Option<Box<dyn Iterator<Item = T> + 'a>>>);

impl<'a, T> Stream<'a, T> {
    pub fn of(items: impl Iterator<Item = T> + 'a) -> Self {
        Self(Cell::new(Some(Box::new(items))))
    }

    /// For a list that is known only once the earlier part of the file has been written.
    pub fn later<I: Iterator<Item = T> + 'a>(items: impl FnOnce() -> I + 'a) -> Self {
        Self::of(std::iter::once_with(items).flatten())
    }
}

impl<'a, T> IntoIterator for &Stream<'a, T> {
    type Item = T;
    type IntoIter = std::iter::Flatten<std::option::IntoIter<Box<dyn Iterator<Item = T> + 'a>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.take().into_iter().flatten()
    }
}

/// Something with a name, for templates.
pub struct Named {
    pub name: String,
    pub value: String,
}

/// Declarations under a comment that says whose they are.
pub struct Group {
    pub title: String,
    pub lines: Vec<String>,
}

impl Emitter<'_> {
    pub(super) fn note_comment(&self, note: Id<Note>) -> String {
        let Sentence { subject, predicate } = self.network.sentence(note);
        comment(&[&subject, ": ", &predicate].concat())
    }

    pub(super) fn property_comment(property: &Property) -> String {
        comment(&if property.name == property.text {
            property.name.clone()
        } else {
            format!("{}: {}", property.name, property.text)
        })
    }

    /// Each property, with its goals and their identifiers.
    pub fn properties(&self) -> impl Iterator<Item = (&Property, Vec<(&Goal, &String)>)> {
        let properties = self.network.properties.iter().zip(&self.names.goals);
        properties.map(|(property, names)| (property, property.goals.iter().zip(names).collect()))
    }

    /// The variables that need storage.
    pub(super) fn stored(&self) -> impl Iterator<Item = Id<Var>> {
        self.network.vars.ids().filter(|var| self.used.touches(*var) && !self.network.is_constant(*var))
    }

    /// The stored variables, in the order of their declarations.
    pub(super) fn by_owner(&self) -> IndexMap<&str, Vec<Id<Var>>> {
        let mut groups: IndexMap<&str, Vec<Id<Var>>> = IndexMap::new();
        for var in self.stored().sorted_by_key(|var| self.network.vars[*var].role == Role::Scratch) {
            groups.entry(self.network.owner_name(&self.network.vars[var])).or_default().push(var);
        }
        groups
    }

    pub(super) fn declarations(&self, declare: impl FnMut(Id<Var>) -> Vec<String>) -> Vec<Group> {
        Self::declarations_of(self.by_owner(), declare)
    }

    pub(super) fn declarations_of(
        by_owner: IndexMap<&str, Vec<Id<Var>>>,
        mut declare: impl FnMut(Id<Var>) -> Vec<String>,
    ) -> Vec<Group> {
        let groups =
            by_owner.into_iter().map(|(owner, vars)| (owner, vars.into_iter().flat_map(&mut declare).collect()));
        let group = |(owner, lines): (&str, _)| Group {
            title: if owner.is_empty() { "The system".into() } else { comment(owner) },
            lines,
        };
        groups.map(group).filter(|group| !group.lines.is_empty()).collect()
    }

    /// The enumerations in use.
    pub(super) fn enums(&self) -> impl Iterator<Item = Id<Enum>> {
        let types = self.network.vars.iter().filter(|(id, _)| self.used.touches(*id)).map(|(_, var)| var.ty);
        types.filter_map(|ty| if let Type::Enum(id) = ty { Some(id) } else { None }).sorted().dedup()
    }

    /// Their literals, with their numbers.
    pub(super) fn literals(&self) -> impl Iterator<Item = Named> {
        let mut seen = rustc_hash::FxHashSet::default();
        let literals = self.enums().flat_map(|id| self.names.literals[id].iter().enumerate());
        let literals = literals.filter(move |(_, name)| seen.insert(*name));
        literals.map(|(value, name)| Named { name: name.clone(), value: value.to_string() })
    }

    /// A sentence for the header.
    pub(super) fn time_unit(&self) -> String {
        format!("One unit of time here is {} in the model.", self.network.time_unit.describe(1))
    }

    /// The variables that never change.
    pub(super) fn constants(&self) -> impl Iterator<Item = Id<Var>> {
        self.network.vars.ids().filter(|var| self.used.touches(*var) && self.network.is_constant(*var))
    }
}
