//! Reads sequence diagrams from draw.io files, which hold geometry and no meaning.
//!
//! [`container`] unpacks the pages. A page's [`cells`] and their [`strokes`] are laid on a [`canvas`]. Then [`lifelines`],
//! [`frames`], [`arrows`] and [`texts`] each claim the cells that they know, in that order, so that what is surest is settled
//! first and no cell has two meanings. [`grouping`] and [`diagrams`] put them together. Last, each `ref` gets a copy of the page or the file
//! that it names.
//!
//! All distances are in the drawing's pixels.

mod arrows;
mod canvas;
mod cells;
pub mod container;
mod diagrams;
mod frames;
mod geometry;
mod grouping;
mod lifelines;
mod strokes;
mod texts;

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use self::diagrams::Diagram;
use super::context::Context;
use super::file::File;
use super::imported::{Imported, Models};
use super::references;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::lang::loosely;
use crate::model::Content;
use crate::model::interaction::Interaction;

/// The diagrams of a file, each with the names that a `ref` may call it by.
struct Drawing(Vec<(Result<Diagram>, [String; 3])>);

impl Drawing {
    fn read(file: &File, warnings: &mut Warnings) -> Result<Self> {
        let mut found = Vec::new();
        for (position, page) in container::pages(file, warnings)?.iter().enumerate() {
            let names = |title: &str| [title.into(), page.name.clone(), format!("data:page/id,{}", page.id)];
            match cells::read(page).and_then(|cells| diagrams::read(Canvas::new(page, &cells), position)) {
                Ok(diagrams) if diagrams.is_empty() => warnings
                    .note(&page.source, format!("the page `{}` holds no sequence diagram, and is skipped", page.name)),
                Ok(diagrams) => {
                    for diagram in diagrams {
                        let names = names(&diagram.interaction.name);
                        found.push((Ok(diagram), names));
                    }
                }
                Err(error) => found.push((Err(error), names(&page.name))),
            }
        }
        Ok(Self(found))
    }

    fn named(&self, name: &str) -> Option<&Result<Diagram>> {
        self.0
            .iter()
            .find(|(_, names)| names.iter().any(|own| loosely(own) == loosely(name)))
            .map(|(diagram, _)| diagram)
    }
}

/// The drawings that references have led to.
struct LinkedDrawings<'a> {
    context: &'a Context<'a>,
    drawings: FxHashMap<PathBuf, Drawing>,
}

impl LinkedDrawings<'_> {
    fn look_up(&mut self, name: &str, at: &Source, warnings: &mut Warnings) -> Result<Option<Interaction>> {
        let own = PathBuf::from(&*at.file);
        let is_inside = self.drawings.get(&own).is_some_and(|drawing| drawing.named(name).is_some());
        let beside = ["", ".drawio", ".drawio.png", ".drawio.svg", ".xml"]
            .map(|ending| own.with_file_name(format!("{name}{ending}")));
        let path = if is_inside { Some(own.clone()) } else { beside.into_iter().find(|path| path.is_file()) };
        let Some(path) = path else {
            let known = self.drawings.get(&own).into_iter().flat_map(|drawing| &drawing.0).map(|(_, names)| &names[0]);
            warnings.assume(
                at,
                format!(
                    "the `ref` to `{name}` does nothing, as no page or file has that name{}",
                    did_you_mean(name, known)
                ),
            );
            return Ok(None);
        };
        if !self.drawings.contains_key(&path) {
            self.context
                .admit(&path)
                .map_err(|why| Error::at(at, format!("the `ref` leads to {}, but {why}", path.display())))?;
            self.drawings.insert(path.clone(), Drawing::read(&File::open(&path)?, warnings)?);
        }
        let drawing = &self.drawings[&path];
        match drawing.named(name).or(drawing.0.first().map(|(diagram, _)| diagram)) {
            Some(Ok(diagram)) => {
                warnings.extend(diagram.warnings.clone());
                Ok(Some(diagram.interaction.clone()))
            }
            Some(Err(error)) => Err(error.clone()),
            None => {
                Err(Error::at(at, format!("the `ref` leads to {}, which holds no sequence diagram", path.display())))
            }
        }
    }
}

pub fn read(file: &File, context: &Context) -> Result<Models> {
    let mut of_file = Warnings::default();
    let drawing = Drawing::read(file, &mut of_file)?;
    if drawing.0.is_empty() {
        return Err(Error::no_model(
            &file.source(),
            "there is no sequence diagram in this drawing: no page has lifelines with messages between them",
        ));
    }
    let own = drawing.0.iter().map(|(diagram, _)| {
        diagram.as_ref().map(|one| (one.interaction.clone(), one.warnings.clone())).map_err(Error::clone)
    });
    let own: Vec<_> = own.collect();
    let mut linked = LinkedDrawings { context, drawings: FxHashMap::from_iter([(file.path().into(), drawing)]) };
    let found = own.into_iter().map(|diagram| {
        let (mut interaction, mut warnings) = diagram?;
        warnings.extend(std::mem::take(&mut of_file));
        references::inline(&mut interaction, &mut |name, at| linked.look_up(name, at, &mut warnings))?;
        Ok((interaction.name.clone(), Content::Sequence(interaction), warnings))
    });
    Ok(Imported::parts_of(file.path(), found.collect()))
}
