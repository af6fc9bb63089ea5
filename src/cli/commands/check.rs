//! `check`: verifies each model, and tells the outcomes.

use serde_json::json;

use crate::checker;
use crate::cli::arguments::Check;
use crate::cli::batch::Batch;
use crate::cli::highlight::Highlight;
use crate::cli::neighbours::Neighbours;
use crate::cli::regressions::Regressions;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::cli::status::Status;
use crate::diagnostic::Result;
use crate::export::drawio::Mark;
use crate::report::{self, Checked};
use crate::{Model, Outcome, Review, Verdict};

pub fn run(command: &Check, results: &mut Results) -> Result<()> {
    let (mut batch, options) = (Batch::of_models(&command.models, None), command.checkers.options(&command.models));
    batch.options.keeps_diagrams = command.reports.is_wanted();
    batch.options.advice = true;
    (batch.options.allow, batch.options.deny) = (command.allow.clone(), command.deny.clone());
    let highlight = Highlight::new(command.highlight.as_deref(), &batch)?;
    let neighbours = Neighbours::new(&batch);
    let regressions = Regressions::new(command.save_script.as_deref());
    let per_model = batch.for_each_reading(results, |input, reading, results| {
        let model = Model::complete(reading, &batch.options)?;
        let mut review = model.review(&options);
        if model.wants_neighbours() {
            let machines = neighbours.of(&model.reading, &batch.options);
            model.play_on_neighbours(machines, &batch.options, &options, &mut review);
        }
        if checker::interrupted() {
            return Ok((Vec::new(), None));
        }
        // Assumptions are listed with the verdicts.
        results.console.warn(review.untold(model.warnings()).filter(|warning| !warning.assumption));
        results.console.warn(&review.warnings);
        // What is denied must be decided, so where it is not, that is a verdict.
        review.outcomes.extend(review.undecided.extract_if(.., |one| model.is_denied(&one.property)));
        let is_full = command.full || !batch.options.properties.is_empty();
        results.console.section(&model.reading, || report::review_text(&review, model.warnings(), is_full));
        let Review { outcomes, advice, undecided, caveat, .. } = review;
        outcomes.iter().for_each(|outcome| results.count_verdict(outcome.verdict.into()));
        results.summary.advice += advice.len();
        if advice.iter().any(|one| one.is_denied) {
            results.raise(Status::Violation);
        }
        let mut details = json!({ "results": outcomes, "advice": advice });
        if !undecided.is_empty() {
            details["undecided_advice"] = json!(undecided);
        }
        if let Some(caveat) = caveat {
            details["caveat"] = json!(caveat);
        }
        results.add_model(&model.reading, details);
        regressions.add(&model, &outcomes, &batch.options);
        let marks = marks(&model, &outcomes);
        let report = command.reports.is_wanted().then(|| Report {
            input: model.reading.path.clone(),
            subfolder: input.subfolder_of(&model.reading.path),
            scenario_file: model.scenario_file(&outcomes, &advice).with_reservations(&undecided, caveat),
        });
        results.document.checked.push(Checked {
            title: model.reading.title(),
            input: model.reading.source(),
            outcomes,
            advice,
            warnings: model.reading.warnings,
        });
        Ok((marks, report))
    });
    let (marks, reports): (Vec<_>, Vec<_>) = per_model.into_iter().unzip();
    regressions.write(results);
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
