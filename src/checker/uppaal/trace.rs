//! Turns a UPPAAL trace into a run of the network.
//!
//! The trace names no edges, and its clocks are not our timers. So the run is found by a search of the network in step
//! with the trace, in which a move must lead to a state that agrees with the trace's present state or with its next.

use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::formats;
use crate::emit::{Emitter, uppaal_variables};
use crate::engine::{Interpreter, Move, Run, Search, State, Transition, TransitionSystem};
use crate::ir::{Expr, Footprint, Goal, Network, Phase, Role};

const MAX_STATES: u32 = 2_000_000;
/// In the search for a loop.
const MAX_LOOP_STATES: usize = 100_000;

/// The cells that one state of the trace shows, each with its value.
type View = Vec<(usize, i32)>;

/// With a goal, the run goes on through steps that change only timers until it meets that.
pub fn run(text: &str, emitter: &Emitter, interpreter: &Interpreter, goal: Option<&Goal>) -> Result<Run, String> {
    let mut views = views(text, emitter, interpreter)?;
    run_through(&views, interpreter, goal).or_else(|misfit| {
        // Of two timers that are due at once, UPPAAL may leave a monitor's until after the step that reads it.
        let left_out = monitor_results(interpreter);
        views.iter_mut().for_each(|view| view.retain(|(cell, _)| !left_out.contains(cell)));
        views.dedup();
        run_through(&views, interpreter, goal).map_err(|_| misfit)
    })
}

/// The cells that belong to no object, and that no step reads.
fn monitor_results(interpreter: &Interpreter) -> FxHashSet<usize> {
    let (network, mut used) = (interpreter.network, Footprint::default());
    for step in network.steps.values() {
        used.add_expr(network, &network.enabling(step));
        used.add_block(network, &step.body);
    }
    let unread = network.vars.iter().filter(|(id, var)| var.owner.is_none() && !used.reads.contains(id));
    unread.map(|(id, _)| interpreter.offset(id)).collect()
}

fn run_through(views: &[View], interpreter: &Interpreter, goal: Option<&Goal>) -> Result<Run, String> {
    if !views.first().is_some_and(|first| interpreter.agrees_with(&interpreter.initial(), first)) {
        return Err("it does not begin in the model's initial state".into());
    }
    let target = goal.and_then(Goal::target);
    let (mut system, mut furthest) = (AlongTrace { interpreter, views }, 0);
    let (explored, end) = Search::default().max_states(MAX_STATES).find(&mut system, |state| {
        let (state, position) = AlongTrace::split(state);
        furthest = furthest.max(position);
        position + 1 == views.len() && target.as_ref().is_none_or(|target| interpreter.holds(target, state))
    });
    let end = end.ok_or_else(|| format!("no step of the model leads on from its state {}", furthest + 1))?;
    let mut moves = explored.moves_to(&mut system, end);
    if let Some(Goal::Run { unless, .. }) = goal
        && let Some((_, response)) = unless.as_guarded_response()
    {
        let running = Network::in_phase(Phase::Running);
        let end = explored.state(end);
        moves.extend(way_round(interpreter, AlongTrace::split(&end).0, &running.and(!response)).unwrap_or_default());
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

/// Moves from `start` that keep a condition true and end by closing a loop, found depth first. UPPAAL marks no loop, and
/// has none in a run that only waits.
fn way_round(interpreter: &Interpreter, start: &[i32], kept: &Expr) -> Option<Vec<Move>> {
    let options = |state: &[i32]| {
        let mut options = Vec::new();
        let _ = interpreter.successors(state, &mut |_| {}, |taken, after| {
            options.extend(interpreter.holds(kept, after).then(|| (taken.clone(), after.to_vec())));
            if options.len() < MAX_LOOP_STATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        options
    };
    let (mut seen, mut on_path) = (FxHashSet::default(), FxHashSet::from_iter([start.to_vec()]));
    let (mut path, mut moves) = (vec![(start.to_vec(), options(start))], Vec::new());
    while seen.len() < MAX_LOOP_STATES {
        let (state, untried) = path.last_mut()?;
        if let Some((closing, _)) = untried.iter().find(|(_, after)| on_path.contains(after)) {
            moves.push(closing.clone());
            return Some(moves);
        }
        match untried.pop() {
            Some((taken, after)) if seen.insert(after.clone()) => {
                moves.push(taken);
                on_path.insert(after.clone());
                path.push((after.clone(), options(&after)));
            }
            Some(_) => {}
            None => {
                on_path.remove(state);
                path.pop();
                moves.pop();
            }
        }
    }
    None
}
