//! Reads use cases from plain text, Markdown and AsciiDoc.
//!
//! Use cases have no grammar, so the text is narrowed down in stages, and each warns of what it guesses:
//!
//! | Stage | Gives | With the help of |
//! |---|---|---|
//! | [`markup`] | Plain lines | [`inline`] |
//! | [`outline`], [`flows`] | Use cases as they are laid out, in the types of [`syntax`] | [`headings`], [`labels`] |
//! | [`link`], [`interpret`] | The model, with its jumps, includes and guards | [`annotations`], [`phrases`], [`includes`], [`places`] |
//! | [`validate`] | Mistakes that show without a search | [`tadl`] |
//! | [`automaton`] | Which step can follow which | |

mod annotations;
mod automaton;
mod flows;
mod headings;
mod includes;
mod inline;
mod interpret;
mod labels;
mod link;
mod markup;
mod outline;
mod phrases;
mod places;
mod syntax;
mod tadl;
mod validate;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::syntax::ParsedUseCase;
pub use self::tadl::is_template;
use super::context::Context;
use super::file::File;
use super::folder;
use super::imported::{Imported, Models};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::model::Content;
use crate::model::usecases::Template;
use crate::options::Semantics;

/// The use cases of one file.
struct Document {
    path: PathBuf,
    parsed_use_cases: Vec<ParsedUseCase>,
    warnings: Warnings,
    has_annotations: bool,
}

impl Document {
    fn read(file: &File) -> Result<Self> {
        let mut warnings = Warnings::default();
        let (path, text) = (file.path(), file.text(&mut warnings)?);
        let parsed_use_cases = outline::read(&markup::lines(&text), path, &mut warnings);
        Ok(Self { path: path.into(), parsed_use_cases, warnings, has_annotations: annotations::occur_in(&text) })
    }

    /// A guide may mention an id in a heading. With annotations, it was meant to be checked.
    fn holds_use_cases(&self) -> bool {
        self.parsed_use_cases.iter().any(|parsed| !parsed.main.is_empty() || self.has_annotations)
    }
}

pub fn recognises(file: &File) -> bool {
    file.within_document_limit().is_ok()
        && file.is_text()
        && Document::read(file).is_ok_and(|document| document.holds_use_cases())
}

/// Why a text that is not recognised has no use case, if it has what look like the steps of one.
pub fn remark_on(file: &File) -> Option<String> {
    file.within_document_limit().ok().filter(|_| file.is_text())?;
    let text = file.text(&mut Warnings::default()).ok()?;
    let lines = markup::lines(&text);
    let steps = outline::unread::steps(&lines)?;
    let (line, advice) = (steps.first.number, steps.advice);
    Some(format!("there is no model in this file: the steps from line {line} on are not read, as {advice}"))
}

/// A file as a model of its own, with the templates beside it.
pub fn read(file: &File, context: &Context) -> Result<Models> {
    let templates = match file.is_in_memory() {
        true => Vec::new(),
        false => folder::beside(file.path()).filter(|path| is_template(path)).collect(),
    };
    Ok(vec![alone(Document::read(file)?, &templates, context.semantics)])
}

/// The texts under a folder as one model, or each as its own where their ids clash.
pub fn read_folder(
    path: &Path,
    texts: impl Iterator<Item = File>,
    templates: &[PathBuf],
    context: &Context,
) -> Result<Models> {
    let mut documents: Vec<Document> = texts.map(|file| Document::read(&file)).try_collect()?;
    if documents.is_empty() {
        return Err(Error::at(&Source::file(path), "there are no use cases in this folder"));
    }
    if let Some(clash) = clash(&documents) {
        let message = format!("each file of the folder is a model of its own, as {clash}");
        documents[0].warnings.note(&Source::file(path), message);
        let separate = |document: Document| {
            let beside = templates.iter().filter(|template| template.parent() == document.path.parent());
            let beside = beside.cloned().collect_vec();
            alone(document, &beside, context.semantics)
        };
        return Ok(documents.into_iter().map(separate).collect());
    }
    let (mut parsed_use_cases, mut warnings) = (Vec::new(), Warnings::default());
    for document in documents {
        parsed_use_cases.extend(document.parsed_use_cases);
        warnings.extend(document.warnings);
    }
    let content = specification(parsed_use_cases, templates, context.semantics, &mut warnings)?;
    let named = if path.file_name().is_some() { path.into() } else { path.canonicalize().unwrap_or_default() };
    let name = named.file_name().map_or("use-cases".into(), |name| name.to_string_lossy().into());
    Ok(vec![Ok(Imported { path: path.into(), name, part: None, content, warnings, gap: None })])
}

fn alone(document: Document, templates: &[PathBuf], semantics: Semantics) -> Result<Imported> {
    let Document { path, parsed_use_cases, mut warnings, .. } = document;
    let content = specification(parsed_use_cases, templates, semantics, &mut warnings)?;
    Ok(Imported::in_file(&path, content, warnings))
}

fn specification(
    parsed_use_cases: Vec<ParsedUseCase>,
    templates: &[PathBuf],
    semantics: Semantics,
    warnings: &mut Warnings,
) -> Result<Content> {
    let templates: Vec<Template> = templates.iter().map(|path| tadl::read(path, warnings)).try_collect()?;
    let mut specification = link::link(&parsed_use_cases, semantics, warnings)?;
    specification.templates = templates;
    validate::refuse_cycles(&specification)?;
    validate::check_annotations(&specification, warnings);
    automaton::add_automata(&mut specification, semantics)?;
    Ok(Content::UseCases(specification))
}

/// Says which two files have a use case with the same id, if any do.
fn clash(documents: &[Document]) -> Option<String> {
    let mut owners = FxHashMap::default();
    let mut ids = documents.iter().flat_map(|document| {
        document.parsed_use_cases.iter().filter_map(move |parsed| Some((parsed.id.as_deref()?, &document.path)))
    });
    ids.find_map(|(id, path)| {
        let first = *owners.entry(labels::id_key(id)).or_insert(path);
        (first != path).then(|| format!("{id} is both in {} and in {}", first.display(), path.display()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_heading_that_is_not_known() {
        let remark = |text: &str| remark_on(&File::in_memory(Path::new("a.md"), text.as_bytes()));
        let told = remark("# Ferry\n## Storyline\n1. The user boards.\n2. The system sails.\n").unwrap();
        assert!(["line 3", "`Storyline`", "`Main flow`"].iter().all(|part| told.contains(part)), "{told}");
        assert_eq!(remark("# Ferry\n## Setup\n1. Fetch it.\n2. Build it.\n"), None);
    }
}
