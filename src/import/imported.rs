//! What a reader gives for each model of an input.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Error, Result, Warnings};
use crate::model::Content;

const MAX_PART_CHARACTERS: usize = 48;

/// The models of an input. One that cannot be read does not stop the others.
pub type Models = Vec<Result<Imported>>;

/// A model before it has a name: its title, its content and its warnings.
pub type Titled = (String, Content, Warnings);

pub struct Imported {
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

impl Imported {
    /// The only model of a file.
    pub fn in_file(path: &Path, content: Content, warnings: Warnings) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { path: path.into(), name, part: None, content, warnings, gap: None }
    }

    /// The models of one file, each told from the others by its title, and by a number where titles repeat.
    pub fn parts_of(path: &Path, models: Vec<Result<Titled>>) -> Models {
        let is_alone = models.len() == 1;
        Self::named(path, models, is_alone)
    }

    /// The further models of a file whose main one has the file's own name.
    pub fn further_parts_of(path: &Path, models: Vec<Result<Titled>>) -> Models {
        Self::named(path, models, false)
    }

    fn named(path: &Path, models: Vec<Result<Titled>>, is_alone: bool) -> Models {
        let mut counts = FxHashMap::<String, usize>::default();
        let imported = |model: Result<Titled>| {
            let (title, content, warnings) = model?;
            let stem = file_stem_for(&title);
            let count = counts.entry(stem.to_lowercase()).or_default();
            *count += 1;
            let part = if *count == 1 { stem } else { format!("{stem}.{count}") };
            Ok(Self { part: (!is_alone).then_some(part), ..Self::in_file(path, content, warnings) })
        };
        models.into_iter().map(imported).collect()
    }
}

fn file_stem_for(title: &str) -> String {
    let stem = title.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).join("-");
    if stem.is_empty() { "unnamed".into() } else { stem.chars().take(MAX_PART_CHARACTERS).collect() }
}
