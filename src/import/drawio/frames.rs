//! Finds the fragments: their frames, what lies in which, and their separators.
//!
//! A frame is draw.io's UML frame, or any box with an operator as its title or in its corner. Nesting goes by geometry, as few authors group
//! their shapes. A level line across most of a frame begins its next operand.

use itertools::Itertools;

use super::canvas::Canvas;
use super::cells::Cell;
use super::geometry::{Index, Point, Rect, least_by_cost};
use super::lifelines::Lifelines;
use crate::arena::{Arena, Id};
use crate::diagnostic::did_you_mean;
use crate::lang::{parse_heading, unbracketed};
use crate::model::Text;
use crate::model::interaction::Operator;

pub struct Frame {
    pub cell: Id<Cell>,
    pub rect: Rect,
    pub operator: Operator,
    pub parent: Option<Id<Frame>>,
    /// The cell with its title, if that only suggests the operator.
    suggested_by: Option<Id<Cell>>,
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
pub fn operator_of(word: &str) -> Option<(Operator, bool)> {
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
        "if" | "else" | "elif" | "elseif" | "when" | "condition" | "conditional" => (Opt, false),
        "switch" | "choice" | "alternate" | "alternatives" => (Alt, false),
        "for" | "foreach" | "while" | "repeat" | "until" | "every" | "iterate" | "iteration" => {
            (Operator::ANY_LOOP, false)
        }
        _ => return None,
    })
}

impl Frames {
    pub fn find(canvas: &mut Canvas, lifelines: &Lifelines) -> Self {
        let mut frames = canvas.cells.ids().filter_map(|id| frame(canvas, lifelines, id)).collect_vec();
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
        for frame in frames.all.values() {
            if let Some(title) = frame.suggested_by {
                canvas.warn(
                    title,
                    frame.rect.at(0.0, 0.0),
                    &format!("is taken for the operator `{}`", frame.operator.word()),
                );
            }
        }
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
            if frame.operator == Operator::Opt {
                frame.operator = Operator::Alt;
                frame.suggested_by.get_or_insert(frame.cell);
            }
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

fn frame(canvas: &mut Canvas, lifelines: &Lifelines, id: Id<Cell>) -> Option<Frame> {
    let cells = canvas.cells;
    let (cell, is_frame) = (&cells[id], cells[id].shape() == "umlFrame");
    let is_large = cell.rect.width() >= 80.0 && cell.rect.height() >= 45.0;
    if !cell.is_shape || canvas.is_claimed[id] || cell.is_note() || cell.shape() == "text" || !(is_frame || is_large) {
        return None;
    }
    let names_operator = |title: &Id<Cell>| operator_of(&parse_heading(&cells[*title].label).word).is_some();
    let tab = tab_of(canvas, id).filter(|tab| cell.label.is_empty() || names_operator(tab) && !names_operator(&id));
    let (title, corner) = (tab.unwrap_or(id), cell.rect.at(0.0, 0.0));
    let label = &cells[title].label;
    let heading = parse_heading(label);
    // Words such as "option" and "for" also begin ordinary boxes, which lie on one lifeline or on none.
    let is_container =
        is_frame || tab.is_some() || cell.shape() == "swimlane" || cell.style("verticalAlign") == Some("top");
    let crossed = lifelines.through(cell.rect).count();
    let is_meant = is_frame || crossed >= if is_container { 1 } else { 2 };
    let (mut operator, mut guard, is_sure) = match operator_of(&heading.word) {
        Some((operator, true)) if is_meant || heading.rest.is_empty() || label.contains('[') => {
            (operator, heading.rest, true)
        }
        Some((operator, false)) if is_meant => {
            (operator, if heading.word == "if" { heading.rest } else { label }, false)
        }
        None if is_meant && crossed > 0 && label.starts_with('[') && label.ends_with(']') => {
            (Operator::Opt, &**label, false)
        }
        _ if has_guard_below(canvas, cell, tab.is_some() || is_frame && crossed > 0) => (Operator::Opt, "", false),
        _ => {
            if is_meant && crossed > 0 && (is_frame || !label.is_empty() && is_container) {
                let hint = did_you_mean(&heading.word, ["alt", "opt", "loop", "par", "break", "critical", "ref"]);
                canvas.warn(
                    title,
                    corner,
                    &format!("names no operator that is supported, so its messages are read in order{hint}"),
                );
                (canvas.is_claimed[id], canvas.is_claimed[title]) = (true, true);
            }
            return None;
        }
    };
    if guard.is_empty() && tab.is_some() {
        guard = &cell.label;
    }
    match (&mut operator, heading.bounds) {
        (Operator::Loop { least, most }, Some(bounds)) => (*least, *most) = bounds,
        (Operator::Ref(name), _) => *name = cell.link.clone().unwrap_or_else(|| std::mem::take(&mut guard).into()),
        _ => {}
    }
    (canvas.is_claimed[id], canvas.is_claimed[title]) = (true, true);
    let guard = guard
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
        .filter(|inside| !inside.contains(')'))
        .unwrap_or(guard);
    let guard = Text::new(unbracketed(guard), &cell.source).filter(|_| !matches!(operator, Operator::Ref(_)));
    let (operands, suggested_by) = (vec![DrawnOperand { top: corner.y, guard }], (!is_sure).then_some(title));
    Some(Frame { cell: id, rect: cell.rect, operator, parent: None, suggested_by, operands })
}

/// A small labelled shape in the corner of a box, or an operator anywhere along its top.
fn tab_of(canvas: &Canvas, id: Id<Cell>) -> Option<Id<Cell>> {
    let rect = canvas.cells[id].rect;
    let (corner, top) = (rect.at(0.0, 0.0), Rect { bottom: rect.top + 25.0, ..rect });
    let near = canvas.shapes.touching(top.grown(20.0, 20.0)).filter(|tab| *tab != id && !canvas.is_claimed[*tab]);
    let cost = |tab: &Cell| {
        let is_operator = matches!(operator_of(&parse_heading(&tab.label).word), Some((_, true)));
        let is_placed =
            corner.around(20.0, 20.0).contains(tab.rect.at(0.0, 0.0)) || is_operator && top.contains(tab.rect.centre());
        let cost = tab.rect.distance(corner) + if is_operator { 0.0 } else { rect.width() };
        (is_placed && tab.rect.height() <= 40.0 && !tab.label.is_empty()).then_some(cost)
    };
    least_by_cost(near.filter_map(|tab| Some((cost(&canvas.cells[tab])?, tab))))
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
        let is_else = rest.is_some_and(|heading| ["else", "elif", "elseif"].contains(&&*heading.word));
        let is_above = |other: &&mut Frame| {
            matches!(other.operator, Operator::Opt | Operator::Alt)
                && (other.rect.bottom - frame.rect.top).abs() < 40.0
                && (other.rect.left - frame.rect.left).abs() < 60.0
        };
        match joined.iter_mut().rev().take(MAX_LOOKED_BACK).filter(|_| is_else).find(is_above) {
            Some(above) => {
                (above.operator, above.rect) = (Operator::Alt, above.rect.union(frame.rect));
                if let Some(guard) = &mut frame.operands[0].guard
                    && let Some(found) = pattern!(r"^(?:else ?if|elif)\b ?(.+)").captures(&guard.text)
                {
                    guard.text = unbracketed(&found[1]).into();
                }
                above.suggested_by.get_or_insert(above.cell);
                above.operands.append(&mut frame.operands);
            }
            None => joined.push(frame),
        }
    }
    joined
}
