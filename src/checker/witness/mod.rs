//! Runs that show a property at work.
//!
//! Any checker can say whether there is one, and give one. Only the built-in search lists them, by length, as far as it
//! gets.

mod listing;

use std::time::Duration;

use itertools::Itertools;

use super::job::{Finding, Job, Question};
use super::{CheckOptions, Checker, Reason, ask, backend};
use crate::engine::{Interpreter, Run};
use crate::ir::{Goal, Temporal, Valid};
use crate::ltl::Formula;

#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Mode {
    /// The first --count distinct ones
    First,
    /// One with the fewest steps
    Shortest,
    /// All with at most --depth steps
    Bounded,
}

#[derive(Debug, Clone, Copy)]
pub struct WitnessQuery {
    pub mode: Mode,
    pub count: usize,
    /// The most steps after the start.
    pub depth: Option<usize>,
}

pub struct Witnesses {
    pub runs: Vec<Run>,
    /// The one that found the first, or was asked last.
    pub checker: Checker,
    /// Why the answer may not be all that was asked for.
    pub doubt: Option<Reason>,
}

impl Witnesses {
    fn none(checker: Checker, doubt: Option<Reason>) -> Self {
        Self { runs: Vec::new(), checker, doubt }
    }

    /// Whether another checker might find what this one did not.
    fn is_open(&self) -> bool {
        self.runs.is_empty() && !matches!(self.doubt, None | Some(Reason::EndedEarly))
    }
}

/// The formula that a run must meet, if the goal asks for a run.
pub fn described_by(goal: &Goal) -> Option<Temporal> {
    match goal {
        Goal::State { condition, wanted: true } => Some(Temporal::Atom(condition.clone()).eventually()),
        Goal::Run { unless, wanted: true } => Some(!unless.clone()),
        _ => None,
    }
}

/// Witnesses of one of the network's goals. Each checker that is asked has the whole of `timeout`.
pub fn witnesses(
    network: &Valid,
    goal: &Goal,
    options: &CheckOptions,
    timeout: Duration,
    query: WitnessQuery,
) -> Witnesses {
    let interpreter = Interpreter::new(network);
    let job = |checker| Job::new(checker, &interpreter, options, timeout);
    let formula = described_by(goal).as_ref().and_then(Formula::new);
    let own_listing = || match &formula {
        Some(formula) => listing::list(&job(Checker::Builtin), formula, query),
        None => Witnesses::none(Checker::Builtin, Some(Reason::Unsupported(Checker::Builtin))),
    };
    let (mut best, others) = match options.checkers.first().copied().unwrap_or(Checker::Auto) {
        Checker::Auto => (Some(own_listing()), backend::installed(options).collect()),
        Checker::Builtin => (None, Vec::new()),
        named => (None, vec![named]),
    };
    for checker in others {
        if best.as_ref().is_some_and(|best| !best.is_open()) {
            break;
        }
        best = Some(match one_witness(&job(checker), goal) {
            Err(doubt) => Witnesses::none(checker, doubt),
            Ok(run) => {
                let run = run
                    .map(|run| formula.as_ref().and_then(|formula| trimmed(&interpreter, formula, &run)).unwrap_or(run))
                    .filter(|run| query.depth.is_none_or(|depth| run.moves.len() - 1 <= depth));
                let is_enough = query.mode == Mode::First && query.count == 1 && run.is_some();
                let mut all = if is_enough { Witnesses::none(checker, None) } else { best.unwrap_or_else(own_listing) };
                if all.runs.is_empty() {
                    all.runs.extend(run);
                }
                Witnesses { checker, ..all }
            }
        });
    }
    best.unwrap_or_else(own_listing)
}

/// The checker's witness, which it may not give. If it finds none: why there may still be one.
fn one_witness(job: &Job, goal: &Goal) -> Result<Option<Run>, Option<Reason>> {
    let all = Question::all_of(job.interpreter.network);
    let question = |goal: &Goal| all.iter().copied().find(|question| question.goal == goal);
    let questions = [question(&Goal::NoFailure).map(Question::without_run), question(goal)];
    let answers = ask(job, &questions.into_iter().flatten().collect_vec());
    match answers.into_iter().map(|answer| answer.finding).collect_tuple() {
        Some((_, Finding::Found(run))) => Ok(run),
        Some((_, Finding::Unknown(reason)) | (Finding::Unknown(reason), _)) => Err(Some(reason)),
        Some((Finding::Found(_), Finding::Absent)) => Err(Some(Reason::EndedEarly)),
        Some((Finding::Absent, Finding::Absent)) => Err(None),
        None => Err(Some(Reason::BoundsUndecided)),
    }
}

/// The run up to where nothing is left to show, if that comes within two rounds of its loop.
fn trimmed(interpreter: &Interpreter, formula: &Formula, run: &Run) -> Option<Run> {
    let second_round = &run.moves[run.loop_start.unwrap_or(run.moves.len())..];
    let (mut state, mut alternatives, mut moves) = (interpreter.initial(), vec![formula.at_start()], Vec::new());
    for taken in run.moves.iter().chain(second_round) {
        state = interpreter.apply(taken, &state, &mut |_| {})?;
        moves.push(taken.clone());
        let truths = formula.atoms().iter().map(|atom| interpreter.holds(atom, &state)).collect_vec();
        let advanced = alternatives.iter().filter_map(|obligations| formula.advance(obligations, &truths));
        alternatives = advanced.flatten().unique().collect();
        if alternatives.iter().any(|obligations| obligations.is_empty()) {
            return Some(Run { moves, loop_start: None });
        }
    }
    None
}
