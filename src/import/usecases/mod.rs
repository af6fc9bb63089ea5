//! Reads use cases from plain text, Markdown and AsciiDoc.
//!
//! `markup` gives plain lines, `outline` sorts them into drafts, `link` and `meaning` make the model of those, and
//! `automaton` works out which step can follow which.

/// A regular expression that ignores letter case, and is compiled once.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::usecases::compile(&[$($part),+]));
        &*COMPILED
    }};
}

mod annotations;
mod automaton;
mod draft;
mod findings;
mod headings;
mod labels;
mod link;
mod markup;
mod meaning;
mod outline;
mod phrases;
mod scenario;
mod tadl;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::draft::Draft;
use super::{Context, Format, Found, file, folder};
use crate::diagnostic::{Error, Result, Source, Warnings};
use crate::model::Content;
use crate::model::usecases::Template;
use crate::options::Semantics;

/// A larger file is not searched for use cases.
const MAX_BYTES: u64 = 16 << 20;

fn compile(parts: &[&str]) -> regex::Regex {
    // With Unicode's word boundaries, a line with one accent would be searched many times slower.
    let pattern = format!("(?i){}", parts.concat().replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]"));
    regex::Regex::new(&pattern).expect("the patterns are constants")
}

/// The use cases of one file.
struct Document {
    path: PathBuf,
    drafts: Vec<Draft>,
    warnings: Warnings,
    has_annotations: bool,
}

impl Document {
    fn read(path: &Path) -> Result<Self> {
        let mut warnings = Warnings::default();
        let text = file::text(path, &mut warnings)?;
        let drafts = outline::read(&markup::lines(&text), path, &mut warnings);
        Ok(Self { path: path.into(), drafts, warnings, has_annotations: annotations::occur_in(&text) })
    }

    /// A guide may mention an id in a heading. With annotations, it was meant to be checked.
    fn holds_use_cases(&self) -> bool {
        self.drafts.iter().any(|draft| !draft.main.is_empty() || self.has_annotations)
    }
}

pub fn holds_use_cases(path: &Path) -> bool {
    let is_text = || file::start(path).is_some_and(|start| start.matches('\0').count() <= start.len() / 100 + 1);
    path.metadata().is_ok_and(|about| about.len() <= MAX_BYTES)
        && is_text()
        && Document::read(path).is_ok_and(|document| document.holds_use_cases())
}

/// `path` is a file or a folder.
pub fn read(path: &Path, context: &Context) -> Result<Vec<Result<Found>>> {
    if !path.is_dir() {
        return Ok(vec![alone(Document::read(path)?, context.semantics)]);
    }
    let files: Vec<PathBuf> = folder::files(path, &|_| true).into_iter().try_collect()?;
    let (templates, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| tadl::is_template(file));
    let texts = others.iter().filter(|file| Format::of(file) == Some(Format::UseCases));
    let documents: Vec<Document> = texts.map(|file| Document::read(file)).try_collect()?;
    if documents.is_empty() {
        return Err(Error::at(&Source::file(path), "there are no use cases in this folder"));
    }
    if let Some(clash) = clash(&documents) {
        let separate = |mut document: Document| {
            let message = format!("each file of the folder is a model of its own, as {clash}");
            document.warnings.note(&Source::file(&document.path), message);
            alone(document, context.semantics)
        };
        return Ok(documents.into_iter().map(separate).collect());
    }
    let (mut drafts, mut warnings) = (Vec::new(), Warnings::default());
    for document in documents {
        drafts.extend(document.drafts);
        warnings.extend(document.warnings);
    }
    let content = specification(drafts, &templates, context.semantics, &mut warnings)?;
    let named = if path.file_name().is_some() { path.into() } else { path.canonicalize().unwrap_or_default() };
    let name = named.file_name().map_or("use-cases".into(), |name| name.to_string_lossy().into());
    Ok(vec![Ok(Found { path: path.into(), name, part: None, content, warnings, gap: None })])
}

/// A file as a model of its own, with the templates beside it.
fn alone(Document { path, drafts, mut warnings, .. }: Document, semantics: Semantics) -> Result<Found> {
    let templates = folder::beside(&path).filter(|file| tadl::is_template(file)).collect_vec();
    let content = specification(drafts, &templates, semantics, &mut warnings)?;
    Ok(Found::in_file(&path, content, warnings))
}

fn specification(
    drafts: Vec<Draft>,
    templates: &[PathBuf],
    semantics: Semantics,
    warnings: &mut Warnings,
) -> Result<Content> {
    let templates: Vec<Template> = templates.iter().map(|path| tadl::read(path, warnings)).try_collect()?;
    let mut specification = link::link(&drafts, semantics, warnings)?;
    specification.templates = templates;
    findings::refuse_cycles(&specification)?;
    findings::check_annotations(&specification, warnings);
    automaton::add_automata(&mut specification, semantics)?;
    Ok(Content::UseCases(specification))
}

/// Says which two files have a use case with the same id, if any do.
fn clash(documents: &[Document]) -> Option<String> {
    let mut owners = FxHashMap::default();
    let mut ids = documents.iter().flat_map(|document| {
        document.drafts.iter().filter_map(move |draft| Some((draft.id.as_deref()?, &document.path)))
    });
    ids.find_map(|(id, path)| {
        let first = *owners.entry(labels::id_key(id)).or_insert(path);
        (first != path).then(|| format!("{id} is both in {} and in {}", first.display(), path.display()))
    })
}
