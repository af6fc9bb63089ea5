//! One page while it is being read.

use super::cells::Cell;
use super::container::Page;
use super::geometry::{Index, Point};
use super::strokes::{Stroke, stroke};
use crate::arena::{Arena, Id, Table};
use crate::diagnostic::Source;

pub struct Sheet<'a> {
    pub page: &'a Page,
    pub cells: &'a Arena<Cell>,
    pub shapes: Index<Id<Cell>>,
    pub strokes: Vec<Stroke>,
    /// The cells that have been given a meaning, so that none gets two.
    pub taken: Table<Cell, bool>,
    pub doubts: Vec<Doubt>,
}

/// A warning that waits to be given to the diagram nearest to it.
pub struct Doubt {
    pub at: Point,
    pub source: Source,
    pub message: String,
}

impl<'a> Sheet<'a> {
    pub fn new(page: &'a Page, cells: &'a Arena<Cell>) -> Self {
        let shapes = Index::new(cells.iter().filter(|(_, cell)| cell.is_shape).map(|(id, cell)| (cell.rect, id)));
        let mut sheet =
            Self { page, cells, shapes, strokes: Vec::new(), taken: cells.map(|_| false), doubts: Vec::new() };
        for (id, cell) in cells.iter().filter(|(_, cell)| cell.is_edge || (cell.is_shape && cell.shape() == "line")) {
            match stroke(cells, id) {
                Some(stroke) if cell.is_hidden => sheet.doubt(id, stroke.ends[0], "is hidden, and is left out"),
                Some(stroke) => sheet.strokes.push(stroke),
                None => sheet.doubt(
                    id,
                    cell.loose.iter().flatten().next().copied().unwrap_or_default(),
                    "has an end that is nowhere, and is left out",
                ),
            }
        }
        sheet
    }

    /// Says of a cell what was guessed or left out, with all that it takes to find the cell.
    pub fn doubt(&mut self, id: Id<Cell>, at: Point, what: &str) {
        let cell = &self.cells[id];
        let kind = if cell.is_edge {
            "arrow"
        } else if cell.is_text() {
            "text"
        } else {
            "shape"
        };
        let name = if cell.label.is_empty() {
            format!("an unlabelled {kind}")
        } else {
            format!("the {kind} `{}`", cell.label)
        };
        let message =
            format!("{name} (page `{}`, cell {}, at {:.0}, {:.0}) {what}", self.page.name, cell.source.id, at.x, at.y);
        self.doubts.push(Doubt { at, source: cell.source.clone(), message });
    }
}
