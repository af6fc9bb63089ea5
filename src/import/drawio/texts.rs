//! Gives free text its meaning by where it is: a guard, the label of an arrow, or a note.
//!
//! Texts are taken from the top down. Brackets speak for a guard, and an arrow without a label just below speaks for a label.
//! A text between two such arrows goes to the lower one if the upper has got its label.

use itertools::Itertools;

use super::arrows::Arrow;
use super::canvas::Canvas;
use super::cells::Cell;
use super::frames::{DrawnOperand, Frames};
use super::geometry::{Index, Point, Rect, least_by_cost};
use super::strokes::Stroke;
use crate::arena::Id;
use crate::diagnostic::one_line;
use crate::lang::unbracketed;
use crate::model::Text;
use crate::model::interaction::Operator;

/// How far above its arrow the middle of a label may be.
const LABEL_REACH: f64 = 32.0;
/// How far below the top of its operand a guard without brackets may start.
const GUARD_REACH: f64 = 35.0;
const BRACKETED_GUARD_REACH: f64 = 75.0;
/// How much further than the nearest arrow a text may be from the one that it labels.
const MAX_DETOUR: f64 = 15.0;
/// That of a frame's tab, under which the first guard may stand.
const TAB_HEIGHT: f64 = 30.0;

/// Words that stand on their own.
pub struct Caption {
    pub cell: Id<Cell>,
    /// Around the letters.
    pub rect: Rect,
}

impl Caption {
    /// The label of an edge that is no arrow, if it has one.
    pub fn of_edge(id: Id<Cell>, edge: &Cell, stroke: &Stroke) -> Option<Self> {
        let middle = stroke.span().centre().plus(edge.label_offset);
        (!edge.label.is_empty()).then(|| Self { cell: id, rect: middle.around(3.0 * edge.label.len() as f64, 8.0) })
    }
}

/// Claims the texts that it finds a meaning for. Gives the others.
pub fn assign(
    canvas: &mut Canvas,
    frames: &mut Frames,
    arrows: &mut [Arrow],
    mut captions: Vec<Caption>,
) -> Vec<Caption> {
    let index = Index::new(arrows.iter().map(|arrow| arrow.stroke.bounds).zip(0..arrows.len()));
    let had_label = arrows.iter().map(|arrow| !arrow.label.is_empty()).collect_vec();
    let is_free = |(id, cell): &(Id<Cell>, &Cell)| {
        !canvas.is_claimed[*id] && (cell.is_text() || (cell.is_shape && is_bracketed(cell) && !cell.is_note()))
    };
    captions.extend(canvas.cells.iter().filter(is_free).map(|(cell, text)| Caption { cell, rect: text.lettering() }));
    captions.sort_by(|a, b| a.rect.top.total_cmp(&b.rect.top));
    let cells = canvas.cells;
    for caption in &captions {
        let (id, text, middle) = (caption.cell, &cells[caption.cell], caption.rect.centre());
        let arrow = arrow_for(caption.rect, arrows, &index);
        let unlabelled = arrow.filter(|at| !had_label[*at]);
        canvas.is_claimed[id] = true;
        if is_constraint(&text.label) {
            canvas.warn(id, middle, "looks like a constraint, which is not checked");
            continue;
        }
        let may_be_guard = is_bracketed(text) || is_else(text) || unlabelled.is_none() && !text.is_edge;
        if may_be_guard && take_guard(canvas, frames, caption, arrow.is_some()) {
            continue;
        }
        match arrow.map(|at| (&mut arrows[at], had_label[at])) {
            Some((arrow, true)) if !is_bracketed(text) => arrow.notes.push(text.label.clone()),
            Some((arrow, _)) => arrow.label = statements(&format!("{}\n{}", arrow.label, text.text)),
            None if is_bracketed(text) => {
                canvas.warn(id, middle, "looks like a guard, but of no operand or arrow, and is left out")
            }
            None => canvas.is_claimed[id] = false,
        }
    }
    captions.retain(|caption| !canvas.is_claimed[caption.cell]);
    captions
}

/// The nearest arrow, or one that still lacks a label and is nearly as near.
fn arrow_for(text: Rect, arrows: &[Arrow], index: &Index<usize>) -> Option<usize> {
    let near = index.touching(text.grown(80.0, LABEL_REACH));
    let costs = near.filter_map(|at| Some((label_cost(text, &arrows[at])?, at))).collect_vec();
    let (least, nearest) = least_by_cost(costs.iter().map(|pair| (pair.0, *pair)))?;
    let lacks_label = |&(cost, at): &(f64, usize)| {
        let is_below = arrows[at].stroke.bounds.bottom > text.centre().y;
        arrows[at].label.is_empty() && (at == nearest || is_below && cost <= least + MAX_DETOUR)
    };
    least_by_cost(costs.into_iter().filter(lacks_label)).or(Some(nearest))
}

/// A label on one line. A line break mostly just wraps, but between two statements it becomes `;`.
pub fn statements(text: &str) -> String {
    let assigns = |line: &str| pattern!(r"^\w[\w.\[\]]* ?(:=|[-+*]?=[^=]|\+\+|--)|^(\+\+|--)\w+$").is_match(line);
    let is_unfinished = pattern!(r"([-+*/=<>&|!,;:.\]]|\b(if|when|where|with|and|or|new|await|return|int|var|let))$");
    let (mut label, mut last, mut depth) = (String::new(), String::new(), 0_isize);
    for line in text.lines().map(one_line).filter(|line| !line.is_empty()) {
        let is_complete =
            depth == 0 && (!is_unfinished.is_match(&last) || last.ends_with("++") || last.ends_with("--"));
        let starts_anew = assigns(&line) || assigns(&last) && pattern!(r"^[\w.]+\(").is_match(&line);
        if !label.is_empty() {
            label.push_str(if is_complete && starts_anew && !pattern!(r"^[0-9.)]+$").is_match(&last) {
                "; "
            } else {
                " "
            });
        }
        label.push_str(&line);
        depth += line.matches(['(', '[', '{']).count() as isize - line.matches([')', ']', '}']).count() as isize;
        last = line;
    }
    label
}

fn is_else(text: &Cell) -> bool {
    pattern!(r"^\W*(else|otherwise)\W*$").is_match(&text.label)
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
fn label_cost(text: Rect, arrow: &Arrow) -> Option<f64> {
    let (middle, bounds, [tail, head]) = (text.centre(), arrow.stroke.bounds, arrow.stroke.ends);
    let further_lines = (text.height() - 15.0).max(0.0) / 2.0;
    let cost = if arrow.is_self() {
        let is_beside = text.right > bounds.left + 5.0 && text.left < bounds.right + 70.0;
        let off = ((bounds.nearest(middle).y - middle.y).abs() - further_lines).max(0.0);
        is_beside.then(|| off + (bounds.centre().y - middle.y).abs() / 4.0)?
    } else {
        let share = (middle.x - tail.x) / (head.x - tail.x);
        let above = (-0.05..=1.05).contains(&share).then_some(tail.y + share * (head.y - tail.y) - middle.y)?;
        // Labels are mostly above their arrows.
        if above < 0.0 { above * -1.5 } else { (above - further_lines).max(0.0) }
    };
    (cost <= LABEL_REACH).then_some(cost)
}

fn take_guard(canvas: &mut Canvas, frames: &mut Frames, caption: &Caption, is_near_arrow: bool) -> bool {
    let (text, rect) = (&canvas.cells[caption.cell], caption.rect);
    let Some(frame) = frames.around(&[rect.centre()]).or_else(|| frames.around(&[rect.at(0.9, 0.5)])) else {
        return false;
    };
    let frame = &mut frames.all[frame];
    let (position, guard) = (frame.operand_at(rect.centre().y), Text::new(unbracketed(&text.label), &text.source));
    let operand = &mut frame.operands[position];
    let (depth, is_at_left) = (rect.top - operand.top, rect.left - frame.rect.left < 40.0);
    let is_marked = is_bracketed(text) || is_else(text);
    let reach = match (is_marked, position) {
        (true, _) => BRACKETED_GUARD_REACH,
        (false, 0) if is_at_left || !is_near_arrow => GUARD_REACH + TAB_HEIGHT,
        (false, _) => GUARD_REACH,
    };
    let is_guarded =
        is_marked || matches!(frame.operator, Operator::Alt | Operator::Opt | Operator::Loop { .. } | Operator::Break);
    match &mut frame.operator {
        Operator::Ref(name) if !is_marked => name.extend(name.is_empty().then_some(&*text.label)),
        _ if operand.guard.is_none() && is_guarded && (depth <= reach || is_marked && !is_near_arrow) => {
            operand.guard = guard
        }
        Operator::Alt if is_marked && (!is_near_arrow || is_at_left) && depth > GUARD_REACH => {
            frame.operands.insert(position + 1, DrawnOperand { top: rect.top - 5.0, guard });
            canvas.warn(caption.cell, rect.centre(), "has no line above it, and is taken to begin an operand");
        }
        _ => return false,
    }
    true
}

/// A note is about the arrow that its connector leads to. Gives those that belong to none, each with its place.
pub fn attach_notes(canvas: &mut Canvas, arrows: &mut [Arrow]) -> Vec<(Point, Text)> {
    let index = Index::new(arrows.iter().map(|arrow| arrow.stroke.bounds).zip(0..arrows.len()));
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
