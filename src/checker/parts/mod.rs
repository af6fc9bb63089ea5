//! Asks a checker about the parts of a network that never meet, in place of the whole.
//!
//! A part alone can do all that it can among the others, so what is absent there is absent. What is found there counts
//! only if the others let it happen: a run is merged with theirs, on the interpreter. All else is left to the whole.
//!
//! That needs three things: [`Parts::of`] finds parts, a part that is not started is inert ([`can_stay_unstarted`]), and
//! the [`plan`] can restate the goal. The lifelines of a chart begin by themselves, so charts fail the second.

mod merge;
mod plan;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use self::merge::Merger;
use self::plan::{PartGoal, Plan, Planner};
use super::builtin::{MAX_DEADLOCKS, note_stuck_places};
use super::job::{Answer, Finding, Job, Question};
use crate::checks::PropertyKind;
use crate::engine::{Ending, Interpreter, Next, Run, Search};
use crate::ir::passes::Parts;
use crate::ir::{Expr, Goal, Network, Phase, Property, StepKind, TIMER_OFF, validate};

/// A network with fewer is searched whole, which gives shortest runs and needs no second start of a checker.
const SMALL_NETWORK_TRANSITIONS: u64 = 50_000;

/// As [`ask`], but with no answers for a network that is small or in one piece.
pub fn ask_if_large(job: &Job, questions: &[Question]) -> Vec<Option<Answer>> {
    let search = Search::default().max_transitions(SMALL_NETWORK_TRANSITIONS);
    let is_large = || search.run(&mut { job.interpreter }, |_, _| Next::Continue).ending != Ending::Exhausted;
    let parts = can_stay_unstarted(job.interpreter).then(|| Parts::of(job.interpreter.network)).flatten();
    parts.filter(|_| is_large()).and_then(|parts| ask(job, &parts, questions)).unwrap_or_default()
}

/// Whether what has not been started does nothing, and holds up nothing.
fn can_stay_unstarted(interpreter: &Interpreter) -> bool {
    let (network, mut state) = (interpreter.network, interpreter.initial());
    state[interpreter.offset(Network::PHASE)] = Phase::Running as i32;
    network.timers().all(|timer| network.vars[timer].initial == TIMER_OFF)
        && interpreter.enabled_steps(&state).eq([network.only_step(StepKind::Delay)])
}

/// For each question an answer, or nothing if it must be put to the whole network.
fn ask(job: &Job, parts: &Parts, questions: &[Question]) -> Option<Vec<Option<Answer>>> {
    let whole = job.interpreter.network;
    let (mut alone, started) = parts.one_at_a_time(whole);
    let mut planner = Planner::new(whole, parts, started);
    let plans = questions.iter().map(|question| planner.plan(question)).collect_vec();
    plans.iter().flatten().next()?;
    let (goals, needs_runs): (_, Vec<_>) = planner.goals.into_iter().unzip();
    alone.properties = vec![Property::new(PropertyKind::Formula, "in one part", "what one part can do alone", goals)];
    let alone = validate(alone).ok()?;
    let interpreter = Interpreter::new(&alone);
    let asked = Question::all_of(&alone).into_iter().zip(needs_runs);
    let asked = asked.map(|(question, needs_run)| if needs_run { question } else { question.without_run() });
    let given = super::ask_directly(&job.at(&interpreter), &asked.collect_vec());
    let merger = Merger { job, parts, alone: &interpreter, started };
    let can_all_wait = LazyCell::new(|| merger.can_all_wait());
    let findings = Findings { merger: &merger, given: &given, can_all_wait: &|| *can_all_wait };
    let answer = |(question, plan): (&Question, Option<Plan>)| match plan? {
        Plan::Reach { ways } => findings.reach(question, &ways),
        Plan::Recover { own, time_passes, trigger } => findings.recover(own, time_passes, &trigger),
    };
    Some(questions.iter().zip(plans).map(answer).collect())
}

/// What the checker has found of the parts.
struct Findings<'a> {
    merger: &'a Merger<'a>,
    given: &'a [Answer],
    can_all_wait: &'a dyn Fn() -> bool,
}

impl Findings<'_> {
    fn answer(&self, finding: Finding) -> Answer {
        self.merger.job.answer(finding, self.given.iter().filter_map(|answer| answer.states).max())
    }

    /// A checker that cannot decide a part cannot decide the whole.
    fn unless_open<'g>(&self, goals: impl IntoIterator<Item = &'g PartGoal>) -> Answer {
        let open =
            goals.into_iter().map(|goal| &self.given[*goal]).find(|one| matches!(one.finding, Finding::Unknown(_)));
        open.cloned().unwrap_or_else(|| self.answer(Finding::Absent))
    }

    fn is_found(&self, goal: &PartGoal) -> bool {
        matches!(self.given[*goal].finding, Finding::Found(_))
    }

    fn run(&self, goal: &PartGoal) -> Option<&Run> {
        if let Finding::Found(run) = &self.given[*goal].finding { run.as_ref() } else { None }
    }

    fn reach(&self, question: &Question, ways: &[Vec<PartGoal>]) -> Option<Answer> {
        let is_absent = |goal: &PartGoal| matches!(self.given[*goal].finding, Finding::Absent);
        let possible = ways.iter().filter(|way| !way.iter().any(is_absent));
        let found = possible.clone().filter(|way| way.iter().all(|goal| self.is_found(goal))).collect_vec();
        if found.is_empty() {
            return Some(self.unless_open(possible.flatten()));
        }
        if !question.needs_run && found.iter().any(|way| way.len() == 1) && (self.can_all_wait)() {
            return Some(self.answer(Finding::Found(None)));
        }
        let (interpreter, target) = (self.merger.job.interpreter, question.goal.target()?);
        let candidates = found.into_iter().flat_map(|way| self.runs_of(way));
        let candidates = candidates.sorted_by_key(|runs| runs.iter().map(|run| run.moves.len()).sum::<usize>());
        let merged = candidates.take(2 * MAX_DEADLOCKS).filter_map(|runs| self.merger.merge(&runs));
        let mut known = FxHashSet::default();
        let mut runs = (merged.filter(|walk| interpreter.holds(&target, &walk.state)).enumerate())
            .filter(|(position, walk)| note_stuck_places(interpreter, &walk.state, &mut known) || *position == 0)
            .map(|(_, walk)| Run { moves: walk.moves, loop_start: None });
        let first = self.answer(Finding::Found(Some(runs.next()?)));
        let others = if matches!(question.goal, Goal::NoDeadlock(_)) { MAX_DEADLOCKS - 1 } else { 0 };
        Some(Answer { other_runs: runs.take(others).collect(), ..first })
    }

    /// A run for each goal of the way; and then the same with one of them exchanged, for each other deadlock of its part.
    fn runs_of(&self, way: &[PartGoal]) -> Vec<Vec<&Run>> {
        let Some(first) = way.iter().map(|goal| self.run(goal)).collect::<Option<Vec<_>>>() else { return Vec::new() };
        let mut all = vec![first];
        for (position, goal) in way.iter().enumerate() {
            for other in &self.given[*goal].other_runs {
                let mut runs = all[0].clone();
                runs[position] = other;
                all.push(runs);
            }
        }
        all
    }

    fn recover(&self, own: PartGoal, time_passes: PartGoal, trigger: &Expr) -> Option<Answer> {
        if !self.is_found(&own) && !self.is_found(&time_passes) {
            return Some(self.unless_open(&[time_passes, own]));
        }
        let walk = self.merger.merge(&[self.run(&own)?])?;
        let is_owed = self.merger.job.interpreter.holds(trigger, &walk.state);
        is_owed.then(|| self.answer(Finding::Found(Some(Run { moves: walk.moves, loop_start: None }))))
    }
}
