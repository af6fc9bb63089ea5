//! `--against`: the inputs of a command are scenarios, and these machines play them.

use std::path::PathBuf;

use clap::Args;

use super::batch::Batch;
use super::results::Results;
use crate::diagnostic::Result;
use crate::observe::Driving;
use crate::reading::Reading;
use crate::threads::with_deep_stack;
use crate::{Model, Options};

#[derive(Args)]
pub struct AgainstOptions {
    /// Take the inputs as scenarios, for the state machines in this file to play
    #[arg(long, value_name = "MODEL")]
    pub against: Option<PathBuf>,
    /// A scenario must begin with the run, and not anywhere in it
    #[arg(long, requires = "against")]
    from_start: bool,
}

/// None, without `--against`.
pub struct Machines(pub Vec<Reading>);

impl AgainstOptions {
    /// Reads the machines, and has the batch take only scenarios.
    pub fn machines(&self, batch: &mut Batch, results: &mut Results) -> Result<Machines> {
        let Some(path) = &self.against else { return Ok(Machines(Vec::new())) };
        results.outputs.protect(std::iter::once(&**path));
        batch.options.driving = Some(Driving { from_start: self.from_start, ..Driving::default() });
        batch.takes = |content| content.system().is_none();
        with_deep_stack(|| Reading::machines_of(path, &batch.options)).map(Machines)
    }
}

impl Machines {
    /// Where the file holds several systems, the one that has most of the scenario's lifelines.
    pub fn player_of(&self, scenario: &Reading, options: &Options) -> Option<&Reading> {
        if let [only] = &self.0[..] {
            return Some(only);
        }
        let matched = |model: Model| model.lifelines().iter().filter(|lifeline| lifeline.object.is_some()).count();
        self.0.iter().rev().max_by_key(|machines| Model::against(scenario, machines, options).ok().map(matched))
    }

    /// The model of an input: the machines with its monitor, or else its own.
    pub fn model(&self, reading: Reading, options: &Options) -> Result<Model> {
        match self.player_of(&reading, options) {
            Some(machines) => Model::against(&reading, machines, options),
            None => Model::complete(reading, options),
        }
    }
}
