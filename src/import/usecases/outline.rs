//! Finds the use cases among the lines of a document, and their sections.
//!
//! It goes through the lines once, with at most one use case open. A title or a main scenario opens one, a section's heading
//! says where the next lines go, and a heading further out closes it. The lines of steps are handed to [`Flows`].

use std::path::Path;

use super::flows::Flows;
use super::headings::{self, Heading};
use super::labels::{self, Label};
use super::markup::{Line, Row};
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
    /// Whether the section began as a row of a table.
    is_section_a_row: bool,
    /// A heading of this level, or further out, ends the use case.
    level: usize,
    is_titled: bool,
    /// Whether its name is only that of the file, or of a heading that it may share with others.
    has_borrowed_name: bool,
    has_main_heading: bool,
}

impl OpenUseCase {
    fn lacks_name(&self) -> bool {
        self.parsed.name.is_empty() || !self.is_titled || self.has_borrowed_name
    }

    fn name(&mut self, name: &str) {
        (self.parsed.name, self.has_borrowed_name) = (name.into(), false);
    }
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
        let is_before_steps = classified.peek().is_some_and(|(next, heading)| {
            let is_first_step = matches!(labels::split(&next.text), Some((Label::Number { number: 1, .. }, _)));
            is_before_main || is_first_step || line.after_blank && *heading == Some(Heading::Other)
        });
        let heading = match heading {
            None if is_before_steps && !reader.awaits_steps() => headings::title(line, true).or_else(|| {
                let is_name = is_before_main || headings::split_trailing_id(&line.text).is_some();
                (is_name && headings::may_be_name(line)).then_some(Heading::Title { id: None, name: &line.text })
            }),
            heading => heading,
        };
        reader.line(line, heading);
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
            (None, None) => self.unknown_line(line),
        }
    }

    fn heading(&mut self, heading: Heading, line: &'a Line) {
        let source = self.at(line);
        match heading {
            // The id stands alone under the title.
            Heading::Title { id: Some(id), name: "" } if line.heading.is_none() && self.is_under_a_name(line) => {
                let open = self.unstarted(line, |_| true);
                (open.parsed.id, open.is_titled) = (Some(id), true);
            }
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
            Heading::Name(name) => self.unstarted(line, |_| true).name(name),
            Heading::AnyName(name) => match &mut self.open {
                Some(open) if open.flows.is_empty() && open.lacks_name() => open.name(name),
                Some(open) if open.flows.is_empty() => {}
                _ if line.row.is_some() => self.unstarted(line, |_| true).name(name),
                _ => self.content(line),
            },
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
            Heading::Branches(kind, rest) => {
                self.warn_if_shared(line);
                self.enter(Section::Branches(kind), line, rest);
            }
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
                _ => self.skip_section(line),
            }
        }
        if self.open.is_none() && headings::is_stray_branch(line) {
            self.warn_if_significant(line);
        } else if self.open.is_none() && headings::split_trailing_id(&line.text).is_some() {
            self.begin(line, None, &without_number(&line.text));
        }
        self.headings.push((level, line));
    }

    /// In a table, a field that is not known still ends the one above it.
    fn unknown_line(&mut self, line: &Line) {
        let section = self.open.as_ref().map(|open| open.section);
        let has_steps = matches!(section, Some(Section::Main | Section::Branches(_)));
        match line.row {
            Some(Row::Head) if has_steps && labels::split(&line.text).is_none() => {}
            // A table under its own heading has a step or a branch in each row.
            Some(Row::Field) if has_steps && self.open.as_ref().is_some_and(|open| open.is_section_a_row) => {
                self.skip_section(line);
                self.warn_if_significant(line);
            }
            _ => self.content(line),
        }
    }

    fn skip_section(&mut self, line: &Line) {
        if headings::speaks_of_flows(line) && !self.awaits_steps() {
            let title = line.text.split(':').next().unwrap_or_default();
            let message = format!("`{title}` is not read as a section of branches; head those with `Extensions`");
            self.warnings.assume(&self.at(line), message);
        }
        self.enter(Section::Other, line, "");
    }

    /// For a heading over branches that stands further out than the title of the last use case.
    fn warn_if_shared(&mut self, line: &Line) {
        if let Some(open) = self.open.as_ref().filter(|open| line.heading.is_some_and(|level| level < open.level))
            && !self.parsed_use_cases.is_empty()
        {
            let message =
                format!("these branches stand outside the use cases, and are given to `{}` alone", open.parsed.name);
            self.warnings.assume(&self.at(line), message);
        }
    }

    /// Whether a title without an id is right above the line.
    fn is_under_a_name(&self, line: &Line) -> bool {
        match &self.open {
            Some(open) => open.flows.is_empty() && open.parsed.id.is_none(),
            None => self.headings.last().is_some_and(|(_, title)| {
                title.number + 2 >= line.number && !pattern!(r"\buse.?cases\b").is_match(&title.text)
            }),
        }
    }

    fn enter(&mut self, section: Section, line: &Line, rest: &str) {
        let Some(open) = &mut self.open else { return };
        (open.section, open.section_level) = (section, line.heading);
        open.is_section_a_row = line.row.is_some();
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
            (Section::Other, Some((Label::Named(_), _)))
                if open.flows.has_branches() && headings::is_stray_branch(line) =>
            {
                open.section = Section::Branches(open.flows.last_kind());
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
        let follows_steps = self.open.as_ref().map_or(!self.parsed_use_cases.is_empty(), |open| !open.flows.is_empty());
        let message = if follows_steps && headings::is_stray_branch(line) {
            let label = line.text.split([':', '.', ')']).next().unwrap_or_default();
            &format!("the branch `{label}` is not read, as it is among the extensions of no use case")
        } else if self.open.is_none() {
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
        self.opened(title.unwrap_or(line), None, &without_number(name), level)
    }

    fn begin(&mut self, line: &Line, id: Option<String>, name: &str) {
        self.close();
        let level = line.heading.or(self.headings.last().map(|(level, _)| *level)).unwrap_or(0);
        self.open =
            Some(OpenUseCase { is_titled: true, has_borrowed_name: false, ..self.opened(line, id, name, level) });
    }

    fn opened(&self, title: &Line, id: Option<String>, name: &str, level: usize) -> OpenUseCase {
        let name = name.trim_matches([' ', '.', '"', ':']).into();
        OpenUseCase {
            parsed: ParsedUseCase { id, name, source: self.at(title), ..ParsedUseCase::default() },
            flows: Flows::new(self.file.clone()),
            section: Section::Top,
            section_level: None,
            is_section_a_row: false,
            level,
            is_titled: false,
            has_borrowed_name: true,
            has_main_heading: false,
        }
    }

    fn close(&mut self) {
        let Some(OpenUseCase { mut parsed, flows, is_titled, .. }) = self.open.take() else { return };
        (parsed.main, parsed.branches) = flows.finish();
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

fn without_number(heading: &str) -> String {
    pattern!(r"^\d+(\.\d+)*\.? ").replace(heading, "").into()
}
