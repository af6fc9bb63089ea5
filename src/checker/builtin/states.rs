//! The one search of the network's own states. It looks for the state of each goal, notes the points that it passes, and
//! gives the graph on which CTL is decided.

use std::ops::{ControlFlow, RangeInclusive};

use super::reason_for;
use crate::arena::Table;
use crate::checker::Reason;
use crate::checker::job::{Finding, Job, Question};
use crate::engine::{Ctl, Effect, Ending, Explanation, Explored, GuardIndex, Interpreter, Marked, Next, Node, Run};
use crate::engine::{Search, State, Transition, TransitionSystem};
use crate::ir::{Expr, Goal, Point, Temporal};

/// A finding for each question, and how many states were stored. That of a formula of runs means nothing.
pub fn search(job: &Job, limits: Search, questions: &[Question]) -> (Vec<Finding>, u32) {
    let interpreter = job.interpreter;
    let needs_graph = questions.iter().any(|question| matches!(question.goal, Goal::Tree(_)));
    let covering = Covering { interpreter, passed: interpreter.network.points.map(|_| false) };
    let mut system = Marked::new(covering, interpreter, if needs_graph { &interpreter.network.fairness } else { &[] });
    let search = if needs_graph { limits.keeping_edges() } else { limits };
    let (explored, found) = find_targets(interpreter, search, &mut system, questions);
    let has_failure = questions.iter().zip(&found).any(|(one, found)| *one.goal == Goal::NoFailure && found.is_some());
    let graph_gap = explored.graph_cutoff().map(|cutoff| reason_for(job, cutoff));
    let ctl = match if has_failure { Some(Reason::EndedEarly) } else { graph_gap } {
        Some(reason) => Err(reason),
        None => Ok(Ctl::new(interpreter, &explored, system.marks())),
    };
    let mut space = StateSpace { job, system, explored: &explored };
    let finding = |(question, found): (&Question, _)| match (question.goal, &ctl) {
        (Goal::Tree(formula), Ok(ctl)) => space.ctl_finding(ctl, formula),
        (Goal::Tree(_), Err(reason)) => Finding::Unknown(reason.clone()),
        _ => space.finding(question, found),
    };
    (questions.iter().zip(found).map(finding).collect(), explored.state_count())
}

/// For each question, the nearest state that it asks for.
fn find_targets(
    interpreter: &Interpreter,
    search: Search,
    system: &mut impl TransitionSystem,
    questions: &[Question],
) -> (Explored, Vec<Option<Node>>) {
    let targets: Vec<(usize, Expr)> =
        questions.iter().enumerate().filter_map(|(at, question)| Some((at, question.goal.target()?))).collect();
    let index = GuardIndex::new(targets.iter().map(|(_, target)| target), |var| interpreter.offset(var));
    let (mut found, mut open) = (vec![None; questions.len()], targets.len());
    let explored = search.run(system, |node, state| {
        for (at, target) in index.candidates(state).into_iter().map(|position| &targets[position]) {
            if found[*at].is_none() && interpreter.holds(target, state) {
                found[*at] = Some(node);
                open -= 1;
            }
        }
        // A failure is then among what was found, so the rest of the states could decide nothing.
        if open == 0 { Next::Stop } else { Next::Continue }
    });
    (explored, found)
}

struct StateSpace<'a> {
    job: &'a Job<'a>,
    system: Marked<'a, Covering<'a>>,
    explored: &'a Explored,
}

impl StateSpace<'_> {
    /// For a question whose goal is a state or a point.
    fn finding(&mut self, question: &Question, found: Option<Node>) -> Finding {
        if let Some(node) = found {
            let run = || Run { moves: self.explored.moves_to(&mut self.system, node), loop_start: None };
            return Finding::Found(question.needs_run.then(run));
        }
        match (question.goal, self.explored.ending) {
            (Goal::Passes(point), _) if self.system.inner.passed[*point] => Finding::Found(None),
            (_, Ending::Exhausted) => Finding::Absent,
            (_, Ending::Stopped) => Finding::Unknown(Reason::EndedEarly),
            (_, Ending::CutShort(cutoff)) => Finding::Unknown(reason_for(self.job, cutoff)),
        }
    }

    fn ctl_finding(&mut self, ctl: &Ctl, formula: &Temporal) -> Finding {
        if self.job.is_out_of_time() {
            return Finding::Unknown(self.job.out_of_time());
        }
        match ctl.refute(formula) {
            None => Finding::Unknown(Reason::Unsupported(self.job.checker)),
            Some(None) => Finding::Absent,
            Some(Some(Explanation { edges, .. })) if edges.is_empty() => Finding::Found(None),
            Some(Some(Explanation { edges, loop_start })) => {
                Finding::Found(Some(Run { moves: self.explored.moves_along(&mut self.system, 0, &edges), loop_start }))
            }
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
