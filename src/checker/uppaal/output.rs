//! Reads `verifyta`'s verdict. It exits with 0 for a false formula, and says "satisfied" in answers that are none.

use crate::checker::process::Output;
use crate::checker::reason::{Reason, UppaalProblem};
use crate::diagnostic::one_line;

/// Each with the phrases that tell of it.
const PROBLEMS: [(UppaalProblem, &[&str]); 4] = [
    (
        UppaalProblem::NoLicence,
        &["License does not cover", "license key is not set", "Failed to retrieve", "required for activation"],
    ),
    (UppaalProblem::OutOfRange, &["is out of range"]),
    (UppaalProblem::OutOfMemory, &["Out of memory"]),
    (UppaalProblem::Approximation, &["MAY be satisfied", "MAY NOT be satisfied"]),
];

pub fn is_satisfied(output: &Output) -> Result<bool, Reason> {
    let line_with = |signs: &[&str]| output.text.lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    for (problem, signs) in PROBLEMS {
        if let Some(line) = line_with(signs) {
            return Err(Reason::Uppaal(problem, one_line(&line.replace("\u{1b}[2K", ""))));
        }
    }
    let is_clean = output.succeeded() && line_with(&["[error]", "-- Aborted"]).is_none();
    match (
        line_with(&["Formula is satisfied", "Property is satisfied"]),
        line_with(&["Formula is NOT satisfied", "Property is NOT satisfied"]),
    ) {
        (Some(_), None) if is_clean => Ok(true),
        (None, Some(_)) if is_clean => Ok(false),
        _ => Err(output.no_verdict("verifyta")),
    }
}
