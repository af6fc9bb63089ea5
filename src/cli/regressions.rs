//! `--save-script`: counterexamples as scripts.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;

use super::outputs::Output;
use super::results::Results;
use crate::diagnostic::{Source, Warnings};
use crate::lang::is_in_name;
use crate::{Model, Options, Outcome};

struct Saved {
    input: PathBuf,
    /// What tells it from the others: its model, and its property.
    name: String,
    text: String,
    flaw: Option<&'static str>,
}

/// They are gathered from all inputs, as one alone gets the very name that the user gave.
pub struct Regressions<'a> {
    named: Option<&'a Path>,
    saved: Mutex<Vec<Saved>>,
}

impl<'a> Regressions<'a> {
    pub fn new(named: Option<&'a Path>) -> Self {
        Self { named, saved: Mutex::default() }
    }

    pub fn add(&self, model: &Model, outcomes: &[Outcome], options: &Options) {
        let traced = outcomes.iter().filter(|outcome| self.named.is_some() && outcome.trace.is_some());
        for (outcome, number) in traced.unique_by(|outcome| &outcome.property).zip(1..) {
            let (Some(regression), Ok(mut saved)) = (model.regression(outcome, options), self.saved.lock()) else {
                continue;
            };
            let is_word = outcome.property.chars().all(|c| is_in_name(c) || c == '-');
            let name =
                format!("{}.{}", model.name(), if is_word { outcome.property.clone() } else { number.to_string() });
            saved.push(Saved { input: model.reading.path.clone(), name, text: regression.text, flaw: regression.flaw });
        }
    }

    pub fn write(self, results: &mut Results) {
        let (Some(named), Ok(saved)) = (self.named, self.saved.into_inner()) else { return };
        let (count, mut warnings) = (saved.len(), Warnings::default());
        if count == 0 {
            warnings.note(&Source::file(named), "this is not written, as no state machines have a counterexample");
        }
        for Saved { input, name, text, flaw } in saved.into_iter().sorted_by_key(|one| one.input.clone()) {
            let path = if count == 1 { named.into() } else { named.with_extension(format!("{name}.script")) };
            flaw.iter().for_each(|flaw| warnings.note(&Source::file(&path), format!("it does not fail yet: {flaw}")));
            results.update(&input, &Output { path, text: text.into() }).unwrap_or_else(|error| results.error(error));
        }
        results.console.warn(&warnings.into_sorted());
    }
}
