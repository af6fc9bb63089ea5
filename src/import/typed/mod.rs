//! Reads the diagrams that are typed: PlantUML and Mermaid, alone in a file or inside Markdown and AsciiDoc.
//!
//! [`blocks`] finds each diagram's lines. [`plantuml`] and [`mermaid`] take out comments and styling, tell the kind of
//! diagram, and read sequence diagrams. The two languages write [`states`] and [`classes`] so much alike that one reader
//! of each serves both.
//!
//! A line that is not understood is warned of, and the rest is read. Only what breaks the nesting, or an arrow without an
//! end, makes a diagram an error.

mod blocks;
mod classes;
mod mermaid;
mod plantuml;
mod states;
mod syntax;

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use self::syntax::Language;
use super::context::Context;
use super::diagrams::{self, Diagram};
use super::file::File;
use super::imported::{Imported, Models, Titled};
use crate::diagnostic::{Result, Source, Warnings};
use crate::model::interaction::Interaction;

pub const EXTENSIONS: &[&str] = &["puml", "plantuml", "pu", "wsd", "mmd", "mermaid"];
/// In source code a diagram is mostly a test's input, and in a picture or a page a copy of its source.
const FOREIGN_EXTENSIONS: [&str; 22] = [
    "c", "cc", "cpp", "cs", "go", "h", "hpp", "html", "java", "js", "json", "jsx", "kt", "php", "py", "rb", "rs", "sh",
    "snap", "svg", "ts", "tsx",
];

pub fn recognises(file: &File) -> bool {
    let is_document = file.within_document_limit().is_ok() && !FOREIGN_EXTENSIONS.contains(&&*file.extension());
    let has_blocks = |text: String| !blocks::find(&text, &file.source()).is_empty();
    is_document && file.is_text() && file.text(&mut Warnings::default()).is_ok_and(has_blocks)
}

pub fn read(file: &File, context: &Context) -> Result<Models> {
    Ok(Imported::parts_of(file.path(), models(file, context)?))
}

pub fn models(file: &File, context: &Context) -> Result<Vec<Result<Titled>>> {
    let mut warnings = Warnings::default();
    let diagrams = diagrams_of(file, context, &mut warnings)?;
    let mut linked = LinkedFiles { context, first_sequences: FxHashMap::default() };
    diagrams::models(&file.source(), diagrams, warnings, context.settings, &mut |name, at| linked.look_up(name, at))
}

fn diagrams_of(file: &File, context: &Context, warnings: &mut Warnings) -> Result<Vec<Result<Diagram>>> {
    file.within_document_limit()?;
    let text = file.text(warnings)?;
    let mut blocks = blocks::find(&text, &file.source());
    if blocks.is_empty() && EXTENSIONS.contains(&&*file.extension()) {
        let language = if file.extension().starts_with('m') { Language::Mermaid } else { Language::PlantUml };
        blocks.push(blocks::whole(&text, &file.source(), language));
    }
    let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
    let mut budget = plantuml::Budget::default();
    let read = |block: blocks::Block| {
        let fallback = block.heading.clone().unwrap_or_else(|| stem.to_string());
        match block.language {
            Language::PlantUml => plantuml::read(block, &fallback, context, &mut budget),
            Language::Mermaid => mermaid::read(&block, &fallback),
        }
    };
    Ok(blocks.into_iter().map(read).collect())
}

/// The files that references have led to.
struct LinkedFiles<'a> {
    context: &'a Context<'a>,
    first_sequences: FxHashMap<PathBuf, Option<(Interaction, Warnings)>>,
}

impl LinkedFiles<'_> {
    fn look_up(&mut self, name: &str, at: &Source) -> Result<Option<(Interaction, Warnings)>> {
        let own = PathBuf::from(&*at.file);
        let names = EXTENSIONS.iter().map(|ending| format!("{name}.{ending}")).chain([name.into()]);
        let mut beside = names.map(|name| own.with_file_name(name));
        let Some(path) = beside.find(|path| self.context.admit(path).is_ok()) else { return Ok(None) };
        if !self.first_sequences.contains_key(&path) {
            let mut first = None;
            for diagram in diagrams_of(&File::open(&path)?, self.context, &mut Warnings::default())? {
                if let Diagram::Sequence(interaction, warnings) = diagram? {
                    first.get_or_insert((interaction, warnings));
                }
            }
            self.first_sequences.insert(path.clone(), first);
        }
        Ok(self.first_sequences[&path].clone())
    }
}
