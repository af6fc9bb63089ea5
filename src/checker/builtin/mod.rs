//! The built-in checker, which puts goals to the `engine`.
//!
//! One breadth-first search of the network answers all goals about states, so each of their traces is a shortest one.
//! Where a CTL formula is asked, that search also keeps its edges. Each formula of runs has a search of its own.

mod runs;
mod states;

use super::Reason;
use super::job::{Answer, Job, Question};
use crate::engine::{Cutoff, Search};
use crate::ir::Goal;

const DEFAULT_MAX_STATES: u32 = 5_000_000;

/// One answer for each question.
pub fn search(job: &Job, questions: &[Question]) -> Vec<Answer> {
    let is_out_of_time = || job.is_out_of_time();
    let limits = limits(job, DEFAULT_MAX_STATES).until(&is_out_of_time);
    let answer = |(question, of_states): (&Question, _)| match question.goal {
        Goal::Run { unless, .. } => runs::search(job, limits, unless),
        _ => of_states,
    };
    questions.iter().zip(states::search(job, limits, questions)).map(answer).collect()
}

/// A search with the user's cap on states, or else with the default as far as the memory allows.
pub fn limits<'a>(job: &Job, default_max_states: u32) -> Search<'a> {
    match job.options.max_states {
        Some(max_states) => Search::default().max_states(max_states),
        None => Search::default().max_states(default_max_states).within_memory(),
    }
}

pub fn reason_for(job: &Job, cutoff: Cutoff) -> Reason {
    match cutoff {
        Cutoff::States(cap) => Reason::TooManyStates(cap),
        Cutoff::Time => job.out_of_time(),
        Cutoff::Edges => Reason::TooManyEdges,
    }
}
