//! Opens branches, and finds the one that a labelled step belongs to.

use super::lists::Item;
use super::{Flows, MAX_BYTES_SEARCHED, OpenBranch, Style, is_filler, step};
use crate::diagnostic::{SlipKind, Warnings};
use crate::import::usecases::labels::{self, Anchor, Label};
use crate::import::usecases::markup::Line;
use crate::import::usecases::syntax::{ParsedBranch, ParsedStep};
use crate::import::usecases::{headings, phrases, places};
use crate::model::usecases::BranchKind;

fn starts_with_step(line: &Line) -> bool {
    pattern!("^step ").is_match(&line.text)
}

fn starts_with_place(text: &str) -> bool {
    pattern!(r"^(?:(?:at|in|on|after|during) )?steps? \d").is_match(text)
}

/// Whether the text says that there are no branches, or speaks of them all.
fn is_remark(text: &str) -> bool {
    pattern!(
        r"^\W*(?:$|none\b|n/a\b|tb[acd]\b|not applicable|",
        r"(?:there (?:are|is) )?no (?:alternat|exception|extension|variation|",
        r"(?:\w+ ){1,2}(?:alternatives|alternat\w+ flows|exceptions|extensions|variations))|",
        r"(?:(?:if|when) an?|all|each|every) (?:extension|variation|alternat\w+ (?:flow|course|path))s?\b)"
    )
    .is_match(text)
        && places::steps_in(text).is_empty()
}

impl Flows {
    /// For a line that is no heading, but stands over a list as one.
    pub fn guessed_heading(&mut self, kind: BranchKind, line: &Line, warnings: &mut Warnings) {
        self.branch_heading(kind, line, warnings);
        if let Some(branch) = self.branches.last_mut() {
            branch.is_guessed = true;
        }
    }

    /// Whether a line over a list only leads to more steps of the current branch.
    pub fn is_led_on_by(&self, line: &Line) -> bool {
        let Some(open) = self.open.last() else { return false };
        let is_lead = pattern!(r"^(?:then|next,|and|afterwards?|after (?:that|this)|finally)\b").is_match(&line.text)
            || open.is_under_heading && line.text.ends_with(':');
        is_lead && !self.has_left() && places::steps_in(&line.text).is_empty()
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
            Some((Label::Branch(label), text)) if self.counts_by_letter(&label, text) => {
                let branch = innermost.map_or("", |open| self.label_of(open));
                let message = format!("{label} is read as a step of branch {branch}, as one heading labels both");
                warnings.assume(&self.at(line), message);
                self.numbered_in_branch(text, line);
                if let Some(open) = self.open.last_mut() {
                    open.counts_by_letter = true;
                }
            }
            Some((Label::Branch(label), text)) => {
                self.warn_if_sequel(&label, text, line, warnings);
                self.open_lettered(kind, label, text, line);
            }
            Some((Label::Step { label, branch }, text)) => {
                self.is_under_label = false;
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
                    || self.counts_steps(&label, line)
                {
                    self.numbered_in_branch(text, line);
                } else {
                    self.open_named(kind, label, text, line);
                }
            }
            Some((Label::Number { number, is_marked: true }, text)) => {
                self.is_under_label = false;
                if innermost.is_some_and(|open| open.style != Style::Listed || line.indent > open.indent) {
                    return if self.is_text_of_step(text, line) {
                        self.wrap(line)
                    } else {
                        self.numbered_in_branch(text, line)
                    };
                }
                self.listed.push(Item { position: self.branches.len(), number, says_step: starts_with_step(line) });
                let anchors = vec![Anchor::Step(number.to_string())];
                let earlier = self.branches.iter().rev().take(25).filter(|branch| branch.anchors == anchors).count();
                self.open.clear();
                let label = format!("{number}{}", char::from(b'a' + earlier as u8));
                // After `Step 3:`, a step that is named in passing is not the place.
                let is_moved =
                    !places::steps_in(text).is_empty() && (!starts_with_step(line) || starts_with_place(text));
                let anchors = if is_moved { Vec::new() } else { anchors };
                self.open_branch(kind, anchors, Style::Listed, step(label, text, line), line);
            }
            _ if self.begins_branch(line) => {
                let condition = step(format!("A{}", self.branches.len() + 1), &line.text, line);
                self.open.clear();
                self.open_branch(kind, Vec::new(), Style::Unlabelled, condition, line);
            }
            _ if self.follows_case(line) => {
                if let Some(open) = innermost.filter(|open| open.is_bullet && !line.is_nested_in(open.indent)) {
                    let branch = self.label_of(open);
                    let message = format!("this item is read as a step of branch {branch}; to say so, indent it");
                    warnings.assume(&self.at(line), message);
                }
                self.numbered_in_branch(&line.text, line);
            }
            _ => self.unlabelled(line, warnings),
        }
    }

    /// Whether an item of a list inside a step only adds to its text. One that jumps or ends is a step, as are the rest.
    fn is_text_of_step(&self, text: &str, line: &Line) -> bool {
        let steps_indent = self.open.last().and_then(|open| open.steps_indent);
        self.may_wrap
            && steps_indent.is_some_and(|indent| line.is_nested_in(indent))
            && self.current().last().is_some_and(|last| last.column < line.column)
            && phrases::exits(text, false).is_empty()
    }

    /// Whether a line without a label tells of a case, and is no part of the branch above.
    fn begins_branch(&self, line: &Line) -> bool {
        let text = line.text.as_str();
        let names_step = starts_with_place(text) && !places::steps_in(text).is_empty();
        let is_condition = names_step || pattern!(r"^(?:if|when|in case|at any (?:time|point))\b").is_match(text);
        let is_case = || !is_filler(text) && !is_remark(text) && (names_step || headings::may_name_branch(line));
        let stands_alone = || self.has_left() || !places::steps_in(text).is_empty();
        match self.open.last() {
            None => (is_condition || line.is_bullet || line.is_value) && !self.main.is_empty() && is_case(),
            Some(open) if open.style != Style::Unlabelled || line.is_nested_in(open.indent) => false,
            Some(open) if open.is_bullet => {
                line.is_bullet && (!phrases::is_reaction(text) || stands_alone()) && is_case()
            }
            Some(_) if line.is_bullet => self.has_left() && is_case(),
            Some(_) => is_condition && !text.starts_with(char::is_lowercase) && !is_remark(text),
        }
    }

    /// Whether the line is a step of a branch without a label, though it is not indented.
    fn follows_case(&self, line: &Line) -> bool {
        line.is_bullet
            && self.open.last().is_some_and(|open| open.style == Style::Unlabelled)
            && !phrases::is_only_flow(&line.text)
            && !is_filler(&line.text)
            && !is_remark(&line.text)
            && !self.has_left()
    }

    /// Whether a label such as `2.1` counts the steps of the current branch, and not the branches of step 2.
    fn counts_steps(&self, label: &str, line: &Line) -> bool {
        let stem = label.split_once('.').and_then(|(stem, _)| stem.parse::<u32>().ok());
        let (Some(open), Some(stem)) = (self.open.last(), stem) else { return false };
        let is_told_in_words = || {
            let condition = &self.current()[0].text;
            !open.has_written_label
                && condition.len() < MAX_BYTES_SEARCHED
                && places::steps_in(condition).first() == Some(&Anchor::Step(stem.to_string()))
        };
        line.heading.is_none()
            && !line.is_emphasised
            && (open.number == Some(stem) || is_told_in_words())
            && !self.has_left()
    }

    /// Whether `2b` is the next step of `2a`: a heading has given both a label, and `2b` answers `2a`.
    fn counts_by_letter(&self, label: &str, text: &str) -> bool {
        let stem = |label| str::trim_end_matches(label, char::is_alphabetic);
        let Some(open) = self.open.last().filter(|open| open.style == Style::Lettered) else { return false };
        let is_answer = || {
            phrases::is_reaction(text)
                || phrases::action(text).is_some_and(|action| action.actor.eq_ignore_ascii_case("system"))
        };
        self.is_under_label
            && stem(self.label_of(*open)) == stem(label)
            && (open.counts_by_letter || self.awaits_branch_steps() && is_answer())
            && !self.has_left()
    }

    /// In `2a. … 3a. The use case ends.` the second has no condition, and may be meant as a step of the first.
    fn warn_if_sequel(&self, label: &str, text: &str, line: &Line, warnings: &mut Warnings) {
        let Some(open) = self.open.last().filter(|_| self.awaits_branch_steps()) else { return };
        let above = self.label_of(*open);
        let has_condition = pattern!(r"[,:;]|\. |\b(?:if|when|and|so)\b").is_match(text);
        if above.chars().last() == label.chars().last() && !has_condition && phrases::leaves(text) {
            let message = format!("{label} is read as a branch of its own; as a step of {above} it would be {above}1");
            warnings.assume(&self.at(line), message);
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
        let written = labels::split(&line.text).map(|(label, _)| label);
        let number = if let Some(Label::Number { number, .. }) = written { Some(number) } else { None };
        self.open.push(OpenBranch {
            position: self.branches.len(),
            style,
            indent: line.indent,
            steps_indent: None,
            is_bullet: line.is_bullet,
            number,
            has_written_label: written.is_some() && number.is_none(),
            is_under_heading: line.heading.is_some(),
            counts_by_letter: false,
        });
        self.branches.push(ParsedBranch { kind, anchors, steps: Vec::new(), is_guessed: style == Style::Unlabelled });
        self.add(condition);
    }

    fn open_named(&mut self, kind: BranchKind, label: String, title: &str, line: &Line) {
        // Outside a heading, `2.1` is the first branch of step 2.
        let is_of_step = line.heading.is_none() || starts_with_step(line);
        let stem = label.split_once('.').filter(|(step, _)| is_of_step && step.parse::<u32>().is_ok());
        let anchor = stem.filter(|_| places::steps_in(title).is_empty()).map(|(step, _)| Anchor::Step(step.into()));
        let title = if title.is_empty() { line.text.trim_end_matches([':', '.']) } else { title };
        self.open.clear();
        self.is_under_label = false;
        self.open_branch(kind, Vec::from_iter(anchor), Style::Named, step(label, title, line), line);
    }

    fn open_lettered(&mut self, kind: BranchKind, label: String, text: &str, line: &Line) {
        // A heading over lettered branches is none itself.
        let is_title = |open: &OpenBranch| {
            let is_over = !open.is_bullet || line.is_nested_in(open.indent);
            open.style == Style::Unlabelled && is_over && !self.branches[open.position].steps[0].text.ends_with('.')
        };
        if self.in_head() || self.awaits_branch_steps() && self.open.last().is_some_and(is_title) {
            self.is_under_label = self.open.pop().is_some_and(|head| head.has_written_label)
                && line.heading.is_none()
                && !line.is_emphasised;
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

    pub(super) fn numbered_in_branch(&mut self, text: &str, line: &Line) {
        let is_named = self.open.last().is_some_and(|open| matches!(open.style, Style::Named | Style::Unlabelled));
        if let Some(open) = self.open.last_mut() {
            open.steps_indent.get_or_insert(line.indent);
        }
        let steps = self.current();
        let label = format!("{}{}{}", steps[0].label, if is_named { "." } else { "" }, steps.len());
        self.add(step(label, text, line));
    }
}
