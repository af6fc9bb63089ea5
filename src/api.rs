//! What the library offers beside verdicts and translations: witnesses and races.
//!
//! The command line has richer forms of both. These are the ones that later releases keep.

use crate::checker::{CheckOptions, Mode, Verdict, WitnessQuery};
use crate::diagnostic::Error;
use crate::pipeline::Model;
use crate::report::{Races, Trace};
use crate::threads::with_deep_stack;

/// Which witnesses to find. The default is any one.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct WitnessOptions {
    /// The most witnesses.
    pub count: usize,
    /// The most steps after the start. Each unit of time is one.
    pub depth: Option<usize>,
    /// Find only one, with the fewest steps.
    pub shortest: bool,
}

impl Default for WitnessOptions {
    fn default() -> Self {
        Self { count: 1, depth: None, shortest: false }
    }
}

/// Runs that show a property at work.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Witnesses {
    /// [`Verdict::Holds`] if there is one, and [`Verdict::Violated`] if a complete search found none.
    pub verdict: Verdict,
    /// No two are the same.
    pub traces: Vec<Trace>,
    /// The checker that found the first, or was asked last.
    pub checker: &'static str,
    /// Why there may be more, or shorter ones.
    pub reason: Option<String>,
}

impl Model {
    /// Finds runs that meet the model's one property, which [`Options::properties`](crate::Options::properties) gives.
    ///
    /// That is `EF p` or, under [`Options::seeks_witness`](crate::Options::seeks_witness), also an LTL formula or an
    /// English sentence. Anything else is an error.
    pub fn find_witnesses(&self, options: &CheckOptions, wanted: &WitnessOptions) -> Result<Witnesses, Error> {
        let mode = if wanted.shortest { Mode::Shortest } else { Mode::First };
        let query = WitnessQuery { mode, count: wanted.count.max(1), depth: wanted.depth };
        with_deep_stack(|| {
            let search = self.witnesses(options, query)?;
            let traces = search.runs.recorded.into_iter().map(|run| run.trace).collect();
            Ok(Witnesses { verdict: search.verdict, traces, checker: search.checker, reason: search.doubt })
        })
    }

    /// The races of a chart or a sequence diagram. For another kind of model it is an error.
    pub fn races(&self) -> Result<Races, Error> {
        with_deep_stack(|| Ok(Races::of(&self.reading.chart()?)))
    }
}
