//! Lists the files under a folder, the same for every command.
//!
//! Hidden files, backups, installed packages and build caches are left out, unless such a folder is itself the one that
//! is listed. `.gitignore` files are not read: models are often generated, and a verdict should not depend on them.

use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder};

use crate::diagnostic::{Error, Result, Source};

/// What editors, draw.io and merge tools add to the name of an older copy.
const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".bkp", ".orig"];
const GENERATED_FOLDERS: [&str; 2] = ["node_modules", "__pycache__"];
/// The file by which Cargo and many other tools mark a folder as their cache.
const CACHE_TAG: &str = "CACHEDIR.TAG";

#[derive(Default)]
pub struct Walk<'a> {
    /// Whether subfolders are left out.
    pub is_flat: bool,
    /// Lines as in a `.gitignore` at the top of the folder.
    pub excluded: &'a [String],
    /// The real path of a subfolder that outputs go to.
    pub output: Option<PathBuf>,
}

impl Walk<'_> {
    /// In the order of their names. A link to a folder is not followed, as it may lead in a circle.
    pub fn files(&self, folder: &Path) -> Vec<Result<PathBuf>> {
        let excluded = match exclusions(self.excluded) {
            Ok(excluded) => excluded,
            Err(problem) => return vec![Err(Error::at(&Source::file(folder), problem.to_string()))],
        };
        let (top, output) = (folder.to_path_buf(), self.output.clone());
        let is_listed = move |entry: &DirEntry| {
            let (path, is_folder) = (entry.path(), entry.file_type().is_some_and(|kind| kind.is_dir()));
            let is_output = || output.is_some() && path.canonicalize().ok() == output;
            let is_left_out = is_hidden_or_backup(entry)
                || excluded.matched(path.strip_prefix(&top).unwrap_or(path), is_folder).is_ignore()
                || (is_folder && (is_generated(entry) || is_output()));
            !is_left_out
        };
        let entries = WalkBuilder::new(folder)
            .standard_filters(false)
            .max_depth(self.is_flat.then_some(1))
            .sort_by_file_name(Ord::cmp)
            .filter_entry(is_listed)
            .build();
        let paths = entries.map(|entry| entry.map(DirEntry::into_path).map_err(|problem| unreadable(folder, problem)));
        paths.filter(|path| path.as_ref().ok().is_none_or(|path| path.is_file())).collect()
    }
}

pub fn exclusions(patterns: &[String]) -> std::result::Result<Gitignore, ignore::Error> {
    let mut builder = GitignoreBuilder::new(".");
    for pattern in patterns {
        builder.add_line(None, pattern)?;
    }
    builder.build()
}

/// The files in the same folder as this one, as far as they can be listed.
pub fn beside(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    Walk { is_flat: true, ..Walk::default() }.files(of(file)).into_iter().flatten()
}

/// The folder that a file is in, also where its path names none.
pub fn of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_hidden_or_backup(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.') || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn is_generated(folder: &DirEntry) -> bool {
    GENERATED_FOLDERS.iter().any(|name| folder.file_name() == *name) || folder.path().join(CACHE_TAG).is_file()
}

fn unreadable(folder: &Path, problem: ignore::Error) -> Error {
    match problem {
        ignore::Error::WithPath { path, err } => unreadable(&path, *err),
        ignore::Error::WithDepth { err, .. } => unreadable(folder, *err),
        _ => {
            // The outer errors only repeat the path.
            let cause = problem.io_error().and_then(std::error::Error::source).unwrap_or(&problem);
            Error::at(&Source::file(folder), format!("cannot be read: {cause}"))
        }
    }
}
