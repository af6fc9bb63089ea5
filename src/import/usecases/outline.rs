//! Finds the use cases among the lines of a document, and their sections.
//!
//! It goes through the lines once, with at most one use case open. A title or a main scenario opens one, a section's heading
//! says where the next lines go, and a heading further out closes it. The lines of steps are handed to [`Flows`].

use std::path::Path;

use super::flows::Flows;
use super::headings::{self, Heading};
use super::labels::{self, Label};
use super::markup::Line;
use super::syntax::ParsedUseCase;
use super::{annotations, phrases};
use crate::diagnostic::{Source, Warnings};
use crate::model::Text;
use crate::model::usecases::BranchKind;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// Under the title. Steps may start here without a heading.
    Top,
    Preceding,
    Main,
    Branches(BranchKind),
    Other,
}

/// The use case that is being read.
struct OpenUseCase {
    parsed: ParsedUseCase,
    flows: Flows,
    section: Section,
    /// The level of the section's heading, if that is marked as one.
    section_level: Option<usize>,
    /// A heading of this level, or further out, ends the use case.
    level: usize,
    is_titled: bool,
    has_main_heading: bool,
}

struct Reader<'a> {
    file: Source,
    stem: String,
    /// The headings that the line is under, outermost first.
    headings: Vec<(usize, &'a Line)>,
    open: Option<OpenUseCase>,
    parsed_use_cases: Vec<ParsedUseCase>,
    warnings: &'a mut Warnings,
}

pub fn read(lines: &[Line], path: &Path, warnings: &mut Warnings) -> Vec<ParsedUseCase> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut reader = Reader {
        file: Source::file(path),
        stem,
        headings: Vec::new(),
        open: None,
        parsed_use_cases: Vec::new(),
        warnings,
    };
    let mut classified = lines.iter().map(|line| (line, headings::classify(line))).peekable();
    while let Some((line, heading)) = classified.next() {
        let is_before_main = matches!(classified.peek(), Some((_, Some(Heading::Main(_)))));
        let is_name = heading.is_none() && is_before_main && !reader.awaits_steps() && headings::may_be_name(line);
        reader.line(line, if is_name { Some(Heading::Title { id: None, name: &line.text }) } else { heading });
    }
    reader.close();
    reader.parsed_use_cases
}

impl<'a> Reader<'a> {
    fn at(&self, line: &Line) -> Source {
        Source { line: line.number, column: line.column, ..self.file.clone() }
    }

    fn line(&mut self, line: &'a Line, heading: Option<Heading>) {
        if let Some(level) = line.heading {
            self.headings.retain(|(outer, _)| *outer < level);
        }
        match (heading, line.heading) {
            (Some(heading), _) => self.heading(heading, line),
            _ if self.awaits_steps() && headings::may_announce_steps(line) => self.heading(Heading::Main(""), line),
            (None, Some(level)) => self.unknown_heading(line, level),
            (None, None) => self.content(line),
        }
    }

    fn heading(&mut self, heading: Heading, line: &'a Line) {
        let source = self.at(line);
        match heading {
            Heading::Title { id, name } => {
                // A heading with the name may be followed by a line with the id, or the reverse.
                let repeats = |open: &OpenUseCase| open.flows.is_empty() && id.is_some() && open.parsed.id == id;
                if !self.open.as_ref().is_some_and(repeats) {
                    self.begin(line, id, name);
                }
                self.headings.extend(line.heading.map(|level| (level, line)));
            }
            Heading::Id(id) if !line.text.to_lowercase().starts_with("id") || id.to_lowercase().starts_with("uc") => {
                let id = headings::id_from(id);
                let open = self.unstarted(line, |parsed| parsed.id.as_ref().is_none_or(|own| *own == id));
                (open.parsed.id, open.is_titled) = (Some(id), true);
            }
            Heading::Id(_) => self.content(line),
            Heading::Name(name) => self.unstarted(line, |_| true).parsed.name = name.into(),
            // A glossary explains the term.
            Heading::Main(rest) if !rest.is_empty() && labels::split(rest).is_none() && !self.awaits_steps() => {}
            Heading::Main(rest) => {
                // Without a heading, a numbered list was taken for the steps.
                if let Some(open) = self.open.as_mut().filter(|open| !open.has_main_heading && open.flows.is_plain()) {
                    open.flows = Flows::new(self.file.clone());
                }
                self.unstarted(line, |_| true).has_main_heading = true;
                self.enter(Section::Main, line, rest);
            }
            Heading::Branches(kind, rest) => self.enter(Section::Branches(kind), line, rest),
            Heading::Preceding(list) => {
                self.for_field(line).parsed.preceding.extend(Text::new(list, &source));
                self.enter(Section::Preceding, line, "");
            }
            Heading::Primary(primary) => self.for_field(line).parsed.primary = Some(primary),
            // In a named branch, such a field is part of the branch.
            Heading::Other if line.heading.is_none() && self.open.as_ref().is_some_and(|open| open.flows.in_head()) => {
                self.content(line);
            }
            Heading::Other => {
                let has_value = line.text.split_once(':').is_some_and(|(_, value)| !value.is_empty());
                let is_at_top = has_value && self.open.as_ref().is_some_and(|open| open.flows.is_empty());
                self.enter(if is_at_top { Section::Top } else { Section::Other }, line, "");
                self.warn_if_significant(line);
            }
        }
    }

    fn unknown_heading(&mut self, line: &'a Line, level: usize) {
        if let Some(open) = &mut self.open {
            // Under a section that is not marked as a heading, one may as well start the next chapter.
            let names_branch = || level > open.level && headings::is_of_branch(line);
            let is_inner = open.section_level.map_or_else(names_branch, |section| level > section);
            match open.section {
                Section::Branches(kind) if is_inner => return open.flows.branch_heading(kind, line, self.warnings),
                Section::Main if is_inner && open.section_level.is_some() => {
                    return self.content(line);
                }
                _ if level <= open.level => self.close(),
                // Branches may follow the steps with no section around them.
                _ if headings::is_surely_of_branch(line) && !open.flows.is_empty() => {
                    let kind = open.flows.last_kind();
                    (open.section, open.section_level) = (Section::Branches(kind), None);
                    return open.flows.branch_heading(kind, line, self.warnings);
                }
                _ => self.enter(Section::Other, line, ""),
            }
        }
        self.headings.push((level, line));
    }

    fn enter(&mut self, section: Section, line: &Line, rest: &str) {
        let Some(open) = &mut self.open else { return };
        (open.section, open.section_level) = (section, line.heading);
        open.flows.interrupt();
        if !rest.is_empty() {
            self.content(&Line { text: rest.into(), heading: None, is_bullet: false, after_blank: true, ..*line });
        }
    }

    fn content(&mut self, line: &Line) {
        let source = self.at(line);
        let Some(open) = &mut self.open else { return self.warn_if_significant(line) };
        let label = labels::split(&line.text);
        match (open.section, &label) {
            (Section::Top | Section::Preceding, Some((Label::Number { number: 1, .. }, _)))
                if open.is_titled && open.flows.is_empty() =>
            {
                open.section = Section::Main;
            }
            // A remark between two branches does not end them.
            (Section::Other | Section::Preceding, Some((Label::Branch(_), _))) if !open.flows.is_empty() => {
                open.section = Section::Branches(open.flows.last_kind());
            }
            (Section::Main | Section::Other, Some((Label::Named(_), _)))
                if !open.flows.is_empty() && headings::spells_out_branch(line) =>
            {
                open.section = Section::Branches(BranchKind::Extension);
            }
            _ => {}
        }
        match open.section {
            Section::Main => open.flows.main_line(line, label, self.warnings),
            Section::Branches(kind) => open.flows.branch_line(kind, line, label, self.warnings),
            Section::Preceding if line.is_bullet || pattern!("^", labels::ID).is_match(&line.text) => {
                open.parsed.preceding.extend(Text::new(&line.text, &source));
            }
            Section::Top if label.is_none() && line.text.ends_with(':') => open.section = Section::Other,
            _ => self.warn_if_significant(line),
        }
    }

    /// The line is no step, which matters where it says what only a step or `Preceding:` can.
    fn warn_if_significant(&mut self, line: &Line) {
        let orders = pattern!(r"^(?:pre[a-z -]+|requires?|depends on|follows|after|before):.*\b", labels::ID);
        let message = if self.open.is_none() {
            return;
        } else if annotations::occur_in(&line.text) {
            "the annotation here has no effect, as the line is not a step"
        } else if orders.is_match(&line.text) {
            "this puts no use case before another; only `Preceding:` does"
        } else if labels::split(&line.text).is_some_and(|(_, text)| phrases::is_only_flow(text)) {
            "this step is not read, as it is under no main scenario, extensions or variations"
        } else {
            return;
        };
        self.warnings.assume(&self.at(line), message);
    }

    fn awaits_steps(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.flows.is_empty())
    }

    fn for_field(&mut self, line: &Line) -> &mut OpenUseCase {
        let open = self.open.take().unwrap_or_else(|| self.untitled(line));
        self.open.insert(open)
    }

    /// The open use case if it has no steps yet and fits, or else a new one.
    fn unstarted(&mut self, line: &Line, fits: impl Fn(&ParsedUseCase) -> bool) -> &mut OpenUseCase {
        if !self.open.as_ref().is_some_and(|open| open.flows.is_empty() && fits(&open.parsed)) {
            self.close();
        }
        self.for_field(line)
    }

    /// A use case that has the name of the heading that it is under, or else that of the file.
    fn untitled(&self, line: &Line) -> OpenUseCase {
        let (level, title) = self.headings.last().map_or((0, None), |(level, title)| (*level, Some(*title)));
        let name = title.map_or(&self.stem, |title| &title.text);
        self.opened(title.unwrap_or(line), None, pattern!(r"^\d+(\.\d+)*\.? ").replace(name, "").as_ref(), level)
    }

    fn begin(&mut self, line: &Line, id: Option<String>, name: &str) {
        self.close();
        let level = line.heading.or(self.headings.last().map(|(level, _)| *level)).unwrap_or(0);
        self.open = Some(OpenUseCase { is_titled: true, ..self.opened(line, id, name, level) });
    }

    fn opened(&self, title: &Line, id: Option<String>, name: &str, level: usize) -> OpenUseCase {
        let name = name.trim_matches([' ', '.', '"', ':']).into();
        OpenUseCase {
            parsed: ParsedUseCase { id, name, source: self.at(title), ..ParsedUseCase::default() },
            flows: Flows::new(self.file.clone()),
            section: Section::Top,
            section_level: None,
            level,
            is_titled: false,
            has_main_heading: false,
        }
    }

    fn close(&mut self) {
        let Some(OpenUseCase { mut parsed, flows, is_titled, .. }) = self.open.take() else { return };
        (parsed.main, parsed.branches) = flows.finish();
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
