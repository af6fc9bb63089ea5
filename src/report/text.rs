//! Outcomes as text for a terminal.

use std::fmt::Write;
use std::path::Path;

use anstyle::AnsiColor;
use itertools::Itertools;

use super::{Advice, Event, Outcome, Passage, Trace};
use crate::checker::Verdict;
use crate::diagnostic::Source;

/// Of a longer trace, only the two ends are shown. JSON has all of it.
const MAX_STEPS: usize = 200;
/// Of causes, of deadlocks, and of the advice of one kind. JSON has them all.
const MAX_LISTED: usize = 8;
/// Where a run is told in one line.
const MAX_BRIEF_STEPS: usize = 4;

/// A place without its folder, which the heading gives.
pub fn place(source: &Source) -> String {
    let file = Path::new(&*source.file).file_name().map_or_else(Default::default, |name| name.to_string_lossy());
    Source::line(&*file, source.line).to_string()
}

pub fn outcomes_text(outcomes: &[Outcome]) -> String {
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
    out
}

/// The advice, and the checks of advice that could not be finished.
pub fn advice_text(advice: &[Advice], undecided: &[Outcome]) -> String {
    let mut out = String::new();
    for (check, group) in &advice.iter().chunk_by(|one| one.check) {
        let group = group.collect_vec();
        let (word, colour) =
            if group[0].is_denied { ("DENIED", AnsiColor::Red) } else { ("advice", AnsiColor::Yellow) };
        let style = colour.on_default();
        let _ = writeln!(out, "\n{style}{word}{style:#}: {check}");
        listed(&group, &mut out, |one, out| *out += &advice_details(one));
    }
    if let Some(traced) = advice.iter().find(|one| one.trace.is_some()) {
        let _ = writeln!(out, "  `-p {0}` shows a whole run, and `--allow {0}` leaves that advice out.", traced.check);
    }
    for (reason, group) in &undecided.iter().chunk_by(|outcome| outcome.reason.as_deref().unwrap_or_default()) {
        let names = group.map(|outcome| &outcome.property).join(", ");
        let _ = writeln!(out, "\nThere may be more advice from {names}: {reason}");
    }
    out
}

pub fn advice_details(advice: &Advice) -> String {
    let mut out = String::new();
    passage(&advice.passage, "", &mut out);
    out.extend(advice.trace.iter().map(|trace| format!("           {}\n", brief(trace))));
    out
}

/// A run in one line, by its last steps.
fn brief(trace: &Trace) -> String {
    let fired = trace.steps.iter().skip(1).filter_map(|step| {
        step.events.iter().find_map(|event| if let Event::Fired(fired) = event { Some(fired) } else { None })
    });
    let fired = fired.collect_vec();
    let last = &fired[fired.len().saturating_sub(MAX_BRIEF_STEPS)..];
    let by_object = last.chunk_by(|one, next| one.object == next.object).map(|steps| {
        let names = steps.iter().map(|fired| &fired.name).join(", ");
        steps[0].object.iter().chain([&names]).join(": ")
    });
    match by_object.format("; ") {
        _ if fired.is_empty() => "from the start".into(),
        told if last.len() == fired.len() => format!("after {told}"),
        told => format!("after {} transitions, the last being {told}", fired.len()),
    }
}

fn listed<T>(items: &[T], out: &mut String, mut write: impl FnMut(&T, &mut String)) {
    items.iter().take(MAX_LISTED).for_each(|item| write(item, out));
    if items.len() > MAX_LISTED {
        let _ = writeln!(out, "       ... and {} more, which --format json shows", items.len() - MAX_LISTED);
    }
}

/// The first deadlock that is no plain dead end is told in full, and the others in brief.
fn deadlocks(first: &Trace, others: &[Trace], out: &mut String) {
    let (dead_ends, waits): (Vec<&Trace>, Vec<&Trace>) =
        [first].into_iter().chain(others).partition(|it| it.is_dead_end);
    if let Some((full, rest)) = waits.split_first() {
        out.push_str(" by this run:\n");
        steps(full, out);
        listed(rest, out, |trace, out| {
            let _ = writeln!(out, "  Another deadlock comes {}:", brief(trace));
            trace.ending.iter().for_each(|fact| passage(fact, "", out));
        });
    }
    if !dead_ends.is_empty() {
        out.push_str(if waits.is_empty() { " by" } else { "  There are also" });
        out.push_str(" dead ends, which `--dead-ends ok` takes as valid ends:\n");
        let places = dead_ends.iter().flat_map(|trace| &trace.ending).filter(|fact| fact.is_dead_end);
        listed(&places.unique_by(|fact| &fact.sources).collect_vec(), out, |fact, out| passage(fact, "", out));
    }
}

pub fn details(outcome: &Outcome) -> String {
    let mut text = String::new();
    let out = &mut text;
    let verb = if outcome.verdict == Verdict::Holds { "holds" } else { "is violated" };
    let meaning = if outcome.meaning == outcome.property { String::new() } else { format!(" ({})", outcome.meaning) };
    let _ = write!(out, "\n{}{meaning} {verb}", outcome.property);
    if let Some(trace) = outcome.trace.as_ref().filter(|it| it.is_dead_end || !outcome.other_traces.is_empty()) {
        deadlocks(trace, &outcome.other_traces, out);
    } else if let Some(trace) = &outcome.trace {
        out.push_str(if outcome.verdict == Verdict::Holds { ", as this run shows:\n" } else { " by this run:\n" });
        steps(trace, out);
        let others = outcome.findings.iter().filter(|one| trace.ending.iter().all(|told| told.text != one.text));
        let others = others.collect_vec();
        out.push_str(if others.is_empty() { "" } else { "  On other runs:\n" });
        listed(&others, out, |finding, out| passage(finding, "", out));
    } else if !outcome.causes.is_empty() {
        out.push_str(":\n");
        listed(&outcome.causes, out, |cause, out| passage(cause, "", out));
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
