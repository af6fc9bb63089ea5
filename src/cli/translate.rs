//! `translate`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use super::arguments::Translate;
use super::batch::Batch;
use super::console::Console;
use super::outputs::{File, Outputs};
use crate::Model;
use crate::diagnostic::Result;
use crate::import::{Format, folder};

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
        let leftovers = leftovers(command, &batch, &console.outputs);
        for path in &leftovers {
            console.differs(|| format!("{} is left over: no input gives it\n", path.display()));
        }
        console.record_beside("leftovers", leftovers.iter().map(|path| path.to_string_lossy()).collect_vec());
    }
    Ok(())
}

/// Where only files were named, the output folder may hold the outputs of others too.
fn leftovers(command: &Translate, batch: &Batch, outputs: &Outputs) -> Vec<PathBuf> {
    let has_folder = command.models.inputs.iter().any(|input| input.is_dir());
    let endings = command.to.iter().map(|target| target.extension()).chain(["map.json"]);
    let endings = endings.map(|ending| format!(".{ending}")).collect_vec();
    let stem = |path: &Path| format!("{}.", path.file_stem().unwrap_or_default().display());
    let is_of = |name: &str, input: &Path| {
        // `door.v2.pml` may be of a page of `door.drawio`, or of `door.v2.drawio`.
        let is_closer = |other: &str| other.len() > stem(input).len() && name.starts_with(other);
        name.starts_with(&stem(input))
            && !folder::beside(input).any(|other| is_closer(&stem(&other)) && Format::of(&other).is_some())
    };
    let is_ours = |name: &str| {
        endings.iter().any(|ending| name.ends_with(ending))
            && (has_folder || batch.paths().any(|input| is_of(name, input)))
    };
    let files = folder::files(&command.output, &|_| has_folder).into_iter().flatten();
    files
        .filter(|path| !outputs.is_claimed(path) && is_ours(&path.file_name().unwrap_or_default().to_string_lossy()))
        .collect()
}
