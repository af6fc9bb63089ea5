//! The built-in checker, which puts goals to the `engine`.
//!
//! Each formula of runs has a search of its own. All other goals go through the [`STAGES`] together, until each has its
//! answer. Every means is exact, so the order only decides how soon that is, and whether a trace is a shortest one. The
//! stages are bounded by work and not by time, so a model always gets the same answer.

mod growth;
mod runs;
mod saturated;
mod states;
mod targets;
#[cfg(test)]
mod tests;
mod zones;

pub use self::targets::{MAX_DEADLOCKS, note_stuck_places};
use super::job::{Answer, Finding, Job, Question};
use super::{Reason, replay};
use crate::engine::{Compiled, Cutoff, Explored, Move, Search};
use crate::ir::Goal;
use crate::threads;

const DEFAULT_MAX_STATES: u32 = 5_000_000;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Stage {
    /// A breadth-first search, for so many cells of its transitions' targets.
    Nearby(u64),
    Zones(u64),
    Saturation(u64),
    /// The breadth-first search, up to the cap on states.
    AllStates,
}

/// No means suits every model, so each gets a little work before any gets much. On one core, the first three take about a
/// tenth of a second, the next three a second or two, and the last as long as a gigabyte allows.
const STAGES: [Stage; 9] = [
    Stage::Nearby(10_000_000),
    Stage::Zones(30_000_000),
    Stage::Saturation(8_000_000),
    SEARCH_FOR_SHORTEST,
    Stage::Zones(150_000_000),
    Stage::Saturation(40_000_000),
    Stage::AllStates,
    Stage::Zones(500_000_000),
    Stage::Saturation(200_000_000),
];

/// What a transition costs beside its cells.
const CELLS_BESIDE: u64 = 50;
/// Where another means has found a run before this stage, it comes at once for that goal.
const SEARCH_FOR_SHORTEST: Stage = Stage::Nearby(200_000_000);

/// One answer for each question.
pub fn search(job: &Job, questions: &[Question]) -> Vec<Answer> {
    search_in_stages(job, questions, &STAGES)
}

/// What all stages work with.
struct Context<'a> {
    job: &'a Job<'a>,
    compiled: &'a Compiled<'a>,
    limits: Search<'a>,
}

fn search_in_stages(job: &Job, questions: &[Question], stages: &[Stage]) -> Vec<Answer> {
    let (compiled, is_out_of_time) = (Compiled::new(job.interpreter), || job.is_out_of_time());
    let progress = job.options.progress.unwrap_or(|_| {});
    let limits = limits(job, DEFAULT_MAX_STATES).until(&is_out_of_time).telling(&progress);
    let context = Context { job, compiled: &compiled, limits: limits.threads(threads::count(job.options.threads)) };
    let cap = job.options.max_states.unwrap_or(DEFAULT_MAX_STATES);
    let mut answers = vec![job.no_answer(Reason::TooManyStates(cap, Vec::new())); questions.len()];
    for (position, stage) in stages.iter().enumerate() {
        let is_open =
            |(question, answer): (&Question, &Answer)| stage.can_answer(question.goal) && is_cut_short(answer);
        let is_past_cap = |answer: &Answer| answer.states > Some(cap.into());
        let cannot_finish = *stage == Stage::AllStates && answers.iter().any(is_past_cap);
        if questions.iter().zip(&answers).any(is_open) && !cannot_finish {
            let long_runs = context.improve(*stage, questions, &mut answers);
            if !long_runs.is_empty() && stages[position..].contains(&SEARCH_FOR_SHORTEST) {
                context.find_shortest_runs(&long_runs, questions, &mut answers);
            }
        }
    }
    for (question, answer) in questions.iter().zip(&mut answers) {
        if let Goal::Run { unless, .. } = question.goal {
            *answer = runs::search(&context, unless);
        }
    }
    answers
}

fn is_cut_short(answer: &Answer) -> bool {
    matches!(answer.finding, Finding::Unknown(Reason::TooManyStates(..)))
}

impl Stage {
    fn can_answer(self, goal: &Goal) -> bool {
        match goal {
            Goal::Run { .. } => false,
            Goal::Tree(_) => matches!(self, Self::Nearby(_) | Self::AllStates),
            _ => true,
        }
    }
}

impl Context<'_> {
    /// Nothing for a question that the stage leaves open.
    fn run(&self, stage: Stage, questions: &[Question]) -> Vec<Option<Answer>> {
        match stage {
            Stage::Nearby(cells) => {
                let cells_of_state = self.job.interpreter.initial().len() as u64;
                states::search(self, self.limits.max_transitions(cells / (cells_of_state + CELLS_BESIDE)), questions)
            }
            Stage::AllStates => states::search(self, self.limits, questions),
            Stage::Zones(work) => zones::search(self, work, questions),
            Stage::Saturation(work) => saturated::search(self, work, questions),
        }
    }

    /// Takes over what the stage adds to the answers. Gives the positions of the new runs that may not be shortest ones.
    fn improve(&self, stage: Stage, questions: &[Question], answers: &mut [Answer]) -> Vec<usize> {
        let mut long_runs = Vec::new();
        for (position, later) in self.run(stage, questions).into_iter().enumerate() {
            let (Some(later), answer) = (later, &mut answers[position]) else { continue };
            if is_cut_short(answer) || later.other_runs.len() > answer.other_runs.len() {
                let is_shortest = matches!(stage, Stage::Nearby(_) | Stage::AllStates);
                long_runs
                    .extend((!is_shortest && matches!(later.finding, Finding::Found(Some(_)))).then_some(position));
                *answer = later;
            } else {
                answer.states = later.states;
            }
        }
        long_runs
    }

    fn find_shortest_runs(&self, positions: &[usize], questions: &[Question], answers: &mut [Answer]) {
        let asked: Vec<Question> = positions.iter().map(|position| questions[*position]).collect();
        for (position, nearby) in positions.iter().zip(self.run(SEARCH_FOR_SHORTEST, &asked)) {
            let answer = &mut answers[*position];
            if let Some(Answer { finding: finding @ Finding::Found(_), other_runs, .. }) = nearby
                && other_runs.len() >= answer.other_runs.len()
            {
                (answer.finding, answer.other_runs) = (finding, other_runs);
            }
        }
    }

    /// An answer from runs that were not found on the network's own states, so that the interpreter must replay them.
    fn confirmed(&self, goal: &Goal, runs: Vec<Vec<Move>>, states: u64) -> Answer {
        let mut findings = runs.into_iter().map(|moves| replay::confirm_own_path(self.job, goal, moves));
        let first = findings.next().unwrap_or(Finding::Found(None));
        let other_runs = findings.filter_map(|finding| if let Finding::Found(run) = finding { run } else { None });
        Answer { other_runs: other_runs.collect(), ..self.job.answer(first, Some(states)) }
    }
}

/// A search with the user's cap on states, or else with the default as far as the memory allows.
pub fn limits<'a>(job: &Job, default_max_states: u32) -> Search<'a> {
    match job.options.max_states {
        Some(max_states) => Search::default().max_states(max_states),
        None => Search::default().max_states(default_max_states).within_memory(),
    }
}

pub fn reason_for(job: &Job, explored: &Explored, cutoff: Cutoff) -> Reason {
    match cutoff {
        Cutoff::States(cap) => Reason::TooManyStates(cap, growth::widest(job.interpreter, explored)),
        Cutoff::Time => job.out_of_time(),
        Cutoff::Edges => Reason::TooManyEdges,
    }
}
