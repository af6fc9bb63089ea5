//! Turns verdicts and advice into findings, each a sentence that says what is wrong and others that say why.
//!
//! A verdict gives one finding for each thing that can be mended by itself: each deadlock, each race, and each cause of
//! parts that are never reached. The words are those of `report`. This only chooses which come first.

use itertools::Itertools;

use super::diagrams::Diagrams;
use super::places::Places;
use super::{Finding, Mark, Recorder, Scenario, ScenarioFile, Sentence, Severity, VerdictLine};
use crate::chart::Check as ChartCheck;
use crate::checks::PropertyKind;
use crate::model::Content;
use crate::model::usecases::Check;
use crate::reading::Reading;
use crate::{Advice, Checker, Outcome, Passage, Races, Trace, Verdict};

impl Finding {
    pub(super) fn new(severity: Severity, title: &str, check: [&str; 2], sentences: Vec<Sentence>) -> Self {
        let [property, meaning] = check.map(String::from);
        Self {
            severity,
            title: title.into(),
            property,
            meaning,
            sentences,
            marks: Vec::new(),
            scenario: None,
            counterpart: None,
        }
    }

    fn fault(title: &str, outcome: &Outcome, sentences: Vec<Sentence>) -> Self {
        Self::new(Severity::Fault, title, [&outcome.property, &outcome.meaning], sentences)
    }
}

impl Recorder<'_> {
    /// Gives the scenarios that the findings end in.
    pub fn record_findings(&mut self, outcomes: &[Outcome], advice: &[Advice]) -> Vec<Scenario> {
        let mut scenarios = Vec::new();
        // Several checkers' verdicts say the same, and one with a run says it best.
        let told = outcomes.iter().sorted_by_key(|outcome| outcome.trace.is_none());
        let told = told.unique_by(|outcome| (&outcome.property, outcome.verdict.to_string()));
        for outcome in told.sorted_by_key(|outcome| outcome.verdict != Verdict::Violated) {
            let mut of_runs = Vec::new();
            for trace in outcome.trace.iter().chain(&outcome.other_traces) {
                let scenario =
                    self.record(format!("{}: {}", outcome.property, outcome.verdict), trace.clone()).scenario;
                let finding = self.of_run(outcome, trace, &scenario);
                of_runs.push((trace.is_dead_end, Finding { scenario: Some(scenarios.len()), ..finding }));
                scenarios.push(scenario);
            }
            of_runs.sort_by_key(|(is_dead_end, _)| *is_dead_end);
            self.findings.extend(of_runs.into_iter().map(|(_, finding)| finding));
            let others = self.without_run(outcome);
            self.findings.extend(others);
            if self.unreached.is_empty() {
                self.unreached
                    .extend(outcome.unreachable.iter().flat_map(|part| self.diagrams.places.in_each_copy(part)));
            }
        }
        for one in advice {
            let title = format!("{}: advice", one.check);
            let scenario = one.trace.clone().map(|trace| self.record(title, trace).scenario);
            let sentences =
                self.diagrams.places.sentences(&one.passage, scenario.as_ref().and_then(|it| it.steps.last()));
            let (severity, title) =
                if one.is_denied { (Severity::Fault, "Fault") } else { (Severity::Advice, "Advice") };
            let finding = Finding::new(severity, title, [one.check, &VerdictLine::of_advice(one).meaning], sentences);
            self.findings.push(Finding { scenario: scenario.as_ref().map(|_| scenarios.len()), ..finding });
            scenarios.extend(scenario);
        }
        self.findings.sort_by_key(|finding| finding.severity);
        scenarios
    }

    fn kind_of(&self, outcome: &Outcome) -> PropertyKind {
        let of_chart = self.summary.checks.iter().find(|(name, _)| *name == outcome.property);
        let property = self.interpreter.network.properties.iter().find(|property| property.name == outcome.property);
        match (of_chart, property) {
            (Some((_, check)), _) => PropertyKind::Chart(*check),
            (None, property) => property.map_or(PropertyKind::Formula, |property| property.kind.clone()),
        }
    }

    fn of_run(&self, outcome: &Outcome, trace: &Trace, scenario: &Scenario) -> Finding {
        let (ending, last) = (scenario.ending_sentences.clone(), scenario.last_deed());
        let has_place = ending.iter().any(|sentence| sentence.key.is_some());
        let fault = |title, parts: &[Vec<Sentence>]| Finding::fault(title, outcome, parts.concat());
        if outcome.verdict != Verdict::Violated {
            let headline = format!("“{}” holds, as this run shows", outcome.meaning);
            return Finding { severity: Severity::Example, ..fault("Holds", &[vec![headline.into()], ending, last]) };
        }
        if let Some(start) = trace.steps.iter().rposition(|step| step.begins_deadline) {
            let last = if last.first().and_then(|it| it.step) > Some(start) { last } else { Vec::new() };
            return fault("Missed deadline", &[ending, scenario.told_step(start), last]);
        }
        match self.kind_of(outcome) {
            PropertyKind::DeadlockFree if has_place => {
                fault(if trace.is_dead_end { "Dead end" } else { "Deadlock" }, &[ending])
            }
            PropertyKind::DeadlockFree => {
                fault("Deadlock", &[vec![String::from("The run stops before its end").into()], ending, last])
            }
            PropertyKind::WithinBounds => {
                // The failure is the last thing that the run tells.
                let mut step = scenario.told_step(scenario.steps.len().saturating_sub(1));
                let failure = step.pop().map(|failure| Sentence { is_detail: false, ..failure });
                fault("Failing step", &[Vec::from_iter(failure), step])
            }
            PropertyKind::Annotation(check, name) if has_place => {
                Finding { marks: self.annotation_marks(check, &name, scenario), ..fault("Wrong order", &[ending]) }
            }
            PropertyKind::Playable if !ending.is_empty() => fault("Does not fit the machines", &[ending]),
            PropertyKind::Advice(_) if !ending.is_empty() => fault("Fault", &[ending]),
            _ => match scenario.loop_start.filter(|start| *start < scenario.steps.len()) {
                None => fault("Violation", &[vec![does_not_hold(outcome)], ending, last]),
                Some(start) => {
                    let text = format!("the run can repeat its steps from step {start} on, forever");
                    let fired = scenario.steps[start..].iter().flat_map(|step| &step.fired).unique();
                    let marks = fired.map(|key| Mark { key: *key, annotation: None }).collect();
                    let told = [vec![does_not_hold(outcome), text.into()], scenario.told_step(start), ending];
                    Finding { marks, ..fault("Violation", &told) }
                }
            },
        }
    }

    /// The annotation at which the run goes wrong, and those that it would have needed.
    fn annotation_marks(&self, check: Check, name: &str, scenario: &Scenario) -> Vec<Mark> {
        let failing = scenario.ending_sentences.iter().find_map(|sentence| sentence.key);
        let (Content::UseCases(model), Some(failing)) = (self.content, failing) else { return Vec::new() };
        let [first, second] = check.pair();
        let (own, other, lack) = match check {
            Check::CreatedBeforeUse | Check::OpenedBeforeClose => {
                (second, first, format!("lacks #{first}:{name} before it"))
            }
            Check::UsedAfterCreate | Check::ClosedAfterOpen => {
                (first, second, format!("lacks #{second}:{name} after it"))
            }
            Check::NotReopened => (first, second, format!("lacks #{second}:{name} before it")),
            Check::CreatedOnce => (first, first, "is the second in this run".into()),
        };
        let mark =
            |key, kind: &str, note: &str| Mark { key, annotation: Some([format!("#{kind}:{name}"), note.into()]) };
        let mut marks = vec![mark(failing, own, &lack)];
        for (id, _) in model.steps.iter().filter(|(_, step)| step.events().contains(&(other, name))) {
            let Some(key) = self.diagrams.steps.get(&id).map(|shown| shown.key).filter(|key| *key != failing) else {
                continue;
            };
            let is_passed = scenario.steps.iter().any(|step| step.active.contains(&key));
            marks.push(mark(key, other, if is_passed { "this run passes it" } else { "this run does not pass it" }));
        }
        marks
    }

    fn without_run(&self, outcome: &Outcome) -> Vec<Finding> {
        let places = &self.diagrams.places;
        let all = |passages: &[Passage]| passages.iter().flat_map(|one| places.sentences(one, None)).collect_vec();
        let each = |title, passages: &[Passage]| {
            grouped(places, passages).into_iter().map(|sentences| Finding::fault(title, outcome, sentences)).collect()
        };
        let reason = outcome.reason.iter().flat_map(|reason| reason.lines()).map(|line| line.to_string().into());
        match (outcome.verdict, self.kind_of(outcome), &outcome.trace) {
            (Verdict::Holds, ..) => Vec::new(),
            (Verdict::Unknown, ..) => {
                let headline = format!("It is not known whether “{}” holds", outcome.meaning).into();
                let sentences = std::iter::once(headline).chain(reason).collect();
                vec![Finding { severity: Severity::Unknown, ..Finding::fault("No answer", outcome, sentences) }]
            }
            (_, _, Some(trace)) => {
                let others =
                    outcome.findings.iter().filter(|one| trace.ending.iter().all(|told| told.text != one.text));
                others.map(|one| Finding::fault("Fault", outcome, places.sentences(one, None))).collect()
            }
            _ if !outcome.causes.is_empty() => each("Never reached", &outcome.causes),
            _ if !outcome.unreachable.is_empty() => {
                let mut sentences = all(&outcome.unreachable);
                for (position, sentence) in sentences.iter_mut().filter(|it| !it.is_detail).enumerate() {
                    sentence.text.insert_str(0, if position == 0 { "No run reaches " } else { "nor " });
                }
                vec![Finding::fault("Never reached", outcome, sentences)]
            }
            (_, PropertyKind::Chart(ChartCheck::RaceFree), _) => each("Race", &outcome.findings),
            (_, PropertyKind::Advice(_), _) if !outcome.findings.is_empty() => each("Fault", &outcome.findings),
            _ => {
                let why = if outcome.findings.is_empty() { reason.collect() } else { all(&outcome.findings) };
                vec![Finding::fault("Violation", outcome, [vec![does_not_hold(outcome)], why].concat())]
            }
        }
    }
}

fn does_not_hold(outcome: &Outcome) -> Sentence {
    format!("“{}” does not hold", outcome.meaning).into()
}

/// The sentences of each passage. One that speaks of no drawn part, such as an author's note, joins the one before.
fn grouped(places: &Places, passages: &[Passage]) -> Vec<Vec<Sentence>> {
    let mut groups: Vec<Vec<Sentence>> = Vec::new();
    for sentences in passages.iter().map(|passage| places.sentences(passage, None)) {
        match groups.last_mut() {
            Some(last) if sentences.iter().all(|sentence| sentence.key.is_none()) => last.extend(sentences),
            _ => groups.push(sentences),
        }
    }
    groups
}

impl ScenarioFile {
    /// Says what may be missing: the kinds of advice whose search was cut short, and why the verdicts say little.
    pub fn with_reservations(mut self, undecided: &[Outcome], caveat: Option<&str>) -> Self {
        for (reason, group) in &undecided.iter().chunk_by(|outcome| outcome.reason.as_deref().unwrap_or_default()) {
            let names = group.map(|outcome| format!("`{}`", outcome.property)).join(", ");
            let sentences = [format!("There may be more advice from {names}"), reason.into()].map(Sentence::from);
            self.findings.push(Finding::new(Severity::Advice, "Search cut short", ["", ""], sentences.into()));
        }
        let told = |caveat| vec![Sentence::from(format!("All checks hold. {caveat}"))];
        self.findings
            .extend(caveat.map(|caveat| Finding::new(Severity::Advice, "Little to check", ["", ""], told(caveat))));
        self
    }
}

/// The races of a chart or a sequence diagram, which take no run to show.
pub fn of_races(reading: &Reading, races: &Races) -> ScenarioFile {
    let Diagrams { drawing, participants, places, .. } = Diagrams::of_scenario(&reading.content);
    let (property, meaning) = (ChartCheck::RaceFree.name(), ChartCheck::RaceFree.meaning());
    let verdict = match (races.count, &races.bounded) {
        (0, None) => Verdict::Holds,
        (0, Some(_)) => Verdict::Unknown,
        _ => Verdict::Violated,
    };
    let outcome =
        Outcome { reason: races.bounded.clone(), ..Outcome::new(property, meaning, verdict, Checker::Builtin.name()) };
    let findings = races.causes.iter().zip(&races.explanations).map(|(cause, explanation)| {
        let (severity, title) =
            if cause.is_minor { (Severity::Advice, "Minor race") } else { (Severity::Fault, "Race") };
        let mut sentences = places.sentences(explanation, None);
        sentences.extend(cause.is_minor.then(|| String::from("it does no harm among calls and replies").into()));
        Finding::new(severity, title, [property, meaning], sentences)
    });
    ScenarioFile {
        verdicts: vec![VerdictLine::of(&outcome)],
        participants: participants.into_iter().collect(),
        drawing,
        findings: findings.sorted_by_key(|finding| finding.severity).collect(),
        ..ScenarioFile::new(&reading.name, &reading.warnings)
    }
}
