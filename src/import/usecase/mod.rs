//! Reads use cases.

use std::path::Path;

use super::{Context, Found};
use crate::diagnostic::Result;

pub fn holds_use_cases(_path: &Path) -> bool {
    false
}

/// `path` is a file or a folder.
pub fn read(_path: &Path, _context: &Context) -> Result<Vec<Result<Found>>> {
    todo!()
}
