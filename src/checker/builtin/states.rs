//! The one search of the network's own states. It looks for the state of each goal, notes the points that it passes, and
//! gives the graph on which CTL is decided.

use std::ops::{ControlFlow, RangeInclusive};

use rustc_hash::FxHashSet;

use super::reason_for;
use crate::arena::Table;
use crate::checker::Reason;
use crate::checker::job::{Answer, Finding, Job, Question};
use crate::engine::{Ctl, Effect, Ending, Explanation, Explored, GuardIndex, Interpreter, Marked, Next, Node, Run};
use crate::engine::{Search, State, Transition, TransitionSystem};
use crate::ir::{Expr, Goal, Point, Temporal};
use crate::model::ElementId;

const MAX_DEADLOCKS: usize = 100;

/// An answer for each question. That to a formula of runs means nothing.
pub fn search(job: &Job, limits: Search, questions: &[Question]) -> Vec<Answer> {
    let interpreter = job.interpreter;
    let needs_graph = questions.iter().any(|question| matches!(question.goal, Goal::Tree(_)));
    let covering = Covering { interpreter, passed: interpreter.network.points.map(|_| false) };
    let mut system = Marked::new(covering, interpreter, if needs_graph { &interpreter.network.fairness } else { &[] });
    let search = if needs_graph { limits.keeping_edges() } else { limits };
    let (explored, found) = find_targets(interpreter, search, &mut system, questions);
    let has_failure =
        questions.iter().zip(&found).any(|(one, found)| *one.goal == Goal::NoFailure && !found.is_empty());
    let graph_gap = explored.graph_cutoff().map(|cutoff| reason_for(job, cutoff));
    let ctl = match if has_failure { Some(Reason::EndedEarly) } else { graph_gap } {
        Some(reason) => Err(reason),
        None => Ok(Ctl::new(interpreter, &explored, system.marks())),
    };
    let mut space = StateSpace { job, system, explored: &explored };
    let answer = |(question, found): (&Question, Vec<Node>)| {
        let finding = match (question.goal, &ctl) {
            (Goal::Tree(formula), Ok(ctl)) => space.ctl_finding(ctl, formula),
            (Goal::Tree(_), Err(reason)) => Finding::Unknown(reason.clone()),
            _ => space.finding(question, found.first().copied()),
        };
        let other_runs = found.iter().skip(1).map(|node| space.run_to(*node)).collect();
        Answer { other_runs, ..job.answer(finding, Some(explored.state_count().into())) }
    };
    questions.iter().zip(found).map(answer).collect()
}

/// For each question, the nearest state that it asks for. Of deadlocks, also the nearest of each that is distinct.
fn find_targets(
    interpreter: &Interpreter,
    search: Search,
    system: &mut impl TransitionSystem,
    questions: &[Question],
) -> (Explored, Vec<Vec<Node>>) {
    let targets: Vec<(usize, Expr)> =
        questions.iter().enumerate().filter_map(|(at, question)| Some((at, question.goal.target()?))).collect();
    let index = GuardIndex::new(targets.iter().map(|(_, target)| target), |var| interpreter.offset(var));
    let (mut found, mut open) = (vec![Vec::new(); questions.len()], targets.len());
    let mut stuck_at = vec![FxHashSet::default(); questions.len()];
    let explored = search.run(system, |node, state| {
        for (at, target) in index.candidates(state).into_iter().map(|position| &targets[position]) {
            let (is_first, is_deadlock) = (found[*at].is_empty(), matches!(questions[*at].goal, Goal::NoDeadlock(_)));
            if (is_first || is_deadlock && found[*at].len() < MAX_DEADLOCKS) && interpreter.holds(target, state) {
                let is_distinct = is_deadlock && note_stuck_places(interpreter, state, &mut stuck_at[*at]);
                found[*at].extend((is_first || is_distinct).then_some(node));
                open -= usize::from(is_first);
            }
        }
        // A failure is then among what was found, so the rest of the states could decide nothing.
        if open == 0 { Next::Stop } else { Next::Continue }
    });
    (explored, found)
}

/// Notes where the processes are stuck in a deadlock, and tells whether one is at a place where none was before.
fn note_stuck_places(interpreter: &Interpreter, state: &[i32], known: &mut FxHashSet<Option<ElementId>>) -> bool {
    let before = known.len();
    known.extend(interpreter.stuck_states(state).map(|waiting| waiting.origin));
    known.len() > before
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
            return Finding::Found(question.needs_run.then(|| self.run_to(node)));
        }
        match (question.goal, self.explored.ending) {
            (Goal::Passes(point), _) if self.system.inner.passed[*point] => Finding::Found(None),
            (_, Ending::Exhausted) => Finding::Absent,
            (_, Ending::Stopped) => Finding::Unknown(Reason::EndedEarly),
            (_, Ending::CutShort(cutoff)) => Finding::Unknown(reason_for(self.job, cutoff)),
        }
    }

    fn run_to(&mut self, node: Node) -> Run {
        Run { moves: self.explored.moves_to(&mut self.system, node), loop_start: None }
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
