//! Finds the fragments: their frames, what lies in which, and their separators.

use itertools::Itertools;

use super::cells::Cell;
use super::geometry::{Index, Point, Rect, cheapest};
use super::sheet::Sheet;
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
    pub bands: Vec<Band>,
}

/// An operand.
pub struct Band {
    pub top: f64,
    pub guard: Option<Text>,
}

impl Frame {
    pub fn band_at(&self, y: f64) -> usize {
        self.bands.partition_point(|band| band.top <= y).saturating_sub(1)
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
    pub fn find(sheet: &mut Sheet) -> Self {
        let mut frames = sheet.cells.ids().filter_map(|id| frame(sheet, id)).collect_vec();
        frames.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top).then(b.rect.area().total_cmp(&a.rect.area())));
        let all: Arena<Frame> = join_else_frames(frames).into_iter().collect();
        let mut frames = Self { index: Index::new(all.iter().map(|(id, frame)| (frame.rect, id))), all };
        for id in frames.all.ids() {
            let rect = frames.all[id].rect;
            let is_larger = |other: &Id<Frame>| (frames.all[*other].rect.height(), id) > (rect.height(), *other);
            let around = frames.index.touching(rect.at(0.5, 0.0).around(rect.width() / 4.0, 10.0)).filter(is_larger);
            let around = around.filter(|other| frames.all[*other].rect.bottom > rect.centre().y);
            frames.all[id].parent = cheapest(around.map(|other| (frames.all[other].rect.height(), other)));
        }
        for frame in frames.all.values() {
            let mut crossed = frames
                .index
                .touching(frame.rect.at(0.5, 0.0).around(frame.rect.width() / 4.0, 0.0))
                .map(|other| frames.all[other].rect);
            if crossed.any(|above| {
                above.top + 15.0 < frame.rect.top
                    && frame.rect.top + 15.0 < above.bottom
                    && above.bottom + 15.0 < frame.rect.bottom
            }) {
                sheet.doubt(
                    frame.cell,
                    frame.rect.at(0.0, 0.0),
                    "partly overlaps another frame; a message in both goes to the smaller",
                );
            }
        }
        frames.add_separators(sheet);
        frames
    }

    /// The innermost one that holds any of the points.
    pub fn around(&self, points: &[Point]) -> Option<Id<Frame>> {
        let holding = points.iter().flat_map(|point| self.index.touching(point.around(0.0, 0.0)));
        cheapest(holding.map(|id| (self.all[id].rect.height(), id)))
    }

    fn add_separators(&mut self, sheet: &mut Sheet) {
        for stroke in sheet.strokes.clone().into_iter().filter(|stroke| stroke.is_level()) {
            let (span, middle) = (stroke.span(), stroke.span().centre());
            let is_spanned = |id: &Id<Frame>| {
                let Frame { rect, cell, .. } = self.all[*id];
                let is_line = stroke.is_headless() || stroke.glued == [Some(cell); 2];
                let shared = span.right.min(rect.right) - span.left.max(rect.left);
                is_line && shared > 0.6 * rect.width() && rect.top + 5.0 < middle.y && middle.y < rect.bottom - 5.0
            };
            let spanned = self.index.touching(span).filter(is_spanned).map(|id| (self.all[id].rect.height(), id));
            let Some(frame) = cheapest(spanned).filter(|_| !sheet.taken[stroke.cell]) else { continue };
            let (frame, cell) = (&mut self.all[frame], &sheet.cells[stroke.cell]);
            sheet.taken[stroke.cell] = true;
            if frame.operator.has_several_operands() {
                frame.bands.push(Band { top: middle.y, guard: Text::new(unbracketed(&cell.label), &cell.source) });
            } else {
                sheet.doubt(
                    stroke.cell,
                    middle,
                    &format!("divides a `{}`, which has one operand, and is left out", frame.operator.word()),
                );
            }
        }
        for frame in self.all.values_mut() {
            frame.bands.sort_by(|a, b| a.top.total_cmp(&b.top));
            frame.bands.dedup_by(|below, above| below.top - above.top < 5.0);
        }
    }
}

fn frame(sheet: &mut Sheet, id: Id<Cell>) -> Option<Frame> {
    let cell = &sheet.cells[id];
    let is_box = matches!(cell.shape(), "" | "rect" | "swimlane" | "folder" | "mxgraph.sysml.package");
    let is_frame = cell.shape() == "umlFrame";
    if !cell.is_shape
        || sheet.taken[id]
        || !(is_frame || (is_box && cell.rect.width() >= 80.0 && cell.rect.height() >= 45.0))
    {
        return None;
    }
    // A plain rectangle has its operator on a tab in its corner.
    let corner = cell.rect.at(0.0, 0.0);
    let tabs = sheet.shapes.touching(corner.around(20.0, 20.0)).filter(|tab| !sheet.taken[*tab]);
    let tab = tabs.into_iter().find(|tab| {
        let tab = &sheet.cells[*tab];
        tab.rect.height() <= 40.0 && !tab.label.is_empty() && corner.around(20.0, 20.0).contains(tab.rect.at(0.0, 0.0))
    });
    let titled = tab.filter(|_| cell.label.is_empty()).unwrap_or(id);
    let label = &sheet.cells[titled].label;
    let heading = parse_heading(label);
    let (mut operator, mut guard) = match operator_of(&heading.word) {
        Some((operator, true)) if is_frame || heading.rest.is_empty() || label.contains('[') => {
            (operator, heading.rest)
        }
        Some((operator, false)) if is_frame || titled != id => {
            sheet.doubt(titled, corner, &format!("is read as a `{}`", operator.word()));
            (operator, if heading.word == "if" { heading.rest } else { label })
        }
        _ if has_guard_below(sheet, cell, titled != id) => {
            sheet.doubt(titled, corner, "has a guard but no operator, and is read as an `opt`");
            (Operator::Opt, "")
        }
        _ if is_frame && ["ignore", "consider"].contains(&&*heading.word) => {
            sheet.doubt(id, corner, "has an operator that is not supported; its messages are read in order");
            return None;
        }
        _ => return None,
    };
    match (&mut operator, heading.bounds) {
        (Operator::Loop { least, most }, Some(bounds)) => (*least, *most) = bounds,
        (Operator::Ref(name), _) => *name = cell.link.clone().unwrap_or_else(|| std::mem::take(&mut guard).into()),
        _ => {}
    }
    (sheet.taken[id], sheet.taken[titled]) = (true, true);
    let band = Band {
        top: corner.y,
        guard: Text::new(unbracketed(guard), &cell.source).filter(|_| !matches!(operator, Operator::Ref(_))),
    };
    Some(Frame { cell: id, rect: cell.rect, operator, parent: None, bands: vec![band] })
}

/// Whether a box with a tab has a text in brackets right under that.
fn has_guard_below(sheet: &Sheet, cell: &Cell, has_tab: bool) -> bool {
    let corner = cell.rect.at(0.0, 0.0);
    let mut texts = sheet
        .shapes
        .touching(Rect::between(corner, corner.plus(Point { x: 40.0, y: 50.0 })))
        .map(|id| &sheet.cells[id]);
    has_tab && texts.any(|text| text.is_text() && text.label.starts_with('[') && text.rect.top >= corner.y)
}

/// An `else` frame right under an `if`, `alt` or `opt` frame is one more operand of that.
fn join_else_frames(frames: Vec<Frame>) -> Vec<Frame> {
    const LOOKED_BACK: usize = 32;
    let mut joined: Vec<Frame> = Vec::new();
    for mut frame in frames {
        let rest = frame.bands[0].guard.as_ref().map(|guard| parse_heading(&guard.text));
        let is_else = rest.is_some_and(|heading| heading.word == "else");
        let is_above = |other: &&mut Frame| {
            matches!(other.operator, Operator::Opt | Operator::Alt)
                && (other.rect.bottom - frame.rect.top).abs() < 40.0
                && (other.rect.left - frame.rect.left).abs() < 60.0
        };
        match joined.iter_mut().rev().take(LOOKED_BACK).filter(|_| is_else).find(is_above) {
            Some(above) => {
                (above.operator, above.rect) = (Operator::Alt, above.rect.union(frame.rect));
                above.bands.append(&mut frame.bands);
            }
            None => joined.push(frame),
        }
    }
    joined
}
