//! The built-in checker: one breadth-first search for all goals, so each trace is as short as can be.

use std::ops::ControlFlow;
use std::time::Instant;

use super::verdict::ENDED_EARLY;
use super::{Finding, Job, Question, Run, interrupted};
use crate::engine::{Effect, GuardIndex, Store};
use crate::ir::{Expr, Goal};

const DEFAULT_MAX_STATES: u32 = 5_000_000;
/// The clock is read once for this many moves.
const MOVES_PER_LOOK: u32 = 256;

pub fn search(job: &Job, questions: &[Question]) -> Vec<(Finding, Option<u64>)> {
    let (interpreter, network) = (job.interpreter, job.interpreter.network);
    let mut store = Store::new(interpreter);
    let most = job.options.max_states.unwrap_or(DEFAULT_MAX_STATES.min(store.room()));
    let targets: Vec<(usize, Expr)> =
        questions.iter().enumerate().filter_map(|(at, question)| Some((at, question.goal.target()?))).collect();
    let guard_index = GuardIndex::new(targets.iter().map(|(_, target)| target), |var| interpreter.offset(var));
    let mut open = targets.len();
    let mut found = vec![None; questions.len()];
    let mut passed = network.points.map(|_| false);
    let mut observer = |event: Effect| {
        if let Effect::Note(note) = event
            && let Some(point) = network.point_at(note)
        {
            passed[point] = true;
        }
    };
    let (mut state, mut expanded, mut moves) = (interpreter.initial(), 0, 0_u32);
    let cut_short = loop {
        if expanded == store.len() {
            break None;
        }
        store.load(expanded, &mut state);
        let flow = interpreter.successors(&state, &mut observer, |_, next| {
            moves = moves.wrapping_add(1);
            if moves % MOVES_PER_LOOK == 0 && (Instant::now() > job.deadline || interrupted()) {
                return ControlFlow::Break(job.out_of_time("builtin"));
            }
            let Some(number) = store.insert(next, expanded) else { return ControlFlow::Continue(()) };
            for (at, target) in guard_index.candidates(next).into_iter().map(|position| &targets[position]) {
                if found[*at].is_none() && interpreter.holds(target, next) {
                    found[*at] = Some(number);
                    open -= 1;
                }
            }
            if store.len() > most {
                return ControlFlow::Break(format!(
                    "builtin stopped at its cap of {most} states; raise --max-states, or use Spin"
                ));
            }
            // The failure is among what was found, so the points that are left could decide nothing.
            if open == 0 {
                return ControlFlow::Break(ENDED_EARLY.into());
            }
            ControlFlow::Continue(())
        });
        if let ControlFlow::Break(reason) = flow {
            break Some(reason);
        }
        expanded += 1;
    };
    let finding = |(question, number): (&Question, Option<u32>)| match (question.goal, number) {
        (_, Some(number)) => {
            Finding::Found(question.needs_run.then(|| Run { moves: store.moves_to(number), loop_start: None }))
        }
        (Goal::Passes(point), _) if passed[*point] => Finding::Found(None),
        _ => cut_short.clone().map_or(Finding::Absent, Finding::Unknown),
    };
    questions.iter().zip(found).map(|pair| (finding(pair), Some(store.len().into()))).collect()
}
