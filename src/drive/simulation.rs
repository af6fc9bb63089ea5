//! The outcomes of the stimuli so far, each with one run that leads to it.

use indexmap::IndexMap;
use itertools::Itertools;

use super::burst::{Fault, Simulator, Stimulus};
use super::outputs::Output;
use crate::arena::Table;
use crate::engine::{Move, Run, State};
use crate::ir::{Expr, Var};

pub const MAX_OUTCOMES: usize = 20_000;
/// Of all outcomes together, with each unit of time as one.
pub const MAX_MOVES: u64 = 2_000_000;

#[derive(Clone)]
pub struct Outcome {
    pub state: State,
    /// What the model's variables hold after its run. The state may have forgotten it.
    pub values: Table<Var, i32>,
    /// The last part of its run.
    last: Option<usize>,
}

/// A wait, and the moves after it. Outcomes share the parts that their runs begin with.
struct Part {
    earlier: Option<usize>,
    delays: u64,
    moves: Vec<Move>,
}

pub struct Simulation<'a> {
    pub simulator: &'a Simulator<'a>,
    pub outcomes: Vec<Outcome>,
    invariants: Vec<&'a Expr>,
    parts: Vec<Part>,
    moves: u64,
}

/// What there is to tell of a stimulus, beside its outcomes.
#[derive(Default)]
pub struct Response {
    /// In how many of the outcomes before it the input was ignored.
    pub ignored: usize,
    /// With its run, from the start.
    pub fault: Option<(Fault, Run)>,
    /// Steps that can repeat for ever, though they need not.
    pub open_loop: Vec<Move>,
    /// On all runs together.
    pub outputs: Vec<Output>,
    /// Whether there are several runs.
    pub has_choice: bool,
}

impl<'a> Simulation<'a> {
    /// Before [`Stimulus::Start`].
    pub fn new(simulator: &'a Simulator<'a>, invariants: Vec<&'a Expr>) -> Self {
        let first =
            Outcome { state: simulator.initial(), values: simulator.network().vars.map(|var| var.initial), last: None };
        Self { simulator, outcomes: vec![first], invariants, parts: Vec::new(), moves: 0 }
    }

    /// The outcomes that meet a fault are gone afterwards.
    pub fn perform(&mut self, stimulus: &Stimulus) -> Response {
        let mut response = Response::default();
        let Stimulus::Wait(mut left) = *stimulus else {
            self.advance(stimulus, &mut response);
            return response;
        };
        while left > 0 && response.fault.is_none() {
            let due = self.outcomes.iter().filter_map(|outcome| self.simulator.next_due(&outcome.state)).min();
            let Some(delays) = due.map(|due| due.min(left)) else { break };
            self.advance(&Stimulus::Wait(delays), &mut response);
            left -= delays;
        }
        response
    }

    fn advance(&mut self, stimulus: &Stimulus, response: &mut Response) {
        let delays = if let Stimulus::Wait(delays) = stimulus { *delays } else { 0 };
        let mut outcomes = IndexMap::new();
        self.moves += delays;
        response.has_choice |= self.outcomes.len() > 1;
        for before in std::mem::take(&mut self.outcomes) {
            let burst = self.simulator.burst(&before.state, stimulus, &self.invariants);
            response.outputs.extend(self.simulator.outputs(&before.state, &burst));
            response.has_choice |=
                burst.ends.len() > 1 || burst.ends.iter().any(|end| burst.moves_to(*end).len() < burst.edges.len());
            response.ignored += usize::from(burst.is_ignored);
            if let Some(Run { moves, loop_start: Some(start) }) = &burst.open_loop {
                response.open_loop = moves[*start..].to_vec();
            }
            for end in burst.ends.iter().filter(|end| !outcomes.contains_key(&burst.states[**end])).collect_vec() {
                let (state, moves) = (burst.states[*end].clone(), burst.moves_to(*end));
                let values = self.values_after(&before, delays, &moves);
                self.moves += moves.len() as u64;
                self.parts.push(Part { earlier: before.last, delays, moves });
                outcomes.insert(state.clone(), Outcome { state, values, last: Some(self.parts.len() - 1) });
            }
            if outcomes.len() > MAX_OUTCOMES || self.moves > MAX_MOVES {
                response.fault = Some((Fault::TooLarge, Run::default()));
                return;
            }
            if let (Some((fault, last)), None) = (burst.fault, &response.fault) {
                let mut moves = self.run(&before).moves;
                moves.extend(self.delays(delays));
                let loop_start = last.loop_start.map(|start| moves.len() + start);
                response.fault = Some((fault, Run { moves: [moves, last.moves].concat(), loop_start }));
            }
        }
        self.outcomes = outcomes.into_values().collect();
    }

    fn values_after(&self, before: &Outcome, delays: u64, moves: &[Move]) -> Table<Var, i32> {
        let mut playback = self.simulator.playback(&before.state, delays);
        playback.values = before.values.clone();
        moves.iter().for_each(|taken| drop(playback.play(taken)));
        playback.values
    }

    fn delays(&self, count: u64) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(self.simulator.delay.clone(), count as usize)
    }

    pub fn run(&self, outcome: &Outcome) -> Run {
        let part = |position: Option<usize>| position.map(|position| &self.parts[position]);
        let parts = std::iter::successors(part(outcome.last), |later| part(later.earlier)).collect_vec();
        let moves = parts.iter().rev().flat_map(|part| self.delays(part.delays).chain(part.moves.iter().cloned()));
        Run { moves: moves.collect(), loop_start: None }
    }
}
