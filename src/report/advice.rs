//! Advice as the user gets it, from findings and from the suspects that a search has confirmed.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Line, Passage, Trace, narrate};
use crate::advice::{self, Account, Finding, Kind, Search};
use crate::checker::Judgement;
use crate::checks::PropertyKind;
use crate::diagnostic::{Source, Warning};
use crate::engine::{Interpreter, Run};
use crate::ir::Suspect;
use crate::model::ElementId;

const MAX_LISTED: usize = 4;

/// A likely fault. It is no violation, unless its kind is denied.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The name of its kind, such as `no-dropped-event`.
    pub check: &'static str,
    /// What is wrong.
    pub text: String,
    /// The elements that it speaks of. The first is the one to look at.
    pub sources: Vec<Source>,
    /// What the settings file calls that element, to allow this for it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element: Option<String>,
    /// A run that shows it, where it takes a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
    /// Whether the user has made its kind a violation.
    #[serde(rename = "denied")]
    pub is_denied: bool,
    #[serde(skip)]
    pub(crate) passage: Passage,
    /// Whether it is a list of faults that may well be meant.
    #[serde(skip)]
    pub(crate) is_minor: bool,
    /// The warning that it stands for, which need not be told again.
    #[serde(skip)]
    pub(crate) warning: Option<Warning>,
}

impl Advice {
    pub(crate) fn of_passage(kind: &Kind, is_denied: bool, passage: Passage, element: &str) -> Self {
        let (text, sources, element) = (passage.text.clone(), passage.sources.clone(), Some(element.into()));
        Self {
            check: kind.name,
            text,
            sources,
            element,
            trace: None,
            is_denied,
            passage,
            is_minor: false,
            warning: None,
        }
    }

    fn new(kind: &Kind, is_denied: bool, Fault { passage, element, trace, minor, .. }: Fault) -> Self {
        let (text, sources, is_minor) = (passage.text.clone(), passage.sources.clone(), minor.is_some() && !is_denied);
        Self { check: kind.name, text, sources, element, trace, is_denied, passage, is_minor, warning: None }
    }

    pub(crate) fn of_finding(kind: &Kind, is_denied: bool, finding: Finding) -> Self {
        let Finding { headline, hint, names, echoes, warning } = finding;
        let mut lines = vec![Line::main(headline.text, Some(&headline.source)).about(echoes)];
        lines.extend(hint.map(|hint| Line::detail(hint, None)));
        let fault =
            Fault { passage: lines.into(), element: names.into_iter().next(), trace: None, minor: None, echoes };
        Self { warning, ..Self::new(kind, is_denied, fault) }
    }

    /// Unless it is denied, what is about an element in `told` is left out, and the minor faults become one piece.
    pub(crate) fn of_judgement(
        interpreter: &Interpreter,
        judgement: &Judgement,
        is_denied: bool,
        told: &FxHashSet<ElementId>,
    ) -> Vec<Self> {
        let Some((kind, search)) = search_of(judgement) else { return Vec::new() };
        let mut faults = faults(interpreter, judgement);
        if !is_denied {
            faults.retain(|fault| fault.echoes.is_none_or(|element| !told.contains(&element)));
            let minor = faults.extract_if(.., |fault| fault.minor.is_some()).collect();
            faults.extend(folded(search.minor_heading, minor));
        }
        faults.into_iter().map(|fault| Self::new(kind, is_denied, fault)).collect()
    }
}

pub(super) struct Fault {
    pub passage: Passage,
    element: Option<String>,
    pub trace: Option<Trace>,
    minor: Option<String>,
    echoes: Option<ElementId>,
}

impl Fault {
    fn new(interpreter: &Interpreter, search: &Search, suspect: &Suspect, run: Option<&Run>) -> Self {
        let played = run.map(|run| narrate::steps(interpreter, None, run));
        let Account { lines, minor, echoes } = (search.tell)(interpreter.network, suspect, played.as_ref());
        let element = suspect.names.first().cloned();
        Self { passage: lines.into(), element, trace: played.map(|(trace, _)| trace), minor, echoes }
    }
}

fn search_of(judgement: &Judgement) -> Option<(&'static Kind, &'static Search)> {
    if let PropertyKind::Advice(name) = judgement.property.kind { advice::search(name) } else { None }
}

/// Faults of one kind at one element are told as one, with the shortest of their runs. So are those of the objects of a
/// class, and all the conflicts of one state.
pub(super) fn faults(interpreter: &Interpreter, judgement: &Judgement) -> Vec<Fault> {
    let Some((_, search)) = search_of(judgement) else { return Vec::new() };
    let mut alike: IndexMap<_, Vec<Fault>> = IndexMap::new();
    for (suspect, run) in &judgement.confirmed {
        let fault = Fault::new(interpreter, search, suspect, run.as_ref());
        let origin = fault.passage.lines.first().and_then(|headline| headline.origin);
        // Two events that one state drops are two faults.
        let name = suspect.names.get(usize::from(origin.is_some()));
        alike.entry((origin, name)).or_default().push(fault);
    }
    alike.into_values().filter_map(merged).collect()
}

fn merged(faults: Vec<Fault>) -> Option<Fault> {
    let is_minor = faults.iter().all(|fault| fault.minor.is_some());
    let mut faults = faults.into_iter().sorted_by_key(|fault| fault.trace.as_ref().map(|trace| trace.steps.len()));
    let Fault { passage: Passage { mut lines, .. }, element, trace, minor, echoes } = faults.next()?;
    let mut others = IndexSet::new();
    for fault in faults {
        if fault.element == element {
            lines.extend(fault.passage.lines);
        } else {
            others.extend(fault.element);
        }
    }
    let mut lines = lines.into_iter().unique_by(Line::placed).collect_vec();
    if !others.is_empty() {
        lines.push(Line::detail(format!("the same goes for {}", listed(&Vec::from_iter(others))), None));
    }
    let passage = Passage::from(lines);
    let trace = trace.map(|trace| Trace { ending: vec![passage.clone()], ..trace });
    Some(Fault { trace, passage, element, minor: minor.filter(|_| is_minor), echoes })
}

/// One line for people. Its text for programs tells each fault in full, and its run is that of the first.
fn folded(heading: &str, faults: Vec<Fault>) -> Option<Fault> {
    let names = faults.iter().filter_map(|fault| fault.minor.clone()).collect_vec();
    let whole = Passage::from(faults.iter().flat_map(|fault| fault.passage.lines.clone()).collect_vec());
    let line = Line::main(format!("{heading}: {}", listed(&names)), whole.sources.first());
    let first = faults.into_iter().next()?;
    let element = first.element.filter(|_| names.len() == 1);
    Some(Fault { passage: Passage { lines: vec![line], ..whole }, element, ..first })
}

pub(super) fn listed(names: &[String]) -> String {
    match names.split_at_checked(MAX_LISTED) {
        Some((first, rest)) if rest.len() > 1 => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
