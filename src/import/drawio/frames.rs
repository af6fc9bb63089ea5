//! Finds the fragments: their frames, what lies in which, and their separators.
//!
//! A frame is draw.io's UML frame, or any box with an operator in its corner. Nesting goes by geometry, as few authors group
//! their shapes. A level line across most of a frame begins its next operand.

use itertools::Itertools;

use super::canvas::Canvas;
use super::cells::Cell;
use super::geometry::{Index, Point, Rect, least_by_cost};
use crate::arena::{Arena, Id};
use crate::lang::{parse_heading, unbracketed};
use crate::model::Text;
use crate::model::interaction::Operator;

pub struct Frame {
    pub cell: Id<Cell>,
    pub rect: Rect,
    pub operator: Operator,
    pub parent: Option<Id<Frame>>,
    /// From the top down.
    pub operands: Vec<DrawnOperand>,
}

pub struct DrawnOperand {
    pub top: f64,
    pub guard: Option<Text>,
}

impl Frame {
    pub fn operand_at(&self, y: f64) -> usize {
        self.operands.partition_point(|operand| operand.top <= y).saturating_sub(1)
    }
}

pub struct Frames {
    pub all: Arena<Frame>,
    index: Index<Id<Frame>>,
}

/// The operator of a word, and whether the word is UML's own.
fn operator_of(word: &str) -> Option<(Operator, bool)> {
    use Operator::*;
    Some(match word {
        "alt" | "alternative" => (Alt, true),
        "opt" | "option" | "optional" => (Opt, true),
        "loop" => (Operator::ANY_LOOP, true),
        "par" | "parallel" => (Par, true),
        "break" => (Break, true),
        "critical" | "region" => (Critical, true),
        "strict" => (Strict, true),
        "seq" => (Seq, true),
        "ref" => (Ref(String::new()), true),
        "neg" => (Neg, true),
        "assert" => (Assert, true),
        "if" | "else" => (Opt, false),
        "for" | "foreach" | "while" | "repeat" => (Operator::ANY_LOOP, false),
        _ => return None,
    })
}

impl Frames {
    pub fn find(canvas: &mut Canvas) -> Self {
        let mut frames = canvas.cells.ids().filter_map(|id| frame(canvas, id)).collect_vec();
        frames.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top).then(b.rect.area().total_cmp(&a.rect.area())));
        let all: Arena<Frame> = join_else_frames(frames).into_iter().collect();
        let mut frames = Self { index: Index::new(all.iter().map(|(id, frame)| (frame.rect, id))), all };
        for id in frames.all.ids() {
            frames.all[id].parent = frames.parent_of(id);
        }
        for frame in frames.all.values().filter(|frame| frames.straddles_another(frame.rect)) {
            let what = "partly overlaps another frame; a message in both goes to the smaller";
            canvas.warn(frame.cell, frame.rect.at(0.0, 0.0), what);
        }
        frames.add_separators(canvas);
        frames
    }

    /// The smallest frame that is taller, and holds the upper half of this one.
    fn parent_of(&self, id: Id<Frame>) -> Option<Id<Frame>> {
        let rect = self.all[id].rect;
        let is_taller = |other: &Id<Frame>| (self.all[*other].rect.height(), id) > (rect.height(), *other);
        let around = self.index.touching(rect.at(0.5, 0.0).around(rect.width() / 4.0, 10.0)).filter(is_taller);
        let around = around.filter(|other| self.all[*other].rect.bottom > rect.centre().y);
        least_by_cost(around.map(|other| (self.all[other].rect.height(), other)))
    }

    /// Whether it begins inside a frame and ends below that.
    fn straddles_another(&self, rect: Rect) -> bool {
        let at_top = self.index.touching(rect.at(0.5, 0.0).around(rect.width() / 4.0, 0.0));
        let mut at_top = at_top.map(|other| self.all[other].rect);
        at_top.any(|above| {
            above.top + 15.0 < rect.top && rect.top + 15.0 < above.bottom && above.bottom + 15.0 < rect.bottom
        })
    }

    /// The innermost one that holds any of the points.
    pub fn around(&self, points: &[Point]) -> Option<Id<Frame>> {
        let holding = points.iter().flat_map(|point| self.index.touching(point.around(0.0, 0.0)));
        least_by_cost(holding.map(|id| (self.all[id].rect.height(), id)))
    }

    fn add_separators(&mut self, canvas: &mut Canvas) {
        for stroke in canvas.strokes.clone().into_iter().filter(|stroke| stroke.is_level()) {
            let (span, middle) = (stroke.span(), stroke.span().centre());
            let is_spanned = |id: &Id<Frame>| {
                let Frame { rect, cell, .. } = self.all[*id];
                let is_line = stroke.is_headless() || stroke.glued == [Some(cell); 2];
                let shared = span.right.min(rect.right) - span.left.max(rect.left);
                is_line && shared > 0.6 * rect.width() && rect.top + 5.0 < middle.y && middle.y < rect.bottom - 5.0
            };
            let spanned = self.index.touching(span).filter(is_spanned).map(|id| (self.all[id].rect.height(), id));
            let Some(frame) = least_by_cost(spanned).filter(|_| !canvas.is_claimed[stroke.cell]) else { continue };
            let (frame, cell) = (&mut self.all[frame], &canvas.cells[stroke.cell]);
            canvas.is_claimed[stroke.cell] = true;
            if frame.operator.has_several_operands() {
                frame
                    .operands
                    .push(DrawnOperand { top: middle.y, guard: Text::new(unbracketed(&cell.label), &cell.source) });
            } else {
                canvas.warn(
                    stroke.cell,
                    middle,
                    &format!("divides a `{}`, which has one operand, and is left out", frame.operator.word()),
                );
            }
        }
        for frame in self.all.values_mut() {
            frame.operands.sort_by(|a, b| a.top.total_cmp(&b.top));
            frame.operands.dedup_by(|below, above| below.top - above.top < 5.0);
        }
    }
}

fn frame(canvas: &mut Canvas, id: Id<Cell>) -> Option<Frame> {
    let cell = &canvas.cells[id];
    let is_box = matches!(cell.shape(), "" | "rect" | "swimlane" | "folder" | "mxgraph.sysml.package");
    let is_frame = cell.shape() == "umlFrame";
    if !cell.is_shape
        || canvas.is_claimed[id]
        || !(is_frame || (is_box && cell.rect.width() >= 80.0 && cell.rect.height() >= 45.0))
    {
        return None;
    }
    // A plain rectangle has its operator on a tab in its corner.
    let corner = cell.rect.at(0.0, 0.0);
    let tabs = canvas.shapes.touching(corner.around(20.0, 20.0)).filter(|tab| !canvas.is_claimed[*tab]);
    let tab = tabs.into_iter().find(|tab| {
        let tab = &canvas.cells[*tab];
        tab.rect.height() <= 40.0 && !tab.label.is_empty() && corner.around(20.0, 20.0).contains(tab.rect.at(0.0, 0.0))
    });
    let titled = tab.filter(|_| cell.label.is_empty()).unwrap_or(id);
    let label = &canvas.cells[titled].label;
    let heading = parse_heading(label);
    let (mut operator, mut guard) = match operator_of(&heading.word) {
        Some((operator, true)) if is_frame || heading.rest.is_empty() || label.contains('[') => {
            (operator, heading.rest)
        }
        Some((operator, false)) if is_frame || titled != id => {
            canvas.warn(titled, corner, &format!("is read as a `{}`", operator.word()));
            (operator, if heading.word == "if" { heading.rest } else { label })
        }
        _ if has_guard_below(canvas, cell, titled != id) => {
            canvas.warn(titled, corner, "has a guard but no operator, and is read as an `opt`");
            (Operator::Opt, "")
        }
        _ if is_frame && ["ignore", "consider"].contains(&&*heading.word) => {
            canvas.warn(id, corner, "has an operator that is not supported; its messages are read in order");
            return None;
        }
        _ => return None,
    };
    match (&mut operator, heading.bounds) {
        (Operator::Loop { least, most }, Some(bounds)) => (*least, *most) = bounds,
        (Operator::Ref(name), _) => *name = cell.link.clone().unwrap_or_else(|| std::mem::take(&mut guard).into()),
        _ => {}
    }
    (canvas.is_claimed[id], canvas.is_claimed[titled]) = (true, true);
    let operand = DrawnOperand {
        top: corner.y,
        guard: Text::new(unbracketed(guard), &cell.source).filter(|_| !matches!(operator, Operator::Ref(_))),
    };
    Some(Frame { cell: id, rect: cell.rect, operator, parent: None, operands: vec![operand] })
}

/// Whether a box with a tab has a text in brackets right under that.
fn has_guard_below(canvas: &Canvas, cell: &Cell, has_tab: bool) -> bool {
    let corner = cell.rect.at(0.0, 0.0);
    let mut texts = canvas
        .shapes
        .touching(Rect::between(corner, corner.plus(Point { x: 40.0, y: 50.0 })))
        .map(|id| &canvas.cells[id]);
    has_tab && texts.any(|text| text.is_text() && text.label.starts_with('[') && text.rect.top >= corner.y)
}

/// An `else` frame right under an `if`, `alt` or `opt` frame is one more operand of that.
fn join_else_frames(frames: Vec<Frame>) -> Vec<Frame> {
    const MAX_LOOKED_BACK: usize = 32;
    let mut joined: Vec<Frame> = Vec::new();
    for mut frame in frames {
        let rest = frame.operands[0].guard.as_ref().map(|guard| parse_heading(&guard.text));
        let is_else = rest.is_some_and(|heading| heading.word == "else");
        let is_above = |other: &&mut Frame| {
            matches!(other.operator, Operator::Opt | Operator::Alt)
                && (other.rect.bottom - frame.rect.top).abs() < 40.0
                && (other.rect.left - frame.rect.left).abs() < 60.0
        };
        match joined.iter_mut().rev().take(MAX_LOOKED_BACK).filter(|_| is_else).find(is_above) {
            Some(above) => {
                (above.operator, above.rect) = (Operator::Alt, above.rect.union(frame.rect));
                above.operands.append(&mut frame.operands);
            }
            None => joined.push(frame),
        }
    }
    joined
}
