//! A model as it was read, joined with its settings and the user's options.
//!
//! This is the first stage of every command. The commands on charts need no more; the others lower it to a `Model`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::advice::Policy;
use crate::chart::{Chart, DEFAULT_ROUNDS, Rules};
use crate::config::Config;
use crate::diagnostic::{Error, Result, Source, Warning, Warnings};
use crate::import::{self, Context, File, Imported, folder};
use crate::model::{Content, System};
use crate::options::{Messages, Options};
use crate::settings::Settings;
use crate::settings_by_model;

#[derive(Debug)]
pub struct Reading {
    pub path: PathBuf,
    /// With its part, if it has one.
    pub name: String,
    pub part: Option<String>,
    /// As JSON names it. A scenario keeps its own when machines play it.
    pub kind: &'static str,
    pub content: Content,
    pub settings: Settings,
    pub warnings: Vec<Warning>,
    /// What is missing from a model that can only be looked at.
    pub gap: Option<Error>,
    rules: Rules,
    is_strict: bool,
}

impl Reading {
    /// The models of a file or folder, each with the settings beside it. One that cannot be read does not stop the others.
    pub fn each_of(path: &Path, options: &Options) -> Vec<Result<Self>> {
        let imported = Settings::beside(options.settings_of.as_deref().unwrap_or(path)).and_then(|settings| {
            let mut readable = options.allowed_folders.clone();
            readable.push(folder::of(path).into());
            let semantics = options.semantics.or(settings.semantics).unwrap_or_default();
            let (readable, excluded, settings) = (&readable[..], &options.excluded[..], &settings);
            import::read_path(path, &Context { readable, excluded, semantics, settings, pages: &options.pages })
        });
        let with_settings = |imported: Result<Imported>| {
            let imported = imported?;
            let settings = Settings::beside(options.settings_of.as_deref().unwrap_or(&imported.path))?;
            Ok(Self::new(imported, settings, options))
        };
        let mut readings =
            imported.unwrap_or_else(|error| vec![Err(error)]).into_iter().map(with_settings).collect_vec();
        if !path.is_dir() {
            settings_by_model::deal_out(&mut readings.iter_mut().flatten().collect_vec());
        }
        readings
    }

    /// The models of state machines in a file. It must have one, and none that cannot be read.
    pub fn machines_of(path: &Path, options: &Options) -> Result<Vec<Self>> {
        let mut readings: Vec<Self> = Self::each_of(path, options).into_iter().try_collect()?;
        readings.retain(|reading| reading.content.system().is_some());
        if readings.is_empty() {
            Err(Error::at(&Source::file(path), "this holds no state machines"))
        } else {
            Ok(readings)
        }
    }

    /// The models in some bytes. They have no settings, and may refer only to files under the allowed folders.
    pub fn each_in(name: &Path, bytes: &[u8], options: &Options) -> Vec<Result<Self>> {
        let semantics = options.semantics.unwrap_or_default();
        let (readable, settings) = (&options.allowed_folders[..], &Settings::default());
        let context = Context { readable, excluded: &[], semantics, settings, pages: &[] };
        let imported = import::read(&File::in_memory(name, bytes), &context).unwrap_or_else(|error| vec![Err(error)]);
        imported.into_iter().map(|imported| Ok(Self::new(imported?, Settings::default(), options))).collect()
    }

    fn new(imported: Imported, settings: Settings, options: &Options) -> Self {
        let Imported { path, name, part, content, warnings, gap } = imported;
        let rules = Rules {
            queues: options.queues.or(settings.queues).unwrap_or_default(),
            handshakes: options.messages.or(settings.messages) == Some(Messages::Sync),
            rounds: options.rounds.or(settings.rounds).unwrap_or(DEFAULT_ROUNDS).max(1),
        };
        let name = match &part {
            Some(part) => format!("{name}.{part}"),
            None => name,
        };
        let is_strict = options.strict || settings.strict;
        Self {
            path,
            name,
            part,
            kind: content.kind(),
            content,
            settings,
            warnings: warnings.into_sorted(),
            gap,
            rules,
            is_strict,
        }
    }

    /// Nothing for another kind of model.
    pub fn copy_of_machines(&self) -> Option<Self> {
        Some(self.with_content(Content::Machines(self.content.system()?.clone())))
    }

    /// Machines that stand under the name of this scenario, with the warnings of both.
    pub fn played_by(&self, machines: &Self, system: &System) -> Self {
        let mut reading = self.with_content(Content::Machines(system.clone()));
        reading.settings.timeout = self.settings.timeout.or(machines.settings.timeout);
        reading.warnings.extend(machines.warnings.iter().cloned());
        Self {
            gap: self.gap.clone().or(machines.gap.clone()),
            is_strict: self.is_strict || machines.is_strict,
            ..reading
        }
    }

    fn with_content(&self, content: Content) -> Self {
        Self {
            path: self.path.clone(),
            name: self.name.clone(),
            part: self.part.clone(),
            content,
            settings: self.settings.clone(),
            warnings: self.warnings.clone(),
            gap: self.gap.clone(),
            ..*self
        }
    }

    /// `file` is its [`Self::source`].
    pub fn config<'a>(&'a self, file: &'a Source, options: &'a Options, policy: &'a Policy) -> Config<'a> {
        let (name, settings, is_alone) = (&self.name, &self.settings, self.part.is_none());
        Config { name, file, is_alone, options, settings, policy, scenario: None }
    }

    pub fn add_warnings(&mut self, mut more: Warnings) {
        more.extend(self.warnings.drain(..));
        self.warnings = more.into_sorted();
    }

    pub fn refuse_if_strict(&self) -> Result<()> {
        let mut assumptions = self.warnings.iter().filter(|warning| warning.assumption && self.is_strict);
        let Some(first) = assumptions.next() else { return Ok(()) };
        let others = assumptions.map(|other| format!("\n  and at {other}")).join("");
        Err(Error::at(
            &Source { id: Default::default(), ..first.source.clone() },
            format!("--strict refuses the assumption that {}{others}", first.message),
        ))
    }

    pub fn refuse_if_incomplete(&self) -> Result<()> {
        self.gap.clone().map_or(Ok(()), Err)
    }

    /// The heading of what is printed about it.
    pub fn title(&self) -> String {
        format!("{}{}", self.path.display(), self.part.as_ref().map(|part| format!(" ({part})")).unwrap_or_default())
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at(&self.source(), message)
    }

    pub fn source(&self) -> Source {
        Source::file(&self.path)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Its file, or those of its folder that it was read from.
    pub fn files(&self) -> Vec<std::sync::Arc<str>> {
        match &self.content {
            Content::UseCases(specification) => {
                specification.use_cases.values().map(|use_case| use_case.source.file.clone()).collect()
            }
            _ => vec![self.source().file],
        }
    }

    pub fn chart(&self) -> Result<Chart<'_>> {
        self.refuse_if_incomplete()?;
        self.refuse_if_strict()?;
        let chart = self.content.interaction().ok_or_else(|| self.error("this is no chart or sequence diagram"))?;
        Chart::new(chart, self.rules)
    }
}
