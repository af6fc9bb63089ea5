//! `witness` and `trace`, which both tell runs: those that a search finds, and those from a user's own checker.

use std::path::PathBuf;

use serde_json::json;

use crate::checker::{Mode, WitnessQuery};
use crate::cli::arguments::{Trace, Witness};
use crate::cli::batch::Batch;
use crate::cli::inputs::Wanted;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import::File;
use crate::runs::{Runs, WitnessSearch};
use crate::scenario::RecordedRun;
use crate::{Model, report};

/// In `--mode bounded`, unless `--count` says otherwise.
const MAX_WITNESSES: usize = 100;

pub fn witness(command: &Witness, results: &mut Results) -> Result<()> {
    let (mut batch, options) = (Batch::of_models(&command.models, None), command.checkers.options(&command.models));
    (batch.options.seeks_witness, batch.options.keeps_diagrams) = (true, true);
    let machines = command.scenarios.machines(&mut batch, results)?;
    let count = command.count.map_or(if command.mode == Mode::Bounded { MAX_WITNESSES } else { 1 }, usize::from);
    let query = WitnessQuery { mode: command.mode, count, depth: command.depth.map(usize::from) };
    let reports = batch.for_each_reading(results, |input, reading, results| {
        let model = machines.model(reading, &batch.options)?;
        let WitnessSearch { property, formula, verdict, answer, checker, doubt, runs } =
            model.witnesses(&options, query)?;
        results.console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        results.count_verdict(verdict.into());
        results
            .console
            .section(&model.reading, || format!("  {property}\n  formula: {formula}\n  {answer}  ({checker})\n"));
        let details = json!({
            "formula": formula,
            "checker": checker,
            "complete": doubt.is_none(),
            "reason": doubt,
            "witnesses": runs.recorded,
        });
        results.add_model(&model.reading, details);
        Ok(tell(&model, runs, input.subfolder_of(&model.reading.path), results))
    });
    reports::write(&reports, &command.reports, results);
    Ok(())
}

pub fn trace(command: &Trace, results: &mut Results) -> Result<()> {
    let [input, file] = &command.models.inputs[..] else {
        let first = Source::file(&command.models.inputs[0]);
        return Err(Error::at(&first, "name the model, and then the checker's trace"));
    };
    let text = File::open(file)?.text(&mut Warnings::default())?;
    let mut batch = Batch::new(
        std::slice::from_ref(input),
        &command.models.reading,
        command.models.options(),
        Wanted::Models,
        None,
    );
    batch.options.keeps_diagrams = true;
    results.outputs.protect(batch.sources().chain([&**file]));
    // Of a file with several models, the trace is of the one that it fits.
    let mut refusal = None;
    for reading in batch.readings()? {
        let model = Model::complete(reading, &batch.options)?;
        match model.foreign_runs(command.from, file, &text, &command.programs.options()) {
            Ok(runs) => {
                results.console.section(&model.reading, String::new);
                results.add_model(&model.reading, json!({ "traces": runs.recorded }));
                let report = tell(&model, runs, PathBuf::new(), results);
                reports::write(&[report], &command.reports, results);
                return Ok(());
            }
            Err(why) => refusal = refusal.or(Some(why)),
        }
    }
    Err(Error::at(&Source::file(file), refusal.unwrap_or_default()))
}

/// Prints the runs, and gives them back for the report.
fn tell(model: &Model, Runs { recorded, scenario_file }: Runs, subfolder: PathBuf, results: &mut Results) -> Report {
    results
        .console
        .print(|| recorded.iter().map(RecordedRun::text).chain([report::assumptions_text(model.warnings())]).collect());
    Report { input: model.reading.path.clone(), subfolder, scenario_file }
}
