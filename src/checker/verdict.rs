//! From what searches found to what may be claimed.
//!
//! What was found is real. That something is absent counts only if every run was seen, which is not so where a step
//! fails and ends its run. So each verdict also rests on the answer to [`Goal::NoFailure`].

use serde::Serialize;

use super::job::{Answer, Finding};
use super::{Checker, Reason};
use crate::engine::Run;
use crate::ir::{CoverageItem, Goal, Network, Property, Suspect};

/// Whether a property is true of a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is.
    Holds,
    /// It is not.
    Violated,
    /// No search that could tell was finished.
    Unknown,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// One checker's verdict on one property, and the evidence.
pub struct Judgement<'a> {
    pub property: &'a Property,
    pub verdict: Verdict,
    pub checker: Checker,
    /// Why the verdict is unknown.
    pub reason: Option<Reason>,
    pub states: Option<u64>,
    /// A counterexample or a witness, and the goal that it is for.
    pub run: Option<(&'a Goal, Run)>,
    /// Counterexamples to the same goal that have other causes.
    pub other_runs: Vec<Run>,
    pub unreached: Vec<&'a CoverageItem>,
    /// The suspects that the checker has confirmed, each with its run if it gave one.
    pub confirmed: Vec<(&'a Suspect, Option<Run>)>,
}

impl<'a> Judgement<'a> {
    fn new(property: &'a Property, verdict: Verdict, checker: Checker) -> Self {
        let (reason, states, run, other_runs, unreached, confirmed) = Default::default();
        Self { property, verdict, checker, reason, states, run, other_runs, unreached, confirmed }
    }
}

/// `answers` has one for each goal of each property.
pub fn judge(network: &Network, answers: Vec<Answer>) -> Vec<Judgement<'_>> {
    let failure = network.goals().zip(&answers).find(|(goal, _)| **goal == Goal::NoFailure);
    let unseen_runs = match failure.map(|(_, answer)| &answer.finding) {
        Some(Finding::Absent) => None,
        Some(Finding::Found(_)) => Some(Reason::EndedEarly),
        _ => Some(Reason::BoundsUndecided),
    };
    let mut answers = answers.into_iter();
    network.properties.iter().map(|property| judge_property(property, &mut answers, unseen_runs.as_ref())).collect()
}

/// Whether the goal is met. `unseen_runs` says why some runs may not have been seen.
fn is_met(goal: &Goal, finding: &Finding, unseen_runs: Option<&Reason>) -> Result<bool, Reason> {
    match (finding, unseen_runs) {
        (Finding::Unknown(_), Some(Reason::EndedEarly)) if matches!(goal, Goal::Passes(_)) => Err(Reason::EndedEarly),
        (Finding::Unknown(reason), _) => Err(reason.clone()),
        // A run that replays is true whatever other runs do. These two goals rest on more than one.
        (Finding::Found(_), Some(reason)) if matches!(goal, Goal::Passes(_) | Goal::Tree(_)) => Err(reason.clone()),
        (Finding::Found(_), _) => Ok(goal.wanted()),
        (Finding::Absent, Some(reason)) => Err(reason.clone()),
        (Finding::Absent, None) => Ok(!goal.wanted()),
    }
}

fn judge_goal<'a>(
    property: &'a Property,
    goal: &'a Goal,
    answer: Answer,
    unseen_runs: Option<&Reason>,
) -> Judgement<'a> {
    let (verdict, reason) = match is_met(goal, &answer.finding, unseen_runs) {
        Ok(true) => (Verdict::Holds, None),
        Ok(false) => (Verdict::Violated, None),
        Err(reason) => (Verdict::Unknown, Some(reason)),
    };
    let run = match answer.finding {
        Finding::Found(Some(run)) if reason.is_none() => Some((goal, run)),
        _ => None,
    };
    let Answer { checker, states, other_runs, .. } = answer;
    Judgement { reason, states, run, other_runs, ..Judgement::new(property, verdict, checker) }
}

/// A property has the verdict of its worst goal, and among those of the first that has a run.
fn judge_property<'a>(
    property: &'a Property,
    answers: &mut impl Iterator<Item = Answer>,
    unseen_runs: Option<&Reason>,
) -> Judgement<'a> {
    let goals = property.goals.iter().zip(answers);
    let by_goal: Vec<Judgement> = goals.map(|(goal, answer)| judge_goal(property, goal, answer, unseen_runs)).collect();
    let is_unmet = |at: &usize| by_goal[*at].verdict == Verdict::Violated;
    let unreached = property.coverage.iter().filter(|item| item.goals.iter().all(is_unmet)).collect();
    let states = by_goal.iter().filter_map(|one| one.states).max();
    let violated = property.suspects.iter().zip(&by_goal).filter(|(_, one)| one.verdict == Verdict::Violated);
    let confirmed = violated.map(|(suspect, one)| (suspect, one.run.as_ref().map(|(_, run)| run.clone()))).collect();
    let rank = |one: &Judgement| (one.verdict != Verdict::Violated, one.verdict != Verdict::Unknown, one.run.is_none());
    let decisive = by_goal.into_iter().min_by_key(rank);
    let decisive = decisive.unwrap_or_else(|| Judgement::new(property, Verdict::Holds, Checker::Builtin));
    Judgement { states, unreached, confirmed, ..decisive }
}

/// Joins the judgements of several checkers. Where they differ, only a verdict that a replayed run proves stands.
pub fn cross_check(mut by_checker: Vec<Vec<Judgement>>) -> Vec<Judgement> {
    for at in 0..by_checker.first().map_or(0, Vec::len) {
        let who_says = |verdict| by_checker.iter().map(|all| &all[at]).find(|one| one.verdict == verdict);
        let (Some(holds), Some(violated)) = (who_says(Verdict::Holds), who_says(Verdict::Violated)) else { continue };
        let disagreement = Reason::Disagreement { holds: holds.checker, violated: violated.checker };
        for judgement in by_checker.iter_mut().map(|all| &mut all[at]) {
            let is_proved = judgement.run.as_ref().is_some_and(|(goal, _)| !matches!(goal, Goal::Tree(_)));
            if !is_proved && judgement.verdict != Verdict::Unknown {
                judgement.verdict = Verdict::Unknown;
                judgement.reason = Some(disagreement.clone());
            }
        }
    }
    by_checker.into_iter().flatten().collect()
}
