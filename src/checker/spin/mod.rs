//! Spin, which turns the Promela into a C program, `pan`, that does the search.
//!
//! One search, the *survey*, tells which of the states that are asked for exist. Only those, for the sake of their
//! traces, and the properties of runs need a search of their own.

mod output;
mod pan;
mod trail;

use std::path::Path;
use std::time::Instant;

use itertools::Itertools;

use self::output::{Ending, Report};
use self::pan::Pan;
use super::backend::{Backend, RawTrace, TraceError};
use super::job::{Answer, Finding, Job, Question};
use super::tools::Program;
use super::{Reason, replay};
use crate::emit::{Emitter, Target};
use crate::ir::Goal;

const SPIN: Program = Program {
    name: "spin",
    title: "Spin",
    commands: &["spin"],
    option: "--spin",
    given: |options| &options.spin,
    version: ("-V", "Version"),
    install: "`apt install spin` or `brew install spin`",
};

const COMPILER: Program = Program {
    name: "cc",
    title: "a C compiler for Spin",
    commands: &["gcc", "cc", "clang"],
    option: "--cc",
    given: |options| &options.cc,
    version: ("--version", ""),
    install: "`apt install gcc` or `xcode-select --install`",
};

const SURVEY: &str = "survey";
/// The survey's share of the time. The rest is for the traces of what it finds.
const SURVEY_SHARE: f64 = 0.8;

pub struct Spin;

impl Backend for Spin {
    fn target(&self) -> Target {
        Target::Promela
    }

    fn programs(&self) -> &'static [Program] {
        &[SPIN, COMPILER]
    }

    fn search(&self, job: &Job, emitter: &Emitter, questions: &[Question]) -> Result<Vec<Answer>, Reason> {
        let mut pan = Pan::build(job, emitter, questions.iter().any(is_of_runs))?;
        let survey = match questions {
            _ if questions.iter().all(is_of_runs) => None,
            [_] => Some(Survey::run(&mut pan, 1.0)?),
            _ => Some(Survey::run(&mut pan, SURVEY_SHARE)?),
        };
        let is_reached = |question: &Question| survey.as_ref().is_some_and(|it| it.has_reached(question.name(emitter)));
        // The quick searches come first, so that a long one does not use up their time.
        let by_cost = questions.iter().enumerate().sorted_by_key(|(_, one)| (is_of_runs(one), !is_reached(one)));
        let mut answers = Vec::new();
        for (at, question) in by_cost {
            let surveyed = survey.as_ref().and_then(|survey| survey.answer(&pan, question));
            answers.push((at, surveyed.map_or_else(|| search_alone(&mut pan, question), Ok)?));
        }
        answers.sort_by_key(|(at, _)| *at);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    fn read_traces(&self, job: &Job, emitter: &Emitter, path: &Path, text: &str) -> Result<Vec<RawTrace>, TraceError> {
        let printed = if trail::is_trail(text) { trail::replay(job, emitter, path, text)? } else { text.into() };
        let run = output::run(&printed, &emitter.names).map_err(TraceError::Misfit)?;
        Ok(vec![RawTrace { run, loops: printed.contains("START OF CYCLE") }])
    }
}

fn is_of_runs(question: &Question) -> bool {
    matches!(question.goal, Goal::Run { .. })
}

struct Survey {
    report: Report,
    /// It stops at a step that fails, and this is the trace of that.
    failure: Option<Finding>,
}

impl Survey {
    fn run(pan: &mut Pan, share_of_time: f64) -> Result<Self, Reason> {
        let time = pan.job.deadline.saturating_duration_since(Instant::now()).mul_f64(share_of_time);
        let report = pan.search(SURVEY, false, Instant::now() + time)?;
        let failure = (report.ending == Ending::Error).then(|| traced(pan, &Goal::NoFailure, SURVEY));
        Ok(Self { report, failure })
    }

    fn has_reached(&self, name: &str) -> bool {
        self.report.reached.contains(name)
    }

    /// Nothing where the goal needs its own search.
    fn answer(&self, pan: &Pan, question: &Question) -> Option<Answer> {
        let name = match question.goal {
            Goal::Run { .. } => return None,
            Goal::Passes(point) => &pan.emitter.names.points[*point],
            _ => question.name(pan.emitter),
        };
        let finding = match &self.report.ending {
            _ if self.has_reached(name) => (!question.needs_run).then_some(Finding::Found(None))?,
            Ending::Complete => Finding::Absent,
            Ending::CutShort(reason) => Finding::Unknown(reason.clone()),
            Ending::Error if *question.goal == Goal::NoFailure => self.failure.clone()?,
            Ending::Error => (!question.needs_run).then_some(Finding::Unknown(Reason::EndedEarly))?,
        };
        Some(pan.job.answer(finding, self.report.states))
    }
}

fn search_alone(pan: &mut Pan, question: &Question) -> Result<Answer, Reason> {
    let claim = question.name(pan.emitter);
    let report = pan.search(claim, is_of_runs(question), pan.job.deadline)?;
    let finding = match report.ending {
        Ending::Complete => Finding::Absent,
        Ending::Error => traced(pan, question.goal, claim),
        Ending::CutShort(reason) => Finding::Unknown(reason),
    };
    Ok(pan.job.answer(finding, report.states))
}

/// Replays the trail of the last search.
fn traced(pan: &Pan, goal: &Goal, claim: &str) -> Finding {
    match pan.replay(claim) {
        Ok(text) => replay::confirm(pan.job, goal, output::run(&text, &pan.emitter.names)),
        Err(reason) => Finding::Unknown(reason),
    }
}
