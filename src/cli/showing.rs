//! `--report` and `--save`, and the command that shows a saved scenario again.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::arguments::{Format, Show, Showing};
use super::console::Console;
use super::outputs::File;
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::import;
use crate::scenario::{self, ScenarioFile};

/// What `--report` and `--save` write for one model.
pub struct Shown {
    pub input: PathBuf,
    /// The folders between the one that was named and the model's file.
    pub subfolder: PathBuf,
    pub scenario_file: ScenarioFile,
}

impl Shown {
    /// `run.html` becomes `run.<subfolders>.<model>.html`.
    fn own_path(&self, named: &Path) -> PathBuf {
        let parts = self.subfolder.iter().chain([self.scenario_file.name.as_ref()]).chain(named.extension());
        named.with_extension(parts.map(OsStr::display).join("."))
    }
}

impl Showing {
    pub fn is_wanted(&self) -> bool {
        self.report.is_some() || self.save.is_some()
    }

    pub fn finish(&self, console: &mut Console) {
        let all = std::mem::take(&mut console.shown);
        let writers =
            [(&self.report, scenario::page as fn(&ScenarioFile) -> String), (&self.save, ScenarioFile::to_json)];
        for (shown, (named, write)) in all.iter().cartesian_product(writers) {
            let Some(named) = named else { continue };
            let path = if all.len() == 1 { named.clone() } else { shown.own_path(named) };
            let file = File { path, text: write(&shown.scenario_file) };
            console.update(&shown.input, &file).unwrap_or_else(|error| console.error(error));
        }
    }
}

pub fn show(command: &Show, console: &mut Console) -> Result<()> {
    let refused = |why: String| Error::at(&Source::file(&command.file), why);
    let mut scenario_file =
        ScenarioFile::from_json(&import::file::text(&command.file, &mut Warnings::default())?).map_err(refused)?;
    if let Some(number) = command.number.map(usize::from) {
        let count = scenario_file.scenarios.len();
        scenario_file.scenarios = vec![
            scenario_file
                .scenarios
                .get(number - 1)
                .cloned()
                .ok_or_else(|| refused(format!("it has no scenario {number}, only {count}")))?,
        ];
    }
    let format = console.format;
    let shown = scenario_file.scenarios.iter().map(|one| match format {
        Format::Mermaid => scenario::mermaid(&scenario_file, one),
        Format::Plantuml => scenario::plantuml(&scenario_file, one),
        _ => scenario::outline(one),
    });
    console.print(|| shown.format("\n").to_string());
    console.record_beside("scenarios", &scenario_file.scenarios);
    console.outputs.protect(std::iter::once(&*command.file));
    console.shown.push(Shown { input: command.file.clone(), subfolder: PathBuf::new(), scenario_file });
    command.showing.finish(console);
    Ok(())
}
