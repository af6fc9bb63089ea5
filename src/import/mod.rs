//! Reads files into models. Nothing here knows the IR.

mod file;
mod usecase;
mod xmi;
mod xml;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Result, Warnings};
use crate::model::Content;
use crate::options::Semantics;

pub struct Context<'a> {
    /// The folders under which a model may refer to other files.
    pub readable: &'a [&'a Path],
    pub semantics: Semantics,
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
}

impl Found {
    fn in_file(path: &Path, content: Content, warnings: Warnings) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { path: path.into(), name, part: None, content, warnings }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Format {
    Xmi,
    UseCases,
}

impl Format {
    /// What the file's content shows it to be. One that cannot be opened counts, so that this is reported.
    pub fn of(path: &Path) -> Option<Self> {
        let Some(start) = file::start(path) else { return Some(Self::Xmi) };
        if xmi::is_xmi(&start) { Some(Self::Xmi) } else { usecase::holds_use_cases(path).then_some(Self::UseCases) }
    }
}

pub fn read(path: &Path, context: &Context) -> Result<Vec<Result<Found>>> {
    if path.is_dir() || Format::of(path) == Some(Format::UseCases) {
        return usecase::read(path, context);
    }
    let mut warnings = Warnings::default();
    let system = xmi::read(path, context.readable, &mut warnings)?;
    Ok(vec![Ok(Found::in_file(path, Content::Machines(system), warnings))])
}
