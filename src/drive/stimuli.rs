//! The stimuli that are worth trying in a state, for those who search for scripts.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use itertools::Itertools;

use super::burst::{MAX_STEPS, Simulator, Stimulus};
use super::inputs;
use super::script::Command;
use crate::engine::Effect;
use crate::ir::{Network, TimeUnit};

/// An input with more combinations of arguments than this is tried with a few for each way that it can go.
const MAX_COMBINATIONS: u64 = 32;
/// Time is made finer only while the longest timer has at most so many units.
const MAX_FINE_DELAYS: u64 = 100_000;

/// A unit of time in millionths, in which a script can stop just short of a timeout: one whole unit or second, or a tenth
/// of the model's own.
pub fn fine_unit(network: &Network) -> u64 {
    let unit = network.time_unit;
    let longest = network.timers().map(|timer| network.vars[timer].values.hull().1.max(0) as u64).max().unwrap_or(0);
    let is_whole = unit.millionths.is_multiple_of(1_000_000);
    let fine = if is_whole { 1_000_000 } else { TimeUnit::common(unit.millionths / 10, unit.millionths) };
    if longest.saturating_mul(unit.millionths / fine) <= MAX_FINE_DELAYS { fine } else { unit.finer() }
}

impl Simulator<'_> {
    /// Each input, a wait of `stride` units, and a wait until the next timer is due.
    pub fn stimuli(&self, state: &[i32], stride: u64) -> Vec<Stimulus> {
        let mut stimuli = Vec::new();
        for position in 0..self.steering.inputs.len() {
            stimuli.extend(
                self.arguments(state, position).into_iter().map(|arguments| Stimulus::Input(position, arguments)),
            );
        }
        let waits = self.next_due(state).into_iter().flat_map(|due| [due, stride.min(due)]);
        stimuli.extend(waits.dedup().map(Stimulus::Wait));
        stimuli
    }

    pub fn can_take(&self, state: &[i32], input: usize) -> bool {
        self.interpreter.enabled_steps(&self.with_input(state, input, &[])).any(|step| step != self.delay.step)
    }

    /// Nothing for the start.
    pub fn command(&self, stimulus: &Stimulus) -> Option<Command> {
        match stimulus {
            Stimulus::Start => None,
            Stimulus::Input(position, arguments) => {
                Some(inputs::command(self.network(), &self.steering.inputs[*position], arguments))
            }
            Stimulus::Wait(delays) => Some(Command::wait(*delays, self.network().time_unit)),
        }
    }

    fn arguments(&self, state: &[i32], position: usize) -> Vec<Vec<i32>> {
        let (input, network) = (&self.steering.inputs[position], self.network());
        let values = input.parameters.iter().map(|parameter| &network.vars[*parameter].values);
        if values.clone().fold(1_u64, |count, values| count.saturating_mul(values.count())) <= MAX_COMBINATIONS {
            return values.map(|values| values.iter()).multi_cartesian_product().collect();
        }
        let (state, mut by_way, mut tried) = (self.with_input(state, position, &[]), IndexMap::<_, Vec<_>>::new(), 0);
        let _ = self.interpreter.successors(&state, &mut |_| {}, |taken, _| {
            let mut notes = Vec::new();
            self.interpreter.apply(taken, &state, &mut |effect| {
                notes.extend(if let Effect::Note(note) = effect { Some(note) } else { None })
            });
            if taken.step != self.delay.step {
                by_way.entry(notes).or_default().push(inputs::arguments_in(&self.interpreter, input, &state, taken));
            }
            tried += 1;
            if tried < MAX_STEPS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let few = |all: Vec<Vec<i32>>| [0, all.len() / 2, all.len() - 1].map(|at| all[at].clone());
        by_way.into_values().flat_map(few).unique().collect()
    }
}
