//! Answers questions about states from the decision diagram of all that are reachable.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::Context;
use super::targets::{MAX_DEADLOCKS, note_stuck_places};
use crate::checker::job::{Answer, Finding, MAX_STATE_COUNT, Question};
use crate::engine::{Attempt, Budget, GaveUp, Move, Reachable, Set, State, TransitionSystem};
use crate::ir::{Expr, Goal};

/// A cap on states is a wish for a small search, so it bounds the work here too.
const WORK_PER_STATE: u64 = 32;

/// Nothing for a question that it leaves open.
pub fn search(context: &Context, max_work: u64, questions: &[Question]) -> Vec<Option<Answer>> {
    let job = context.job;
    let work = job.options.max_states.map_or(max_work, |cap| max_work.min(u64::from(cap) * WORK_PER_STATE));
    let budget = Budget { left: work, is_out_of_time: &|| job.is_out_of_time() };
    let answers = Reachable::find(context.compiled, budget, |reachable| {
        reachable.allow(work);
        let states = reachable.state_count().min(MAX_STATE_COUNT);
        let answer = |question: &Question| match (question.goal, ways_to(reachable, context, question)) {
            (Goal::Run { .. } | Goal::Tree(_), _) | (_, Err(GaveUp)) => None,
            (goal, Ok(None)) => Some(job.answer(context.finding_without_state(goal, None), Some(states))),
            (_, Ok(Some(ways))) if ways.is_empty() => Some(job.answer(Finding::Found(None), Some(states))),
            (goal, Ok(Some(ways))) => {
                let runs = ways.iter().map(|way| moves_along(context, way)).collect::<Option<_>>()?;
                Some(context.confirmed(goal, runs, states))
            }
        };
        questions.iter().map(answer).collect()
    });
    answers.unwrap_or_default()
}

/// Nothing if no state is as the question asks. Else the ways to such states, as far as they are needed.
fn ways_to(reachable: &mut Reachable, context: &Context, question: &Question) -> Attempt<Option<Vec<Vec<State>>>> {
    let Some(target) = question.goal.target() else { return Ok(None) };
    let found = match question.goal {
        Goal::NoFailure => reachable.states_before_failure()?,
        _ if !question.needs_run => return Ok(reachable.has_state_with(&target)?.then(Vec::new)),
        _ => reachable.states_with(reachable.all, &target)?,
    };
    if found == Set::EMPTY {
        return Ok(None);
    }
    let mut ways = vec![reachable.way_into(found)?];
    match question.goal {
        Goal::NoFailure => {
            ways[0].push(context.compiled.failed.clone());
        }
        Goal::NoDeadlock(_) => add_distinct_deadlocks(reachable, context, found, &mut ways)?,
        _ => {}
    }
    Ok(Some(ways))
}

fn add_distinct_deadlocks(
    reachable: &mut Reachable,
    context: &Context,
    deadlocks: Set,
    ways: &mut Vec<Vec<State>>,
) -> Attempt<()> {
    let (interpreter, mut known) = (context.job.interpreter, FxHashSet::default());
    let network = interpreter.network;
    for waiting in network.waiting_states.iter().filter(|waiting| waiting.state.is_some()) {
        if let Some(end) = ways.last().and_then(|way| way.last()) {
            note_stuck_places(interpreter, end, &mut known);
        }
        if !known.contains(&waiting.origin) && ways.len() < MAX_DEADLOCKS {
            let is_stuck = Expr::all([waiting.active.clone(), !network.processes[waiting.process].valid_end.clone()]);
            let stuck = reachable.states_with(deadlocks, &is_stuck)?;
            if stuck != Set::EMPTY {
                ways.push(reachable.way_into(stuck)?);
            }
        }
    }
    Ok(())
}

fn moves_along(context: &Context, states: &[State]) -> Option<Vec<Move>> {
    let mut system = context.compiled.system();
    let move_between = |pair: &[State]| {
        let flow = system.transitions(&pair[0], |transition| match transition.target == pair[1] {
            true => ControlFlow::Break(transition.taken.clone()),
            false => ControlFlow::Continue(()),
        });
        flow.break_value()
    };
    states.windows(2).map(move_between).collect()
}
