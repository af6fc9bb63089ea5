//! The state machines in each folder of a batch, which are only looked for once a scenario in that folder asks.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::batch::Batch;
use crate::Options;
use crate::against::Neighbour;
use crate::import::folder;
use crate::reading::Reading;

#[derive(Default)]
struct Folder {
    inputs: Vec<PathBuf>,
    machines: OnceLock<Vec<Neighbour>>,
}

/// By their real paths.
pub struct Neighbours(FxHashMap<PathBuf, Folder>);

/// The use cases of a folder have that folder as their path.
fn folder_of(input: &Path) -> PathBuf {
    let folder = if input.is_dir() { input } else { folder::of(input) };
    folder.canonicalize().unwrap_or_else(|_| folder.into())
}

impl Neighbours {
    pub fn new(batch: &Batch) -> Self {
        let mut folders = FxHashMap::<_, Folder>::default();
        // A pipe cannot be read twice.
        for path in batch.sources().filter(|path| path.is_file()) {
            folders.entry(folder_of(path)).or_default().inputs.push(path.into());
        }
        Self(folders)
    }

    pub fn of(&self, scenario: &Reading, options: &Options) -> &[Neighbour] {
        let Some(Folder { inputs, machines }) = self.0.get(&folder_of(&scenario.path)) else { return &[] };
        machines.get_or_init(|| {
            let readings = inputs.iter().flat_map(|path| Reading::each_of(path, options)).flatten();
            readings.filter_map(|reading| Neighbour::of(&reading)).collect()
        })
    }
}
