//! What each use case holds, with all that it includes.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use crate::arena::{Id, Table};
use crate::model::usecases::{Check, Specification, Step, UseCase, names_in};

pub struct Contents<'a> {
    pub of: Table<UseCase, Held<'a>>,
    pub is_included: Table<UseCase, bool>,
    /// For each kind and name, the steps that have such an annotation.
    sites: IndexMap<(&'a str, &'a str), Vec<Id<Step>>>,
}

#[derive(Clone, Default)]
pub struct Held<'a> {
    /// Kinds and names.
    pub events: BTreeSet<(&'a str, &'a str)>,
    pub flags_read: BTreeSet<String>,
    pub flags_written: BTreeSet<&'a str>,
}

impl<'a> Contents<'a> {
    pub fn new(model: &'a Specification) -> Self {
        let mut held = model.use_cases.map(|_| None);
        model.use_cases.ids().for_each(|id| gather(model, id, &mut held));
        let mut sites: IndexMap<_, Vec<_>> = IndexMap::new();
        let mut is_included = model.use_cases.map(|_| false);
        for (id, step) in model.steps.iter() {
            step.includes.iter().flatten().for_each(|other| is_included[*other] = true);
            for event in step.events() {
                let steps = sites.entry(event).or_default();
                steps.extend((steps.last() != Some(&id)).then_some(id));
            }
        }
        Self { of: held.values_mut().map(|held| held.take().unwrap_or_default()).collect(), is_included, sites }
    }

    pub fn sites(&self, kind: &'a str, name: &'a str) -> &[Id<Step>] {
        self.sites.get(&(kind, name)).map_or(&[], Vec::as_slice)
    }

    /// Whether the property is a standard check of a name that is in use.
    pub fn is_checked(&self, property: &str) -> bool {
        Check::of(property)
            .is_some_and(|(check, name)| check.pair().iter().any(|kind| self.sites.contains_key(&(*kind, name))))
    }

    /// The kinds and names of all annotations, in the order of the text.
    pub fn events(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.sites.keys().copied()
    }
}

fn gather<'a>(model: &'a Specification, id: Id<UseCase>, all: &mut Table<UseCase, Option<Held<'a>>>) {
    if all[id].is_some() {
        return;
    }
    let mut held = Held::default();
    for own in &model.use_cases[id].steps {
        let step = &model.steps[*own];
        held.events.extend(step.events());
        held.flags_written.extend(step.flags().map(|(name, _)| name));
        let opened = step.branch.map(|branch| &model.branches[branch]).filter(|branch| branch.steps[0] == *own);
        held.flags_read.extend(opened.iter().flat_map(|branch| &branch.guard).flat_map(names_in));
    }
    for included in model.included_by(id) {
        gather(model, included, all);
        if let Some(inner) = &all[included] {
            held.events.extend(&inner.events);
            held.flags_read.extend(inner.flags_read.iter().cloned());
            held.flags_written.extend(&inner.flags_written);
        }
    }
    all[id] = Some(held);
}
