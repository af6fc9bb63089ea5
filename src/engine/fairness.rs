//! What each move does for the network's constraints of fairness.
//!
//! The engine adds no variable for fairness, so a fair search has no more states than a plain one. It marks the edges
//! instead, and asks of a loop whether its marks are fair.

use std::ops::{ControlFlow, RangeInclusive};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::system::Label;
use super::{Interpreter, Move, State, Transition, TransitionSystem};
use crate::arena::Id;
use crate::ir::{Fairness, Process, Step, StepKind};

/// What a move, or a whole loop, does for one constraint. A loop has the greatest mark of its moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Neutral,
    /// A run that does this again and again must also meet the constraint again and again.
    Owed,
    Met,
}

impl Mark {
    pub(super) fn combine(so_far: &mut [Self], more: &[Self]) {
        for (mark, other) in so_far.iter_mut().zip(more) {
            *mark = (*mark).max(*other);
        }
    }
}

/// A system whose states are the network's, with each transition labelled by its marks.
pub struct Marked<'a, S> {
    pub inner: S,
    interpreter: &'a Interpreter<'a>,
    constraints: &'a [Fairness],
    /// A label is a position in this.
    pub(super) labels: IndexSet<Vec<Mark>, FxBuildHasher>,
}

impl<'a, S> Marked<'a, S> {
    pub fn new(inner: S, interpreter: &'a Interpreter<'a>, constraints: &'a [Fairness]) -> Self {
        let labels = IndexSet::from_iter(constraints.is_empty().then(Vec::new));
        Self { inner, interpreter, constraints, labels }
    }

    /// The marks of each label so far.
    pub fn marks(&self) -> Vec<Vec<Mark>> {
        self.labels.iter().cloned().collect()
    }
}

impl<S: TransitionSystem> TransitionSystem for Marked<'_, S> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.inner.ranges()
    }

    fn initial_state(&self) -> State {
        self.inner.initial_state()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.constraints.is_empty() {
            return self.inner.transitions(state, visit);
        }
        let marker = Marker::new(self.interpreter, self.constraints, state);
        self.inner.transitions(state, |transition| {
            let label = self.labels.insert_full(marker.marks(transition.taken)).0 as Label;
            visit(Transition { label, ..transition })
        })
    }
}

/// Whether a run is fair that repeats these moves, each from the state beside it, forever.
pub fn is_fair_loop<'a>(interpreter: &Interpreter, moves: impl Iterator<Item = (&'a State, &'a Move)>) -> bool {
    let constraints = &interpreter.network.fairness;
    let mut marks = vec![Mark::Neutral; constraints.len()];
    for (state, taken) in moves {
        Mark::combine(&mut marks, &Marker::new(interpreter, constraints, state).marks(taken));
    }
    !marks.contains(&Mark::Owed)
}

/// Marks the moves from one state.
struct Marker<'a> {
    interpreter: &'a Interpreter<'a>,
    constraints: &'a [Fairness],
    state: &'a [i32],
    /// The processes that have an eager step to take.
    ready: Vec<Id<Process>>,
}

impl<'a> Marker<'a> {
    fn new(interpreter: &'a Interpreter<'a>, constraints: &'a [Fairness], state: &'a [i32]) -> Self {
        let steps = interpreter.enabled_steps(state).map(|step| &interpreter.network.steps[step]);
        Self { interpreter, constraints, state, ready: steps.filter_map(Step::eager_process).collect() }
    }

    fn marks(&self, taken: &Move) -> Vec<Mark> {
        let step = &self.interpreter.network.steps[taken.step];
        self.constraints.iter().map(|constraint| self.mark(constraint, step)).collect()
    }

    fn mark(&self, constraint: &Fairness, step: &Step) -> Mark {
        let holds = |condition| self.interpreter.holds(condition, self.state);
        let (is_met, is_owed) = match constraint {
            Fairness::Recurs(condition) => (holds(condition), true),
            Fairness::Compassion([request, response]) => (holds(response), holds(request)),
            Fairness::Moves(process) => (step.eager_process() == Some(*process) || !self.ready.contains(process), true),
            Fairness::TimePasses(timer_runs) => {
                (step.kind == StepKind::Delay, step.kind == StepKind::Optional && holds(timer_runs))
            }
        };
        match (is_met, is_owed) {
            (true, _) => Mark::Met,
            (false, true) => Mark::Owed,
            (false, false) => Mark::Neutral,
        }
    }
}
