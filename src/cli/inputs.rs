//! From the files and folders that a user names to the inputs.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::diagnostic::{Error, Result, Source};
use crate::import::Format;

pub struct Input {
    /// A file, or the folder of some use cases.
    pub path: PathBuf,
    /// Its folder, from the folder that was named; nothing if it was named itself.
    subfolder: Option<PathBuf>,
}

impl Input {
    pub fn was_named(&self) -> bool {
        self.subfolder.is_none()
    }

    /// Where the outputs of one of its models go, under the output folder.
    pub fn subfolder_of(&self, model: &Path) -> PathBuf {
        let inside = model.strip_prefix(&self.path).ok().and_then(Path::parent);
        self.subfolder.as_deref().into_iter().chain(inside).filter(|part| !part.as_os_str().is_empty()).collect()
    }
}

#[derive(Default)]
pub struct Inputs {
    /// In a fixed order, each once.
    pub found: Vec<Result<Input>>,
    pub passed_over: usize,
}

struct Search<'a> {
    formats: &'a [Format],
    /// The real path of the folder that outputs go to.
    skipped: Option<PathBuf>,
    inputs: Inputs,
}

/// In folders, only files of the given formats count.
pub fn find(named: &[PathBuf], formats: &[Format], output: Option<&Path>) -> Inputs {
    let mut search =
        Search { formats, skipped: output.and_then(|folder| folder.canonicalize().ok()), inputs: Inputs::default() };
    for path in named {
        let before = search.inputs.found.len();
        if !path.is_dir() {
            search.inputs.found.push(Ok(Input { path: path.clone(), subfolder: None }));
        } else if search.walk(path, Path::new("")) {
            // The use cases under a folder are one input. Its name and settings come from the folder's, which `.` lacks.
            let named = path.canonicalize().ok().filter(|_| path.file_name().is_none());
            search.inputs.found.push(Ok(Input { path: named.unwrap_or_else(|| path.clone()), subfolder: None }));
        }
        if search.inputs.found.len() == before {
            search
                .inputs
                .found
                .push(Err(Error::at(&Source::file(path), "there is no model for this command in this folder")));
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    search.inputs.found.retain(|input| {
        input.as_ref().ok().and_then(|input| input.path.canonicalize().ok()).is_none_or(|real| seen.insert(real))
    });
    search.inputs
}

impl Search<'_> {
    /// Adds each file that is an input of its own, and tells whether there are use cases too.
    fn walk(&mut self, folder: &Path, subfolder: &Path) -> bool {
        let entries =
            folder.read_dir().and_then(|entries| entries.try_collect::<_, Vec<_>, _>()).unwrap_or_else(|problem| {
                self.inputs.found.push(Err(Error::at(&Source::file(folder), format!("cannot be read: {problem}"))));
                Vec::new()
            });
        let mut has_use_cases = false;
        for entry in entries
            .iter()
            .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
            .sorted_by_key(|entry| entry.file_name())
        {
            let path = entry.path();
            // A link to a folder is not followed, as it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                has_use_cases |=
                    path.canonicalize().ok() != self.skipped && self.walk(&path, &subfolder.join(entry.file_name()));
            } else if path.is_file() && !path.to_string_lossy().ends_with(".umlcheck.toml") {
                match Format::of(&path).filter(|format| self.formats.contains(format)) {
                    Some(Format::UseCases) => has_use_cases = true,
                    Some(_) => self.inputs.found.push(Ok(Input { path, subfolder: Some(subfolder.into()) })),
                    None => self.inputs.passed_over += 1,
                }
            }
        }
        has_use_cases
    }
}
