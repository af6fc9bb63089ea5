//! Spin. One search, the survey, tells which of the states that are asked for exist. Only those, and the properties
//! of runs, need a search of their own.

mod output;
mod pan;

pub use output::run as printed_run;

use std::time::Instant;

use self::output::{Ending, Report};
use self::pan::Pan;
use super::{Finding, Job, Question, replay};
use crate::ir::Goal;

const SURVEY: &str = "survey";

pub fn search(job: &Job, questions: &[Question]) -> Result<Vec<(Finding, Option<u64>)>, String> {
    let is_of_runs = |question: &Question| matches!(question.goal, Goal::Run { .. });
    let mut pan = Pan::build(job, questions.iter().any(is_of_runs))?;
    let mut answers = Vec::new();
    let mut survey = None;
    if !questions.iter().all(is_of_runs) {
        // Time is kept back for the traces of what it finds.
        let share = if questions.len() == 1 { 1.0 } else { 0.8 };
        let report = pan.search(
            SURVEY,
            false,
            Instant::now() + job.deadline.saturating_duration_since(Instant::now()).mul_f64(share),
        )?;
        let failure = matches!(report.ending, Ending::Error).then(|| traced(job, &pan, &Goal::NoFailure, SURVEY));
        survey = Some((report, failure));
    }
    // The quick searches come first, so that a long one does not use up their time.
    let mut order: Vec<usize> = (0..questions.len()).collect();
    order.sort_by_key(|at| {
        (
            is_of_runs(&questions[*at]),
            survey.as_ref().is_none_or(|(report, _)| !report.reached.contains(questions[*at].name)),
        )
    });
    for at in order {
        let question = &questions[at];
        let surveyed = survey.as_ref().filter(|_| !is_of_runs(question));
        let answer = match surveyed
            .and_then(|(report, failure)| Some((from_survey(job, question, report, failure)?, report.states)))
        {
            Some(answer) => answer,
            None => {
                let report = pan.search(question.name, is_of_runs(question), job.deadline)?;
                let finding = match report.ending {
                    Ending::Complete => Finding::Absent,
                    Ending::Error => traced(job, &pan, question.goal, question.name),
                    Ending::CutShort(reason) => Finding::Unknown(reason),
                };
                (finding, report.states)
            }
        };
        answers.push((at, answer));
    }
    answers.sort_by_key(|(at, _)| *at);
    Ok(answers.into_iter().map(|(_, answer)| answer).collect())
}

/// Nothing where the goal needs its own search.
fn from_survey(job: &Job, question: &Question, survey: &Report, failure: &Option<Finding>) -> Option<Finding> {
    let name = if let Goal::Passes(point) = question.goal { &job.emitter.names.points[*point] } else { question.name };
    match &survey.ending {
        _ if survey.reached.contains(name) => (!question.needs_run).then_some(Finding::Found(None)),
        Ending::Complete => Some(Finding::Absent),
        Ending::CutShort(reason) => Some(Finding::Unknown(reason.clone())),
        Ending::Error if *question.goal == Goal::NoFailure => failure.clone(),
        Ending::Error => (!question.needs_run).then(|| Finding::Unknown(super::verdict::ENDED_EARLY.into())),
    }
}

/// Replays the trail of the last search.
fn traced(job: &Job, pan: &Pan, goal: &Goal, claim: &str) -> Finding {
    match pan.replay(claim) {
        Ok(text) => replay::confirm(job.interpreter, goal, "Spin", output::run(&text, &job.emitter.names)),
        Err(reason) => Finding::Unknown(reason),
    }
}
