//! What a checker is asked, and what it answers.
//!
//! A [`Job`] is one checker's turn at one network. It gets a [`Question`] for each goal, and gives an [`Answer`] to each.
//! An answer never says "holds": whether finding something is good or bad is not the checker's business.

use std::time::{Duration, Instant};

use super::{CheckOptions, Checker, Reason, interrupted};
use crate::emit::Emitter;
use crate::engine::{Interpreter, Run};
use crate::ir::{Goal, Network};

/// One goal of one property.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub goal: &'a Goal,
    /// The position of its property, and its own among that one's goals.
    position: (usize, usize),
    /// Whether a report will show the run that is found.
    pub needs_run: bool,
}

impl<'a> Question<'a> {
    /// One for each goal of each property.
    pub fn all_of(network: &'a Network) -> Vec<Self> {
        let mut questions = Vec::new();
        for (property_at, property) in network.properties.iter().enumerate() {
            for (goal_at, goal) in property.goals.iter().enumerate() {
                questions.push(Self {
                    goal,
                    position: (property_at, goal_at),
                    needs_run: property.coverage.is_empty(),
                });
            }
        }
        questions
    }

    /// The same, where it only matters whether there is a run.
    pub fn without_run(self) -> Self {
        Self { needs_run: false, ..self }
    }

    /// Its identifier in generated text.
    pub fn name<'e>(&self, emitter: &'e Emitter) -> &'e str {
        &emitter.names.goals[self.position.0][self.position.1]
    }
}

/// How the search of a goal ended.
#[derive(Debug, Clone)]
pub enum Finding {
    /// With the run that shows it, where the goal has one.
    Found(Option<Run>),
    /// Only after a search that was complete.
    Absent,
    Unknown(Reason),
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub finding: Finding,
    pub checker: Checker,
    /// How many the checker stored, one by one or in a decision diagram.
    pub states: Option<u64>,
    /// Runs to deadlocks that differ from the one that was found.
    pub other_runs: Vec<Run>,
}

/// Counts stop at the greatest whole number that every reader of JSON takes exactly.
pub const MAX_STATE_COUNT: u64 = (1 << 53) - 1;

/// One checker's turn at one model. Its time runs from when it is made.
pub struct Job<'a> {
    pub checker: Checker,
    pub interpreter: &'a Interpreter<'a>,
    pub options: &'a CheckOptions,
    pub deadline: Instant,
    timeout: Duration,
}

impl<'a> Job<'a> {
    pub fn new(checker: Checker, interpreter: &'a Interpreter, options: &'a CheckOptions, timeout: Duration) -> Self {
        let deadline = Instant::now().checked_add(timeout).unwrap_or_else(Instant::now);
        Self { checker, interpreter, options, deadline, timeout }
    }

    /// The same turn, with what is left of its time, at another network.
    pub fn at<'b>(&self, interpreter: &'b Interpreter) -> Job<'b>
    where
        'a: 'b,
    {
        Job { interpreter, ..*self }
    }

    pub fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline || interrupted()
    }

    pub fn out_of_time(&self) -> Reason {
        if interrupted() { Reason::Interrupted } else { Reason::OutOfTime(self.checker, self.timeout) }
    }

    pub fn answer(&self, finding: Finding, states: Option<u64>) -> Answer {
        Answer { finding, checker: self.checker, states, other_runs: Vec::new() }
    }

    pub fn no_answer(&self, reason: Reason) -> Answer {
        self.answer(Finding::Unknown(reason), None)
    }
}
