//! Traces from checker runs that a user made. Each is replayed on the model as it is now, and refused if it does not fit.

use std::path::Path;
use std::time::Duration;

use super::backend::{self, RawTrace, TraceError};
use super::job::Job;
use super::{CheckOptions, Checker, replay};
use crate::emit::Emitter;
use crate::engine::{Interpreter, Run};
use crate::ir::Valid;

/// For a checker that is needed to read its own trace.
const TIMEOUT: Duration = Duration::from_secs(60);

/// The runs in a file, or the message for the user.
pub fn read(
    network: &Valid,
    from: Checker,
    path: &Path,
    text: &str,
    options: &CheckOptions,
) -> Result<Vec<Run>, String> {
    let interpreter = Interpreter::new(network);
    match replayed_runs(&Job::new(from, &interpreter, options, TIMEOUT), path, text) {
        Ok(runs) if runs.iter().all(|run| run.moves.is_empty()) => {
            Err(format!("there is no trace of {} in this file", from.name()))
        }
        Ok(runs) => Ok(runs),
        Err(TraceError::Misfit(sign)) => Err(format!(
            "the trace is from another version of the model, or from a translation with other options: {sign}"
        )),
        Err(TraceError::Failed(reason)) => Err(reason.to_string()),
    }
}

fn replayed_runs(job: &Job, path: &Path, text: &str) -> Result<Vec<Run>, TraceError> {
    let Some(backend) = backend::of(job.checker) else { return Ok(Vec::new()) };
    let network =
        backend.target().prepare(job.interpreter.network).map_err(|error| TraceError::Failed(error.into()))?;
    let mut runs = Vec::new();
    for RawTrace { run, loops } in backend.read_traces(job, &Emitter::new(&network), path, text)? {
        let states = replay::states(job.interpreter, &run.moves).map_err(TraceError::Misfit)?;
        let loop_start = (0..run.moves.len()).find(|start| loops && states.last() == Some(&states[*start]));
        runs.push(Run { loop_start, ..run });
    }
    Ok(runs)
}
