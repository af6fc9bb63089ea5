//! Looks out, during a search, for the state that each question asks for.

use rustc_hash::FxHashSet;

use super::Context;
use crate::checker::Reason;
use crate::checker::job::{Finding, Question};
use crate::engine::{Compiled, Condition, GuardIndex, Interpreter, Next, Node};
use crate::ir::Goal;
use crate::model::ElementId;

pub const MAX_DEADLOCKS: usize = 100;

pub struct Targets<'a> {
    interpreter: &'a Interpreter<'a>,
    targets: Vec<Target>,
    index: GuardIndex,
    candidates: Vec<usize>,
    open: usize,
    /// For each question, the nearest state that it asks for. Of deadlocks, also the nearest of each that is distinct.
    pub found: Vec<Vec<Node>>,
}

struct Target {
    question: usize,
    condition: Condition,
    /// For a deadlock: where processes have been stuck so far.
    stuck_at: Option<FxHashSet<Option<ElementId>>>,
}

impl<'a> Targets<'a> {
    pub fn new(compiled: &Compiled<'a>, questions: &[Question]) -> Self {
        let interpreter = compiled.interpreter;
        let asked = questions.iter().enumerate().filter_map(|(at, question)| Some((at, question.goal.target()?)));
        let asked: Vec<_> = asked.collect();
        let index = GuardIndex::new(asked.iter().map(|(_, target)| target), |var| interpreter.offset(var));
        let target = |(question, condition)| {
            let Question { goal, .. } = questions[question];
            let stuck_at = matches!(goal, Goal::NoDeadlock(_)).then(FxHashSet::default);
            Target { question, condition: compiled.condition(&condition), stuck_at }
        };
        let (open, found) = (asked.len(), vec![Vec::new(); questions.len()]);
        Self {
            interpreter,
            targets: asked.into_iter().map(target).collect(),
            index,
            candidates: Vec::new(),
            open,
            found,
        }
    }

    pub fn look_at(&mut self, node: Node, state: &[i32]) -> Next {
        self.index.fill(state, &mut self.candidates);
        for position in &self.candidates {
            let Target { question, condition, stuck_at } = &mut self.targets[*position];
            let found = &mut self.found[*question];
            if (found.is_empty() || stuck_at.is_some() && found.len() < MAX_DEADLOCKS) && condition.holds(state) {
                let is_distinct =
                    stuck_at.as_mut().is_some_and(|known| note_stuck_places(self.interpreter, state, known));
                self.open -= usize::from(found.is_empty());
                found.extend((found.is_empty() || is_distinct).then_some(node));
            }
        }
        // A failure is then among what was found, so the rest of the states could decide nothing.
        if self.open == 0 { Next::Stop } else { Next::Continue }
    }
}

/// Notes where the processes are stuck in a deadlock, and tells whether one is at a place where none was before.
pub fn note_stuck_places(interpreter: &Interpreter, state: &[i32], known: &mut FxHashSet<Option<ElementId>>) -> bool {
    let before = known.len();
    known.extend(interpreter.stuck_states(state).map(|waiting| waiting.origin));
    known.len() > before
}

impl Context<'_> {
    /// For a goal of which a search has met no state. `gap` says why that search has not seen them all.
    pub(super) fn finding_without_state(&self, goal: &Goal, gap: Option<&Reason>) -> Finding {
        match goal {
            Goal::Passes(point) if self.compiled.coverage.has_passed(*point) => Finding::Found(None),
            _ => gap.cloned().map_or(Finding::Absent, Finding::Unknown),
        }
    }
}
