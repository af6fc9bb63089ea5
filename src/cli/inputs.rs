//! From the files and folders that a user names to the inputs of a batch.
//!
//! A file that is named is always an input. One that is found in a folder must look like a model that the command can use,
//! and is passed over if it does not.

use std::path::{Path, PathBuf};

use super::shared_options::Shard;
use crate::diagnostic::{Error, Result, Source};
use crate::import::folder::Walk;
use crate::import::{File, Format, lookalikes};
use crate::options::Options;
use crate::reading::Reading;

/// Which files of a folder a command takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Models,
    Charts,
}

pub struct Input {
    /// A file, or the folder of some use cases.
    pub path: PathBuf,
    /// Its folder, from the folder that was named; nothing if it was named itself.
    subfolder: Option<PathBuf>,
    /// Whether it is a text whose use cases are part of its folder's model, so that only its diagrams are its own.
    leaves_use_cases_to_folder: bool,
}

impl Input {
    fn named(path: PathBuf) -> Self {
        Self { path, subfolder: None, leaves_use_cases_to_folder: false }
    }

    pub fn was_named(&self) -> bool {
        self.subfolder.is_none()
    }

    /// A command on charts leaves out the state machines that share a file with them.
    pub fn readings(&self, wanted: Wanted, options: &Options) -> Vec<Result<Reading>> {
        let mut readings = Reading::each_of(&self.path, options);
        if self.leaves_use_cases_to_folder {
            // They come first.
            _ = readings.remove(0);
        }
        let is_wanted = |reading: &Result<Reading>| match reading {
            Ok(reading) => wanted == Wanted::Models || reading.content.interaction().is_some(),
            Err(_) => true,
        };
        if readings.iter().any(is_wanted) {
            readings.retain(is_wanted);
        } else if !self.was_named() && wanted == Wanted::Charts {
            return vec![Err(Error::no_model(&Source::file(&self.path), "it has no chart or sequence diagram"))];
        }
        readings
    }

    fn output_stem(&self) -> String {
        let folder = self.subfolder.clone().unwrap_or_default();
        folder.join(self.path.file_stem().unwrap_or_default()).to_string_lossy().to_lowercase()
    }

    /// Where the outputs of one of its models go, under the output folder.
    pub fn subfolder_of(&self, model: &Path) -> PathBuf {
        let inside = model.strip_prefix(&self.path).ok().and_then(Path::parent);
        self.subfolder.as_deref().into_iter().chain(inside).filter(|part| !part.as_os_str().is_empty()).collect()
    }
}

/// What a file in a folder is to a command.
enum Role {
    Model,
    UseCases,
    /// Its use cases are part of the folder's model, and its diagrams are models of their own.
    Both,
    /// Settings or a template, which are read with a model.
    Companion,
    PassedOver(Option<&'static str>),
}

fn role_of(path: &Path, wanted: Wanted) -> Role {
    if [".umlcheck.toml", ".tadl"].iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
        return Role::Companion;
    }
    // One that cannot be opened may be a model, so reading it must report that.
    let Ok(file) = File::open(path) else { return Role::Model };
    match Format::of(&file) {
        None => Role::PassedOver(lookalikes::remark_in_batch(&file)),
        Some(format) if *format == Format::USE_CASES && Format::has_typed_diagrams(&file) => Role::Both,
        Some(format) if wanted == Wanted::Charts && !format.has_charts => Role::PassedOver(None),
        Some(format) if *format == Format::USE_CASES => Role::UseCases,
        Some(_) => Role::Model,
    }
}

#[derive(Default)]
pub struct Inputs {
    /// In a fixed order, each once.
    pub found: Vec<Result<Input>>,
    /// Every file that may be read, which no output may replace.
    pub sources: Vec<PathBuf>,
    /// Each with a remark, if it looks like a model.
    pub passed_over: Vec<(PathBuf, Option<&'static str>)>,
}

impl Inputs {
    pub fn find(named: &[PathBuf], wanted: Wanted, excluded: &[String], output: Option<&Path>) -> Self {
        let walk = Walk { excluded, output: output.and_then(|folder| folder.canonicalize().ok()), ..Walk::default() };
        let mut inputs = Self::default();
        for path in named {
            if path.is_dir() {
                inputs.add_folder(path, wanted, &walk);
            } else {
                inputs.sources.push(path.clone());
                inputs.found.push(Ok(Input::named(path.clone())));
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        inputs.found.retain(|input| match input.as_ref().map(|input| input.path.canonicalize()) {
            Ok(Ok(real)) => seen.insert(real),
            _ => true,
        });
        inputs
    }

    fn add_folder(&mut self, named: &Path, wanted: Wanted, walk: &Walk) {
        let (before, mut has_use_cases) = (self.found.len(), false);
        for file in walk.files(named) {
            let path = match file {
                Ok(path) => path,
                Err(error) => {
                    self.found.push(Err(error));
                    continue;
                }
            };
            match role_of(&path, wanted) {
                role @ (Role::Model | Role::Both) => {
                    let leaves_use_cases_to_folder = matches!(role, Role::Both);
                    has_use_cases |= leaves_use_cases_to_folder && wanted == Wanted::Models;
                    let subfolder = path.strip_prefix(named).ok().and_then(Path::parent).map(PathBuf::from);
                    self.found.push(Ok(Input { path: path.clone(), subfolder, leaves_use_cases_to_folder }));
                }
                Role::UseCases => has_use_cases = true,
                Role::Companion => {}
                Role::PassedOver(remark) => {
                    self.passed_over.push((path, remark));
                    continue;
                }
            }
            self.sources.push(path);
        }
        if has_use_cases {
            // The use cases under a folder are one input. Its name and settings come from the folder's, which `.` lacks.
            let real = named.canonicalize().ok().filter(|_| named.file_name().is_none());
            self.found.push(Ok(Input::named(real.unwrap_or_else(|| named.into()))));
        } else if self.found.len() == before {
            self.found.push(Err(Error::at(&Source::file(named), "there is no model for this command in this folder")));
        }
    }

    /// Inputs whose outputs would have the same names stay together, so that one machine sees the clash.
    pub fn keep_shard(&mut self, Shard { index, count }: Shard) {
        let mut turns = indexmap::IndexSet::new();
        self.found.retain(|input| {
            let name = input.as_ref().map(Input::output_stem).map_err(|error| error.source.file.clone());
            turns.insert_full(name).0 % count == index - 1
        });
        if index > 1 {
            self.passed_over.clear();
        }
    }
}
