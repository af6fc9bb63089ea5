//! Advice: faults that are nearly always worth a look, but that fail no check unless the user says so.
//!
//! [`KINDS`] is the one table of them. To add a kind that can be read off the model, write a function that gives its
//! [`Finding`]s, add a row, and describe it in `docs/advice.md`. Flags, settings and all output formats then know it.
//!
//! A kind that needs a search names its [`Suspect`]s. `observe` turns each into a goal, and `report` finds the words for
//! those that a checker confirms.

mod machines;
mod policy;
mod sequence;
mod sketches;
mod suspects;
mod usecases;

pub use policy::{Level, Policy};
pub use suspects::names_of;

use crate::ir::{Network, Suspect};
use crate::model::{Content, Text};
use crate::resolve::machines::TypedSystem;

pub const NO_STUCK_OBJECT: &str = "no-stuck-object";
pub const DETERMINISTIC: &str = "deterministic";

#[derive(Debug)]
pub struct Kind {
    /// It says what is true of a model that does not get the advice.
    pub name: &'static str,
    pub meaning: &'static str,
    pub finder: Finder,
}

#[derive(Debug)]
pub enum Finder {
    /// For state machines. `-p` takes the name of such a kind too.
    Search(fn(&Network) -> Vec<Suspect>),
    /// For state machines, when their guards and actions are typed code.
    Resolved(fn(&TypedSystem) -> Vec<Finding>),
    /// It is given models of all kinds, as they were read.
    Reading(fn(&Content) -> Vec<Finding>),
}

/// A fault that was read off a model.
#[derive(Debug, Clone)]
pub struct Finding {
    /// What is wrong, and where.
    pub headline: Text,
    /// What to do about it, where that is not plain.
    pub hint: Option<String>,
    /// What the settings file can call the element, to allow this.
    pub names: Vec<String>,
}

pub static KINDS: &[Kind] = &[
    Kind {
        name: NO_STUCK_OBJECT,
        meaning: "each object can always go on, until it ends",
        finder: Finder::Search(suspects::stuck_objects),
    },
    Kind {
        name: "no-dropped-event",
        meaning: "every event that is taken from a queue fires a transition",
        finder: Finder::Search(suspects::dropped_events),
    },
    Kind {
        name: DETERMINISTIC,
        meaning: "no step has to choose between transitions whose guards both hold",
        finder: Finder::Search(suspects::conflicts),
    },
    Kind {
        name: "time-passes",
        meaning: "time can always pass again while a timer runs or an input is awaited",
        finder: Finder::Search(|_| vec![Suspect::TimeLock]),
    },
    Kind {
        name: "no-constant-guard",
        meaning: "no guard is decided by attributes that nothing sets",
        finder: Finder::Resolved(machines::constant_guards),
    },
    Kind {
        name: "no-dead-end",
        meaning: "in a sketch with a final state, every other state has a way out",
        finder: Finder::Reading(sketches::dead_ends),
    },
    Kind {
        name: "distinct-guards",
        meaning: "no two operands of an alt have the same guard",
        finder: Finder::Reading(sequence::repeated_guards),
    },
    Kind {
        name: "distinct-conditions",
        meaning: "no two branches of one step have the same condition",
        finder: Finder::Reading(usecases::repeated_conditions),
    },
];

pub fn kind(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name))
}

/// The kinds that are checks too.
pub fn searched() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().filter(|kind| matches!(kind.finder, Finder::Search(_)))
}

/// The findings that are wanted and need the typed system, which is not kept. Each has the name of its kind.
pub fn of_resolved(system: &TypedSystem) -> Vec<(&'static str, Finding)> {
    let mut findings = Vec::new();
    for kind in KINDS.iter().filter(|kind| system.config.policy.level(kind) != Level::Allow) {
        if let Finder::Resolved(find) = kind.finder {
            findings.extend(find(system).into_iter().map(|finding| (kind.name, finding)));
        }
    }
    findings
}
