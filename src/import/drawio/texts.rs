//! Gives free text its meaning by where it is: a guard, the label of an arrow, or a note.
//!
//! Texts are taken from the top down. Brackets speak for a guard, and an arrow without a label just below speaks for a label.

use itertools::Itertools;

use super::arrows::Arrow;
use super::canvas::Canvas;
use super::cells::Cell;
use super::frames::{DrawnOperand, Frames};
use super::geometry::{Index, Point, least_by_cost};
use crate::arena::Id;
use crate::lang::unbracketed;
use crate::model::Text;
use crate::model::interaction::Operator;

/// How far above its arrow the middle of a label may be.
const LABEL_REACH: f64 = 32.0;
/// How far below the top of its operand a guard without brackets may start.
const GUARD_REACH: f64 = 30.0;
const BRACKETED_GUARD_REACH: f64 = 70.0;

/// Gives the notes that belong to no message, each with its place.
pub fn assign(canvas: &mut Canvas, frames: &mut Frames, arrows: &mut [Arrow]) -> Vec<(Point, Text)> {
    let index = Index::new(arrows.iter().map(|arrow| arrow.stroke.bounds).zip(0..arrows.len()));
    let had_label = arrows.iter().map(|arrow| !arrow.label.is_empty()).collect_vec();
    let is_free = |(id, cell): &(Id<Cell>, &Cell)| {
        !canvas.is_claimed[*id] && (cell.is_text() || (cell.is_shape && is_bracketed(cell) && !cell.is_note()))
    };
    for (id, text) in canvas.cells.iter().filter(is_free).sorted_by(|a, b| a.1.rect.top.total_cmp(&b.1.rect.top)) {
        if is_constraint(&text.label) {
            canvas.warn(id, text.rect.centre(), "looks like a constraint, which is not checked");
            continue;
        }
        let near = index.touching(text.rect.grown(60.0, LABEL_REACH));
        let arrow = least_by_cost(near.filter_map(|at| Some((label_cost(text, &arrows[at])?, at))));
        let unlabelled = arrow.filter(|at| !had_label[*at]);
        if (is_bracketed(text) || unlabelled.is_none()) && take_guard(canvas, frames, id, arrow.is_some()) {
            continue;
        }
        match arrow.map(|at| (&mut arrows[at], had_label[at])) {
            Some((arrow, true)) if !is_bracketed(text) => arrow.notes.push(text.label.clone()),
            Some((arrow, _)) => arrow.label = format!("{} {}", arrow.label, text.label).trim().into(),
            None if is_bracketed(text) => {
                canvas.warn(id, text.rect.centre(), "looks like a guard, but of no operand or arrow, and is left out")
            }
            None => {}
        }
    }
    attach_notes(canvas, &index, arrows)
}

/// `{x > 0}` or `{0..5s}`, but not data such as `{name, age}`.
pub fn is_constraint(label: &str) -> bool {
    label.starts_with('{')
        && label.ends_with('}')
        && !label.contains([',', '"', ':'])
        && (label.contains(['<', '>', '=']) || label.contains(".."))
}

fn is_bracketed(text: &Cell) -> bool {
    text.label.starts_with('[') && text.label.ends_with(']')
}

/// How far the text is from where the arrow's label would be, if it can be that.
fn label_cost(text: &Cell, arrow: &Arrow) -> Option<f64> {
    let (middle, bounds, [tail, head]) = (text.rect.centre(), arrow.stroke.bounds, arrow.stroke.ends);
    let cost = if arrow.is_self() {
        let is_beside = text.rect.right > bounds.left + 5.0 && text.rect.left < bounds.right + 50.0;
        is_beside.then(|| (bounds.nearest(middle).y - middle.y).abs() + (bounds.centre().y - middle.y).abs() / 4.0)?
    } else {
        let share = (middle.x - tail.x) / (head.x - tail.x);
        let above = (-0.05..=1.05).contains(&share).then_some(tail.y + share * (head.y - tail.y) - middle.y)?;
        // Labels are mostly above their arrows.
        if above < 0.0 { above * -1.5 } else { above }
    };
    (cost <= LABEL_REACH).then_some(cost)
}

fn take_guard(canvas: &mut Canvas, frames: &mut Frames, id: Id<Cell>, is_near_arrow: bool) -> bool {
    let text = &canvas.cells[id];
    let Some(frame) = frames.around(&[text.rect.centre()]) else { return false };
    let frame = &mut frames.all[frame];
    let (position, guard) = (frame.operand_at(text.rect.centre().y), Text::new(unbracketed(&text.label), &text.source));
    let operand = &mut frame.operands[position];
    let reach = if is_bracketed(text) { BRACKETED_GUARD_REACH } else { GUARD_REACH };
    let is_guarded = is_bracketed(text)
        || matches!(frame.operator, Operator::Alt | Operator::Opt | Operator::Loop { .. } | Operator::Break);
    match &mut frame.operator {
        Operator::Ref(name) if !is_bracketed(text) => name.extend(name.is_empty().then_some(&*text.label)),
        _ if operand.guard.is_none()
            && is_guarded
            && (text.rect.top - operand.top <= reach || (is_bracketed(text) && !is_near_arrow)) =>
        {
            operand.guard = guard
        }
        Operator::Alt
            if is_bracketed(text)
                && (!is_near_arrow || text.rect.left - frame.rect.left < 40.0)
                && text.rect.top - operand.top > GUARD_REACH =>
        {
            frame.operands.insert(position + 1, DrawnOperand { top: text.rect.top, guard });
            canvas.warn(id, text.rect.centre(), "has no line above it, and is taken to begin an operand");
        }
        _ => return false,
    }
    true
}

/// A note is about the arrow that its connector leads to.
fn attach_notes(canvas: &mut Canvas, index: &Index<usize>, arrows: &mut [Arrow]) -> Vec<(Point, Text)> {
    let by_cell: rustc_hash::FxHashMap<_, _> = arrows.iter().map(|arrow| arrow.stroke.cell).zip(0..).collect();
    let text_of = |note: &Cell| std::iter::once(&note.label).chain(&note.link).join(" ");
    for (stroke, end) in canvas.strokes.iter().cartesian_product([0, 1]) {
        let Some(note) = stroke.glued[end].filter(|cell| canvas.cells[*cell].is_note()) else { continue };
        let far = stroke.ends[1 - end];
        let near = || {
            least_by_cost(index.touching(far.around(10.0, 15.0)).map(|at| (arrows[at].stroke.bounds.distance(far), at)))
        };
        if let Some(at) = stroke.glued[1 - end].and_then(|cell| by_cell.get(&cell).copied()).or_else(near) {
            arrows[at].notes.push(text_of(&canvas.cells[note]));
            canvas.is_claimed[note] = true;
        }
    }
    let loose = canvas.cells.iter().filter(|(id, cell)| cell.is_note() && !canvas.is_claimed[*id]);
    loose.filter_map(|(_, note)| Some((note.rect.centre(), Text::new(&text_of(note), &note.source)?))).collect()
}
