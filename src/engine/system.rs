//! What a search needs to know of the thing that it searches.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Interpreter, Move, State};
use crate::ir::Role;

/// A number that a system gives a transition, and that a search keeps on the edge. Only the system knows its meaning.
pub type Label = u32;

#[derive(Clone, Copy)]
pub struct Transition<'a> {
    /// What the network does in it.
    pub taken: &'a Move,
    pub label: Label,
    pub target: &'a [i32],
}

impl<'a> Transition<'a> {
    pub fn unlabelled(taken: &'a Move, target: &'a [i32]) -> Self {
        Self { taken, label: 0, target }
    }
}

/// States that are rows of bounded cells, and the transitions between them.
pub trait TransitionSystem {
    /// The values of each cell. States are packed by these, so a value outside them makes two states look alike.
    fn ranges(&self) -> Vec<RangeInclusive<i32>>;

    fn initial_state(&self) -> State;

    /// Visits the transitions from a state. A search stores no moves but asks again for those of a path, so the same
    /// state must give the same transitions each time.
    fn transitions<B>(&mut self, state: &[i32], visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B>;
}

/// The network as it is.
impl TransitionSystem for &Interpreter<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        let mut ranges = Vec::new();
        for (id, var) in self.network.vars.iter() {
            let (lowest, highest) =
                if var.role == Role::Scratch { (var.initial, var.initial) } else { var.values.hull() };
            ranges.extend(std::iter::repeat_n(lowest..=highest, self.network.cells(id)));
        }
        ranges
    }

    fn initial_state(&self) -> State {
        self.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        self.successors(state, &mut |_| {}, |taken, after| visit(Transition::unlabelled(taken, after)))
    }
}
