//! The breadth-first search of the network's own states. Its runs are shortest ones, and its graph is what CTL is decided on.

use super::targets::Targets;
use super::{Context, reason_for};
use crate::checker::Reason;
use crate::checker::job::{Answer, Finding, Job, Question};
use crate::engine::{Ctl, Ending, Explanation, Explored, Marked, Node, Run, Search};
use crate::ir::{Goal, Temporal};

/// An answer for each question but those of runs.
pub fn search(context: &Context, limits: Search, questions: &[Question]) -> Vec<Option<Answer>> {
    let Context { job, compiled, .. } = context;
    let needs_graph = questions.iter().any(|question| matches!(question.goal, Goal::Tree(_)));
    let mut system = Marked::new(compiled.system(), if needs_graph { &job.interpreter.network.fairness } else { &[] });
    let search = if needs_graph { limits.keeping_edges() } else { limits };
    let mut targets = Targets::new(compiled, questions);
    let explored = search.run_in_parallel(&mut system, |node, state| targets.look_at(node, state));
    let gap = match explored.ending {
        Ending::Exhausted => None,
        Ending::Stopped => Some(Reason::EndedEarly),
        Ending::CutShort(cutoff) => Some(reason_for(job, &explored, cutoff)),
    };
    let has_failure =
        questions.iter().zip(&targets.found).any(|(one, found)| *one.goal == Goal::NoFailure && !found.is_empty());
    let graph_gap = || gap.clone().or_else(|| Some(reason_for(job, &explored, explored.graph_cutoff()?)));
    let ctl = match if has_failure { Some(Reason::EndedEarly) } else { graph_gap() } {
        Some(reason) => Err(reason),
        None => Ok(Ctl::new(job.interpreter, &explored, system.marks())),
    };
    let mut space = StateSpace { job, system, explored: &explored };
    let answer = |(question, found): (&Question, Vec<Node>)| {
        let finding = match (question.goal, &ctl, found.first()) {
            (Goal::Run { .. }, ..) => return None,
            (Goal::Tree(formula), Ok(ctl), _) => space.ctl_finding(ctl, formula),
            (Goal::Tree(_), Err(reason), _) => Finding::Unknown(reason.clone()),
            (.., Some(node)) => Finding::Found(question.needs_run.then(|| space.run_to(*node))),
            (goal, _, None) => context.finding_without_state(goal, gap.as_ref()),
        };
        let other_runs = found.iter().skip(1).map(|node| space.run_to(*node)).collect();
        Some(Answer { other_runs, ..job.answer(finding, Some(explored.state_count().into())) })
    };
    questions.iter().zip(targets.found).map(answer).collect()
}

struct StateSpace<'a> {
    job: &'a Job<'a>,
    system: Marked<'a>,
    explored: &'a Explored,
}

impl StateSpace<'_> {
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
