//! Warns of what lies among a diagram's messages and was given no meaning.
//!
//! A box on a lifeline, a drawn arrow shape or a word such as "for each" may change what the author means, so each is an
//! assumption. Other texts are mostly remarks, and are listed in one warning.

use super::canvas::Canvas;
use super::cells::Cell;
use super::frames::operator_of;
use super::geometry::Point;
use super::lifelines::Lifelines;
use super::texts::Caption;
use crate::arena::Id;
use crate::lang::parse_heading;

/// How far beside the lifelines a remark may be.
const REACH: f64 = 150.0;

/// Gives the remarks, each with its place.
pub fn warn(canvas: &mut Canvas, lifelines: &Lifelines, captions: Vec<Caption>) -> Vec<(Point, Id<Cell>)> {
    let (cells, mut remarks) = (canvas.cells, Vec::new());
    let is_among_messages = |at: Point| lifelines.through(at.around(REACH, 0.0)).next().is_some();
    for Caption { cell, rect } in captions.into_iter().filter(|caption| is_among_messages(caption.rect.centre())) {
        if operator_of(&parse_heading(&cells[cell].label).word).is_some() {
            canvas.warn(cell, rect.centre(), "looks like an operator, but has no frame, and is left out");
        } else {
            remarks.push((rect.centre(), cell));
        }
    }
    for (id, cell) in cells.iter().filter(|(_, cell)| cell.is_shape && !cell.is_text() && !cell.is_note()) {
        let at = cell.rect.centre();
        let own = lifelines.owners.get(&id).map(|lifeline| &lifelines.all[*lifeline]);
        // A second head closes a lifeline, and pasting leaves encoded XML in labels.
        let says_something =
            !cell.label.is_empty() && !cell.label.starts_with("%3C") && own.is_none_or(|own| own.name != cell.label);
        if cell.is_activation() && says_something && own.is_some() {
            remarks.push((at, id));
        } else if canvas.is_claimed[id] || lifelines.through(cell.rect.grown(REACH, 0.0)).next().is_none() {
            continue;
        } else if let Some(own) = own.filter(|_| says_something) {
            canvas.warn(id, at, &format!("lies on `{}`, and is not read", own.name));
        } else if cell.shape().to_lowercase().contains("arrow") || cell.shape() == "rhombus" {
            canvas.warn(id, at, "is not read; draw messages as connectors, and choices as `alt` frames");
        } else if says_something {
            remarks.push((at, id));
        }
    }
    remarks
}
