//! Findings for the verdicts and scenarios that came without one: witnesses, users' own traces, and older files.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::{Finding, Scenario, ScenarioFile, Sentence, Severity, VerdictLine};

impl Scenario {
    /// The sentences of a step, of which the first names it.
    pub(super) fn told_step(&self, position: usize) -> Vec<Sentence> {
        let mut sentences = self.steps.get(position).map(|step| step.sentences.clone()).unwrap_or_default();
        sentences.iter_mut().take(1).for_each(|first| first.step = Some(position));
        sentences
    }

    /// The last step in which something drawn takes effect.
    pub(super) fn last_deed(&self) -> Vec<Sentence> {
        let is_deed = |step: &super::Step| !step.fired.is_empty();
        self.steps.iter().rposition(is_deed).map(|position| self.told_step(position)).unwrap_or_default()
    }

    /// How many steps it begins with that the other begins with too.
    fn shared_steps(&self, other: &Self) -> usize {
        self.steps.iter().zip(&other.steps).take_while(|(own, other)| own.lines == other.lines).count()
    }
}

impl ScenarioFile {
    /// The file as the page wants it: all text is in sentences, and all that is to be told has a finding.
    pub(super) fn summarised(mut self) -> Self {
        let sentences_of = |lines: &[String]| lines.iter().cloned().map(Sentence::from).collect();
        for scenario in &mut self.scenarios {
            for step in scenario.steps.iter_mut().filter(|step| step.sentences.is_empty()) {
                step.sentences = sentences_of(&step.lines);
            }
            if scenario.ending_sentences.is_empty() {
                scenario.ending_sentences = sentences_of(&scenario.ending);
            }
        }
        let mut findings = take(&mut self.findings);
        let untold = self.verdicts.iter().filter(|line| findings.iter().all(|told| told.property != line.property));
        let of_verdicts: Vec<_> = untold.filter_map(|line| self.of_verdict(line)).collect();
        findings.extend(of_verdicts);
        let mut told: FxHashSet<_> = findings.iter().filter_map(|finding| finding.scenario).collect();
        told.extend(findings.iter().filter_map(|finding| finding.counterpart));
        for position in 0..self.scenarios.len() {
            if !told.contains(&position) {
                findings.push(self.of_scenario(position));
            }
        }
        findings.sort_by_key(|finding| finding.severity);
        for step in self.scenarios.iter_mut().flat_map(|scenario| &mut scenario.steps) {
            step.lines.clear();
        }
        Self { findings, ..self }
    }

    /// Whether it has one verdict, which all its scenarios violate. That is so for a script that fails.
    fn shows_only_failures(&self) -> bool {
        matches!(&self.verdicts[..], [only] if only.verdict == "violated")
    }

    fn of_verdict(&self, line: &VerdictLine) -> Option<Finding> {
        let (severity, title, headline) = match &*line.verdict {
            "violated" => (Severity::Fault, "Violation", Some(format!("“{}” does not hold", line.meaning))),
            "unknown" => (Severity::Unknown, "No answer", Some(format!("`{}` was not decided", line.property))),
            "none" => (Severity::Fault, "No witness", None),
            "advice" => (Severity::Advice, "Advice", None),
            _ => return None,
        };
        // In a file without findings, only its title ties a scenario to a verdict.
        let title_of_run = format!("{}: {}", line.property, line.verdict);
        let scenario = self.scenarios.iter().position(|scenario| scenario.title == title_of_run);
        let failure = self.scenarios.first().filter(|_| scenario.is_none() && self.shows_only_failures());
        let (scenario, headline) = failure.map_or((scenario, headline), |first| (Some(0), Some(first.title.clone())));
        let mut sentences: Vec<_> = headline.into_iter().chain(line.details.clone()).map(Sentence::from).collect();
        if let Some(run) = scenario.map(|position| &self.scenarios[position]) {
            sentences.extend(run.ending_sentences.iter().filter(|_| line.details.is_empty()).cloned());
            sentences.extend(run.last_deed());
        }
        Some(Finding { scenario, ..Finding::new(severity, title, [&line.property, &line.meaning], sentences) })
    }

    /// It is told by the step at which it parts from the scenario that is most like it.
    fn of_scenario(&self, position: usize) -> Finding {
        let scenario = &self.scenarios[position];
        let length = match scenario.steps.len().saturating_sub(1) {
            1 => "1 step".into(),
            count => format!("{count} steps"),
        };
        let others = self.scenarios.iter().enumerate().filter(|(other, _)| *other != position);
        let nearest =
            others.map(|(at, other)| (at, scenario.shared_steps(other))).rev().max_by_key(|(_, shared)| *shared);
        let (headline, step) = match nearest {
            _ if self.shows_only_failures() => (scenario.title.clone(), scenario.last_deed()),
            Some((other, shared)) if shared < scenario.steps.len() => {
                let other = &self.scenarios[other].title;
                (format!("This run of {length} parts from {other} at step {shared}"), scenario.told_step(shared))
            }
            _ => (format!("This run takes {length}"), scenario.last_deed()),
        };
        let (severity, title) = if self.shows_only_failures() {
            (Severity::Fault, "Violation")
        } else {
            (Severity::Example, &*scenario.title)
        };
        let check = match &self.verdicts[..] {
            [only] => [&*only.property, &*only.meaning],
            _ => ["", ""],
        };
        let sentences = [vec![headline.into()], step, scenario.ending_sentences.clone()].concat();
        let counterpart = nearest.map(|(other, _)| other);
        Finding { scenario: Some(position), counterpart, ..Finding::new(severity, title, check, sentences) }
    }
}
