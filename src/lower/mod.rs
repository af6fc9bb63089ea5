//! From a model to the IR. All that a model means is decided here, once for every back end.

pub mod formula;
mod machines;
pub mod operators;
mod properties;
mod usecases;

pub use machines::{ObjectSummary, Summary, VariableSummary};

use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::ir::{self, Goal, Valid, passes};
use crate::model::Content;
use crate::options::{IntRange, Options, Semantics};
use crate::settings::Settings;

const MOST_QUEUED: usize = 255;

/// The options and the settings of one model, with the defaults filled in.
pub struct Config<'a> {
    pub name: &'a str,
    pub file: &'a Source,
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

    fn semantics(&self) -> Semantics {
        self.options.semantics.or(self.settings.semantics).unwrap_or_default()
    }
}

/// The summary is empty for all but state machines.
pub fn lower(content: &Content, config: &Config, warnings: &mut Warnings) -> Result<(Valid, Summary)> {
    if !(1..=MOST_QUEUED).contains(&config.queue()) {
        return Err(Error::at(
            config.file,
            format!("a queue must hold from 1 to {MOST_QUEUED} events, not {}", config.queue()),
        ));
    }
    let (mut network, summary) = match content {
        Content::Machines(system) => machines::lower(system, config, warnings)?,
        Content::UseCases(specification) => (usecases::lower(specification, config, warnings)?, Summary::default()),
    };
    let asks_of_runs = network.goals().any(|goal| matches!(goal, Goal::Run { .. } | Goal::Tree(_)));
    if (config.options.fair || config.settings.fair) && asks_of_runs && network.fairness.is_none() {
        passes::add_weak_fairness(&mut network);
    }
    if !config.options.keep_values {
        passes::optimise(&mut network);
    }
    passes::reset_scratch(&mut network);
    Ok((ir::validate(network).map_err(|problem| Error::at(config.file, problem))?, summary))
}
