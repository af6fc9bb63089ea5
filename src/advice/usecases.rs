//! Advice that can be read off use cases. A document is held only to the habits that it mostly keeps.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Finder, Finding, Kind, slips};
use crate::diagnostic::{SlipKind, is_near_spelling};
use crate::lang::loosely;
use crate::model::Content;
use crate::model::usecases::{Branch, BranchKind, Specification, Step};
use crate::reading::Reading;

/// Something is a slip where the usual way is at least so many times as common.
const MIN_HABIT: usize = 4;
/// Only the commonest actors are taken for right spellings.
const MAX_COMPARED: usize = 50;

pub static CONSISTENT_LABELS: Kind = Kind {
    name: "consistent-labels",
    meaning: "each label is used once, fits its branch, and is there when a step refers to it",
    finder: Finder::Reading(|reading| slips(reading, SlipKind::WrongLabel)),
};

pub static CONSISTENT_NAMES: Kind = Kind {
    name: "consistent-names",
    meaning: "no actor or use case is spelled in two ways",
    finder: Finder::Reading(|reading| {
        [found(reading, misspelt_actors), slips(reading, SlipKind::MisspeltUseCase)].concat()
    }),
};

pub static BRANCHES_END: Kind = Kind {
    name: "branches-end",
    meaning: "an extension says how the use case goes on, where nearly all others do",
    finder: Finder::Reading(|reading| found(reading, open_branches)),
};

pub static DISTINCT_CONDITIONS: Kind = Kind {
    name: "distinct-conditions",
    meaning: "no two branches of one step have the same condition",
    finder: Finder::Reading(|reading| found(reading, repeated_conditions)),
};

pub static PRECONDITIONS_MET: Kind = Kind {
    name: "preconditions-met",
    meaning: "each flag that a branch needs is set somewhere, and each preceding use case is there",
    finder: Finder::Reading(|reading| slips(reading, SlipKind::UnmetPrecondition)),
};

fn found(reading: &Reading, find: fn(&Specification) -> Vec<Finding>) -> Vec<Finding> {
    if let Content::UseCases(model) = &reading.content { find(model) } else { Vec::new() }
}

fn misspelt_actors(model: &Specification) -> Vec<Finding> {
    let mut actors: IndexMap<String, Vec<(&str, &Step)>> = IndexMap::new();
    for step in model.steps.values() {
        let Some(action) = &step.action else { continue };
        actors.entry(action.actor.to_lowercase()).or_default().push((&action.actor, step));
    }
    actors.sort_by(|_, one, _, other| other.len().cmp(&one.len()));
    let finding = |(rare, uses): (&String, &Vec<(&str, &Step)>)| {
        let mut common = actors.iter().take(MAX_COMPARED).filter(|(_, more)| more.len() >= MIN_HABIT * uses.len());
        // A plural, a possessive or a further word is no other spelling.
        let is_twin =
            |usual: &str| loosely(usual) == loosely(rare) || !rare.starts_with(usual) && is_near_spelling(rare, usual);
        let ((name, step), (_, more)) = (uses[0], common.find(|(usual, _)| is_twin(usual))?);
        let text = format!("the actor is `{name}` here, and `{}` in {} other steps", more[0].0, more.len());
        Some(Finding::new(text, &step.source, name))
    };
    actors.iter().filter_map(finding).collect()
}

/// One that runs another use case is a detour, and comes back as a matter of course.
fn open_branches(model: &Specification) -> Vec<Finding> {
    let has = |branch: &Branch, test: fn(&Step) -> bool| branch.steps.iter().any(|step| test(&model.steps[*step]));
    let extensions = model.branches.values().filter(|branch| branch.kind == BranchKind::Extension);
    let (ended, open): (Vec<&Branch>, Vec<&Branch>) = extensions
        .filter(|branch| !has(branch, |step| !step.includes.is_empty()))
        .partition(|branch| has(branch, |step| step.states_its_exits));
    let finding = |branch: &&Branch| {
        let Step { use_case, label, source, .. } = &model.steps[*branch.steps.first()?];
        let use_case = &model.use_cases[*use_case].id;
        let text = format!("branch {label} of {use_case} neither ends nor resumes, so the next main step follows it");
        Some(Finding::new(text, source, &format!("{use_case}/{label}")))
    };
    open.iter().filter(|_| ended.len() >= MIN_HABIT * open.len()).filter_map(finding).collect_vec()
}

fn repeated_conditions(model: &Specification) -> Vec<Finding> {
    let (mut findings, mut seen) = (Vec::new(), FxHashMap::default());
    for branch in model.branches.values() {
        let Some(condition) = branch.steps.first().map(|step| &model.steps[*step]) else { continue };
        let words = condition.text.trim().trim_end_matches(['.', ':']).to_lowercase();
        if words.is_empty() {
            continue;
        }
        let flags = branch.guard.as_ref().map(ToString::to_string);
        if let Some(earlier) = seen.insert((&branch.anchors, words, flags), condition) {
            let use_case = &model.use_cases[condition.use_case].id;
            let (first, second) = (&earlier.label, &condition.label);
            let text = format!("{first} and {second} of {use_case} have the same condition, `{}`", condition.text);
            findings.push(Finding::new(text, &condition.source, &format!("{use_case}/{second}")));
        }
    }
    findings
}
