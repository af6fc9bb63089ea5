//! Reads files into a [`Model`]. Nothing here knows the IR.

mod xmi;
mod xml;

use std::path::Path;

use crate::diagnostic::{Result, Warnings};
use crate::model::Model;

/// Reads a model, and the files that it refers to if they are under one of the `readable` folders.
pub fn read(path: &Path, readable: &[&Path], warnings: &mut Warnings) -> Result<Model> {
    xmi::read(path, readable, warnings)
}

/// Whether a file that was found in a folder is meant to be a model, as far as its start shows.
pub fn looks_like_model(path: &Path) -> bool {
    xml::start(path).is_none_or(|start| xmi::is_xmi(&start))
}
