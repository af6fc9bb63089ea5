//! Explains why a text has no use case, or a use case no steps, where steps stand under a heading that is not known.

use super::is_first_step;
use crate::diagnostic::{Source, Warnings};
use crate::import::usecases::headings::{self, Heading};
use crate::import::usecases::labels::{self, Label};
use crate::import::usecases::markup::Line;
use crate::import::usecases::phrases;
use crate::import::usecases::syntax::ParsedUseCase;

/// The number of the line with the first such step, and what to do about it.
pub fn steps(lines: &[Line]) -> Option<(u32, String)> {
    const MAX_LINES_JUDGED: usize = 12;
    const MAX_CHARACTERS_QUOTED: usize = 60;
    let mut starts = (1..lines.len()).filter(|start| is_first_step(&lines[*start]));
    let start = starts.find(|start| {
        let above = &lines[start - 1];
        let items = lines[*start..].iter().take(MAX_LINES_JUDGED).take_while(|line| line.heading.is_none());
        let items: Vec<_> = items.filter_map(|line| numbered(&line.text)).collect();
        numbered(&above.text).is_none()
            && !matches!(headings::classify(above), Some(Heading::Branches(..) | Heading::Main(_)))
            && phrases::read_as_steps(items.into_iter())
    })?;
    let heading: String =
        lines[start - 1].text.trim_end_matches([':', '.']).chars().take(MAX_CHARACTERS_QUOTED).collect();
    let why = format!("`{heading}` is not known as the heading of a scenario; head them with `Main flow`");
    Some((lines[start].number, why))
}

fn numbered(text: &str) -> Option<&str> {
    labels::split(text).filter(|(label, _)| matches!(label, Label::Number { .. })).map(|(_, rest)| rest)
}

pub(super) fn warn_of_steps(use_cases: &[ParsedUseCase], lines: &[Line], warnings: &mut Warnings) {
    let start_of = |use_case: &ParsedUseCase| lines.partition_point(|line| line.number < use_case.source.line);
    let ends = use_cases.iter().skip(1).map(start_of).chain([lines.len()]);
    for (use_case, end) in use_cases.iter().zip(ends).filter(|(use_case, _)| use_case.main.is_empty()) {
        if let Some((line, why)) = lines.get(start_of(use_case)..end).and_then(steps) {
            let source = Source { line, column: 0, ..use_case.source.clone() };
            warnings.assume(&source, format!("these steps are not read, as {why}"));
        }
    }
}
