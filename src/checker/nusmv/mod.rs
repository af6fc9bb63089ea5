//! NuSMV and nuXmv. They report in an order of their own, so a script checks each specification by its name.

mod output;

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use super::backend::{Backend, RawTrace, TraceError};
use super::job::{Answer, Finding, Job, Question};
use super::process::Workspace;
use super::tools::Program;
use super::{Reason, replay};
use crate::emit::{Emitter, Target, variable_order};
use crate::ir::Goal;

const NUSMV: Program = Program {
    name: "nusmv",
    title: "NuSMV or nuXmv",
    commands: &["NuSMV", "nusmv", "nuXmv", "nuxmv"],
    option: "--nusmv",
    given: |options| &options.nusmv,
    version: ("-int", "This is"),
    install: "a download from its makers, or `scripts/install-nusmv` in umlcheck's source",
};

const MODEL: &str = "model.smv";
const ORDER: &str = "model.ord";
const SCRIPT: &str = "check.cmd";
const XML_TRACES: u8 = 4;

pub struct Nusmv;

impl Backend for Nusmv {
    fn target(&self) -> Target {
        Target::Smv
    }

    fn programs(&self) -> &'static [Program] {
        &[NUSMV]
    }

    fn search(&self, job: &Job, emitter: &Emitter, questions: &[Question]) -> Result<Vec<Answer>, Reason> {
        let mut command = Command::new(NUSMV.find(job.options)?);
        let workspace = Workspace::new(job.options.keep_files.as_deref(), &format!("{}.nusmv", emitter.network.name))?;
        let model = emitter.write(Target::Smv, MODEL)?;
        workspace.write(MODEL, &model)?;
        workspace.write(ORDER, &variable_order(&model))?;
        workspace.write(SCRIPT, &script(emitter, questions))?;
        command.args(["-mono", "-i", ORDER]).args(&job.options.nusmv_args).args(["-source", SCRIPT, MODEL]);
        let output = workspace.run(&mut command, "nusmv.log", job.deadline)?;
        let parts = output::parts(&output.text);
        let finding = |question: &Question| {
            let part = parts.get(question.name(emitter)).copied().unwrap_or_default();
            match output::verdict(part) {
                Some(true) => Finding::Absent,
                Some(false) if !wants_trace(question) => Finding::Found(None),
                Some(false) => replay::confirm(job, question.goal, output::run(part, job.interpreter, &emitter.names)),
                None if output.status.is_none() => Finding::Unknown(job.out_of_time()),
                None => Finding::Unknown(output.no_verdict("NuSMV")),
            }
        };
        Ok(questions.iter().map(|question| job.answer(finding(question), None)).collect())
    }

    fn read_traces(&self, job: &Job, emitter: &Emitter, _: &Path, text: &str) -> Result<Vec<RawTrace>, TraceError> {
        let read = |trace| {
            let run = output::run(trace, job.interpreter, &emitter.names).map_err(TraceError::Misfit)?;
            Ok(RawTrace { run, loops: output::has_loop(trace) })
        };
        output::traces(text).into_iter().map(read).collect()
    }
}

/// Its trace for a CTL formula could not be confirmed by a replay.
fn wants_trace(question: &Question) -> bool {
    question.needs_run && !matches!(question.goal, Goal::Tree(_))
}

fn script(emitter: &Emitter, questions: &[Question]) -> String {
    let mut script = format!("set on_failure_script_quits 1\nset default_trace_plugin {XML_TRACES}\ngo\n");
    // Invariants can end early, so they come first.
    for question in questions.iter().sorted_by_key(|question| question.goal.is_temporal()) {
        let name = question.name(emitter);
        let _ = writeln!(script, "set counter_examples {}", u8::from(wants_trace(question)));
        let _ = writeln!(script, "echo {}{name}\ncheck_property -P {name}\necho {}", output::BEGIN, output::END);
    }
    script + "quit\n"
}
