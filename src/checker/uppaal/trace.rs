//! Turns a UPPAAL trace into a run of the network.
//!
//! The trace names no edges, and its clocks are not our timers. So the run is found by a search of the network in step
//! with the trace, in which a move must lead to a state that agrees with the trace's present state or with its next.

use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;

use super::formats;
use crate::emit::{Emitter, uppaal_variables};
use crate::engine::{Interpreter, Move, Run, Search, State, Transition, TransitionSystem};
use crate::ir::{Goal, Role, StepKind};

const MAX_STATES: u32 = 2_000_000;

/// The cells that one state of the trace shows, each with its value.
type View = Vec<(usize, i32)>;

/// With a goal, the run goes on through steps that change only timers until it meets that.
pub fn run(text: &str, emitter: &Emitter, interpreter: &Interpreter, goal: Option<&Goal>) -> Result<Run, String> {
    let views = views(text, emitter, interpreter)?;
    if !views.first().is_some_and(|first| interpreter.agrees_with(&interpreter.initial(), first)) {
        return Err("it does not begin in the model's initial state".into());
    }
    let target = goal.and_then(Goal::target);
    let (mut system, mut furthest) = (AlongTrace { interpreter, views: &views }, 0);
    let (explored, end) = Search::default().max_states(MAX_STATES).find(&mut system, |state| {
        let (state, position) = AlongTrace::split(state);
        furthest = furthest.max(position);
        position + 1 == views.len() && target.as_ref().is_none_or(|target| interpreter.holds(target, state))
    });
    let end = end.ok_or_else(|| format!("no step of the model leads on from its state {}", furthest + 1))?;
    let mut moves = explored.moves_to(&mut system, end);
    if matches!(goal, Some(Goal::Run { .. })) {
        moves.extend(idling(interpreter, AlongTrace::split(&explored.state(end)).0));
    }
    Ok(Run { moves, loop_start: None })
}

/// The states of the trace that are between steps, without repeats in a row.
fn views(text: &str, emitter: &Emitter, interpreter: &Interpreter) -> Result<Vec<View>, String> {
    let variables = uppaal_variables(emitter);
    let names = variables.iter().map(|(name, _)| name.clone()).collect_vec();
    let valuations = formats::valuations(text, &names).ok_or("it is not a UPPAAL trace in XML")?;
    let mut views = Vec::new();
    for valuation in valuations.iter().filter(|valuation| valuation.get("busy") != Some(&1)) {
        let mut view = View::new();
        for (name, cell) in &variables {
            if let Some((var, slot)) = *cell
                && !matches!(interpreter.network.vars[var].role, Role::Timer | Role::Scratch)
            {
                let value = valuation.get(name).ok_or_else(|| format!("it has no variable `{name}`"))?;
                view.push((interpreter.offset(var) + slot, *value));
            }
        }
        views.push(view);
    }
    views.dedup();
    Ok(views)
}

/// The network, with the position in the trace as one more cell.
struct AlongTrace<'a> {
    interpreter: &'a Interpreter<'a>,
    views: &'a [View],
}

impl AlongTrace<'_> {
    fn split(state: &[i32]) -> (&[i32], usize) {
        let last = state.len() - 1;
        (&state[..last], state[last] as usize)
    }
}

impl TransitionSystem for AlongTrace<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        [self.interpreter.ranges(), vec![0..=i32::MAX]].concat()
    }

    fn initial_state(&self) -> State {
        [self.interpreter.initial(), vec![0]].concat()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let (state, position) = Self::split(state);
        self.interpreter.successors(state, &mut |_| {}, |taken, after| {
            let fits = |at: &usize| self.views.get(*at).is_some_and(|view| self.interpreter.agrees_with(after, view));
            match [position + 1, position].into_iter().find(fits) {
                Some(next) => visit(Transition::unlabelled(taken, &[after, &[next as i32]].concat())),
                None => ControlFlow::Continue(()),
            }
        })
    }
}

/// The delay that changes nothing, where there is one. UPPAAL ends such a run without a loop.
fn idling(interpreter: &Interpreter, state: &[i32]) -> Option<Move> {
    let flow = interpreter.successors(state, &mut |_| {}, |taken, after| {
        let is_idle = interpreter.network.steps[taken.step].kind == StepKind::Delay && after == state;
        if is_idle { ControlFlow::Break(taken.clone()) } else { ControlFlow::Continue(()) }
    });
    flow.break_value()
}
