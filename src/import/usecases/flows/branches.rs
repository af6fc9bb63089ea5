//! Opens branches, and finds the one that a labelled step belongs to.

use super::lists::Item;
use super::{Flows, OpenBranch, Style, step};
use crate::diagnostic::{SlipKind, Warnings};
use crate::import::usecases::labels::{self, Anchor, Label};
use crate::import::usecases::markup::Line;
use crate::import::usecases::places;
use crate::import::usecases::syntax::{ParsedBranch, ParsedStep};
use crate::model::usecases::BranchKind;

fn starts_with_step(line: &Line) -> bool {
    pattern!("^step ").is_match(&line.text)
}

impl Flows {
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
                    let is_inner =
                        innermost.and_then(|open| open.steps_indent).is_some_and(|indent| line.indent > indent + 1);
                    return if is_inner && self.may_wrap {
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
                let anchors = if places::named_in(text).is_empty() { anchors } else { Vec::new() };
                self.open_branch(kind, anchors, Style::Listed, step(label, text, line), line);
            }
            _ if self.begins_branch(line) => self.branch_heading(kind, line, warnings),
            _ => self.unlabelled(line, warnings),
        }
    }

    /// Whether a line without a label starts by naming steps, as in `At step 2, …`, and is no part of the branch above.
    fn begins_branch(&self, line: &Line) -> bool {
        let is_apart = |open: &OpenBranch| {
            let is_placed = || !places::named_in(&self.branches[open.position].steps[0].text).is_empty();
            let is_like_last = open.style == Style::Named && !open.is_heading && line.is_bullet == open.is_bullet;
            line.indent <= open.indent && is_like_last && is_placed()
        };
        pattern!(r"^(?:(?:if,? )?(?:at|in|on|after|during) )?steps? \d").is_match(&line.text)
            && !places::named_in(&line.text).is_empty()
            && self.open.last().is_none_or(is_apart)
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
        self.open.push(OpenBranch {
            position: self.branches.len(),
            style,
            indent: line.indent,
            steps_indent: None,
            is_heading: line.heading.is_some() || line.is_emphasised,
            is_bullet: line.is_bullet,
        });
        self.branches.push(ParsedBranch { kind, anchors, steps: Vec::new() });
        self.add(condition);
    }

    fn open_named(&mut self, kind: BranchKind, label: String, title: &str, line: &Line) {
        // Outside a heading, `2.1` is the first branch of step 2.
        let is_of_step = line.heading.is_none() || starts_with_step(line);
        let stem = label.split_once('.').filter(|(step, _)| is_of_step && step.parse::<u32>().is_ok());
        let anchor = stem.filter(|_| places::named_in(title).is_empty()).map(|(step, _)| Anchor::Step(step.into()));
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

    pub(super) fn numbered_in_branch(&mut self, text: &str, line: &Line) {
        let is_named = self.open.last().is_some_and(|open| open.style == Style::Named);
        if let Some(open) = self.open.last_mut() {
            open.steps_indent.get_or_insert(line.indent);
        }
        let steps = self.current();
        let label = format!("{}{}{}", steps[0].label, if is_named { "." } else { "" }, steps.len());
        self.add(step(label, text, line));
    }
}
