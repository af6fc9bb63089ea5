//! Reads `verifyta`'s verdicts. It exits with 0 for a false formula, and says "satisfied" in answers that are none.

use crate::checker::process::Output;
use crate::checker::reason::{Reason, UppaalProblem};
use crate::diagnostic::one_line;

/// Each with the phrases that tell of it.
const PROBLEMS: [(UppaalProblem, &[&str]); 3] = [
    (
        UppaalProblem::NoLicence,
        &["License does not cover", "license key is not set", "Failed to retrieve", "required for activation"],
    ),
    (UppaalProblem::OutOfRange, &["is out of range"]),
    (UppaalProblem::OutOfMemory, &["Out of memory"]),
];

/// For each of `count` queries in turn, whether it is satisfied. `out_of_time` is the reason if the program was stopped.
pub fn verdicts(output: &Output, count: usize, out_of_time: Reason) -> Vec<Result<bool, Reason>> {
    let line_with = |signs: &[&str]| output.text.lines().find(|line| signs.iter().any(|sign| line.contains(sign)));
    let problem = PROBLEMS.into_iter().find_map(|(problem, signs)| Some((problem, line_with(signs)?)));
    let mut verdicts: Vec<_> = output.text.lines().filter_map(verdict).collect();
    let has_error = line_with(&["[error]", "-- Aborted"]).is_some();
    let was_cut_short = match problem {
        Some((problem, _)) => problem == UppaalProblem::OutOfMemory && !has_gone_on(&output.text),
        None => output.status.is_none() && !has_error,
    };
    let is_whole = problem.is_none() && output.succeeded() && !has_error && verdicts.len() == count;
    // Verdicts are known by their order alone, so after any other fault none can be told to be a query's.
    if !is_whole && !was_cut_short {
        verdicts.clear();
    }
    let reason = match problem {
        Some((problem, line)) => quoted(problem, line),
        None if output.status.is_none() => out_of_time,
        None => output.no_verdict("verifyta"),
    };
    verdicts.resize(count, Err(reason));
    verdicts
}

/// Whether it gave more verdicts after it had run out of memory.
fn has_gone_on(text: &str) -> bool {
    text.lines().skip_while(|line| !line.contains("Out of memory")).any(|line| verdict(line).is_some())
}

fn verdict(line: &str) -> Option<Result<bool, Reason>> {
    let (_, said) = line.split_once("-- Formula ").or_else(|| line.split_once("-- Property "))?;
    match said.split_once("satisfied")?.0.trim() {
        "is" => Some(Ok(true)),
        "is NOT" => Some(Ok(false)),
        _ => Some(Err(quoted(UppaalProblem::Approximation, line))),
    }
}

fn quoted(problem: UppaalProblem, line: &str) -> Reason {
    Reason::Uppaal(problem, one_line(&line.replace("\u{1b}[2K", "")))
}
