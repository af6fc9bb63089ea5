//! Sorts the lines of a use case into its main flow and its branches.
//!
//! The branches that may still get steps form a stack. Authors mislabel, so a step belongs where it stands, and its label
//! only decides how far the stack is unwound. A line without a label goes on with the step above, if it looks wrapped.

use super::labels::{self, Anchor, Label};
use super::markup::Line;
use super::syntax::{ParsedBranch, ParsedStep};
use super::{annotations, phrases};
use crate::diagnostic::{SlipKind, Source, Warnings};
use crate::model::usecases::BranchKind;

/// How a branch was opened, which tells how its steps are written.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// `3a.`
    Lettered,
    /// A heading or `A1:`, and then a list of its own.
    Named,
    /// An item of a list, whose number is that of its step.
    Listed,
}

/// A branch that more steps may join.
#[derive(Clone, Copy)]
struct OpenBranch {
    position: usize,
    style: Style,
    indent: usize,
}

pub struct Flows {
    file: Source,
    main: Vec<ParsedStep>,
    branches: Vec<ParsedBranch>,
    /// Outermost first.
    open: Vec<OpenBranch>,
    main_indent: usize,
    /// The number that was last written in the main scenario, and the one that it counts as.
    main_numbers: (u32, u32),
    /// Whether the last line was part of a step, which the next may go on with.
    may_wrap: bool,
}

fn step(label: String, text: &str, line: &Line) -> ParsedStep {
    ParsedStep { label, is_numbered: true, text: text.trim().into(), line: line.number, column: line.column }
}

impl Flows {
    pub fn new(file: Source) -> Self {
        let (main, branches, open) = Default::default();
        Self { file, main, branches, open, main_indent: 0, main_numbers: (0, 0), may_wrap: false }
    }

    pub fn is_empty(&self) -> bool {
        self.main.is_empty()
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
        self.open.last().is_some_and(|open| open.style == Style::Named && self.branches[open.position].steps.len() == 1)
    }

    pub fn last_kind(&self) -> BranchKind {
        self.branches.last().map_or(BranchKind::Extension, |branch| branch.kind)
    }

    /// A section ends.
    pub fn interrupt(&mut self) {
        self.open.clear();
        self.may_wrap = false;
    }

    pub fn finish(self) -> (Vec<ParsedStep>, Vec<ParsedBranch>) {
        (self.main, self.branches)
    }

    fn at(&self, line: &Line) -> Source {
        Source { line: line.number, column: line.column, ..self.file.clone() }
    }

    /// The scenario that lines are being added to.
    fn current(&mut self) -> &mut Vec<ParsedStep> {
        self.open.last().map_or(&mut self.main, |open| &mut self.branches[open.position].steps)
    }

    fn add(&mut self, step: ParsedStep) {
        self.current().push(step);
        self.may_wrap = true;
    }

    pub fn main_line(&mut self, line: &Line, label: Option<(Label, &str)>, warnings: &mut Warnings) {
        let (written, counted) = self.main_numbers;
        let is_inner = !self.main.is_empty() && line.indent > self.main_indent + 1;
        match label {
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

    pub fn branch_heading(&mut self, kind: BranchKind, line: &Line, warnings: &mut Warnings) {
        match labels::split(&line.text) {
            label @ Some((Label::Branch(_) | Label::Named(_), _)) => self.branch_line(kind, line, label, warnings),
            _ => self.open_named(kind, format!("A{}", self.branches.len() + 1), &line.text, line),
        }
    }

    pub fn branch_line(
        &mut self,
        kind: BranchKind,
        line: &Line,
        label: Option<(Label, &str)>,
        warnings: &mut Warnings,
    ) {
        let innermost = self.open.last().copied();
        match label {
            Some((Label::Branch(label), text)) => self.open_lettered(kind, label, text, line),
            Some((Label::Step { label, branch }, text)) => {
                self.return_to(&branch, &label, kind, line, warnings);
                self.add(step(label, text, line));
            }
            Some((Label::Named(label), text)) => {
                let branch = innermost.map(|open| self.label_of(open));
                if branch.is_some_and(|branch| label.starts_with(&format!("{branch}."))) {
                    self.add(step(label, text, line));
                } else if branch
                    .and_then(|branch| branch.strip_prefix('*'))
                    .is_some_and(|letter| label.to_lowercase().starts_with(letter))
                {
                    self.numbered_in_branch(text, line);
                } else {
                    self.open_named(kind, label, text, line);
                }
            }
            Some((Label::Number { number, is_marked: true }, text)) => {
                if innermost.is_some_and(|open| open.style != Style::Listed || line.indent > open.indent) {
                    return self.numbered_in_branch(text, line);
                }
                let anchors = vec![Anchor::Step(number.to_string())];
                let earlier = self.branches.iter().rev().take(25).filter(|branch| branch.anchors == anchors).count();
                self.open.clear();
                let label = format!("{number}{}", char::from(b'a' + earlier as u8));
                let anchors = if labels::anchors_in(text).is_empty() { anchors } else { Vec::new() };
                self.open_branch(kind, anchors, Style::Listed, step(label, text, line), line);
            }
            _ => self.unlabelled(line, warnings),
        }
    }

    fn label_of(&self, open: OpenBranch) -> &str {
        &self.branches[open.position].steps[0].label
    }

    fn open_branch(
        &mut self,
        kind: BranchKind,
        anchors: Vec<Anchor>,
        style: Style,
        condition: ParsedStep,
        line: &Line,
    ) {
        self.open.push(OpenBranch { position: self.branches.len(), style, indent: line.indent });
        self.branches.push(ParsedBranch { kind, anchors, steps: Vec::new() });
        self.add(condition);
    }

    fn open_named(&mut self, kind: BranchKind, label: String, title: &str, line: &Line) {
        // Outside a heading, `2.1` is the first branch of step 2.
        let stem = label.split_once('.').filter(|(step, _)| line.heading.is_none() && step.parse::<u32>().is_ok());
        let anchor = stem.filter(|_| labels::anchors_in(title).is_empty()).map(|(step, _)| Anchor::Step(step.into()));
        self.open.clear();
        self.open_branch(kind, Vec::from_iter(anchor), Style::Named, step(label, title, line), line);
    }

    fn open_lettered(&mut self, kind: BranchKind, label: String, text: &str, line: &Line) {
        // A heading over lettered branches is none itself.
        if self.in_head() {
            self.open.pop();
            self.branches.pop();
        }
        while self
            .open
            .last()
            .is_some_and(|open| !label.starts_with(self.label_of(*open)) || label == self.label_of(*open))
        {
            self.open.pop();
        }
        self.open_branch(kind, labels::anchors_of(&label), Style::Lettered, step(label, text, line), line);
    }

    /// Makes the branch that a step belongs to the current one.
    fn return_to(&mut self, branch: &str, label: &str, kind: BranchKind, line: &Line, warnings: &mut Warnings) {
        if let Some(depth) = self.open.iter().rposition(|open| self.label_of(*open) == branch) {
            return self.open.truncate(depth + 1);
        }
        let message = match self.open.last() {
            Some(open) => {
                format!("step {label} stands under branch {}, and is read as part of it", self.label_of(*open))
            }
            None => {
                self.open_lettered(kind, branch.into(), "", line);
                format!("step {label} has no branch {branch} above it, so one without a condition is added")
            }
        };
        warnings.assume_slip(&self.at(line), message, SlipKind::WrongLabel, label);
    }

    fn numbered_in_branch(&mut self, text: &str, line: &Line) {
        let is_named = self.open.last().is_some_and(|open| open.style == Style::Named);
        let steps = self.current();
        let label = format!("{}{}{}", steps[0].label, if is_named { "." } else { "" }, steps.len());
        self.add(step(label, text, line));
    }

    fn unlabelled(&mut self, line: &Line, warnings: &mut Warnings) {
        let text = line.text.as_str();
        if pattern!(r"^(none|n/?a|nil|flow|steps|more to be added)$").is_match(text.trim_matches(['.', ':', '{', '}']))
        {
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
            self.may_wrap = false;
            let message = "this line is not read, as it is no step and no part of one";
            if annotations::occur_in(text) || !phrases::exits(text, false).is_empty() {
                warnings.assume(&self.at(line), message);
            } else {
                warnings.note(&self.at(line), message);
            }
        }
    }

    /// Whether the text says where the current branch starts, and its condition does not yet.
    fn lacks_place(&mut self, text: &str) -> bool {
        let condition = &self.current()[0].text;
        condition.len() < 1000 && labels::anchors_in(condition).is_empty() && !labels::anchors_in(text).is_empty()
    }

    /// Whether the last step stops in the middle of a sentence.
    fn breaks_off(&mut self) -> bool {
        let last = self.current().last().and_then(|step| step.text.rsplit(' ').next());
        let is_open = |word: &str| word.ends_with(',') || ["and", "or", "the", "then"].contains(&&*word.to_lowercase());
        last.is_some_and(is_open) && self.may_wrap
    }

    fn goes_on(&mut self, line: &Line) -> bool {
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
        if let Some(step) = self.current().last_mut() {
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
