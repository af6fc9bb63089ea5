//! A network compiled for searching. It has the [`Interpreter`]'s transitions, in the same order, and tells no events.

mod code;
mod exprs;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};

use self::code::{BodyCompiler, Code, Decisions, Execution, Stop};
pub use self::exprs::Condition;
use self::exprs::ExprCompiler;
use super::{Interpreter, Move, State, Transition, TransitionSystem};
use crate::arena::{Id, Table};
use crate::ir::{Expr, Network, Phase, Point, Routine, Step};

pub struct Compiled<'a> {
    pub interpreter: &'a Interpreter<'a>,
    exprs: ExprCompiler<'a>,
    steps: Table<Step, (Condition, Code)>,
    routines: Table<Routine, Code>,
    /// The one state after any failure.
    pub failed: State,
    /// Of all searches of this network so far.
    pub coverage: Coverage,
}

/// The points that steps from reachable states have passed.
pub struct Coverage(Table<Point, AtomicBool>);

impl Coverage {
    pub fn pass(&self, point: Id<Point>) {
        // A write would take the line from the other cores' caches each time.
        if !self.has_passed(point) {
            self.0[point].store(true, Ordering::Relaxed);
        }
    }

    pub fn has_passed(&self, point: Id<Point>) -> bool {
        self.0[point].load(Ordering::Relaxed)
    }
}

impl<'a> Compiled<'a> {
    pub fn new(interpreter: &'a Interpreter<'a>) -> Self {
        let (network, exprs) = (interpreter.network, ExprCompiler::new(interpreter));
        let bodies = BodyCompiler { interpreter, exprs: &exprs, keeps_points: network.watches_points() };
        let steps = network.steps.map(|step| (exprs.condition(&network.enabling(step)), bodies.code(&step.body)));
        let routines = network.routines.map(|routine| bodies.code(&routine.body));
        let mut failed = interpreter.initial();
        failed[interpreter.offset(Network::PHASE)] = Phase::Failed as i32;
        let coverage = Coverage(network.points.map(|_| AtomicBool::new(false)));
        Self { interpreter, exprs, steps, routines, failed, coverage }
    }

    pub fn condition(&self, expr: &Expr) -> Condition {
        self.exprs.condition(expr)
    }

    pub fn is_enabled(&self, step: Id<Step>, state: &[i32]) -> bool {
        self.steps[step].0.holds(state)
    }

    pub fn system(&self) -> Steps<'_> {
        Steps { compiled: self, enabled: Vec::new(), after: self.interpreter.initial() }
    }
}

/// The compiled network as a transition system. Each thread has its own.
#[derive(Clone)]
pub struct Steps<'a> {
    pub compiled: &'a Compiled<'a>,
    enabled: Vec<usize>,
    after: State,
}

impl Steps<'_> {
    /// Finds the steps that are enabled, for [`Self::take_enabled`].
    pub fn enable(&mut self, state: &[i32]) -> impl Iterator<Item = Id<Step>> {
        self.compiled.interpreter.guard_index.fill(state, &mut self.enabled);
        self.enabled.retain(|step| self.compiled.is_enabled(Id::at(*step), state));
        self.enabled.sort_unstable();
        self.enabled.dedup();
        self.enabled.iter().copied().map(Id::at)
    }

    pub fn take_enabled<B>(
        &mut self,
        state: &[i32],
        mut visit: impl FnMut(Transition) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Compiled { steps, routines, failed, coverage, .. } = self.compiled;
        let mut decisions = Decisions::default();
        for step in self.enabled.iter().copied().map(Id::at) {
            let mut taken = Move { step, decisions: Vec::new() };
            loop {
                self.after.copy_from_slice(state);
                let (state, decisions) = (&mut self.after[..], &mut decisions);
                match (Execution { routines, coverage, state, taken: &mut taken.decisions, decisions })
                    .run(&steps[step].1)
                {
                    Ok(()) => visit(Transition::unlabelled(&taken, &self.after))?,
                    Err(Stop::Failed) => visit(Transition::unlabelled(&taken, failed))?,
                    Err(Stop::Impossible) => {}
                }
                if !decisions.advance(&mut taken.decisions) {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl TransitionSystem for Steps<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.compiled.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.compiled.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        _ = self.enable(state);
        self.take_enabled(state, visit)
    }
}
