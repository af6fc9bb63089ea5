//! Which object each lifeline stands for.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::events::Matcher;
use crate::arena::Id;
use crate::diagnostic::{Error, Result, Source, did_you_mean};
use crate::lang::loosely;
use crate::model::Text;
use crate::model::interaction::{Interaction, Lifeline};
use crate::resolve::machines::Object;

/// What the settings call a lifeline that is no object.
const ENVIRONMENT: &str = "environment";

type Fits<'a> = &'a dyn Fn(&Object) -> bool;

#[derive(Debug, Clone, Serialize)]
pub struct Match {
    pub name: String,
    /// Nothing for a part of the environment.
    pub object: Option<String>,
    pub by: Ground,
    /// For one that fits nothing: the nearest name, as the end of a sentence.
    #[serde(skip)]
    pub hint: String,
    #[serde(skip)]
    pub(super) id: Option<Id<Object>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ground {
    Settings,
    Name,
    Class,
    /// Its object has no state machine.
    NoMachine,
    NoObject,
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let why = match self.by {
            Ground::Settings => "by the settings",
            Ground::Name => "by its name",
            Ground::Class => "the only one of that class",
            Ground::NoMachine => "as its object has no state machine",
            Ground::NoObject => "as no object or class has that name",
        };
        match &self.object {
            Some(object) => write!(f, "`{}` is the object {object}, {why}", self.name),
            None => write!(f, "`{}` is part of the environment, {why}{}", self.name, self.hint),
        }
    }
}

impl Matcher<'_> {
    pub fn lifelines(&mut self, model: &Interaction) -> Result<Vec<Match>> {
        model.lifelines.values().map(|lifeline| self.lifeline(lifeline)).collect()
    }

    fn lifeline(&mut self, Lifeline { name, source }: &Lifeline) -> Result<Match> {
        let mut entries = self.settings.iter().flat_map(|settings| &settings.lifelines);
        let found = match entries.find(|(key, _)| loosely(key) == loosely(name)) {
            Some((_, value)) => Some((self.mapped(value)?, Ground::Settings)),
            None => self.object_named(name, source)?.map(|(id, by)| (Some(id), by)),
        };
        let (id, by) = match found {
            Some((Some(id), _)) if !self.system.objects.is_active(id) => (None, Ground::NoMachine),
            Some(found) => found,
            None => (None, Ground::NoObject),
        };
        let hint = if by == Ground::NoObject { self.nearest_object(name) } else { String::new() };
        if !hint.is_empty() {
            self.warnings.assume(source, format!("the lifeline `{name}` is part of the environment{hint}"));
        }
        Ok(Match { name: name.clone(), object: id.map(|id| self.system.name(id).into()), by, hint, id })
    }

    fn mapped(&self, Text { text, source }: &Text) -> Result<Option<Id<Object>>> {
        match self.object_named(text, source)? {
            None if text != ENVIRONMENT => {
                Err(Error::at(source, format!("there is no object `{text}`{}", self.nearest_object(text))))
            }
            found => Ok(found.map(|(id, _)| id)),
        }
    }

    /// By `name`, `name : Class`, `: Class` or `Class`.
    pub fn object_named(&self, text: &str, source: &Source) -> Result<Option<(Id<Object>, Ground)>> {
        let objects = &self.system.objects.all;
        let (name, class) = text.split_once(':').map_or((text, text), |(name, class)| (name.trim(), class.trim()));
        let is_alike = |own: &str, wanted: &str| !loosely(wanted).is_empty() && loosely(own) == loosely(wanted);
        let tests: [(Fits, Ground); 3] = [
            (&|object| object.name == name, Ground::Name),
            (&|object| is_alike(&object.name, name) || is_alike(&object.name, text), Ground::Name),
            (&|object| is_alike(&object.class_name, class), Ground::Class),
        ];
        for (fits, ground) in tests {
            match objects.ids().filter(|id| fits(&objects[*id])).at_most_one() {
                Ok(None) => {}
                Ok(Some(id)) => return Ok(Some((id, ground))),
                Err(several) => {
                    let names = several.map(|id| format!("`{}`", objects[id].name)).join(" and ");
                    let remedy = "name one of them, here or under [lifelines] in the settings";
                    return Err(Error::at(source, format!("`{text}` fits the objects {names}; {remedy}")));
                }
            }
        }
        Ok(None)
    }

    pub fn nearest_object(&self, text: &str) -> String {
        let known = || self.system.objects.all.values().flat_map(|object| [&object.name, &object.class_name]);
        let parts = text.split(':').map(str::trim).filter(|part| part.chars().count() > 2);
        parts.map(|part| did_you_mean(part, known())).find(|hint| !hint.is_empty()).unwrap_or_default()
    }
}
