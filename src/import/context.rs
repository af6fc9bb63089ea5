//! What a reader may do beyond the file that it is given.

use std::path::{Path, PathBuf};

use crate::options::Semantics;
use crate::settings::Settings;

pub struct Context<'a> {
    /// The folders under which a model may refer to other files.
    pub readable: &'a [PathBuf],
    /// Patterns of the files that are left out of a folder.
    pub excluded: &'a [String],
    pub semantics: Semantics,
    /// Those beside the file. They can say which of its diagrams belong together.
    pub settings: &'a Settings,
    /// Whether the file was found in a folder, so that its use cases are read with the folder's.
    pub is_in_folder: bool,
}

impl Context<'_> {
    /// The real path of a file that a model refers to, if it may be read.
    pub fn admit(&self, path: &Path) -> Result<PathBuf, String> {
        let real = path.canonicalize().map_err(|problem| format!("it cannot be read: {problem}"))?;
        let mut readable = self.readable.iter().filter_map(|folder| folder.canonicalize().ok());
        if !readable.any(|folder| real.starts_with(folder)) {
            return Err("it is outside the input's folder; allow its folder with --allow-dir".into());
        }
        if real.is_file() { Ok(real) } else { Err("it is not a file".into()) }
    }
}
