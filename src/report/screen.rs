//! A model's whole answer as text, on one screen.
//!
//! The answer is laid out with less and less [`Room`] until it fits. Runs lose their beginnings, and lists their ends. No
//! verdict and no kind of advice is ever left out, and each cut says how much is missing.

use itertools::Itertools;

use super::{assumptions, text};
use crate::diagnostic::Warning;
use crate::review::Review;

const MAX_SCREEN_LINES: usize = 40;

/// How much of each thing is shown.
pub(super) struct Room {
    pub first_steps: usize,
    pub last_steps: usize,
    /// Of causes, of deadlocks, and of the advice of one kind.
    pub items: usize,
    /// Of the objects at the end of a run.
    pub facts: usize,
    /// Of the lines that say more about one thing.
    pub details: usize,
    pub kinds_of_assumption: usize,
    pub texts_of_a_kind: usize,
}

impl Room {
    const ALL: usize = usize::MAX;
    pub const FULL: Self = Self::new([100, 100], [100, Self::ALL, Self::ALL], [Self::ALL, 3]);
    const SHRINKING: [Self; 6] = [
        Self::new([100, 100], [100, Self::ALL, Self::ALL], [Self::ALL, 1]),
        Self::new([0, 8], [8, 4, 4], [6, 1]),
        Self::new([0, 4], [4, 3, 4], [3, 1]),
        Self::new([0, 3], [3, 2, 4], [1, 1]),
        Self::new([0, 1], [2, 2, 4], [1, 1]),
        Self::new([0, 1], [1, 2, 2], [1, 1]),
    ];

    const fn new(
        [first_steps, last_steps]: [usize; 2],
        [items, facts, details]: [usize; 3],
        [kinds_of_assumption, texts_of_a_kind]: [usize; 2],
    ) -> Self {
        Self { first_steps, last_steps, items, facts, details, kinds_of_assumption, texts_of_a_kind }
    }
}

/// `warnings` are those of the model. Its heading takes one more line.
pub fn review_text(review: &Review, warnings: &[Warning], is_full: bool) -> String {
    let warnings = review.untold(warnings).collect_vec();
    let laid_out = |room: &Room| {
        let caveat = review.caveat.map(|caveat| format!("  {caveat}\n")).unwrap_or_default();
        let parts = [
            text::verdicts(&review.outcomes),
            caveat,
            text::evidence(&review.outcomes, room),
            text::advice(&review.advice, &review.undecided, room),
            assumptions::text(&warnings, room),
        ];
        parts.concat()
    };
    let mut out = laid_out(&Room::FULL);
    for room in Room::SHRINKING.iter().filter(|_| !is_full) {
        if out.lines().count() < MAX_SCREEN_LINES {
            break;
        }
        out = laid_out(room);
    }
    out
}
