//! From the files and folders that a user names to the model files.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::diagnostic::{Error, Result, Source};
use crate::import::Format;

pub struct Input {
    pub path: PathBuf,
    /// Its folder, from the folder that was named.
    subfolder: PathBuf,
}

impl Input {
    /// Where the outputs of one of its models go, under the output folder.
    pub fn subfolder_of(&self, model: &Path) -> PathBuf {
        self.subfolder.join(model.strip_prefix(&self.path).ok().and_then(Path::parent).unwrap_or(Path::new("")))
    }
}

/// In a fixed order, each file once.
pub fn find(named: &[PathBuf]) -> Vec<Result<Input>> {
    let mut found = Vec::new();
    for path in named {
        if !path.is_dir() {
            found.push(Ok(Input { path: path.clone(), subfolder: PathBuf::new() }));
            continue;
        }
        let before = found.len();
        // The use cases under a folder are one input. Its name and settings come from the folder's, which `.` lacks.
        if walk(path, Path::new(""), &mut found) {
            let named = path.canonicalize().ok().filter(|_| path.file_name().is_none());
            found.push(Ok(Input { path: named.unwrap_or_else(|| path.clone()), subfolder: PathBuf::new() }));
        }
        if found.len() == before {
            found.push(Err(Error::at(&Source::file(path), "there is no model in this folder")));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    found.retain(|input| {
        input.as_ref().ok().and_then(|input| input.path.canonicalize().ok()).is_none_or(|real| seen.insert(real))
    });
    found
}

/// Adds each file that is an input of its own, and tells whether there are use cases too.
fn walk(folder: &Path, subfolder: &Path, found: &mut Vec<Result<Input>>) -> bool {
    let entries = match folder.read_dir().and_then(|entries| entries.try_collect::<_, Vec<_>, _>()) {
        Ok(entries) => entries,
        Err(problem) => {
            found.push(Err(Error::at(&Source::file(folder), format!("cannot be read: {problem}"))));
            return false;
        }
    };
    let mut has_use_cases = false;
    for entry in entries
        .iter()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .sorted_by_key(|entry| entry.file_name())
    {
        let path = entry.path();
        // A link to a folder is not followed, as it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            has_use_cases |= walk(&path, &subfolder.join(entry.file_name()), found);
        } else if path.is_file() {
            match Format::of(&path) {
                Some(Format::UseCases) => has_use_cases = true,
                Some(_) => found.push(Ok(Input { path, subfolder: subfolder.into() })),
                None => {}
            }
        }
    }
    has_use_cases
}
