//! The table of formats, and the choice of a file's reader.
//!
//! Content decides, since tools give XML every ending and people put use cases in any text. A file's ending only counts
//! when no row knows the content: `broken.xmi` is then a model with a mistake, and not something to pass over.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::context::Context;
use super::file::File;
use super::folder::Walk;
use super::imported::{Imported, Models};
use super::{drawio, lookalikes, scxml, staruml, typed, usecases, xmi, z120};
use crate::diagnostic::{Error, Result};

pub struct Format {
    /// As it reads in "this file is not ...".
    description: &'static str,
    /// The endings, in lower case, of files that can only be meant as this format.
    extensions: &'static [&'static str],
    /// Whether it can hold what `races`, `paths` and `match` work on.
    pub has_charts: bool,
    recognises: fn(&File) -> bool,
    read: fn(&File, &Context) -> Result<Models>,
}

/// The first that recognises a file reads it. Texts come last, as only a reading of the whole finds what is in them.
const FORMATS: &[&Format] = &[
    &Format::Z120,
    &Format::DRAWIO,
    &Format::SCXML,
    &Format::XMI,
    &Format::STARUML,
    &Format::USE_CASES,
    &Format::TYPED,
];

impl Format {
    const Z120: Self = Self {
        description: "a Z.120 chart",
        extensions: &["mpr"],
        has_charts: true,
        recognises: z120::recognises,
        read: z120::read,
    };
    pub const DRAWIO: Self = Self {
        description: "a draw.io drawing",
        extensions: &["drawio"],
        has_charts: true,
        recognises: drawio::container::recognises,
        read: drawio::read,
    };
    const SCXML: Self = Self {
        description: "SCXML",
        extensions: &["scxml"],
        has_charts: false,
        recognises: scxml::recognises,
        read: scxml::read,
    };
    const XMI: Self = Self {
        description: "XMI",
        extensions: &["xmi"],
        has_charts: false,
        recognises: xmi::recognises,
        read: xmi::read,
    };
    const STARUML: Self = Self {
        description: "a StarUML project",
        extensions: &["mdj"],
        has_charts: true,
        recognises: staruml::recognises,
        read: staruml::read,
    };
    pub const USE_CASES: Self = Self {
        description: "a text with use cases",
        extensions: &[],
        has_charts: false,
        recognises: usecases::recognises,
        read: read_use_cases_and_diagrams,
    };
    const TYPED: Self = Self {
        description: "PlantUML, Mermaid",
        extensions: typed::EXTENSIONS,
        has_charts: true,
        recognises: typed::recognises,
        read: typed::read,
    };

    /// Whether a text with use cases is more than a part of its folder's model.
    pub fn has_typed_diagrams(file: &File) -> bool {
        typed::recognises(file)
    }

    pub fn of(file: &File) -> Option<&'static Self> {
        let extension = file.extension();
        let by_content = FORMATS.iter().find(|format| (format.recognises)(file));
        by_content.or_else(|| FORMATS.iter().find(|format| format.extensions.contains(&&*extension))).copied()
    }

    pub fn of_path(path: &Path) -> Option<&'static Self> {
        Self::of(&File::open(path).ok()?)
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

/// The use cases come first, and have the file's name whatever diagrams stand beside them.
fn read_use_cases_and_diagrams(file: &File, context: &Context) -> Result<Models> {
    let mut models = usecases::read(file, context).unwrap_or_else(|error| vec![Err(error)]);
    if let Ok(diagrams) = typed::models(file, context) {
        models.extend(Imported::further_parts_of(file.path(), diagrams));
    }
    Ok(models)
}

/// The models of a file, or the use cases under a folder.
pub fn read_path(path: &Path, context: &Context) -> Result<Models> {
    if !path.is_dir() {
        return read(&File::open(path)?, context);
    }
    let paths: Vec<PathBuf> =
        Walk { excluded: context.excluded, ..Walk::default() }.files(path).into_iter().try_collect()?;
    let (templates, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| usecases::is_template(path));
    let files = others.iter().filter_map(|path| File::open(path).ok());
    let texts = files.filter(|file| Format::of(file) == Some(&Format::USE_CASES));
    usecases::read_folder(path, texts, &templates, context)
}

pub fn read(file: &File, context: &Context) -> Result<Models> {
    if let Some(format) = Format::of(file) {
        return (format.read)(file, context);
    }
    if let Some(remark) = lookalikes::remark_on(file) {
        return Err(Error::no_model(&file.source(), remark));
    }
    // The XMI reader can say more exactly what is wrong with an empty file, a zip, or XML of another kind.
    if file.start().trim_start().is_empty() || file.is_xml() {
        return xmi::read(file, context);
    }
    if file.is_text() {
        file.within_document_limit()?;
    }
    if let Some(remark) = usecases::remark_on(file) {
        return Err(Error::no_model(&file.source(), remark));
    }
    let notations = FORMATS.iter().rev().filter(|format| ***format != Format::USE_CASES);
    let mut notations = notations.map(|format| format.description).collect_vec();
    let last = notations.pop().unwrap_or_default();
    let why = format!("it is not {} or {last}, and has no use case with numbered steps", notations.join(", "));
    Err(Error::no_model(&file.source(), format!("there is no model in this file: {why}")))
}
