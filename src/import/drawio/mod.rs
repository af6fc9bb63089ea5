//! Reads sequence diagrams and state diagrams from draw.io files, which hold geometry and no meaning.
//!
//! [`container`] unpacks the pages. A page's [`cells`] and their [`strokes`] are laid on a [`canvas`]. Then [`lifelines`],
//! [`frames`], [`arrows`] and [`texts`] each claim the cells that they know, in that order, so that what is surest is settled
//! first and no cell has two meanings. [`leftovers`] warns of the rest. [`order`], [`grouping`] and [`diagrams`] put them
//! together. Last, each `ref` gets a copy of the page or the file
//! that it names.
//!
//! A page without a sequence diagram may be a state diagram, which [`states`] judges and reads.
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
mod leftovers;
mod lifelines;
mod order;
mod states;
mod strokes;
mod texts;

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use self::canvas::Canvas;
use self::container::Page;
use self::diagrams::Diagram;
use self::states::{Likelihood, StatePage};
use super::context::Context;
use super::diagrams::{self as loose, StateDiagram};
use super::file::File;
use super::imported::{Imported, Models};
use super::references;
use crate::diagnostic::{Error, Result, Source, Warnings, did_you_mean};
use crate::lang::loosely;
use crate::model::Content;
use crate::model::interaction::Interaction;
use crate::options::PageKind;

#[derive(Default)]
struct Drawing {
    /// Each with the names that a `ref` may call it by.
    sequences: Vec<(Result<Diagram>, [String; 3])>,
    states: Vec<StateDiagram>,
    /// The pages that were passed over, though they may be state diagrams.
    doubtful: Vec<String>,
}

/// How the user says what a page is.
fn overruling(page: &str, kind: &str) -> String {
    format!("write \"{page}\" = \"{kind}\" under [pages] in the settings, or give --page '{page}={kind}'")
}

impl Drawing {
    fn read(file: &File, context: &Context, warnings: &mut Warnings) -> Result<Self> {
        let (mut drawing, pages) = (Self::default(), container::pages(file, warnings)?);
        for (position, page) in pages.iter().enumerate() {
            if let Err(error) = drawing.add_page(page, position, file, context, warnings) {
                drawing.sequences.push((Err(error), names_of(page, &page.name)));
            }
        }
        for name in context.settings.pages.keys().filter(|name| pages.iter().all(|page| page.name != **name)) {
            let hint = did_you_mean(name, pages.iter().map(|page| &page.name));
            warnings
                .note(&file.source(), format!("the settings speak of a page `{name}`, which the drawing lacks{hint}"));
        }
        Ok(drawing)
    }

    fn add_page(
        &mut self,
        page: &Page,
        position: usize,
        file: &File,
        context: &Context,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (name, given) = (&page.name, context.page_kind(&page.name));
        if given == Some(PageKind::Skip) {
            return Ok(());
        }
        let cells = cells::read(page)?;
        let sequences = match given {
            Some(PageKind::States) => Vec::new(),
            _ => diagrams::read(Canvas::new(page, &cells), position)?,
        };
        let may_be_states =
            given.map_or(!cells.values().any(|cell| cell.is_lifeline()), |kind| kind == PageKind::States);
        let state_page = may_be_states.then(|| StatePage::new(Canvas::new(page, &cells)));
        let file_name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let is_a_class =
            context.settings.objects.iter().filter_map(|object| object.class.as_ref()).any(|class| class.text == *name);
        let likelihood = match &state_page {
            None => Likelihood::No,
            Some(_) if given.is_some() || is_a_class => Likelihood::Certain,
            Some(state_page) => state_page.likelihood(&file_name),
        };
        let needed = if sequences.is_empty() { Likelihood::Likely } else { Likelihood::Certain };
        let own_name = if is_default_name(name) { file_name.split('.').next().unwrap_or(name) } else { name };
        let mut states = match state_page.filter(|_| likelihood >= needed) {
            Some(state_page) => state_page.diagrams(own_name)?,
            None => Vec::new(),
        };
        if let Some(first) = states.first_mut() {
            if likelihood == Likelihood::Likely {
                let how = overruling(name, "states");
                let message = format!(
                    "the page `{name}` is taken for a state diagram; to confirm that, {how}, and `skip` to deny it"
                );
                first.warnings.assume(&page.source, message);
            }
            self.states.append(&mut states);
        } else if sequences.is_empty() {
            let mut message = format!("the page `{name}` holds no sequence diagram or state diagram, and is skipped");
            if likelihood == Likelihood::Unlikely {
                message += &format!("; if its boxes are states, {}", overruling(name, "states"));
                self.doubtful.push(name.clone());
            }
            warnings.note(&page.source, message);
        } else {
            let named = |diagram: Diagram| {
                let names = names_of(page, &diagram.interaction.name);
                (Ok(diagram), names)
            };
            self.sequences.extend(sequences.into_iter().map(named));
        }
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&Result<Diagram>> {
        self.sequences
            .iter()
            .find(|(_, names)| names.iter().any(|own| loosely(own) == loosely(name)))
            .map(|(diagram, _)| diagram)
    }
}

fn names_of(page: &Page, title: &str) -> [String; 3] {
    [title.into(), page.name.clone(), format!("data:page/id,{}", page.id)]
}

/// Whether draw.io made the name up.
fn is_default_name(page: &str) -> bool {
    pattern!(r"^((page|seite|p[aá]gina|strona|sida|sayfa|страница|ページ|페이지)[ -]?\d+|第 ?\d+ ?[页頁]|)$")
        .is_match(page)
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
            let known =
                self.drawings.get(&own).into_iter().flat_map(|drawing| &drawing.sequences).map(|(_, names)| &names[0]);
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
            self.drawings.insert(path.clone(), Drawing::read(&File::open(&path)?, self.context, warnings)?);
        }
        let drawing = &self.drawings[&path];
        match drawing.named(name).or(drawing.sequences.first().map(|(diagram, _)| diagram)) {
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
    let mut drawing = Drawing::read(file, context, &mut of_file)?;
    let (states, sequence_count) = (std::mem::take(&mut drawing.states), drawing.sequences.len());
    if states.is_empty() && sequence_count == 0 {
        let why = match drawing.doubtful.first() {
            Some(page) => format!(
                "`{page}` is taken for a flowchart or the like; if its boxes are states, {}",
                overruling(page, "states")
            ),
            None => "no page has lifelines with messages between them, or states with transitions".into(),
        };
        let message = format!("there is no sequence diagram or state diagram in this drawing: {why}");
        return Err(Error::no_model(&file.source(), message));
    }
    let own = drawing.sequences.iter().map(|(diagram, _)| {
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
    let mut found: Vec<_> = found.collect();
    if !states.is_empty() {
        let states = states.into_iter().map(|diagram| Ok(loose::Diagram::States(diagram))).collect();
        found.extend(loose::models(&file.source(), states, of_file, context.settings, &mut |_, _| Ok(None))?);
    }
    let mut models = Imported::parts_of(file.path(), found);
    // The only sequence diagram has the file's name, whatever state diagrams stand beside it.
    if let (1, Some(Ok(only))) = (sequence_count, models.first_mut()) {
        only.part = None;
    }
    Ok(models)
}
