//! UPPAAL's `verifyta`, 4.1 or 5, with one query a run. This has only been run against a stand-in.

mod formats;
mod output;
mod trace;

use std::path::{Path, PathBuf};
use std::process::Command;

use super::backend::{Backend, RawTrace, TraceError};
use super::job::{Answer, Finding, Job, Question};
use super::process::Workspace;
use super::tools::Program;
use super::{Reason, replay};
use crate::emit::{Emitter, Target, uppaal_query};
use crate::ir::Goal;

const VERIFYTA: Program = Program {
    name: "uppaal",
    title: "UPPAAL's verifyta",
    commands: &["verifyta", "verifyta.sh"],
    option: "--verifyta",
    given: |options| &options.verifyta,
    version: ("-v", "UPPAAL"),
    install: "a download and a licence from its makers",
};

const MODEL: &str = "model.xml";

pub struct Uppaal;

impl Backend for Uppaal {
    fn target(&self) -> Target {
        Target::Uppaal
    }

    fn programs(&self) -> &'static [Program] {
        &[VERIFYTA]
    }

    fn search(&self, job: &Job, emitter: &Emitter, questions: &[Question]) -> Result<Vec<Answer>, Reason> {
        let program = VERIFYTA.find(job.options)?;
        let workspace = Workspace::new(job.options.keep_files.as_deref(), &format!("{}.uppaal", emitter.network.name))?;
        workspace.write(MODEL, &emitter.write(Target::Uppaal, MODEL)?)?;
        let verifyta = Verifyta { job, emitter, program, workspace };
        let mut answers = Vec::new();
        for question in questions {
            match verifyta.ask(question) {
                Ok(finding) => answers.push(job.answer(finding, None)),
                // A refused licence or model would be refused again for every query.
                Err(reason) => {
                    answers.resize(questions.len(), job.no_answer(reason));
                    break;
                }
            }
        }
        Ok(answers)
    }

    fn read_traces(&self, job: &Job, emitter: &Emitter, _: &Path, text: &str) -> Result<Vec<RawTrace>, TraceError> {
        let read = |trace| {
            let run = trace::run(trace, emitter, job.interpreter, None).map_err(TraceError::Misfit)?;
            Ok(RawTrace { run, loops: false })
        };
        formats::traces(text).into_iter().map(read).collect()
    }
}

struct Verifyta<'a> {
    job: &'a Job<'a>,
    emitter: &'a Emitter<'a>,
    program: PathBuf,
    workspace: Workspace,
}

impl Verifyta<'_> {
    fn ask(&self, question: &Question) -> Result<Finding, Reason> {
        let (job, name, goal) = (self.job, question.name(self.emitter), question.goal);
        let (file, is_of_runs) = (format!("{name}.q"), matches!(goal, Goal::Run { .. }));
        let query = uppaal_query(self.emitter, goal).ok_or(Reason::Unsupported(job.checker))?;
        self.workspace.write(&file, &(query + "\n"))?;
        let mut command = Command::new(&self.program);
        if question.needs_run {
            command.arg(if is_of_runs { "-t0" } else { "-t1" });
        }
        command.args(&job.options.verifyta_args).args([MODEL, &file]);
        let output = self.workspace.run(&mut command, &format!("{name}.log"), job.deadline)?;
        if output.status.is_none() {
            return Err(job.out_of_time());
        }
        if output::is_satisfied(&output)? != goal.wanted() {
            return Ok(Finding::Absent);
        }
        if !question.needs_run {
            return Ok(Finding::Found(None));
        }
        match replay::confirm(job, goal, trace::run(&output.text, self.emitter, job.interpreter, Some(goal))) {
            // How UPPAAL marks a loop is not documented, so its verdict stands without the run.
            Finding::Unknown(_) if is_of_runs => Ok(Finding::Found(None)),
            finding => Ok(finding),
        }
    }
}
