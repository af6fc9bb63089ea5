//! What the user has set for one model, by flag and by file, as each stage reads it.

use crate::advice::Policy;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::model::{Content, System};
use crate::options::{DeadEnds, IntRange, Messages, Options, Semantics};
use crate::reading::Reading;
use crate::settings::Settings;

pub const MAX_QUEUED: usize = 255;

/// The options and the settings of one model, with the defaults filled in.
pub struct Config<'a> {
    pub name: &'a str,
    pub file: &'a Source,
    /// Whether the settings file serves no other model.
    pub is_alone: bool,
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub policy: &'a Policy,
    /// What the machines are to play.
    pub scenario: Option<&'a Reading>,
}

impl Config<'_> {
    /// Refuses what is out of bounds, and warns of what means nothing for the model.
    pub fn check(&self, content: &Content, warnings: &mut Warnings) -> Result<()> {
        if !(1..=MAX_QUEUED).contains(&self.queue()) {
            let message = format!("a queue must hold from 1 to {MAX_QUEUED} events, not {}", self.queue());
            return Err(Error::at(self.file, message));
        }
        warn_of_idle_settings(content, self, warnings);
        Ok(())
    }

    pub fn queue(&self) -> usize {
        self.options.queue.or(self.settings.queue).unwrap_or(4)
    }

    pub fn int_range(&self) -> IntRange {
        self.options.int_range.or(self.settings.int_range).unwrap_or(IntRange { lowest: -128, highest: 127 })
    }

    pub fn dead_ends(&self, system: &System) -> DeadEnds {
        let default = if system.is_sketch { DeadEnds::Ok } else { DeadEnds::Deadlock };
        self.options.dead_ends.or(self.settings.dead_ends).unwrap_or(default)
    }

    pub fn messages(&self) -> Option<Messages> {
        self.options.messages.or(self.settings.messages)
    }

    /// Tells of a setting that fits nothing in this model. It may be meant for another one of the file.
    pub fn unused(&self, source: &Source, message: String, warnings: &mut Warnings) -> Result<()> {
        if self.is_alone {
            return Err(Error::at(source, message));
        }
        warnings.note(source, format!("in {}, {message}", self.name));
        Ok(())
    }

    pub fn semantics(&self) -> Semantics {
        self.options.semantics.or(self.settings.semantics).unwrap_or_default()
    }
}

fn warn_of_idle_settings(content: &Content, config: &Config, warnings: &mut Warnings) {
    let (settings, has_machines, has_messages) =
        (config.settings, content.system().is_some(), content.interaction().is_some());
    let tables = [
        ("machines", settings.machines.is_empty() || has_machines),
        ("valid-ends", settings.valid_ends.is_empty() || has_machines),
        ("objects", settings.objects.is_empty() || has_machines),
        ("actions", settings.actions.is_empty() || has_machines),
        ("guards", settings.guards.is_empty() || has_machines || has_messages),
        ("ranges", settings.ranges.is_empty() || has_machines || has_messages),
        ("variables", settings.variables.is_empty() || has_machines || has_messages),
        ("types", settings.types.is_empty() || has_machines),
        ("enums", settings.enums.is_empty() || has_machines),
        ("inputs", settings.inputs.is_empty() || has_machines),
        ("no-inputs", settings.no_inputs.is_empty() || has_machines),
        ("broadcast", settings.broadcast.is_empty() || has_machines),
        ("publish", settings.publish.is_empty() || has_machines),
        ("durations", settings.durations.is_empty() || has_messages),
    ];
    for (key, _) in tables.into_iter().filter(|(_, is_fine)| !is_fine) {
        warnings.note(config.file, format!("the setting `{key}` means nothing for this kind of model"));
    }
}
