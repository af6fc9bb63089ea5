//! Finds the messages that settings and formulas name.

use itertools::Itertools;

use crate::arena::{Id, Table};
use crate::config::Config;
use crate::diagnostic::{Result, Warnings, did_you_mean};
use crate::lang::{loosely, parse_message};
use crate::model::interaction::{Interaction, Message};

/// The messages with that label or name, or else with that number.
pub fn named(model: &Interaction, name: &str) -> std::result::Result<Vec<Id<Message>>, String> {
    let names = |message: &Message| [message.label.clone(), parse_message(&message.label).name.into()];
    let fitting = |fits: &dyn Fn(&str) -> bool| {
        model.messages.ids().filter(|id| names(&model.messages[*id]).iter().any(|own| fits(own))).collect_vec()
    };
    let mut found = fitting(&|own| own == name);
    if found.is_empty() && !loosely(name).is_empty() {
        found = fitting(&|own| loosely(own) == loosely(name));
    }
    if found.is_empty() {
        return Err(format!(
            "there is no message `{name}`{}",
            did_you_mean(name, model.messages.values().flat_map(names))
        ));
    }
    Ok(found)
}

pub fn numbered(model: &Interaction, number: i32) -> std::result::Result<Vec<Id<Message>>, String> {
    let id = usize::try_from(number - 1).ok().and_then(|position| model.messages.ids().nth(position));
    id.map(|id| vec![id])
        .ok_or_else(|| format!("there is no message {number}; they are numbered from 1 to {}", model.messages.len()))
}

pub fn durations(
    model: &Interaction,
    config: &Config,
    warnings: &mut Warnings,
) -> Result<Table<Message, Option<(i32, i32)>>> {
    let mut durations = model.messages.map(|_| None);
    for (key, bounds) in &config.settings.durations {
        match key.text.parse::<u16>().map_or_else(|_| named(model, &key.text), |number| numbered(model, number.into()))
        {
            Ok(found) => found.into_iter().for_each(|id| durations[id] = Some(*bounds)),
            Err(why) => config.unused(&key.source, why, warnings)?,
        }
    }
    Ok(durations)
}
