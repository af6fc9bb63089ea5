//! Sorts the lines of a use case into its main flow and its branches.
//!
//! The branches that may still get steps form a stack. Authors mislabel, so a step belongs where it stands, and its label
//! only decides how far the stack is unwound. A line without a label goes on with the step above, if it looks wrapped.

mod branches;
mod lists;
mod retold;

use super::labels::Label;
use super::markup::Line;
use super::syntax::{ParsedBranch, ParsedStep, ParsedUseCase};
use super::{annotations, phrases, places};
use crate::diagnostic::{Source, Warnings};
use crate::model::usecases::BranchKind;

const NOT_READ: &str = "this line is not read, as it is no step and no part of one";

/// How a branch was opened, which tells how its steps are written.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `3a.`
    Lettered,
    /// A heading or `A1:`, and then a list of its own.
    Named,
    /// An item of a list, whose number is that of its step.
    Listed,
    /// A bullet or a sentence, with no label.
    Unlabelled,
}

/// A branch that more steps may join.
#[derive(Clone, Copy)]
struct OpenBranch {
    position: usize,
    style: Style,
    indent: usize,
    /// That of the first item of its own list.
    steps_indent: Option<usize>,
    is_bullet: bool,
    /// The plain number that it was written with.
    number: Option<u32>,
    has_written_label: bool,
    is_under_heading: bool,
    /// Whether `2b` has been read as its step.
    counts_by_letter: bool,
}

#[derive(Default)]
pub struct Flows {
    file: Source,
    main: Vec<ParsedStep>,
    branches: Vec<ParsedBranch>,
    /// Outermost first.
    open: Vec<OpenBranch>,
    main_indent: usize,
    /// The number that was last written in the main scenario, and the one that it counts as.
    main_numbers: (u32, u32),
    /// The last number of a list inside the last main step, or 0.
    inner_number: u32,
    /// That of the first item of that list.
    inner_indent: usize,
    /// The branches that are items of a numbered list.
    listed: Vec<lists::Item>,
    /// Whether the lettered branches stand under a heading with a label of its own, such as `A1`.
    is_under_label: bool,
    /// Whether the last line was part of a step, which the next may go on with.
    may_wrap: bool,
}

fn step(label: String, text: &str, line: &Line) -> ParsedStep {
    ParsedStep { label, is_numbered: true, text: text.trim().into(), line: line.number, column: line.column }
}

/// A very long step is not searched again for each line.
const MAX_BYTES_SEARCHED: usize = 1000;

fn branch_leaves(steps: &[ParsedStep]) -> bool {
    let Some(ParsedStep { text, .. }) = steps.last() else { return false };
    let start = (text.len().saturating_sub(MAX_BYTES_SEARCHED)..).find(|at| text.is_char_boundary(*at)).unwrap_or(0);
    let exits = phrases::exits(&text[start..], steps.len() == 1);
    !exits.is_empty() && !exits.contains(&phrases::Continuation::Next)
        || pattern!(r"#\(?(?:abort\b|goto:|end\))").is_match(&text[start..])
}

fn is_filler(text: &str) -> bool {
    pattern!(r"^(none|n/?a|nil|flow|steps|more to be added)$").is_match(text.trim_matches(['.', ':', '{', '}']))
}

impl Flows {
    pub fn new(file: Source) -> Self {
        Self { file, ..Self::default() }
    }

    pub fn has_main_steps(&self) -> bool {
        !self.main.is_empty()
    }

    pub fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    /// Whether it could be any numbered list.
    pub fn is_plain(&self) -> bool {
        self.branches.is_empty() && !self.main.iter().any(|step| annotations::occur_in(&step.text))
    }

    /// Whether a named branch has begun, and its steps have not.
    pub fn in_head(&self) -> bool {
        self.awaits_branch_steps() && self.open.last().is_some_and(|open| open.style == Style::Named)
    }

    pub fn last_kind(&self) -> BranchKind {
        self.branches.last().map_or(BranchKind::Extension, |branch| branch.kind)
    }

    /// A section ends.
    pub fn interrupt(&mut self) {
        self.open.clear();
        (self.may_wrap, self.is_under_label) = (false, false);
    }

    /// Whether the current branch has only its condition so far.
    pub fn awaits_branch_steps(&self) -> bool {
        self.open.last().is_some_and(|open| self.branches[open.position].steps.len() == 1)
    }

    /// Whether the line, or the list that begins with the next, is indented into the current branch.
    pub fn is_inside_branch(&self, line: &Line, next: &Line) -> bool {
        self.open.last().is_some_and(|open| {
            line.is_nested_in(open.indent) || open.steps_indent.is_some_and(|indent| next.is_nested_in(indent))
        })
    }

    /// Whether the line goes on with a sentence of the step above.
    pub fn is_wrapped(&self, line: &Line) -> bool {
        !line.after_blank && !line.is_emphasised && self.breaks_off()
    }

    pub fn finish(mut self, parsed: &mut ParsedUseCase, warnings: &mut Warnings) {
        self.settle_lists(warnings);
        self.shorten_retold(warnings);
        (parsed.main, parsed.branches) = (self.main, self.branches);
    }

    fn at(&self, line: &Line) -> Source {
        Source { line: line.number, column: line.column, ..self.file.clone() }
    }

    fn source_of(&self, step: &ParsedStep) -> Source {
        Source { line: step.line, column: step.column, ..self.file.clone() }
    }

    /// The scenario that lines are being added to.
    fn current(&self) -> &[ParsedStep] {
        self.open.last().map_or(&self.main, |open| &self.branches[open.position].steps)
    }

    /// Whether no run gets past the last step. No step is guessed onto such a scenario, as it could not be reached.
    fn has_left(&self) -> bool {
        !self.open.is_empty() && branch_leaves(self.current())
    }

    fn current_mut(&mut self) -> &mut Vec<ParsedStep> {
        self.open.last().map_or(&mut self.main, |open| &mut self.branches[open.position].steps)
    }

    fn add(&mut self, step: ParsedStep) {
        self.current_mut().push(step);
        (self.may_wrap, self.inner_number) = (true, 0);
    }

    pub fn main_line(&mut self, line: &Line, label: Option<(Label, &str)>, warnings: &mut Warnings) {
        let (written, counted) = self.main_numbers;
        let is_inner = !self.main.is_empty() && line.is_nested_in(self.main_indent);
        match label {
            // A list inside a step is its text, even where it reaches the number of the next step.
            Some((Label::Number { number, is_marked: true }, _))
                if is_inner
                    && self.open.is_empty()
                    && self.may_wrap
                    && (written == 0 || self.is_next_inner_item(number, line)) =>
            {
                if self.inner_number == 0 {
                    self.inner_indent = line.indent;
                }
                self.inner_number = number;
                self.wrap(line);
            }
            Some((Label::Number { number, is_marked }, text)) if number == counted + 1 || is_marked && !is_inner => {
                if is_inner && !self.open.is_empty() {
                    return self.numbered_in_branch(text, line);
                }
                // Markdown and AsciiDoc count for an author who writes 1 each time.
                self.main_numbers = (number, if number == 1 && written == 1 { counted + 1 } else { number });
                self.main_indent = if self.main.is_empty() { line.indent } else { self.main_indent };
                self.open.clear();
                self.add(step(self.main_numbers.1.to_string(), text, line));
            }
            Some((Label::Branch(_) | Label::Step { .. }, _)) if !self.main.is_empty() => {
                self.branch_line(BranchKind::Extension, line, label, warnings);
            }
            Some((Label::Number { is_marked: true, .. }, text)) if !self.open.is_empty() => {
                self.numbered_in_branch(text, line);
            }
            // The parts of a step, such as 1.1, are read as its text.
            Some((Label::Named(_) | Label::Number { is_marked: true, .. }, _))
                if self.may_wrap && line.text.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                self.wrap(line);
            }
            _ if line.is_bullet && written == 0 && !is_inner => {
                self.main_numbers.1 += 1;
                self.main_indent = line.indent;
                self.add(step(self.main_numbers.1.to_string(), &line.text, line));
            }
            _ => self.unlabelled(line, warnings),
        }
    }

    fn is_next_inner_item(&self, number: u32, line: &Line) -> bool {
        number == self.inner_number + 1 && (number == 1 || line.indent >= self.inner_indent)
    }

    /// Whether the label is that of the next step of the current scenario.
    pub fn expects(&self, label: &Label) -> bool {
        match *label {
            Label::Number { number, .. } if self.open.is_empty() => number > 1 && number == self.main_numbers.1 + 1,
            Label::Number { number, .. } => number > 1 && number as usize == self.current().len(),
            Label::Step { .. } => !self.open.is_empty(),
            Label::Branch(_) | Label::Named(_) => false,
        }
    }

    pub fn pass_over(&mut self, line: &Line, warnings: &mut Warnings) {
        self.may_wrap = false;
        if annotations::occur_in(&line.text) || !phrases::exits(&line.text, false).is_empty() {
            warnings.assume(&self.at(line), NOT_READ);
        } else {
            warnings.note(&self.at(line), NOT_READ);
        }
    }

    fn unlabelled(&mut self, line: &Line, warnings: &mut Warnings) {
        let text = line.text.as_str();
        if is_filler(text) {
            return;
        }
        let is_under = |open: &OpenBranch| open.style == Style::Named || line.indent > open.indent;
        let is_item = line.is_bullet && self.open.last().is_some_and(is_under);
        if phrases::is_only_flow(text) && !self.current().is_empty() && !self.breaks_off() {
            self.add_flow(line);
        } else if self.in_head() && (!is_item || self.lacks_place(text)) {
            self.wrap(line);
        } else if is_item {
            self.numbered_in_branch(text, line);
        } else if self.may_wrap && self.goes_on(line) {
            self.wrap(line);
        } else {
            self.pass_over(line, warnings);
        }
    }

    /// Whether the text says where the current branch starts, and its condition does not yet.
    fn lacks_place(&self, text: &str) -> bool {
        !self.is_placed_in_words() && !places::steps_in(text).is_empty()
    }

    /// Whether the condition of the current branch names a step.
    fn is_placed_in_words(&self) -> bool {
        let condition = self.open.last().map_or("", |open| &self.branches[open.position].steps[0].text);
        condition.len() >= MAX_BYTES_SEARCHED || !places::steps_in(condition).is_empty()
    }

    /// Whether the last step stops in the middle of a sentence.
    fn breaks_off(&self) -> bool {
        if !self.may_wrap {
            return false;
        }
        let last = self.current().last().and_then(|step| step.text.rsplit(' ').next());
        let is_open = |word: &str| {
            word.ends_with(',') || ["and", "or", "the", "then", "to", "see"].contains(&&*word.to_lowercase())
        };
        last.is_some_and(is_open)
    }

    fn goes_on(&self, line: &Line) -> bool {
        let is_indented = line.indent > self.open.last().map_or(self.main_indent, |open| open.indent);
        let is_remark = pattern!(r"^\W*(notes?|tips?):").is_match(&line.text);
        if is_remark || line.heading.is_some() {
            false
        } else if line.is_bullet {
            is_indented
        } else {
            is_indented || !line.after_blank || line.text.starts_with(|c: char| c.is_lowercase() || c == '#')
        }
    }

    fn wrap(&mut self, line: &Line) {
        let is_title = self.in_head();
        if let Some(step) = self.current_mut().last_mut() {
            step.text.push_str(if is_title && step.text.ends_with(char::is_alphanumeric) { ". " } else { " " });
            step.text.push_str(&line.text);
        }
    }

    /// An unnumbered "Use case ends." is a step of its own.
    fn add_flow(&mut self, line: &Line) {
        while let [.., _, inner] = self.open[..]
            && (line.indent < inner.indent || self.current().last().is_some_and(|last| phrases::leaves(&last.text)))
        {
            self.open.pop();
        }
        let last = self.current().last().map_or("", |last| last.label.split("-then").next().unwrap_or_default());
        let stem = format!("{last}-then");
        let earlier = self.current().iter().rev().take(9).take_while(|step| !step.is_numbered).count();
        let label = if earlier == 0 { stem } else { format!("{stem}{}", earlier + 1) };
        self.add(ParsedStep { is_numbered: false, ..step(label, &line.text, line) });
    }
}
