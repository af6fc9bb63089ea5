//! Answers questions about states with a search in which time jumps.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Context;
use super::targets::Targets;
use crate::checker::Reason;
use crate::checker::job::{Answer, Finding, Question};
use crate::engine::{Ending, Node, Zones};

/// Nothing for a question that it leaves open.
pub fn search(context: &Context, max_work: u64, questions: &[Question]) -> Vec<Option<Answer>> {
    let (job, work) = (context.job, AtomicU64::new(0));
    let Some(mut zones) = Zones::new(context.compiled, &work) else { return Vec::new() };
    let must_end = || work.load(Ordering::Relaxed) > max_work || job.is_out_of_time();
    let mut targets = Targets::new(context.compiled, questions);
    let explored = context.limits.until(&must_end).run(&mut zones, |node, state| targets.look_at(node, state));
    let states = explored.state_count().into();
    let answer = |(question, found): (&Question, Vec<Node>)| {
        if !found.is_empty() {
            let wanted = found.into_iter().filter(|_| question.needs_run);
            return Some(context.confirmed(
                question.goal,
                wanted.filter_map(|node| zones.moves_to(&explored, node)).collect(),
                states,
            ));
        }
        let gap = (explored.ending != Ending::Exhausted).then_some(Reason::EndedEarly);
        match (context.finding_without_state(question.goal, gap.as_ref()), explored.ending) {
            _ if question.goal.is_temporal() => None,
            (Finding::Unknown(_), Ending::CutShort(_)) => None,
            (finding, _) => Some(job.answer(finding, Some(states))),
        }
    };
    questions.iter().zip(targets.found).map(answer).collect()
}
