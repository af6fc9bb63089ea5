//! Writes generated files: whole or not at all, never over an input, and never two models to one name.

use std::io::Write;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Error, Result, Source};

pub struct Outputs {
    inputs: FxHashSet<PathBuf>,
    /// The input that each file of this run was made from. Some file systems ignore case, so the keys do.
    claimed: FxHashMap<String, PathBuf>,
}

impl Outputs {
    pub fn new<'a>(inputs: impl Iterator<Item = &'a Path>) -> Self {
        Self { inputs: inputs.filter_map(|input| input.canonicalize().ok()).collect(), claimed: FxHashMap::default() }
    }

    /// Makes sure that `input` may have all these files, before any is written.
    pub fn claim(&mut self, input: &Path, files: &[(PathBuf, String)]) -> Result<()> {
        let key = |path: &Path| path.to_string_lossy().to_lowercase();
        for (path, _) in files {
            let refused =
                |why: String| Err(Error::at(&Source::file(input), format!("its output {} {why}", path.display())));
            if path.canonicalize().is_ok_and(|real| self.inputs.contains(&real)) {
                return refused("is an input; choose another folder with -o".into());
            }
            if let Some(other) = self.claimed.get(&key(path)) {
                return refused(format!(
                    "is also that of {}; rename one, or translate them into different folders",
                    other.display()
                ));
            }
        }
        self.claimed.extend(files.iter().map(|(path, _)| (key(path), input.into())));
        Ok(())
    }
}

/// Line ends do not count, as version control may have changed them.
pub fn is_current(path: &Path, text: &str) -> bool {
    std::fs::read_to_string(path).is_ok_and(|old| old == text || old.replace("\r\n", "\n") == text)
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text).map_err(|problem| Error::at(&Source::file(path), format!("cannot be written: {problem}")))
}

fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path).map(drop).map_err(|problem| problem.error)
}
