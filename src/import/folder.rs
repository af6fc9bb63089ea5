//! The files under a folder, as every command sees them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::diagnostic::{Error, Result, Source};

/// What editors, draw.io and merge tools add to the name of an older copy.
const BACKUP_ENDINGS: [&str; 4] = ["~", ".bak", ".bkp", ".orig"];

/// In a fixed order, with those of each subfolder that `enters` allows. A link to a folder is not followed, as it may
/// lead in a circle.
pub fn files(folder: &Path, enters: &impl Fn(&Path) -> bool) -> Vec<Result<PathBuf>> {
    let entries: Vec<_> = match folder.read_dir().and_then(Itertools::try_collect) {
        Ok(entries) => entries,
        Err(problem) => return vec![Err(Error::at(&Source::file(folder), format!("cannot be read: {problem}")))],
    };
    let within = |entry: std::fs::DirEntry| match entry.path() {
        path if entry.file_type().is_ok_and(|kind| kind.is_dir()) && enters(&path) => files(&path, enters),
        path => Vec::from_iter(path.is_file().then_some(Ok(path))),
    };
    let shown = entries.into_iter().filter(|entry: &std::fs::DirEntry| !is_hidden_or_backup(&entry.file_name()));
    shown.sorted_by_key(std::fs::DirEntry::file_name).flat_map(within).collect()
}

/// The files in the same folder as this one, as far as they can be listed.
pub fn beside(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files(of(file), &|_| false).into_iter().flatten()
}

/// The folder that a file is in, also where its path names none.
pub fn of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_hidden_or_backup(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with('.') || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
