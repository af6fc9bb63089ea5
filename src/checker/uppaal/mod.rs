//! UPPAAL's `verifyta`, 4.1 or 5, run once for all queries. This has only been run against a stand-in.

mod formats;
mod output;
mod trace;

use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use super::backend::{Backend, RawTrace, TraceError};
use super::job::{Answer, Finding, Job, Question};
use super::process::Workspace;
use super::tools::Program;
use super::{Reason, builtin, replay};
use crate::emit::{Emitter, Target, uppaal_queries};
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
const QUERIES: &str = "model.q";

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
        // The quick searches come first, so that a long one does not use up their time.
        let asked = questions.iter().enumerate().sorted_by_key(|(_, one)| one.goal.is_temporal()).collect_vec();
        let queries = uppaal_queries(emitter, asked.iter().map(|(_, question)| question.goal));
        workspace.write(QUERIES, &queries.ok_or(Reason::Unsupported(job.checker))?)?;
        let mut command = Command::new(program);
        command.args(questions.iter().any(|question| question.needs_run).then_some("-t1"));
        command.args(&job.options.verifyta_args).args([MODEL, QUERIES]);
        let output = workspace.run_into(&mut command, "verifyta.log", Some("verifyta.errors.log"), job.deadline)?;
        let verdicts = output::verdicts(&output, asked.len(), job.out_of_time());
        let (traces, mut found) = (formats::printed_traces(&output.text), 0);
        let mut answers = Vec::new();
        for ((at, question), verdict) in asked.into_iter().zip(verdicts) {
            let finding = match verdict {
                Err(reason) => Finding::Unknown(reason),
                Ok(is_satisfied) if is_satisfied != question.goal.wanted() => Finding::Absent,
                Ok(_) => {
                    found += 1;
                    with_run(job, emitter, question, &traces[..found.min(traces.len())])
                }
            };
            answers.push((at, job.answer(finding, None)));
        }
        Ok(answers.into_iter().sorted_by_key(|(at, _)| *at).map(|(_, answer)| answer).collect())
    }

    fn read_traces(&self, job: &Job, emitter: &Emitter, _: &Path, text: &str) -> Result<Vec<RawTrace>, TraceError> {
        let read = |trace| {
            let run = trace::run(trace, emitter, job.interpreter, None).map_err(TraceError::Misfit)?;
            Ok(RawTrace { run, loops: false })
        };
        formats::traces(text).into_iter().map(read).collect()
    }
}

/// What `verifyta` has found. Traces name no query, so this one's is the last of `traces`, or an earlier one if some query
/// has had none. The replay tells.
fn with_run(job: &Job, emitter: &Emitter, question: &Question, traces: &[&str]) -> Finding {
    if !question.needs_run {
        return Finding::Found(None);
    }
    let goal = question.goal;
    let confirm = |text: &str| replay::confirm(job, goal, trace::run(text, emitter, job.interpreter, Some(goal)));
    let has_run = |finding: &Finding| matches!(finding, Finding::Found(Some(_)));
    let mut findings = traces.iter().rev().take_while(|_| !job.is_out_of_time()).skip(1).map(|text| confirm(text));
    let own = confirm(traces.last().unwrap_or(&""));
    match if has_run(&own) { None } else { findings.find(has_run) }.unwrap_or(own) {
        // The verdict stands, though UPPAAL's trace did not lead into a loop.
        Finding::Unknown(_) if matches!(goal, Goal::Run { .. }) => {
            let mut findings = builtin::search(job, &[*question]).into_iter().map(|answer| answer.finding);
            findings.find(has_run).unwrap_or(Finding::Found(None))
        }
        finding => finding,
    }
}
