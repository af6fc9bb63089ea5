//! Writes generated files: whole or not at all, never over an input, and never two models to one name.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::Contents;
use crate::diagnostic::{Error, Result, Source};
use crate::import::folder;

pub struct Output {
    pub path: PathBuf,
    pub text: Contents,
}

impl Output {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Line ends do not count, as version control may have changed them.
    fn old_text(&self) -> Option<String> {
        let old = self.path.is_file().then(|| std::fs::read(&self.path).ok())?;
        old.map(|old| String::from_utf8_lossy(&old).replace("\r\n", "\n"))
    }

    pub fn is_current(&self) -> bool {
        self.path.is_file() && File::open(&self.path).and_then(|old| self.text.equals(old)).unwrap_or(false)
    }

    pub fn difference(&self) -> String {
        let name = self.name();
        let Some(old) = self.old_text() else { return format!("{name} is missing\n") };
        let new = self.text.reader().and_then(std::io::read_to_string).unwrap_or_default();
        let diff = similar::TextDiff::configure().timeout(Duration::from_secs(5)).diff_lines(&old, &new);
        diff.unified_diff().header(&name, &name).to_string()
    }

    pub fn write(&self) -> Result<()> {
        // A pipe or a device, such as /dev/null, is written to and never replaced. A link stays a link.
        let written = match self.path.metadata() {
            Ok(old) if !old.is_file() => File::create(&self.path).and_then(|mut file| self.text.copy_to(&mut file)),
            Ok(_) => self.path.canonicalize().and_then(|real| self.replace(&real)),
            Err(_) => self.replace(&self.path),
        };
        written.map_err(|problem| Error::at(&Source::file(&self.path), format!("cannot be written: {problem}")))
    }

    fn replace(&self, path: &Path) -> std::io::Result<()> {
        let folder = folder::of(path);
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(folder)?;
        self.text.copy_to(file.as_file_mut())?;
        file.persist(path).map(drop).map_err(|problem| problem.error)
    }
}

#[derive(Default)]
pub struct Outputs {
    pub only_compares: bool,
    inputs: FxHashSet<PathBuf>,
    /// The input that each file of this run was made from. Some file systems ignore case, so the keys do.
    claimed: FxHashMap<String, PathBuf>,
}

fn key(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

impl Outputs {
    pub fn protect<'a>(&mut self, inputs: impl Iterator<Item = &'a Path>) {
        self.inputs.extend(inputs.filter_map(|input| input.canonicalize().ok()));
    }

    fn refuse_an_input(&self, path: &Path) -> Result<()> {
        let is_input = path.exists() && path.canonicalize().is_ok_and(|real| self.inputs.contains(&real));
        if is_input {
            Err(Error::at(&Source::file(path), "this is an input, and is not written over; name another output"))
        } else {
            Ok(())
        }
    }

    /// Makes sure that `input` may have all these files, before any is written.
    pub fn claim<'a>(&mut self, input: &Path, paths: impl Iterator<Item = &'a Path> + Clone) -> Result<()> {
        for path in paths.clone() {
            self.refuse_an_input(path)?;
            if let Some(other) = self.claimed.get(&key(path)) {
                let clash = format!("its output {} is also that of {}", path.display(), other.display());
                return Err(Error::at(&Source::file(input), clash + "; rename one, or give them different folders"));
            }
        }
        self.claimed.extend(paths.map(|path| (key(path), input.into())));
        Ok(())
    }

    pub fn is_claimed(&self, path: &Path) -> bool {
        self.claimed.contains_key(&key(path))
    }
}
