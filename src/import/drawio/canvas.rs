//! One page while it is being read: its shapes by place, its lines, and which cells have been given a meaning.
//!
//! A page may hold several diagrams, and those are only known at the end. So a warning is kept with its point until then.

use super::cells::Cell;
use super::container::Page;
use super::geometry::{Index, Point};
use super::strokes::{Stroke, stroke};
use crate::arena::{Arena, Id, Table};
use crate::diagnostic::{Slip, Warning};

pub struct Canvas<'a> {
    pub page: &'a Page,
    pub cells: &'a Arena<Cell>,
    pub shapes: Index<Id<Cell>>,
    pub strokes: Vec<Stroke>,
    /// The cells that have been given a meaning, so that none gets two.
    pub is_claimed: Table<Cell, bool>,
    pub warnings: Vec<PendingWarning>,
}

/// A warning that waits to be given to the diagram nearest to it.
pub struct PendingWarning {
    pub at: Point,
    pub warning: Warning,
}

impl<'a> Canvas<'a> {
    pub fn new(page: &'a Page, cells: &'a Arena<Cell>) -> Self {
        let shapes = Index::new(cells.iter().filter(|(_, cell)| cell.is_shape).map(|(id, cell)| (cell.rect, id)));
        let mut canvas =
            Self { page, cells, shapes, strokes: Vec::new(), is_claimed: cells.map(|_| false), warnings: Vec::new() };
        for (id, cell) in cells.iter().filter(|(_, cell)| cell.is_edge || (cell.is_shape && cell.shape() == "line")) {
            match stroke(cells, id) {
                Some(stroke) if cell.is_hidden => canvas.warn(id, stroke.ends[0], "is hidden, and is left out"),
                Some(stroke) => canvas.strokes.push(stroke),
                None => canvas.warn(
                    id,
                    cell.loose.iter().flatten().next().copied().unwrap_or_default(),
                    "has an end that is nowhere, and is left out",
                ),
            }
        }
        canvas
    }

    /// Says of a cell what was guessed or left out, with all that it takes to find the cell.
    #[track_caller]
    pub fn warn(&mut self, id: Id<Cell>, at: Point, what: &str) {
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
        self.warnings.push(PendingWarning { at, warning: Warning::new(&cell.source, message, false) });
    }

    #[track_caller]
    pub fn warn_of_slip(&mut self, cell: Id<Cell>, at: Point, what: &str, slip: Slip) {
        self.warn(cell, at, what);
        if let Some(pending) = self.warnings.last_mut() {
            pending.warning.slip = Some(slip);
        }
    }
}
