//! `--highlight`: collects arrows to mark, and writes the copy of the drawing.

use std::path::{Path, PathBuf};

use super::console::Console;
use super::inputs::Input;
use super::outputs::{self, Outputs};
use crate::diagnostic::{Error, Result, Source};
use crate::export::drawio::{Mark, highlighted};
use crate::import::Format;

pub struct Highlight {
    /// The drawing and its copy, if one was asked for.
    files: Option<(PathBuf, PathBuf)>,
    pub marks: Vec<Mark>,
}

impl Highlight {
    pub fn new(copy: Option<&Path>, inputs: &[Result<Input>]) -> Result<Self> {
        let files = match (copy, inputs) {
            (None, _) => None,
            (Some(copy), [Ok(only)]) if Format::of(&only.path) == Some(Format::Drawio) => {
                Outputs::new([&*only.path].into_iter()).claim(&only.path, &[(copy.into(), String::new())])?;
                Some((only.path.clone(), copy.into()))
            }
            (Some(copy), _) => {
                return Err(Error::at(&Source::file(copy), "--highlight needs one draw.io file as the input"));
            }
        };
        Ok(Self { files, marks: Vec::new() })
    }

    pub fn finish(self, console: &mut Console) {
        let Some((drawing, copy)) = self.files else { return };
        if self.marks.is_empty() {
            return console.print(|| format!("\nThere is no arrow to mark, so {} was not written.\n", copy.display()));
        }
        match highlighted(&drawing, &self.marks).and_then(|text| outputs::write(&copy, &text)) {
            Ok(()) => console.print(|| format!("\nwrote {}\n", copy.display())),
            Err(error) => console.error(error),
        }
    }
}
