//! Outcomes as text for a terminal.

use std::fmt::Write;
use std::path::Path;

use anstyle::AnsiColor;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::screen::Room;
use super::{Advice, Event, Outcome, Passage, Trace};
use crate::checker::Verdict;
use crate::diagnostic::Source;

/// Where a run is told in one line.
const MAX_BRIEF_STEPS: usize = 4;

/// A place without its folder, which the heading gives.
pub fn place(source: &Source) -> String {
    let file = Path::new(&*source.file).file_name().map_or_else(Default::default, |name| name.to_string_lossy());
    Source::line(&*file, source.line).to_string()
}

/// A line for each outcome.
pub(super) fn verdicts(outcomes: &[Outcome]) -> String {
    let mut out = String::new();
    for (position, outcome) in outcomes.iter().enumerate() {
        let (verdict, colour) = match outcome.verdict {
            Verdict::Holds => ("holds", AnsiColor::Green),
            Verdict::Violated => ("VIOLATED", AnsiColor::Red),
            Verdict::Unknown => ("unknown", AnsiColor::Yellow),
        };
        let style = colour.on_default();
        let states = match outcome.states {
            Some(crate::checker::MAX_STATE_COUNT) => ", over 10^15 states".into(),
            Some(states) => format!(", {states} states"),
            None => String::new(),
        };
        let _ = writeln!(out, "  {style}{verdict:<8}{style:#}  {}  ({}{states})", outcome.property, outcome.checker);
        out.extend(outcome.formula.iter().map(|formula| format!("            formula: {formula}\n")));
        // A reason that several in a row have is told after the last.
        let is_last = outcomes.get(position + 1).is_none_or(|next| next.reason != outcome.reason);
        let reason = outcome.reason.as_deref().filter(|_| outcome.verdict == Verdict::Unknown && is_last);
        out.extend(reason.into_iter().flat_map(str::lines).map(|line| format!("            {line}\n")));
    }
    out
}

/// The runs and causes behind the verdicts.
pub(super) fn evidence(outcomes: &[Outcome], room: &Room) -> String {
    let mut out = String::new();
    for (position, outcome) in outcomes.iter().enumerate() {
        // Several checkers' traces say the same.
        let is_told = |other: &Outcome| other.property == outcome.property && other.verdict == outcome.verdict;
        if (outcome.verdict == Verdict::Violated || outcome.trace.is_some())
            && !outcomes[..position].iter().any(is_told)
        {
            out += &details_within(outcome, room);
        }
    }
    out
}

/// The advice, and the checks of advice that could not be finished.
pub(super) fn advice(advice: &[Advice], undecided: &[Outcome], room: &Room) -> String {
    let mut out = String::new();
    let last_traced = advice.iter().rfind(|one| one.trace.is_some()).map(|one| one.check);
    for (check, group) in &advice.iter().chunk_by(|one| one.check) {
        let group = group.collect_vec();
        let (word, colour) =
            if group[0].is_denied { ("DENIED", AnsiColor::Red) } else { ("advice", AnsiColor::Yellow) };
        let style = colour.on_default();
        let _ = writeln!(out, "\n{style}{word}{style:#}: {check}");
        listed(&group, room.items, &mut out, |one, out| piece_of_advice(one, room, out));
        if Some(check) == last_traced {
            let _ = writeln!(out, "  `-p {check}` shows a whole run, and `--allow {check}` leaves that advice out.");
        }
    }
    for (reason, group) in &undecided.iter().chunk_by(|outcome| outcome.reason.as_deref().unwrap_or_default()) {
        let names = group.map(|outcome| &outcome.property).join(", ");
        let _ = writeln!(out, "\nThere may be more advice from {names}: {reason}");
    }
    out
}

pub fn advice_details(advice: &Advice) -> String {
    let mut out = String::new();
    piece_of_advice(advice, &Room::FULL, &mut out);
    out
}

fn piece_of_advice(advice: &Advice, room: &Room, out: &mut String) {
    passage_within(&advice.passage, "", room, out);
    let trace = advice.trace.iter().filter(|_| !advice.is_minor);
    out.extend(trace.map(|trace| format!("           {}\n", brief(trace))));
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

fn listed<T>(items: &[T], most: usize, out: &mut String, mut write: impl FnMut(&T, &mut String)) {
    items.iter().take(most).for_each(|item| write(item, out));
    if items.len() > most {
        let _ = writeln!(out, "       ... and {} more, which {} shows", items.len() - most, shown_by(most));
    }
}

/// The option that shows more than so many.
fn shown_by(count: usize) -> &'static str {
    if count < Room::FULL.items { "--full" } else { "--format json" }
}

fn passages<'a>(all: impl IntoIterator<Item = &'a Passage>, most: usize, room: &Room, out: &mut String) {
    listed(&Vec::from_iter(all), most, out, |one, out| passage_within(one, "", room, out));
}

/// The first deadlock that is no plain dead end is told with its run, and the others by what is new in them.
fn deadlocks(first: &Trace, others: &[Trace], room: &Room, out: &mut String) {
    let (dead_ends, waits): (Vec<&Trace>, Vec<&Trace>) =
        [first].into_iter().chain(others).partition(|it| it.is_dead_end);
    if let Some((full, rest)) = waits.split_first() {
        out.push_str(" by this run:\n");
        steps_within(full, room, out);
        let mut told: FxHashSet<_> = full.ending.iter().map(|fact| fact.sentences().into_iter().next()).collect();
        let (alike, rest): (Vec<&Trace>, Vec<&Trace>) =
            rest.iter().partition(|other| full.stuck_on_prose.is_some() && other.stuck_on_prose.is_some());
        if !alike.is_empty() {
            let states = alike.iter().filter_map(|other| other.stuck_on_prose.as_ref());
            let _ = writeln!(out, "  The same can happen in {}.", states.format(", "));
        }
        listed(&rest, room.items, out, |trace, out| {
            let _ = writeln!(out, "  Another deadlock comes {}:", brief(trace));
            let news = trace.ending.iter().filter(|fact| told.insert(fact.sentences().into_iter().next()));
            passages(news, room.facts, room, out);
        });
    }
    if !dead_ends.is_empty() {
        out.push_str(if waits.is_empty() { " by" } else { "  There are also" });
        out.push_str(" dead ends, which `--dead-ends ok` takes as valid ends:\n");
        let places = dead_ends.iter().flat_map(|trace| &trace.ending).filter(|fact| fact.is_dead_end);
        passages(places.unique_by(|fact| fact.lines.first().map(|line| line.origin)), room.items, room, out);
    }
}

pub fn details(outcome: &Outcome) -> String {
    details_within(outcome, &Room::FULL)
}

fn details_within(outcome: &Outcome, room: &Room) -> String {
    let mut text = String::new();
    let out = &mut text;
    let verb = if outcome.verdict == Verdict::Holds { "holds" } else { "is violated" };
    let meaning = if outcome.meaning == outcome.property { String::new() } else { format!(" ({})", outcome.meaning) };
    let _ = write!(out, "\n{}{meaning} {verb}", outcome.property);
    if let Some(trace) = outcome.trace.as_ref().filter(|it| it.is_dead_end || !outcome.other_traces.is_empty()) {
        deadlocks(trace, &outcome.other_traces, room, out);
    } else if let Some(trace) = &outcome.trace {
        out.push_str(if outcome.verdict == Verdict::Holds { ", as this run shows:\n" } else { " by this run:\n" });
        steps_within(trace, room, out);
        let others = outcome.findings.iter().filter(|one| trace.ending.iter().all(|told| told.text != one.text));
        let others = others.collect_vec();
        out.push_str(if others.is_empty() { "" } else { "  On other runs:\n" });
        passages(others, room.items, room, out);
    } else if !outcome.causes.is_empty() {
        out.push_str(":\n");
        passages(&outcome.causes, room.items, room, out);
    } else if !outcome.findings.is_empty() {
        out.push_str(":\n");
        passages(&outcome.findings, room.items, &Room::FULL, out);
    } else if outcome.unreachable.is_empty() {
        let _ = writeln!(out, ": {}.", outcome.reason.as_deref().unwrap_or_default());
    } else {
        out.push_str(". No run reaches:\n");
        passages(&outcome.unreachable, room.items, room, out);
    }
    text
}

pub fn steps(trace: &Trace, out: &mut String) {
    steps_within(trace, &Room::FULL, out);
}

fn steps_within(trace: &Trace, room: &Room, out: &mut String) {
    let left_out = room.first_steps..trace.steps.len().saturating_sub(room.last_steps);
    for (number, step) in trace.steps.iter().enumerate() {
        if trace.loop_start == Some(number) {
            let _ = match left_out.contains(&number) {
                true => writeln!(out, "  From step {number} on, forever:"),
                false => writeln!(out, "  From here on, forever:"),
            };
        }
        if !left_out.contains(&number) || left_out.len() == 1 {
            passage(step, &format!("{number}."), out);
        } else if number == left_out.start {
            let _ = writeln!(out, "  ... {} more steps, which {} shows ...", left_out.len(), shown_by(room.last_steps));
        }
    }
    if !trace.ending.is_empty() {
        out.push_str("  In the end:\n");
        passages(&trace.ending, room.facts, room, out);
    }
}

pub fn passage(passage: &Passage, label: &str, out: &mut String) {
    passage_within(passage, label, &Room::FULL, out);
}

fn passage_within(passage: &Passage, label: &str, room: &Room, out: &mut String) {
    let shown = passage.lines.len().min(room.details.saturating_add(1));
    for (position, line) in passage.lines[..shown].iter().enumerate() {
        let (label, indent) = (if position == 0 { label } else { "" }, if line.is_detail { "    " } else { "" });
        let _ = write!(out, "{label:>6} {indent}{}", line.placed());
        if position + 1 == shown && shown < passage.lines.len() {
            let _ = write!(out, "  (and {} more)", passage.lines.len() - shown);
        }
        out.push('\n');
    }
}
