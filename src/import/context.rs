//! What a reader may do beyond the file that it is given.

use std::path::{Path, PathBuf};

use crate::options::{PageKind, Semantics};
use crate::settings::Settings;

pub struct Context<'a> {
    /// The folders under which a model may refer to other files.
    pub readable: &'a [PathBuf],
    /// Patterns of the files that are left out of a folder.
    pub excluded: &'a [String],
    pub semantics: Semantics,
    /// Those beside the file. They can say which of its diagrams belong together.
    pub settings: &'a Settings,
    /// What flags say that pages of drawings are.
    pub pages: &'a [(String, PageKind)],
}

impl Context<'_> {
    pub fn page_kind(&self, page: &str) -> Option<PageKind> {
        let by_flag = self.pages.iter().rfind(|(name, _)| name == page).map(|(_, kind)| kind);
        by_flag.or(self.settings.pages.get(page)).copied()
    }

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
