//! Shows the line that an error is about, with the place underlined.
//!
//! A model does not keep its text, so the file is opened again. That only happens when something has gone wrong.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::{Source, Warnings, line_end};
use crate::import::{File, xml};

/// A file may be one line of many megabytes, so no more than these characters around the place are shown.
const MAX_BEFORE: usize = 40;
const MAX_AFTER: usize = 80;

/// Nothing, if the place has no line or the file has no text to show.
pub fn of(source: &Source) -> Option<String> {
    let line = line_at(source)?;
    let indent = line.chars().take_while(|c| c.is_whitespace()).count();
    let column = (source.column as usize).checked_sub(1).unwrap_or(indent);
    let (before, after) = line.split_at(line.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset));
    let (before, after) = (last_of(before.trim_start()), first_of(after.trim_end()));
    // Of XML, the tag is enough.
    let tag_end = after.find('>').filter(|_| after.starts_with('<'));
    let marked = before.len()..before.len() + tag_end.map_or(after.len(), |end| end + 1);
    let shown = before + &after;
    if shown.is_empty() {
        return None;
    }
    let snippet = Snippet::source(shown).line_start(source.line as usize);
    let group = Group::with_level(Level::ERROR).element(snippet.annotation(AnnotationKind::Primary.span(marked)));
    Some(Renderer::styled().render(&[group]) + "\n")
}

fn line_at(source: &Source) -> Option<String> {
    let (path, index) = (Path::new(&*source.file), source.line.checked_sub(1)?);
    // A pipe cannot be read twice.
    let file = path.is_file().then(|| File::open(path).ok()).flatten().filter(File::is_text)?;
    let text = xml::text(&file, &mut Warnings::default()).ok()?;
    text.split(line_end(&text)).nth(index as usize).map(|line| line.replace(char::is_control, " "))
}

fn last_of(text: &str) -> String {
    match text.char_indices().nth_back(MAX_BEFORE) {
        Some((offset, _)) => format!("...{}", &text[offset..]),
        None => text.into(),
    }
}

fn first_of(text: &str) -> String {
    match text.char_indices().nth(MAX_AFTER) {
        Some((offset, _)) => format!("{}...", &text[..offset]),
        None => text.into(),
    }
}
