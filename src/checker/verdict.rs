//! From what searches found to what may be claimed.

use itertools::Itertools;
use serde::Serialize;

use super::{Answer, Checker, Finding, Run};
use crate::ir::{CoverageItem, Goal, Network, Property};

pub const ENDED_EARLY: &str = "some runs end early because `within-bounds` is violated, so not all runs were seen";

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

pub struct Judgement<'a> {
    pub property: &'a Property,
    pub verdict: Verdict,
    pub checker: Checker,
    pub reason: Option<String>,
    pub states: Option<u64>,
    /// A counterexample or a witness, and the goal that it is for.
    pub run: Option<(&'a Goal, Run)>,
    pub unreached: Vec<&'a CoverageItem>,
}

/// `answers` has one for each goal of each property.
pub fn judge(network: &Network, answers: Vec<Answer>) -> Vec<Judgement<'_>> {
    let bounds = network.goals().zip(&answers).find(|(goal, _)| **goal == Goal::NoFailure);
    let doubt = match bounds.map(|(_, answer)| &answer.finding) {
        Some(Finding::Absent) => None,
        Some(Finding::Found(_)) => Some(ENDED_EARLY),
        _ => Some("`within-bounds` is not decided, so some runs may have ended early"),
    };
    let mut answers = answers.into_iter();
    let judge = |property| judge_property(property, &mut answers, doubt);
    network.properties.iter().map(judge).collect()
}

fn judge_goal(goal: &Goal, answer: &Answer, doubt: Option<&str>) -> (Verdict, Option<String>) {
    let verdict = |is_met| (if is_met { Verdict::Holds } else { Verdict::Violated }, None);
    match (&answer.finding, doubt) {
        (Finding::Unknown(_), Some(ENDED_EARLY)) if matches!(goal, Goal::Passes(_)) => {
            (Verdict::Unknown, Some(ENDED_EARLY.into()))
        }
        (Finding::Unknown(reason), _) => (Verdict::Unknown, Some(reason.clone())),
        // A run that replays is true whatever other runs do. These two goals come without one.
        (Finding::Found(_), _) if doubt.is_none() || !matches!(goal, Goal::Passes(_) | Goal::Tree(_)) => {
            verdict(goal.wanted())
        }
        (_, Some(doubt)) => (Verdict::Unknown, Some(doubt.into())),
        (_, None) => verdict(!goal.wanted()),
    }
}

fn judge_property<'a>(
    property: &'a Property,
    answers: &mut impl Iterator<Item = Answer>,
    doubt: Option<&str>,
) -> Judgement<'a> {
    let goals = property
        .goals
        .iter()
        .zip(answers)
        .map(|(goal, answer)| (judge_goal(goal, &answer, doubt), goal, answer))
        .collect_vec();
    let is_unmet = |at: &usize| goals[*at].0.0 == Verdict::Violated;
    let unreached = property.coverage.iter().filter(|element| element.goals.iter().all(is_unmet)).collect();
    let states = goals.iter().filter_map(|(.., answer)| answer.states).max();
    let decisive = goals.into_iter().min_by_key(|((verdict, _), _, answer)| {
        let has_run = matches!(answer.finding, Finding::Found(Some(_)));
        (*verdict != Verdict::Violated, *verdict != Verdict::Unknown, !has_run)
    });
    let Some(((verdict, reason), goal, answer)) = decisive else {
        return Judgement {
            property,
            verdict: Verdict::Holds,
            checker: Checker::Builtin,
            reason: None,
            states,
            run: None,
            unreached,
        };
    };
    let run = match answer.finding {
        Finding::Found(run) => run.map(|run| (goal, run)),
        _ => None,
    };
    Judgement { property, verdict, checker: answer.checker, reason, states, run, unreached }
}

/// Joins the judgements of several checkers. Where they differ, only a verdict with a replayed run stands.
pub fn cross_check(mut by_checker: Vec<Vec<Judgement>>) -> Vec<Judgement> {
    for at in 0..by_checker.first().map_or(0, Vec::len) {
        let said = |verdict| {
            by_checker.iter().map(|all| &all[at]).find(|one| one.verdict == verdict).map(|one| one.checker.name())
        };
        let Some((holds, violated)) = said(Verdict::Holds).zip(said(Verdict::Violated)) else { continue };
        for judgement in by_checker
            .iter_mut()
            .map(|all| &mut all[at])
            .filter(|one| one.run.is_none() && one.verdict != Verdict::Unknown)
        {
            judgement.verdict = Verdict::Unknown;
            judgement.reason = Some(format!(
                "the checkers disagree, please report it: {holds} says that it holds, and {violated} that it is violated"
            ));
        }
    }
    by_checker.into_iter().flatten().collect()
}
