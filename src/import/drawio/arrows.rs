//! Finds the messages among the strokes, and puts them in order.

use super::cells::Cell;
use super::geometry::{Index, Point, cheapest};
use super::lifelines::{Axes, Axis};
use super::sheet::Sheet;
use super::strokes::Stroke;
use super::texts::is_constraint;
use crate::arena::Id;
use crate::model::interaction::MessageKind;

/// A loose end this near to a lifeline is on it.
const SNAP: f64 = 25.0;
/// One this near is taken to be, with a warning.
const STRETCH: f64 = 50.0;
/// Arrows this near in height are in no order by it.
const TIE: f64 = 5.0;

pub struct Arrow {
    pub stroke: Stroke,
    /// The sender and the receiver.
    pub axes: [Option<Id<Axis>>; 2],
    pub label: String,
    pub kind: MessageKind,
    pub notes: Vec<String>,
}

impl Arrow {
    pub fn is_self(&self) -> bool {
        self.axes[0] == self.axes[1]
    }

    /// Where it leaves its sender, or meets its receiver if it has none.
    pub fn start(&self) -> Point {
        self.stroke.ends[usize::from(self.axes[0].is_none())]
    }
}

/// In drawn order.
pub fn find(sheet: &mut Sheet, axes: &Axes) -> Vec<Arrow> {
    let strokes: Vec<Stroke> = sheet.strokes.iter().filter(|stroke| !sheet.taken[stroke.cell]).cloned().collect();
    let mut arrows: Vec<Arrow> = strokes.into_iter().filter_map(|stroke| arrow(sheet, axes, stroke)).collect();
    arrows.sort_by(|a, b| a.start().y.total_cmp(&b.start().y).then(a.start().x.total_cmp(&b.start().x)));
    break_ties(&mut arrows);
    mark_destruction(sheet, axes, &mut arrows);
    arrows
}

fn arrow(sheet: &mut Sheet, axes: &Axes, stroke: Stroke) -> Option<Arrow> {
    let (cell, at) = (&sheet.cells[stroke.cell], stroke.ends[0]);
    if stroke
        .glued
        .iter()
        .flatten()
        .any(|other| sheet.cells[*other].is_note() || sheet.cells[*other].is_text() && stroke.is_headless())
    {
        return None;
    }
    if is_constraint(&cell.label) {
        sheet.doubt(stroke.cell, at, "looks like a constraint, which is not checked");
        return None;
    }
    let mut ends = [0, 1].map(|end| lifeline_at(sheet, axes, stroke.glued[end], stroke.ends[end]));
    if stroke.is_headless() {
        let joins = ends[0].is_some() && ends[1].is_some() && ends[0] != ends[1];
        if !joins || cell.label.is_empty() {
            if joins && !cell.is_dashed() {
                sheet.doubt(stroke.cell, at, "has no head, and is left out");
            }
            return None;
        }
        sheet.doubt(stroke.cell, at, "has no head, and is read in the direction that it was drawn in");
    }
    for end in [0, 1] {
        let is_marked = stroke.tips[end] == "oval";
        if ends[end].is_none() && !is_marked && stroke.glued[end].is_none() {
            ends[end] = axes.beside(stroke.ends[end], STRETCH, STRETCH).filter(|axis| Some(*axis) != ends[1 - end]);
            if let Some(axis) = ends[end] {
                sheet.doubt(
                    stroke.cell,
                    at,
                    &format!("stops short of `{}`, and is taken to reach it", axes.all[axis].name),
                );
            }
        }
    }
    match ends {
        [None, None] => {
            sheet.doubt(stroke.cell, at, "touches no lifeline, and is left out");
            return None;
        }
        [None, _] if stroke.tips[0] != "oval" => {
            sheet.doubt(stroke.cell, at, "starts at no lifeline, and is read as a found message")
        }
        [_, None] if stroke.tips[1] != "oval" => {
            sheet.doubt(stroke.cell, at, "ends at no lifeline, and is read as a lost message")
        }
        _ if !["none", "oval"].contains(&&*stroke.tips[0]) => {
            sheet.doubt(stroke.cell, at, "has two heads, and is read in the direction that it was drawn in")
        }
        _ if stroke.is_guessed => {
            sheet.doubt(stroke.cell, at, "has no height in the file, and is placed midway along its ends")
        }
        _ => {}
    }
    let kind = match ends[1].map(|axis| axes.all[axis].head) {
        Some(head)
            if stroke.ends[1].y < head.bottom && ends[0].is_some_and(|from| axes.all[from].head.bottom <= head.top) =>
        {
            MessageKind::Create
        }
        _ if cell.is_dashed() => MessageKind::Return,
        _ if stroke.tips[1].starts_with("open") || stroke.tips[1] == "async" => MessageKind::Asynchronous,
        _ => MessageKind::Call,
    };
    sheet.taken[stroke.cell] = true;
    Some(Arrow { stroke, axes: ends, label: cell.label.clone(), kind, notes: cell.link.iter().cloned().collect() })
}

fn lifeline_at(sheet: &Sheet, axes: &Axes, glued: Option<Id<Cell>>, point: Point) -> Option<Id<Axis>> {
    let on_activation = || {
        let bars = sheet.shapes.touching(point.around(15.0, 5.0)).filter(|id| sheet.cells[*id].is_activation());
        cheapest(bars.filter_map(|id| Some((sheet.cells[id].rect.distance(point), *axes.owners.get(&id)?))))
    };
    let owner = glued.and_then(|cell| axes.owners.get(&cell).copied());
    owner.or_else(|| axes.beside(point, SNAP, 10.0)).or_else(on_activation).or_else(|| axes.with_head_at(point))
}

/// At one height, a message that reaches a lifeline comes before one that leaves it, and a call before its return.
fn break_ties(arrows: &mut [Arrow]) {
    const MAX_TIED: usize = 16;
    let causes = |cause: &Arrow, effect: &Arrow| {
        let is_answered = effect.axes[1] == cause.axes[0];
        let leads_on = cause.axes[1].is_some() && cause.axes[1] == effect.axes[0] && !cause.is_self();
        leads_on && (!is_answered || (effect.kind == MessageKind::Return && cause.kind != MessageKind::Return))
    };
    for at in 1..arrows.len() {
        let tied = (at.saturating_sub(MAX_TIED)..at)
            .rev()
            .take_while(|other| (arrows[at].start().y - arrows[*other].start().y).abs() <= TIE);
        if let Some(first) = tied.filter(|other| causes(&arrows[at], &arrows[*other])).last() {
            arrows[first..=at].rotate_right(1);
        }
    }
}

fn mark_destruction(sheet: &mut Sheet, axes: &Axes, arrows: &mut [Arrow]) {
    let heads = Index::new(arrows.iter().map(|arrow| arrow.stroke.ends[1].around(0.0, 0.0)).zip(0..arrows.len()));
    let mut ends = axes.all.map(|_| f64::INFINITY);
    for cross in sheet.cells.values().filter(|cell| cell.is_shape && cell.shape() == "umlDestroy") {
        let Some(axis) = axes.beside(cross.rect.centre(), SNAP, STRETCH) else { continue };
        ends[axis] = cross.rect.bottom + TIE;
        let last = heads.touching(cross.rect.grown(SNAP, TIE)).filter(|at| arrows[*at].axes[1] == Some(axis)).last();
        if let Some(at) = last.filter(|at| arrows[*at].kind == MessageKind::Call) {
            arrows[at].kind = MessageKind::Destroy;
        }
    }
    for arrow in arrows.iter().filter(|arrow| arrow.axes.iter().flatten().any(|axis| ends[*axis] < arrow.start().y)) {
        sheet.doubt(arrow.stroke.cell, arrow.start(), "is below the cross that ends its lifeline, and is kept");
    }
}
