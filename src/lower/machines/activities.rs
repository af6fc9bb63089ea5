//! Do behaviours that take time.
//!
//! Such a behaviour has stages, and its region has a counter for the one that it waits for. Each stage comes like an
//! input: after any time, or never. The state completes after the last, and leaving the state clears the counter.

use super::{Lowering, Object};
use crate::arena::Id;
use crate::diagnostic::Result;
use crate::ir::{Action, Block, Expr, Step, StepKind, Var};
use crate::model::Vertex;
use crate::resolve::machines::Stage;
use crate::resolve::typed::{Statement, StatementKind};

/// The counter's value while no do behaviour runs.
pub const NO_STAGE: i32 = 0;

impl<'a> Lowering<'a> {
    /// Without a last one whose end nothing can notice.
    pub(super) fn stages(&self, me: Id<Object>, state: Id<Vertex>) -> &'a [Stage] {
        let (chart, stages) = (self.chart(me), &self.behaviour(me).activities[state][..]);
        let completes = chart.outgoing[state].iter().any(|id| chart.machine.transitions[*id].triggers.is_empty());
        match stages {
            [before @ .., last] if !last.has_effect() && !completes && !self.system.config.options.trace_actions => {
                before
            }
            _ => stages,
        }
    }

    fn stage_counter(&self, me: Id<Object>, state: Id<Vertex>) -> Option<Id<Var>> {
        self.vars_around(me, state).stage.filter(|_| !self.stages(me, state).is_empty())
    }

    /// Nothing for a state whose do behaviour takes no time.
    pub(super) fn set_stage(&self, me: Id<Object>, state: Id<Vertex>, stage: i32) -> Option<Action> {
        self.stage_counter(me, state).map(|counter| self.network.set(counter, stage))
    }

    /// A stage that is left out, as nothing can notice its end, counts as none.
    pub(super) fn await_stage(&self, me: Id<Object>, state: Id<Vertex>, stage: Option<usize>) -> Block {
        let kept = stage.filter(|stage| *stage < self.stages(me, state).len());
        Vec::from_iter(self.set_stage(me, state, kept.map_or(NO_STAGE, |stage| stage as i32 + 1)))
    }

    /// Whether the do behaviour has ended, right after this part of it has run.
    pub(super) fn ends_activity(&self, me: Id<Object>, state: Id<Vertex>, part: &[Statement]) -> Expr {
        let ends = |kind: &StatementKind| matches!(kind, StatementKind::Await(_, None));
        match part.last() {
            _ if self.stages(me, state).is_empty() => Expr::TRUE,
            Some(last) if ends(&last.kind) => Expr::TRUE,
            _ if Statement::occurs(part, &ends) => self.activity_done(me, state),
            _ => Expr::FALSE,
        }
    }

    /// Whether the do behaviour of an active state has ended.
    pub(super) fn activity_done(&self, me: Id<Object>, state: Id<Vertex>) -> Expr {
        self.stage_counter(me, state).map_or(Expr::TRUE, |counter| self.network.is(counter, NO_STAGE))
    }

    pub(super) fn activity_steps(&mut self, me: Id<Object>, ready: &Expr, steps: &mut Vec<Step>) -> Result<()> {
        for (state, vertex) in self.chart(me).machine.states() {
            let (stages, Some(counter)) = (self.stages(me, state), self.stage_counter(me, state)) else { continue };
            for (stage, number) in stages.iter().zip(1..) {
                let label = vertex.label();
                let verb = if stage.repeats { "goes round" } else { "is done with" };
                let remark =
                    self.remark(me, format!("{verb} `{}` in {label}", stage.written.text), &stage.written.source);
                let mut body = [vec![Action::Note(remark)], self.code(me, &stage.body)?].concat();
                let is_complete = self.ends_activity(me, state, &stage.body).and(self.regions_done(me, state));
                body.extend(Action::when(is_complete, self.complete(me, state)));
                let guard = Expr::all([
                    self.active(me, state),
                    self.network.is(counter, number),
                    !self.ended(me),
                    ready.clone(),
                ]);
                let step = self.step(me, format!("goes on in {label}"), Some(state), guard, body);
                steps.push(Step { kind: StepKind::Optional, ..step });
            }
        }
        Ok(())
    }
}
