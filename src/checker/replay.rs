//! Replays a checker's trace on the network. That proves it real; one that does not replay is a bug of ours.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::Finding;
use crate::engine::{Interpreter, Move, Run, State, Store};
use crate::ir::{Goal, Temporal};

/// How many moves off a trace are tried in search of a shorter one.
const DETOURS: u32 = 60_000;

/// What a checker's trace shows of a goal. Its loop is found here, from the states.
pub fn confirm(interpreter: &Interpreter, goal: &Goal, checker: &str, run: Result<Run, String>) -> Finding {
    match run.and_then(|run| confirmed(interpreter, goal, run)) {
        Ok(run) => Finding::Found(Some(run)),
        Err(why) => Finding::Unknown(format!(
            "internal error, please report it: the trace from {checker} does not replay, as {why}"
        )),
    }
}

fn confirmed(interpreter: &Interpreter, goal: &Goal, run: Run) -> Result<Run, String> {
    let states = states(interpreter, &run.moves)?;
    if let Goal::Run { unless, .. } = goal {
        // A trace can pass its last state several times, and only some of the loops that this gives may be the one meant.
        let loops = (0..run.moves.len()).rev().filter(|start| states.last() == Some(&states[*start]));
        let (start, run) = loops
            .map(|start| (start, Run { moves: run.moves.clone(), loop_start: Some(start) }))
            .find(|(_, run)| refutes(interpreter, unless, run, &states))
            .ok_or("it is no endless run that refutes the formula")?;
        // A shorter way to the loop may not pass what the formula speaks of, so it is tried, not trusted.
        let shorter = shortest(interpreter, &states[..=start], |state| state == states[start]).map(|way| {
            let loop_start = Some(way.len());
            Run { moves: [&way[..], &run.moves[start..]].concat(), loop_start }
        });
        let is_real = |shorter: &Run| {
            self::states(interpreter, &shorter.moves).is_ok_and(|states| refutes(interpreter, unless, shorter, &states))
        };
        return Ok(shorter.filter(is_real).unwrap_or(run));
    }
    let target = goal.target().ok_or("the property has no trace")?;
    let end = states
        .iter()
        .position(|state| interpreter.holds(&target, state))
        .ok_or("it does not reach the state that was searched for")?;
    let shorter = shortest(interpreter, &states[..=end], |state| interpreter.holds(&target, state));
    Ok(Run {
        moves: shorter.filter(|moves| moves.len() <= end).unwrap_or_else(|| run.moves[..end].to_vec()),
        loop_start: None,
    })
}

/// The initial state, and the one after each move.
pub fn states(interpreter: &Interpreter, moves: &[Move]) -> Result<Vec<State>, String> {
    let mut states = vec![interpreter.initial()];
    for (number, taken) in moves.iter().enumerate() {
        let after = interpreter.apply(taken, &states[number], &mut |_| {});
        states.push(after.ok_or_else(|| {
            format!("step {number}, `{}`, is not possible", interpreter.network.steps[taken.step].name)
        })?);
    }
    Ok(states)
}

/// A depth-first search wanders. This searches breadth first: everywhere at first, then only along the trace.
fn shortest(interpreter: &Interpreter, trace: &[State], is_end: impl Fn(&[i32]) -> bool) -> Option<Vec<Move>> {
    let on_trace: FxHashSet<&[i32]> = trace.iter().map(Vec::as_slice).collect();
    let (mut store, mut state, mut tried) = (Store::new(interpreter), interpreter.initial(), 0_u32);
    let mut expanded = 0;
    while expanded < store.len() {
        store.load(expanded, &mut state);
        let mut siblings = 0;
        let flow = interpreter.successors(&state, &mut |_| {}, |_, next| {
            (tried, siblings) = (tried.saturating_add(1), siblings + 1);
            let number = (tried < DETOURS || on_trace.contains(next)).then(|| store.insert(next, expanded)).flatten();
            match number.filter(|_| is_end(next)) {
                None if siblings < DETOURS => ControlFlow::Continue(()),
                end => ControlFlow::Break(end),
            }
        });
        if let ControlFlow::Break(end) = flow {
            return end.map(|number| store.moves_to(number));
        }
        expanded += 1;
    }
    None
}

/// Whether the run is a closed, fair loop on which the formula is false.
fn refutes(interpreter: &Interpreter, formula: &Temporal, run: &Run, states: &[State]) -> bool {
    let Some(start) = run.loop_start.filter(|start| (1..run.moves.len()).contains(start)) else { return false };
    let (lasso, repeated) = (&states[1..run.moves.len()], &states[start..]);
    let is_fair = interpreter
        .network
        .fairness
        .as_ref()
        .is_none_or(|fair| repeated.iter().any(|state| interpreter.holds(fair, state)));
    // What was true in the past is the same in each round only after as many rounds as past operators nest.
    let (round, rounds) = (&lasso[start - 1..], past_depth(formula));
    let unrolled: Vec<State> = lasso.iter().chain(round.iter().cycle().take(round.len() * rounds)).cloned().collect();
    let back = unrolled.len() - round.len();
    repeated.first() == repeated.last() && is_fair && !truths(interpreter, formula, &unrolled, back)[0]
}

fn past_depth(formula: &Temporal) -> usize {
    usize::from(matches!(formula, Temporal::Since(_))) + formula.children().iter().map(past_depth).max().unwrap_or(0)
}

/// The formula's truth from each position of a lasso, whose last state leads back to the one at `back`.
fn truths(interpreter: &Interpreter, formula: &Temporal, lasso: &[State], back: usize) -> Vec<bool> {
    let of = |part| truths(interpreter, part, lasso, back);
    let negated = |truths: Vec<bool>| truths.into_iter().map(|truth| !truth).collect();
    let until = |meanwhile: Vec<bool>, mut reached: Vec<bool>| {
        // The second round carries what the first found round the loop.
        for at in (0..lasso.len()).rev().chain((0..lasso.len()).rev()) {
            reached[at] |= meanwhile[at] && reached[if at + 1 == lasso.len() { back } else { at + 1 }];
        }
        reached
    };
    match formula {
        Temporal::Atom(condition) => lasso.iter().map(|state| interpreter.holds(condition, state)).collect(),
        Temporal::Not(inner) => negated(of(inner)),
        Temporal::And(sides) => of(&sides[0]).into_iter().zip(of(&sides[1])).map(|(a, b)| a && b).collect(),
        Temporal::Or(sides) => of(&sides[0]).into_iter().zip(of(&sides[1])).map(|(a, b)| a || b).collect(),
        Temporal::Until(sides) => until(of(&sides[0]), of(&sides[1])),
        Temporal::Eventually(inner) => until(vec![true; lasso.len()], of(inner)),
        Temporal::Always(inner) => negated(until(vec![true; lasso.len()], negated(of(inner)))),
        Temporal::Next(inner) => {
            let truths = of(inner);
            truths[1..].iter().chain([&truths[back]]).copied().collect()
        }
        Temporal::Since(sides) => {
            let (meanwhile, mut since) = (of(&sides[0]), of(&sides[1]));
            (1..lasso.len()).for_each(|at| since[at] |= meanwhile[at] && since[at - 1]);
            since
        }
        Temporal::All(inner) | Temporal::Exists(inner) => of(inner),
    }
}
