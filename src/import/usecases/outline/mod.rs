//! Finds the use cases among the lines of a document, and their sections.
//!
//! It goes through the lines once, with at most one use case open. A title or a main scenario opens one, a section's heading
//! says where the next lines go, and a heading further out closes it. The lines of steps are handed to [`Flows`].

mod merge;
mod open;
mod remarks;
pub mod unread;

use std::path::Path;

use self::open::{OpenUseCase, without_number};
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

struct Reader<'a> {
    file: Source,
    stem: String,
    lines: &'a [Line],
    /// Of the line that is being read.
    position: usize,
    /// The headings that the line is under, outermost first.
    headings: Vec<(usize, &'a Line)>,
    open: Option<OpenUseCase>,
    /// The value of an `ID` field, which is a use case's only if a main scenario follows.
    possible_id: Option<String>,
    /// The number of the last line that was a row of a table.
    last_row: u32,
    parsed_use_cases: Vec<ParsedUseCase>,
    warnings: &'a mut Warnings,
}

pub fn read(lines: &[Line], path: &Path, warnings: &mut Warnings) -> Vec<ParsedUseCase> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut reader = Reader {
        file: Source::file(path),
        stem,
        lines,
        position: 0,
        headings: Vec::new(),
        open: None,
        possible_id: None,
        last_row: 0,
        parsed_use_cases: Vec::new(),
        warnings,
    };
    let above = [None].into_iter().chain(lines.iter().map(Some));
    let classify = |(line, above)| (line, headings::id_under_key(line, above).or_else(|| headings::classify(line)));
    let classified: Vec<_> = lines.iter().zip(above).map(classify).collect();
    for (position, (line, heading)) in classified.iter().enumerate() {
        reader.position = position;
        reader.line(line, heading.clone(), &classified[position + 1..]);
    }
    reader.position = lines.len();
    reader.close();
    let mut use_cases = merge::parts(reader.parsed_use_cases, warnings);
    use_cases.iter_mut().for_each(|parsed| remarks::leave_out(parsed, warnings));
    use_cases
}

/// The lines after the one that is being read.
type Following<'a> = [(&'a Line, Option<Heading<'a>>)];

fn is_first_step(line: &Line) -> bool {
    matches!(labels::split(&line.text), Some((Label::Number { number: 1, .. }, _)))
}

/// A title that only the next line shows to be one.
fn title_by_position<'a>(line: &'a Line, following: &Following) -> Option<Heading<'a>> {
    let (next, heading) = following.first()?;
    let is_before_main = matches!(heading, Some(Heading::Main(_)));
    if !(is_before_main || is_first_step(next) || line.after_blank && *heading == Some(Heading::Other)) {
        return None;
    }
    let is_before_field = is_before_main || *heading == Some(Heading::Other);
    let numbered = headings::numbered_title(line).filter(|_| is_before_field);
    numbered.or_else(|| headings::title(line, true)).or_else(|| {
        let is_name = is_before_main || headings::split_trailing_id(&line.text).is_some();
        (is_name && headings::may_be_name(line)).then_some(Heading::Title { id: None, name: &line.text })
    })
}

/// Whether a list begins within a few lines of prose.
fn is_over_a_list(following: &Following) -> bool {
    const MAX_LINES_BETWEEN: usize = 3;
    let is_prose = |line: &Line| !line.is_bullet && !line.is_emphasised && labels::split(&line.text).is_none();
    let mut near = following.iter().take(MAX_LINES_BETWEEN + 1).take_while(|(line, heading)| {
        line.heading.is_none() && heading.as_ref().is_none_or(|heading| *heading == Heading::Other)
    });
    near.find(|(line, _)| !is_prose(line))
        .is_some_and(|(line, _)| is_first_step(line) || line.is_bullet && labels::split(&line.text).is_none())
}

impl<'a> Reader<'a> {
    fn at(&self, line: &Line) -> Source {
        Source { line: line.number, column: line.column, ..self.file.clone() }
    }

    fn line(&mut self, line: &'a Line, heading: Option<Heading<'a>>, following: &Following) {
        let heading = heading.or_else(|| title_by_position(line, following).filter(|_| !self.awaits_steps()));
        if line.row.is_some() {
            self.last_row = line.number;
        }
        if let Some(level) = line.heading {
            self.headings.retain(|(outer, _)| *outer < level);
        }
        match (heading, line.heading) {
            (Some(heading), _) if self.is_field_of_branch(&heading, line) => match heading {
                Heading::Main("") | Heading::AnyId(_) => {}
                _ if headings::describes_branch(line) => self.content(&Line { is_bullet: false, ..line.clone() }),
                Heading::Main(rest) => self.rest_of_heading(line, rest),
                _ => self.content(line),
            },
            (Some(heading), _) => self.heading(heading, line),
            _ if self.is_announcing_steps(line) => self.heading(Heading::Main(""), line),
            (None, Some(level)) => self.unknown_heading(line, level),
            (None, None) => match (self.heads_branch(line, following), &mut self.open) {
                (Some(kind), Some(open)) => open.flows.guessed_heading(kind, line, self.warnings),
                _ => self.unknown_line(line),
            },
        }
    }

    /// A branch under a heading of its own may have the fields of a use case.
    fn is_field_of_branch(&self, heading: &Heading, line: &Line) -> bool {
        let Some(open) = self.open.as_ref().filter(|open| open.flows.in_head()) else { return false };
        let is_inside = open.section_level.is_some_and(|section| line.heading.is_none_or(|level| level > section));
        match heading {
            Heading::Other => line.heading.is_none() && !(open.is_section_a_row && line.row.is_some()),
            Heading::Main(_) | Heading::AnyId(_) | Heading::AnyName(_) => is_inside,
            _ => false,
        }
    }

    /// The kind of the branch, if the line is not marked as a heading but stands over a list of steps as one.
    fn heads_branch(&self, line: &Line, following: &Following) -> Option<BranchKind> {
        let open = self.open.as_ref()?;
        let (Section::Branches(kind), (next, _)) = (open.section, following.first()?) else { return None };
        let is_heading = match labels::split(&line.text) {
            Some((Label::Number { .. }, _)) => {
                let stands_out = line.is_emphasised || !line.text.starts_with(|c: char| c.is_ascii_digit() || c == '(');
                stands_out && is_first_step(next) && next.indent <= line.indent
            }
            Some(_) => false,
            None if line.row.is_some() || !headings::may_name_branch(line) => false,
            None if open.flows.awaits_branch_steps() || open.flows.is_led_on_by(line) => false,
            None if line.is_emphasised => !open.flows.is_inside_branch(line, line) && is_over_a_list(following),
            None => !open.flows.is_inside_branch(line, next) && is_first_step(next),
        };
        is_heading.then_some(kind)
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
                let repeats = |open: &OpenUseCase| !open.flows.has_main_steps() && id.is_some() && open.parsed.id == id;
                if !self.open.as_ref().is_some_and(repeats) {
                    self.begin(line, id, name);
                }
                self.headings.extend(line.heading.map(|level| (level, line)));
            }
            Heading::Id(id) => self.identify(line, headings::id_from(id)),
            Heading::AnyId(id) => {
                self.possible_id = Some(headings::id_from(id));
                self.content(line);
            }
            Heading::Name(name) => self.unstarted(line, |_| true).name(name),
            Heading::AnyName(name) => match &mut self.open {
                Some(open) if !open.flows.has_main_steps() && open.lacks_name() => open.name(name),
                Some(open) if !open.flows.has_main_steps() => {}
                _ if line.row.is_some() => self.unstarted(line, |_| true).name(name),
                _ => self.content(line),
            },
            // A glossary explains the term.
            Heading::Main(rest)
                if !rest.is_empty()
                    && labels::split(rest).is_none()
                    && !self.awaits_steps()
                    && !self.is_before_steps() => {}
            Heading::Main(rest) => {
                // Without a heading, a numbered list was taken for the steps.
                if let Some(open) = self.open.as_mut().filter(|open| !open.has_main_heading && open.flows.is_plain()) {
                    open.flows = Flows::new(self.file.clone());
                }
                let possible_id = self.possible_id.take();
                let open = self.unstarted(line, |_| true);
                open.has_main_heading = true;
                open.parsed.id = open.parsed.id.take().or(possible_id);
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
            Heading::Other if self.is_between_steps(line) => {
                if let Some(open) = &mut self.open {
                    open.flows.pass_over(line, self.warnings);
                }
            }
            Heading::Other => {
                let has_value = line.text.split_once(':').is_some_and(|(_, value)| !value.is_empty());
                let is_at_top = has_value && self.open.as_ref().is_some_and(|open| !open.flows.has_main_steps());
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
                _ if headings::is_surely_of_branch(line) && open.flows.has_main_steps() => {
                    let kind = open.flows.last_kind();
                    (open.section, open.section_level) = (Section::Branches(kind), None);
                    return open.flows.branch_heading(kind, line, self.warnings);
                }
                _ => self.skip_section(line),
            }
        }
        if !self.awaits_steps() {
            self.possible_id = None;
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
            let next = self.lines.get(self.position + 1).and_then(|next| labels::split(&next.text));
            if line.heading.is_some() && matches!(next, Some((Label::Branch(_), _))) {
                if pattern!(r"\bvariation|\bsub-?flow").is_match(&line.text) {
                    let message = format!("the branches under `{}` are read as extensions", line.text);
                    self.warnings.assume(&self.at(line), message);
                }
                return self.enter(Section::Branches(BranchKind::Extension), line, "");
            }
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

    /// Whether a field such as `Result: …` is followed by the next step, and so does not end the scenario.
    fn is_between_steps(&self, field: &Line) -> bool {
        const MAX_LINES_BETWEEN: usize = 5;
        let has_steps = |open: &&OpenUseCase| matches!(open.section, Section::Main | Section::Branches(_));
        let Some(open) = self.open.as_ref().filter(has_steps) else { return false };
        let is_in_scenario = |line: &&Line| {
            line.heading.is_none() && headings::classify(line).is_none_or(|found| found == Heading::Other)
        };
        let near = self.lines[self.position..].iter().take(MAX_LINES_BETWEEN + 2).take_while(is_in_scenario);
        let next = near.skip(1).find_map(|line| Some((line, labels::split(&line.text)?.0)));
        // Chapters may be numbered too.
        labels::split(&field.text).is_none()
            && next.is_some_and(|(line, label)| {
                !line.is_emphasised && headings::classify(line).is_none() && open.flows.expects(&label)
            })
    }

    fn is_before_steps(&self) -> bool {
        self.lines.get(self.position + 1).is_some_and(is_first_step)
    }

    /// Whether a title without an id is right above the line.
    fn is_under_a_name(&self, line: &Line) -> bool {
        match &self.open {
            Some(open) => !open.flows.has_main_steps() && open.parsed.id.is_none(),
            None => self.headings.last().is_some_and(|(_, title)| {
                title.number + 2 >= line.number && !pattern!(r"\buse.?cases\b").is_match(&title.text)
            }),
        }
    }

    fn enter(&mut self, section: Section, line: &Line, rest: &str) {
        let Some(open) = &mut self.open else { return };
        (open.section, open.section_level) = (section, line.heading);
        open.is_section_a_row = line.number == self.last_row;
        open.flows.interrupt();
        if !rest.is_empty() {
            self.rest_of_heading(line, rest);
        }
    }

    fn rest_of_heading(&mut self, line: &Line, rest: &str) {
        let (heading, is_bullet, is_emphasised) = Default::default();
        self.content(&Line {
            text: rest.into(),
            heading,
            is_bullet,
            is_emphasised,
            is_value: true,
            after_blank: true,
            ..*line
        });
    }

    fn content(&mut self, line: &Line) {
        let source = self.at(line);
        let Some(open) = &mut self.open else { return self.warn_if_significant(line) };
        let label = labels::split(&line.text);
        let is_wrapped = open.flows.is_wrapped(line);
        match (open.section, &label) {
            (Section::Top | Section::Preceding, Some((Label::Number { number: 1, .. }, _)))
                if open.is_titled && !open.flows.has_main_steps() =>
            {
                open.section = Section::Main;
            }
            // A remark between two branches does not end them.
            (Section::Other | Section::Preceding, Some((Label::Branch(_), _))) if open.flows.has_main_steps() => {
                open.section = Section::Branches(open.flows.last_kind());
            }
            (Section::Main | Section::Other, Some((Label::Named(_), _)))
                if open.flows.has_main_steps() && headings::spells_out_branch(line) && !is_wrapped =>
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
        let follows_steps =
            self.open.as_ref().map_or(!self.parsed_use_cases.is_empty(), |open| open.flows.has_main_steps());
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
}
