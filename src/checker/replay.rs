//! Replays a checker's trace on the network, and shortens it.
//!
//! A trace that replays is real whatever the checker did; one that does not is a bug of ours. Depth-first searches
//! wander, so a shorter way to the same end is looked for, breadth first: everywhere at first, then only along the trace.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashSet;

use super::job::{Finding, Job};
use super::{Reason, lasso};
use crate::engine::{Interpreter, Move, Run, Search, State, Transition, TransitionSystem};
use crate::ir::{Goal, Temporal};

/// How many moves off a trace are tried in search of a shorter one.
const MAX_DETOURS: u32 = 60_000;
const NO_TARGET: &str = "it does not reach the state that was searched for";
const NO_REFUTATION: &str = "it is no endless run that refutes the formula";

/// What a checker's trace shows of a goal. Its loop is found here, from the states.
pub fn confirm(job: &Job, goal: &Goal, run: Result<Run, String>) -> Finding {
    let confirmed = run.and_then(|run| match goal {
        Goal::Run { unless, .. } => confirm_lasso(job.interpreter, unless, run.moves),
        _ => confirm_path(job.interpreter, goal, run.moves),
    });
    match confirmed {
        Ok(run) => Finding::Found(Some(run)),
        Err(fault) => Finding::Unknown(Reason::FalseTrace { checker: job.checker, fault }),
    }
}

fn confirm_path(interpreter: &Interpreter, goal: &Goal, mut moves: Vec<Move>) -> Result<Run, String> {
    let states = states(interpreter, &moves)?;
    let target = goal.target().ok_or("the property has no trace")?;
    let is_target = |state: &[i32]| interpreter.holds(&target, state);
    let end = states.iter().position(|state| is_target(state));
    let end = end.ok_or(NO_TARGET)?;
    moves.truncate(end);
    let shorter = shortcut(interpreter, &states[..=end], is_target).filter(|shorter| shorter.len() <= end);
    Ok(Run { moves: shorter.unwrap_or(moves), loop_start: None })
}

fn confirm_lasso(interpreter: &Interpreter, formula: &Temporal, moves: Vec<Move>) -> Result<Run, String> {
    let states = states(interpreter, &moves)?;
    // A trace can pass its last state several times, and only some of the loops that this gives may be the one meant.
    let start = (0..moves.len()).rfind(|start| lasso::refutes(interpreter, formula, &moves, &states, *start));
    let start = start.ok_or(NO_REFUTATION)?;
    // A shorter way to the loop may not pass what the formula speaks of, so it is tried, not trusted.
    let shorter = shortcut(interpreter, &states[..=start], |state| state == states[start])
        .map(|stem| Run { loop_start: Some(stem.len()), moves: [&stem[..], &moves[start..]].concat() })
        .filter(|shorter| is_counterexample(interpreter, formula, shorter));
    Ok(rolled_up(interpreter, shorter.unwrap_or(Run { moves, loop_start: Some(start) })))
}

/// Replays a way to a state that `builtin` has found by other means than its states, and shortens it with the same end.
pub fn confirm_own_path(job: &Job, goal: &Goal, moves: Vec<Move>) -> Finding {
    let confirmed = states(job.interpreter, &moves).and_then(|states| {
        let is_target = |end: &&State| goal.target().is_some_and(|target| job.interpreter.holds(&target, end));
        let end = states.last().filter(is_target).ok_or(NO_TARGET)?;
        Ok(shortcut(job.interpreter, &states, |state| state == end).unwrap_or(moves))
    });
    match confirmed {
        Ok(moves) => Finding::Found(Some(Run { moves, loop_start: None })),
        Err(fault) => Finding::Unknown(Reason::FalseTrace { checker: job.checker, fault }),
    }
}

/// Holds a lasso of the built-in search to the same test as those of other checkers.
pub fn confirm_own_lasso(job: &Job, formula: &Temporal, run: Run) -> Finding {
    if is_counterexample(job.interpreter, formula, &run) {
        Finding::Found(Some(run))
    } else {
        Finding::Unknown(Reason::FalseTrace { checker: job.checker, fault: NO_REFUTATION.into() })
    }
}

/// The same endless run, with its loop begun as early as it can be. An automaton often needs a round to settle.
pub fn rolled_up(interpreter: &Interpreter, mut run: Run) -> Run {
    let (Some(mut start), Ok(states)) = (run.loop_start, states(interpreter, &run.moves)) else { return run };
    while start > 1
        && run.moves.last() == Some(&run.moves[start - 1])
        && states[run.moves.len() - 1] == states[start - 1]
    {
        run.moves.pop();
        start -= 1;
    }
    Run { loop_start: Some(start), ..run }
}

/// Whether the run is possible, endless and fair, and the formula is false of it.
fn is_counterexample(interpreter: &Interpreter, formula: &Temporal, run: &Run) -> bool {
    let (Some(start), Ok(states)) = (run.loop_start, states(interpreter, &run.moves)) else { return false };
    lasso::refutes(interpreter, formula, &run.moves, &states, start)
}

/// The initial state, and the one after each move.
pub fn states(interpreter: &Interpreter, moves: &[Move]) -> Result<Vec<State>, String> {
    let mut states = vec![interpreter.initial()];
    for (number, taken) in moves.iter().enumerate() {
        let impossible = || format!("step {number}, `{}`, is not possible", interpreter.network.steps[taken.step].name);
        states.push(interpreter.apply(taken, &states[number], &mut |_| {}).ok_or_else(impossible)?);
    }
    Ok(states)
}

fn shortcut(mut interpreter: &Interpreter, trace: &[State], is_end: impl Fn(&[i32]) -> bool) -> Option<Vec<Move>> {
    let on_trace = trace.iter().map(Vec::as_slice).collect();
    let mut near_trace = NearTrace { interpreter, on_trace, tried: 0, has_given_up: false };
    let (explored, end) = Search::default().find(&mut near_trace, is_end);
    Some(explored.moves_to(&mut interpreter, end?))
}

/// The network, which offers all its moves until [`MAX_DETOURS`] have been tried, and then only those onto a trace.
struct NearTrace<'a> {
    interpreter: &'a Interpreter<'a>,
    on_trace: FxHashSet<&'a [i32]>,
    tried: u32,
    /// Whether a state has had so many moves that even following the trace would take long.
    has_given_up: bool,
}

impl TransitionSystem for NearTrace<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let mut siblings = 0;
        let flow = self.interpreter.successors(state, &mut |_| {}, |taken, target| {
            (self.tried, siblings) = (self.tried.saturating_add(1), siblings + 1);
            self.has_given_up |= siblings > MAX_DETOURS;
            if self.has_given_up {
                ControlFlow::Break(ControlFlow::Continue(()))
            } else if self.tried < MAX_DETOURS || self.on_trace.contains(target) {
                visit(Transition::unlabelled(taken, target)).map_break(ControlFlow::Break)
            } else {
                ControlFlow::Continue(())
            }
        });
        flow.break_value().unwrap_or(ControlFlow::Continue(()))
    }
}
