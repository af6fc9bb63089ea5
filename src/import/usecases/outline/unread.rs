//! Finds steps that stand under a heading that is not known.

use super::is_first_step;
use crate::import::usecases::headings::{self, Heading};
use crate::import::usecases::labels::{self, Label};
use crate::import::usecases::markup::Line;
use crate::import::usecases::phrases;

pub struct UnreadSteps<'a> {
    pub first: &'a Line,
    /// Names the heading, and one that works.
    pub advice: String,
}

/// The first numbered list that reads as steps, and is under no heading that says it is something else.
pub fn steps(lines: &[Line]) -> Option<UnreadSteps<'_>> {
    const MAX_CHARACTERS_QUOTED: usize = 60;
    let mut start = 1;
    while let Some(first) = lines.get(start) {
        if !is_first_step(first) {
            start += 1;
            continue;
        }
        let is_in_list =
            |line: &&Line| line.heading.is_none() && (line.indent > first.indent || numbered(line).is_some());
        let list = &lines[start..][..lines[start..].iter().take_while(is_in_list).count()];
        let items: Vec<_> = list.iter().filter(|line| !line.is_nested_in(first.indent)).filter_map(numbered).collect();
        let above = &lines[start - 1];
        if may_head_steps(above) && phrases::read_as_steps(items.into_iter()) {
            let heading: String = above.text.trim_end_matches([':', '.']).chars().take(MAX_CHARACTERS_QUOTED).collect();
            let advice = format!("`{heading}` is not known as the heading of a scenario; head them with `Main flow`");
            return Some(UnreadSteps { first, advice });
        }
        start += list.len().max(1);
    }
    None
}

fn may_head_steps(line: &Line) -> bool {
    let is_of_other_things =
        pattern!(r"conditions?\b|\b(?:guarantee|requirement|rule|assumption|criteria|outcome|result)");
    !matches!(headings::classify(line), Some(Heading::Branches(..)))
        && labels::split(&line.text).is_none_or(|_| line.heading.is_some())
        && !headings::speaks_of_flows(line)
        && !is_of_other_things.is_match(&line.text)
}

fn numbered(line: &Line) -> Option<&str> {
    labels::split(&line.text).filter(|(label, _)| matches!(label, Label::Number { .. })).map(|(_, rest)| rest)
}
