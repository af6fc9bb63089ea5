//! Puts arrows in the order in which a person reads them.
//!
//! That is by the heights at which they start. Arrows at nearly one height are ordered by their numbers, or else by cause
//! and effect.

use super::arrows::Arrow;
use super::canvas::Canvas;
use crate::model::interaction::MessageKind;

/// Arrows this near in height are in no order by it.
pub const TIE_DISTANCE: f64 = 5.0;
/// The same for numbered arrows, and for a self message, which is drawn with less care.
const WIDE_TIE_DISTANCE: f64 = 10.0;
const MAX_TIED: usize = 16;

/// An arrow that lies on another is left out.
pub fn sorted(canvas: &mut Canvas, mut arrows: Vec<Arrow>) -> Vec<Arrow> {
    arrows.sort_by(|a, b| a.start().y.total_cmp(&b.start().y).then(a.start().x.total_cmp(&b.start().x)));
    arrows.dedup_by(|copy, kept| {
        let is_on_top = [0, 1].iter().all(|end| copy.stroke.ends[*end].distance(kept.stroke.ends[*end]) < 2.0);
        let adds_nothing = copy.label == kept.label || copy.label.is_empty() || kept.label.is_empty();
        let is_copy = is_on_top && adds_nothing && copy.lifelines == kept.lifelines && !copy.stroke.is_guessed;
        if is_copy {
            if kept.label.is_empty() {
                std::mem::swap(copy, kept);
            }
            canvas.warn(copy.stroke.cell, copy.start(), "lies exactly on another, and is left out");
        }
        is_copy
    });
    arrows
}

/// For arrows that are sorted by height, and have their labels.
pub fn break_ties(arrows: &mut [Arrow]) {
    for at in 1..arrows.len() {
        let distance = |other: usize| (arrows[at].start().y - arrows[other].start().y).abs();
        let tied = (at.saturating_sub(MAX_TIED)..at).rev().take_while(|other| distance(*other) <= WIDE_TIE_DISTANCE);
        let precedes = |other: &usize| match (number(&arrows[at]), number(&arrows[*other])) {
            (Some(own), Some(others)) if own != others => own < others,
            _ => causes(&arrows[at], &arrows[*other]) && (distance(*other) <= TIE_DISTANCE || arrows[*other].is_self()),
        };
        if let Some(first) = tied.filter(precedes).last() {
            arrows[first..=at].rotate_right(1);
        }
    }
}

/// A message that reaches a lifeline comes before one that leaves it, and a call before its return.
fn causes(cause: &Arrow, effect: &Arrow) -> bool {
    let is_answered = effect.lifelines[1] == cause.lifelines[0];
    let leads_on = cause.lifelines[1].is_some() && cause.lifelines[1] == effect.lifelines[0] && !cause.is_self();
    leads_on && (!is_answered || (effect.kind == MessageKind::Return && cause.kind != MessageKind::Return))
}

/// The parts of `1.2:` at the start of its label. `200 OK` has none.
fn number(arrow: &Arrow) -> Option<Vec<u32>> {
    let found = pattern!(r"^\d+[.:)][0-9.]*").find(&arrow.label)?;
    found.as_str().split(['.', ':', ')']).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}
