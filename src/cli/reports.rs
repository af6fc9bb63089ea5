//! `--report` and `--save`: a model's runs as a page and as a scenario file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::outputs::Output;
use super::results::Results;
use super::shared_options::ReportOptions;
use crate::scenario::{self, ScenarioFile};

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

/// One model gets the names that the user gave, and several each get their own.
pub fn write(reports: &[Report], options: &ReportOptions, results: &mut Results) {
    for report in reports {
        let mut write = |named: &Path, text: String| {
            let path = if reports.len() == 1 { named.into() } else { report.own_path(named) };
            if let Err(error) = results.update(&report.input, &Output { path, text }) {
                results.error(error);
            }
        };
        if let Some(named) = &options.report {
            write(named, scenario::page(&report.scenario_file));
        }
        if let Some(named) = &options.save {
            write(named, report.scenario_file.to_json());
        }
    }
}
