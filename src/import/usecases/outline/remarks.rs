//! Takes back the guessed branches that turn out to name no step, where they may as well be remarks.

use crate::diagnostic::Warnings;
use crate::import::usecases::places::{self, Mentions};
use crate::import::usecases::syntax::{ParsedBranch, ParsedUseCase};
use crate::import::usecases::{annotations, includes, phrases};
use crate::model::usecases::BranchKind;

pub fn leave_out(parsed: &mut ParsedUseCase, warnings: &mut Warnings) {
    let mentions = Mentions::within(parsed);
    let marks_branches = parsed.branches.iter().any(|branch| !branch.is_guessed);
    for branch in std::mem::take(&mut parsed.branches) {
        let condition = &branch.steps[0];
        let is_general = || pattern!(r"^(?:all|each|every|see|refer to)\b").is_match(&condition.text);
        let is_unplaced = branch.is_guessed && places::of_branch(&branch, &mentions).is_empty();
        if is_unplaced && is_idle(&branch) && (branch.kind == BranchKind::Variation || marks_branches || is_general()) {
            let message =
                "this line is not read, as it names no step and may be a remark; for a branch, write `At step 2`";
            warnings.note(&parsed.source_of(condition), message);
        } else if is_unplaced && branch.kind == BranchKind::Variation {
            // It would let a run skip any step.
            let message = "this variation is left out, as it does not say which step it replaces; write `At step 2`";
            warnings.assume(&parsed.source_of(condition), message);
        } else {
            parsed.branches.push(branch);
        }
    }
}

/// Whether it is one line that says nothing on which a verdict could rest.
fn is_idle(branch: &ParsedBranch) -> bool {
    let [only] = &branch.steps[..] else { return false };
    !annotations::occur_in(&only.text)
        && phrases::exits(&only.text, true).is_empty()
        && includes::run_by(&only.text).is_empty()
}
