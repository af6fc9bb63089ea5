//! `scenario`: shows a saved scenario file again, with no need of its model.

use std::path::PathBuf;

use itertools::Itertools;

use crate::cli::arguments::{Format, Scenario};
use crate::cli::reports::{self, Report};
use crate::cli::results::Results;
use crate::diagnostic::{Error, Result, Warnings};
use crate::import::File;
use crate::scenario::{self, ScenarioFile};

pub fn run(command: &Scenario, results: &mut Results) -> Result<()> {
    let file = File::open(&command.file)?;
    let refused = |why: String| Error::at(&file.source(), why);
    let mut scenario_file = ScenarioFile::from_json(&file.text(&mut Warnings::default())?).map_err(refused)?;
    if let Some(number) = command.number.map(usize::from) {
        let count = scenario_file.scenarios.len();
        if number > count {
            return Err(refused(format!("it has no scenario {number}, only {count}")));
        }
        scenario_file.keep_scenario(number - 1);
    }
    let format = results.console.format;
    let texts = scenario_file.scenarios.iter().map(|one| match format {
        Format::Mermaid => scenario::mermaid(&scenario_file, one),
        Format::Plantuml => scenario::plantuml(&scenario_file, one),
        _ => scenario::outline(one),
    });
    results.console.print(|| texts.format("\n").to_string());
    results.document.add_top_field("scenarios", &scenario_file.scenarios);
    results.outputs.protect(std::iter::once(file.path()));
    let report = Report { input: command.file.clone(), subfolder: PathBuf::new(), scenario_file };
    reports::write(&[report], &command.reports, results);
    Ok(())
}
