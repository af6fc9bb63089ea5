//! `tests`: writes scripts that cover the transitions of each model, and the same as Gherkin and JSON.

use serde_json::json;

use crate::cli::arguments::Tests;
use crate::cli::batch::Batch;
use crate::cli::outputs::Output;
use crate::cli::results::Results;
use crate::cli::status::Status;
use crate::diagnostic::{Result, Source, Warnings};
use crate::drive::{self, Obstacle};
use crate::report;

pub fn run(command: &Tests, results: &mut Results) -> Result<()> {
    command.models.refuse_properties()?;
    let (mut batch, limits) =
        (Batch::of_models(&command.models, Some(&command.output)), command.limits.options(&command.models));
    batch.takes = |content| content.system().is_some();
    batch.for_each_reading(results, |input, reading, results| {
        let mut suite = drive::generate(reading, &batch.options, &limits)?;
        let folder = command.output.join(input.subfolder_of(&suite.model.reading.path));
        let (later, mut warnings) =
            ((suite.tests.len() + 1..).map(|number| folder.join(suite.script_name(number))), Warnings::default());
        for path in later.take_while(|path| path.exists()) {
            warnings.note(&Source::file(&path), "this is left over from earlier tests");
        }
        suite.model.reading.add_warnings(warnings);
        let (reading, uncovered) = (&suite.model.reading, &suite.uncovered);
        results.console.warn(reading.warnings.iter().filter(|warning| !warning.assumption));
        if uncovered.iter().any(|one| one.why == Obstacle::SearchCutShort) {
            results.raise(Status::NoAnswer);
        }
        results.console.section(reading, || suite.text() + &report::assumptions_text(&reading.warnings));
        results.add_model(reading, json!({ "transitions": suite.transitions, "uncovered": uncovered }));
        results.add_files(
            reading,
            suite
                .files()
                .into_iter()
                .map(|(name, text)| Output { path: folder.join(name), text: text.into() })
                .collect(),
        );
        Ok(())
    });
    Ok(())
}
