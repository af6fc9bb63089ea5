//! Shortens a branch that tells the whole scenario again from step 1.

use super::Flows;
use crate::diagnostic::Warnings;
use crate::import::usecases::labels::Anchor;
use crate::import::usecases::syntax::ParsedStep;
use crate::import::usecases::{phrases, places};

/// A branch may well begin by doing the first step again.
const MIN_SHARED_STEPS: usize = 2;

impl Flows {
    /// It leaves the main scenario where the two differ, and does not come back unless it says so.
    pub(super) fn shorten_retold(&mut self, warnings: &mut Warnings) {
        let mut branches = std::mem::take(&mut self.branches);
        for branch in branches.iter_mut().filter(|branch| branch.anchors.is_empty()) {
            let is_same = |(own, main): &(&ParsedStep, &ParsedStep)| {
                own.text.trim_end_matches('.').eq_ignore_ascii_case(main.text.trim_end_matches('.'))
            };
            let shared = branch.steps[1..].iter().zip(&self.main).take_while(is_same).count();
            if shared < MIN_SHARED_STEPS
                || shared + 1 == branch.steps.len()
                || !places::steps_in(&branch.steps[0].text).is_empty()
            {
                continue;
            }
            let (label, fork) = (branch.steps[0].label.clone(), &self.main[shared - 1].label);
            let goes_on =
                branch.steps.last().is_some_and(|last| pattern!(r"\b(?:continu|resum|rejoin)").is_match(&last.text));
            let ending = if goes_on { "" } else { ", and does not go on with the next" };
            let message = format!("branch {label} repeats the main steps up to {fork}, so it is taken there{ending}");
            warnings.assume(&self.source_of(&branch.steps[0]), message);
            branch.anchors = vec![Anchor::Step(fork.clone())];
            branch.steps.drain(1..=shared);
            for (count, step) in branch.steps.iter_mut().enumerate().skip(1) {
                step.label = format!("{label}.{count}");
            }
            if let Some(last) = branch.steps.last().filter(|last| !goes_on && !phrases::leaves(&last.text)) {
                let label = format!("{}-then", last.label);
                branch.steps.push(ParsedStep { label, is_numbered: false, text: "Use case ends.".into(), ..*last });
            }
        }
        self.branches = branches;
    }
}
