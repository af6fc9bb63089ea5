//! NuSMV and nuXmv. A script checks each specification by its name, as they report in an order of their own.

mod output;

pub use output::{run, traces};

use std::fmt::Write;
use std::process::Command;

use itertools::Itertools;

use super::process::Workspace;
use super::tools::NUSMV;
use super::{Finding, Job, Question, replay};
use crate::emit::{Target, variable_order};
use crate::ir::Goal;

const MODEL: &str = "model.smv";
const ORDER: &str = "model.ord";
const SCRIPT: &str = "check.cmd";
const XML_TRACES: u8 = 4;

pub fn search(job: &Job, questions: &[Question]) -> Result<Vec<(Finding, Option<u64>)>, String> {
    let program = NUSMV.find(job.options)?;
    let workspace = Workspace::new(job.options.keep_files.as_deref(), &format!("{}.nusmv", job.emitter.network.name))?;
    let model = job.emitter.write(Target::Smv, MODEL);
    workspace.write(MODEL, &model)?;
    workspace.write(ORDER, &variable_order(&model))?;
    workspace.write(SCRIPT, &script(questions))?;
    let output = workspace.run(
        Command::new(program)
            .args(["-mono", "-i", ORDER])
            .args(&job.options.nusmv_args)
            .args(["-source", SCRIPT, MODEL]),
        "nusmv.log",
        job.deadline,
    )?;
    let parts = output::parts(&output.text);
    let finding =
        |question: &Question| match parts.get(question.name).and_then(|part| Some((output::verdict(part)?, part))) {
            Some((true, _)) => Finding::Absent,
            Some((false, _)) if !question.needs_run => Finding::Found(None),
            Some((false, part)) => replay::confirm(
                job.interpreter,
                question.goal,
                "NuSMV",
                output::run(part, job.interpreter, &job.emitter.names),
            ),
            None if output.status.is_none() => Finding::Unknown(job.out_of_time("NuSMV")),
            None => Finding::Unknown(output.complaint("NuSMV")),
        };
    Ok(questions.iter().map(|question| (finding(question), None)).collect())
}

fn script(questions: &[Question]) -> String {
    let mut script = format!("set on_failure_script_quits 1\nset default_trace_plugin {XML_TRACES}\ngo\n");
    // Invariants can end early, so they come first.
    for question in questions.iter().sorted_by_key(|question| matches!(question.goal, Goal::Run { .. } | Goal::Tree(_)))
    {
        let traces = if question.needs_run { "set counter_examples 1" } else { "set counter_examples 0" };
        let _ = writeln!(
            script,
            "{traces}\necho {}{1}\ncheck_property -P {1}\necho {2}",
            output::BEGIN,
            question.name,
            output::END
        );
    }
    script + "quit\n"
}
