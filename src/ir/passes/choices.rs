//! Drops the branches of a choice that differ from an earlier one only in their notes.
//!
//! The ways through a step multiply with its choices, even where they all end in one state. Every state is still reached,
//! but not by every run, so this is only for steps with many choices, and where nothing asks which notes are passed.

use crate::ir::{Action, Block, Branch, Network};

/// A step with no more than this keeps them all.
const MAX_CHOICES: usize = 12;

pub fn merge_equal_branches(network: &mut Network) {
    if network.watches_points() {
        return;
    }
    network.rewrite_bodies(|_, body| {
        let mut choices = 0;
        Action::walk(&body, &mut |action| choices += usize::from(matches!(action, Action::Choose(..))));
        if choices > MAX_CHOICES { Action::flat_map(body, &mut merged) } else { body }
    });
}

fn merged(action: Action) -> Block {
    let Action::Choose(mut branches, otherwise) = action else { return vec![action] };
    let mut seen = Vec::new();
    branches.retain(|branch| {
        let body = Action::flat_map(branch.body.clone(), &mut |inner| match inner {
            Action::Note(_) => Vec::new(),
            _ => vec![inner],
        });
        let silent = Branch::new(branch.guard.clone(), body);
        let is_new = !seen.contains(&silent);
        seen.extend(is_new.then_some(silent));
        is_new
    });
    Action::choose(branches, otherwise)
}
