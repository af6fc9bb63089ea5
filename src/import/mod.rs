//! Reads files into models. Nothing here knows the IR.

pub mod drawio;
pub mod file;
pub mod folder;
mod references;
mod usecases;
mod xmi;
pub mod xml;
pub mod z120;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::model::Content;
use crate::options::Semantics;

pub struct Context<'a> {
    /// The folders under which a model may refer to other files.
    pub readable: &'a [&'a Path],
    pub semantics: Semantics,
}

impl Context<'_> {
    /// The real path of a file that a model refers to, if it may be read.
    fn admit(&self, path: &Path) -> std::result::Result<PathBuf, String> {
        let real = path.canonicalize().map_err(|problem| format!("it cannot be read: {problem}"))?;
        if !self.readable.iter().filter_map(|folder| folder.canonicalize().ok()).any(|folder| real.starts_with(folder))
        {
            return Err("it is outside the input's folder; allow its folder with --allow-dir".into());
        }
        if real.is_file() { Ok(real) } else { Err("it is not a file".into()) }
    }
}

/// One model of an input.
pub struct Found {
    /// Its file, or its folder. The settings are beside this.
    pub path: PathBuf,
    pub name: String,
    /// Which of the file's models it is, if there are several. It is fit for a file's name.
    pub part: Option<String>,
    pub content: Content,
    pub warnings: Warnings,
    /// What is missing from a model that can still be looked at.
    pub gap: Option<Error>,
}

impl Found {
    fn in_file(path: &Path, content: Content, warnings: Warnings) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { path: path.into(), name, part: None, content, warnings, gap: None }
    }

    /// The models of one file, each with its own name.
    fn parts_of(path: &Path, models: Vec<Result<(String, Content, Warnings)>>) -> Vec<Result<Self>> {
        let (is_alone, mut counts) = (models.len() == 1, rustc_hash::FxHashMap::<String, usize>::default());
        let found = |model: Result<(String, Content, Warnings)>| {
            let (name, content, warnings) = model?;
            let words: Vec<&str> =
                name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
            let stem: String =
                if words.is_empty() { "unnamed".into() } else { words.join("-").chars().take(48).collect() };
            let count = counts.entry(stem.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
            let part = if *count == 1 { stem } else { format!("{stem}.{count}") };
            Ok(Self { part: (!is_alone).then_some(part), ..Self::in_file(path, content, warnings) })
        };
        models.into_iter().map(found).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Z120,
    Drawio,
    Xmi,
    UseCases,
}

impl Format {
    pub const CHARTS: &[Self] = &[Self::Z120, Self::Drawio];
    pub const ALL: &[Self] = &[Self::Z120, Self::Drawio, Self::Xmi, Self::UseCases];

    /// What the file's content shows it to be. One that cannot be opened counts, so that this is reported.
    pub fn of(path: &Path) -> Option<Self> {
        let Some(start) = file::start(path) else { return Some(Self::Xmi) };
        match () {
            _ if z120::is_chart(&start) => Some(Self::Z120),
            _ if drawio::container::is_drawing(path, &start) => Some(Self::Drawio),
            _ if xmi::is_xmi(&start) => Some(Self::Xmi),
            _ if usecases::holds_use_cases(path) => Some(Self::UseCases),
            _ => Self::promised_by(path),
        }
    }

    /// A file with such a name is a broken model, and must not be passed over as none.
    fn promised_by(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_string_lossy().to_lowercase() {
            "xmi" => Some(Self::Xmi),
            "drawio" => Some(Self::Drawio),
            "mpr" => Some(Self::Z120),
            _ => None,
        }
    }
}

pub fn read(path: &Path, context: &Context) -> Result<Vec<Result<Found>>> {
    match if path.is_dir() { Some(Format::UseCases) } else { Format::of(path) } {
        Some(Format::Z120) => z120::read(path),
        Some(Format::Drawio) => drawio::read(path, context),
        Some(Format::UseCases) => usecases::read(path, context),
        // The XMI reader can say more exactly what is wrong with an empty file, a zip, or XML of another kind.
        None if file::start(path)
            .is_some_and(|start| !start.trim_start().is_empty() && !start.trim_start().starts_with('<')) =>
        {
            let kinds = "it is not XMI, a draw.io drawing or a Z.120 chart, and has no use case with numbered steps";
            Err(Error::no_model(&Source::file(path), format!("there is no model in this file: {kinds}")))
        }
        Some(Format::Xmi) | None => {
            let mut warnings = Warnings::default();
            let system = xmi::read(path, context, &mut warnings)?;
            Ok(vec![Ok(Found::in_file(path, Content::Machines(system), warnings))])
        }
    }
}
