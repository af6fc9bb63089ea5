//! Tests of meaning: small models with known verdicts, and random ones on which all checkers must agree.
//!
//! They are inside the crate because the IL is read back into the IR. `tests/` drives the command line.

mod advice;
mod assumptions;
mod conformance;
mod drawing;
mod edits;
mod il_reader;
mod like_c;
mod limits;
mod notation;
mod patterns;
pub mod random;
pub mod random_systems;
mod spoiled;
mod step_formulas;
mod unreadable;

use std::time::Duration;

use crate::checker::{self, CheckOptions, Checker};
use crate::ir::{Goal, Network, Property};
use crate::{Model, Options, Target, Verdict};

/// What gives verdicts. A checker that is not installed says `unknown`, which fails the test.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Engine {
    Checker(Checker),
    /// The IL, read back and given to whichever checker can decide each formula.
    Il,
}

impl Engine {
    /// What each engine owes an answer to. It is stated here, and not asked of the engine, so that none can fall silent.
    fn must_answer(self, network: &Network, property: &Property) -> bool {
        property.goals.iter().all(|goal| match (self, goal) {
            (Self::Checker(Checker::Spin) | Self::Il, Goal::Tree(_)) => false,
            (Self::Il, Goal::Run { unless, .. }) => network.fairness.is_empty() && unless.as_response().is_some(),
            _ => true,
        })
    }
}

const ENGINES: [Engine; 4] =
    [Engine::Checker(Checker::Builtin), Engine::Checker(Checker::Spin), Engine::Checker(Checker::Nusmv), Engine::Il];

/// Only ends a hang: no verdict may depend on how fast or how busy the machine is.
const TIMEOUT: Duration = Duration::from_secs(1200);

/// A property's name, its verdict, and why that is unknown.
type Answer = (String, Verdict, String);

/// Loads the first model of the first file.
fn load(files: &[(&str, &str)], options: &Options) -> Result<Model, crate::Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Model::complete(crate::reading::Reading::each_of(&folder.path().join(files[0].0), options).remove(0)?, options)
}

/// A model in the tests' notation.
pub fn model_of(text: &str, options: &Options) -> Model {
    load(&[("model.xmi", &notation::to_xmi(text))], options).unwrap()
}

/// One answer for each property that the engine must answer. Where it gives none, that is `unknown`.
fn answers(model: &Model, engine: Engine) -> Vec<Answer> {
    let given = match engine {
        Engine::Checker(checker) => checker_answers(model, checker),
        Engine::Il => il_answers(model),
    };
    let owed = model.network.properties.iter().filter(|property| engine.must_answer(&model.network, property));
    let answer = |property: &Property| match given.iter().find(|(name, ..)| *name == property.name) {
        Some(answer) => answer.clone(),
        None => (property.name.clone(), Verdict::Unknown, "it gave no answer".into()),
    };
    owed.map(answer).collect()
}

fn checker_answers(model: &Model, checker: Checker) -> Vec<Answer> {
    let options = CheckOptions { checkers: vec![checker], timeout: Some(TIMEOUT), ..CheckOptions::default() };
    model.check(&options).into_iter().map(|one| (one.property, one.verdict, one.reason.unwrap_or_default())).collect()
}

fn il_answers(model: &Model) -> Vec<Answer> {
    let network = il_reader::read(&model.translate(Target::Verics));
    let judgements = checker::check(&network, &CheckOptions::default(), TIMEOUT);
    let map: serde_json::Value = serde_json::from_str(&model.source_map()).unwrap();
    let properties = map["properties"].as_object().unwrap().iter().filter_map(|(name, formulas)| {
        let verdicts = formulas.as_array().unwrap().iter().map(|formula| {
            judgements.iter().find(|one| one.property.name == formula.as_str().unwrap()).map(|one| one.verdict)
        });
        let verdicts: Vec<Verdict> = verdicts.collect::<Option<_>>()?;
        let worst = [Verdict::Violated, Verdict::Unknown].into_iter().find(|verdict| verdicts.contains(verdict));
        Some((name.clone(), worst.unwrap_or(Verdict::Holds), String::new()))
    });
    properties.collect()
}
