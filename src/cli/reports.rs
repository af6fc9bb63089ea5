//! `--report` and `--save`: a model's runs as a page and as a scenario file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::outputs::Output;
use super::results::Results;
use super::shared_options::ReportOptions;
use crate::scenario::{self, IndexEntry, ScenarioFile};

/// The runs of one model.
pub struct Report {
    pub input: PathBuf,
    /// The folders between the one that was named and the model's file.
    pub subfolder: PathBuf,
    pub scenario_file: ScenarioFile,
}

impl Report {
    /// `run.html` becomes `run.<subfolders>.<model>.html`.
    fn own_path(&self, named: &Path) -> PathBuf {
        let parts = self.subfolder.iter().chain([self.scenario_file.name.as_ref()]).chain(named.extension());
        named.with_extension(parts.map(OsStr::display).join("."))
    }
}

/// One model gets the names that the user gave, and several each get their own. The page that was named is then their index.
pub fn write(reports: &[Report], options: &ReportOptions, results: &mut Results) {
    let is_batch = reports.len() > 1;
    let path_for = |report: &Report, named: &Path| if is_batch { report.own_path(named) } else { named.into() };
    let mut entries = Vec::new();
    for report in reports {
        if let Some(named) = &options.report {
            let (path, index) = (path_for(report, named), is_batch.then(|| file_name(named)));
            let (name, text) = (file_name(&path), scenario::page(&report.scenario_file, index.as_deref()));
            if deliver(&report.input, &Output { path, text: text.into() }, results) && is_batch {
                entries.push(IndexEntry::new(report.scenario_file.clone(), report.input.display().to_string(), &name));
            }
        }
        if let Some(named) = &options.save {
            deliver(
                &report.input,
                &Output { path: path_for(report, named), text: report.scenario_file.to_json().into() },
                results,
            );
        }
    }
    if let Some(named) = options.report.as_ref().filter(|_| is_batch) {
        let text = scenario::index(entries, &results.document.errors);
        deliver(named, &Output { path: named.clone(), text: text.into() }, results);
    }
}

/// Says whether it was written.
fn deliver(input: &Path, output: &Output, results: &mut Results) -> bool {
    results.update(input, output).map_err(|error| results.error(error)).is_ok()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
