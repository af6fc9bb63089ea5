//! `--highlight`: a copy of the drawing with the arrows that the console has collected.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::batch::Batch;
use super::console::Console;
use super::outputs::File;
use crate::diagnostic::{Error, Result, Source};
use crate::export::drawio::highlighted;
use crate::import::Format;

/// The drawing and its copy, if one was asked for.
pub struct Highlight(Option<(PathBuf, PathBuf)>);

impl Highlight {
    pub fn new(copy: Option<&Path>, batch: &Batch) -> Result<Self> {
        let Some(copy) = copy else { return Ok(Self(None)) };
        let only = batch.paths().exactly_one().ok().filter(|only| Format::of(only) == Some(Format::Drawio));
        let only =
            only.ok_or_else(|| Error::at(&Source::file(copy), "--highlight needs one draw.io file as the input"))?;
        Ok(Self(Some((only.into(), copy.into()))))
    }

    pub fn finish(self, console: &mut Console) -> Result<()> {
        match self.0 {
            Some((_, copy)) if console.marks.is_empty() => {
                console.print(|| format!("There is no arrow to mark, so {} was not written.\n", copy.display()))
            }
            Some((drawing, path)) => {
                console.update(&drawing, &File { text: highlighted(&drawing, &console.marks)?, path })?
            }
            None => {}
        }
        Ok(())
    }
}
