//! The one search of the network's own states. It looks for the state of each goal, and notes the points that it passes.

use std::ops::{ControlFlow, RangeInclusive};

use super::reason_for;
use crate::arena::Table;
use crate::checker::Reason;
use crate::checker::job::{Finding, Job, Question};
use crate::engine::{Effect, Ending, Explored, GuardIndex, Interpreter, Next, Node, Run, Search, State};
use crate::engine::{Transition, TransitionSystem};
use crate::ir::{Expr, Goal, Point};

pub struct StateSpace<'a> {
    job: &'a Job<'a>,
    system: Covering<'a>,
    explored: Explored,
    /// For each question, the nearest state that it asks for.
    found: Vec<Option<Node>>,
}

impl<'a> StateSpace<'a> {
    pub fn explore(job: &'a Job<'a>, search: Search, questions: &[Question]) -> Self {
        let interpreter = job.interpreter;
        let targets: Vec<(usize, Expr)> =
            questions.iter().enumerate().filter_map(|(at, question)| Some((at, question.goal.target()?))).collect();
        let index = GuardIndex::new(targets.iter().map(|(_, target)| target), |var| interpreter.offset(var));
        let mut system = Covering { interpreter, passed: interpreter.network.points.map(|_| false) };
        let (mut found, mut open) = (vec![None; questions.len()], targets.len());
        let explored = search.run(&mut system, |node, state| {
            for (at, target) in index.candidates(state).into_iter().map(|position| &targets[position]) {
                if found[*at].is_none() && interpreter.holds(target, state) {
                    found[*at] = Some(node);
                    open -= 1;
                }
            }
            // A failure is then among what was found, so the rest of the states could decide nothing.
            if open == 0 { Next::Stop } else { Next::Continue }
        });
        Self { job, system, explored, found }
    }

    pub fn state_count(&self) -> u32 {
        self.explored.state_count()
    }

    /// For the question at this position, whose goal is a state or a point.
    pub fn finding(&mut self, at: usize, question: &Question) -> Finding {
        if let Some(node) = self.found[at] {
            let run = || Run { moves: self.explored.moves_to(&mut self.system, node), loop_start: None };
            return Finding::Found(question.needs_run.then(run));
        }
        match (question.goal, self.explored.ending) {
            (Goal::Passes(point), _) if self.system.passed[*point] => Finding::Found(None),
            (_, Ending::Exhausted) => Finding::Absent,
            (_, Ending::Stopped) => Finding::Unknown(Reason::EndedEarly),
            (_, Ending::CutShort(cutoff)) => Finding::Unknown(reason_for(self.job, cutoff)),
        }
    }
}

/// The network, with a record of the points that its steps have passed.
struct Covering<'a> {
    interpreter: &'a Interpreter<'a>,
    passed: Table<Point, bool>,
}

impl TransitionSystem for Covering<'_> {
    fn ranges(&self) -> Vec<RangeInclusive<i32>> {
        self.interpreter.ranges()
    }

    fn initial_state(&self) -> State {
        self.interpreter.initial()
    }

    fn transitions<B>(&mut self, state: &[i32], mut visit: impl FnMut(Transition) -> ControlFlow<B>) -> ControlFlow<B> {
        let interpreter = self.interpreter;
        let mut observer = |effect: Effect| {
            if let Effect::Note(note) = effect
                && let Some(point) = interpreter.network.point_at(note)
            {
                self.passed[point] = true;
            }
        };
        interpreter.successors(state, &mut observer, |taken, target| visit(Transition::unlabelled(taken, target)))
    }
}
