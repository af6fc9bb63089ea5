//! UPPAAL's `verifyta`, 4.1 or 5, with one query a run. This has only been run against a stand-in.

mod output;
pub mod trace;

use std::process::Command;

use super::process::Workspace;
use super::tools::VERIFYTA;
use super::{Finding, Job, Question, replay};
use crate::emit::{Target, uppaal_query};
use crate::ir::Goal;

const MODEL: &str = "model.xml";

pub fn search(job: &Job, questions: &[Question]) -> Result<Vec<(Finding, Option<u64>)>, String> {
    let program = VERIFYTA.find(job.options)?;
    let workspace = Workspace::new(job.options.keep_files.as_deref(), &format!("{}.uppaal", job.emitter.network.name))?;
    workspace.write(MODEL, &job.emitter.write(Target::Uppaal, MODEL))?;
    let ask = |question: &Question| {
        let (file, is_of_runs) = (format!("{}.q", question.name), matches!(question.goal, Goal::Run { .. }));
        workspace.write(&file, &(uppaal_query(job.emitter, question.goal).unwrap_or_default() + "\n"))?;
        let mut command = Command::new(&program);
        command
            .args(question.needs_run.then_some(if is_of_runs { "-t0" } else { "-t1" }))
            .args(&job.options.verifyta_args)
            .args([MODEL, &file]);
        let output = workspace.run(&mut command, &format!("{}.log", question.name), job.deadline)?;
        if output.status.is_none() {
            return Err(job.out_of_time("UPPAAL"));
        }
        let finding = match output::is_satisfied(&output)? == question.goal.wanted() {
            false => Finding::Absent,
            true if !question.needs_run => Finding::Found(None),
            true => {
                let run = trace::run(&output.text, job.emitter, job.interpreter, Some(question.goal));
                match replay::confirm(job.interpreter, question.goal, "UPPAAL", run) {
                    // How UPPAAL marks a loop is not documented, so its verdict stands without the run.
                    Finding::Unknown(_) if is_of_runs => Finding::Found(None),
                    finding => finding,
                }
            }
        };
        Ok((finding, None))
    };
    let mut failure = None;
    let answer = |question| match failure.clone().map_or_else(|| ask(question), Err) {
        Ok(answer) => answer,
        // A refused licence or model would be refused again for every query.
        Err(reason) => (Finding::Unknown(failure.insert(reason).clone()), None),
    };
    Ok(questions.iter().map(answer).collect())
}
