//! A model as it was read, with its settings. The commands on charts need no more than this.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::chart::{Chart, DEFAULT_ROUNDS, Rules};
use crate::diagnostic::{Error, Result, Source, Warning, Warnings};
use crate::import::{self, Found};
use crate::model::Content;
use crate::options::{Messages, Options};
use crate::settings::Settings;

#[derive(Debug)]
pub struct Reading {
    pub path: PathBuf,
    /// With its part, if it has one.
    pub name: String,
    pub part: Option<String>,
    pub content: Content,
    pub settings: Settings,
    pub warnings: Vec<Warning>,
    /// What is missing from a model that can only be looked at.
    pub gap: Option<Error>,
    rules: Rules,
    is_strict: bool,
}

impl Reading {
    /// A model that cannot be read does not stop the others of its file.
    pub fn each_of(path: &Path, options: &Options) -> Vec<Result<Self>> {
        let found = Settings::beside(path).and_then(|settings| {
            let own_folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
            let readable = options.allowed_folders.iter().chain([&own_folder]).map(PathBuf::as_path).collect_vec();
            let semantics = options.semantics.or(settings.semantics).unwrap_or_default();
            import::read(path, &import::Context { readable: &readable, semantics })
        });
        match found {
            Ok(found) => found.into_iter().map(|found| Self::new(found?, options)).collect(),
            Err(error) => vec![Err(error)],
        }
    }

    fn new(Found { path, name, part, content, warnings, gap }: Found, options: &Options) -> Result<Self> {
        let settings = Settings::beside(&path)?;
        let rules = Rules {
            queues: options.queues.or(settings.queues).unwrap_or_default(),
            handshakes: options.messages.or(settings.messages) == Some(Messages::Sync),
            rounds: options.rounds.or(settings.rounds).unwrap_or(DEFAULT_ROUNDS).max(1),
        };
        let (name, is_strict) =
            (part.iter().fold(name, |name, part| format!("{name}.{part}")), options.strict || settings.strict);
        Ok(Self { path, name, part, content, settings, warnings: warnings.into_sorted(), gap, rules, is_strict })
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
        self.refuse_if_incomplete().and(self.refuse_if_strict())?;
        Chart::new(
            self.content.interaction().ok_or_else(|| self.error("this is no chart or sequence diagram"))?,
            self.rules,
        )
    }
}
