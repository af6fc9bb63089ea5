//! Decides what the numbers of a plain list among the extensions mean.
//!
//! They are those of main steps, or they count the branches, or they count the steps of one branch. Only the whole list
//! can tell, so each item is first read as a branch of the step with its number.

use rustc_hash::FxHashSet;

use super::{Flows, branch_leaves};
use crate::diagnostic::Warnings;
use crate::import::usecases::labels::Anchor;
use crate::import::usecases::syntax::ParsedStep;
use crate::import::usecases::{phrases, places};

pub(super) struct Item {
    /// Among the branches.
    pub position: usize,
    pub number: u32,
    /// `Step 2:` leaves no doubt.
    pub says_step: bool,
}

impl Flows {
    pub(super) fn settle_lists(&mut self, warnings: &mut Warnings) {
        let listed = std::mem::take(&mut self.listed);
        let mut joined = FxHashSet::default();
        for list in listed.chunk_by(|last, next| next.position == last.position + 1 && next.number != 1) {
            let counts = list.iter().zip(1..).all(|(item, count)| item.number == count && !item.says_step);
            if !counts {
                list.iter().for_each(|item| self.warn_if_moved(item, warnings));
            } else if self.is_one_scenario(list) {
                let message = "this list is read as the steps of one branch; to say so, put a heading over it";
                warnings.assume(&self.source_of(self.condition(&list[0])), message);
                self.join(list);
                joined.extend(list[1..].iter().map(|item| item.position));
            } else if self.main.len() > 1
                && let Some(item) = list.iter().find(|item| !self.branches[item.position].anchors.is_empty())
            {
                let message =
                    "the numbers of this list are read as those of main steps; to say so, write `1a.` or `At step 1`";
                warnings.assume(&self.source_of(self.condition(item)), message);
            }
        }
        let branches = std::mem::take(&mut self.branches).into_iter().enumerate();
        self.branches = branches.filter(|(position, _)| !joined.contains(position)).map(|(_, branch)| branch).collect();
    }

    fn condition(&self, item: &Item) -> &ParsedStep {
        &self.branches[item.position].steps[0]
    }

    /// Whether the items after the first are no conditions, and the list begins or ends as only one scenario does.
    fn is_one_scenario(&self, list: &[Item]) -> bool {
        let [first, .., last] = list else { return false };
        let steps = |item: &Item| &self.branches[item.position].steps;
        let place = places::steps_in(&self.condition(first).text);
        let starts_elsewhere = !place.is_empty() && place != [Anchor::Step("1".into())];
        let closing = &self.condition(last).text;
        let later = || list[1..].iter().map(|item| self.condition(item).text.as_str());
        let is_condition = |text: &str| {
            pattern!(r"^(?:if|when|in case)\b|^[^:.]{1,60}: ").is_match(text) || !places::steps_in(text).is_empty()
        };
        let has_left = |item: &Item| match item.position == first.position {
            true => branch_leaves(steps(item)),
            false => steps(item).last().is_some_and(|step| phrases::leaves(&step.text)),
        };
        list.iter().all(|item| steps(item).iter().filter(|step| step.is_numbered).count() == 1)
            && !later().any(is_condition)
            && !list[..list.len() - 1].iter().any(has_left)
            && (starts_elsewhere && later().any(phrases::is_reaction)
                || phrases::is_only_flow(closing) && phrases::leaves(closing))
    }

    /// Moves all steps to the branch of the first item.
    fn join(&mut self, list: &[Item]) {
        let label = format!("A{}", list[0].position + 1);
        let steps = list.iter().flat_map(|item| std::mem::take(&mut self.branches[item.position].steps));
        let relabel = |(count, step)| ParsedStep {
            label: if count == 0 { label.clone() } else { format!("{label}.{count}") },
            ..step
        };
        let steps = steps.enumerate().map(relabel).collect();
        let branch = &mut self.branches[list[0].position];
        (branch.steps, branch.anchors) = (steps, Vec::new());
    }

    fn warn_if_moved(&self, item: &Item, warnings: &mut Warnings) {
        let named = places::steps_in(&self.condition(item).text);
        let agrees = |anchor: &Anchor| match anchor {
            Anchor::Step(label) => *label == item.number.to_string(),
            Anchor::Range(first, last) => (*first..=*last).contains(&item.number),
            Anchor::Anywhere => true,
        };
        if self.branches[item.position].anchors.is_empty() && !named.iter().any(agrees) {
            let message =
                format!("the branch is taken at the step that its words name, and not at step {}", item.number);
            warnings.assume(&self.source_of(self.condition(item)), message);
        }
    }
}
