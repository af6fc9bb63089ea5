//! `check`: verifies each model, and tells the outcomes.

use serde_json::json;

use crate::checker;
use crate::cli::arguments::Check;
use crate::cli::batch::Batch;
use crate::cli::highlight::Highlight;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::Result;
use crate::export::drawio::Mark;
use crate::report::{self, Checked};
use crate::{Model, Outcome, Verdict};

pub fn run(command: &Check, results: &mut Results) -> Result<()> {
    let (mut batch, options) = (Batch::of_models(&command.models, None), command.checkers.options(&command.models));
    batch.options.keeps_diagrams = command.reports.is_wanted();
    let highlight = Highlight::new(command.highlight.as_deref(), &batch)?;
    let per_model = batch.for_each_reading(results, |input, reading, results| {
        let model = Model::complete(reading, &batch.options)?;
        // Assumptions are listed with the verdicts.
        results.console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        let outcomes = model.check(&options);
        if checker::interrupted() {
            return Ok((Vec::new(), None));
        }
        outcomes.iter().for_each(|outcome| results.count_verdict(outcome.verdict.into()));
        results.console.section(&model.reading, || report::outcomes_text(&outcomes, model.warnings()));
        results.add_model(&model.reading, json!({ "results": outcomes }));
        let marks = marks(&model, &outcomes);
        let report = command.reports.is_wanted().then(|| Report {
            input: model.reading.path.clone(),
            subfolder: input.subfolder_of(&model.reading.path),
            scenario_file: model.scenario_file(&outcomes),
        });
        results.document.checked.push(Checked {
            title: model.reading.title(),
            input: model.reading.source(),
            outcomes,
            warnings: model.reading.warnings,
        });
        Ok((marks, report))
    });
    let (marks, reports): (Vec<_>, Vec<_>) = per_model.into_iter().unzip();
    reports::write(&Vec::from_iter(reports.into_iter().flatten()), &command.reports, results);
    highlight.write(&Vec::from_iter(marks.into_iter().flatten()), results)
}

/// The arrows of the first counterexample, or else of the first run.
fn marks(model: &Model, outcomes: &[Outcome]) -> Vec<Mark> {
    let traces = outcomes.iter().filter_map(|outcome| Some((outcome.verdict, outcome.trace.as_ref()?)));
    let first = traces.min_by_key(|(verdict, _)| *verdict != Verdict::Violated);
    match (model.reading.content.interaction(), first) {
        (Some(drawn), Some((_, trace))) => report::marks(drawn, trace),
        _ => Vec::new(),
    }
}
