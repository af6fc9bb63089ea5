//! Advice that can be read off state machines, once their names and types are known.

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Finder, Finding, Kind, slips};
use crate::arena::Id;
use crate::diagnostic::{SlipKind, Source, is_near_spelling};
use crate::lang::{Statement, StatementKind, Term};
use crate::model::{ElementId, Transition};
use crate::resolve::machines::{Object, TypedSystem};
use crate::resolve::typed::Expression;

/// Only so many doubtful names of a class are compared with all its others.
const MAX_COMPARED: usize = 200;

pub static SIGNALS_AWAITED: Kind = Kind {
    name: "signals-awaited",
    meaning: "an object that is sent a signal has a transition on it",
    finder: Finder::Reading(|reading| slips(reading, SlipKind::UnawaitedSignal)),
};

pub static NO_STRAY_VARIABLE: Kind = Kind {
    name: "no-stray-variable",
    meaning: "no value is written under one name or in one class, and read under another",
    finder: Finder::System(stray_variables),
};

pub static NO_CONSTANT_GUARD: Kind = Kind {
    name: "no-constant-guard",
    meaning: "no guard is decided by attributes that nothing sets",
    finder: Finder::System(constant_guards),
};

pub static NO_HIDDEN_TRANSITION: Kind = Kind {
    name: "no-hidden-transition",
    meaning: "no transition always loses its event to those inside its source",
    finder: Finder::System(hidden_transitions),
};

/// The names in the guards and actions of one class, each with its first place.
struct Names<'a> {
    object: Id<Object>,
    class: &'a str,
    written: IndexMap<String, &'a Source>,
    read: IndexMap<String, &'a Source>,
    /// Those that are read by a guard that is not understood.
    guessed: IndexMap<String, &'a Source>,
}

impl<'a> Names<'a> {
    fn of(system: &'a TypedSystem, object: Id<Object>) -> Self {
        let (chart, class) = (system.objects.chart(object), &system.objects[object].class_name);
        let (mut written, mut read, mut guessed) = Default::default();
        let add = |names: &mut IndexMap<String, &'a Source>, term: &Term, source: &'a Source| {
            term.walk(&mut |part| _ = part.own_name().map(|name| names.entry(name.into()).or_insert(source)));
        };
        for (id, transition) in chart.machine.transitions.iter() {
            let (Some(term), Some(guard)) = (&chart.guards[id], &transition.guard) else { continue };
            add(&mut read, term, &guard.source);
            let typed = &system.behaviours[object].guards[id];
            if typed.as_ref().is_some_and(|typed| typed.contains(&|part| matches!(part, Expression::Free(_)))) {
                add(&mut guessed, term, &guard.source);
            }
        }
        chart.changes.values().for_each(|term| add(&mut read, term, &chart.machine.source));
        let of_states = [&chart.entries, &chart.activities, &chart.exits].into_iter().flat_map(|table| table.values());
        for code in chart.effects.values().chain(of_states).flatten() {
            Statement::walk(&code.statements, &mut |statement| match &statement.kind {
                StatementKind::Assign(place, value) if place.own_name().is_some() => {
                    add(&mut written, place, &code.source);
                    add(&mut read, value, &code.source);
                }
                _ => statement.terms().into_iter().for_each(|term| add(&mut read, term, &code.source)),
            });
        }
        Self { object, class, written, read, guessed }
    }
}

/// An output is written and never read on purpose. So only an undeclared name counts, and only one that has a twin.
fn stray_variables(system: &TypedSystem) -> Vec<Finding> {
    let objects = system.objects.active().unique_by(|object| &system.objects[*object].class_name);
    let classes = objects.map(|object| Names::of(system, object)).collect_vec();
    let mut findings = Vec::new();
    for Names { object, class, written, read, guessed } in &classes {
        let is_undeclared = |(name, _): &(&String, _)| !system.declares(*object, name);
        let unwritten = guessed.iter().filter(is_undeclared).filter(|(name, _)| !written.contains_key(*name));
        for (name, source) in unwritten.take(MAX_COMPARED) {
            let is_writer = |other: &&Names| other.written.contains_key(name) && !other.read.contains_key(name);
            let twin = written.keys().find(|other| is_near_spelling(name, other));
            let text = match (twin, classes.iter().find(is_writer)) {
                (Some(twin), _) => format!("a guard of {class} reads `{name}`, but what is set is `{twin}`"),
                (_, Some(Names { class: writer, .. })) => {
                    format!("a guard of {class} reads `{name}`, but only {writer} sets one, which nothing reads")
                }
                _ => continue,
            };
            findings.push(Finding::new(text, source, &format!("{class}.{name}")));
        }
        let unread = written.iter().filter(is_undeclared).filter(|(name, _)| !read.contains_key(*name));
        for (name, source) in unread.take(MAX_COMPARED) {
            let mut declared = read.keys().filter(|other| system.declares(*object, other));
            if let Some(twin) = declared.find(|other| is_near_spelling(name, other)) {
                let text =
                    format!("{class} sets `{name}`, which is not declared and never read; did you mean `{twin}`?");
                findings.push(Finding::new(text, source, &format!("{class}.{name}")));
            }
        }
    }
    findings
}

/// Guards that attributes decide which nothing sets. One that differs from object to object is a setting of theirs.
fn constant_guards(system: &TypedSystem) -> Vec<Finding> {
    let constant = |variable| system.data.variables[variable].values.single();
    let mut copies: IndexMap<_, Vec<_>> = IndexMap::new();
    for me in system.objects.active() {
        let chart = system.objects.chart(me);
        for (id, guard) in system.behaviours[me].guards.iter() {
            if let (Some(guard), Some(origin)) = (guard, chart.transition_origins[id]) {
                copies.entry(origin).or_default().push((&chart.machine.transitions[id], guard));
            }
        }
    }
    let finding = |copies: Vec<_>| {
        let &(transition, guard): &(&Transition, &Expression) = copies.first()?;
        let value = copies.iter().map(|(_, guard)| guard.evaluate(&constant)).all_equal_value().ok()??;
        let names = guard.variables().into_iter().map(|id| system.settings_key(id)).unique().collect_vec();
        let hint = format!("if that is done from outside, write \"{}\" = \"any\" under [variables]", names.first()?);
        let (written, unset) = (transition.guard_text(), names.join(" or "));
        let text = format!("[{written}] is always {}, as nothing sets {unset}", value != 0);
        let finding = Finding::new(text, &transition.guard.as_ref()?.source, &names[0]);
        Some(Finding { hint: Some(hint), names, ..finding })
    };
    // One setting mends all the guards on an attribute.
    let mut by_attribute: IndexMap<String, Vec<Finding>> = IndexMap::new();
    for finding in copies.into_values().filter_map(finding) {
        by_attribute.entry(finding.names[0].clone()).or_default().push(finding);
    }
    let first_of = |mut alike: Vec<Finding>| {
        let (count, mut first) = (alike.len(), alike.swap_remove(0));
        if count > 1 {
            first.headline.text += &format!("; {count} guards are decided by {}", first.names[0]);
        }
        first
    };
    by_attribute.into_values().map(first_of).collect()
}

fn hidden_transitions(system: &TypedSystem) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, machine) in system.model.machines.iter().filter(|(_, machine)| !machine.is_imported) {
        for (own, transition) in machine.transitions.iter().filter(|(_, one)| machine.always_hides(one)) {
            let (from, trigger) = (machine.vertices[transition.from].label(), transition.trigger_text());
            let text =
                format!("{} never fires, as every state in {from} takes {trigger} first", machine.describe(transition));
            let finding = Finding::new(text, &transition.source, &format!("{from}.{trigger}"));
            findings.push(Finding { echoes: Some(ElementId::Transition(id, own)), ..finding });
        }
    }
    findings
}
