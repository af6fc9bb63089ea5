//! A network in step with the automaton of a formula.
//!
//! A state of the product is a state of the network and, in one more cell, what the rest of the run still has to show.
//! The formula is true of a run just if the product can follow it forever, and puts off no `until` for good. That is
//! one more constraint of fairness for each `until`, so the runs that meet the formula are the product's fair ones.
//!
//! The formula is read from the state after the start. A move that fails ends its run, so the product leaves it out.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use super::fairness::Mark;
use super::numbering::Numbering;
use super::system::Label;
use super::{Compiled, Interpreter, Marked, State, Transition, TransitionSystem};
use crate::ltl::{Formula, Obligations};

#[derive(Clone)]
pub struct Product<'a> {
    interpreter: &'a Interpreter<'a>,
    network: Marked<'a>,
    automaton: Automaton<'a>,
    /// The network's own label, and the automaton's state after the move.
    labels: Numbering<(Label, u32)>,
    /// Whether a state with nothing left to show has no transitions.
    ends_when_shown: bool,
    has_seen_failure: Arc<AtomicBool>,
}

/// The automaton of a formula, built only as far as the network leads it.
#[derive(Clone)]
struct Automaton<'a> {
    formula: &'a Formula,
    states: Numbering<Obligations>,
    /// For each state, and each truth of the formula's atoms that has been met there, the states that follow.
    successors: Vec<FxHashMap<Vec<bool>, Vec<u32>>>,
    is_too_large: Arc<AtomicBool>,
}

impl Automaton<'_> {
    /// The state with no obligations.
    const SHOWN: u32 = 0;
    const INITIAL: u32 = 1;

    fn successors(&mut self, state: u32, truths: &[bool]) -> &[u32] {
        self.successors.resize_with(self.successors.len().max(state as usize + 1), FxHashMap::default);
        let known = &mut self.successors[state as usize];
        if !known.contains_key(truths) {
            let options = self.formula.advance(&self.states.values()[state as usize], truths);
            self.is_too_large.fetch_or(options.is_none(), Ordering::Relaxed);
            let numbers = options.into_iter().flatten().map(|left| self.states.number(&left));
            known.insert(truths.to_vec(), numbers.collect());
        }
        &known[truths]
    }
}

impl<'a> Product<'a> {
    pub fn new(compiled: &'a Compiled<'a>, formula: &'a Formula) -> Self {
        let states = Numbering::of([Obligations::new(), formula.at_start()]);
        Self {
            interpreter: compiled.interpreter,
            network: Marked::new(compiled.system(), &compiled.interpreter.network.fairness),
            automaton: Automaton { formula, states, successors: Vec::new(), is_too_large: Arc::default() },
            labels: Numbering::of([]),
            ends_when_shown: false,
            has_seen_failure: Arc::default(),
        }
    }

    /// Follows a run only until the formula is true whatever comes next.
    pub fn ending_when_shown(self) -> Self {
        Self { ends_when_shown: true, ..self }
    }

    /// Whether nothing is left to show in a state of a product.
    pub fn is_shown(state: &[i32]) -> bool {
        Self::split(state).1 == Automaton::SHOWN
    }

    pub fn network_state(state: &[i32]) -> &[i32] {
        Self::split(state).0
    }

    fn split(state: &[i32]) -> (&[i32], u32) {
        let last = state.len() - 1;
        (&state[..last], state[last] as u32)
    }

    /// Whether a move that fails was left out.
    pub fn has_seen_failure(&self) -> bool {
        self.has_seen_failure.load(Ordering::Relaxed)
    }

    /// Whether transitions were left out because the formula could be met in too many ways.
    pub fn is_formula_too_large(&self) -> bool {
        self.automaton.is_too_large.load(Ordering::Relaxed)
    }

    /// The marks of each label so far: those of the network's fairness, then one for each `until`.
    pub fn marks(&self) -> Vec<Vec<Mark>> {
        let (own_marks, states) = (self.network.marks(), self.automaton.states.values());
        let marks_of = |&(label, state): &(Label, u32)| {
            let put_off = self.automaton.formula.put_off(&states[state as usize]);
            let untils = put_off.map(|is_put_off| if is_put_off { Mark::Owed } else { Mark::Met });
            own_marks[label as usize].iter().copied().chain(untils).collect()
        };
        self.labels.values().iter().map(marks_of).collect()
    }
}

impl TransitionSystem for Product<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        let mut ranges = self.network.ranges();
        ranges.push(0..=i32::MAX);
        ranges
    }

    fn initial_state(&self) -> State {
        let mut state = self.network.initial_state();
        state.push(Automaton::INITIAL as i32);
        state
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.ends_when_shown && Self::is_shown(state) {
            return ControlFlow::Continue(());
        }
        let (network_state, automaton_state) = Self::split(state);
        let (interpreter, formula) = (self.interpreter, self.automaton.formula);
        let (mut target, mut truths) = (state.to_vec(), Vec::new());
        self.network.transitions(network_state, |own| {
            if interpreter.has_failed(own.target) {
                self.has_seen_failure.store(true, Ordering::Relaxed);
                return ControlFlow::Continue(());
            }
            truths.clear();
            truths.extend(formula.atoms().iter().map(|atom| interpreter.holds(atom, own.target)));
            target[..network_state.len()].copy_from_slice(own.target);
            for next in self.automaton.successors(automaton_state, &truths) {
                target[network_state.len()] = *next as i32;
                let label = self.labels.number(&(own.label, *next));
                visit(Transition { taken: own.taken, label, target: &target })?;
            }
            ControlFlow::Continue(())
        })
    }
}
