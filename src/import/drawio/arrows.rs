//! Finds the messages among the strokes.
//!
//! An end belongs to the lifeline that it is glued to, or else to one that is near. The line and the arrowhead tell a call
//! from a return and from an asynchronous message. Editing leaves edges that cannot be seen, and those are no messages.

use itertools::Itertools;

use super::canvas::Canvas;
use super::cells::Cell;
use super::geometry::{Index, Point, least_by_cost};
use super::lifelines::{DrawnLifeline, Lifelines};
use super::order::{self, TIE_DISTANCE};
use super::strokes::{Route, Stroke, is_pointed};
use super::texts::{Caption, is_constraint, statements};
use crate::arena::Id;
use crate::diagnostic::{Slip, SlipKind};
use crate::model::interaction::MessageKind;

/// A loose end this near to a lifeline is on it.
const SNAP_DISTANCE: f64 = 25.0;
/// One this near is taken to be, with a warning.
const GUESS_DISTANCE: f64 = 50.0;
/// So is one this near, if the arrow is several times as long.
const LONG_GUESS_DISTANCE: f64 = 80.0;
/// A self message that is no wider than this is hidden by its activation.
const BAR_WIDTH: f64 = 12.0;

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

    /// Where it leaves its sender, or meets its receiver if it has none. A small loop counts from its top, either way round.
    pub fn start(&self) -> Point {
        let [tail, head] = self.stroke.ends;
        let is_upside_down = self.is_self() && (0.0..=GUESS_DISTANCE).contains(&(tail.y - head.y));
        if self.lifelines[0].is_none() || is_upside_down { head } else { tail }
    }
}

struct Finder<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    lifelines: &'a Lifelines,
    /// The lines without heads, by their ends.
    lines: Index<(usize, usize)>,
    /// The labels of edges that cannot be seen, which look like any text.
    captions: Vec<Caption>,
}

type Ends = [Option<Id<DrawnLifeline>>; 2];

/// In drawn order, and the labels that belong to no arrow after all.
pub fn find(canvas: &mut Canvas, lifelines: &Lifelines) -> (Vec<Arrow>, Vec<Caption>) {
    let free = canvas.strokes.iter().enumerate().filter(|(_, stroke)| !canvas.is_claimed[stroke.cell]).collect_vec();
    let lines = free.iter().filter(|(_, stroke)| stroke.is_headless()).cartesian_product([0, 1]);
    let lines = Index::new(lines.map(|((at, line), end)| (line.ends[end].around(0.0, 0.0), (*at, end))));
    let strokes = free.into_iter().map(|(_, stroke)| stroke.clone()).collect_vec();
    let mut finder = Finder { canvas, lifelines, lines, captions: Vec::new() };
    let arrows = strokes.into_iter().filter_map(|stroke| finder.arrow(stroke)).collect();
    let captions = finder.captions;
    let mut arrows = order::sorted(canvas, arrows);
    mark_destruction(canvas, lifelines, &mut arrows);
    (arrows, captions)
}

impl Finder<'_, '_> {
    fn arrow(&mut self, mut stroke: Stroke) -> Option<Arrow> {
        let (cells, id, at) = (self.canvas.cells, stroke.cell, stroke.ends[0]);
        let cell = &cells[id];
        let is_annotation = |other: &Cell| other.is_note() || (other.is_text() && stroke.is_headless());
        if stroke.glued.iter().flatten().any(|other| is_annotation(&cells[*other])) {
            return None;
        }
        if is_constraint(&cell.label) {
            self.canvas.warn(id, at, "looks like a constraint, which is not checked");
            return None;
        }
        let mut ends = [0, 1].map(|end| lifeline_at(self.canvas, self.lifelines, stroke.glued[end], stroke.ends[end]));
        if ends[0].is_none() && !stroke.is_headless() {
            ends[0] = self.follow_lines(&mut stroke);
        }
        let is_self = ends[0].is_some() && ends[0] == ends[1];
        if is_transparent(cell) || is_self && is_hidden_by_bar(cell, &stroke) {
            self.captions.extend(Caption::of_edge(id, cell, &stroke));
            if !stroke.is_headless() {
                self.canvas.warn(id, at, "cannot be seen, and is no message");
            }
            return None;
        }
        if stroke.is_headless() {
            let joins = ends[0].is_some() && ends[1].is_some() && !is_self;
            if !joins || cell.label.is_empty() {
                if joins && !cell.is_dashed() {
                    self.canvas.warn(id, at, "has no head, and is left out");
                }
                self.captions.extend(Caption::of_edge(id, cell, &stroke));
                return None;
            }
            self.canvas.warn(id, at, "has no head, and is read in the direction that it was drawn in");
        }
        self.guess_ends(&stroke, &mut ends);
        // What runs along a lifeline is hidden there, so the arrow is seen at the height of its level part.
        if let Some(bend) = cell.waypoints.first().filter(|_| !is_self && cell.route() == Route::Level) {
            stroke.ends.iter_mut().for_each(|end| end.y = bend.y);
        }
        if let Some(doubt) = doubt(&stroke, ends) {
            self.canvas.warn(id, at, doubt);
        }
        if ends == [None, None] {
            return None;
        }
        self.canvas.is_claimed[id] = true;
        let (kind, notes) = (self.kind(cell, &stroke, ends), cell.link.iter().cloned().collect());
        Some(Arrow { stroke, lifelines: ends, label: statements(&cell.text), kind, notes })
    }

    /// An arrow may be the last of several lines, as a self message often is. Moves its tail to where those start.
    fn follow_lines(&self, stroke: &mut Stroke) -> Option<Id<DrawnLifeline>> {
        const MAX_LINES: usize = 3;
        let (mut tail, mut bounds, mut last) = (stroke.ends[0], stroke.bounds, None);
        for _ in 0..MAX_LINES {
            let (at, end) = self.lines.touching(tail.around(5.0, 5.0)).find(|(at, _)| Some(*at) != last)?;
            let line = &self.canvas.strokes[at];
            (tail, bounds, last) = (line.ends[1 - end], bounds.union(line.bounds), Some(at));
            if let Some(lifeline) = lifeline_at(self.canvas, self.lifelines, line.glued[1 - end], tail) {
                (stroke.ends[0], stroke.bounds) = (tail, bounds);
                return Some(lifeline);
            }
        }
        None
    }

    /// Gives a loose end the lifeline that it nearly reaches. An upright arrow beside one is an axis of time.
    fn guess_ends(&mut self, stroke: &Stroke, ends: &mut Ends) {
        if stroke.is_upright() && stroke.span().height() > 2.0 * LONG_GUESS_DISTANCE && ends.contains(&None) {
            *ends = [None, None];
        }
        let reach = (stroke.span().width() / 4.0).clamp(GUESS_DISTANCE, LONG_GUESS_DISTANCE);
        for end in [0, 1] {
            if ends[end].is_some()
                || stroke.arrowheads[end] == "oval"
                || stroke.glued[end].is_some()
                || stroke.is_upright()
            {
                continue;
            }
            ends[end] = self
                .lifelines
                .beside(stroke.ends[end], reach, GUESS_DISTANCE)
                .filter(|near| Some(*near) != ends[1 - end]);
            if let Some(lifeline) = ends[end] {
                let what = format!("stops short of `{}`, and is taken to reach it", self.lifelines.all[lifeline].name);
                self.canvas.warn(stroke.cell, stroke.ends[0], &what);
            }
        }
    }

    fn kind(&self, cell: &Cell, stroke: &Stroke, ends: Ends) -> MessageKind {
        let ends_at_lower_head = match ends.map(|end| end.map(|lifeline| self.lifelines.all[lifeline].head)) {
            [Some(from), Some(to)] => stroke.ends[1].y < to.bottom && from.centre().y <= to.top,
            _ => false,
        };
        let is_open = stroke.arrowheads[1].starts_with("open") || stroke.arrowheads[1] == "async";
        if ends_at_lower_head {
            MessageKind::Create
        } else if is_open && !cell.is_dashed() {
            MessageKind::Asynchronous
        } else if pattern!(r"(<<|«) ?(creates?|new|instantiates?) ?(>>|»)").is_match(&cell.label) {
            MessageKind::Create
        } else if pattern!(r"(<<|«) ?destroys? ?(>>|»)").is_match(&cell.label) {
            MessageKind::Destroy
        } else if cell.is_dashed() {
            MessageKind::Return
        } else {
            MessageKind::Call
        }
    }
}

fn is_transparent(edge: &Cell) -> bool {
    edge.style("strokeColor") == Some("none") && !edge.shape().contains("rrow") || edge.number("opacity") == Some(0.0)
}

/// For an edge with both ends on one lifeline.
fn is_hidden_by_bar(edge: &Cell, stroke: &Stroke) -> bool {
    let has_fixed_end = ["exitX", "entryX"].iter().any(|key| edge.style(key).is_some());
    // draw.io makes a loop of an edge from a shape to itself, unless it is told where the edge runs.
    let is_loop =
        edge.glued[0].is_some() && edge.glued[0] == edge.glued[1] && edge.waypoints.len() < 2 && !has_fixed_end;
    let is_long = stroke.bounds.height() > BAR_WIDTH;
    let stands_out = is_long && (edge.route() == Route::Angled || !edge.label.is_empty());
    // What editing leaves behind is glued. A loose edge with a label was put there, as programs that write drawings do.
    let is_meant = edge.glued == [None, None] && !edge.label.is_empty();
    stroke.bounds.width() <= BAR_WIDTH && !is_loop && !stands_out && !is_meant
}

fn doubt(stroke: &Stroke, ends: Ends) -> Option<&'static str> {
    Some(match ends {
        [None, None] => "touches no lifeline, and is left out",
        [None, _] if stroke.arrowheads[0] != "oval" => "starts at no lifeline, and is read as a found message",
        [_, None] if stroke.arrowheads[1] != "oval" => "ends at no lifeline, and is read as a lost message",
        _ if is_pointed(&stroke.arrowheads[0]) => "has two heads, and is read in the direction that it was drawn in",
        _ if stroke.is_guessed => "has no height in the file, and is placed midway along its ends",
        _ if stroke.ends[0].y - stroke.ends[1].y > GUESS_DISTANCE => {
            "leads upwards, and is read as a message and no loop"
        }
        _ => return None,
    })
}

fn lifeline_at(
    canvas: &Canvas,
    lifelines: &Lifelines,
    glued: Option<Id<Cell>>,
    point: Point,
) -> Option<Id<DrawnLifeline>> {
    let on_activation = || {
        let bars = canvas.shapes.touching(point.around(15.0, 5.0));
        let bars = bars.filter(|id| canvas.cells[*id].is_activation() || !canvas.is_claimed[*id]);
        least_by_cost(bars.filter_map(|id| Some((canvas.cells[id].rect.distance(point), *lifelines.owners.get(&id)?))))
    };
    let owner = glued.and_then(|cell| lifelines.owners.get(&cell).copied());
    owner
        .or_else(|| lifelines.beside(point, SNAP_DISTANCE, 10.0))
        .or_else(on_activation)
        .or_else(|| lifelines.with_head_at(point))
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
