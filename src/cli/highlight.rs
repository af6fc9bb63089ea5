//! `--highlight`: a copy of the drawing with the arrows of a trace or of races marked.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::batch::Batch;
use super::outputs::Output;
use super::results::Results;
use crate::diagnostic::{Error, Result, Source};
use crate::export::drawio::{Mark, highlighted};
use crate::import::Format;

/// The drawing and its copy, if one was asked for.
pub struct Highlight(Option<(PathBuf, PathBuf)>);

impl Highlight {
    pub fn new(copy: Option<&Path>, batch: &Batch) -> Result<Self> {
        let Some(copy) = copy else { return Ok(Self(None)) };
        let only = batch.paths().exactly_one().ok().filter(|only| Format::of_path(only) == Some(&Format::DRAWIO));
        let only =
            only.ok_or_else(|| Error::at(&Source::file(copy), "--highlight needs one draw.io file as the input"))?;
        Ok(Self(Some((only.into(), copy.into()))))
    }

    pub fn write(self, marks: &[Mark], results: &mut Results) -> Result<()> {
        let Some((drawing, path)) = self.0 else { return Ok(()) };
        if marks.is_empty() {
            results.console.print(|| format!("There is no arrow to mark, so {} was not written.\n", path.display()));
            return Ok(());
        }
        results.update(&drawing, &Output { text: highlighted(&drawing, marks)?.into(), path })
    }
}
