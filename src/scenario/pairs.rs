//! Two models on one page: two versions of some machines, or a scenario and the machines that are to play it.
//!
//! The second is drawn beside the first, with keys that go on from the first's. So one finding can point into both.

use itertools::Itertools;

use super::diagrams::Diagrams;
use super::{Finding, Recorder, Scenario, ScenarioFile, Sentence, Severity, VerdictLine};
use crate::model::Content;
use crate::{Model, Outcome, Trace};

/// A run that only one version allows, and how far the other follows it.
pub struct Divergence<'a> {
    pub run: &'a Trace,
    pub nearest: &'a Trace,
}

/// The arrays have the old version first. `names` are what the two are called.
pub fn of_versions(
    models: &[Model; 2],
    names: [&str; 2],
    divergences: [Option<Divergence>; 2],
    outcome: &Outcome,
) -> ScenarioFile {
    let runs_of = |side: usize| {
        let (own, other) = (names[side], names[1 - side]);
        let exclusive = divergences[side].as_ref().map(|it| (format!("Only in the {own} version"), it.run));
        let nearest = divergences[1 - side]
            .as_ref()
            .map(|it| (format!("The {own} version, in place of the {other} one's run"), it.nearest));
        [exclusive, nearest]
    };
    let (old, [only_old, nearest_old]) = record_version(Diagrams::default(), &models[0], names[0], runs_of(0));
    let (mut recorder, [only_new, nearest_new]) = record_version(old.diagrams, &models[1], names[1], runs_of(1));

    let mut scenarios = Vec::new();
    let pairs = [only_old.zip(nearest_new), only_new.zip(nearest_old)];
    for ((pair, divergence), name) in pairs.into_iter().zip(&divergences).zip(names) {
        let (Some((mut run, nearest)), Some(divergence)) = (pair, divergence) else { continue };
        // An ending speaks of both versions, and only now are both drawn.
        let ending = divergence.run.ending.iter();
        run.ending_sentences =
            ending.flat_map(|fact| recorder.diagrams.places.sentences(fact, run.steps.last())).collect();
        let check = [&*outcome.property, &*outcome.meaning];
        let finding =
            Finding::new(Severity::Fault, &format!("Only in the {name} version"), check, run.ending_sentences.clone());
        recorder.findings.push(Finding {
            scenario: Some(scenarios.len()),
            counterpart: Some(scenarios.len() + 1),
            ..finding
        });
        scenarios.extend([run, nearest]);
    }
    if let Some(reason) = &outcome.reason {
        let sentences = ["Not all runs were compared".to_string(), reason.clone()].map(Sentence::from).into();
        recorder.findings.push(Finding::new(
            Severity::Unknown,
            "No answer",
            [&outcome.property, &outcome.meaning],
            sentences,
        ));
    }
    let warnings = models.iter().flat_map(Model::warnings).cloned().collect_vec();
    recorder.scenario_file(vec![VerdictLine::of(outcome)], &warnings, scenarios)
}

fn record_version<'a>(
    drawn: Diagrams<'a>,
    model: &'a Model,
    name: &str,
    runs: [Option<(String, &Trace)>; 2],
) -> (Recorder<'a>, [Option<Scenario>; 2]) {
    let first_graph = drawn.graphs.len();
    let mut recorder = Recorder::beside(drawn, &model.reading.content, &model.summary, &model.network);
    for graph in &mut recorder.diagrams.graphs[first_graph..] {
        graph.title = format!("{}, {name} version", graph.title);
    }
    let scenarios = runs.map(|run| run.map(|(title, trace)| recorder.record(title, trace.clone()).scenario));
    (recorder, scenarios)
}

/// `machines` have the scenario as a monitor.
pub fn of_conformance(scenario: &Content, machines: &Model, outcomes: &[Outcome]) -> ScenarioFile {
    let drawn = Diagrams::of_scenario(scenario);
    let mut recorder = Recorder::beside(drawn, &machines.reading.content, &machines.summary, &machines.network);
    let scenarios = recorder.record_findings(outcomes, &[]);
    recorder.scenario_file(outcomes.iter().map(VerdictLine::of).collect(), machines.warnings(), scenarios)
}
