//! All that can follow one stimulus in one state, until the system is quiet and no timer is due.
//!
//! A burst is a small graph of states. Its ends are the outcomes. A state from which no end can be reached is in an
//! endless burst, which is found on the graph and so never runs for ever.

use std::ops::ControlFlow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Model;
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::engine::{Interpreter, Move, Run, State};
use crate::ir::{Expr, Network, Step, StepKind};
use crate::observe::Steering;
use crate::report::playback::Playback;

/// Of one burst.
pub const MAX_STEPS: usize = 200_000;

#[derive(Debug, Clone, PartialEq)]
pub enum Stimulus {
    Start,
    /// By its position among the inputs. Without arguments, they may have any values.
    Input(usize, Vec<i32>),
    /// So many units of time.
    Wait(u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fault {
    OutOfBounds,
    Endless,
    /// The invariant with this position is false.
    Breaks(usize),
    /// A limit was reached, so there is no answer.
    TooLarge,
}

pub struct Simulator<'a> {
    pub model: &'a Model,
    pub interpreter: Interpreter<'a>,
    pub steering: &'a Steering,
    pub delay: Move,
    timers: Vec<usize>,
}

pub struct Edge {
    /// Nothing for the state that the stimulus came in.
    source: Option<usize>,
    pub taken: Move,
    target: usize,
}

#[derive(Default)]
pub struct Burst {
    pub states: IndexSet<State, FxBuildHasher>,
    pub edges: Vec<Edge>,
    /// For each state, the edge by which it was first met.
    first_edges: Vec<Option<usize>>,
    pub ends: Vec<usize>,
    /// Whether the input would be dropped or deferred.
    pub is_ignored: bool,
    /// With the moves that lead to it.
    pub fault: Option<(Fault, Run)>,
    /// Steps that can repeat for ever, though they need not.
    pub open_loop: Option<Run>,
}

impl<'a> Simulator<'a> {
    /// The model must have been compiled to be steered.
    pub fn new(model: &'a Model) -> Result<Self> {
        let (interpreter, network) = (Interpreter::new(&model.network), &model.network);
        let delay = network.steps.ids().find(|step| network.steps[*step].kind == StepKind::Delay);
        let parts = model.summary.driven.steering.as_ref().zip(delay);
        let (steering, step) = parts.ok_or_else(|| model.reading.error("this model cannot be simulated"))?;
        let timers = network.timers().map(|timer| interpreter.offset(timer)).collect();
        Ok(Self { model, interpreter, steering, delay: Move { step, decisions: Vec::new() }, timers })
    }

    pub fn network(&self) -> &'a Network {
        &self.model.network
    }

    pub fn initial(&self) -> State {
        self.with_no_input(&self.interpreter.initial())
    }

    /// In how many units of time the next timer is due, if one runs.
    pub fn next_due(&self, state: &[i32]) -> Option<u64> {
        self.timers.iter().map(|cell| state[*cell]).filter(|left| *left > 0).min().map(|left| left as u64)
    }

    /// A wait must not go past [`Self::next_due`].
    pub fn burst(&self, state: &[i32], stimulus: &Stimulus, invariants: &[&Expr]) -> Burst {
        let mut burst = Burst::default();
        match stimulus {
            Stimulus::Start => self.expand(&mut burst, None, state),
            Stimulus::Input(position, arguments) => {
                self.expand(&mut burst, None, &self.with_input(state, *position, arguments))
            }
            Stimulus::Wait(delays) => drop(burst.add_state(self.after(state, *delays), None)),
        }
        if burst.states.is_empty() {
            burst.is_ignored = true;
            burst.add_state(state.to_vec(), None);
        }
        let (mut at, mut failed) = (0, Vec::new());
        while let Some(state) = burst.states.get_index(at).cloned() {
            if burst.edges.len() > MAX_STEPS {
                return Burst { fault: Some((Fault::TooLarge, Run::default())), ..Burst::default() };
            }
            let broken = || invariants.iter().position(|invariant| !self.interpreter.holds(invariant, &state));
            let fault = if self.interpreter.has_failed(&state) {
                Some(Fault::OutOfBounds)
            } else {
                broken().map(Fault::Breaks)
            };
            if let Some(fault) = fault {
                failed.push(at);
                burst.fault =
                    burst.fault.take().or_else(|| Some((fault, Run { moves: burst.moves_to(at), loop_start: None })));
            } else if self.interpreter.enabled_steps(&state).any(|step| step == self.delay.step) {
                burst.ends.push(at);
            } else {
                self.expand(&mut burst, Some(at), &state);
            }
            at += 1;
        }
        burst.find_loops(failed);
        burst
    }

    /// Plays moves from a state, after a wait.
    pub fn playback(&self, state: &[i32], delays: u64) -> Playback<'_> {
        let mut state = self.after(state, delays);
        state[self.interpreter.offset(self.steering.chosen)] = 0;
        Playback { state, ..Playback::new(&self.interpreter) }
    }

    pub fn step(&self, id: Id<Step>) -> &'a Step {
        &self.network().steps[id]
    }

    fn expand(&self, burst: &mut Burst, source: Option<usize>, state: &[i32]) {
        let _ = self.interpreter.successors(state, &mut |_| {}, |taken, after| {
            if taken.step != self.delay.step {
                let target = burst.add_state(self.with_no_input(after), Some(burst.edges.len()));
                burst.edges.push(Edge { source, taken: taken.clone(), target });
            }
            if burst.edges.len() > MAX_STEPS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// The state in which only this input can come.
    pub fn with_input(&self, state: &[i32], position: usize, arguments: &[i32]) -> State {
        let (steering, mut state) = (self.steering, state.to_vec());
        let parameters = steering.inputs[position].parameters.iter().map(|parameter| steering.arguments[parameter]);
        let choice = [(steering.chosen, position as i32 + 1), (steering.has_arguments, (!arguments.is_empty()).into())];
        for (var, value) in parameters.zip(arguments.iter().copied()).chain(choice) {
            state[self.interpreter.offset(var)] = value;
        }
        state
    }

    fn with_no_input(&self, state: &[i32]) -> State {
        let (steering, mut state) = (self.steering, state.to_vec());
        for var in steering.arguments.values().chain([&steering.has_arguments]) {
            state[self.interpreter.offset(*var)] = self.network().vars[*var].initial;
        }
        state[self.interpreter.offset(steering.chosen)] = steering.inputs.len() as i32 + 1;
        state
    }

    /// Time only counts the timers down, so a long wait is one subtraction.
    fn after(&self, state: &[i32], delays: u64) -> State {
        let mut after = state.to_vec();
        for cell in self.timers.iter().filter(|cell| state[**cell] > 0) {
            after[*cell] = (state[*cell] as u64).saturating_sub(delays) as i32;
        }
        after
    }
}

impl Burst {
    fn add_state(&mut self, state: State, edge: Option<usize>) -> usize {
        let (position, is_new) = self.states.insert_full(state);
        self.first_edges.extend(is_new.then_some(edge));
        position
    }

    /// The state that a step is taken in. `first` is the one that the stimulus came in.
    pub fn before<'a>(&'a self, edge: &Edge, first: &'a [i32]) -> &'a [i32] {
        edge.source.map_or(first, |source| &self.states[source])
    }

    /// The fewest that lead to a state.
    pub fn moves_to(&self, state: usize) -> Vec<Move> {
        let edge_into = |state: usize| self.first_edges[state].map(|edge| &self.edges[edge]);
        let edges = std::iter::successors(edge_into(state), |edge| edge_into(edge.source?));
        let mut moves: Vec<Move> = edges.map(|edge| edge.taken.clone()).collect();
        moves.reverse();
        moves
    }

    fn find_loops(&mut self, failed: Vec<usize>) {
        let (mut before, mut exits) = (vec![Vec::new(); self.states.len()], vec![0; self.states.len()]);
        for (source, target) in self.edges.iter().filter_map(|edge| Some((edge.source?, edge.target))) {
            before[target].push(source);
            exits[source] += 1;
        }
        // Both are found backwards from the ends: what can come to one, and what must.
        let (mut is_trapped, mut can_loop) = (vec![true; exits.len()], vec![true; exits.len()]);
        let mut open = [&self.ends[..], &failed].concat();
        let mut certain = open.clone();
        while let Some(state) = open.pop() {
            if std::mem::take(&mut is_trapped[state]) {
                open.extend(&before[state]);
            }
        }
        while let Some(state) = certain.pop() {
            can_loop[state] = false;
            for source in &before[state] {
                exits[*source] -= 1;
                certain.extend((exits[*source] == 0).then_some(*source));
            }
        }
        self.fault = self.fault.take().or_else(|| Some((Fault::Endless, self.loop_among(&is_trapped)?)));
        self.open_loop = self.loop_among(&can_loop).filter(|_| self.fault.is_none());
    }

    /// A run that ends in a loop of the marked states. Each of them has a step to another.
    fn loop_among(&self, is_marked: &[bool]) -> Option<Run> {
        let mut state = is_marked.iter().position(|is_marked| *is_marked)?;
        let mut onward = vec![None; is_marked.len()];
        for edge in self.edges.iter().filter(|edge| is_marked[edge.target]) {
            edge.source.into_iter().for_each(|source| onward[source] = onward[source].or(Some(edge)));
        }
        let (mut moves, mut left_at) = (self.moves_to(state), vec![None; is_marked.len()]);
        while left_at[state].is_none() {
            let edge = onward[state]?;
            left_at[state] = Some(moves.len());
            moves.push(edge.taken.clone());
            state = edge.target;
        }
        Some(Run { moves, loop_start: left_at[state] })
    }
}
