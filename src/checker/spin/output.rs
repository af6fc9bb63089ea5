//! Reads what `pan` prints. It exits with 0 whatever it found, and says "errors: 0" after searches that prove nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::process::Output;
use crate::checker::reason::{Reason, SpinProblem};
use crate::emit::Names;
use crate::engine::{Move, Run};

pub struct Report {
    pub ending: Ending,
    /// The names that the model printed with `reach`.
    pub reached: FxHashSet<String>,
    pub states: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    Complete,
    /// The claim was violated, and there is a trail.
    Error,
    CutShort(Reason),
}

#[derive(Debug, PartialEq)]
pub enum Limit {
    Time,
    Depth,
    Vector,
    Memory,
}

pub fn ending(output: &Output, for_cycles: bool) -> Result<Ending, Limit> {
    let says = |words: &str| output.text.contains(words);
    let checked = |what: &str| {
        output.text.lines().any(|line| line.trim().strip_prefix(what).is_some_and(|rest| rest.trim().starts_with('+')))
    };
    if output.status.is_none() {
        Err(Limit::Time)
    } else if says("VECTORSZ") {
        Err(Limit::Vector)
    } else if says(": assertion violated") || says(": acceptance cycle") {
        Ok(Ending::Error)
    } else if says("max search depth too small") || says("depth limit reached") {
        Err(Limit::Depth)
    } else if says("-DMEMLIM bound") || says("out of memory") {
        Err(Limit::Memory)
    } else if !output.succeeded() || !says("errors: 0") || says("Search not completed") {
        Ok(Ending::CutShort(output.no_verdict("pan")))
    } else if !says("Full statespace search") {
        Ok(Ending::CutShort(Reason::Spin(SpinProblem::NotExhaustive)))
    } else if !checked("never claim")
        || !checked("assertion violations")
        || (for_cycles && !checked("acceptance   cycles"))
    {
        Ok(Ending::CutShort(Reason::Spin(SpinProblem::NotChecked)))
    } else {
        Ok(Ending::Complete)
    }
}

/// `pan` keeps each claim's first state in a byte, and says nothing if that overflows. Number 0 is our one process.
pub fn misplaces_a_claim(header: &str) -> bool {
    let starts = header.lines().filter_map(|line| line.strip_prefix("#define _start")?.split_once(char::is_whitespace));
    starts
        .filter(|(number, _)| *number != "0")
        .any(|(_, state)| state.trim().parse().is_ok_and(|state: u32| state > 255))
}

pub fn note_reached(text: &str, reached: &mut FxHashSet<String>) {
    reached.extend(text.lines().filter_map(|line| line.strip_prefix("reached ")).map(String::from));
}

pub fn states(text: &str) -> Option<u64> {
    let line = text.lines().find(|line| line.contains("states, stored"))?;
    line.split_whitespace().next()?.parse::<f64>().ok().map(|states| states as u64)
}

/// The run that a replayed trail prints.
pub fn run(text: &str, names: &Names) -> Result<Run, String> {
    let steps: FxHashMap<&str, _> = names.steps.iter().map(|(id, name)| (name.as_str(), id)).collect();
    let mut run = Run::default();
    for line in text.lines().map(str::trim) {
        if let Some(name) = line.strip_prefix("step ") {
            run.moves.push(Move {
                step: *steps.get(name).ok_or_else(|| format!("there is no step `{name}`"))?,
                decisions: Vec::new(),
            });
        } else if let Some((decision, last)) = line.strip_prefix("pick ").zip(run.moves.last_mut()) {
            last.decisions.push(decision.parse().map_err(|_| format!("`{line}` has no number"))?);
        }
    }
    Ok(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "Full statespace search for:\n\tnever claim  \t+ (p)\n\tassertion violations\t+ (if within scope of claim)\n\
        \tacceptance   cycles \t- (not selected)\nState-vector 28 byte, depth reached 9, errors: 0\n 1.5e+08 states, stored\n";

    fn ending_of(text: &str, for_cycles: bool) -> Result<Ending, Limit> {
        ending(&Output { text: text.into(), status: Some(Default::default()) }, for_cycles)
    }

    #[test]
    fn only_a_full_search_of_the_right_kind_is_complete() {
        assert_eq!(ending_of(CLEAN, false), Ok(Ending::Complete));
        assert_eq!(states(CLEAN), Some(150_000_000));
        for (text, for_cycles) in [
            (CLEAN.to_string(), true),
            (CLEAN.replace("Full", "Bit"), false),
            (CLEAN.replace("violations\t+", "violations\t-"), false),
            (format!("Warning: Search not completed\n{CLEAN}"), false),
            (String::new(), false),
        ] {
            assert!(matches!(ending_of(&text, for_cycles), Ok(Ending::CutShort(_))), "{text}");
        }
    }

    #[test]
    fn only_claims_must_start_within_a_byte() {
        assert!(!misplaces_a_claim("#define _start2\t0 /* np_ */\n#define _start1\t255\n#define _start0\t900\n"));
        assert!(misplaces_a_claim("#define _start1\t256\n"));
    }

    #[test]
    fn limits_are_neither_proofs_nor_violations() {
        assert_eq!(ending_of(&format!("error: max search depth too small\n{CLEAN}"), false), Err(Limit::Depth));
        assert_eq!(ending_of("pan: error, VECTORSZ too small\nerrors: 1", false), Err(Limit::Vector));
    }
}
