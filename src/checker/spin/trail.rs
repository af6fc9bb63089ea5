//! Trails from a user's own run of `pan`. A trail holds only numbers of statements, so Spin must read it against the
//! Promela.

use std::path::Path;

use super::pan::spin_command;
use super::{COMPILER, SPIN};
use crate::checker::Reason;
use crate::checker::backend::TraceError;
use crate::checker::job::Job;
use crate::checker::process::Workspace;
use crate::emit::{Emitter, Target};

const MODEL: &str = "model.pml";

pub fn is_trail(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ":-".contains(c))
}

/// Such a trail leaves out the moves of the claim, which is process 0, and so stops short of the assertion.
fn is_breadth_first(trail: &str) -> bool {
    trail.split_whitespace().all(|line| line.split(':').nth(1) != Some("0") || line.starts_with('-'))
}

/// What the model prints along the trail.
pub fn replay(job: &Job, emitter: &Emitter, path: &Path, trail: &str) -> Result<String, TraceError> {
    let promela = emitter.write(Target::Promela, MODEL).map_err(Reason::from)?;
    let after_header = |text: &str| text.split_once("*/").map(|(_, body)| body.replace('\r', ""));
    let their_model = path.with_extension("");
    if std::fs::read_to_string(&their_model).is_ok_and(|theirs| after_header(&theirs) != after_header(&promela)) {
        return Err(TraceError::Misfit(format!("{} is not what the model gives now", their_model.display())));
    }
    let workspace = Workspace::new(None, "")?;
    workspace.write(MODEL, &promela)?;
    workspace.write(&format!("{MODEL}.trail"), trail)?;
    let mut command = spin_command(&SPIN.find(job.options)?, &COMPILER.find(job.options)?);
    let printed = workspace.run(command.args(["-t", "-T", MODEL]), "spin.log", job.deadline)?.text;
    let has_error = printed.contains("assertion violated") || printed.contains("START OF CYCLE");
    if !(has_error || is_breadth_first(trail)) || printed.contains("transition failed") {
        return Err(TraceError::Misfit("Spin cannot follow it to its error".into()));
    }
    Ok(printed)
}
