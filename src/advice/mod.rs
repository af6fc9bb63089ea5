//! Advice: faults that are nearly always worth a look, but that fail no check unless the user says so.
//!
//! A [`Kind`] stands beside the code that finds it, and [`KINDS`] lists them all. To add one, write it, list it, and
//! describe it in `docs/advice.md`. Flags, settings and all output formats then know it. Its [`Finder`] says at which stage
//! it can be seen: in the model as read, in the typed model, or only by a [`Search`].

mod guards;
mod machines;
mod policy;
mod searched;
mod sequence;
mod sketches;
mod usecases;

pub use policy::{Level, Policy};
pub use searched::{Account, Search};

use crate::diagnostic::{SlipKind, Source, Warning};
use crate::model::{ElementId, Text};
use crate::reading::Reading;
use crate::resolve::interactions::TypedDiagram;
use crate::resolve::machines::TypedSystem;

/// In the order in which they are told.
pub static KINDS: &[&Kind] = &[
    &searched::stuck::KIND,
    &searched::drops::KIND,
    &searched::conflicts::KIND,
    &searched::time_lock::KIND,
    &machines::SIGNALS_AWAITED,
    &machines::NO_STRAY_VARIABLE,
    &machines::NO_CONSTANT_GUARD,
    &machines::NO_HIDDEN_TRANSITION,
    &sketches::NO_DEAD_END,
    &sequence::CALLS_ANSWERED,
    &sequence::REPLIES_CALLED_FOR,
    &sequence::WITHIN_LIFETIME,
    &sequence::LOCAL_ALT,
    &guards::DISTINCT_GUARDS,
    &guards::NO_GUARD_OVERLAP,
    &guards::NO_GUARD_GAP,
    &usecases::CONSISTENT_LABELS,
    &usecases::CONSISTENT_NAMES,
    &usecases::BRANCHES_END,
    &usecases::DISTINCT_CONDITIONS,
    &usecases::PRECONDITIONS_MET,
    &PLAYABLE_SCENARIOS,
];

pub static PLAYABLE_SCENARIOS: Kind = Kind {
    name: crate::checks::PLAYABLE,
    meaning: "the machines in a scenario's folder whose names fit can play it",
    finder: Finder::Neighbours,
};

#[derive(Debug)]
pub struct Kind {
    /// It says what is true of a model that does not get the advice.
    pub name: &'static str,
    pub meaning: &'static str,
    pub finder: Finder,
}

#[derive(Debug)]
pub enum Finder {
    /// It is given models of all kinds, as they were read, with their warnings.
    Reading(fn(&Reading) -> Vec<Finding>),
    System(fn(&TypedSystem) -> Vec<Finding>),
    Diagram(fn(&TypedDiagram) -> Vec<Finding>),
    /// For state machines. `-p` takes the name of such a kind too.
    Search(Search),
    /// It takes two models, so only a batch finds it, with `against::neighbours`.
    Neighbours,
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
    /// Where a verdict tells of this element, the finding is no news.
    pub echoes: Option<ElementId>,
    /// The warning that it stands for.
    pub warning: Option<Warning>,
}

impl Finding {
    fn new(text: String, source: &Source, name: &str) -> Self {
        let headline = Text { text, source: source.clone() };
        Self { headline, hint: None, names: vec![name.into()], echoes: None, warning: None }
    }
}

/// The mistakes of one kind that were met while the model was read or resolved.
fn slips(reading: &Reading, kind: SlipKind) -> Vec<Finding> {
    let finding = |warning: &Warning| {
        let slip = warning.slip.as_ref().filter(|slip| slip.kind == kind)?;
        let finding = Finding::new(warning.message.clone(), &warning.source, &slip.element);
        Some(Finding { warning: Some(warning.clone()), ..finding })
    };
    reading.warnings.iter().filter_map(finding).collect()
}

pub fn kind(name: &str) -> Option<&'static Kind> {
    KINDS.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(name))
}

pub fn search(name: &str) -> Option<(&'static Kind, &'static Search)> {
    let kind = kind(name)?;
    if let Finder::Search(search) = &kind.finder { Some((kind, search)) } else { None }
}

/// The kinds that are checks too.
pub fn searched() -> impl Iterator<Item = &'static Kind> {
    KINDS.iter().copied().filter(|kind| matches!(kind.finder, Finder::Search(_)))
}

/// The findings that are wanted and need the typed system, which is not kept. Each has the name of its kind.
pub fn of_system(system: &TypedSystem) -> Vec<(&'static str, Finding)> {
    wanted(system.config.policy, |finder| if let Finder::System(find) = finder { find(system) } else { Vec::new() })
}

/// Like [`of_system`].
pub fn of_diagram(diagram: &TypedDiagram) -> Vec<(&'static str, Finding)> {
    wanted(diagram.config.policy, |finder| if let Finder::Diagram(find) = finder { find(diagram) } else { Vec::new() })
}

fn wanted(policy: &Policy, run: impl Fn(&Finder) -> Vec<Finding>) -> Vec<(&'static str, Finding)> {
    let kinds = KINDS.iter().filter(|kind| policy.level(kind) != Level::Allow);
    kinds.flat_map(|kind| run(&kind.finder).into_iter().map(|finding| (kind.name, finding))).collect()
}
