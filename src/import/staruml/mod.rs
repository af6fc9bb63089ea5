//! Reads StarUML's `.mdj` projects.
//!
//! A project is one tree of JSON objects, each with a `_type` and an `_id`, that refer to each other as `{"$ref": id}`. A
//! field with its default value is left out. Most objects are *views*, which say where an element is drawn. They matter
//! twice: only they give the order of messages and what lies in a fragment, and what is deleted from a picture stays in the tree.

mod classes;
mod element;
mod sequences;
mod states;

use self::element::Project;
use super::context::Context;
use super::diagrams::{self, Diagram};
use super::file::File;
use super::imported::{Imported, Models};
use crate::diagnostic::{Error, Result, Source, Warnings};

pub fn recognises(file: &File) -> bool {
    pattern!(r#"^\s*\{[^{\[]*"_type"\s*:\s*"(Project|UML[a-z]+)""#).is_match(file.start())
}

pub fn read(file: &File, context: &Context) -> Result<Models> {
    let mut warnings = Warnings::default();
    let text = file.text(&mut warnings)?;
    let root = serde_json::from_str(&text).map_err(|problem| {
        let source = Source { line: problem.line() as u32, column: problem.column() as u32, ..file.source() };
        match problem.to_string().split(" at line").next().unwrap_or_default() {
            "recursion limit exceeded" => Error::at(&source, "the JSON nests more than 127 deep, which is the limit"),
            why => Error::at(&source, format!("this is not well-formed JSON: {why}")),
        }
    })?;
    let project = Project::new(&root, &text, &file.source());
    let mut found = Vec::new();
    for element in project.elements() {
        match element.kind() {
            "UMLStateMachine" => found.push(states::read(element)),
            "UMLInteraction" => found.push(sequences::read(element)),
            "UMLActivity" => found.push(Ok(Diagram::Other("an activity diagram".into(), element.source()))),
            "UMLUseCaseDiagram" => found.push(Ok(Diagram::Other("a use case diagram".into(), element.source()))),
            _ => {}
        }
    }
    found.extend(classes::read(&project).map(Diagram::Structure).map(Ok));
    let models = diagrams::models(&file.source(), found, warnings, context.settings, &mut |_, _| Ok(None))?;
    Ok(Imported::parts_of(file.path(), models))
}
