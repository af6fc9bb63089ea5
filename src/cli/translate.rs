//! `translate`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::arguments::Translate;
use super::console::Console;
use super::outputs::File;
use crate::Model;
use crate::diagnostic::Result;

pub fn run(command: &Translate, console: &mut Console) -> Result<()> {
    let (batch, targets) =
        (command.models.batch(Some(&command.output)), command.to.iter().copied().unique().collect_vec());
    console.outputs.only_compares = command.check;
    batch.for_each_reading(console, |input, reading, console| {
        let mut model = Model::complete(reading, &batch.options)?;
        let (files, folder) = (model.files(&targets), command.output.join(input.subfolder_of(&model.reading.path)));
        console.warn(model.warnings());
        console.record(&model.reading, json!({}));
        console.save(
            &model.reading,
            files.into_iter().map(|(name, text)| File { path: folder.join(name), text }).collect(),
        );
        Ok(())
    });
    // An input that failed, or is another shard's, has outputs that nothing here has claimed.
    if command.check && !console.has_errors() && command.models.reading.shard.is_none() {
        let endings = targets
            .iter()
            .map(|target| target.extension())
            .chain(["map.json"])
            .map(|ending| format!(".{ending}"))
            .collect_vec();
        let has_folder = command.models.inputs.iter().any(|input| input.is_dir());
        let stems = batch
            .paths()
            .map(|path| format!("{}.", path.file_stem().unwrap_or_default().to_string_lossy()))
            .collect_vec();
        let is_ours = |name: &str| {
            endings.iter().any(|ending| name.ends_with(ending))
                && (has_folder || stems.iter().any(|stem| name.starts_with(stem)))
        };
        let mut leftovers = files_under(&command.output, has_folder);
        leftovers.retain(|path| {
            !console.outputs.is_claimed(path) && is_ours(&path.file_name().unwrap_or_default().to_string_lossy())
        });
        leftovers
            .iter()
            .for_each(|path| console.differs(|| format!("{} is left over: no input gives it\n", path.display())));
        console.record_beside("leftovers", leftovers.iter().map(|path| path.to_string_lossy()).collect_vec());
    }
    Ok(())
}

fn files_under(folder: &Path, recurses: bool) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().sorted_by_key(|entry| entry.file_name());
    let files = |entry: std::fs::DirEntry| match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
        true if recurses => files_under(&entry.path(), true),
        true => Vec::new(),
        false => vec![entry.path()],
    };
    entries.flat_map(files).collect()
}
