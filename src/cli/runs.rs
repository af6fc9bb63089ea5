//! `witness` and `trace`.

use std::path::PathBuf;

use serde_json::json;

use super::arguments::{Foreign, Witness};
use super::console::Console;
use super::showing::Shown;
use crate::checker::{Mode, WitnessQuery};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::runs::{Runs, WitnessSearch};
use crate::scenario::RecordedRun;
use crate::{Model, import, report};

/// In `--mode bounded`, unless `--count` says otherwise.
const MAX_WITNESSES: usize = 100;

pub fn witness(command: &Witness, console: &mut Console) -> Result<()> {
    let (mut batch, options) = (command.models.batch(None), command.checkers.options(&command.models));
    (batch.options.seeks_witness, batch.options.keeps_diagrams) = (true, true);
    let count = command.count.map_or(if command.mode == Mode::Bounded { MAX_WITNESSES } else { 1 }, usize::from);
    let query = WitnessQuery { mode: command.mode, count, depth: command.depth.map(usize::from) };
    batch.for_each_reading(console, |input, reading, console| {
        let model = Model::complete(reading, &batch.options)?;
        let WitnessSearch { property, formula, verdict, answer, checker, doubt, runs } =
            model.witnesses(&options, query)?;
        console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        console.judge(verdict.into());
        console.section(&model.reading, || format!("  {property}\n  formula: {formula}\n  {answer}  ({checker})\n"));
        let details = json!({
            "formula": formula,
            "checker": checker,
            "complete": doubt.is_none(),
            "reason": doubt,
            "witnesses": runs.recorded,
        });
        console.record(&model.reading, details);
        show(&model, runs, input.subfolder_of(&model.reading.path), console);
        Ok(())
    });
    command.showing.finish(console);
    Ok(())
}

pub fn trace(command: &Foreign, console: &mut Console) -> Result<()> {
    let [input, file] = &command.models.inputs[..] else {
        let first = Source::file(&command.models.inputs[0]);
        return Err(Error::at(&first, "name the model, and then the checker's trace"));
    };
    let text = import::file::text(file, &mut Warnings::default())?;
    let mut batch = command.models.batch_of(std::slice::from_ref(input), None);
    batch.options.keeps_diagrams = true;
    console.outputs.protect(batch.sources().chain([&**file]));
    // Of a file with several models, the trace is of the one that it fits.
    let mut refusal = None;
    for reading in batch.readings()? {
        let model = Model::complete(reading, &batch.options)?;
        match model.foreign_runs(command.from, file, &text, &command.programs.options()) {
            Ok(runs) => {
                console.section(&model.reading, String::new);
                console.record(&model.reading, json!({ "traces": runs.recorded }));
                show(&model, runs, PathBuf::new(), console);
                command.showing.finish(console);
                return Ok(());
            }
            Err(why) => refusal = refusal.or(Some(why)),
        }
    }
    Err(Error::at(&Source::file(file), refusal.unwrap_or_default()))
}

/// Prints the runs, and keeps them for the report.
fn show(model: &Model, Runs { recorded, scenario_file }: Runs, subfolder: PathBuf, console: &mut Console) {
    console
        .print(|| recorded.iter().map(RecordedRun::text).chain([report::assumptions_text(model.warnings())]).collect());
    console.shown.push(Shown { input: model.reading.path.clone(), subfolder, scenario_file });
}
