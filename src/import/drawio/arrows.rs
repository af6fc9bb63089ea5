//! Finds the messages among the strokes, and puts them in order.
//!
//! An end belongs to the lifeline that it is glued to, or else to one that is near. The order is that of the heights at which
//! the arrows start. The line and the arrowhead tell a call from a return and from an asynchronous message.

use super::canvas::Canvas;
use super::cells::Cell;
use super::geometry::{Index, Point, least_by_cost};
use super::lifelines::{DrawnLifeline, Lifelines};
use super::strokes::Stroke;
use super::texts::is_constraint;
use crate::arena::Id;
use crate::diagnostic::{Slip, SlipKind};
use crate::model::interaction::MessageKind;

/// A loose end this near to a lifeline is on it.
const SNAP_DISTANCE: f64 = 25.0;
/// One this near is taken to be, with a warning.
const GUESS_DISTANCE: f64 = 50.0;
/// Arrows this near in height are in no order by it.
const TIE_DISTANCE: f64 = 5.0;

pub struct Arrow {
    pub stroke: Stroke,
    /// The sender and the receiver.
    pub lifelines: [Option<Id<DrawnLifeline>>; 2],
    pub label: String,
    pub kind: MessageKind,
    pub notes: Vec<String>,
}

impl Arrow {
    pub fn is_self(&self) -> bool {
        self.lifelines[0] == self.lifelines[1]
    }

    /// Where it leaves its sender, or meets its receiver if it has none.
    pub fn start(&self) -> Point {
        self.stroke.ends[usize::from(self.lifelines[0].is_none())]
    }
}

/// In drawn order.
pub fn find(canvas: &mut Canvas, lifelines: &Lifelines) -> Vec<Arrow> {
    let strokes: Vec<Stroke> =
        canvas.strokes.iter().filter(|stroke| !canvas.is_claimed[stroke.cell]).cloned().collect();
    let mut arrows: Vec<Arrow> = strokes.into_iter().filter_map(|stroke| arrow(canvas, lifelines, stroke)).collect();
    arrows.sort_by(|a, b| a.start().y.total_cmp(&b.start().y).then(a.start().x.total_cmp(&b.start().x)));
    break_ties(&mut arrows);
    mark_destruction(canvas, lifelines, &mut arrows);
    arrows
}

fn arrow(canvas: &mut Canvas, lifelines: &Lifelines, stroke: Stroke) -> Option<Arrow> {
    let (cell, at) = (&canvas.cells[stroke.cell], stroke.ends[0]);
    let is_annotation = |other: &Cell| other.is_note() || (other.is_text() && stroke.is_headless());
    if stroke.glued.iter().flatten().any(|other| is_annotation(&canvas.cells[*other])) {
        return None;
    }
    if is_constraint(&cell.label) {
        canvas.warn(stroke.cell, at, "looks like a constraint, which is not checked");
        return None;
    }
    let mut ends = [0, 1].map(|end| lifeline_at(canvas, lifelines, stroke.glued[end], stroke.ends[end]));
    if stroke.is_headless() {
        let joins = ends[0].is_some() && ends[1].is_some() && ends[0] != ends[1];
        if !joins || cell.label.is_empty() {
            if joins && !cell.is_dashed() {
                canvas.warn(stroke.cell, at, "has no head, and is left out");
            }
            return None;
        }
        canvas.warn(stroke.cell, at, "has no head, and is read in the direction that it was drawn in");
    }
    for end in [0, 1] {
        let is_marked = stroke.arrowheads[end] == "oval";
        if ends[end].is_none() && !is_marked && stroke.glued[end].is_none() {
            ends[end] = lifelines
                .beside(stroke.ends[end], GUESS_DISTANCE, GUESS_DISTANCE)
                .filter(|lifeline| Some(*lifeline) != ends[1 - end]);
            if let Some(lifeline) = ends[end] {
                canvas.warn(
                    stroke.cell,
                    at,
                    &format!("stops short of `{}`, and is taken to reach it", lifelines.all[lifeline].name),
                );
            }
        }
    }
    match ends {
        [None, None] => {
            canvas.warn(stroke.cell, at, "touches no lifeline, and is left out");
            return None;
        }
        [None, _] if stroke.arrowheads[0] != "oval" => {
            canvas.warn(stroke.cell, at, "starts at no lifeline, and is read as a found message")
        }
        [_, None] if stroke.arrowheads[1] != "oval" => {
            canvas.warn(stroke.cell, at, "ends at no lifeline, and is read as a lost message")
        }
        _ if !["none", "oval"].contains(&&*stroke.arrowheads[0]) => {
            canvas.warn(stroke.cell, at, "has two heads, and is read in the direction that it was drawn in")
        }
        _ if stroke.is_guessed => {
            canvas.warn(stroke.cell, at, "has no height in the file, and is placed midway along its ends")
        }
        _ => {}
    }
    let kind = match ends[1].map(|lifeline| lifelines.all[lifeline].head) {
        Some(head)
            if stroke.ends[1].y < head.bottom
                && ends[0].is_some_and(|from| lifelines.all[from].head.bottom <= head.top) =>
        {
            MessageKind::Create
        }
        _ if cell.is_dashed() => MessageKind::Return,
        _ if stroke.arrowheads[1].starts_with("open") || stroke.arrowheads[1] == "async" => MessageKind::Asynchronous,
        _ => MessageKind::Call,
    };
    canvas.is_claimed[stroke.cell] = true;
    Some(Arrow { stroke, lifelines: ends, label: cell.label.clone(), kind, notes: cell.link.iter().cloned().collect() })
}

fn lifeline_at(
    canvas: &Canvas,
    lifelines: &Lifelines,
    glued: Option<Id<Cell>>,
    point: Point,
) -> Option<Id<DrawnLifeline>> {
    let on_activation = || {
        let bars = canvas.shapes.touching(point.around(15.0, 5.0)).filter(|id| canvas.cells[*id].is_activation());
        least_by_cost(bars.filter_map(|id| Some((canvas.cells[id].rect.distance(point), *lifelines.owners.get(&id)?))))
    };
    let owner = glued.and_then(|cell| lifelines.owners.get(&cell).copied());
    owner
        .or_else(|| lifelines.beside(point, SNAP_DISTANCE, 10.0))
        .or_else(on_activation)
        .or_else(|| lifelines.with_head_at(point))
}

/// At one height, a message that reaches a lifeline comes before one that leaves it, and a call before its return.
fn break_ties(arrows: &mut [Arrow]) {
    const MAX_TIED: usize = 16;
    let causes = |cause: &Arrow, effect: &Arrow| {
        let is_answered = effect.lifelines[1] == cause.lifelines[0];
        let leads_on = cause.lifelines[1].is_some() && cause.lifelines[1] == effect.lifelines[0] && !cause.is_self();
        leads_on && (!is_answered || (effect.kind == MessageKind::Return && cause.kind != MessageKind::Return))
    };
    for at in 1..arrows.len() {
        let tied = (at.saturating_sub(MAX_TIED)..at)
            .rev()
            .take_while(|other| (arrows[at].start().y - arrows[*other].start().y).abs() <= TIE_DISTANCE);
        if let Some(first) = tied.filter(|other| causes(&arrows[at], &arrows[*other])).last() {
            arrows[first..=at].rotate_right(1);
        }
    }
}

fn mark_destruction(canvas: &mut Canvas, lifelines: &Lifelines, arrows: &mut [Arrow]) {
    let heads = Index::new(arrows.iter().map(|arrow| arrow.stroke.ends[1].around(0.0, 0.0)).zip(0..arrows.len()));
    let mut ends = lifelines.all.map(|_| f64::INFINITY);
    for cross in canvas.cells.values().filter(|cell| cell.is_shape && cell.shape() == "umlDestroy") {
        let Some(lifeline) = lifelines.beside(cross.rect.centre(), SNAP_DISTANCE, GUESS_DISTANCE) else { continue };
        ends[lifeline] = cross.rect.bottom + TIE_DISTANCE;
        let last = heads
            .touching(cross.rect.grown(SNAP_DISTANCE, TIE_DISTANCE))
            .filter(|at| arrows[*at].lifelines[1] == Some(lifeline))
            .last();
        if let Some(at) = last.filter(|at| arrows[*at].kind == MessageKind::Call) {
            arrows[at].kind = MessageKind::Destroy;
        }
    }
    for arrow in
        arrows.iter().filter(|arrow| arrow.lifelines.iter().flatten().any(|lifeline| ends[*lifeline] < arrow.start().y))
    {
        let slip = Slip { kind: SlipKind::MessageAfterEnd, element: arrow.label.clone() };
        canvas.warn_of_slip(
            arrow.stroke.cell,
            arrow.start(),
            "is below the cross that ends its lifeline, and is kept",
            slip,
        );
    }
}
