//! `translate`: writes the checkers' inputs or, with `--check`, compares them with those that are there.

use std::path::{Path, PathBuf};

use itertools::{Either, Itertools};
use serde_json::json;

use crate::Target;
use crate::cli::arguments::{Language, Translate};
use crate::cli::batch::Batch;
use crate::cli::contents::Contents;
use crate::cli::outputs::{Output, Outputs};
use crate::cli::results::Results;
use crate::diagnostic::Result;
use crate::import::Format;
use crate::import::folder::{self, Walk};
use crate::notations::Notation;

pub fn run(command: &Translate, results: &mut Results) -> Result<()> {
    let mut batch = Batch::of_models(&command.models, Some(&command.output));
    let machines = command.scenarios.machines(&mut batch, results)?;
    let (targets, notations) = languages(command);
    results.outputs.only_compares = command.check;
    batch.for_each_reading(results, |input, reading, results| {
        let mut model = machines.model(reading, &batch.options)?;
        let mut written_out = Vec::new();
        for notation in &notations {
            written_out.extend(model.file_in(*notation, &batch.options)?);
        }
        model.reading.content.free_messages();
        let mut files = if targets.is_empty() { Vec::new() } else { model.files(&targets)? };
        files.extend(written_out.into_iter().map(|(name, text)| (name, Contents::from(text))));
        let folder = command.output.join(input.subfolder_of(&model.reading.path));
        results.console.warn(model.warnings());
        results.add_model(&model.reading, json!({}));
        results.add_files(
            &model.reading,
            files.into_iter().map(|(name, text)| Output { path: folder.join(name), text }).collect(),
        );
        Ok(())
    });
    // An input that failed, or is another shard's, has outputs that nothing here has claimed.
    if command.check && results.document.errors.is_empty() && command.models.reading.shard.is_none() {
        let leftovers = leftovers(command, &batch, &results.outputs);
        for path in &leftovers {
            results.differs(|| format!("{} is left over: no input gives it\n", path.display()));
        }
        results.document.add_top_field("leftovers", leftovers.iter().map(|path| path.to_string_lossy()).collect_vec());
    }
    Ok(())
}

fn languages(command: &Translate) -> (Vec<Target>, Vec<Notation>) {
    command.to.iter().unique().partition_map(|language| match *language {
        Language::Checker(target) => Either::Left(target),
        Language::Notation(notation) => Either::Right(notation),
    })
}

/// Where only files were named, the output folder may hold the outputs of others too.
fn leftovers(command: &Translate, batch: &Batch, outputs: &Outputs) -> Vec<PathBuf> {
    let has_folder = command.models.inputs.iter().any(|input| input.is_dir());
    let (targets, notations) = languages(command);
    let endings = targets.iter().flat_map(|target| [target.extension(), "map.json"]);
    let endings = endings.chain(notations.iter().flat_map(|notation| notation.extensions().iter().copied()));
    let endings = endings.map(|ending| format!(".{ending}")).collect_vec();
    let of_processes = format!(".{}", Target::PromelaProcesses.extension());
    let stem = |path: &Path| format!("{}.", path.file_stem().unwrap_or_default().display());
    let is_of = |name: &str, input: &Path| {
        // `door.v2.pml` may be of a page of `door.drawio`, or of `door.v2.drawio`.
        let is_closer = |other: &str| other.len() > stem(input).len() && name.starts_with(other);
        name.starts_with(&stem(input))
            && !folder::beside(input).any(|other| is_closer(&stem(&other)) && Format::of_path(&other).is_some())
    };
    let is_ours = |name: &str| {
        endings.iter().any(|ending| name.ends_with(ending))
            && (targets.contains(&Target::PromelaProcesses) || !name.ends_with(&of_processes))
            && (has_folder || batch.paths().any(|input| is_of(name, input)))
    };
    let files = Walk { is_flat: !has_folder, ..Walk::default() }.files(&command.output).into_iter().flatten();
    files
        .filter(|path| !outputs.is_claimed(path) && is_ours(&path.file_name().unwrap_or_default().to_string_lossy()))
        .collect()
}
