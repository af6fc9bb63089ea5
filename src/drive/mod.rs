//! Drives state machines from outside, as a test drives a program.
//!
//! A [`script`] gives inputs, lets time pass, and expects conditions. After each *stimulus* the system runs until it is
//! quiet and no timer is due. That is a [`burst`] of steps, and it can end in several states. A [`simulation`] keeps all
//! of those as its *outcomes*, each with a run that leads to it. On these stand [`play`], which runs a script, a
//! [`session`] at the prompt, the tests that are [`generate`]d, and a [`counterexample`] as a script.

mod burst;
mod claims;
mod counterexample;
mod generate;
mod inputs;
mod outputs;
mod play;
mod script;
mod session;
mod simulation;
mod snapshot;
mod stimuli;

pub use generate::{Obstacle, generate};
pub use play::play;
pub use script::{Command, Script};
pub use session::{Prepared, Reply, Session};

use crate::checks::WITHIN_BOUNDS;
use crate::diagnostic::Result;
use crate::observe::Driving;
use crate::reading::Reading;
use crate::scenario::{ScenarioFile, VerdictLine};
use crate::{Model, Options, Trace};

impl Model {
    /// The machines, with none of their properties, prepared for a driver.
    pub(crate) fn driven(reading: Reading, options: &Options, driving: Driving) -> Result<Self> {
        if reading.content.system().is_none() {
            return Err(reading.error("this command needs state machines, and this model has none"));
        }
        let options = Options {
            properties: vec![WITHIN_BOUNDS.into()],
            keeps_diagrams: true,
            trace_actions: true,
            driving: Some(driving),
            ..options.clone()
        };
        Self::complete(reading, &options)
    }

    /// For the report, from runs with their titles.
    pub(crate) fn scenario_file_of(&self, runs: Vec<(String, Trace)>, verdicts: Vec<VerdictLine>) -> ScenarioFile {
        let mut recorder = self.recorder();
        let scenarios = runs.into_iter().map(|(title, trace)| recorder.record(title, trace).scenario).collect();
        recorder.scenario_file(verdicts, self.warnings(), scenarios)
    }
}
