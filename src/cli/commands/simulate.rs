//! `simulate`: runs scripts on a model, or gives it to the prompt.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::cli::arguments::{Format, Simulate};
use crate::cli::batch::Batch;
use crate::cli::prompt;
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::{Error, Result, Source};
use crate::drive::{self, Prepared, Script};
use crate::reading::Reading;
use crate::settings::Settings;
use crate::threads::with_deep_stack;
use crate::{Model, report};

pub fn run(command: &Simulate, results: &mut Results) -> Result<()> {
    command.models.refuse_properties()?;
    let batch = Batch::of_models(&command.models, None);
    results.outputs.protect(batch.sources().chain(command.script.iter().map(PathBuf::as_path)));
    if command.script.is_empty() {
        return ask(command, &batch, results);
    }
    let mut reports = Vec::new();
    for path in &command.script {
        let played = with_deep_stack(|| {
            let script = Script::read(path)?;
            let model = Model::driven(the_machines(command, &batch, path)?, &batch.options, script.driving())?;
            drive::play(&model, &script).map(|played| (model, played))
        });
        let (model, played) = match played {
            Ok(both) => both,
            Err(error) => {
                results.error(error);
                continue;
            }
        };
        results.console.warn(model.warnings().iter().filter(|warning| !warning.assumption));
        results.count_verdict(played.verdict.into());
        results.console.section(&model.reading, || {
            format!("  script: {}\n{}{}", path.display(), played.text(), report::assumptions_text(model.warnings()))
        });
        let mut details = serde_json::json!(played);
        details["script"] = path.to_string_lossy().into();
        results.add_model(&model.reading, details);
        if command.reports.is_wanted() {
            let subfolder = path.file_stem().unwrap_or_default().into();
            reports.push(Report { input: path.clone(), subfolder, scenario_file: played.scenario_file(&model) });
        }
    }
    results.summary.files = command.script.len();
    results.shows_summary = command.script.len() > 1;
    reports::write(&reports, &command.reports, results);
    Ok(())
}

fn ask(command: &Simulate, batch: &Batch, results: &mut Results) -> Result<()> {
    let input = &command.models.inputs[0];
    if results.console.format != Format::Text {
        return Err(Error::at(&Source::file(input), "the prompt prints only text; give a --script"));
    }
    let protected = batch.sources().flat_map(|path| [path.into(), Settings::path_for(path)]).collect_vec();
    let (status, run) = with_deep_stack(|| {
        prompt::run(&Prepared::new(the_machines(command, batch, Path::new(""))?, &batch.options)?, &protected)
    })?;
    results.raise(status);
    let report = run.map(|scenario_file| Report { input: input.clone(), subfolder: PathBuf::new(), scenario_file });
    reports::write(report.as_slice(), &command.reports, results);
    Ok(())
}

/// The one model of state machines among the inputs, or the one that `--model` names, or else the name of the script.
fn the_machines(command: &Simulate, batch: &Batch, script: &Path) -> Result<Reading> {
    let mut readings = batch.readings()?;
    if readings.iter().any(|reading| reading.content.system().is_some()) {
        readings.retain(|reading| reading.content.system().is_some());
    }
    let file = script.file_name().unwrap_or_default().to_string_lossy();
    let is_named = |reading: &Reading| file.starts_with(&format!("{}.", reading.name));
    if command.model.is_none() && readings.iter().any(is_named) {
        readings.retain(is_named);
    }
    let name = |reading: &Reading| reading.part.clone().unwrap_or_else(|| reading.name.clone());
    let names = readings.iter().map(name).join(", ");
    readings.retain(|reading| command.model.as_ref().is_none_or(|wanted| *wanted == name(reading)));
    readings.into_iter().exactly_one().map_err(|_| {
        Error::at(&Source::file(&command.models.inputs[0]), format!("choose one model with --model; there are {names}"))
    })
}
