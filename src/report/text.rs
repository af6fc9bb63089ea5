//! Outcomes as text for a terminal.

use std::fmt::Write;
use std::path::Path;

use anstyle::AnsiColor;

use super::{Outcome, Passage, Trace, assumptions_text};
use crate::checker::Verdict;
use crate::diagnostic::{Source, Warning};

/// Of a longer trace, only the two ends are shown. JSON has all of it.
const MAX_STEPS: usize = 200;

/// A place without its folder, which the heading gives.
pub fn place(source: &Source) -> String {
    let file = Path::new(&*source.file).file_name().map_or_else(Default::default, |name| name.to_string_lossy());
    Source::line(&*file, source.line).to_string()
}

pub fn outcomes_text(outcomes: &[Outcome], warnings: &[Warning]) -> String {
    let mut out = String::new();
    for outcome in outcomes {
        let (verdict, colour) = match outcome.verdict {
            Verdict::Holds => ("holds", AnsiColor::Green),
            Verdict::Violated => ("VIOLATED", AnsiColor::Red),
            Verdict::Unknown => ("unknown", AnsiColor::Yellow),
        };
        let style = colour.on_default();
        let states = outcome.states.map(|states| format!(", {states} states")).unwrap_or_default();
        let _ = writeln!(out, "  {style}{verdict:<8}{style:#}  {}  ({}{states})", outcome.property, outcome.checker);
        out.extend(outcome.formula.iter().map(|formula| format!("            formula: {formula}\n")));
        let reason = outcome.reason.as_deref().filter(|_| outcome.verdict == Verdict::Unknown);
        out.extend(reason.into_iter().flat_map(str::lines).map(|line| format!("            {line}\n")));
    }
    for (position, outcome) in outcomes.iter().enumerate() {
        // Several checkers' traces say the same.
        let is_told = |other: &Outcome| other.property == outcome.property && other.verdict == outcome.verdict;
        if (outcome.verdict == Verdict::Violated || outcome.trace.is_some())
            && !outcomes[..position].iter().any(is_told)
        {
            out += &details(outcome);
        }
    }
    out + &assumptions_text(warnings)
}

pub fn details(outcome: &Outcome) -> String {
    let mut text = String::new();
    let out = &mut text;
    let verb = if outcome.verdict == Verdict::Holds { "holds" } else { "is violated" };
    let meaning = if outcome.meaning == outcome.property { String::new() } else { format!(" ({})", outcome.meaning) };
    let _ = write!(out, "\n{}{meaning} {verb}", outcome.property);
    if let Some(trace) = &outcome.trace {
        out.push_str(if outcome.verdict == Verdict::Holds { ", as this run shows:\n" } else { " by this run:\n" });
        steps(trace, out);
    } else if !outcome.findings.is_empty() {
        out.push_str(":\n");
        outcome.findings.iter().for_each(|finding| passage(finding, "", out));
    } else if outcome.unreachable.is_empty() {
        let _ = writeln!(out, ": {}.", outcome.reason.as_deref().unwrap_or_default());
    } else {
        out.push_str(". No run reaches:\n");
        outcome.unreachable.iter().for_each(|element| passage(element, "", out));
    }
    text
}

pub fn steps(trace: &Trace, out: &mut String) {
    let left_out = MAX_STEPS / 2..trace.steps.len().saturating_sub(MAX_STEPS / 2);
    for (number, step) in trace.steps.iter().enumerate() {
        if trace.loop_start == Some(number) {
            out.push_str("  From here on, forever:\n");
        }
        if !left_out.contains(&number) {
            passage(step, &format!("{number}."), out);
        } else if number == left_out.start {
            let _ = writeln!(out, "  ... {} more steps, which --format json shows ...", left_out.len());
        }
    }
    if !trace.ending.is_empty() {
        out.push_str("  In the end:\n");
        trace.ending.iter().for_each(|fact| passage(fact, "", out));
    }
}

pub fn passage(passage: &Passage, label: &str, out: &mut String) {
    for (position, line) in passage.lines.iter().enumerate() {
        let (label, indent) = (if position == 0 { label } else { "" }, if line.is_detail { "    " } else { "" });
        let _ = writeln!(out, "{label:>6} {indent}{}", line.placed());
    }
}
