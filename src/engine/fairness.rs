//! What each move does for the network's constraints of fairness.
//!
//! The engine adds no variable for fairness, so a fair search has no more states than a plain one. It marks the edges
//! instead, and asks of a loop whether its marks are fair.

use std::ops::{ControlFlow, RangeInclusive};

use super::numbering::Numbering;
use super::{Interpreter, Move, State, Steps, Transition, TransitionSystem};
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

/// The network, with each transition labelled by its marks.
#[derive(Clone)]
pub struct Marked<'a> {
    steps: Steps<'a>,
    constraints: &'a [Fairness],
    labels: Numbering<Vec<Mark>>,
}

impl<'a> Marked<'a> {
    pub fn new(steps: Steps<'a>, constraints: &'a [Fairness]) -> Self {
        Self { steps, constraints, labels: Numbering::of(constraints.is_empty().then(Vec::new)) }
    }

    /// The marks of each label so far.
    pub fn marks(&self) -> Vec<Vec<Mark>> {
        self.labels.values().iter().cloned().collect()
    }
}

impl TransitionSystem for Marked<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.steps.ranges()
    }

    fn initial_state(&self) -> State {
        self.steps.initial_state()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.constraints.is_empty() {
            return self.steps.transitions(state, visit);
        }
        let marker = Marker::new(self.steps.compiled.interpreter, self.constraints, state, self.steps.enable(state));
        let mut marks = Vec::with_capacity(self.constraints.len());
        self.steps.take_enabled(state, |transition| {
            marks.clear();
            marks.extend(marker.marks(transition.taken));
            visit(Transition { label: self.labels.number(&marks), ..transition })
        })
    }
}

/// Whether a run is fair that repeats these moves, each from the state beside it, forever.
pub fn is_fair_loop<'a>(interpreter: &Interpreter, moves: impl Iterator<Item = (&'a State, &'a Move)>) -> bool {
    let constraints = &interpreter.network.fairness;
    let mut marks = vec![Mark::Neutral; constraints.len()];
    for (state, taken) in moves {
        let marker = Marker::new(interpreter, constraints, state, interpreter.enabled_steps(state));
        Mark::combine(&mut marks, &Vec::from_iter(marker.marks(taken)));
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
    fn new(
        interpreter: &'a Interpreter<'a>,
        constraints: &'a [Fairness],
        state: &'a [i32],
        enabled: impl Iterator<Item = Id<Step>>,
    ) -> Self {
        let steps = enabled.map(|step| &interpreter.network.steps[step]);
        Self { interpreter, constraints, state, ready: steps.filter_map(Step::eager_process).collect() }
    }

    fn marks(&self, taken: &Move) -> impl Iterator<Item = Mark> {
        let step = &self.interpreter.network.steps[taken.step];
        self.constraints.iter().map(|constraint| self.mark(constraint, step))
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
