//! Begins and ends the use case that is being read.

use super::{Reader, Section, unread};
use crate::import::usecases::flows::Flows;
use crate::import::usecases::headings;
use crate::import::usecases::labels::id_key;
use crate::import::usecases::markup::Line;
use crate::import::usecases::syntax::ParsedUseCase;

/// The use case that is being read.
pub(super) struct OpenUseCase {
    pub parsed: ParsedUseCase,
    pub flows: Flows,
    pub section: Section,
    /// The level of the section's heading, if that is marked as one.
    pub section_level: Option<usize>,
    /// Whether the section began as a row of a table.
    pub is_section_a_row: bool,
    /// A heading of this level, or further out, ends the use case.
    pub level: usize,
    pub is_titled: bool,
    pub has_main_heading: bool,
    /// The position of its first line.
    start: usize,
    has_id_field: bool,
}

impl OpenUseCase {
    pub fn lacks_name(&self) -> bool {
        self.parsed.name.is_empty() || !self.is_titled || self.parsed.has_borrowed_name
    }

    pub fn name(&mut self, name: &str) {
        (self.parsed.name, self.parsed.has_borrowed_name) = (name.into(), false);
    }
}

impl Reader<'_> {
    pub(super) fn awaits_steps(&self) -> bool {
        self.open.as_ref().is_some_and(|open| !open.flows.has_main_steps())
    }

    /// Whether the line heads the main scenario, in words that only do so in a use case without steps.
    pub(super) fn is_announcing_steps(&self, line: &Line) -> bool {
        let has_id = self.open.as_ref().is_some_and(|open| open.parsed.id.is_some());
        self.awaits_steps() && (headings::may_announce_steps(line) || has_id && headings::may_announce_process(line))
    }

    pub(super) fn for_field(&mut self, line: &Line) -> &mut OpenUseCase {
        let open = self.open.take().unwrap_or_else(|| self.untitled(line));
        self.open.insert(open)
    }

    /// The open use case if it has no steps yet and fits, or else a new one.
    pub(super) fn unstarted(&mut self, line: &Line, fits: impl Fn(&ParsedUseCase) -> bool) -> &mut OpenUseCase {
        if !self.open.as_ref().is_some_and(|open| !open.flows.has_main_steps() && fits(&open.parsed)) {
            self.close();
        }
        self.for_field(line)
    }

    /// A use case that has the name of the heading that it is under, or else that of the file.
    fn untitled(&self, line: &Line) -> OpenUseCase {
        let (level, title) = self.headings.last().map_or((0, None), |(level, title)| (*level, Some(*title)));
        let name = title.map_or(&self.stem, |title| &title.text);
        self.opened(title.unwrap_or(line), None, &without_number(name), level)
    }

    pub(super) fn begin(&mut self, line: &Line, id: Option<String>, name: &str) {
        self.close();
        self.possible_id = None;
        let level = line.heading.or(self.headings.last().map(|(level, _)| *level)).unwrap_or(0);
        let open = self.open.insert(self.opened(line, id, name, level));
        (open.is_titled, open.parsed.has_borrowed_name) = (true, false);
    }

    /// A field with the id belongs to the title above it, whatever id that has.
    pub(super) fn identify(&mut self, line: &Line, id: String) {
        let is_second = self.open.as_ref().is_some_and(|open| open.has_id_field);
        let open = self.unstarted(line, |parsed| !is_second || parsed.id.as_ref() == Some(&id));
        (open.is_titled, open.has_id_field) = (true, true);
        if let Some(other) = open.parsed.id.replace(id.clone()).filter(|other| id_key(other) != id_key(&id)) {
            self.warnings
                .note(&self.at(line), format!("the use case has the id {id}, and not {other} as in its title"));
        }
    }

    fn opened(&self, title: &Line, id: Option<String>, name: &str, level: usize) -> OpenUseCase {
        let name = name.trim_matches([' ', '.', '"', ':']).into();
        OpenUseCase {
            parsed: ParsedUseCase {
                id,
                name,
                has_borrowed_name: true,
                source: self.at(title),
                ..ParsedUseCase::default()
            },
            flows: Flows::new(self.file.clone()),
            section: Section::Top,
            section_level: None,
            is_section_a_row: false,
            level,
            is_titled: false,
            has_main_heading: false,
            start: self.position,
            has_id_field: false,
        }
    }

    /// Such a list is not taken for the main scenario, as changelogs and guides have the like under a use case's title.
    fn warn_of_unread_steps(&mut self, start: usize, is_in_model: bool) {
        let Some(steps) = unread::steps(&self.lines[start..self.position]) else { return };
        let (source, message) = (self.at(steps.first), format!("these steps are not read, as {}", steps.advice));
        if is_in_model {
            self.warnings.assume(&source, message);
        } else {
            self.warnings.note(&source, message);
        }
    }

    pub(super) fn close(&mut self) {
        let Some(OpenUseCase { mut parsed, flows, is_titled, start, .. }) = self.open.take() else {
            return;
        };
        if is_titled && !flows.has_main_steps() {
            self.warn_of_unread_steps(start, parsed.id.is_some());
        }
        flows.finish(&mut parsed, self.warnings);
        if let Some((name, id)) = headings::split_trailing_id(&parsed.name).filter(|_| !parsed.main.is_empty())
            && parsed.id.as_ref().is_none_or(|own| *own == id)
        {
            (parsed.name, parsed.id) = (name.into(), Some(id));
        }
        if !parsed.main.is_empty() || parsed.id.is_some() {
            self.parsed_use_cases.push(parsed);
        } else if is_titled || !parsed.branches.is_empty() {
            self.warnings.note(
                &parsed.source,
                format!("`{}` is left out, as it has no id and no numbered main steps", parsed.name),
            );
        }
    }
}

pub(super) fn without_number(heading: &str) -> String {
    pattern!(r"^\d+(\.\d+)*\.? ").replace(heading, "").into()
}
