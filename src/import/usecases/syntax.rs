//! A use case as it is laid out in the text, before any sentence is interpreted.

use super::labels::Anchor;
use crate::diagnostic::Source;
use crate::model::Text;
use crate::model::usecases::BranchKind;

#[derive(Debug, Default)]
pub struct ParsedUseCase {
    pub id: Option<String>,
    pub name: String,
    /// Whether its name is only that of the file, or of a heading that it may share with others.
    pub has_borrowed_name: bool,
    pub source: Source,
    pub preceding: Vec<Text>,
    pub primary: Option<bool>,
    pub main: Vec<ParsedStep>,
    pub branches: Vec<ParsedBranch>,
}

#[derive(Debug)]
pub struct ParsedBranch {
    pub kind: BranchKind,
    /// Empty where only the words of its condition can tell.
    pub anchors: Vec<Anchor>,
    /// The first is the condition, and has the branch's label.
    pub steps: Vec<ParsedStep>,
    /// Whether neither a label nor a heading marks it as a branch.
    pub is_guessed: bool,
}

#[derive(Debug)]
pub struct ParsedStep {
    /// As written, so two steps may have the same.
    pub label: String,
    pub is_numbered: bool,
    pub text: String,
    pub line: u32,
    pub column: u32,
}

impl ParsedUseCase {
    pub fn source_of(&self, step: &ParsedStep) -> Source {
        Source { line: step.line, column: step.column, ..self.source.clone() }
    }
}
