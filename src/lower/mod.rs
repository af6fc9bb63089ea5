//! From a model to the IR. All that a model means is decided here, once for every back end.

pub mod formula;
mod interactions;
mod machines;
pub mod operators;
mod properties;
mod usecases;

pub use machines::{ObjectDiagram, ObjectSummary, VariableSummary};

use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{self, Valid, passes};
use crate::model::Content;
use crate::observe;
use crate::options::{IntRange, Messages, Options, Semantics};
use crate::settings::Settings;

const MAX_QUEUED: usize = 255;

/// The options and the settings of one model, with the defaults filled in.
pub struct Config<'a> {
    pub name: &'a str,
    pub file: &'a Source,
    /// Whether the settings file serves no other model.
    pub is_alone: bool,
    pub options: &'a Options,
    pub settings: &'a Settings,
}

impl Config<'_> {
    fn queue(&self) -> usize {
        self.options.queue.or(self.settings.queue).unwrap_or(4)
    }

    fn int_range(&self) -> IntRange {
        self.options.int_range.or(self.settings.int_range).unwrap_or(IntRange { lowest: -128, highest: 127 })
    }

    fn messages(&self) -> Option<Messages> {
        self.options.messages.or(self.settings.messages)
    }

    /// Tells of a setting that fits nothing in this model. It may be meant for another one of the file.
    fn unused(&self, source: &Source, message: String, warnings: &mut Warnings) -> Result<()> {
        if self.is_alone {
            return Err(Error::at(source, message));
        }
        warnings.note(source, format!("in {}, {message}", self.name));
        Ok(())
    }

    fn semantics(&self) -> Semantics {
        self.options.semantics.or(self.settings.semantics).unwrap_or_default()
    }
}

/// What lowering has found out that is not in the network.
#[derive(Debug, Default)]
pub struct Summary {
    pub objects: Vec<ObjectSummary>,
    /// Only where the options ask for them.
    pub diagrams: Vec<ObjectDiagram>,
    /// The chosen checks of a chart, by name.
    pub checks: Vec<(String, crate::chart::Check)>,
    /// Those of a chart, and the durations in its settings.
    pub intervals: Vec<crate::model::interaction::Interval>,
}

pub fn lower(content: &Content, config: &Config, warnings: &mut Warnings) -> Result<(Valid, Summary)> {
    if !(1..=MAX_QUEUED).contains(&config.queue()) {
        return Err(Error::at(
            config.file,
            format!("a queue must hold from 1 to {MAX_QUEUED} events, not {}", config.queue()),
        ));
    }
    warn_of_idle_settings(content, config, warnings);
    let (mut network, summary) = match content {
        Content::Chart(model) => interactions::lower(model, true, config, warnings)?,
        Content::Sequence(model) => interactions::lower(model, false, config, warnings)?,
        Content::Machines(system) => machines::lower(system, config, warnings)?,
        Content::UseCases(specification) => (usecases::lower(specification, config, warnings)?, Summary::default()),
    };
    if config.options.fair || config.settings.fair {
        observe::assume_fairness(&mut network);
    }
    observe::add_deadline_timers(&mut network, config.file, warnings)?;
    if !config.options.keep_values {
        passes::optimise(&mut network);
    }
    passes::reset_scratch(&mut network);
    Ok((ir::validate(network).map_err(|problem| Error::at(config.file, problem))?, summary))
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
        ("variables", settings.variables.is_empty() || has_messages),
        ("durations", settings.durations.is_empty() || has_messages),
    ];
    for (key, _) in tables.into_iter().filter(|(_, is_fine)| !is_fine) {
        warnings.note(config.file, format!("the setting `{key}` means nothing for this kind of model"));
    }
}
