//! Passages for those who make runs of their own, and have something to say of them.

use super::{Line, Passage};
use crate::diagnostic::Source;

impl Passage {
    pub(crate) fn fact(text: String, source: Option<&Source>) -> Self {
        vec![Line::main(text, source)].into()
    }

    /// Says more about its last sentence.
    pub(crate) fn add_detail(&mut self, text: String, source: Option<&Source>) {
        self.text = format!("{}; {text}", self.text).replace(":;", ":");
        self.sources.extend(source.cloned());
        self.lines.push(Line::detail(text, source));
    }
}
