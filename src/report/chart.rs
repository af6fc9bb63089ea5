//! Matches and the checks of charts, in the chart's terms. The types with `Serialize` are the JSON format.

use std::fmt::Write;

use itertools::Itertools;
use serde::Serialize;

use super::text::passage;
use super::{Line, Outcome, Passage};
use crate::chart::{self, Chart, Finding, Match};
use crate::checker::Verdict;
use crate::model::interaction::{End, Interaction, Occurrence};

/// JSON has more.
pub(super) const MAX_SHOWN: usize = 20;

fn event(chart: &Chart, occurrence: Occurrence, lead: &str) -> Vec<Line> {
    let (text, source) = chart.describe(occurrence);
    let notes = chart.model.messages[occurrence.0].notes.iter().map(|note| Line::detail(format!("note: {note}"), None));
    std::iter::once(Line::main(format!("{lead}{text}"), Some(&source))).chain(notes).collect()
}

pub(super) fn along(path: &[String]) -> Option<Line> {
    (!path.is_empty()).then(|| Line::detail(format!("along {}", path.join(" -> ")), None))
}

pub(super) fn notes(model: &Interaction) -> impl Iterator<Item = Passage> {
    model
        .notes
        .iter()
        .take(MAX_SHOWN)
        .map(|note| vec![Line::main(format!("note: {}", note.text), Some(&note.source))].into())
}

pub fn outcome(chart: &Chart, property: &str, meaning: &str, finding: Finding) -> Outcome {
    let (verdict, reason, mut findings): (_, _, Vec<Passage>) = match finding {
        Finding::Holds => (Verdict::Holds, None, Vec::new()),
        Finding::Unknown(reason) => (Verdict::Unknown, Some(reason), Vec::new()),
        Finding::Violated(facts) => (
            Verdict::Violated,
            None,
            facts.into_iter().map(|(text, source)| vec![Line::main(text, Some(&source))].into()).collect(),
        ),
        Finding::Races(races) => {
            let shown = races.causes.iter().take(MAX_SHOWN).map(|cause| super::races::passage_of(chart, &races, cause));
            let more = races.count - races.causes.iter().take(MAX_SHOWN).map(|cause| cause.races.len()).sum::<usize>();
            let more = (more > 0).then(|| vec![Line::main(format!("and {more} more races"), None)].into());
            (Verdict::Violated, None, shown.chain(more).collect())
        }
    };
    findings.extend(notes(chart.model).filter(|_| verdict == Verdict::Violated));
    Outcome { findings, reason, ..Outcome::new(property, meaning, verdict, "builtin") }
}

/// What one template, or several, found in one chart.
#[derive(Serialize, Default)]
pub struct Matches {
    pub matches: Vec<MatchEntry>,
    /// For each template that was not found but may be there, why.
    pub bounded: Vec<String>,
}

#[derive(Serialize)]
pub struct MatchEntry {
    template: String,
    path: Vec<String>,
    messages: Vec<serde_json::Value>,
    #[serde(skip)]
    passages: Vec<Passage>,
}

impl Matches {
    pub fn add(&mut self, template: &Interaction, chart: &Chart, found: Result<Match, chart::Incompleteness>) {
        let Match { messages, path } = match found {
            Ok(found) => found,
            Err(incomplete) => {
                return self.bounded.extend(
                    incomplete.map(|incomplete| format!("`{}` was not found, but {incomplete}", template.name)),
                );
            }
        };
        let told = messages.iter().map(|(own, id)| {
            let end = if chart.model.messages[*id].from.is_some() { End::Send } else { End::Receive };
            event(chart, (*id, end), &format!("{}: ", template.messages[*own].label)).into()
        });
        let passages = told.chain(along(&path).map(|line| vec![line].into())).chain(notes(template)).collect();
        let entry = |(own, id): &(_, _)| {
            let (model, message) = (chart.model, &chart.model.messages[*id]);
            let [from, to] = [message.from, message.to].map(|end| end.map(|lifeline| &model.lifelines[lifeline].name));
            serde_json::json!({ "template": template.messages[*own].label, "label": message.label, "from": from, "to": to, "source": message.source })
        };
        self.matches.push(MatchEntry {
            template: template.name.clone(),
            messages: messages.iter().map(entry).collect_vec(),
            path,
            passages,
        });
    }

    pub fn text(&self) -> String {
        let mut out: String = self.bounded.iter().map(|incomplete| format!("  {incomplete}\n")).collect();
        for found in &self.matches {
            let _ = writeln!(out, "  `{}` matches:", found.template);
            found.passages.iter().for_each(|one| passage(one, "", &mut out));
        }
        if out.is_empty() { "  no match\n".into() } else { out }
    }
}
