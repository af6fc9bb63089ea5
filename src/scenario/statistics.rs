//! Witnesses, and traces from users' own checker runs, with their statistics.

use std::fmt::Write;

use indexmap::IndexMap;
use serde::Serialize;

use super::Scenario;
use crate::report::{self, Trace};

#[derive(Serialize, Default, Clone, Copy)]
pub struct Counts {
    pub transitions: usize,
    pub sends: usize,
    pub receives: usize,
}

#[derive(Serialize, Default)]
pub struct Statistics {
    /// After the start.
    pub steps: usize,
    #[serde(flatten)]
    pub total: Counts,
    /// Those that take part after the start.
    pub objects: IndexMap<String, Counts>,
}

impl Statistics {
    pub fn add(&mut self, object: &str, count: fn(&mut Counts) -> &mut usize) {
        *count(&mut self.total) += 1;
        *count(self.objects.entry(object.into()).or_default()) += 1;
    }
}

/// A trace, and the same as a scenario.
#[derive(Serialize)]
pub struct RecordedRun {
    #[serde(flatten)]
    pub trace: Trace,
    pub statistics: Statistics,
    #[serde(skip)]
    pub scenario: Scenario,
}

impl RecordedRun {
    pub fn text(&self) -> String {
        let Statistics { steps, total, objects } = &self.statistics;
        let counts = |Counts { transitions, sends, receives }: Counts| {
            format!("transitions {transitions}, sends {sends}, receives {receives}")
        };
        let mut out = format!(
            "\n{}: {steps} step{} after the start; objects {}, {}\n",
            self.scenario.title,
            if *steps == 1 { "" } else { "s" },
            objects.len(),
            counts(*total)
        );
        for (object, own) in objects {
            let _ = writeln!(out, "       {object}: {}", counts(*own));
        }
        report::write_steps(&self.trace, &mut out);
        out
    }
}
